import random
import shutil
import sys
from importlib.resources import files

import attrs
import pytest

import boardrace
from boardrace.games.ludo import Ludo, expert, master
from boardrace.games.ludo.trained.inputs import Inputs
from boardrace.games.ludo.trained.judge import TRAINED, judge_for
from boardrace.games.ludo.trained.network import Network
from boardrace.plugins import HouseRule
from tests.support import ROOT, run

ludo = boardrace.load("ludo")
two_pieces = boardrace.load(
    {"extends": "ludo", "board": {"pieces": 2}, "rules": {"three_sixes": "skip"}}
)
HOME = (57, 57, 57, 57)
HANDS = ((9, 20, 0, 0), (30, 57, 3, 0), (4, 0, 0, 41), (12, 0, 53, 0))


def choices(rules, state, rolls=300):
    rng = random.Random(1)
    for _ in range(rolls):
        if state.is_over:
            return
        moves = rules.legal_moves(state, rng.choice(list(rules.die(state))))
        if len(moves) > 1:
            yield state, moves
        state = rules.apply(state, rng.choice(moves))


def chances(rules, state):
    return [rules.evaluate(state, player) for player in range(len(state.positions))]


def test_the_chances_of_four_are_sharper_than_the_networks_and_those_of_two_are_not():
    state = ludo.setup([(57, 40, 30, 0), *[(5, 0, 0, 0)] * 3])
    assert (judge_for(ludo.config, state)(state)[0], ludo.evaluate(state, 0)) == pytest.approx(
        (0.473, 0.544), abs=0.001
    )
    pair = ludo.setup(state.positions[:2])
    assert ludo.evaluate(pair, 0) == judge_for(ludo.config, pair)(pair)[0]


def test_chances_are_calibrated_while_a_network_fits_those_who_race_or_once_there_is_a_winner():
    three = ludo.resign(ludo.start(4), 1)
    assert not ludo.is_calibrated(three)
    assert ludo.is_calibrated(ludo.resign(three, 3))
    assert ludo.is_calibrated(ludo.setup([(57,) * 4, (0,) * 4, (0,) * 4], player=1))


def pick(rules, state, roll):
    return master(rules, state, rules.legal_moves(state, roll), random.Random(1))


@pytest.mark.parametrize(
    ("rules", "seats"),
    [
        (two_pieces, (0, 2)),
        (ludo, (0, 2)),
        (ludo, (3, 1)),
        (ludo, (0, 1, 2, 3)),
        (boardrace.load("ludo-stars"), (0, 2)),
        (boardrace.load({"extends": "ludo", "name": "Ours", "look": {"start_word": "Go"}}), (0, 2)),
    ],
)
def test_a_trained_game_has_chances_that_add_up_and_ignore_piece_order(rules, seats):
    assert judge_for(rules.config, rules.start(seats=seats))
    for state, moves in list(choices(rules, rules.start(seats=seats)))[::10]:
        assert master(rules, state, moves, random.Random(1)) in moves
        if not state.winners:
            turned = attrs.evolve(state, positions=tuple(hand[::-1] for hand in state.positions))
            assert chances(rules, turned) == chances(rules, state)
        assert sum(chances(rules, state)) == pytest.approx(1)


@pytest.mark.parametrize(
    ("config", "seats"),
    [
        ("ludo", (0,)),
        ("ludo", (0, 1)),
        ("ludo", (0, 1, 2)),
        ("ludo", (0, 2, 1, 3)),
        ("ludo-stars", (0, 1, 2, 3)),
        ("ludo-teams", (0, 1, 2, 3)),
        ("parcheesi", (0, 2)),
        ({"extends": "ludo", "rules": {"blocks": "none"}}, (0, 2)),
        ({"extends": "ludo", "board": {"pieces": 3}}, (0, 2)),
    ],
)
def test_in_any_other_game_the_master_plays_as_the_expert(config, seats):
    rules = boardrace.load(config)
    assert judge_for(rules.config, rules.start(seats=seats)) is None
    for state, moves in choices(rules, rules.start(seats=seats), rolls=100):
        rng = random.Random(1)
        assert master(rules, state, moves, rng) == expert(rules, state, moves, rng)


def test_among_four_the_master_plays_as_the_expert():
    for state, moves in choices(ludo, ludo.setup(HANDS), rolls=100):
        rng = random.Random(1)
        assert master(ludo, state, moves, rng) == expert(ludo, state, moves, rng)


def test_a_house_rule_makes_it_another_game():
    class Nothing(HouseRule):
        name, games = "nothing", ("ludo",)

    config = attrs.evolve(ludo.config, house_rules=(attrs.frozen(Nothing)(),))
    assert judge_for(config, Ludo(config).start()) is None


def test_after_a_resignation_the_rest_play_the_smaller_game():
    left = ludo.resign(ludo.setup(HANDS), 1)
    assert judge_for(ludo.config, left) is None
    pair = chances(ludo, ludo.setup((HANDS[0], HANDS[2])))
    assert chances(ludo, ludo.resign(left, 3)) == [pair[0], 0, pair[1], 0]


def test_once_somebody_has_won_the_master_plays_for_the_next_place():
    state = ludo.setup(((2, 21, 0, 0), HOME, (50, 57, 57, 57), HOME))
    assert chances(ludo, state) == [0, 1, 0, 0]
    assert pick(ludo, state, 3).piece == 1


def test_the_master_takes_an_opponent_about_to_turn_for_home():
    assert pick(ludo, ludo.setup(((2, 21, 0, 0), (50, 57, 57, 57))), 3).piece == 1


def test_chances_are_near_the_known_ones():
    assert two_pieces.evaluate(two_pieces.start(), 0) == pytest.approx(0.5102, abs=0.01)
    # Each needs a 1. The first roll of a turn ends it unless it is a six, of which three may come.
    turn = (1 + 1 / 6 + 1 / 36) / 6
    last_step = two_pieces.setup(((56, 57), (56, 57)))
    assert two_pieces.evaluate(last_step, 0) == pytest.approx(1 / (2 - turn), abs=0.03)
    assert ludo.evaluate(ludo.setup(((57, 57, 57, 54), (0, 0, 5, 20))), 0) > 0.98


def test_the_master_beats_random():
    result = boardrace.simulate(ludo, games=16, seed=1, bots=[master, "random"], rotate=True)
    assert result.intervals[0][0] > 0.5


def test_the_weights_are_under_a_megabyte():
    folder = files("boardrace.games.ludo.trained")
    assert sum(len((folder / f"{name}.bin").read_bytes()) for name in TRAINED) < 1_000_000


def test_weights_of_the_wrong_size_are_refused():
    with pytest.raises(ValueError, match="These weights are 96 bytes long"):
        Network(Inputs(ludo.config.board, (0, 2)), bytes(96))


@pytest.mark.slow
def test_the_weights_load_from_a_zip_and_only_when_needed(tmp_path):
    app = """
import sys
sys.path.insert(0, sys.argv[1])
import boardrace
from boardrace.games.ludo.trained.judge import network_named
assert boardrace.__file__.startswith(sys.argv[1])
rules = boardrace.load("ludo")
assert network_named.cache_info().currsize == 0
print(rules.evaluate(rules.start(), 0), "numpy" in sys.modules)
"""
    archive = shutil.make_archive(tmp_path / "app", "zip", ROOT / "src", "boardrace")
    printed = run(sys.executable, "-c", app, archive, cwd=tmp_path)
    assert printed.split() == [str(ludo.evaluate(ludo.start(), 0)), "False"]
