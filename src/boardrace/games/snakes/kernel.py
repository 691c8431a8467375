"""Snakes and Ladders for Numba. A test holds it equal to `rules`, roll for roll."""

from functools import lru_cache
from typing import Any, NamedTuple, Protocol

import numpy as np

from boardrace.core.die import total
from boardrace.games.snakes.config import SnakesConfig
from boardrace.race import Squares
from boardrace.simulation import compiled, kernel_parts
from boardrace.simulation.compiled import Batch, DieTables
from boardrace.simulation.coverage import Compilable
from boardrace.simulation.kernel_parts import ALLOW, RESTART, UNDO

# Unsigned indices spare Numba its check for negative ones.
_u = np.uint64


class CompilableSnakes(Compilable[SnakesConfig], Protocol):
    @property
    def squares(self) -> Squares: ...


class _Rules(NamedTuple):
    last: int
    three_sixes: int
    bump: bool
    play_on: bool


@lru_cache(maxsize=4)
def kernel_for(game: CompilableSnakes) -> compiled.Kernel:
    rules, last = game.config.rules, game.config.board.squares
    die = game.dice.die
    longest = max(map(total, die))
    # Where each face takes a token from each square; 0 for a pass.
    rests = np.array([*map(game.squares.rest, range(last + 1)), *[0] * longest], np.int32)
    ends = rests[np.arange(last)[:, None] + np.array(list(die))]
    for square in (0, *range(last - longest + 1, last)):  # Elsewhere a roll just adds its number.
        moves = (game.lone_moves(square, roll)[0] for roll in die)
        ends[square] = [0 if move.against else move.end for move in moves]
    tables = compiled.die_tables(die, rules.extra_roll_on)
    flags = _Rules(last, kernel_parts.THREE_SIXES[rules.three_sixes], rules.bump, rules.play_on)

    def play(batch: Batch) -> None:
        squares, before_sixes = np.zeros((2, batch.players), np.int64)
        _play(batch, tables, flags, ends, squares, before_sixes)

    return play


@compiled.kernel
def _play(
    batch: Batch, die: DieTables, rules: _Rules, ends: Any, squares: Any, before_sixes: Any
) -> None:
    turn = batch.turn[0]
    for _ in range(batch.rolls_per_call):
        if turn.game == len(batch.rolls):
            return
        if turn.rolls == 0:
            kernel_parts.start_game(batch, turn)
            squares[:] = 0
        face = kernel_parts.throw(die, turn)
        six = die.is_six[face]
        if six and turn.sixes == 2:
            six = False
            _third_six(rules, turn, squares, before_sixes)
        else:
            if six and turn.sixes == 0:
                kernel_parts.copy(squares, before_sixes)
            end = ends[_u(squares[_u(turn.player)]), face]
            if end:
                _move(rules, turn, squares, end)
            if end == rules.last:
                six = False
                kernel_parts.finish(turn, batch.players, rules.play_on)
        kernel_parts.trace(batch, turn, die.rolls[face], squares)
        turn.sixes = turn.sixes + 1 if six and rules.three_sixes != ALLOW else 0
        if not six:
            kernel_parts.pass_the_die(turn, batch.players)
        kernel_parts.count_roll(batch, turn)


@compiled.step
def _third_six(rules: _Rules, turn: Any, squares: Any, before_sixes: Any) -> None:
    if rules.three_sixes == UNDO:
        kernel_parts.copy(before_sixes, squares)
    elif rules.three_sixes == RESTART:
        squares[turn.player] = 0


@compiled.step
def _move(rules: _Rules, turn: Any, squares: Any, end: Any) -> None:
    if rules.bump and end != rules.last:
        for other in range(len(squares)):
            if squares[other] == end:
                squares[other] = 0
    squares[_u(turn.player)] = end
