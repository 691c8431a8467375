import re

import pytest

import boardrace
from boardrace import LimitError, SetupError
from boardrace.analysis import analyze, design


@pytest.mark.parametrize(
    ("turns", "wishes"),
    [
        (20, {"squares": 100}),
        (90, {"squares": 64, "columns": 8, "ladders": 3, "snakes": 9}),
        (18, {"squares": 35, "ladders": 0, "snakes": 2}),
        (25, {"base": boardrace.load("chutes-and-ladders")}),
    ],
)
def test_a_designed_board_meets_the_request_and_could_be_printed(turns, wishes):
    shown = []
    rules = design(turns, seed=1, progress=shown.append, **wishes)
    assert analyze(rules).expected_turns == pytest.approx(turns, rel=0.01)
    assert shown[-1] == pytest.approx(analyze(rules).expected_turns)
    board = rules.config.board
    assert len(board.ladders) == wishes.get("ladders", 7)
    assert len(board.snakes) == wishes.get("snakes", 8)
    jumps = [*board.ladders.items(), *board.snakes.items()]
    assert len({square for jump in jumps for square in jump}) == 2 * len(jumps)
    assert all(rules.geometry.square(a).y != rules.geometry.square(b).y for a, b in jumps)
    if len(jumps) > 10:
        assert {(start - 1) * 4 // board.squares for start, _ in jumps} == {0, 1, 2, 3}


def test_the_same_seed_gives_the_same_board():
    first, again, other = (design(12, squares=30, seed=seed).config.board for seed in (1, 1, 2))
    assert first == again != other
    assert (first.ladders, first.snakes) == ({6: 29, 17: 25}, {11: 8, 27: 15})


def test_the_house_rules_of_the_base_are_kept():
    base = boardrace.load({"squares": 30, "columns": 6, "bump": True, "die": 4})
    config = design(15, base=base, seed=1).config
    assert (config.rules, config.board.squares, config.board.columns) == (base.config.rules, 30, 6)


def test_a_request_that_cannot_be_met_gives_a_range_that_can():
    with pytest.raises(SetupError, match="the range is") as error:
        design(1, squares=40, seed=1)
    low, high = map(float, re.search(r"is (\S+) to (\S+) turns", str(error.value)).groups())
    for turns in (low, (low + high) / 2, high):
        found = analyze(design(turns, squares=40, seed=1)).expected_turns
        assert found == pytest.approx(turns, rel=0.01)


@pytest.mark.parametrize(
    ("wishes", "cause"),
    [
        ({"turns": float("nan")}, "turns must be"),
        ({"turns": -1}, "turns must be"),
        ({"squares": 10}, "do not fit"),
        ({"ladders": 40, "snakes": 40}, "do not fit"),
        ({"snakes": -1}, "snakes must be"),
        ({"squares": 2501}, "limit of 2,500"),
        ({"base": boardrace.load("ludo")}, "must be Snakes and Ladders"),
    ],
)
def test_a_bad_request_names_its_cause(wishes, cause):
    with pytest.raises((SetupError, LimitError), match=cause):
        design(**{"turns": 20, "seed": 1, **wishes})
