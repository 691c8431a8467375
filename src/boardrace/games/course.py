"""A game's `[board]` as the keys see it: routes, and what is on their squares."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import cast

import attrs

from boardrace.config.cells import HOME, NEXT, START, Cell
from boardrace.config.special import SpecialSquare, after_answers, with_answers
from boardrace.core.frozen_map import FrozenMap
from boardrace.games.keys import Rules
from boardrace.race import Board, Route


class Course(ABC):
    """Each game makes one from its `[board]`. A *name* is what a config calls a square.

    Attributes:
        routes: One for all, or one for each seat.
        pieces: How many each player has.
        pieces_out: How many of them begin on the start square.
        special: The special squares, by name.
        ladders: From the name of each foot to that of its top.
        snakes: From the name of each head to that of its tail.
        safe: The names of the squares that are safe, besides special ones.
        stars: From the position of each star to where a piece jumps from it.
        longest_bounce: The furthest that a piece may bounce, if there is a limit.
        size_keys: The keys that say which squares there are.
    """

    routes: Sequence[Route]
    pieces: int
    pieces_out: int = 0
    special: Mapping[Cell, SpecialSquare]
    ladders: Mapping[int, int] = FrozenMap()
    snakes: Mapping[int, int] = FrozenMap()
    safe: Collection[Cell] = ()
    stars: Mapping[int, int] = FrozenMap()
    longest_bounce: int | None = None
    size_keys: tuple[str, ...]

    @abstractmethod
    def board(self) -> Board:
        """The routes, with what the picture and the rule sheet need."""

    @abstractmethod
    def positions(self, route: Route, name: Cell) -> Sequence[int]:
        """The positions at which a route is on a square."""

    @abstractmethod
    def absent(self, names: Sequence[Cell]) -> str | None:
        """What to say if the board lacks any of these squares."""

    def names(self) -> Iterable[Cell]:
        """Those of the squares that can be special."""
        return dict.fromkeys(
            self._name_of(route, at) for route in self.routes for at in route.cells
        )

    def special_at(self, route: Route, at: int) -> SpecialSquare | None:
        return self.special.get(self._name_of(route, at))

    def _name_of(self, route: Route, at: int) -> Cell:
        return cast("Cell", route.cells.get(at, HOME))

    def has(self, name: Cell) -> bool:
        return not self.absent([name])

    def leads_to(self, route: Route, at: int, name: Cell) -> int | None:
        """Where a square at this position leads, if it names that as its end. 0 is the base."""
        if name == 0 or (name == START and not self.has(START)):
            return 0
        if name == NEXT and not self.has(NEXT):
            return route.after(at, 1)
        return route.finish if name == HOME else self._end_on(route, at, name)

    def _end_on(self, route: Route, at: int, name: Cell) -> int | None:
        """Where a route passes a square twice, the nearest is meant."""
        return min(self.positions(route, name), key=lambda end: abs(end - at), default=None)

    def jumps(self, route: Route, without: Collection[Cell]) -> dict[int, int]:
        """The snakes and ladders by a route's positions, but for those that start on some names."""
        return {
            at: self.leads_to(route, at, end) or 0
            for name, end in {**self.ladders, **self.snakes}.items()
            for at in self.positions(route, name)
            if name not in without
        }

    def opening(self, route: Route, name: Cell) -> int | None:
        """Where a roll in `opening_rolls` leads."""
        return min(self.positions(route, name), default=None)

    def by_position(self, route: Route, at: int, square: SpecialSquare) -> SpecialSquare:
        """A special square, with positions of this route in place of the names that it has."""
        if after := after_answers(square):
            after = {answer: self.by_position(route, at, each) for answer, each in after.items()}
            square = with_answers(square, after)
        if square.go_to is None and not square.exits:
            return square
        return attrs.evolve(
            square,
            go_to=None if square.go_to is None else self.leads_to(route, at, square.go_to),
            via=tuple(self.leads_to(route, at, name) or 0 for name in square.via),
            exits={roll: self.leads_to(route, at, end) or 0 for roll, end in square.exits.items()},
        )

    def passing(self, name: Cell, seats: Collection[int] = ()) -> Iterator[tuple[Route, int]]:
        """Each route and position on a square. `seats` count from 1, and none means all."""
        for seat, route in enumerate(self.routes, 1):
            if seat in seats or not (seats and self.routes[1:]):
                yield from ((route, at) for at in self.positions(route, name))

    def players(self, keys: Rules) -> Sequence[int]:
        """Each number that can play."""
        counts = keys.players or range(1, (len(self.routes) if self.routes[1:] else 4) + 1)
        # Nobody captures alone.
        return [count for count in counts if count > 1 or not keys.capture_before_home]

    def seats(self, keys: Rules) -> int:
        return len(self.routes) if self.routes[1:] else self.players(keys)[-1]

    @property
    def first(self) -> int:
        """The position of the start square."""
        return self.routes[0].paths(0, 1)[0][0]

    def start_on(self, keys: Rules) -> Sequence[Sequence[int]]:
        """Where the pieces that do not wait begin: for each seat, or else for all."""
        if not isinstance(keys.start_on, int):
            return keys.start_on[: self.seats(keys)]
        return [[keys.start_on] * self.pieces if keys.start_on else [self.first] * self.pieces_out]

    def track(self, route: Route) -> Sequence[int]:
        """A route's positions, from the first that it shares with another to the last."""
        way = [at for at in route.paths(0, len(route.places))[0] if at not in route.home]
        others = [other for other in self.routes if other is not route]
        shared = [
            place
            for place, at in enumerate(way)
            if any(other.positions_on(route.cells[at]) for other in others)
        ]
        return way[shared[0] : shared[-1] + 1] if shared else way

    def lap(self, route: Route) -> tuple[int, Sequence[int]]:
        """Where a piece turns for home, and its way from there to go round again."""
        track = self.track(route)
        is_a_ring = len(track) > 1 and route.cells[track[0]] == route.cells[track[-1]]
        return track[-1], track[1:2] if is_a_ring else track[:1]
