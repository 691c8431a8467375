"""Refusing a board on which a game could go on for ever, and saying why."""

from itertools import count, takewhile
from typing import Any

from boardrace.core.dead_ends import Forks, goes_in_circles, stranded_positions
from boardrace.core.die import total
from boardrace.core.errors import ConfigError, Problem
from boardrace.games import common
from boardrace.games.snakes.config import SnakesConfig
from boardrace.race import Squares


def refuse_endless(ruleset: Any) -> None:
    config, track = ruleset.config, ruleset.squares
    rules, last, die, forks = config.rules, config.board.squares, ruleset.dice.die, _forks(track)
    sixes, largest = list(ruleset.dice.again), max(map(total, die))
    stops = track.leads_to | {-fork: fork for fork in forks}
    rolls = {total(roll): roll for roll in die}

    def step(square: int, count: int) -> int:
        (move,) = ruleset.lone_moves(square, rolls[count])
        return square if move.against else -move.landed if -move.landed in forks else move.end

    stranded = stranded_positions(
        last,
        step,
        die,
        sixes,
        rules.three_sixes,
        alone=config.board.pieces == 1,
        open_road=range(0) if common.is_steered(config) else range(1, last - largest + 1),
        jumps=stops,
        forks=forks,
    )
    if stranded:
        if common.undoes_every_turn(die, tuple(sixes), rules.three_sixes):
            raise ConfigError([common.EVERY_TURN_UNDONE])
        raise ConfigError([Problem("board", _why(config, track, stranded, largest))])
    for players in range(2, rules.max_players + 1) if rules.bump else ():
        if goes_in_circles(ruleset, ruleset.start(players)):
            message = (
                f"{players} players would bump each other for ever, so nobody can finish; "
                "turn bump off, or let tokens start on more than one square"
            )
            raise ConfigError([Problem("rules.bump", message)])


def _forks(track: Squares) -> Forks:
    """The squares that ask a question or cost turns, each under its number made negative."""
    return {
        -square: [
            (track.rest(square, answer), track.turns_missed(square, answer) > 0)
            for answer in ("right", "wrong")
        ]
        for square in track.special
        if square in track.questions or track.turns_missed(square)
    }


def _why(config: SnakesConfig, track: Squares, stranded: list[int], largest_roll: int) -> str:
    furthest = stranded[-1]
    origin = "" if stranded[0] == 0 else f" from square {furthest}"
    wall = list(takewhile(lambda square: track.rest(square) < square, count(furthest + 1)))
    setbacks = "snakes and special squares" if track.special else "snakes"
    if len(wall) >= largest_roll:
        squares = f"{wall[0]} to {wall[-1]}" if len(wall) > 1 else wall[0]
        kind = "snakes" if set(wall) <= set(config.board.snakes) else "ways back"
        cause = f"{squares} cannot be passed; remove one of those {kind}, or add a ladder over them"
    elif furthest + largest_roll >= config.board.squares and config.rules.overshoot != "win":
        cause = (
            f"no rolls of this die lead from {furthest} to exactly {config.board.squares}; "
            f'change the die or the {setbacks} near the end, or set overshoot = "win"'
        )
    else:
        cause = f"no turn ends beyond square {furthest}; change the die or the {setbacks} there"
    return f"the last square cannot be reached{origin}: {cause}"
