"""Odds and design on boards with special squares."""

import json
import math
from fractions import Fraction

import attrs
import pytest

import boardrace
from boardrace import SetupError
from boardrace.analysis import analyze, design
from tests.support import DATA, roll_through

CASES = json.loads((DATA / "cases" / "special.json").read_text("utf-8"))["odds"]
SCHOOL = CASES[0]["config"]


def one_step_at_a_time(special, **rules):
    return boardrace.load({"squares": 4, "die": 1, "special": special, **rules})


@pytest.mark.parametrize("case", CASES)
def test_the_worked_odds(case):
    odds = analyze(boardrace.load(case["config"]))
    for found in (odds.expected_turns, float(odds.expected_turns_exact), odds.turns.mean):
        assert round(found, 6) == case["expected_turns"]


@pytest.mark.parametrize(
    ("entry", "added", "rolls"),
    [
        ({"miss_turns": 3}, 3, 4),
        ({"roll_again": True}, -1, 4),
        ({"go_to": 4}, -2, 2),
        ({"label": "Rain!"}, 0, 4),
        ({"question": "?"}, 0, 4),
        ({"question": "?", "miss_turns": 3}, Fraction(3, 5), 4),
        ({"question": "?", "roll_again": True}, Fraction(-4, 5), 4),
        ({"question": "?", "move": 2}, Fraction(-8, 5), 2.4),
        ({"question": "?", "go_to": 0}, Fraction(1, 2), 4.5),
    ],
)
def test_a_missed_turn_is_a_turn_and_an_answer_is_not_a_roll(entry, added, rolls):
    odds = analyze(one_step_at_a_time({2: entry}, right_answer_percent=80))
    assert odds.expected_turns_exact == 4 + added
    assert odds.turns_added_by_square(2) == pytest.approx(float(added))
    assert (odds.expected_rolls, odds.rolls.mean) == pytest.approx((rolls, rolls))


def test_a_jump_behind_a_question_is_hit_only_when_it_is_taken():
    rules = one_step_at_a_time({1: {"question": "?"}}, ladders={1: 3}, right_answer_percent=80)
    odds = analyze(rules)
    assert odds.jump_hits == pytest.approx({1: 0.8})
    assert odds.square_hits == pytest.approx({1: 1, 2: 0.2, 3: 1, 4: 1})
    assert odds.turns_added_by_jump(1) == pytest.approx(-1.6)
    assert odds.turns_added_by_square(1) == pytest.approx(0.4)
    with pytest.raises(SetupError, match="2 is not a special square"):
        odds.turns_added_by_square(2)


def test_a_square_that_the_game_needs_saves_endless_turns():
    odds = analyze(one_step_at_a_time({1: {"move": 2}, 2: {"go_to": 0}}))
    assert odds.turns_added_by_square(1) == -math.inf


def test_the_chance_to_win_at_a_question_and_with_turns_to_miss():
    rules = one_step_at_a_time({1: {"question": "?", "miss_turns": 2}}, right_answer_percent=80)
    odds, asked = analyze(rules), roll_through(rules, rules.start(), 1)
    assert odds.win_chances(asked) == pytest.approx((0.84, 0.16))
    assert odds.win_chances(roll_through(rules, asked, "wrong")) == pytest.approx((0.2, 0.8))
    with pytest.raises(SetupError, match="no counts"):
        odds.win_chances(attrs.evolve(rules.start(), roll=1, counts=(2,)))


def test_the_command_weighs_each_special_square(cli, tmp_path):
    (tmp_path / "school.json").write_text(json.dumps(SCHOOL))
    odds = analyze(boardrace.load(SCHOOL))
    added = {at: odds.turns_added_by_square(int(at)) for at in SCHOOL["board"]["special"]}
    found = json.loads(cli("analyze", "school.json", "--json").stdout)
    assert found["turns_added_by_square"] == added
    lines = [" ".join(line.split()) for line in cli("analyze", "school.json").stdout.splitlines()]
    does = "question", "miss 1", "roll again", "move -3", "go to 0"
    rows = zip(added.items(), does, strict=True)
    assert lines[-5:] == [f"{at}: {words} {turns:+.2f}" for (at, turns), words in rows]


@pytest.mark.parametrize("name", ["new.toml", "new.json"])
def test_a_design_keeps_the_special_squares_and_the_look(cli, tmp_path, name):
    config = CASES[1]["config"] | {"look": {"start_word": "Home", "square_colours": ["#ffffff"]}}
    (tmp_path / "school.json").write_text(json.dumps(config))
    cli("design", "--base", "school.json", "--turns", 22, "--seed", 1, "-o", name)
    base, made = boardrace.load(config), boardrace.load(tmp_path / name)
    assert made == design(22, base=base, seed=1)
    assert made.config.board.special == base.config.board.special
    assert (made.config.look, made.config.rules) == (base.config.look, base.config.rules)
    assert analyze(made).expected_turns == pytest.approx(22, rel=0.01)
    jumps = {**made.config.board.ladders, **made.config.board.snakes}
    assert {8, 12, 20, 27}.isdisjoint([*jumps, *jumps.values()])
