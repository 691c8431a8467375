"""The trained games and the networks' inputs, restated for Numba. A test holds them equal.

A position is one array: the mover, the sixes, the winner or -1, every piece's progress, and then
every piece's progress before the sixes.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit

from boardrace.games.ludo.trained.inputs import BLOCK, GAP_CLASSES, KINDS, Inputs

MOVER, SIXES, WINNER, PIECES = range(4)
MOST_INPUTS = 1 + 16 + 16 * 12

# Counting references to arrays would cost more than the work, and these allocate nothing.
hot = njit(fastmath=True, error_model="numpy", _nrt=False)


class Game(NamedTuple):
    players: int
    pieces: int
    home: int
    lap: int
    undo: bool
    walls: bool
    bonus_for_capture: bool
    bonus_for_home: bool
    meets: Any
    """By player, opponent and progress: the opponent's progress on that square; -1 if safe."""

    first_piece: int
    first_gap: int
    size: int
    turns: Any
    kinds: Any
    gaps: Any


def game_for(config, seats):
    board, rules, inputs = config.board, config.rules, Inputs(config.board, seats)
    lap = board.column.start
    meets = np.full((len(seats), len(seats), board.home + 1), -1, np.int8)
    for other, their_seat in enumerate(seats):
        progress_on = {board.track_square(their_seat, at): at for at in range(1, lap)}
        for player, seat in enumerate(seats):
            for at in range(1, lap):
                square = board.track_square(seat, at)
                if player != other and not board.is_safe(square):
                    meets[player, other, at] = progress_on.get(square, -1)
    return Game(
        len(seats),
        board.pieces,
        board.home,
        lap,
        rules.three_sixes == "undo",
        rules.blocks == "wall",
        rules.extra_roll_on_capture,
        rules.extra_roll_on_home,
        meets,
        inputs.first_piece,
        inputs.first_gap,
        inputs.size,
        np.array(inputs.turns),
        np.array(inputs.kinds),
        np.array(inputs.gaps, np.int8),
    )


@hot
def copy(source, target):
    for index in range(len(source)):
        target[index] = source[index]


@hot
def pieces_on(game, position, player, at):
    count, first = 0, PIECES + player * game.pieces
    for piece in range(game.pieces):
        count += position[np.uint64(first + piece)] == at
    return count


@hot
def successors(game, position, roll, afters):
    """Fill `afters` with the distinct positions that the roll can lead to, and count them."""
    me, everyone = position[MOVER], game.players * game.pieces
    if roll == 6 and position[SIXES] == 2:
        copy(position, afters[0])
        if game.undo:
            copy(position[PIECES + everyone :], afters[0, PIECES:])
        afters[0, MOVER], afters[0, SIXES] = (me + 1) % game.players, 0
        return 1
    count, tried, first = 0, 0, PIECES + me * game.pieces
    for piece in range(first, first + game.pieces):
        start = position[piece]
        end = start + roll if start else 1
        if tried >> start & 1 or end > game.home or (start == 0 and roll != 6):
            continue
        tried |= 1 << start
        if not _is_blocked(game, position, start, end):
            after = afters[count]
            copy(position, after)
            after[piece] = end
            again = _capture(game, after, end) and game.bonus_for_capture
            again |= end == game.home and game.bonus_for_home
            if pieces_on(game, after, me, game.home) == game.pieces:
                after[WINNER] = me
            _end_roll(game, position, after, roll, again)
            count += 1
    if count == 0:
        copy(position, afters[0])
        _end_roll(game, position, afters[0], roll, False)
    return max(count, 1)


@hot
def _is_blocked(game, position, start, end):
    for other in range(game.players):
        if other != position[MOVER]:
            for at in range(start + 1 if game.walls else end, end + 1):
                if pieces_on(game, position, other, game.meets[position[MOVER], other, at]) > 1:
                    return True
    return False


@hot
def _capture(game, after, end):
    captured = False
    for other in range(game.players):
        theirs, first = game.meets[after[MOVER], other, end], PIECES + other * game.pieces
        for piece in range(first, first + game.pieces):
            if after[piece] == theirs:
                after[piece], captured = 0, True
    return captured


@hot
def _end_roll(game, position, after, roll, again):
    everyone = game.players * game.pieces
    if roll == 6 and position[SIXES] == 0:
        copy(position[PIECES : PIECES + everyone], after[PIECES + everyone :])
    after[SIXES] = position[SIXES] + 1 if roll == 6 else 0
    if roll != 6 and not again:
        after[MOVER] = (position[MOVER] + 1) % game.players


@hot
def list_inputs(game, position, found):
    """Fill `found` as `Inputs.of` would, and count them."""
    players, mover, u = game.players, position[MOVER], np.uint64
    found[0], count = game.turns[mover] + position[SIXES], 1
    for turn in range(players):
        owner = _round(mover + turn, players)
        for piece in range(game.pieces):
            at = position[u(PIECES + owner * game.pieces + piece)]
            on_track = 0 < at < game.lap
            stacked = on_track and pieces_on(game, position, owner, at) > 1
            found[u(count)] = game.first_piece + (turn * (game.home + 1) + at) * 2 + stacked
            count += 1
            if not on_track:
                continue
            kind = BLOCK if stacked else game.kinds[u(at)]
            for later in range(1, players):
                chaser, pair = _round(owner + later, players), turn * (players - 1) + later - 1
                first = game.first_gap + (pair * KINDS + kind) * GAP_CLASSES
                for other in range(game.pieces):
                    theirs = position[u(PIECES + chaser * game.pieces + other)]
                    gap = game.gaps[u(owner), u(chaser), u(at), u(theirs)]
                    found[u(count)] = first + gap
                    count += gap >= 0
    return count


@hot
def _round(player, players):
    return player if player < players else player - players
