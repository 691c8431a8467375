"""Large boards cost what they must, and a refusal comes before the work."""

import cProfile
import pickle
import random
from fractions import Fraction
from xml.etree import ElementTree

import pytest

import boardrace
from boardrace import LimitError
from boardrace.analysis import analyze, design
from boardrace.analysis.markov import chain, exact, linear
from tests.support import SNAKES

FIFTY_SIXES = {"die": 100, "extra_roll_on": list(range(1, 51))}


def long_jumps(squares, count, **house):
    rng = random.Random(1)
    starts = rng.sample(range(2, squares, 2), count)
    jumps = {at: rng.randrange(1, squares, 2) for at in starts}
    return boardrace.load({"squares": squares, "jumps": jumps, **house})


@pytest.mark.parametrize("entry", [{}, {"question": "?", "miss_turns": 1}])
def test_loading_tries_each_roll_only_near_the_ends_of_the_board(entry):
    config = {"squares": 4000, "extra_roll_on": [1, 2], "overshoot": "stay"}
    config["special"] = dict.fromkeys(range(2, 4000, 2), entry)
    boardrace.load(config)  # The first load also imports the game.

    def calls(die):
        with cProfile.Profile() as profile:
            boardrace.load(config | {"die": die})
        return sum(function.callcount for function in profile.getstats())

    # Ten more faces, tried from every square, would make a call each at the least.
    assert calls(20) - calls(10) < 10 * 4000


def test_a_picture_is_in_line_with_squares_plus_jumps():
    rules = long_jumps(5000, 2000)
    picture, board = rules.to_svg(), rules.config.board
    assert len(picture) < 180 * 5000 + 100 * 2000
    root = ElementTree.fromstring(picture)
    for kind, jumps in (("ladder", board.ladders), ("snake", board.snakes)):
        lines = root.findall(f".//*[@class='{kind}']")
        for line, ends in zip(lines, jumps.items(), strict=True):
            start, end = (
                f"{p.x * 100:.0f},{p.y * 100:.0f}" for p in map(rules.geometry.square, ends)
            )
            assert line.get("d").startswith(f"M{start}")
            assert line.get("d").endswith(f" {end}")


def test_too_many_steps_are_refused_by_odds_and_by_design():
    rules = boardrace.load({"squares": 500, **FIFTY_SIXES})
    with pytest.raises(LimitError, match="2,000,000 steps"):
        analyze(rules)
    with pytest.raises(LimitError, match="2,000,000 steps"):
        design(20, base=rules, seed=1)


def test_an_exact_fraction_is_refused_before_any_arithmetic(monkeypatch):
    monkeypatch.delattr(exact, "_remove")
    with pytest.raises(LimitError, match="20,000,000 multiplications"):
        _ = analyze(long_jumps(1000, 150, die=20)).expected_turns_exact


def test_an_exact_fraction_does_not_depend_on_the_guess_at_its_size(monkeypatch):
    rules = long_jumps(150, 20)
    expected = analyze(rules).expected_turns_exact
    assert expected.denominator.bit_length() > 600
    monkeypatch.setattr(exact, "_depth", lambda *_: 0)
    assert analyze(rules).expected_turns_exact == expected


def test_an_exact_fraction_holds_where_floats_give_up():
    # Each odd square is a snake to 2, so a token must throw forty twos in a row.
    snakes = dict.fromkeys(range(3, 82, 2), 2)
    odds = analyze(boardrace.load({"squares": 82, "die": 2, "snakes": snakes}))
    # The first roll leads to 2 or to 1, and every roll from 1 leads to 2.
    assert odds.expected_turns_exact == 2**41 - 2 + Fraction(3, 2)


@pytest.mark.parametrize("figure", ["turns", "rolls"])
def test_a_long_tail_is_foreseen_but_never_imagined(monkeypatch, figure):
    rules = long_jumps(300, 40)
    length = len(getattr(analyze(rules), figure).chances)
    monkeypatch.setattr(chain, "LONGEST_DISTRIBUTION", length)
    assert len(getattr(analyze(rules), figure).chances) == length
    monkeypatch.setattr(chain, "LONGEST_DISTRIBUTION", length * 3 // 4)
    monkeypatch.delattr(chain.Chain, "_spell")
    with pytest.raises(LimitError, match="full distribution"):
        getattr(analyze(rules), figure)


def gauntlet(snakes):
    heads = range(200, 200 + 4 * snakes, 4)
    return analyze(boardrace.load({"squares": 700, "snakes": {at: at % 40 + 1 for at in heads}}))


def test_a_very_long_game_needs_no_dense_factors(monkeypatch):
    expected = gauntlet(35).expected_turns
    assert expected > 10**6
    monkeypatch.setattr(linear, "_MANY_LEAPS", 0)
    monkeypatch.delattr(linear.LinearSystem, "_whole")
    assert gauntlet(35).expected_turns == pytest.approx(expected, rel=1e-6)


def test_a_mean_far_past_the_limit_is_refused_without_iterating(monkeypatch):
    monkeypatch.setattr(linear, "_MANY_LEAPS", 0)
    monkeypatch.delattr(linear, "gmres")
    rng = random.Random(1)
    snakes = {at: rng.randrange(1, at - 160, 2) for at in range(200, 3000, 4)}
    with pytest.raises(LimitError, match="rolls on average"):
        _ = analyze(boardrace.load({"squares": 3000, "snakes": snakes})).expected_turns


def test_results_can_be_pickled():
    rules = boardrace.load(SNAKES)
    odds, state = analyze(rules), rules.setup((22, 9))
    run = boardrace.simulate(rules, games=3, seed=1, compiled=False)
    results = odds.turns, odds.table(3), odds.jump_hits, odds.square_hits, rules.to_svg(), run
    assert pickle.loads(pickle.dumps(results)) == results
    copy, geometry = pickle.loads(pickle.dumps((odds, rules.geometry)))
    assert (copy.turns, copy.win_chances(state)) == (odds.turns, odds.win_chances(state))
    assert geometry.jump(22) == rules.geometry.jump(22)
