"""The roll for each move of a game that a program plays through."""

from typing import Any

from boardrace.core.die import Roll, as_die
from boardrace.core.ruleset import Ruleset, needs_roll
from boardrace.dice.throwers import Thrower

MOST_MOVES_IN_A_ROLL = 10_000
"""A limit on rolls would never stop a rule that makes one roll go on for ever."""


def starts_a_roll(rules: Ruleset[Any, Any], state: Any) -> bool:
    """Whether the next move counts as a roll. An answer is part of the roll that led to it."""
    return needs_roll(rules, state) and not getattr(state, "asked", False)


class Roller:
    """Throws the dice when a `Game` would, so that a seed gives the same game in both."""

    def __init__(self, rules: Ruleset[Any, Any], dice: Thrower, max_rolls: int) -> None:
        self._rules, self._dice, self._max_rolls = rules, dice, max_rolls
        self._moves_in_roll = self._answers = 0
        self.rolls = 0

    def roll_for(self, state: Any) -> Roll | None:
        """The roll for the next move, or `None` at the limit. The last roll is played out."""
        # An answer is no roll, but it is drawn from the dice, and so takes a throw's number.
        throw = self.rolls + self._answers
        if starts_a_roll(self._rules, state):
            if self.rolls >= self._max_rolls:
                return None
            self.rolls, self._moves_in_roll = self.rolls + 1, 1
        else:
            self._moves_in_roll += 1
            if self._moves_in_roll > MOST_MOVES_IN_A_ROLL:
                return None
            if not needs_roll(self._rules, state):
                goes_on: Roll = next(iter(self._rules.die(state)))
                return goes_on
            self._answers += 1
        return self._dice.throw(as_die(self._rules.die(state)), throw)
