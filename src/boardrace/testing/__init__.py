"""The conformance kit, and help for your own tests. The strategies need the `testing` extra."""

from boardrace.testing.generators import configs, states
from boardrace.testing.kit import check_ruleset
from boardrace.testing.scripts import ScriptedDice, replay

__all__ = ["ScriptedDice", "check_ruleset", "configs", "replay", "states"]
