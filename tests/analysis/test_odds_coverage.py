"""The odds say which keys they cover, and never answer for another game than the one given."""

import attrs
import pytest

from boardrace import SetupError
from boardrace.analysis import Odds, analyze, design
from boardrace.games.snakes import SnakesAndLadders, SnakesConfig, SnakesRules
from boardrace.plugins import HouseRule


def design_on(base):
    return design(20, base=base, seed=1)


@attrs.frozen
class LuckyThirteen(HouseRule):
    """Landing on 13 earns another roll."""

    name = "lucky-thirteen"

    def follow(self, rules, outcome):
        if outcome.landed == 13:
            outcome.roll_again("lucky square")


@attrs.frozen(kw_only=True)
class RulesWithANewKey(SnakesRules):
    backwards: bool = False


@pytest.mark.parametrize("ask", [analyze, Odds])
def test_a_rule_that_may_look_at_other_tokens_is_refused_by_name(ask):
    rules = SnakesAndLadders(SnakesConfig(house_rules=[LuckyThirteen()]))
    with pytest.raises(SetupError, match=r"With lucky-thirteen.*Use simulate"):
        ask(rules)


def test_the_designer_refuses_what_it_would_not_weigh():
    with pytest.raises(SetupError, match="designed with backwards"):
        design_on(SnakesAndLadders(SnakesConfig(rules=RulesWithANewKey(backwards=True))))
    with pytest.raises(SetupError, match="designed with house_rules"):
        design_on(SnakesAndLadders(SnakesConfig(house_rules=[LuckyThirteen()])))


def test_such_a_key_at_its_default_leaves_the_plain_game():
    rules = SnakesAndLadders(SnakesConfig(rules=RulesWithANewKey()))
    assert analyze(rules).expected_turns == analyze(SnakesAndLadders()).expected_turns


@pytest.mark.parametrize("ask", [analyze, Odds])
def test_bump_is_refused(ask):
    with pytest.raises(SetupError, match="With bump, tokens may interact"):
        ask(SnakesAndLadders(SnakesConfig(rules=SnakesRules(bump=True))))


def test_a_state_with_a_roll_partly_played_is_refused():
    rules = SnakesAndLadders()
    with pytest.raises(SetupError, match="no counts"):
        analyze(rules).win_chances(attrs.evolve(rules.start(), roll=3, counts=(20,)))
