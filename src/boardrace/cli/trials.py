"""The games that `boardrace check` plays, to see that they end."""

from collections.abc import Sequence

from boardrace.core.ruleset import MoveLike, Ruleset, StateLike
from boardrace.simulation.run import simulate

_GAMES = 5
_MOST_ROLLS = 50_000


def warning_from_trials(rules: Ruleset[StateLike, MoveLike]) -> str | None:
    usual = len(rules.start().positions)
    counts = getattr(rules, "players", None)
    most = max(counts) if isinstance(counts, Sequence) else usual
    for players in sorted({usual, most}):
        for seed in range(_GAMES):
            run = simulate(
                rules, players, games=1, seed=seed, max_rolls=_MOST_ROLLS, compiled=False
            )
            if run.unfinished:
                return (
                    f"A trial game for {players} did not end within {_MOST_ROLLS:,} rolls. Games "
                    "are very long, or pieces can capture or bar each other for ever."
                )
    return None
