"""Where each position of a route leads, as the routes and the rules have it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boardrace.core.question import RIGHT, WRONG
from boardrace.engine.route import Route
from boardrace.race.bare import AnyRace
from boardrace.race.rules.finishing import CaptureBeforeHome
from boardrace.race.rules.square_effects import SquareEffects, all_squares
from boardrace.race.rules.stars import Stars
from boardrace.render.places import LinkKind


class Lead(NamedTuple):
    """One way on from a position. The last of its `stops` is the position at which it ends."""

    kind: LinkKind
    stops: Sequence[int]
    seats: Sequence[int]


class Leads:
    """It answers for one position at a time, since a board may have 100,000.

    Attributes:
        seats: For each route, the seats that take it.
    """

    def __init__(self, rules: AnyRace) -> None:
        self._board, self._squares = rules.board, all_squares(rules)
        self._stars = [rule for rule in rules.rules if isinstance(rule, Stars)]
        self._laps = [rule.laps for rule in rules.rules if isinstance(rule, CaptureBeforeHome)]
        routes = len(rules.board.routes)
        self.seats = [range(route, rules._most_seats, routes) for route in range(routes)]

    def from_position(self, route_number: int, at: int) -> Iterator[Lead]:
        route, seats = self._board.routes[route_number], self.seats[route_number]
        for way in (route, *(laps[route] for laps in self._laps)):
            for path in filter(None, way.paths(at, 1)):
                yield Lead(self._kind_of_step(route, at, path[0]), path, seats)
        if at in route.back:
            yield Lead("back", [route.back[at]], seats)
        for stars in self._stars:
            if at in stars.next_star:
                yield Lead("jump", [stars.next_star[at]], seats)
        for squares in self._squares:
            if at in squares.leads_to or at in squares.special:
                own = [seat for seat in seats if squares.is_for(route, seat)]
                yield from _jumps(squares, route, at, own)

    def _kind_of_step(self, route: Route, at: int, end: int) -> LinkKind:
        if at == 0:
            return "enter"
        return "step" if end in route.cells or self._board.number_at(route, end) else "finish"


def _jumps(squares: SquareEffects, route: Route, at: int, seats: Sequence[int]) -> Iterator[Lead]:
    if at in squares.leads_to:
        stops = [*squares.via.get(at, ()), squares.leads_to[at]]
        if at in squares.jumps:
            yield Lead("ladder" if squares.is_good(at) else "snake", stops, seats)
        else:
            yield Lead("jump", stops, seats)
    for answer in (RIGHT, WRONG):
        if effects := squares.after(at, answer):
            yield from _jumps(effects, route, at, seats)
    for end in squares.exits.get(at, {}).values():
        if end != route.after(at, 1):
            yield Lead("jump", [end], seats)
