"""What is built on the rules copes with a player who has left, and with one who races alone."""

import random
from xml.etree import ElementTree

import pytest

import boardrace
from boardrace.analysis import analyze
from boardrace.bots import bots_for, hints
from tests.support import LUDO, SNAKES, walk


def thinned(rules):
    """Midway through a race alone, and through one that somebody has left."""
    three = list(walk(rules, 3, seed=1, rolls=25))[-1].after
    return list(walk(rules, 1, seed=1, rolls=12))[-1].after, rules.resign(three, 1)


@pytest.mark.parametrize("preset", ["ludo", "ludo-german", "parcheesi"])
def test_bots_and_observations(preset):
    rules = boardrace.load(preset)
    for start in thinned(rules):
        size = len(rules.observe(rules.start(len(start.positions)), 0, None))
        steps = list(walk(rules, None, seed=2, rolls=40, state=start))
        choices = [(s, m) for s, move, _ in steps if len(m := rules.legal_moves(s, move.roll)) > 1]
        state, moves = choices[0]
        for bot in bots_for(rules).values():
            assert bot(rules, state, moves, random.Random(0)) in moves
        for player in range(len(state.positions)):
            seen = rules.observe(state, player, moves[0].roll)
            assert (len(seen), min(seen) >= 0, max(seen) <= 1) == (size, True, True)


def test_someone_who_left_has_no_chance_and_is_no_threat():
    rules = boardrace.load("ludo-quick")
    left = rules.resign(rules.setup(((9, 20), (30, 57), (4, 0))), 1)
    pair = rules.setup(((9, 20), (4, 0)), seats=(left.seats[0], left.seats[2]))
    chances = [rules.evaluate(pair, 0), 0, rules.evaluate(pair, 1)]
    assert [rules.evaluate(left, player) for player in range(3)] == pytest.approx(chances)
    for roll in rules.die(pair):
        ours, theirs = (hints(rules, state, roll) for state in (left, pair))
        assert [hint.move for hint in ours] == [hint.move for hint in theirs]
        assert [hint.chance for hint in ours] == pytest.approx([hint.chance for hint in theirs])
    alone = rules.start(1)
    assert (rules.evaluate(alone, 0), rules.evaluate(rules.resign(alone, 0), 0)) == (1, 0)


def test_a_team_that_left_has_no_chance_though_one_of_them_finished():
    rules = boardrace.load({"extends": "ludo-six", "rules": {"teams": True}})
    state = rules.resign(rules.setup([(rules.config.board.home,) * 4] + [(0,) * 4] * 5, 1), 3)
    chances = [rules.evaluate(state, player) for player in range(6)]
    assert chances == pytest.approx([0, 0.5, 0.5] * 2)


@pytest.mark.parametrize("play_on", [False, True])
def test_odds(play_on):
    rules = boardrace.load({"game": SNAKES, "rules": {"play_on": play_on}})
    odds = analyze(rules)
    first, second = odds.win_chances(rules.setup((12, 40), 1))
    left = rules.resign(rules.setup((12, 99, 40), 1), 1)
    assert odds.win_chances(left) == pytest.approx((first, 0, second))
    assert odds.win_chances(rules.start(1)) == pytest.approx((1,))
    assert odds.win_chances(rules.resign(rules.start(1), 0)) == (0,)
    table = odds.table(1)
    assert (*table.win_chances, table.expected_turns, table.expected_rolls) == pytest.approx(
        (1, odds.expected_turns, odds.expected_rolls)
    )
    assert table.rounds.median == odds.turns.median


@pytest.mark.parametrize("play_on", [False, True])
@pytest.mark.parametrize("game", [LUDO, SNAKES])
def test_both_paths_simulate_a_race_alone_alike(game, play_on):
    rules = boardrace.load({"game": game, "rules": {"play_on": play_on}})
    plain, compiled = (
        boardrace.simulate(rules, 1, games=8, seed=3, compiled=path) for path in (False, True)
    )
    assert (plain.wins, plain.lengths) == (compiled.wins, compiled.lengths)
    assert plain.wins == (8,)


@pytest.mark.parametrize("preset", [LUDO, SNAKES])
def test_pictures_show_whoever_left_off_the_board(preset):
    rules = boardrace.load(preset)
    alone, left = thinned(rules)
    for state in (alone, left, rules.resign(left, 0), rules.resign(alone, 0)):
        assert ElementTree.fromstring(rules.to_svg(state)).tag.endswith("svg")
        assert rules.to_text(state) != rules.to_text(rules.start(4))
    before = list(walk(rules, 3, seed=1, rolls=25))[-1].after
    drawn = rules.to_svg(left, last_move=rules.resign_events(before, 1))
    assert ElementTree.fromstring(drawn).tag.endswith("svg")
    assert rules.to_svg(left) != rules.to_svg(before)
