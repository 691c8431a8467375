"""Where everything is on any board."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import attrs

from boardrace.config.preset_words import label_on
from boardrace.config.special import SpecialSquare
from boardrace.core.errors import SetupError
from boardrace.core.events import Event, Slid
from boardrace.core.numbers import as_whole
from boardrace.engine.route import Cell
from boardrace.engine.state import RaceState, pieces_of
from boardrace.languages.sentences import joined, say, translate
from boardrace.languages.text import brief
from boardrace.race.bare import AnyRace
from boardrace.race.rules.squares import Squares, by_cell, telling_icons
from boardrace.render.diagram import Diagram, Square
from boardrace.render.points import Point, Spot
from boardrace.render.special import jumps

_FINISH = "#ffd75e"
_PLAIN = SpecialSquare()
_NARROWEST = 5
_SWEEPS = 200


class Plan(Diagram):
    """A `Board` laid out with a tray for each seat below it: waiting pieces, then finished ones.

    Attributes:
        squares: Each cell's square on the map.
        placed: The same, where the picture has them.
        special: As `by_cell` gives it.
        captions: The name to show on each cell that the rule sheet may speak of.
        steps: Each pair of cells that one step joins, in its direction.
        links: Those, and the pairs that only a step backward joins.
        ladders: From cell to cell, and so are `snakes`.
    """

    def __init__(self, rules: AnyRace, seats: int, marks: Mapping[int, Sequence[str]]) -> None:
        self.board = board = rules.board
        if not board._squares:
            raise SetupError("This game has no picture, as its Board was given no cells.")
        self.routes = [board.routes[seat % len(board.routes)] for seat in range(seats)]
        self._config = rules.config
        self.special, self.hand = by_cell(rules), rules.pieces
        self.steps = {
            (cell, route.cells[path[0]]): None
            for route in board.routes
            for at, cell in route.cells.items()
            for path in route.paths(at, 1)
            if path and path[0] in route.cells
        }
        self.links = self.steps | {
            (route.cells[path[0]], cell): None
            for route in board.routes
            for at, cell in route.cells.items()
            for path in route.paths(at, -1)
            if path
        }
        self.ladders: dict[Cell, Cell] = {}
        self.snakes: dict[Cell, Cell] = {}
        for cell, (squares, route, at) in self.special.items():
            if squares.jumps.get(at) in route.cells:
                kind = self.ladders if squares.is_good(at) else self.snakes
                kind[cell] = route.cells[squares.jumps[at]]
        self.captions = self._captions(rules)
        self._marks_on: dict[Cell, list[str]] = {}
        self.squares = {cell: self._marked(cell, marks) for cell in board._squares}
        right, self._top = (
            max(each.at[axis] + each.size[axis] / 2 for each in self.squares.values())
            for axis in (0, 1)
        )
        width = max(right, _NARROWEST)
        self._lay_out_trays(width)
        centres = self._spread() if board._drawn_as == "points" else {}
        self.placed: dict[Any, Square] = {}
        for cell, square in self.squares.items():
            x, y = centres.get(cell, square.at)
            self.placed[cell] = attrs.evolve(square, at=Point(x + (width - right) / 2, y))
        height = self._top + 0.25 + math.ceil(seats / self._across)
        super().__init__(width, height, self.placed, self.point)

    def square(self, number: int | str) -> Point:
        """The centre of a cell, by its name as text, or by its position on the first route."""
        named = (cell for cell in self.placed if str(cell) == number)
        cell = next(named, self.routes[0].cells.get(as_whole(number) or 0))
        if cell is None:
            raise SetupError(f"The board has no square {brief(number)}.")
        return self.placed[cell].at

    def point(self, seat: int, at: int, piece: int = 0) -> Point:
        """Where a piece of this seat stands."""
        if at in (cells := self.routes[seat].cells):
            return self.centre(cells[at])
        row, column = divmod(seat, self._across)
        middle = self.width / self._across * (column + 0.5)
        left = middle + 0.15 + (self.tray + 0.3) * (bool(at) - self._trays / 2)
        step = self.tray / self.hand
        return Point(left + (piece + 0.5) * step, self._top + 0.84 + row)

    def pieces(self, state: RaceState) -> tuple[tuple[Spot, ...], ...]:
        small = min(0.72, self.tray / self.hand / 0.8)
        return tuple(
            tuple(
                self._sized(spot, small, player, state, at) for spot, at in zip(*hand, strict=True)
            )
            for player, hand in enumerate(
                zip(super().pieces(state), map(pieces_of, state.positions), strict=True)
            )
        )

    def path(self, state: RaceState, event: Event) -> tuple[Point, ...]:
        if isinstance(event, Slid):
            head = self.routes[self._seat_of(state, event.player)].cells[event.start]
            if head in self.snakes:
                return tuple(self.line_of(head)[1:])
        return super().path(state, event)

    def _sized(self, spot: Spot, small: float, player: int, state: RaceState, at: int) -> Spot:
        """Pieces are small in a tray, and a crowd has more room on a large cell."""
        cell = self.routes[self._seat_of(state, player)].cells.get(at)
        if cell is None:
            return spot._replace(size=small)
        (x, y), room = self.centre(cell), min(self.squares[cell].size)
        return Spot(x + (spot.x - x) * room, y + (spot.y - y) * room, min(1, spot.size * room))

    def _seat_of(self, state: RaceState, player: int) -> int:
        return state.seats[player] if state.seats else player

    def centre(self, cell: Cell) -> Point:
        return self.placed[cell].at

    def line_of(self, start: Cell) -> Sequence[Point]:
        if start in self.ladders:
            return self.centre(start), self.centre(self.ladders[start])
        head = self.centre(start)
        return jumps.curve(head, self.centre(self.snakes[start]), int(head.x + head.y) % 2 == 1)

    def _captions(self, rules: AnyRace) -> dict[Cell, str]:
        board, by_icon = self.board, telling_icons(rules)
        quoted = {cell for cell, square in board._squares.items() if square.label}
        for rule in (rule for rule in rules.rules if not isinstance(rule, Squares)):
            quoted |= {route.cells.get(at) for at in rule.marks(rules) for route in board.routes}
        for cell, (squares, route, at) in self.special.items():
            if (
                attrs.evolve(self.entry_on(cell), colour=None) != _PLAIN
                or at not in squares.special
            ):
                quoted |= {cell} - by_icon.keys()
            quoted.add(route.cells.get(squares.leads_to.get(at, 0)))
        return {
            cell: board.name_of(route, at)
            for route in reversed(board.routes)
            for at, cell in route.cells.items()
            if board.number_at(route, at) or cell in quoted
        }

    def _marked(self, cell: Cell, marks: Mapping[int, Sequence[str]]) -> Square:
        square: Square = self.board._squares[cell]
        on = [route.positions_on(cell) for route in self.board.routes]
        owners = [seat for seat, positions in enumerate(on) if positions]
        if square.player is None and len(owners) == 1 < len(on):
            square = attrs.evolve(square, player=owners[0])
        if any(route.home == {*route.positions_on(cell)} for route in self.board.routes):
            square = attrs.evolve(square, colour=square.colour or _FINISH)
        square = attrs.evolve(square, colour=self.entry_on(cell).colour or square.colour)
        found = dict.fromkeys(mark for each in on for at in each for mark in marks.get(at, ()))
        self._marks_on[cell] = [say(word) for word in (square.label, *found) if word != "*"]
        return attrs.evolve(square, star=square.star or "*" in found)

    def _lay_out_trays(self, width: float) -> None:
        has_home_tray = any(route.finish not in route.cells for route in self.routes)
        self._trays = trays = 2 if has_home_tray else 1
        self.tray = min(max(self.hand * 0.7, 0.9), (width - 0.3 * trays) / trays)
        self._across = max(1, min(len(self.routes), int(width / (trays * (self.tray + 0.3)))))
        self._across = math.ceil(len(self.routes) / math.ceil(len(self.routes) / self._across))

    @cached_property
    def neighbours(self) -> dict[Cell, list[Cell]]:
        found = defaultdict(list)
        for one, other in {frozenset(step): step for step in self.links}.values():
            found[one].append(other)
            found[other].append(one)
        return found

    def is_straight(self, cell: Cell, neighbours: Sequence[Cell]) -> bool:
        if len(neighbours) != 2:
            return False
        here, before, after = (self.squares[each].at for each in (cell, *neighbours))
        return math.isclose(
            math.dist(before, here) + math.dist(here, after), math.dist(before, after)
        )

    def _spread(self) -> dict[Cell, Point]:
        """Points stand evenly along a straight line, which a map's grid cannot always say."""
        centres = {cell: square.at for cell, square in self.squares.items()}
        straight = {c: near for c, near in self.neighbours.items() if self.is_straight(c, near)}
        for _ in range(_SWEEPS):
            for cell, (one, other) in straight.items():
                centres[cell] = between(centres[one], centres[other])
        return {cell: Point(round(x, 3), round(y, 3)) for cell, (x, y) in centres.items()}

    def is_open(self, cell: Cell, other: Cell) -> bool:
        """Whether no wall stands between two neighbours."""
        return cell == other or (cell, other) in self.steps or (other, cell) in self.steps

    def words_on(self, cell: Cell, language: str | None = None) -> str:
        """Its label, and any marks."""
        label = self.entry_on(cell).label
        words = [label and label_on(self._config, cell, label), *self._marks_on[cell]]
        return translate(joined(filter(None, words)), language)

    def entry_on(self, cell: Cell) -> SpecialSquare:
        if cell not in self.special:
            return _PLAIN
        squares, _, at = self.special[cell]
        return squares.special.get(at, _PLAIN)

    def icon_on(self, cell: Cell) -> str | None:
        return self.board.icons.get(cell) or ("star" if self.squares[cell].star else None)


def places_of(squares: Mapping[Cell, Square]) -> dict[tuple[float, float], Cell]:
    """The cell at the centre of each place of the grid. A large cell has several."""
    return {
        (round(x - (width - 1) / 2 + across, 3), round(y - (height - 1) / 2 + down, 3)): cell
        for cell, square in squares.items()
        for (x, y), (width, height) in [(square.at, square.size)]
        for across in range(round(width))
        for down in range(round(height))
    }


def between(one: Point, other: Point) -> Point:
    return Point((one.x + other.x) / 2, (one.y + other.y) / 2)
