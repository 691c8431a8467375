"""The `[house_rules]` of a config."""

from typing import Any

import attrs

from boardrace.config.options import option
from boardrace.config.values import Unreadable, items
from boardrace.core.text import brief
from boardrace.engine.house_rule import HouseRule


def house_rules_option(game: str) -> Any:
    return option((), "Rules that no key covers, by name.", _HouseRules(game), added=True)


@attrs.frozen
class _HouseRules:
    game: str

    def read(self, value: object) -> tuple[HouseRule, ...]:
        rules = items(value)
        if rules is None or not all(isinstance(rule, HouseRule) for rule in rules):
            raise Unreadable(f"expected house rules, not {brief(value)}")
        # The order of keys counts nowhere else in a config, and some stores of JSON lose it.
        return tuple(sorted(rules, key=lambda rule: rule.name))

    def schema(self) -> dict[str, Any]:
        return {"type": "object"}
