import copy

from boardrace.core.dice import SeededDice, Thrower
from boardrace.core.die import Die, Roll
from boardrace.core.errors import SetupError
from boardrace.core.fair_dice import FairThrower


class RollLog:
    """Every throw that a game has shown, by number, so that an undo can never change one."""

    def __init__(self, thrower: Thrower) -> None:
        if isinstance(thrower, FairThrower) and thrower.has_begun:
            raise SetupError(
                "These FairDice have been rolled in another game, and would repeat its rolls. "
                "Make new ones for each game."
            )
        self.thrower = thrower
        self.seen: list[Roll] = []
        self.by_hand: set[int] = set()

    @property
    def seed(self) -> int | None:
        return self.thrower.seed if isinstance(self.thrower, SeededDice) else None

    def throw(self, die: Die, number: int) -> Roll:
        if number == len(self.seen):
            self.seen.append(roll := self.thrower.throw(die, number))
            return roll
        if not self._comes_again(die, number):
            self.seen[number] = self.thrower.throw(die, number)
            self.by_hand.discard(number)
        return self.seen[number]

    def take(self, number: int, roll: Roll) -> None:
        if isinstance(self.thrower, FairThrower):
            self.thrower.begin()
        self.seen[number : number + 1] = [roll]
        self.by_hand.add(number)

    def copy(self) -> "RollLog":
        other = copy.copy(self)
        other.seen, other.by_hand = self.seen[:], set(self.by_hand)
        return other

    def _comes_again(self, die: Die, number: int) -> bool:
        # These repeat themselves anyway, and stay fair if other moves have led to another die.
        repeats = isinstance(self.thrower, SeededDice | FairThrower)
        return (not repeats or number in self.by_hand) and self.seen[number] in die
