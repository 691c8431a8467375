"""A board's cells, for a program that draws them. It tells what the pictures' `Plan` knows."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Protocol, cast, overload

from boardrace.config.special import SpecialSquare
from boardrace.core.errors import SetupError
from boardrace.core.numbers import require_whole
from boardrace.engine.outcome import require_position
from boardrace.engine.route import Cell
from boardrace.engine.rulebook import Rulebook
from boardrace.engine.state import RaceState
from boardrace.languages.text import brief
from boardrace.race.pictures.leads import Lead, Leads
from boardrace.race.pictures.plan import ONE_SQUARE, Plan
from boardrace.race.rules.captures import Capture
from boardrace.race.rules.square_faces import keys_of
from boardrace.render.places import BoardCell, Link, Tray
from boardrace.render.points import Point, rectangle, ring
from boardrace.render.special import jumps
from boardrace.render.special.faces import PLAIN


class _Planned(Protocol):
    """A `Race`, which cannot be imported here because it imports this."""

    _plan: Plan


class Cells(Sequence[BoardCell]):
    """Every cell of a board, in the order of the routes. Get it from `rules.geometry.cells`.

    A cell is made only when it is asked for, so a large board costs little. Only a game that has
    a `geometry` of its own need call the constructor.

    Args:
        rules: The game, which is a `Race`.
        trays: Its trays, in place of those of the usual picture.
        amend: Gives each cell as the game draws it, if that is not as the usual picture does.

    Attributes:
        trays: The places for waiting pieces, and then any for finished pieces that leave the cells.

    Examples:
        >>> rules = boardrace.load("parchis")
        >>> cells = rules.geometry.cells
        >>> len(cells), cells.at(rules.start(), 0, 1).number
        (96, 39)
    """

    def __init__(
        self,
        rules: Rulebook,
        *,
        trays: Iterable[Tray] | None = None,
        amend: Callable[[BoardCell], BoardCell] | None = None,
    ) -> None:
        self._plan, self._amend = cast("_Planned", rules)._plan, amend
        self._leads = Leads(self._plan._rules)
        self._captures = [rule for rule in rules.rules if isinstance(rule, Capture)]
        usual = (area.as_tray() for area in self._plan.trays)
        self.trays: tuple[Tray, ...] = tuple(usual if trays is None else trays)

    def __len__(self) -> int:
        return len(self._names)

    @overload
    def __getitem__(self, index: int) -> BoardCell: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[BoardCell]: ...
    def __getitem__(self, index: int | slice) -> BoardCell | Sequence[BoardCell]:
        if isinstance(index, slice):
            return tuple(map(self._cell, self._names[index]))
        return self._cell(self._names[index])

    def __repr__(self) -> str:
        return f"<Cells: {len(self)}>"

    def at(self, state: RaceState, player: int, position: int) -> BoardCell | None:
        """The cell at a position of a player's route, or `None` if that is in a tray.

        For an event, give its `player`, and its `start`, `end` or `square`.

        Raises:
            SetupError: There is no such player or position.
        """
        seat = state.seat_of(require_whole("player", player, 0, len(state.positions) - 1))
        require_position("position", position, self._plan.route(seat).places)
        cells = self._plan.cells(seat)
        return self._cell(cells[position]) if position in cells else None

    def named(self, name: Hashable) -> BoardCell:
        """The cell that has this `name`.

        Raises:
            SetupError: There is none.
        """
        if not (name in self._plan.board._squares or self._positions(name)):
            raise SetupError(f"The board has no cell named {brief(name)}.")
        return self._cell(name)

    def links(self, start: BoardCell | Tray | None = None) -> Iterator[Link]:
        """The links from one cell or tray. By default, all those of the board.

        A square's `go_to`, `move` or far exit is a `"jump"`, and so is a Ludo star. Opening rolls,
        and moves that your own rules steer, have no links.
        """
        if start is None:
            for tray in self.trays:
                yield from self.links(tray)
            for cell in self:
                yield from self.links(cell)
            return
        seats_by_way = defaultdict(set)
        for lead in self._leads_from(start):
            for seat in lead.seats:
                if stops := self._stops(lead, seat):
                    seats_by_way[lead.kind, stops].add(seat)
        for (kind, stops), seats in seats_by_way.items():
            places = [stop if isinstance(stop, Tray) else self._cell(stop) for stop in stops]
            end, points = places[-1], (start.centre, *(place.centre for place in places))
            if kind == "snake" and isinstance(start, BoardCell) and isinstance(end, BoardCell):
                points = jumps.curve(start.centre, end.centre, start.name)
            yield Link(kind=kind, start=start, end=end, seats=tuple(sorted(seats)), points=points)

    def _leads_from(self, start: BoardCell | Tray) -> Iterator[Lead]:
        if isinstance(start, BoardCell):
            for route, at in self._positions(start.name):
                yield from self._leads.from_position(route, at)
        elif not start.is_home:
            routes = range(len(self._plan.board.routes))
            for route in routes if start.owner is None else [start.owner % len(routes)]:
                yield from self._leads.from_position(route, 0)

    def _stops(self, lead: Lead, seat: int) -> tuple[Cell, ...]:
        """The name of each cell on the way, or else the tray. Empty if there is no such tray."""
        cells = self._plan.cells(seat)
        stops = tuple(cells[at] if at in cells else self._tray(seat, at) for at in lead.stops)
        return () if None in stops else stops

    def _tray(self, seat: int, at: int) -> Tray | None:
        own = (tray for tray in self.trays if tray.owner in (None, seat))
        return next((tray for tray in own if tray.is_home == (at != 0)), None)

    @cached_property
    def _names(self) -> list[Cell]:
        plan = self._plan
        routes = range(len(plan.board.routes))
        on_routes = (cell for route in routes for cell in plan.cells(route).values())
        return list(dict.fromkeys([*on_routes, *plan.board._squares]))

    @cached_property
    def _keys(self) -> dict[Cell, SpecialSquare]:
        return keys_of(self._plan._rules)

    def _positions(self, name: Cell) -> list[tuple[int, int]]:
        """The number of each route that passes a cell, with its position there."""
        found = []
        for index, route in enumerate(self._plan.board.routes):
            found += [(index, at) for at in route.positions_on(name)]
            # A finish that is off the route is still a cell, if the board numbers it.
            if name == route.finish not in route.cells and name in self._plan.cells(index):
                found.append((index, route.finish))
        return found

    def _cell(self, name: Cell) -> BoardCell:
        plan, positions = self._plan, self._positions(name)
        face, square = plan.faces.get(name, PLAIN), plan.board._squares.get(name)
        centre = plan.centres[name] if square else plan.geometry.point(*positions[0])
        cell = BoardCell(
            name=name,
            centre=centre,
            outline=self._outline(name, centre),
            number=plan.numbers.get(name),
            label=face.words,
            colour=face.keys.colour or (square.colour if square else None),
            icon=face.icon,
            owner=plan.owner_of(name),
            safe_for=self._safe_for(name, positions),
            is_home=any(at in plan.route(route).home for route, at in positions),
            special=self._keys.get(name),
        )
        return self._amend(cell) if self._amend else cell

    def _outline(self, name: Cell, centre: Point) -> tuple[Point, ...]:
        if self._plan.is_points:
            return ring(centre, self._plan.radii(name)[0])
        return rectangle(centre, self._plan.sizes.get(name, ONE_SQUARE))

    def _safe_for(self, name: Cell, positions: Sequence[tuple[int, int]]) -> tuple[int, ...]:
        seats = {
            seat
            for rule in self._captures
            for route, at in positions
            for seat in self._leads.seats[route]
            if rule.protects(seat, at, name)
        }
        return tuple(sorted(seats))
