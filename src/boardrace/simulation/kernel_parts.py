"""The steps that the games' kernels share: dice, the random bot, and the order of turns.

All of it restates Python code elsewhere. Tests hold the two equal, roll for roll. An argument named
`turn` is a `TURN` of `compiled`.
"""

from typing import Any

import numpy as np

from boardrace.dice import splitmix
from boardrace.simulation.compiled import Batch, DieTables, step

UNDO, SKIP, RESTART, ALLOW = range(4)
THREE_SIXES = {"undo": UNDO, "skip": SKIP, "restart": RESTART, "allow": ALLOW}

_GAMMA, _MIX_1, _MIX_2 = map(np.uint64, (splitmix.GAMMA, splitmix.MIX_1, splitmix.MIX_2))
_SIX = np.uint64(6)


@step
def _mix(x: Any) -> Any:
    x = (x ^ (x >> np.uint64(30))) * _MIX_1
    x = (x ^ (x >> np.uint64(27))) * _MIX_2
    return x ^ (x >> np.uint64(31))


@step
def _word(key: Any, position: Any) -> Any:
    return _mix(key + np.uint64(position + 1) * _GAMMA)


@step
def start_game(batch: Batch, turn: Any) -> None:
    number = batch.first + turn.game * batch.stride
    seed = _word(batch.key, number) >> np.uint64(64 - splitmix.SEED_BITS)
    turn.seed, turn.dice_key = seed, _mix(seed)
    turn.player = turn.sixes = turn.finished = turn.finishers = turn.winners = 0
    turn.is_over = False


@step
def throw(die: DieTables, turn: Any) -> Any:
    """The index of the face that this roll shows."""
    x = _word(turn.dice_key, turn.rolls)
    while x >= die.fair_limit:
        x = _word(x, 0)
    if die.tickets == _SIX:  # Dividing by a constant is much quicker.
        return np.uint64(die.faces[x % _SIX])
    ticket = x % die.tickets
    if ticket < np.uint64(len(die.faces)):
        return np.uint64(die.faces[ticket])
    face = np.uint64(0)
    while die.bounds[face] <= ticket:
        face += np.uint64(1)
    return face


@step
def stream_key(turn: Any, seat: Any) -> Any:
    """The key of the random numbers that a seat's bot is handed."""
    return _word(_mix(~turn.seed), seat)


@step
def random_index(key: Any, position: Any, count: Any) -> Any:
    return np.int64(np.float64(np.int64(_word(key, position) >> np.uint64(11))) * 2.0**-53 * count)


@step
def copy(source: Any, target: Any) -> None:
    for index in range(source.size):
        target.flat[index] = source.flat[index]


@step
def trace(batch: Batch, turn: Any, roll: Any, positions: Any) -> None:
    if turn.rolls < len(batch.trace):
        row = batch.trace[turn.rolls]
        row[0], row[1] = roll, turn.player
        for index in range(positions.size):
            row[2 + index] = positions.flat[index]


@step
def finish(turn: Any, players: int, play_on: bool) -> None:
    """The player on turn takes the next place."""
    turn.finished |= 1 << turn.player
    turn.finishers += 1
    turn.winners = turn.winners or 1 << turn.player
    turn.is_over = not play_on or turn.finishers >= players - 1


@step
def pass_the_die(turn: Any, players: int) -> None:
    player = turn.player + 1 if turn.player + 1 < players else 0
    while turn.finished >> player & 1 and not turn.is_over:  # At the end, nobody may be left.
        player = player + 1 if player + 1 < players else 0
    turn.player = player


@step
def count_roll(batch: Batch, turn: Any) -> None:
    """If this roll was the game's last, write the result and turn to the next game."""
    turn.rolls += 1
    if turn.is_over or turn.rolls == batch.max_rolls:
        batch.rolls[turn.game] = turn.rolls
        batch.winners[turn.game] = turn.winners
        batch.over[turn.game] = turn.is_over
        turn.game += 1
        turn.rolls = 0
