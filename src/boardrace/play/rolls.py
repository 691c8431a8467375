"""A game's dice, with a memory of what they showed, so that undo gives nobody a second try."""

import copy
import zlib
from collections import deque
from typing import NamedTuple

from boardrace.core.die import Die, Roll, ticket_bounds
from boardrace.core.errors import SetupError
from boardrace.core.ruleset import StateLike
from boardrace.dice.fair_dice import FairThrower
from boardrace.dice.throwers import Seed, SeededDice, TextDice, Thrower, UnseededDice


class TakenBack(NamedTuple):
    """A throw that was undone, and will come again.

    Attributes:
        roll: What it showed, or `None` if its number was only passed over.
        purpose: What it waits for, from `purpose_of`. An older save does not say.
    """

    roll: Roll | None
    purpose: str | None


def purpose_of(die: Die, state: StateLike) -> str:
    """What a throw is for: one die, whoever throws it, or one player's answer. Saves hold this."""
    if getattr(state, "asked", False):
        return f"answer {state.player}"
    chances = repr((tuple(die), ticket_bounds(die)))
    return f"die {zlib.crc32(chances.encode()):08x}"


class Rolls:
    """Numbers the throws from 0. A throw is a roll that came from the dice or was passed in.

    A throw keeps its number when it is taken back, and waits until one for the same purpose is
    due. So the throws of one die always come in one order, wherever the answers now fall.
    """

    def __init__(self, thrower: Thrower) -> None:
        if isinstance(thrower, FairThrower) and thrower.has_begun:
            raise SetupError(
                "These FairDice have been rolled in another game, and would repeat its rolls. "
                "Make new ones for each game."
            )
        self.thrower = thrower
        self.count = 0
        self.by_hand: set[int] = set()
        self.ahead: deque[TakenBack] = deque()
        # The numbers of the throws made and then of those ahead, as far as any has changed places.
        self.numbers: list[int] = []

    @property
    def seed(self) -> Seed | None:
        if isinstance(self.thrower, SeededDice | TextDice | UnseededDice):
            return self.thrower.seed
        return None

    @property
    def can_be_checked(self) -> bool:
        """Whether each throw follows from its number and its die, after a save too."""
        return isinstance(self.thrower, SeededDice | TextDice | FairThrower)

    @property
    def _go_by_number(self) -> bool:
        return self.can_be_checked or isinstance(self.thrower, UnseededDice)

    def number_at(self, place: int) -> int:
        return self.numbers[place] if place < len(self.numbers) else place

    def throw(self, die: Die, state: StateLike) -> Roll:
        if self.ahead or self.numbers:
            return self._throw_after_undo(die, state)
        roll = self.thrower.throw(die, self.count)
        self.count += 1
        return roll

    def mark_by_hand(self) -> None:
        """The last throw was passed in."""
        if isinstance(self.thrower, FairThrower):
            self.thrower.begin()
        self.by_hand.add(self.number_at(self.count - 1))

    def may_pass_over(self, die: Die, state: StateLike) -> bool:
        """Whether the next throw has a number to use up, and nothing seen would be lost with it."""
        if self.can_be_checked:
            return True
        return self._go_by_number and self._seen(self._turn_of(die, state)) is None

    def pass_over(self, die: Die, state: StateLike) -> None:
        """Use up the next throw without drawing it."""
        self._use_up(self._turn_of(die, state))

    def take_back(self, roll: Roll | None, die: Die, state: StateLike) -> None:
        self.ahead.appendleft(TakenBack(roll, purpose_of(die, state)))
        self.count -= 1

    def redo_to(self, count: int) -> None:
        while self.count < count:
            self._use_up(0)

    def copy(self) -> "Rolls":
        other = copy.copy(self)
        other.ahead, other.by_hand = self.ahead.copy(), self.by_hand.copy()
        other.numbers = self.numbers.copy()
        return other

    def _throw_after_undo(self, die: Die, state: StateLike) -> Roll:
        turn = self._turn_of(die, state)
        roll, number = self._seen(turn), self.number_at(self.count + turn)
        # Dice that can be checked repeat themselves, and their word counts for more than a save's.
        if roll is None or roll not in die or (self.can_be_checked and number not in self.by_hand):
            roll = self.thrower.throw(die, number)
            self.by_hand.discard(number)
        self._use_up(turn)
        return roll

    def _turn_of(self, die: Die, state: StateLike) -> int:
        """How many of the throws ahead stand before the one that is due. All do, if it is new."""
        if not self.ahead:
            return 0
        due = purpose_of(die, state)
        for turn, (roll, purpose) in enumerate(self.ahead):
            if purpose == due or (purpose is None and (self._go_by_number or roll in die)):
                return turn
        return len(self.ahead)

    def _seen(self, turn: int) -> Roll | None:
        return self.ahead[turn].roll if turn < len(self.ahead) else None

    def _use_up(self, turn: int) -> None:
        if turn < len(self.ahead):
            del self.ahead[turn]
        if turn:
            place = self.count + turn
            self.numbers += range(len(self.numbers), place + 1)
            self.numbers.insert(self.count, self.numbers.pop(place))
        self.count += 1
