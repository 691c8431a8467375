"""The conformance kit, and help for your own tests. The strategies need the `testing` extra."""

from boardrace.testing.kit import check_ruleset
from boardrace.testing.scripts import ScriptedDice, replay
from boardrace.testing.strategies import configs, states

__all__ = ["ScriptedDice", "check_ruleset", "configs", "replay", "states"]
