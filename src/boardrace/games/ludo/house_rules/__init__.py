"""The house rules that Ludo's own keys stand for, one to a file."""

from collections.abc import Iterator

from boardrace.engine.house_rule import HouseRule
from boardrace.games.ludo.house_rules.blocks import BlocksBar
from boardrace.games.ludo.house_rules.entry_tries import EntryTries
from boardrace.games.ludo.house_rules.rewards import CaptureReward, HomeReward
from boardrace.games.ludo.tables import Tables


def house_rules_of(tables: Tables) -> Iterator[HouseRule]:
    """In the order in which they are asked."""
    config, rules = tables.config, tables.config.rules
    if rules.blocks != "none":
        yield BlocksBar(tables, passing=rules.blocks == "wall")
    if rules.entry_tries > 1:
        yield EntryTries(tables, rules.entry_tries)

    yield from config.house_rules

    # These come last, so that they see what any other rule has done.
    if rules.extra_roll_on_capture:
        yield CaptureReward()
    if rules.extra_roll_on_home:
        yield HomeReward(tables.routes.home)
