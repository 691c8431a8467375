"""TD(λ) by self-play, with the luck of the dice taken out of the targets.

A position's target is the mean, over all six rolls, of the best move's value, plus λ times the
error found at the position that came next. No roll's luck is in it, so few games are needed.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit

from boardrace.games.ludo.trained.network import HIDDEN
from tools.train_master.game import (
    MOST_INPUTS,
    MOVER,
    PIECES,
    WINNER,
    copy,
    hot,
    list_inputs,
    pieces_on,
    successors,
)

BATCH = 8192  # Positions that are gathered, and then learned in a random order.
PASSES = 2
EXPLORE = 0.06
SCATTERED_STARTS = 0.15


class Net(NamedTuple):
    weights: Any
    """A row for each input, and then for each output."""

    active: Any
    hidden: Any
    blame: Any


def net_for(weights):
    hidden = np.zeros(HIDDEN, np.float32)
    return Net(weights, np.zeros(MOST_INPUTS + 1, np.uint32), hidden, hidden.copy())


@hot
def judge(game, net, position, chances):
    """Fill in each player's chance, and count the inputs that were on."""
    if position[WINNER] >= 0:
        for player in range(game.players):
            chances[player] = player == position[WINNER]
        return 0
    weights, hidden, count = net.weights, net.hidden, list_inputs(game, position, net.active)
    for unit in range(HIDDEN):
        hidden[unit] = 0
    for index in range(0, count - 3, 4):
        a, b, c, d = net.active[index : index + 4]
        for unit in range(len(hidden)):
            hidden[unit] += (
                weights[a, unit] + weights[b, unit] + weights[c, unit] + weights[d, unit]
            )
    for row in net.active[count - count % 4 : count]:
        for unit in range(len(hidden)):
            hidden[unit] += weights[row, unit]
    whole = 0.0
    for turn in range(game.players):
        score, output = np.float32(0), weights[game.size + turn]
        for unit in range(len(hidden)):
            score += max(hidden[unit], np.float32(0)) * output[unit]
        odds = np.exp(min(max(score, np.float32(-60)), np.float32(60)))
        chances[(position[MOVER] + turn) % game.players] = odds
        whole += odds
    for player in range(game.players):
        chances[player] /= whole
    return count


@hot
def _learn(game, net, position, target, chances, rate):
    count = judge(game, net, position, chances)
    weights, hidden, blame = net.weights, net.hidden, net.blame
    for unit in range(HIDDEN):
        blame[unit] = 0
    for turn in range(game.players):
        player, output = (position[MOVER] + turn) % game.players, weights[game.size + turn]
        step = np.float32(rate * (target[player] - chances[player]))
        for unit in range(len(hidden)):
            on = np.float32(hidden[unit] > 0)
            blame[unit] += on * step * output[unit]
            output[unit] += on * step * hidden[unit] * np.float32(0.25)
    for row in net.active[:count]:
        for unit in range(len(blame)):
            weights[row, unit] += blame[unit]


@hot
def _best(game, net, mover, afters, count, chances):
    best = 0
    for index in range(count):
        judge(game, net, afters[index], chances[index])
        if chances[index, mover] > chances[best, mover]:
            best = index
    return best


@njit
def _start(game, position):
    position[:] = 0
    position[WINNER] = -1
    position[MOVER] = np.random.randint(0, game.players)
    if np.random.random() < SCATTERED_STARTS:
        for piece in range(game.players * game.pieces):
            owner, at = piece // game.pieces, np.random.randint(0, game.home + 1)
            is_free = at < game.home or piece % game.pieces > 0
            for other in range(game.players):
                is_free &= pieces_on(game, position, other, game.meets[owner, other, at]) == 0
            position[PIECES + piece] = at if is_free else 0


@njit
def seed(number):
    np.random.seed(number)


@njit(nogil=True)
def train_batch(game, net, position, rate, trace):
    """Play on from `position` and learn. Returns the mean squared error before learning."""
    players = game.players
    seen = np.zeros((BATCH, len(position)), position.dtype)
    targets, values = np.zeros((BATCH, players)), np.zeros((BATCH, players))
    goes_on = np.zeros(BATCH, np.bool_)
    afters = np.zeros((game.pieces, len(position)), position.dtype)
    chances = np.zeros((game.pieces, players))
    for step in range(BATCH):
        if position[WINNER] >= 0:
            _start(game, position)
        here, thrown = seen[step], np.random.randint(1, 7)
        copy(position, here)
        judge(game, net, here, values[step])
        for roll in range(1, 7):
            count = successors(game, here, roll, afters)
            best = _best(game, net, here[MOVER], afters, count, chances)
            for player in range(players):
                targets[step, player] += chances[best, player] / 6
            if roll == thrown:
                if np.random.random() < EXPLORE:
                    best = np.random.randint(0, count)
                copy(afters[best], position)
        goes_on[step] = position[WINNER] < 0
    error = 0.0
    for step in range(BATCH - 2, -1, -1):
        for player in range(players):
            error += (targets[step, player] - values[step, player]) ** 2
            if goes_on[step]:
                targets[step, player] += trace * (
                    targets[step + 1, player] - values[step + 1, player]
                )
    for _ in range(PASSES * BATCH):
        step = np.random.randint(0, BATCH)
        # A target can stray outside 0 to 1, and the network would chase it without end.
        whole = 0.0
        for player in range(players):
            targets[step, player] = max(targets[step, player], 0.0)
            whole += targets[step, player]
        for player in range(players):
            targets[step, player] /= whole
        _learn(game, net, seen[step], targets[step], chances[0], rate)
    return error / BATCH / players
