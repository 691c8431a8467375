"""The roll for each move of a game that a program plays through."""

from typing import Any

from boardrace.core.dice import Thrower
from boardrace.core.die import Roll, as_die
from boardrace.core.ruleset import Ruleset, needs_roll

MOST_MOVES_IN_A_ROLL = 10_000
"""A limit on rolls would never stop a rule that makes one roll go on for ever."""


class Roller:
    """Throws the dice only when the rules need a roll, so that roll n is the n-th throw."""

    def __init__(self, rules: Ruleset[Any, Any], dice: Thrower, max_rolls: int) -> None:
        self._rules, self._dice, self._max_rolls = rules, dice, max_rolls
        self._moves_in_roll = 0
        self.rolls = 0

    def roll_for(self, state: Any) -> Roll | None:
        """The roll for the next move, or `None` at the limit. The last roll is played out."""
        if not needs_roll(self._rules, state):
            self._moves_in_roll += 1
            if self._moves_in_roll > MOST_MOVES_IN_A_ROLL:
                return None
            return next(iter(self._rules.die(state)))
        if self.rolls >= self._max_rolls:
            return None
        self.rolls, self._moves_in_roll = self.rolls + 1, 1
        return self._dice.throw(as_die(self._rules.die(state)), self.rolls - 1)
