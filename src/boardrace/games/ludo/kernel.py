"""Random Ludo for Numba. A test holds it equal to `rules`, roll for roll.

It is one long loop because a call that passes arrays costs Numba more than a whole roll.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from boardrace.games.common import die_from
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.routes import destination
from boardrace.games.ludo.seating import seats_for
from boardrace.simulation import compiled
from boardrace.simulation.compiled import ALLOW, UNDO

# Unsigned indices spare Numba its check for negative ones.
_u = np.uint64


class _Rules(NamedTuple):
    pieces: int
    track: int
    three_sixes: int
    blocks: bool
    walls: bool
    bonus_for_capture: bool
    bonus_for_home: bool
    entry_tries: int
    teams: bool
    play_on: bool


def kernel_for(config: LudoConfig) -> compiled.Kernel:
    board, rules, die = config.board, config.rules, die_from(config.rules.die)
    steps = range(board.home + 1)
    # Where each face takes a piece from each progress; 0 if it cannot move.
    ends = np.array(
        [[destination(config, at, roll) or 0 for at in steps] for roll in die], np.uint16
    )

    @cache
    def contested(players: int) -> Any:
        """Each player's square at each progress. Where nobody is captured, one past the track."""
        squares = [
            [board.track_square(seat, at) for at in steps]
            for seat in seats_for(config, players, None)
        ]
        return np.array(
            [
                [board.track if at is None or board.is_safe(at) else at for at in row]
                for row in squares
            ],
            np.uint16,
        )

    tables = compiled.die_tables(die, rules.extra_roll_on)
    flags = _Rules(
        board.pieces,
        board.track,
        compiled.THREE_SIXES[rules.three_sixes],
        rules.blocks != "none",
        rules.blocks == "wall",
        rules.extra_roll_on_capture,
        rules.extra_roll_on_home,
        rules.entry_tries,
        rules.teams,
        rules.play_on,
    )
    return lambda batch: _play(batch, tables, ends, contested(batch.players), flags)


@compiled.kernel
def _play(batch: Any, die: Any, ends: Any, squares: Any, rules: Any) -> None:
    seeds, players, max_rolls, rolls, winners, over, trace = batch
    values, is_six, bounds, faces = die
    pieces, nowhere, home, tickets = rules.pieces, rules.track, ends.shape[1] - 1, bounds[-1]
    limit = compiled.fair_limit(tickets)
    at, before = np.zeros((players, pieces), np.uint16), np.zeros((players, pieces), np.uint16)
    # Each square has a byte for each player, which counts their pieces on it.
    crowd = np.zeros(nowhere + 1, np.uint64)
    one, rivals, keys = np.zeros(players, _u), np.zeros(players, _u), np.zeros(players, _u)
    for seat in range(players):
        one[seat] = _u(1) << _u(8 * seat)
        for other in range(players):
            if other != seat and not (rules.teams and abs(other - seat) == players // 2):
                rivals[seat] |= _u(255) << _u(8 * other)
    two_or_more = _u(0xFEFEFEFEFEFEFEFE)
    draws, movable = np.zeros(players, np.int64), np.zeros(pieces + 1, np.uint8)

    for game in range(len(seeds)):
        key = compiled.mix(seeds[game])
        for seat in range(players):
            keys[seat] = compiled.stream_key(seeds[game], seat)
        at[:], crowd[:], draws[:] = 0, 0, 0
        player = sixes = tries = finished = finishers = number = 0
        # The squares that hold two or more of one player's pieces, counted for each such player.
        stacks = 0
        is_over = False
        while number < max_rolls and not is_over:
            me = _u(player)
            ticket = compiled.draw_ticket(key, number, tickets, limit)
            face = (
                _u(faces[ticket])
                if ticket < _u(len(faces))
                else _u(compiled.face_of(bounds, ticket))
            )
            six = again = is_six[face]
            if six and sixes == 2:
                six = again = False
                if rules.three_sixes == UNDO:
                    crowd[:] = 0
                    stacks = 0
                    for seat in range(players):
                        for piece in range(pieces):
                            at[seat, piece] = before[seat, piece]
                            square = squares[seat, at[seat, piece]]
                            if square != nowhere:
                                crowd[square] += one[seat]
                                stacks += (crowd[square] >> _u(8 * seat)) & _u(255) == _u(2)
            else:
                if six and sixes == 0:
                    for seat in range(players):
                        for piece in range(pieces):
                            before[_u(seat), _u(piece)] = at[_u(seat), _u(piece)]
                count = 0
                for piece in range(pieces):
                    start = at[me, _u(piece)]
                    end = ends[face, start]
                    can_move = end != 0
                    if stacks and rules.blocks and can_move:
                        for step in range(
                            np.int64(start) + 1 if rules.walls else np.int64(end), np.int64(end) + 1
                        ):
                            if crowd[squares[me, _u(step)]] & rivals[me] & two_or_more:
                                can_move = False
                    movable[_u(count)] = piece
                    count += can_move

                if count:
                    piece = movable[_u(compiled.random_index(keys[me], draws[me], count))]
                    draws[me] += count > 1
                    start = at[me, _u(piece)]
                    end = at[me, _u(piece)] = ends[face, start]
                    left, reached, shift = squares[me, start], squares[me, end], _u(8) * me
                    stacks -= (crowd[left] >> shift) & _u(255) == _u(2)
                    crowd[left] -= one[me]
                    crowd[nowhere] = 0
                    crowd[reached] += one[me]
                    stacks += (crowd[reached] >> shift) & _u(255) == _u(2)
                    crowd[nowhere] = 0
                    if crowd[reached] & rivals[me]:
                        again |= rules.bonus_for_capture
                        for seat in range(players):
                            victims = ((crowd[reached] & rivals[me]) >> _u(8 * seat)) & _u(255)
                            stacks -= victims > _u(1)
                            for other in range(pieces if victims else 0):
                                if squares[seat, at[seat, other]] == reached:
                                    at[seat, other] = 0
                        crowd[reached] &= ~rivals[me]
                    if end == home:
                        again |= rules.bonus_for_home
                        if at[me].min() == home:
                            six = again = False
                            finished |= 1 << player
                            finishers += 1
                            if rules.teams:
                                team = 1 << player | 1 << (player + players // 2) % players
                                is_over = finished & team == team
                                winners[game] = team if is_over else 0
                            else:
                                winners[game] = winners[game] or 1 << player
                                is_over = not rules.play_on or finishers == players - 1
                elif not six and tries + 1 < rules.entry_tries:
                    again = True
                    for piece in range(pieces):
                        again &= at[me, piece] == 0 or at[me, piece] == home
                    tries += 1

            if number < len(trace):
                trace[number, 0], trace[number, 1] = values[face], player
                trace[number, 2:] = at.ravel()
            number += 1
            sixes = sixes + 1 if six and rules.three_sixes != ALLOW else 0
            if not again:
                tries = 0
                player = player + 1 if player + 1 < players else 0
                while finished >> player & 1:
                    player = player + 1 if player + 1 < players else 0
        rolls[game], over[game] = number, is_over
