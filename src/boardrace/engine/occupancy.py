"""Where the pieces stand, as one number, so that one `&` tells whether a rule need be asked.

The *occupancy* has a few bits for each cell, which count the pieces there. Its lowest bit is always
set. The *situation* is the occupancy with a bit for each rule that remembers something of the
mover. A *mask* has the bits that matter to a move: if `mask & situation` is 0, none is set.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

from boardrace.engine.route import Cell, Route

NEVER, ALWAYS = 0, 1
"""The masks that no situation matches, and that every one does."""

_MOST_COUNTERS = 256  # On a larger board cells share a counter, and rules are asked a little more.


class Counters:
    """Which bits of the occupancy count the pieces on each cell."""

    def __init__(self, routes: Sequence[Route], pieces: int, memory_bits: int) -> None:
        self._routes, self._first_bit = routes, 1 + memory_bits
        self._width = (len(routes) * pieces).bit_length() + 1

    def one_piece_on(self, route: Route, at: int) -> int:
        """What a piece at this position adds to the occupancy."""
        return 1 << self._lowest_bits[route.cells[at]] if at in route.cells else 0

    def at_least(self, pieces: int, route: Route, positions: Iterable[int]) -> int:
        """The mask of one piece, or of two, on the cell of any of these positions."""
        lowest_bits = sum({self.one_piece_on(route, at) for at in positions})
        counter_bits: int = (1 << self._width) - pieces  # For two, all but the lowest.
        return lowest_bits * counter_bits

    @cached_property
    def _lowest_bits(self) -> dict[Cell, int]:
        routes = dict.fromkeys(self._routes)
        cells = dict.fromkeys(cell for route in routes for cell in route.cells.values())
        return {
            cell: self._first_bit + number % _MOST_COUNTERS * self._width
            for number, cell in enumerate(cells)
        }
