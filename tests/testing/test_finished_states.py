"""What the kit asks of a finished state, whose die may differ from the one before."""

import pytest

from boardrace import IllegalMove, Move
from boardrace.plugins import Die
from boardrace.testing import check_ruleset
from tests.toy import Toy


class OwnDice(Toy):
    """The die changes with the lead, and `legal_moves` checks the roll before anything else."""

    def die(self, state):
        return Die([1, 2, 3] if max(state.positions) < 12 else [4])

    def legal_moves(self, state, roll):
        return super().legal_moves(state, self.die(state).check(roll))


class NoDieAtTheEnd(Toy):
    def die(self, state):
        return {} if state.is_over else super().die(state)


class RefusesToShowADie(OwnDice):
    def die(self, state):
        if state.is_over:
            raise IllegalMove("game_over", "The game is over.")
        return super().die(state)


class MovesOnItsLastDie(OwnDice):
    def legal_moves(self, state, roll):
        return super().legal_moves(state, roll) or (Move(state.player, roll),)


class MovesWithNoDie(NoDieAtTheEnd):
    def legal_moves(self, state, roll):
        return super().legal_moves(state, roll) or (Move(state.player, roll),)


class RefusesItsOwnRoll(Toy):
    def legal_moves(self, state, roll):
        if state.is_over:
            raise IllegalMove("game_over", "The game is over.")
        return super().legal_moves(state, roll)


@pytest.mark.parametrize("kind", [OwnDice, NoDieAtTheEnd, RefusesToShowADie])
def test_a_finished_state_may_have_any_die_or_none(kind):
    check_ruleset(kind(), games=2)


@pytest.mark.parametrize(
    ("kind", "fault"),
    [
        (MovesOnItsLastDie, r"over, but legal_moves\(state, 4\) is not empty"),
        (MovesWithNoDie, r"over, but legal_moves\(state, 1\) is not empty"),
        (RefusesItsOwnRoll, "raised IllegalMove"),
    ],
)
def test_a_finished_state_must_still_offer_no_move(kind, fault):
    with pytest.raises(AssertionError, match=fault):
        check_ruleset(kind(), games=2)
