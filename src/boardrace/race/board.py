"""A board of any shape."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, Literal

from boardrace.config.special import SpecialSquare
from boardrace.core.errors import SetupError
from boardrace.core.frozen_map import FrozenMap
from boardrace.engine.route import Cell, Route, first_of
from boardrace.languages.sentences import say
from boardrace.languages.text import brief, either
from boardrace.render.diagram import Square
from boardrace.render.icons import ICONS
from boardrace.render.maps import squares_of

# Translators: This and the next fill {on_square}, as in "{player} lands {on_square}."
_ON_THEIR_COLOUR = say("on a square of their own colour")
_ON_A_SPECIAL_SQUARE = say("on a special square")


class CellName(str):
    """The name of a cell in a sentence. The picture finds it there, and shows it on that cell."""

    __slots__ = ()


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
        special: The keys that a config gives each of some cells. The picture shows which are safe,
            traps or only for some seats. It changes no rule.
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
        special: Mapping[Cell, SpecialSquare] = FrozenMap(),
        drawn_as: Literal["squares", "points"] = "squares",
    ) -> None:
        self.routes = (routes,) if isinstance(routes, Route) else tuple(routes)
        self.numbered, self.icons, self._drawn_as = numbered, dict(icons), drawn_as
        self._numbers, self._special = dict(numbers), dict(special)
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
        return CellName(
            at if self.numbered else self.number_at(route, at) or route.cells.get(at, "home")
        )

    @property
    def first(self) -> int:
        """The position of the start square, on which a piece comes on."""
        return first_of(self.routes[0])

    def names_of(self, cells: Collection[Cell]) -> Sequence[str]:
        """What these cells are called, in the order of the routes."""
        names = []
        for route in self.routes:
            positions = sorted(at for cell in cells for at in route.positions_on(cell))
            names += [self.name_of(route, at) for at in positions]
        return list(dict.fromkeys(names))

    def on(self, cells: Collection[Cell]) -> str:
        """These cells in a sentence, such as `on a cross` or `on square 4 or 9`."""
        icons = dict.fromkeys(icon for cell, icon in self.icons.items() if cell in cells)
        with_those_icons = {cell for cell, icon in self.icons.items() if icon in icons}
        if with_those_icons == {*cells} and (len(cells) > 1 or not self.numbered):
            return either(ICONS[icon].on for icon in icons)
        return say("on square {square}", square=either(self.names_of(cells)))

    def by_its_look(self, cell: Cell) -> str:
        """A special square with no label in a sentence, such as `on a goose`."""
        if cell in self.icons:
            return ICONS[self.icons[cell]].on
        is_one_seats = cell in self._special and len(self._special[cell].seats) == 1
        return _ON_THEIR_COLOUR if is_one_seats else _ON_A_SPECIAL_SQUARE

    def sentences(self) -> Iterator[str]:
        """What the rule sheet says of the way over it."""
        route = self.routes[0]
        if self.routes[1:]:
            yield say("Your start square is at the arrow of your colour.")
            others = {cell for each in self.routes[1:] for cell in each.cells.values()}
            if not others.issuperset(route.cells.values()):
                yield say("Part of your way is yours alone.")
        if any(each.most_ways > 1 for each in self.routes):
            yield say("A move that starts where ways part may take either.")
            yield say("A move that only passes there goes straight on.")
        if route.finish not in route.cells and self._squares:
            yield say("A piece is home when it steps off the last square, at the arrow there.")
        elif len(route.home) > 1:
            yield say("The last {squares} squares of your way are home.", squares=len(route.home))

    def stepping_back(self) -> Iterator[str]:
        """What the rule sheet says of the way back, if a roll can lead there."""
        if any(route.most_ways > 1 for route in self.routes):
            yield say("Where a side way joins the main way, a step back follows the main way.")
        steps = {
            (self.name_of(route, at), self.name_of(route, end)): (route, at, end)
            for route in self.routes
            for at, end in route.back.items()
            if at > 0
        }
        for (start, before), (route, at, end) in steps.items():
            is_round = at == self.first and route.after(end, 1) == route.finish
            if is_round and not self.routes[1:] and route.finish not in route.cells:
                yield say("A step back from the first square leads to the last.")
            else:
                yield say(
                    "A step back from square {start} leads to square {end}.",
                    start=start,
                    end=before,
                )
