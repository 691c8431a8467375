"""Games whose rolls are written down beforehand."""

from collections import deque
from collections.abc import Iterable
from typing import Any, Self

from boardrace.core.die import Roll
from boardrace.core.ruleset import Ruleset, S


class ScriptedDice:
    """Dice for `Game(dice=...)` that show the given rolls, in order, and can be topped up.

    List one roll for each throw: a roll that feeds several moves is given once.

    When they run out, `Game.roll` raises `IllegalMove` with the reason `"out_of_rolls"`.

    Examples:
        >>> import boardrace
        >>> dice = ScriptedDice([6, 2])
        >>> boardrace.Game(boardrace.load("ludo"), dice=dice).roll()
        6
        >>> dice.extend([5])
        >>> dice
        ScriptedDice([2, 5])
    """

    def __init__(self, rolls: Iterable[Roll] = ()) -> None:
        self._rolls = deque(rolls)

    @property
    def remaining(self) -> tuple[Roll, ...]:
        """The rolls not yet shown."""
        return tuple(self._rolls)

    def extend(self, rolls: Iterable[Roll]) -> None:
        """Add rolls to the end of the script."""
        self._rolls.extend(rolls)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Roll:
        if not self._rolls:
            raise StopIteration
        return self._rolls.popleft()

    def __repr__(self) -> str:
        return f"ScriptedDice({list(self._rolls)})"


def replay(rules: Ruleset[S, Any], players: int, steps: Iterable[tuple[Roll, int]]) -> S:
    """The state after these steps from the start, as a counterexample gives them.

    Args:
        rules: Any ruleset.
        players: How many play.
        steps: For each move, its roll and its index in `legal_moves`. A roll that feeds several
            moves is repeated with each.

    Raises:
        IndexError: A step has no such move.

    Examples:
        >>> rules = boardrace.load("snakes-and-ladders")
        >>> replay(rules, 2, [(5, 0), (2, 0)]).positions
        (27, 2)
    """
    state = rules.start(players)
    for roll, index in steps:
        state = rules.apply(state, rules.legal_moves(state, roll)[index])
    return state
