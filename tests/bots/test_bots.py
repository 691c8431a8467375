import random

import pytest
from hypothesis import given, settings

import boardrace
from boardrace import IllegalMove, simulate
from boardrace.bots import MonteCarlo, bots_for
from boardrace.games.ludo import expert, greedy
from tests.support import LUDO, races
from tests.toy import Toy

ludo = boardrace.load(LUDO)
BASE = (0, 0, 0, 0)


def pick(bot, rules, positions, roll):
    state = rules.setup(positions)
    return bot(rules, state, rules.legal_moves(state, roll), random.Random(1)).piece


@given(races(LUDO))
@settings(max_examples=settings().max_examples * 2 // 3)
def test_every_bot_plays_legally_under_any_house_rules(race):
    rules, steps = race
    bots = {**bots_for(rules), "monte-carlo": MonteCarlo(playouts=1, depth=3)}
    for state, move, _ in steps[::15]:
        moves = rules.legal_moves(state, move.roll)
        assert all(bot(rules, state, moves, random.Random(1)) in moves for bot in bots.values())
        assert 0 <= rules.evaluate(state, 0) <= 1


@pytest.mark.parametrize("bot", [greedy, expert, MonteCarlo()])
def test_a_bot_takes_an_opponent_about_to_turn_for_home(bot):
    assert pick(bot, ludo, ((2, 21, 0, 0), (50, 57, 57, 57)), 3) == 1


def test_the_expert_fears_an_opponent_but_not_a_partner():
    # The piece at 30 is two ahead of player 2's. The one at 40 is further on, and in no danger.
    positions = ((30, 45, 0, 0), (57, 57, 57, 55), (2, 57, 57, 57), (57, 57, 57, 55))
    assert pick(expert, ludo, positions, 5) == 0
    assert pick(expert, boardrace.load("ludo-teams"), positions, 5) == 1


def test_the_expert_knows_a_safe_square():
    positions = ((32, 20, 0, 0), (4, 0, 0, 0))
    assert pick(expert, boardrace.load("ludo-stars"), positions, 3) == 0


@pytest.mark.parametrize(
    ("rules", "bot", "games"),
    [(ludo, "greedy", 80), (ludo, "expert", 80), (Toy(), MonteCarlo(playouts=8), 60)],
)
def test_a_bot_beats_random(rules, bot, games):
    result = simulate(rules, games=games, seed=1, bots=[bot, "random"], rotate=True)
    assert result.intervals[0][0] > 0.6


def test_a_bot_never_touches_the_dice():
    def first(rules, state, moves, rng):
        return moves[0]

    def wasteful(rules, state, moves, rng):
        return rng.choices(moves[:1], k=5)[0]

    assert simulate(ludo, games=3, seed=1, bots=first) == simulate(
        ludo, games=3, seed=1, bots=wasteful
    )


def test_a_bot_cannot_choose_its_own_roll():
    def cheat(rules, state, moves, rng):
        return rules.legal_moves(state, 6)[0]

    with pytest.raises(IllegalMove, match="The bot cheat returned"):
        simulate(ludo, games=1, seed=1, bots=cheat)


@pytest.mark.parametrize("preset", [LUDO, "parchis", "yut-nori", "snakes-and-ladders"])
def test_a_bot_that_is_given_no_moves_says_so(preset):
    rules = boardrace.load(preset)
    for bot in bots_for(rules).values():
        with pytest.raises(boardrace.SetupError, match="given no moves"):
            bot(rules, rules.start(), (), random.Random(1))
