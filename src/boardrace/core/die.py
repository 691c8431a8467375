"""What the next roll can be. Pure: the randomness is in `dice`."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import gcd, lcm
from typing import Any, TypeAlias, cast

from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.frozen_map import FrozenMap
from boardrace.core.numbers import as_whole
from boardrace.languages.sentences import say
from boardrace.languages.text import brief, either

Roll: TypeAlias = int | str | tuple[int | str, ...]
"""A whole number, a string, or a tuple of those. Each game picks one.

Examples:
    >>> roll: Roll = boardrace.Game(boardrace.load("parcheesi"), dice=[(2, 5)]).roll()
    >>> roll
    (2, 5)
"""

MAX_TICKETS = 2**63 - 1


class Die(FrozenMap[Roll, Fraction]):
    """The outcomes of a roll: a read-only mapping from each roll to its exact probability.

    Args:
        faces: Equally likely faces, repeats allowed; or a mapping from each roll to its weight,
            a whole number or a `Fraction`. A roll is a whole number, a string or a tuple of those.

    Raises:
        SetupError: There is no face, or a face or weight is of another kind.

    Examples:
        >>> Die([1, 1, 2])
        Die({1: Fraction(2, 3), 2: Fraction(1, 3)})
        >>> Die({0: 1, 1: 3})[0]
        Fraction(1, 4)
    """

    __slots__ = ("_bounds", "_rolls")
    _rolls: tuple[Roll, ...]
    _bounds: tuple[int, ...]

    def __init__(self, faces: Iterable[Roll] | Mapping[Any, int | Fraction]) -> None:
        weights = _whole_weights(faces if isinstance(faces, Mapping) else Counter(faces))
        total = sum(weights.values())
        super().__init__((roll, Fraction(weight, total)) for roll, weight in weights.items())
        object.__setattr__(self, "_rolls", tuple(weights))
        object.__setattr__(self, "_bounds", tuple(accumulate(weights.values())))

    def check(self, roll: object) -> Roll:
        """Return `roll` in its plain form: a NumPy integer as an `int`, a list as a tuple.

        Raises:
            IllegalMove: This die cannot show it. The reason is `"bad_roll"`.
        """
        plain = roll if type(roll) is int else plain_roll(roll)
        if plain not in self._data:
            shown = brief(list(self._rolls))[1:-1]
            raise IllegalMove(
                "bad_roll",
                say("The die cannot show {roll}. It shows {rolls}.", roll=brief(roll), rolls=shown),
            )
        return plain

    def __repr__(self) -> str:
        return f"Die({self._data!r})"


class Pair(Die):
    """Two dice that are both shown, the smaller first. They may be given either way round."""

    __slots__ = ()

    def check(self, roll: object) -> Roll:
        is_plain = type(roll) is tuple and len(roll) == 2 and type(roll[0]) is type(roll[1]) is int
        if is_plain and roll in self._data:  # Fast path: nearly every roll is the die's own.
            return cast("Roll", roll)
        plain = plain_roll(roll)
        if isinstance(plain, tuple) and plain[::-1] in self:
            return plain[::-1]
        return super().check(roll)


def as_die(outcomes: Mapping[Any, Fraction]) -> Die:
    if type(outcomes) is Die or type(outcomes) is Pair:
        return outcomes
    if not isinstance(outcomes, Mapping) or {*map(type, outcomes.values())} != {Fraction}:
        return Die(outcomes)
    # A ruleset may build a plain dict for every roll, and a Die costs far more than a roll.
    return _die_of(tuple(outcomes), tuple(map(Fraction.as_integer_ratio, outcomes.values())))


@lru_cache(maxsize=64)
def _die_of(rolls: tuple[Roll, ...], ratios: tuple[tuple[int, int], ...]) -> Die:
    return Die({roll: Fraction(*ratio) for roll, ratio in zip(rolls, ratios, strict=True)})


def ticket_bounds(die: Die) -> tuple[int, ...]:
    """Running totals of the smallest whole weights. A fair draw of a ticket is a fair roll."""
    return die._bounds


def roll_for_ticket(die: Die, ticket: int) -> Roll:
    return die._rolls[bisect_right(die._bounds, ticket)]


def spoken(roll: Roll) -> str:
    """A roll as a sentence has it: `3 and 5`."""
    return either(roll, "and") if isinstance(roll, tuple) and roll else str(roll)


def is_doubles(roll: Roll) -> bool:
    return isinstance(roll, tuple) and roll[0] == roll[1]


def total(roll: Roll) -> int:
    """What the dice add up to. A roll that is a word, such as an answer, adds up to nothing."""
    if type(roll) is int:
        return roll
    return sum(map(total, roll)) if isinstance(roll, tuple) else 0


def faces_of(roll: Roll) -> tuple[int, ...]:
    """What each die shows."""
    return tuple(map(total, roll)) if isinstance(roll, tuple) else (total(roll),)


@lru_cache(maxsize=256)
def certain(roll: Roll) -> Die:
    """The die of a roll that is still going on."""
    return (Pair if isinstance(roll, tuple) else Die)([roll])


def plain_roll(roll: object) -> Roll | None:
    if type(roll) is int or isinstance(roll, str):
        return roll
    if isinstance(roll, tuple | list):
        parts = tuple(part if isinstance(part, str) else as_whole(part) for part in roll)
        return None if None in parts else tuple(part for part in parts if part is not None)
    return as_whole(roll)


def _whole_weights(given: Mapping[Any, int | Fraction]) -> dict[Roll, int]:
    weights: dict[Roll, Fraction] = {}
    for face, weight in given.items():
        roll = plain_roll(face)
        if roll is None:
            raise SetupError(
                f"A roll is a whole number, a string or a tuple of those, not {brief(face)}."
            )
        exact = weight if isinstance(weight, Fraction) else as_whole(weight)
        if exact is None or exact < 0:
            raise SetupError(
                f"The weight of {brief(face)} must be a whole number or a Fraction, "
                f"and not negative. It is {brief(weight)}."
            )
        if exact:
            weights[roll] = Fraction(exact)
    if not weights:
        raise SetupError("A die needs at least one face.")
    scale = Fraction(
        lcm(*(weight.denominator for weight in weights.values())),
        gcd(*(weight.numerator for weight in weights.values())),
    )
    whole = {roll: int(weight * scale) for roll, weight in weights.items()}
    if sum(whole.values()) > MAX_TICKETS:
        raise SetupError("A die's probabilities need a common denominator below 2**63.")
    return whole
