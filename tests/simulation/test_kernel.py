"""The kernel restates the dice, two bots, and what pieces do to each other. These hold it true."""

import random
from itertools import islice

import attrs
import pytest
from hypothesis import given, settings

import boardrace
from boardrace import simulate
from boardrace.bots import bots_for
from boardrace.events import Sent
from boardrace.race import HouseRule
from boardrace.race.kernel import bulk, coverage
from boardrace.simulation.job import Job
from tests.support import DATA, EVERY_PRESET, LUDO, RACE, SNAKES, shared_tables

MOST_MOVES = 400
ALWAYS_EQUAL = ["at", "missed_turns", "extra_turns", "winners", "is_over"]
WHILE_PLAYING = [
    "player",
    "out",
    "sixes",
    "left",
    "is_under_way",
    "has_earned_roll",
    "asked",
    "tries",
]


def could_draw(rules, state, move):
    """Whether another use of the same roll would have ended the game with no winner."""
    afters = (
        rules.apply(state, each) for each in rules.legal_moves(state, move.roll) if each != move
    )
    return any(after.is_over and not after.winners for after in afters)


def assert_equal_move_for_move(rules, state, names, seed, most=MOST_MOVES):
    bots = tuple(bots_for(rules)[name] for name in names)
    assert (coverage.why_not(rules), coverage.why_not_this_run(rules, bots, state)) == (None, None)
    job = Job(rules, bots, seed, rotate=False, max_rolls=10**6, state=state)
    run = bulk.Bulk(rules, state, bots, seed, range(1), 10**6)
    run.run.set(moves_in_a_call=1)
    states = [state]
    for move, after, rolls in islice(job.moves(0), most):
        bulk.play_games(run.run)
        if run.results["is_in_doubt"][0]:  # It may be a stalemate, so it is left to the engine.
            break
        states.append(after)
        theirs, ours = run.workspace.game_of(after).fields, run.game.fields
        if ours["at"].tolist() != theirs["at"].tolist() and could_draw(rules, states[-2], move):
            # The kernel's `greedy` may take that move, as it cannot see that the counts left lapse.
            _, left_to_the_engine = run.play()
            assert left_to_the_engine == [0]
            break
        is_drawn = after.is_over and not ours["is_over"]  # The engine tells a stalemate at once.
        fields = ["at"] if is_drawn else ALWAYS_EQUAL + WHILE_PLAYING * (not after.is_over)
        for field in fields:
            assert ours[field].tolist() == theirs[field].tolist(), (field, states[-2], move)
        assert ours["rolls"] == rolls
    return states


def assert_equal_from_the_start_and_from_the_middle(rules, players, seed):
    rng = random.Random(seed)
    names = rng.choices(["random", "random", "greedy"], k=players)
    states = assert_equal_move_for_move(rules, rules.start(players), names, seed)
    under_way = [state for state in states if state.memory or state.roll or state.before_sixes]
    for state in rng.choices(under_way or states, k=3):
        if not state.is_over and rng.random() < 0.3:
            game = boardrace.Game(rules, state=state)
            rng.choice([game.give_turn, game.take_turn, game.resign])(state.player)
            state = game.state
        assert_equal_move_for_move(rules, state, names, seed + 1, most=30)


@given(shared_tables(SNAKES, LUDO, RACE))
@settings(max_examples=settings().max_examples * 3)
def test_any_config_is_played_as_the_engine_plays_it(table):
    assert_equal_from_the_start_and_from_the_middle(*table)


@pytest.mark.parametrize(
    "config",
    [
        *EVERY_PRESET,
        {"squares": 300, "die": "10d10", "extra_roll_on": [55]},
        {"seats": 8, "pieces": 8, "home_column": 1, "teams": True},
        {"extends": "parchis", "questions": [["7 x 8?", "56"]]},
    ],
    ids=str,
)
def test_so_is_every_preset(config):
    rules = boardrace.load(config)
    assert_equal_from_the_start_and_from_the_middle(rules, rules.players[-1], 1)
    options = {"games": 5, "seed": -1, "rotate": True, "max_rolls": 150, "chunk": 3}
    bots = ["greedy", *["random"] * (rules.players[-1] - 1)]
    fast, plain = (simulate(rules, bots=bots, compiled=flag, **options) for flag in (True, False))
    assert (fast.compiled, plain.compiled) == (True, False)
    assert fast == plain


@attrs.frozen
class Tailwind(HouseRule):
    """A second piece that rolls a 2 is blown on, as is anything of the first player's from 5."""

    name = "tailwind"

    def steer(self, rules, route, move):
        is_blown = (move.piece, move.roll) == (1, 2) or (move.player, move.start) == (0, 5)
        end = route.after(move.end, 3)
        return move.then(Sent, end) if is_blown and end and not move.against else move


@pytest.mark.parametrize("preset", ["ludo-quick", "yut-nori"])
def test_a_rule_that_only_steers_is_played_too(preset):
    rules = boardrace.load({"extends": preset, "house_rules": [Tailwind()]})
    assert_equal_from_the_start_and_from_the_middle(rules, 2, 3)


@pytest.mark.parametrize("board", ["game-of-the-goose", DATA / "boards/stuck/head-on.toml"])
def test_games_that_are_drawn_are_counted_alike(board):
    rules = boardrace.load(board)
    fast, plain = (simulate(rules, games=60, seed=2, compiled=flag) for flag in (True, False))
    assert fast == plain
    assert fast.draws


@pytest.mark.parametrize("seed", range(8))
def test_so_are_games_in_which_greedy_could_walk_into_a_stalemate(seed):
    traps = {"special": {2: {"trap": True}, 5: {"trap": True}}}
    dice = {"die": "2d2", "split_dice": True, "doubles_use_bottoms": True}
    rules = boardrace.load({"game": RACE, "squares": 20, "pieces": 1} | traps | dice)
    state = rules.setup([(3,), (2,)])  # With a 2, both pieces would be trapped.
    assert_equal_move_for_move(rules, state, ["greedy"] * 2, seed)
    options = {"games": 20, "seed": seed, "bots": ["greedy"] * 2, "state": state}
    assert simulate(rules, compiled=True, **options) == simulate(rules, compiled=False, **options)
