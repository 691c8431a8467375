"""A game's dice, with a memory of what they showed, so that undo gives nobody a second try."""

import copy
from collections import deque

from boardrace.core.dice import Seed, SeededDice, TextDice, Thrower
from boardrace.core.die import Die, Roll
from boardrace.core.errors import SetupError
from boardrace.core.fair_dice import FairThrower


class Rolls:
    """Numbers the throws from 0. A throw is a roll that came from the dice or was passed in."""

    def __init__(self, thrower: Thrower) -> None:
        if isinstance(thrower, FairThrower) and thrower.has_begun:
            raise SetupError(
                "These FairDice have been rolled in another game, and would repeat its rolls. "
                "Make new ones for each game."
            )
        self.thrower = thrower
        self.count = 0
        self.by_hand: set[int] = set()
        # The throws that were taken back, the next first. `None` is a number passed over.
        self.ahead: deque[Roll | None] = deque()

    @property
    def seed(self) -> Seed | None:
        return self.thrower.seed if isinstance(self.thrower, SeededDice | TextDice) else None

    @property
    def go_by_number(self) -> bool:
        """Whether a throw depends only on its number and its die, as with a seed."""
        return isinstance(self.thrower, SeededDice | TextDice | FairThrower)

    def throw(self, die: Die) -> Roll:
        roll = self._throw_again(die) if self.ahead else self.thrower.throw(die, self.count)
        self.count += 1
        return roll

    def mark_by_hand(self) -> None:
        """The last throw was passed in."""
        if isinstance(self.thrower, FairThrower):
            self.thrower.begin()
        self.by_hand.add(self.count - 1)

    def pass_over(self, die: Die) -> None:
        """Use up the next throw without drawing it."""
        if (place := self._place_ahead(die)) is not None:
            del self.ahead[place]
        self.count += 1

    def take_back(self, roll: Roll | None) -> None:
        self.ahead.appendleft(roll)
        self.count -= 1

    def redo_to(self, count: int) -> None:
        while self.count < count:
            self.ahead.popleft()
            self.count += 1

    def copy(self) -> "Rolls":
        other = copy.copy(self)
        other.ahead, other.by_hand = self.ahead.copy(), self.by_hand.copy()
        return other

    def _throw_again(self, die: Die) -> Roll:
        place = self._place_ahead(die)
        if place is None:
            return self.thrower.throw(die, self.count)
        roll = self.ahead[place]
        # Dice that go by number repeat themselves, and stay fair if the die is now another.
        if self.go_by_number and not (self.count in self.by_hand and roll in die):
            roll = self.thrower.throw(die, self.count)
            self.by_hand.discard(self.count)
        del self.ahead[place]
        return roll

    def _place_ahead(self, die: Die) -> int | None:
        """Which of the throws taken back is the next one, if any is."""
        if self.ahead and self.go_by_number:
            return 0
        # Those of another die, such as a question's, wait for that die to come again.
        return next((place for place, roll in enumerate(self.ahead) if roll in die), None)
