import re

import pytest

import boardrace
from boardrace.events import Rolled
from boardrace.testing import ScriptedDice, check_ruleset
from tests.counting import EndlessRoll, Pairs, Windfall, ludo_with


@pytest.mark.parametrize("rules", [ludo_with(Windfall()), Pairs()], ids=["ludo", "pairs"])
def test_a_roll_may_feed_several_moves(rules):
    check_ruleset(rules, players=[2], games=1)


def test_max_rolls_counts_throws():
    check_ruleset(Pairs(), games=5, max_rolls=11)  # Six rolls reach 12, however they fall.


class KeepsItsDice(Pairs):
    def die(self, state):
        return super().die(self.start() if max(state.positions) > 6 else state)


class TellsTheRollTwice(Pairs):
    def events(self, state, move):
        told = super().events(state, move)
        return (Rolled(state.player, move.roll),) if max(state.positions) > 6 else told


@pytest.mark.parametrize(
    ("rules", "cause"), [(KeepsItsDice(), "one outcome"), (TellsTheRollTwice(), "tells of a roll")]
)
def test_a_fault_in_mid_roll_is_found_and_its_steps_lead_there(rules, cause):
    with pytest.raises(AssertionError, match=cause) as caught:
        check_ruleset(rules)
    state = eval(re.search("state = (.*)", str(caught.value))[1])
    assert not rules.needs_roll(state)
    assert max(state.positions) > 6


def test_a_roll_that_never_ends_is_found():
    with pytest.raises(
        AssertionError, match=r"one roll is still going.*\n.*\[\(\(\d, \d\), \d\)\]"
    ):
        check_ruleset(EndlessRoll())


def test_scripted_dice_give_one_roll_for_each_throw():
    dice = ScriptedDice([(2, 3), (1, 1)])
    game = boardrace.Game(Pairs(), dice=dice)
    for _ in range(2):
        game.roll()
        game.play(game.legal_moves[-1])
    assert (game.state.positions, dice.remaining) == ((5, 0), ((1, 1),))
