import json
import math
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from boardrace.cli import files, options, solving
from boardrace.cli.own_rules import OwnRules
from boardrace.cli.position import position_to_play
from boardrace.core.errors import LimitError, SetupError

if TYPE_CHECKING:
    from boardrace.analysis import Distribution, Odds

_PERCENTILES = (10, 25, 50, 75, 90, 99)
# Weighing a jump or a special square means solving the board again without it.
_MOST_WEIGHING = 1_200_000  # Jumps times squares times faces.
_MOST_JUMPS_SHOWN = 60


@click.command()
@click.argument("source")
@options.rule
@options.players
@options.position
@click.option(
    "--exact", is_flag=True, help="Also give the average number of turns as an exact fraction."
)
@click.option(
    "--plot",
    type=options.FILE,
    help="Draw a chart of how long games last, and a heat map of the board, into this file.",
)
@options.as_json
def analyze(
    source: str,
    own_rules: OwnRules,
    players: int | None,
    position: str | None,
    exact: bool,
    plot: Path | None,
    as_json: bool,
) -> None:
    """Work out a game's exact odds.

    If players have no choices and their pieces never affect each other, it tells how long a game
    takes and who is likely to win. Any other game is solved for perfect play, if it is small
    enough. With --position, it tells only the chances to win from there.
    """
    from boardrace import analysis

    rules = files.load_config(source, own_rules)
    state = None if position is None else position_to_play(rules, position, players)
    flag = "--exact" if exact else "--plot" if plot else None
    if flag and state is not None:
        raise SetupError(f"{flag} is about a whole game, so it does not go with --position.")
    try:
        odds = analysis.analyze(rules)
    except SetupError:  # Its tokens meet, or its players choose.
        if flag:
            raise SetupError(
                f"{flag} is for games in which tokens never meet and nobody chooses. Leave it out, "
                "and this game is solved for the chances to win."
            ) from None
        click.echo(solving.report(rules, players, state, as_json))
        return
    if state is not None:
        click.echo(_from_position(odds.win_chances(state), as_json))
        return
    seats = len(rules.start(players).positions)
    found: dict[str, Any] = {}
    if exact:
        # Python refuses to print an int of thousands of digits, but not a Decimal.
        parts = odds.expected_turns_exact.as_integer_ratio()
        found["expected_turns_exact"] = "/".join(f"{Decimal(part):f}" for part in parts)
    faces, board = len(rules.dice.die), getattr(rules, "squares", None)
    found |= _lengths(odds, seats) | _hits(odds, faces, bool(board))
    if board and board.special:
        found["turns_added_by_square"] = _weigh_squares(odds, board, faces)
    if plot:
        with files.telling_warnings():
            odds.plot(plot)
    lines = [
        *_text(found, seats, board.jumps if board else {}),
        *(_squares(found, board) if board else ()),
    ]
    click.echo(json.dumps(found) if as_json else "\n".join(lines))


def _from_position(wins: Sequence[float], as_json: bool) -> str:
    if as_json:
        return json.dumps({"win_chances": wins})
    return f"{solving.heading(wins, from_position=True)}\n{solving.wins_line(wins)}"


def _lengths(odds: "Odds", players: int) -> dict[str, Any]:
    found = {
        "expected_turns": odds.expected_turns,
        "expected_rolls": odds.expected_rolls,
        "shortest_turns": odds.shortest_turns,
        **dict.fromkeys(("median_turns", "win_chances", "turns", "table")),
    }
    try:
        table = odds.table(players)
    except LimitError as error:
        click.echo(f"Warning: no median, percentiles or chances to win. {error}", err=True)
        return found
    return found | {
        "median_turns": odds.turns.median,
        "win_chances": table.win_chances,
        "turns": _summary(odds.turns),
        "table": {
            "expected_turns": table.expected_turns,
            "expected_rolls": table.expected_rolls,
            "rounds": _summary(table.rounds),
        },
    }


def _summary(lengths: "Distribution") -> dict[str, Any]:
    return {
        **{key: getattr(lengths, key) for key in ("mean", "spread", "median", "shortest")},
        "percentiles": {percent: lengths.percentile(percent) for percent in _PERCENTILES},
        "chances": lengths.chances,
    }


def _hits(odds: "Odds", faces: int, can_weigh: bool) -> dict[str, Any]:
    added = None
    if can_weigh and len(odds.jump_hits) * len(odds.square_hits) * faces <= _MOST_WEIGHING:
        added = {start: _known(odds.turns_added_by_jump, start) for start in odds.jump_hits}
    elif can_weigh:
        click.echo("Warning: the board is too large to weigh every jump.", err=True)
    hits = {"jump_hits": dict(odds.jump_hits), "square_hits": dict(odds.square_hits)}
    return {"turns_added_by_jump": added, **hits}


def _weigh_squares(odds: "Odds", board: Any, faces: int) -> dict[int, Any] | None:
    if len(_acting(board)) * len(odds.square_hits) * faces > _MOST_WEIGHING:
        click.echo("Warning: the board is too large to weigh every special square.", err=True)
        return None
    return {square: _known(odds.turns_added_by_square, square) for square in board.special}


def _acting(board: Any) -> dict[int, str]:
    """What each special square does, leaving out those that are only for show."""
    found = {}
    for square, entry in board.special.items():
        parts = {
            "question": entry.question,
            f"go to {entry.go_to}": entry.go_to is not None,
            f"move {entry.move or 0:+}": entry.move,
            f"miss {entry.miss_turns}": entry.miss_turns,
            "roll again": entry.roll_again,
            "if right": entry.if_right,
            "if wrong": entry.if_wrong,
        }
        if words := [word for word, applies in parts.items() if applies]:
            found[square] = ", ".join(words)
    return found


def _known(turns_added: Callable[[int], float], square: int) -> float | None:
    try:
        added = turns_added(square)
    except LimitError:
        return None
    return added if math.isfinite(added) else None


def _text(found: dict[str, Any], players: int, ends: dict[int, int]) -> Iterator[str]:
    yield "One token"
    yield "  expected     {expected_turns:,.4f} turns, {expected_rolls:,.4f} rolls".format(**found)
    if "expected_turns_exact" in found:
        yield f"  exactly      {found['expected_turns_exact']} turns"
    yield f"  shortest     {found['shortest_turns']:,} turns"
    if table := found["table"]:
        yield from _spread(found["turns"], "turns")
        yield f"{players} players"
        yield (
            f"  expected     {table['rounds']['mean']:,.2f} rounds: "
            f"{table['expected_turns']:,.2f} turns and {table['expected_rolls']:,.2f} rolls in all"
        )
        yield from _spread(table["rounds"], "rounds")
        yield "  wins by player " + ", ".join(f"{chance:.2%}" for chance in found["win_chances"])
    busiest = sorted(found["square_hits"].items(), key=lambda hit: -hit[1])[:5]
    yield "Squares hit most: " + ", ".join(f"{at} ({times:.2f} a game)" for at, times in busiest)
    if (added := found["turns_added_by_jump"]) and len(added) <= _MOST_JUMPS_SHOWN:
        yield "Jump                 Hits a game  Turns added"
        for start, turns in added.items():
            jump = f"{'ladder' if ends[start] > start else 'snake'} {start} to {ends[start]}"
            effect = "not known" if turns is None else f"{turns:+.2f}"
            yield f"{jump:<21}{found['jump_hits'][start]:>11.3f}{effect:>13}"
    elif ends:
        yield f"The figures for the {len(ends):,} jumps are in --json."


def _squares(found: dict[str, Any], board: Any) -> Iterator[str]:
    acting, added = _acting(board), found.get("turns_added_by_square")
    if added and len(acting) > _MOST_JUMPS_SHOWN:
        yield f"The figures for the {len(acting):,} special squares are in --json."
    elif added and acting:
        yield f"{'Special square':<32}{'Turns added':>13}"
        for square, does in acting.items():
            effect = "not known" if added[square] is None else f"{added[square]:+.2f}"
            yield f"{f'{square}: {does}':<32}{effect:>13}"


def _spread(lengths: dict[str, Any], unit: str) -> Iterator[str]:
    yield f"  median       {lengths['median']:,} {unit}, with a spread of {lengths['spread']:,.2f}"
    within = (f"{percent}%: {length:,}" for percent, length in lengths["percentiles"].items())
    yield f"  percentiles  {', '.join(within)}"
