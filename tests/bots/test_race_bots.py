"""What the bots of any race see, and `evaluate`. In Ur, 5 to 12 are shared and 8 is safe."""

import random

import pytest

import boardrace
from boardrace.bots import bots_for, hints
from boardrace.race.dangers import Dangers
from boardrace.race.prospects import Prospects
from tests.support import TRADITIONAL, walk

UR = boardrace.load({"extends": "royal-game-of-ur", "pieces": 2})


def chance_of_capture(ours, theirs):
    state = UR.setup([ours, theirs], player=1)
    to_go = Prospects(UR, state).to_go[0]
    return Dangers(UR, state).to(state, 0) / (to_go[0] - to_go[ours[0]])


@pytest.mark.parametrize(
    ("ours", "theirs", "sixteenths"),
    [
        pytest.param((7, 0), (5, 0), 6, id="a 2 captures"),
        pytest.param((7, 0), (5, 6), 10, id="so does a 1 with the other piece"),
        pytest.param((7, 0), (9, 0), 0, id="the rival has gone by"),
        pytest.param((8, 0), (6, 0), 0, id="the rosette is safe"),
        pytest.param((3, 0), (1, 0), 0, id="the first squares are not shared"),
    ],
)
def test_danger_is_what_a_piece_would_lose_times_the_chance_of_it(ours, theirs, sixteenths):
    assert chance_of_capture(ours, theirs) == pytest.approx(sixteenths / 16)


def test_a_roll_that_could_take_either_of_two_pieces_takes_only_the_dearer():
    def danger(ours):
        state = UR.setup([ours, (5, 9)], player=1)
        return Dangers(UR, state).to(state, 0)

    # A 2 captures on 7 and on 11, and no other roll reaches either.
    assert danger((7, 11)) == danger((0, 11)) > danger((7, 0)) > 0


def test_expert_keeps_out_of_reach_where_greedy_does_not():
    state = UR.setup([(3, 9), (4, 3)])
    moves, bots = UR.legal_moves(state, 2), bots_for(UR)
    ends = [bots[name](UR, state, moves, random.Random()).end for name in ("greedy", "expert")]
    assert ends == [5, 11]


def test_bots_follow_a_change_in_the_number_of_players():
    rules, fresh = boardrace.load("yut-nori"), boardrace.load("yut-nori")
    boardrace.simulate(rules, 2, games=1, seed=1, bots="expert")
    again, first = (
        boardrace.simulate(r, 4, games=1, seed=1, bots="expert") for r in (rules, fresh)
    )
    assert again.game(0).history == first.game(0).history


@pytest.mark.parametrize("preset", [*TRADITIONAL, "snakes-and-ladders"])
def test_the_chances_of_the_sides_add_up_to_one(preset):
    rules = boardrace.load(preset)
    for _, _, state in walk(rules, rules.players[-1], seed=1, rolls=60):
        players = range(len(state.positions))
        shares = [rules.evaluate(state, p) / (1 + len(rules.partners(state, p))) for p in players]
        assert sum(shares) == pytest.approx(1)


def test_evaluate_favours_the_player_who_is_ahead_and_more_so_near_the_end():
    level, early, late = (
        UR.evaluate(UR.setup(hands), 0)
        for hands in ([(1, 0), (1, 0)], [(5, 0), (1, 0)], [(15, 13), (15, 9)])
    )
    assert 0.5 < level < early < late < 1


def test_a_player_who_has_resigned_has_no_chance():
    rules = boardrace.load("yut-nori")
    state = rules.resign(rules.start(3), 1)
    assert [rules.evaluate(state, player) > 0 for player in range(3)] == [True, False, True]


def test_a_hint_plays_no_games_out_and_shows_no_chance(monkeypatch):
    monkeypatch.delattr("boardrace.bots.chances.play_out")
    best, other = hints(UR, UR.setup([(5, 2), (7, 0)]), 2)
    assert (best.move.end, best.chance >= other.chance, best.calibrated) == (7, True, False)
