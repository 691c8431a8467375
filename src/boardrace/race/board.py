"""A board of any shape."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Literal

from boardrace.core.errors import SetupError
from boardrace.core.frozen_map import FrozenMap
from boardrace.engine.route import Cell, Route
from boardrace.languages.sentences import say
from boardrace.languages.text import brief, either
from boardrace.render.diagram import Square
from boardrace.render.icons import ICONS
from boardrace.render.maps import squares_of


class Board:
    """Where the cells are, and each seat's route over them.

    Args:
        cells: A map drawn in text, with a name for each cell and `.` for a gap; or each cell's
            centre, in squares from the top left corner, or its `Square`. A game that draws its
            own pictures may give none.
        routes: One for each seat, or one alone that every player takes.
        numbered: Whether positions are printed on the board, so that sentences can quote them.
        numbers: The number that is printed on each cell, where that is not its position.
        icons: The picture on each of some cells, by a name that the key `icon` takes.
        drawn_as: Whether cells are `"squares"`, or `"points"` that lines join.

    Attributes:
        routes: The routes.
        numbered: Whether positions are printed on the board.
        icons: The icon on each cell that has one.

    Raises:
        SetupError: The map is ragged or has a name twice, a route has a cell that is not there, or
            an icon is unknown.

    Examples:
        >>> board = Board('''
        ...     a1 . b1
        ...     m1 m2 m3
        ... ''', [Route("a1 m1 m2 m3"), Route("b1 m3 m2 m1")])
        >>> board.routes[1].cells[2]
        'm3'
    """

    routes: tuple[Route, ...]
    numbered: bool
    icons: Mapping[Cell, str]

    def __init__(
        self,
        cells: str | Mapping[Any, Square | tuple[float, float]],
        routes: Route | Sequence[Route],
        *,
        numbered: bool = False,
        numbers: Mapping[Any, int] = FrozenMap(),
        icons: Mapping[Any, str] = FrozenMap(),
        drawn_as: Literal["squares", "points"] = "squares",
    ) -> None:
        self.routes = (routes,) if isinstance(routes, Route) else tuple(routes)
        self.numbered, self.icons, self._drawn_as = numbered, dict(icons), drawn_as
        self._numbers = dict(numbers)
        if not self.routes or not all(isinstance(route, Route) for route in self.routes):
            raise SetupError(f"A board needs a Route, or one for each seat, not {brief(routes)}.")
        if isinstance(cells, str):
            rows = filter(None, map(str.split, cells.splitlines()))
            cells = squares_of([[None if name == "." else name for name in row] for row in rows])
        self._squares = {
            cell: at if isinstance(at, Square) else Square(at) for cell, at in cells.items()
        }
        for route in self.routes if cells else ():
            for cell in (cell for cell in route.cells.values() if cell not in cells):
                raise SetupError(f"A route has the cell {brief(cell)}, which is not on the board.")
        for icon in {*icons.values()} - {*ICONS}:
            raise SetupError(f"There is no icon {brief(icon)}. Use {either(ICONS)}.")

    def number_at(self, route: Route, at: int) -> int | None:
        """The number that the picture shows at a position, if it shows one."""
        if not self.numbered:
            return self._numbers.get(route.cells.get(at))
        # A game that draws its own picture may number a finish that is no cell.
        return at if at in route.cells or (at and not self._squares) else None

    def name_of(self, route: Route, at: int) -> str:
        """What the picture and the rule sheet call a position."""
        return str(
            at if self.numbered else self.number_at(route, at) or route.cells.get(at, "home")
        )

    def on(self, cells: Collection[Cell]) -> str:
        """These cells in a sentence, such as `on a cross` or `on square 4 or 9`."""
        icons = dict.fromkeys(self.icons.get(cell, "") for cell in self._squares if cell in cells)
        is_all = all(cell in cells for cell, icon in self.icons.items() if icon in icons)
        if is_all and "" not in icons and not self.numbered:
            return either(ICONS[icon].on for icon in icons)
        return say("on square {square}", square=either(self._names(cells)))

    def _names(self, cells: Collection[Cell]) -> Iterable[str]:
        return dict.fromkeys(
            self.name_of(route, at)
            for route in self.routes
            for at, cell in route.cells.items()
            if cell in cells
        )
