"""A board of any shape, and its pictures."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

import attrs

from boardrace.core.errors import SetupError
from boardrace.core.text import brief, one_line
from boardrace.engine.route import Cell, Route
from boardrace.engine.state import pieces_of
from boardrace.render import svg
from boardrace.render.diagram import Diagram, Square
from boardrace.render.points import Point
from boardrace.render.style import Style
from boardrace.render.terminal import letter

_ARROW = (Point(0.08, 0), Point(-0.06, -0.09), Point(-0.06, 0.09))
_TRAY_STEP = 0.8


class Board:
    """Where the cells are, and each seat's route over them.

    Args:
        cells: A map drawn in text, with a name for each cell and `.` for a gap; or each cell's
            centre, in squares from the top left corner, or its `Square`. A game that draws its
            own pictures may give none.
        routes: One for each seat, or one alone that every player takes.
        numbered: Whether positions are printed on the board, so that sentences can quote them.

    Attributes:
        routes: The routes.
        numbered: Whether positions are printed on the board.

    Raises:
        SetupError: A name is on the map twice, or a route has a cell that is not there.

    Examples:
        >>> board = Board('''
        ...     a1 . b1
        ...     m1 m2 m3
        ... ''', [Route("a1 m1 m2 m3"), Route("b1 m3 m2 m1")])
        >>> board.routes[1].cells[2]
        'm3'
    """

    def __init__(
        self,
        cells: str | Mapping[Any, Square | tuple[float, float]],
        routes: Route | Sequence[Route],
        *,
        numbered: bool = False,
    ) -> None:
        self.routes = (routes,) if isinstance(routes, Route) else tuple(routes)
        self.numbered = numbered
        if not self.routes or not all(isinstance(route, Route) for route in self.routes):
            raise SetupError(f"A board needs a Route, or one for each seat, not {brief(routes)}.")
        drawn = _read_map(cells) if isinstance(cells, str) else cells
        self._squares = {
            cell: at if isinstance(at, Square) else Square(at) for cell, at in drawn.items()
        }
        for route in self.routes if drawn else ():
            for cell in (cell for cell in route.cells.values() if cell not in drawn):
                raise SetupError(f"A route has the cell {brief(cell)}, which is not on the board.")


def _read_map(text: str) -> dict[Cell, tuple[float, float]]:
    cells: dict[Cell, tuple[float, float]] = {}
    for y, row in enumerate(filter(None, map(str.split, text.splitlines()))):
        for x, name in enumerate(row):
            if name != "." and cells.setdefault(name, (x + 0.5, y + 0.5)) != (x + 0.5, y + 0.5):
                raise SetupError(f"The cell {brief(name)} is on the map twice.")
    return cells


class Plan(Diagram):
    """A `Board` laid out with a tray for each seat below it: waiting pieces, then finished ones."""

    def __init__(self, board: Board, seats: int, pieces: int, marks: Mapping[int, str]) -> None:
        if not board._squares:
            raise SetupError("This game has no picture, as its Board was given no cells.")
        self._routes = [board.routes[seat % len(board.routes)] for seat in range(seats)]
        self._marks = {
            r.cells[at]: marks[at] for r in board.routes for at in marks if at in r.cells
        }
        self._numbers: dict[Cell, int] = {}
        for seat, route in enumerate(board.routes):
            for at, cell in route.cells.items():
                self._numbers.setdefault(cell, at + seat * max(r.finish for r in board.routes))
        squares = {number: self._marked(board, cell) for cell, number in self._numbers.items()}
        right, self._top = (
            max(each.at[axis] for each in squares.values()) + 0.5 for axis in (0, 1)
        )
        self._tray = pieces * _TRAY_STEP
        self._across = max(1, min(seats, int(right / (2 * self._tray + 0.9))))
        width = max(right, 2 * self._tray + 0.9)
        height = self._top + 0.25 + math.ceil(seats / self._across)
        centred = {
            number: attrs.evolve(each, at=Point(each.at[0] + (width - right) / 2, each.at[1]))
            for number, each in squares.items()
        }
        super().__init__(width, height, centred, self._point, numbered=board.numbered)

    def square(self, number: Any) -> Point:
        """The centre of a cell, by its name or by its position on the first route."""
        is_name = isinstance(number, str) and number in self._numbers
        return super().square(self._numbers[number] if is_name else number)

    def point(self, seat: int, at: int, piece: int = 0) -> Point:
        """Where a piece of this seat stands."""
        return self._point(seat, at, piece)

    def _point(self, seat: int, at: int, piece: int) -> Point:
        route = self._routes[seat]
        if at in route.cells:
            return self._squares[self._numbers[route.cells[at]]].at
        row, column = divmod(seat, self._across)
        left = self.width / self._across * column + 0.15 + (self._tray + 0.4) * bool(at)
        return Point(left + (piece + 0.5) * _TRAY_STEP, self._top + 0.75 + row)

    def _marked(self, board: Board, cell: Cell) -> Square:
        square, mark = board._squares[cell], self._marks.get(cell, "")
        owners = [seat for seat, route in enumerate(board.routes) if route.positions_on(cell)]
        if square.player is None and len(owners) == 1 < len(board.routes):
            square = attrs.evolve(square, player=owners[0])
        label = f"{square.label} {mark.replace('*', '')}".strip()
        return attrs.evolve(square, label=label, star=square.star or "*" in mark)

    def _seat_of(self, state: Any, player: int) -> int:
        return int(state.seats[player]) if state.seats else player

    def _board(self, style: Style) -> Iterator[str]:
        steps = {
            (self._point(seat, at, 0), self._point(seat, path[0], 0))
            for seat, route in enumerate(self._routes)
            for at in route.cells
            for path in route.paths(at, 1)
            if path and path[0] in route.cells
        }
        for ends in sorted(steps):
            yield svg.line(ends, stroke=svg.INK, stroke_width=0.04)
        yield from super()._board(style)
        for (x, y), (to_x, to_y) in sorted(steps):
            turn = math.degrees(math.atan2(to_y - y, to_x - x))
            arrow = svg.polygon(_ARROW, fill=svg.INK, stroke="#fff", stroke_width=0.02)
            yield svg.placed([arrow], Point((x + to_x) / 2, (y + to_y) / 2), turn, class_="way")
        for seat, route in enumerate(self._routes):
            words = style.look.start_word or "Start", style.look.finish_word or "Home"
            for at, word in zip((0, route.finish), words, strict=True):
                if at in route.cells:
                    continue
                x, y = self._point(seat, at, 0)
                frame = {
                    "fill": "#fff",
                    "stroke": style.colours[seat],
                    "stroke_width": 0.05,
                    "rx": 0.15,
                }
                left = x - _TRAY_STEP / 2 - 0.05
                yield svg.tag(
                    "rect", x=left, y=y - 0.45, width=self._tray + 0.1, height=0.9, **frame
                )
                middle = Point(left + self._tray / 2 + 0.05, y)
                yield svg.text(word, middle, 0.26, text_anchor="middle", fill="#8a8478")
            first, *onward = route.paths(0, 2)[0]
            (x, y), (to_x, to_y) = (self._point(seat, at, 0) for at in (first, *onward, first)[:2])
            start = svg.polygon(
                _ARROW, fill=style.colours[seat], stroke=svg.INK, stroke_width=0.015
            )
            corner, turn = (
                Point(x - 0.37 + 0.15 * (seat % 6), y + 0.37),
                math.atan2(to_y - y, to_x - x),
            )
            yield svg.placed([start], corner, math.degrees(turn), class_="start")

    def to_text(self, state: Any, paint: Callable[[str, int], str]) -> str:
        """Cells are put in the rows and columns that their centres have."""
        cells = {square.at: " * " if square.star else " . " for square in self._squares.values()}
        cells |= {square.at: " ! " for square in self._squares.values() if square.label}
        lines, crowds = [], dict.fromkeys(cells, 0)
        for player, position in enumerate(state.positions):
            seat, hand, who = self._seat_of(state, player), pieces_of(position), letter(player)
            for piece, at in enumerate(hand):
                if (point := self._point(seat, at, piece)) in cells:
                    crowds[point] += 1
                    cells[point] = paint(
                        f"{who}{piece + 1}{'+' if crowds[point] > 1 else ' '}", seat
                    )
            finish = self._routes[seat].finish
            places = ({0: "base", finish: "home"}.get(at, at) for at in hand)
            pieces = "  ".join(f"{piece}:{place}" for piece, place in enumerate(places, 1))
            lines.append(
                f"{paint(who, seat)}  {'has left the game' if player in state.resigned else pieces}"
            )
        columns, rows = (_slots({point[axis] for point in cells}) for axis in (0, 1))
        grid = [["   "] * (max(columns.values()) + 1) for _ in range(max(rows.values()) + 1)]
        for (x, y), cell in cells.items():
            grid[rows[y]][columns[x]] = cell
        labels = (f"{n}: {one_line(each.label)}" for n, each in self._squares.items() if each.label)
        key = [f"! {', '.join(listed)}"] if (listed := list(labels)) else []
        return "\n".join([*("".join(row).rstrip() for row in grid), *key, *lines])


def _slots(centres: set[float]) -> dict[float, int]:
    """A slot for each, in order, that keeps the gaps between them."""
    ordered = sorted(centres)
    slots = {ordered[0]: 0}
    for before, centre in pairwise(ordered):
        slots[centre] = slots[before] + max(1, round(centre - before))
    return slots
