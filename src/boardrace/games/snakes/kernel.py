"""Snakes and Ladders for Numba. A test holds it equal to `rules`, roll for roll."""

from typing import Any

import numpy as np

from boardrace.games.common import die_from
from boardrace.games.snakes.config import SnakesConfig
from boardrace.games.snakes.track import Track
from boardrace.simulation import compiled
from boardrace.simulation.compiled import ALLOW, RESTART, UNDO


def kernel_for(config: SnakesConfig) -> compiled.Kernel:
    rules, track, die = config.rules, Track(config), die_from(config.rules.die)
    # Where each face takes a token from each square; 0 for a pass.
    ends = np.empty((track.last, len(die)), np.int32)
    for square in range(track.last):
        ends[square] = [track.end(square, roll) or 0 for roll in die]
    tables = compiled.die_tables(die, rules.extra_roll_on)
    three_sixes = compiled.THREE_SIXES[rules.three_sixes]
    return lambda batch: _play(batch, tables, ends, three_sixes, rules.bump, rules.play_on)


@compiled.kernel
def _play(batch: Any, die: Any, ends: Any, three_sixes: int, bump: bool, play_on: bool) -> None:
    seeds, players, max_rolls, rolls, winners, over, trace = batch
    values, is_six, bounds, faces = die
    last, tickets = len(ends), bounds[-1]
    limit = compiled.fair_limit(tickets)
    squares, before = np.zeros(players, np.int64), np.zeros(players, np.int64)
    for game in range(len(seeds)):
        key = compiled.mix(seeds[game])
        squares[:] = 0
        player = sixes = finishers = number = 0
        while number < max_rolls and not over[game]:
            ticket = compiled.draw_ticket(key, number, tickets, limit)
            small = ticket < np.uint64(len(faces))
            face = np.int64(faces[ticket]) if small else compiled.face_of(bounds, ticket)
            again = is_six[face]
            if again and sixes == 2:
                again = False
                if three_sixes == UNDO:
                    for other in range(players):
                        squares[other] = before[other]
                elif three_sixes == RESTART:
                    squares[player] = 0
            else:
                if again and sixes == 0:
                    for other in range(players):
                        before[other] = squares[other]
                end = ends[squares[player], face]
                if end:
                    if bump and end != last:
                        for other in range(players):
                            if squares[other] == end:
                                squares[other] = 0
                    squares[player] = end
                if end == last:
                    again = False
                    if finishers == 0:
                        winners[game] = 1 << player
                    finishers += 1
                    over[game] = not play_on or finishers == players - 1
            if number < len(trace):
                trace[number, 0], trace[number, 1] = values[face], player
                for other in range(players):
                    trace[number, 2 + other] = squares[other]
            number += 1
            sixes = sixes + 1 if again and three_sixes != ALLOW else 0
            while not again:
                player = player + 1 if player + 1 < players else 0
                again = squares[player] != last
        rolls[game] = number
