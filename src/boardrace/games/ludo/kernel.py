"""Random Ludo for Numba. A test holds it equal to `rules`, roll for roll."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from boardrace.games.ludo.config import LudoConfig
from boardrace.simulation import compiled, kernel_parts
from boardrace.simulation.compiled import Batch, DieTables
from boardrace.simulation.coverage import Compilable
from boardrace.simulation.kernel_parts import ALLOW, UNDO

# Unsigned indices spare Numba its check for negative ones.
_u = np.uint64
_TWO_OR_MORE = _u(0xFEFEFEFEFEFEFEFE)


class _Rules(NamedTuple):
    pieces: int
    nowhere: int
    home: int
    three_sixes: int
    blocks: bool
    walls: bool
    bonus_for_capture: bool
    bonus_for_home: bool
    entry_tries: int
    teams: bool
    play_on: bool


class _Board(NamedTuple):
    ends: Any
    """Where each face takes a piece from each progress; 0 if it cannot move."""

    squares: Any
    """Each player's square at each progress, or `nowhere` if nobody can be captured there."""

    rivals: Any
    """For each player, the bytes of a `crowd` that count their opponents."""


class _Position(NamedTuple):
    at: Any
    """The progress of each player's pieces."""

    before_sixes: Any
    crowd: Any
    """Each square has a byte for each player, which counts their pieces on it."""

    stacks: Any
    """One number: how many of those bytes are two or more. At 0 nothing can be blocked."""

    tries: Any
    """One number: the failed tries to enter in this turn."""

    movable: Any
    """The pieces that can take this roll."""

    bot_keys: Any
    bot_draws: Any


@lru_cache(maxsize=4)
def kernel_for(game: Compilable[LudoConfig]) -> compiled.Kernel:
    board, rules, die = game.config.board, game.config.rules, game.dice.die
    ends = np.zeros((len(die), board.home + 1), np.uint16)
    for face, roll in enumerate(die):
        for at in range(board.home):
            (move,) = game.lone_moves(at, roll)
            ends[face, at] = 0 if move.against else move.end or 0
    tables = compiled.die_tables(die, rules.extra_roll_on)
    flags = _Rules(
        board.pieces,
        board.track,
        board.home,
        kernel_parts.THREE_SIXES[rules.three_sixes],
        rules.blocks != "none",
        rules.blocks == "wall",
        rules.extra_roll_on_capture,
        rules.extra_roll_on_home,
        rules.entry_tries,
        rules.teams,
        rules.play_on,
    )

    @cache
    def board_for(players: int) -> _Board:
        return _Board(ends, _contested(game, players), _rivals(players, rules.teams))

    def play(batch: Batch) -> None:
        position = _Position(
            at=np.zeros((batch.players, board.pieces), np.uint16),
            before_sixes=np.zeros((batch.players, board.pieces), np.uint16),
            crowd=np.zeros(board.track + 1, np.uint64),
            stacks=np.zeros(1, np.int64),
            tries=np.zeros(1, np.int64),
            movable=np.zeros(board.pieces + 1, np.uint8),
            bot_keys=np.zeros(batch.players, np.uint64),
            bot_draws=np.zeros(batch.players, np.int64),
        )
        _play(batch, tables, flags, board_for(batch.players), position)

    return play


def _contested(game: Compilable[LudoConfig], players: int) -> Any:
    board = game.config.board
    squares = np.full((players, board.home + 1), board.track, np.uint16)
    for player, seat in enumerate(game.start(players).seats):
        for at in range(board.home + 1):
            square = board.track_square(seat, at)
            if square is not None and not board.is_safe(square):
                squares[player, at] = square
    return squares


def _rivals(players: int, teams: bool) -> Any:
    sides = players // 2 if teams else players
    masks = [
        sum(255 << 8 * other for other in range(players) if other % sides != player % sides)
        for player in range(players)
    ]
    return np.array(masks, np.uint64)


@compiled.kernel
def _play(batch: Batch, die: DieTables, rules: _Rules, board: _Board, position: _Position) -> None:
    turn = batch.turn[0]
    for _ in range(batch.rolls_per_call):
        if turn.game == len(batch.rolls):
            return
        if turn.rolls == 0:
            _set_up(batch, turn, position)
        me, face = _u(turn.player), kernel_parts.throw(die, turn)
        six = again = die.is_six[face]
        if six and turn.sixes == 2:
            six = again = False
            if rules.three_sixes == UNDO:
                _undo_sixes(rules, board, position)
        else:
            if six and turn.sixes == 0:
                kernel_parts.copy(position.at, position.before_sixes)
            count = _list_movable(rules, board, position, me, face)
            if count:
                end = _move(rules, board, position, me, _choose(position, me, count), face)
                if _capture(rules, board, position, me, end):
                    again |= rules.bonus_for_capture
                if end == rules.home:
                    again |= rules.bonus_for_home
                    if _all_home(rules, position, me):
                        six = again = False
                        _finish(rules, turn, batch.players)
            elif not six:
                again = _try_again(rules, position, me)
        kernel_parts.trace(batch, turn, die.rolls[face], position.at)
        turn.sixes = turn.sixes + 1 if six and rules.three_sixes != ALLOW else 0
        if not again:
            position.tries[0] = 0
            kernel_parts.pass_the_die(turn, batch.players)
        kernel_parts.count_roll(batch, turn)


@compiled.step
def _set_up(batch: Batch, turn: Any, position: _Position) -> None:
    kernel_parts.start_game(batch, turn)
    position.at[:] = 0
    position.crowd[:] = 0
    position.stacks[0] = position.tries[0] = 0
    for player in range(batch.players):
        position.bot_keys[player] = kernel_parts.stream_key(turn, player)
        position.bot_draws[player] = 0


@compiled.step
def _pieces_of(player: Any, crowd: Any) -> Any:
    return (crowd >> _u(8) * player) & _u(255)


@compiled.step
def _put_down(rules: _Rules, position: _Position, player: Any, square: Any) -> None:
    position.crowd[square] += _u(square != rules.nowhere) << _u(8) * player
    position.stacks[0] += _pieces_of(player, position.crowd[square]) == _u(2)


@compiled.step
def _pick_up(rules: _Rules, position: _Position, player: Any, square: Any) -> None:
    position.stacks[0] -= _pieces_of(player, position.crowd[square]) == _u(2)
    position.crowd[square] -= _u(square != rules.nowhere) << _u(8) * player


@compiled.step
def _undo_sixes(rules: _Rules, board: _Board, position: _Position) -> None:
    kernel_parts.copy(position.before_sixes, position.at)
    position.crowd[:] = 0
    position.stacks[0] = 0
    for player in range(len(position.at)):
        for piece in range(rules.pieces):
            square = board.squares[player, position.at[player, piece]]
            _put_down(rules, position, _u(player), square)


@compiled.step
def _list_movable(rules: _Rules, board: _Board, position: _Position, me: Any, face: Any) -> int:
    count, may_be_blocked = 0, rules.blocks and position.stacks[0] > 0
    for piece in range(rules.pieces):
        start = position.at[me, _u(piece)]
        end = board.ends[face, start]
        can_move = end != 0
        if may_be_blocked and can_move:
            can_move = not _is_blocked(rules, board, position, me, start, end)
        position.movable[_u(count)] = piece
        count += can_move
    return count


@compiled.step
def _is_blocked(
    rules: _Rules, board: _Board, position: _Position, me: Any, start: Any, end: Any
) -> bool:
    first = np.int64(start) + 1 if rules.walls else np.int64(end)
    for at in range(first, np.int64(end) + 1):
        if position.crowd[board.squares[me, _u(at)]] & board.rivals[me] & _TWO_OR_MORE:
            return True
    return False


@compiled.step
def _choose(position: _Position, me: Any, count: int) -> Any:
    index = kernel_parts.random_index(position.bot_keys[me], position.bot_draws[me], count)
    position.bot_draws[me] += count > 1  # A bot is asked only when there is a choice.
    return position.movable[_u(index)]


@compiled.step
def _move(rules: _Rules, board: _Board, position: _Position, me: Any, piece: Any, face: Any) -> Any:
    start = position.at[me, piece]
    end = position.at[me, piece] = board.ends[face, start]
    _pick_up(rules, position, me, board.squares[me, start])
    _put_down(rules, position, me, board.squares[me, end])
    return end


@compiled.step
def _capture(rules: _Rules, board: _Board, position: _Position, me: Any, end: Any) -> bool:
    square = board.squares[me, end]
    victims = position.crowd[square] & board.rivals[me]
    if not victims:
        return False
    for player in range(len(position.at)):
        if _pieces_of(_u(player), victims):
            for piece in range(rules.pieces):
                if board.squares[player, position.at[player, piece]] == square:
                    _pick_up(rules, position, _u(player), square)
                    position.at[player, piece] = 0
    return True


@compiled.step
def _all_home(rules: _Rules, position: _Position, me: Any) -> Any:
    all_home = True
    for piece in range(rules.pieces):
        all_home &= position.at[me, piece] == rules.home
    return all_home


@compiled.step
def _finish(rules: _Rules, turn: Any, players: int) -> None:
    kernel_parts.finish(turn, players, rules.play_on)
    if rules.teams:
        team = 1 << turn.player | 1 << (turn.player + players // 2) % players
        turn.is_over = turn.finished & team == team
        turn.winners = team if turn.is_over else 0


@compiled.step
def _try_again(rules: _Rules, position: _Position, me: Any) -> bool:
    """Whether a player who could not move has another try to enter."""
    if position.tries[0] + 1 >= rules.entry_tries:
        return False
    position.tries[0] += 1
    in_play = 0
    for piece in range(rules.pieces):
        in_play += 0 < position.at[me, piece] < rules.home
    return in_play == 0
