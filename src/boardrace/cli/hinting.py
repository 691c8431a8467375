"""Putting a chance to win into words."""

from typing import Any

from boardrace.bots.chances import estimates
from boardrace.bots.hinting import Hint
from boardrace.core.ruleset import Ruleset

HINT_KEY = "h"
_ALREADY_WON = "First place is already taken."


def chance_now(rules: Ruleset[Any, Any], state: Any, name: str) -> str:
    """The hint where there is no move to pick. It knows nothing of the roll to come."""
    if state.winners:
        return _ALREADY_WON
    chance = estimates(rules, [state], state.player)[state]
    return f"Hint: the chance that {name} wins is {_about(chance)}."


def chance_after(state: Any, hint: Hint[Any]) -> str:
    if state.winners:
        return _ALREADY_WON
    chance = f"{hint.chance:.0%}" if hint.exact else _about(hint.chance)
    return f"Your chance to win is then {chance}."


def _about(chance: float) -> str:
    """An estimate never reads as a certainty."""
    return f"about {min(max(chance, 0.01), 0.99):.0%}"
