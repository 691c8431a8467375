"""Several tokens at once. They never meet, so their chances multiply."""

from collections.abc import Sequence

import attrs
import numpy as np

from boardrace.analysis.markov.chain import Spell
from boardrace.analysis.markov.distribution import Distribution
from boardrace.analysis.markov.linear import Floats


@attrs.frozen(kw_only=True)
class TableOdds:
    """The odds of a whole game between several players. With `play_on`, to its very end.

    Attributes:
        win_chances: By seat.
        rounds: The length of the game in rounds, counting the last even if it is cut short.
        expected_turns: The turns of all the players together.
        expected_rolls: The rolls of all the players together.

    Examples:
        >>> table = analyze(boardrace.load({"squares": 20})).table(players=2)
        >>> [round(chance, 2) for chance in table.win_chances], table.rounds.median
        ([0.54, 0.46], 6)
    """

    win_chances: tuple[float, ...]
    rounds: Distribution
    expected_turns: float
    expected_rolls: float


def first_home(spells: Sequence[Spell]) -> list[float]:
    """Each token's chance to finish first, if they take turns in this order."""
    length = min(len(spell.racing) for spell in spells)
    racing = [spell.racing[:length] for spell in spells]
    return [
        float(spell.finishing[1:length] @ _others(racing, seat).prod(axis=0))
        for seat, spell in enumerate(spells)
    ]


def table_odds(spell: Spell, players: int, play_on: bool, shortest: int) -> TableOdds:
    racing, turns, rolls = spell.racing, 0.0, 0.0
    play_on = play_on and players > 1  # Someone who races alone goes on to the end.
    for seat in range(players):
        others = _others([racing] * players, seat)
        goes_on = 1 - (1 - others).prod(axis=0) if play_on else others.prod(axis=0)
        turns += float(racing[:-1] @ goes_on)
        rolls += float(spell.rolls[1:] @ goes_on)
    if play_on:  # It is over when no more than one token is still racing.
        home = 1 - racing
        over = home**players + players * racing * home ** (players - 1)
    else:
        over = 1 - racing**players
    rounds = np.maximum(np.diff(over, prepend=0), 0)
    rounds[:shortest] = 0
    return TableOdds(
        win_chances=tuple(first_home([spell] * players)),
        rounds=Distribution(tuple(np.trim_zeros(rounds, "b").tolist()), shortest),
        expected_turns=turns,
        expected_rolls=rolls,
    )


def _others(racing: Sequence[Floats], seat: int) -> Floats:
    """For each other token and each round, the chance that it is still racing at `seat`'s turn."""
    earlier, later = racing[:seat], racing[seat + 1 :]
    rows = [*(other[1:] for other in earlier), *(other[:-1] for other in later)]
    return np.array(rows).reshape(len(rows), len(racing[seat]) - 1)
