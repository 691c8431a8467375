"""What a square shows, on any board."""

from collections.abc import Hashable
from typing import NamedTuple

import attrs

from boardrace.config.special import SpecialSquare


class End(NamedTuple):
    """Where a square leads. One with no `name` is told by its `steps` from that square."""

    cell: Hashable
    name: str
    steps: int


OFF_THE_BOARD = End(None, "", 0)


@attrs.frozen(kw_only=True)
class Face:
    """All that makes one square look unlike a plain one.

    Attributes:
        keys: Those of its special square, less `data`, with positions for the squares they name.
        words: Its label, and what rules mark it with. They are still to be translated.
        icon: The name of its picture.
        is_good: Whether its effect helps.
        stops: Where its `go_to` or `move` leads, after each stop on the way.
        exits: Each roll that leaves it, and where that leads.
        moves_again: Whether a piece goes as far again from it.
        after: Each answer that has an effect of its own, with the face of that effect.
        says_safe: Whether it is safe, and has nothing else to show that.
        seats: Those for which it acts, counted from 0. It is empty if it acts for all.
    """

    keys: SpecialSquare = attrs.Factory(SpecialSquare)
    words: str = ""
    icon: str | None = None
    is_good: bool = False
    stops: tuple[End, ...] = ()
    exits: tuple[tuple[int, End], ...] = ()
    moves_again: bool = False
    after: tuple[tuple[str, "Face"], ...] = ()
    says_safe: bool = False
    seats: tuple[int, ...] = ()

    @property
    def named_cells(self) -> list[Hashable]:
        """The other cells that it speaks of, which must show their names."""
        ends = (*self.stops, *(end for _, end in self.exits))
        after = (cell for _, face in self.after for cell in face.named_cells)
        return [*(end.cell for end in ends if end.name), *after]

    @property
    def has_other_exits(self) -> bool:
        """Whether any roll that leaves it leads further than the next square."""
        return any(end.steps != 1 for _, end in self.exits)


PLAIN = Face()
