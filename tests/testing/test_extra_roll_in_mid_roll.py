import pytest

from boardrace.plugins import Turns
from boardrace.testing import check_ruleset
from tests.counting import Pairs


class ClosesEveryMove(Pairs):
    """It asks `Turns` for the closing events even when the roll goes on."""

    def events(self, state, move):
        return Turns().events(state, self.apply(state, move), move.roll)


class ClosesTheRoll(ClosesEveryMove):
    def events(self, state, move):
        return super().events(state, move) if self.needs_roll(self.apply(state, move)) else ()


def test_an_extra_roll_that_is_told_while_the_roll_goes_on_is_found():
    with pytest.raises(AssertionError, match="only for the last move of a roll"):
        check_ruleset(ClosesEveryMove(), games=1)


def test_closing_only_the_last_move_of_a_roll_passes():
    check_ruleset(ClosesTheRoll(), players=[2], games=1)
