"""A Ludo board as routes. Every seat's are alike, and a square's name counts from every start."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from itertools import pairwise

import attrs

from boardrace.config.cells import HOME, Cell
from boardrace.config.special import SpecialSquare
from boardrace.games.course import Course
from boardrace.games.keys import Rules
from boardrace.games.ludo.board import LudoBoard
from boardrace.games.ludo.pictures.layout import Layout
from boardrace.languages.sentences import say, say_count
from boardrace.languages.text import either
from boardrace.race import Board, Route


class LudoCourse(Course):
    """
    Attributes:
        places: Every progress that a piece can have.
        goal: The least progress at which a piece counts towards the finish.
    """

    size_keys = ("board.home_column", "board.track_per_seat", "board.seats")

    def __init__(self, board: LudoBoard, has_laps: bool) -> None:
        self._board, self._last = board, board.column.start - 1
        self._skipped = range(-board.skipped_squares if has_laps else 0, 0)
        self.places = range(self._skipped.start, board.home + (board.finish == "home"))
        self.goal = board.home if board.finish == "home" else board.column.start
        self.routes = [self._route(seat) for seat in range(board.seats)]
        self.pieces, self.pieces_out = board.pieces, board.pieces_out
        self.special, self.safe = dict(board.special.items()), board.safe_squares
        self.longest_bounce = board.home_column
        stars = [at for at in range(1, self._last + 1) if (at - 1) % board.arm in board.stars]
        self.stars = dict(pairwise([*stars, board.home]))

    def _route(self, seat: int) -> Route:
        board, skipped = self._board, self._skipped
        cells = {
            at: (seat, at) if at in board.column else board.track_square(seat, at)
            for at in self.places
            if at not in (0, board.home)
        }
        return Route(
            cells,
            lines=[range(self.places.stop), (*skipped, 1)],
            back={skipped.start: self._last} if skipped else {},
            home=range(self.goal, self.places.stop),
        )

    def board(self) -> Board:
        return _Cross(self._board, self.routes, self.special)

    def positions(self, route: Route, name: Cell) -> Sequence[int]:
        if self.absent([name]):
            return []
        squares = range(int(name), self._board.track, self._board.arm)
        return sorted(at for square in squares for at in route.positions_on(square))

    def absent(self, names: Sequence[Cell]) -> str | None:
        for name in (name for name in names if name not in range(self._board.arm)):
            return (
                f"{name} is not an offset from 0 to {self._board.arm - 1}; offsets count from "
                "every seat's start square, which is 0"
            )
        return None

    def _end_on(self, route: Route, at: int, name: Cell) -> int | None:
        """An end counts from the same start square as the square that leads to it."""
        if isinstance(name, str):
            return None
        return route.after(at, name - self._offset(at)) or None

    def _name_of(self, route: Route, at: int) -> Cell:
        return self._offset(at) if isinstance(route.cells.get(at), int) else HOME

    def _offset(self, at: int) -> int:
        return (self._board.track_square(0, at) or 0) % self._board.arm

    def opening(self, route: Route, name: Cell) -> int | None:
        return self._end_on(route, 1, name)

    def by_position(self, route: Route, at: int, square: SpecialSquare) -> SpecialSquare:
        if isinstance(square.go_to, int) and square.go_to and not square.via:
            # As steps, it reads the same on every arm.
            square = attrs.evolve(square, go_to=None, move=square.go_to - self._offset(at))
        return super().by_position(route, at, square)

    def players(self, keys: Rules) -> Sequence[int]:
        if keys.teams and not keys.players:
            return range(4, self._board.seats + 1, 2)
        return super().players(keys)

    def track(self, route: Route) -> Sequence[int]:
        return range(1, self._last + 1)

    def lap(self, route: Route) -> tuple[int, Sequence[int]]:
        return self._last, (*self._skipped, 1)


class _Cross(Board):
    """The track's cells are numbers from 0, and a column's are a seat with a progress."""

    def __init__(
        self, board: LudoBoard, routes: Sequence[Route], special: Mapping[Cell, SpecialSquare]
    ) -> None:
        self._board, self._layout = board, Layout(board)
        self._has_names = any(square.label or square.question for square in special.values())
        squares = {at: keys for at in range(board.track) if (keys := special.get(at % board.arm))}
        icons = {at: square.icon for at, square in squares.items() if square.icon}
        numbers = self._layout.numbers()
        super().__init__({}, routes, numbers=numbers, icons=icons, special=dict(squares.items()))

    def name_of(self, route: Route, at: int) -> str:
        cell = route.cells.get(at)
        if not isinstance(cell, int):
            return str(at)
        return str(self.number_at(route, at) or cell % self._board.arm)

    def on(self, cells: Collection[Hashable]) -> str:
        arm = self._board.arm
        offsets = sorted({cell % arm for cell in cells if isinstance(cell, int)})
        if len(cells) != len(offsets) * self._board.seats:
            return super().on(cells)
        start = say("on any start square")
        if not (others := [offset for offset in offsets if offset]):
            return start
        marked = say_count(
            "on any square that is {steps} step after a start square",
            "on any square that is {steps} steps after a start square",
            max(others),
            steps=either(others),
        )
        return either([start, marked]) if 0 in offsets else marked

    def sentences(self) -> Iterator[str]:
        board = self._board
        if self._layout.is_clockwise:
            yield say(
                "Pieces go clockwise round the track, which has {squares} squares.",
                squares=board.track,
            )
        else:
            yield say(
                "Pieces go anticlockwise round the track, which has {squares} squares.",
                squares=board.track,
            )
        if self._has_names and not self._layout.numbers():
            yield say("A square's number counts the steps from each start square.")
        yield say_count(
            "When a piece is one step short of a full lap, it turns into your own home column.",
            "When a piece is {count} steps short of a full lap, it turns into your own home "
            "column.",
            board.skipped_squares + 1,
        )
        yield say_count(
            "It has one square, and nobody else can go there.",
            "It has {count} squares, and nobody else can go there.",
            board.home_column,
        )
        if board.finish == "home":
            yield say("Home is one step past the column.")
        else:
            yield say("A piece that is in the column is home.")
