"""What `analyze` does for a game that has no one-token odds."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from boardrace.core.ruleset import Ruleset, start_state

_STATES_BETWEEN_LINES = 100_000


def report(rules: Ruleset[Any, Any], players: int | None, as_json: bool) -> str:
    from boardrace.analysis import solve

    start = start_state(rules, players)
    with _counting_states() as progress:
        solution = solve(rules, players, progress=progress)
    wins, draw = solution.win_chances(start), solution.draw_chance(start)
    if as_json:
        return json.dumps({"win_chances": wins, "draw_chance": draw, "states": solution.states})
    lines = [
        f"{len(wins)} player{'s' * (len(wins) > 1)}, with perfect play",
        f"  states         {solution.states:,}",
        f"  wins by player {', '.join(f'{chance:.4%}' for chance in wins)}",
    ]
    if draw:
        lines.append(f"  nobody wins    {draw:.4%}: a draw, or a game that never ends")
    return "\n".join(lines)


@contextmanager
def _counting_states() -> Iterator[Callable[[int], None]]:
    """A terminal has one line that counts up. A log has a new line now and then."""
    in_place, logged = sys.stderr.isatty(), 0

    def show(states: int) -> None:
        nonlocal logged
        if in_place:
            click.echo(f"\rSolving the game: {states:,} states found.", err=True, nl=False)
        elif states >= logged + _STATES_BETWEEN_LINES:
            logged = states
            click.echo(f"{states:,} states found.", err=True)

    click.echo("Solving the game.", err=True, nl=not in_place)
    try:
        yield show
    finally:
        if in_place:
            click.echo(err=True)
