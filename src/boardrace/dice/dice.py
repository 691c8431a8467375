"""What is thrown, and what each throw gives."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import attrs

from boardrace.core.die import Die, Roll, total
from boardrace.core.errors import SetupError
from boardrace.core.frozen_map import FrozenMap
from boardrace.languages.sentences import say
from boardrace.languages.text import brief


def _die(faces: int | Iterable[Roll] | Mapping[Any, int | Fraction]) -> Die:
    if isinstance(faces, int):
        return Die(range(1, faces + 1))
    return faces if isinstance(faces, Die) else Die(faces)


def _reasons(rolls: Iterable[Roll] | Mapping[Any, str]) -> Mapping[Roll, str]:
    return dict(rolls) if isinstance(rolls, Mapping) else dict.fromkeys(rolls, "six")


def _counts(counts: Mapping[Any, Iterable[int]]) -> Mapping[Roll, tuple[int, ...]]:
    return {roll: tuple(sorted(each)) for roll, each in counts.items()}


def _rolls(rolls: Iterable[Roll]) -> frozenset[Roll]:
    return frozenset(rolls)


@attrs.frozen(eq=False)
class Lots:
    """Two-sided things that are thrown in place of a die, for a UI to show how they fell.

    Attributes:
        kind: `"sticks"`, `"cowries"`, `"binary"` or `"coins"`.
        up: For each roll, whether each lot is up. Where several throws count as one roll, it is
            the likeliest of them.
        is_marked: Whether the first lot has a mark, and so counts differently when it alone is up.

    Examples:
        >>> import boardrace
        >>> lots = boardrace.load("yut-nori-back-do").dice.lots
        >>> lots.kind, lots.up[5], lots.up[-1]
        ('sticks', (False, False, False, False), (True, False, False, False))
    """

    kind: str
    up: Mapping[Roll, tuple[bool, ...]]
    is_marked: bool = False


@attrs.frozen(eq=False)
class Dice:
    """A game's dice. A roll gives *counts*, and a move spends one of them on a piece.

    A count of 0 moves nothing, and one below 0 walks backward.

    Attributes:
        die: The rolls: a number of sides, equally likely faces, or a mapping from each roll to its
            weight.
        sentence: What the rule sheet says to throw, such as `"On your turn, throw the sticks."`
        again: The "sixes", which earn another roll. A mapping gives each its `ExtraRoll.reason`.
        three_sixes: What the third in a row does. `"allow"` plays it, and `"undo"` takes back the
            first two. With any other word it is lost, and a rule may `follow` that forfeit.
        counts: The counts of each roll that does not simply give its sum.
        all_out: The counts that a roll gives instead, when no piece is waiting to enter.
        kept: The rolls that are kept while the player throws again. In such a game a throw that a
            move earns is made at once, and joins the counts that are left.
        lots: What is thrown, if it is sticks, cowries, binary dice or coins.

    Raises:
        SetupError: The die has no face, or cannot show a roll that another argument names, or
            `lots` leaves a roll out.

    Examples:
        >>> dice = Dice(6, again=[6], counts={6: (3, 3)})
        >>> dice.counts_of(5), dice.counts_of(6)
        ((5,), (3, 3))
    """

    die: Die = attrs.field(converter=_die)
    sentence: str = attrs.field(default=say("On your turn, roll the die."), kw_only=True)
    again: Mapping[Roll, str] = attrs.field(default=(), kw_only=True, converter=_reasons)
    three_sixes: str = attrs.field(default="allow", kw_only=True)
    counts: Mapping[Roll, tuple[int, ...]] = attrs.field(
        default=FrozenMap(), kw_only=True, converter=_counts
    )
    all_out: Mapping[Roll, tuple[int, ...]] = attrs.field(
        default=FrozenMap(), kw_only=True, converter=_counts
    )
    kept: frozenset[Roll] = attrs.field(default=(), kw_only=True, converter=_rolls)
    lots: Lots | None = attrs.field(default=None, kw_only=True)

    def __attrs_post_init__(self) -> None:
        for roll in {*self.counts, *self.all_out, *self.kept, *self.again} - {*self.die}:
            raise SetupError(f"The die cannot show {brief(roll)}.")
        for roll in {*self.die} - {*self.lots.up} if self.lots else ():
            raise SetupError(f"The lots do not say which are up for {brief(roll)}.")

    def counts_of(self, roll: Roll, all_out: bool = False) -> tuple[int, ...]:
        """What a roll gives, smallest first. `all_out`: no piece is waiting to enter."""
        return (all_out and self.all_out.get(roll)) or self.counts.get(roll) or (total(roll),)
