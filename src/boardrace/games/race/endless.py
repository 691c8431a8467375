"""Refusing a race that could go on for ever, by the key that is most likely at fault."""

from typing import Any

from boardrace.core.dead_ends import can_get_stuck, gets_stuck
from boardrace.core.errors import ConfigError, Problem
from boardrace.games.race import throws
from boardrace.games.race.special import leads_on
from boardrace.race import Route

# With more counts than this to choose from, pieces can nearly always get past each other.
_FEW_COUNTS = 3
_STATES_SEARCHED = 250


def refuse_endless(game: Any) -> None:
    if problem := _stranding(game) or _stalemate(game):
        raise ConfigError([problem])


def _stranding(game: Any) -> Problem | None:
    for seat, route in enumerate(game.board.routes):
        if stranded := game.dead_ends(seat):
            at = min(stranded, key=lambda at: len(route.paths(at, len(route.places))[0]))
            piece = f"a piece on {route.cells[at]}" if at else "a piece that is waiting to enter"
            whose = f" of route {seat + 1}" if game.board.routes[1:] else ""
            place, fix = _cause(game.config, route, at)
            return Problem(place, f"{piece}{whose} can never get home; {fix}")
    return None


def _cause(config: Any, route: Route, at: int) -> tuple[str, str]:
    board, rules = config.board, config.rules
    for count in sorted(count for count in throws.counts_of(rules) if count > 0):
        cell = route.cells.get(route.after(at, count) or 0)
        entry = board.special.get(cell)
        if cell in board.snakes:
            return f"board.snakes.{cell}", "move or remove this snake, or change the die"
        if entry and leads_on(entry):
            return f"board.special.{cell}", "change this square, or the die"
    if rules.three_sixes == "undo":
        return "rules.three_sixes", "take a roll out of extra_roll_on, or change the die"
    if rules.overshoot != "win":
        return "rules.overshoot", 'write overshoot = "win", or give the die a 1'
    return "rules.die", "change the die, or the rules near there"


def _stalemate(game: Any) -> Problem | None:
    """Each piece could get home alone, but together they may keep each other from it."""
    rules = game.config.rules
    pieces_meet = rules.landing != "share" or rules.square_limit
    has_few_counts = sum(count > 0 for count in throws.counts_of(rules)) <= _FEW_COUNTS
    if not (pieces_meet and has_few_counts):
        return None
    for players in sorted({len(game.start().positions), game.players[-1]}):
        start = game.start(players)
        if can_get_stuck(game, start, _STATES_SEARCHED) or gets_stuck(game, start):
            key = "square_limit" if rules.landing == "share" else "landing"
            return Problem(
                f"rules.{key}",
                f"in a game for {players}, pieces could capture or bar each other for ever; change "
                "this, or give the die more faces",
            )
    return None
