"""The trainer restates the rules and the network for Numba. These hold the two equal."""

import random

import pytest

from boardrace.games.ludo import Ludo
from boardrace.games.ludo.trained.inputs import Inputs
from boardrace.games.ludo.trained.judge import TRAINED
from boardrace.games.ludo.trained.network import HIDDEN, SCALE, Network

pytest.importorskip("numba")

import numpy as np

from tools.train_master import game as compiled
from tools.train_master.learning import judge, net_for

pytestmark = pytest.mark.slow  # The trainer is compiled in each process.


def position_of(state):
    pieces = [at for hand in state.positions for at in hand]
    before = [at for hand in state.before_sixes or state.positions for at in hand]
    return np.array([state.player, state.sixes, (*state.winners, -1)[0], *pieces, *before])


def essence(game, position):
    """A position without the order of its pieces, or what can no longer matter."""
    now, before = np.sort(position[compiled.PIECES :].reshape(2, game.players, -1)).tolist()
    mover, sixes, winner = position[: compiled.PIECES].tolist()
    return str(
        (winner, now) if winner >= 0 else (mover, sixes, now, game.undo and sixes and before)
    )


def states_of(rules, seats, games):
    rng = random.Random(1)
    for _ in range(games):
        state = rules.start(seats=seats)
        while not state.winners:
            yield state
            # Extra sixes make for more blocks and forfeits.
            roll = rng.choice((1, 2, 3, 4, 5, 6, 6, 6))
            state = rules.apply(state, rng.choice(rules.legal_moves(state, roll)))


@pytest.mark.parametrize("name", TRAINED)
def test_the_trainer_makes_the_librarys_moves(name):
    config, seats = TRAINED[name]
    rules, game = Ludo(config), compiled.game_for(config, seats)
    for state in states_of(rules, seats, games=6 // len(seats)):
        position = position_of(state)
        afters = np.zeros((game.pieces, len(position)), position.dtype)
        for roll in rules.die(state):
            count = compiled.successors(game, position, roll, afters)
            wanted = [rules.apply(state, move) for move in rules.legal_moves(state, roll)]
            assert {essence(game, after) for after in afters[:count]} == {
                essence(game, position_of(after)) for after in wanted
            }


@pytest.mark.parametrize("name", TRAINED)
def test_the_trainer_sees_the_librarys_inputs_and_chances(name):
    config, seats = TRAINED[name]
    game, inputs = compiled.game_for(config, seats), Inputs(config.board, seats)
    weights = np.random.default_rng(1).integers(-400, 400, (game.size + game.players, HIDDEN))
    network = Network(inputs, weights.astype("<i2").tobytes())
    net, chances = net_for((weights / SCALE).astype(np.float32)), np.zeros(game.players)
    for state in states_of(Ludo(config), seats, games=1):
        count = judge(game, net, position_of(state), chances)
        seen = state.positions, state.player, state.sixes
        assert net.active[:count].tolist() == inputs.of(*seen)
        assert chances.tolist() == pytest.approx(network.chances(*seen), abs=1e-5)
