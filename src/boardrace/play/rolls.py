from boardrace.core.dice import SeededDice, Thrower
from boardrace.core.die import Die, Roll


class RollLog:
    """Every roll that a game has shown, by number, so that an undo can never change one."""

    def __init__(self, thrower: Thrower) -> None:
        self.thrower = thrower
        self.seen: list[Roll] = []
        self.by_hand: set[int] = set()

    @property
    def seed(self) -> int | None:
        return self.thrower.seed if isinstance(self.thrower, SeededDice) else None

    def throw(self, die: Die, number: int) -> None:
        # A seed repeats itself anyway, and stays fair if other moves have led to another die.
        remembered = number < len(self.seen) and (self.seed is None or number in self.by_hand)
        if not (remembered and self.seen[number] in die):
            self._keep(number, self.thrower.throw(die, number))
            self.by_hand.discard(number)

    def take(self, number: int, roll: Roll) -> None:
        self._keep(number, roll)
        self.by_hand.add(number)

    def _keep(self, number: int, roll: Roll) -> None:
        self.seen[number : number + 1] = [roll]
