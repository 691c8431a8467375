import random
from types import SimpleNamespace

import attrs
import pytest

import boardrace
from boardrace import Game, IllegalMove, SetupError, State
from boardrace.analysis import analyze, solve
from boardrace.bots import Hint, bots_for, calibrated_chances, hints
from tests.support import LUDO, SNAKES
from tests.toy import Toy, ToyConfig

ludo, snakes = boardrace.load(LUDO), boardrace.load(SNAKES)


class Drawn(Toy):
    """A step of one draws the game, and any other loses it."""

    def moved(self, state, move):
        winners = () if move.end - move.start == 1 else (1,)
        return attrs.evolve(state, winners=winners, is_over=True)

    def legal_moves(self, state, roll):
        return super().legal_moves(state, roll)[::-1]


class Endless(Toy):
    def moved(self, state, move):
        return state


class Boastful(Toy):
    def evaluate(self, state, player):
        return 1.0


@pytest.mark.parametrize("preset", [LUDO, "ludo-teams", "parcheesi"])
def test_every_move_comes_once_in_order_after_the_best_bots_choice(preset):
    rules = boardrace.load(preset)
    game, bots = Game(rules, seed=1), bots_for(rules)
    bot = bots.get("master", bots["expert"])
    for _ in range(100):
        found = hints(rules, game.state, game.roll())
        moves, chances = [hint.move for hint in found], [hint.chance for hint in found]
        assert sorted(moves, key=game.legal_moves.index) == list(game.legal_moves)
        assert chances == sorted(chances, reverse=True)
        assert all(0 < hint.chance < 1 and not hint.exact for hint in found)
        assert moves[0] == bot(rules, game.state, game.legal_moves, random.Random(0))
        game.play(moves[0])


@pytest.mark.parametrize(("pick", "expected"), [(2, [0.6, 0.4, 0.1]), (1, [0.5, 0.5, 0.1])])
def test_moves_rated_above_the_bots_choice_share_their_mean_with_it(monkeypatch, pick, expected):
    class Three(Toy):
        def legal_moves(self, state, roll):
            return tuple(boardrace.Move(0, roll, 0, 0, end) for end in (1, 2, 3))

        def evaluate(self, state, player):
            return {1: 0.1, 2: 0.4, 3: 0.6}[state.positions[0]]

    bots = {"master": lambda rules, state, moves, rng: moves[pick]}
    monkeypatch.setattr("boardrace.bots.hinting.bots_for", lambda rules: bots)
    found = hints(Three(), State((0, 0)), 3)
    assert found[0].move.end == pick + 1
    assert [hint.chance for hint in found] == pytest.approx(expected)


class Vouching(Toy):
    def is_calibrated(self, state):
        return state.positions[0] == 0


class Measured(Vouching):
    def evaluate(self, state, player):
        return (0.75, 0.25)[player]


@pytest.mark.parametrize(
    ("rules", "start", "chances"),
    [
        (Toy(), 0, None),
        (Boastful(), 0, None),
        (Vouching(), 0, None),
        (Measured(), 1, None),
        (Measured(), 0, (0.75, 0.25)),
    ],
)
def test_an_estimate_is_calibrated_only_where_the_game_says_so_of_its_own(rules, start, chances):
    state = State((start, 0))
    assert calibrated_chances(rules, state) == chances
    assert {hint.calibrated for hint in hints(rules, state, 3, playouts=2)} == {bool(chances)}


def test_an_exact_chance_is_calibrated_in_any_game():
    win, guess = hints(Toy(), State((9, 0)), 3, playouts=2)
    assert (win.calibrated, guess.calibrated) == (True, False)
    assert hints(snakes, snakes.start(), 2, odds=analyze(snakes))[0].calibrated


def test_a_sure_win_comes_before_an_estimate_of_one():
    first, second = hints(Boastful(), State((9, 0)), 3)
    assert (first.move.end, first.exact, second.chance, second.exact) == (12, True, 1, False)


@pytest.mark.parametrize("odds", [None, SimpleNamespace(win_chances=lambda state: (0.5, 0.5))])
def test_a_draw_is_no_win_but_comes_before_a_loss(odds):
    found = hints(Drawn(), State((0, 0)), 3, odds=odds)
    assert [(hint.move.end, hint.chance, hint.exact) for hint in found] == [
        (1, 0, True),
        (3, 0, True),
    ]


def test_odds_make_it_exact_and_playouts_come_near_them():
    state, odds = snakes.setup((85, 80), player=1), analyze(snakes)
    (move,) = snakes.legal_moves(state, 2)
    chance = odds.win_chances(snakes.apply(state, move))[1]
    assert hints(snakes, state, 2, odds=odds) == (Hint(move, chance, True),)
    (guess,) = hints(snakes, state, 2)
    assert (guess.chance, guess.exact) == (pytest.approx(chance, abs=0.05), False)


def test_a_solutions_hints_are_its_own_chances_and_its_best_move():
    rules = Toy()
    solution = solve(rules)
    for state in (State((mine, theirs)) for mine in range(12) for theirs in range(12)):
        found, moves = hints(rules, state, 3, odds=solution), rules.legal_moves(state, 3)
        assert found[0].move == solution.best_move(state, 3)
        assert set(found) == set(map(Hint, moves, solution.chances(state, 3), [True] * 2))


def test_the_odds_of_another_config_are_refused():
    small = boardrace.load({"squares": 12})
    for odds in (analyze(small), solve(small)):
        with pytest.raises(SetupError, match="another config"):
            hints(snakes, snakes.start(), 1, odds=odds)


def test_playouts_find_the_better_move_and_the_same_chances_each_time():
    rules = Toy(ToyConfig(goal=8))
    found = hints(rules, rules.start(), 3, playouts=50)
    assert [hint.move.end for hint in found] == [3, 1]
    assert found == hints(rules, rules.start(), 3, playouts=50)
    assert found != hints(rules, rules.start(), 3, playouts=51)


def test_a_game_that_never_ends_gets_an_answer():
    assert [hint.chance for hint in hints(Endless(), State((0, 0)), 1)] == [0.5]


def test_once_first_place_is_taken_the_others_have_no_chance():
    rules = boardrace.load({"extends": LUDO, "play_on": True})
    state = rules.setup([(56, 57, 57, 57), (5, 9, 0, 0), (3, 0, 0, 0)])
    state = rules.apply(state, rules.legal_moves(state, 1)[0])
    assert [(hint.chance, hint.exact) for hint in hints(rules, state, 2)] == [(0, True)] * 2
    assert hints(ludo, ludo.resign(ludo.start(2), 0), 3) == ()


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"roll": 7}, IllegalMove, "7"),
        ({"roll": None}, IllegalMove, "None"),
        ({"state": Game(ludo)}, SetupError, "not a state"),
        ({"odds": True}, SetupError, "analysis.solve"),
        ({"playouts": 0}, SetupError, "playouts"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, error, cause):
    with pytest.raises(error, match=cause):
        hints(ludo, **{"state": ludo.start(), "roll": 6, **arguments})
