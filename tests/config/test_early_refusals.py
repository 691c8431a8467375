"""A large config that is bad is refused without work that would add nothing."""

from unittest import mock

import pytest

import boardrace
from boardrace import ConfigError
from boardrace.config.trust import trusting
from boardrace.engine.lanes import Lane
from tests.support import LUDO, SNAKES


def problems_of(source):
    with pytest.raises(ConfigError) as refusal:
        boardrace.load(source)
    return refusal.value.problems


@pytest.mark.parametrize("game", [SNAKES, "race"])
def test_jumps_beyond_the_board_are_listed_up_to_a_thousand(game):
    ladders = {square: square + 1 for square in range(50, 2000)}
    assert len(problems_of({"game": game, "squares": 40, "ladders": ladders})) == 1000


def test_a_sheet_is_refused_at_the_special_square_that_passes_the_limit(tmp_path):
    rows = "".join(f"{square},Hi\n" for square in range(1, 5101))
    (path := tmp_path / "board.csv").write_text(f"Square,Label\n{rows}Squares,6000\n")
    (problem,) = problems_of(path)
    assert (problem.place, problem.message) == (
        "line 5002",
        "the special squares are past the limit of 5,000",
    )


def test_a_board_is_found_under_any_number_of_titles(tmp_path):
    titles = "# A note\n" * 2100
    (path := tmp_path / "board.csv").write_text(f"{titles}From,To\n3,22\n")
    assert boardrace.load(path).config.board.ladders == {3: 22}


def test_ludo_is_not_walked_for_every_way_that_two_dice_fall():
    config = {"game": LUDO, "track_per_seat": 50, "die": "2d10", "extra_roll_on_doubles": True}
    with mock.patch.object(Lane, "moves", autospec=True, side_effect=Lane.moves) as walk:
        with trusting():
            rules = boardrace.load(config)
        assert 204 in rules.dead_ends()
    assert walk.call_count < 1000  # There are 55 ways, and 205 positions.
