"""The kit finds a rule whose `about` and hooks disagree."""

import pytest

import boardrace
from boardrace import IllegalMove
from boardrace.race import When
from boardrace.testing import check_ruleset
from tests.engine.tables import ludo, rule

FIRST = IllegalMove("first", "That one comes first.")


def lucky(self, rules, outcome):
    if outcome.move.roll == 3:
        outcome.roll_again("luck")


SLIPS = {
    "it acts where it said it would not": {"about": lambda *_: When.MEETING, "follow": lucky},
    "it leaves the test to about": {
        "about": lambda self, rules, move: move.piece == 1,
        "prefer": lambda *_: FIRST,
    },
}


@pytest.mark.parametrize("slip", SLIPS)
def test_the_rule_is_named_with_code_that_leads_there(slip):
    rules = ludo(rule(**SLIPS[slip]))
    with pytest.raises(AssertionError, match="about: with a roll of .*, Trial would act") as caught:
        check_ruleset(rules, players=[2], games=2)
    scope = {"boardrace": boardrace, "rules": rules}
    exec(str(caught.value).splitlines()[-1].strip(), scope)
    assert not scope["state"].is_over


def test_a_rule_that_keeps_its_word_passes():
    rules = ludo(rule(about=lambda self, rules, move: move.roll == 3, follow=lucky))
    assert check_ruleset(rules, players=[2], games=1) is None


@pytest.mark.parametrize(
    "config",
    [{"game": "ludo", "three_sixes": "leader_to_base"}, {"squares": 30, "three_sixes": "restart"}],
)
def test_a_rule_that_acts_on_a_forfeit_says_so(config):
    rules = boardrace.load(config)
    (acting,) = (each for each in rules.rules if each.topic == "sixes")
    assert acting.about(rules, boardrace.Move(0, 6, forfeit=True))
    assert not acting.about(rules, boardrace.Move(0, 6))
