"""Refusing a board on which a game could go on for ever, and saying why."""

from itertools import count, takewhile
from typing import Any

from boardrace.core.dead_ends import goes_in_circles, stranded_positions
from boardrace.core.errors import ConfigError, Problem
from boardrace.core.ruleset import Ruleset
from boardrace.games import common
from boardrace.games.snakes.config import SnakesConfig
from boardrace.games.snakes.track import Track


def refuse_endless(ruleset: Ruleset[Any, Any], config: SnakesConfig, track: Track) -> None:
    rules = config.rules
    die = common.die_from(rules.die)
    stranded = stranded_positions(
        track.last,
        lambda square, roll: square if (end := track.end(square, roll)) is None else end,
        die,
        rules.extra_roll_on,
        rules.three_sixes,
        open_road=range(1, track.last - max(die) + 1),
        jumps=dict([*config.board.ladders.items(), *config.board.snakes.items()]),
    )
    if stranded:
        if common.undoes_every_turn(die, rules.extra_roll_on, rules.three_sixes):
            raise ConfigError([common.EVERY_TURN_UNDONE])
        raise ConfigError([Problem("board", _why(config, stranded, max(die)))])
    for players in range(2, rules.max_players + 1) if rules.bump else ():
        if goes_in_circles(ruleset, players):
            message = (
                f"{players} players would bump each other for ever, so nobody can finish; "
                "turn bump off, or let tokens start on more than one square"
            )
            raise ConfigError([Problem("rules.bump", message)])


def _why(config: SnakesConfig, stranded: list[int], largest_roll: int) -> str:
    furthest = stranded[-1]
    origin = "" if stranded[0] == 0 else f" from square {furthest}"
    wall = list(takewhile(config.board.snakes.__contains__, count(furthest + 1)))
    if len(wall) >= largest_roll:
        squares = f"{wall[0]} to {wall[-1]}" if len(wall) > 1 else wall[0]
        cause = f"{squares} cannot be passed; remove one of those snakes, or add a ladder over them"
    elif furthest + largest_roll >= config.board.squares and config.rules.overshoot != "win":
        cause = (
            f"no rolls of this die lead from {furthest} to exactly {config.board.squares}; "
            'change the die or the snakes near the end, or set overshoot = "win"'
        )
    else:
        cause = f"no turn ends beyond square {furthest}; change the die or the snakes there"
    return f"the last square cannot be reached{origin}: {cause}"
