import random

import pytest

from boardrace.bots import MonteCarlo, bots_for
from tests.counting import Pairs, Windfall, ludo_with


@pytest.mark.parametrize("name", ["greedy", "expert"])
@pytest.mark.parametrize("counts", [(1, 3), (3, 5)])
def test_a_bot_picks_the_count_that_captures(name, counts):
    rules = ludo_with(Windfall(counts))
    state = rules.setup(((17, 0), (10, 0)))  # The opponent stands at the mover's 24.
    state = rules.apply(state, rules.legal_moves(state, 4)[0])
    move = bots_for(rules)[name](rules, state, rules.legal_moves(state, 4), random.Random(1))
    assert move.counts == (3,)
    assert rules.captures(state, move) == ((1, 0),)


def test_monte_carlos_depth_counts_throws():
    judged = []

    class Judged(Pairs):
        def evaluate(self, state, player):
            judged.append(state)
            return 0.5

    rules = Judged()
    state = rules.start()
    MonteCarlo(5, depth=2)(rules, state, rules.legal_moves(state, (3, 3)), random.Random(1))
    # The roll under way is finished, and then each player has one.
    assert {(state.player, state.roll) for state in judged} == {(1, None)}
    assert min(state.positions[0] for state in judged) >= 4
