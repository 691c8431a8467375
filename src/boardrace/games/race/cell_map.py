"""From the keys of `[board]` to cells and routes, with whatever is wrong with them."""

from collections.abc import Iterator, Sequence
from typing import Any

from boardrace.config.report import Conflict, first_problems, nearest
from boardrace.config.trust import is_trusted
from boardrace.core.errors import ConfigError, Problem, SetupError
from boardrace.games.race.cells import HOME, START, Cell, cells_in, rows_of
from boardrace.games.race.special import leads_on
from boardrace.languages.text import brief, either
from boardrace.race import Route
from boardrace.render.maps import shaped, squares_of

_KEYS = tuple(f"board.{key}" for key in ("map", "squares", "routes", "forks", "home_squares"))
_MOST_NAMED = 10


class CellMap:
    """A board's cells, and the routes over them.

    Attributes:
        squares: Where each cell is.
        routes: One for all, or one for each seat.
        is_numbered: Whether each cell's name is its position.

    Raises:
        ConfigError: The keys do not fit together.
    """

    def __init__(self, board: Any) -> None:
        self._board = board
        rows = (
            rows_of(board.map) if board.map else shaped(board.shape, board.squares, board.columns)
        )
        try:
            self.squares = squares_of(rows)
        except SetupError as error:
            raise ConfigError([Problem("board.map", str(error))]) from None
        mains = list(map(cells_in, board.routes)) or [self._by_number()]
        self._forks = list(map(cells_in, board.forks))
        _refuse(self._missing_cells(mains))
        are_numbers = all(type(cell) is int for cell in self.squares)
        self.is_numbered = are_numbers and not mains[1:] and len({*mains[0]}) == len(mains[0])
        self._used_forks: set[int] = set()
        self.routes = list(map(self._route, mains))
        _refuse(self._layout_problems())
        _refuse(self._square_problems())

    def places(self, route: Route, cell: Cell) -> Sequence[int]:
        """The positions of a cell on a route. `home` is its finish, and 0 its start."""
        if cell == 0 or (cell == START and START not in self.squares):
            return [0]
        return [route.finish] if cell == HOME else route.positions_on(cell)

    def leads_to(self, route: Route, at: int, cell: Cell) -> int:
        """The position of a cell, or the nearest if the route passes it twice."""
        return min(self.places(route, cell), key=lambda end: abs(end - at))

    def _by_number(self) -> list[Cell]:
        numbers: list[Cell] = list(range(1, len(self.squares) + 1))
        if numbers[1:] and {*numbers} == {*self.squares}:
            return numbers
        if numbers[1:] and all(type(cell) is int for cell in self.squares):
            lacking = next(number for number in numbers if number not in self.squares)
            cause = f"it has no square {lacking}; number the cells from 1, or add routes"
        else:
            cause = 'it needs a route of two cells or more, such as routes = ["a1-a4 b1"]'
        raise ConfigError([Conflict("board.map", cause, *_KEYS)])

    def _missing_cells(self, mains: Sequence[Sequence[Cell]]) -> Iterator[Problem]:
        for cell in (cell for cell in self.squares if type(cell) is int and cell < 1):
            yield Problem("board.map", f"no cell can be {cell}; pieces wait at 0, off the board")
        for key, ways in (("routes", mains), ("forks", self._forks)):
            for number, way in enumerate(ways, 1):
                if HOME in way[:-1]:
                    yield Problem(f"board.{key}", f"item {number}: only its last cell can be home")
                elif absent := self._not_on_the_map(way, HOME):
                    yield _conflict(key, f"item {number}: {self._absent(absent)}")

    def _not_on_the_map(self, cells: Sequence[Cell], *allowed: Cell | None) -> list[Cell]:
        return [cell for cell in cells if cell not in self.squares and cell not in allowed]

    def _absent(self, cells: Sequence[Cell]) -> str:
        if not self._board.map:
            return f"there is no square {cells[0]}; they run from 1 to {self._board.squares}"
        near = nearest(cells[0], map(str, self.squares))
        guess = f"; the nearest is {near}" if near else ""
        return f"{_listed(cells)} not on the map{guess}"

    def _route(self, main: Sequence[Cell]) -> Route:
        """Positions count along the route, then along each fork, and then comes the finish."""
        homes = self._board.home_squares
        if main[-1] == HOME and HOME not in self.squares:
            main, homes = main[:-1], 0
        elif homes is None:
            homes = int(self.is_numbered or main[-1] == HOME)
        if homes >= len(main):
            raise ConfigError([_conflict("home_squares", "that leaves no cell to race over")])
        cells: dict[int, Cell] = {}

        def added(cell: Cell) -> int:
            at = int(cell) if self.is_numbered else len(cells) + 1
            cells[at] = cell
            return at

        lines, off = [[0, *map(added, main)]], -1  # The finish is numbered once all cells are.
        if not homes:
            lines[0] += [off]
        for number, fork in enumerate(self._forks):
            # Where a route passes a cell twice, a fork leaves at the first and joins at the last.
            first = {cell: at for at, cell in reversed(cells.items())}
            last = {cell: at for at, cell in cells.items()}
            last[HOME] = lines[0][-1]
            if all(cell in last for cell in (fork[0], fork[-1])):
                self._used_forks.add(number)
                first |= {cell: added(cell) for cell in fork[1:-1] if cell not in first}
                lines.append([*(first[cell] for cell in fork[:-1]), last[fork[-1]]])
        finish = max(cells) + 1
        lines = [[finish if at == off else at for at in line] for line in lines]
        last = {cell: at for at, cell in cells.items()}
        step_back = self._board.step_back
        back = {at: last[step_back[c]] for at, c in cells.items() if step_back.get(c) in last}
        home = lines[0][-homes:] if homes else ()
        return Route(cells, lines=list(map(_as_range, lines)), back=back, home=home)

    def _layout_problems(self) -> Iterator[Problem]:
        board = self._board
        for number, fork in enumerate(self._forks):
            if number not in self._used_forks:
                message = f"{fork[0]} and {fork[-1]} must be on one route, or on a fork before it"
                yield _conflict("forks", f"item {number + 1}: {message}")
            elif len({*fork}) < len(fork):
                yield Problem("board.forks", f"item {number + 1}: it passes a cell twice")
            elif any(
                route.cells.get(at) in fork[:-1] for route in self.routes for at in route.home
            ):
                yield _conflict("forks", f"item {number + 1}: no way can lead out of home")
        on_a_route = {cell for route in self.routes for cell in route.cells.values()}
        idle = [cell for cell in self.squares if cell not in on_a_route]
        if idle and len(self._used_forks) == len(self._forks):
            fix = "put it on a route or a fork"
            if board.map:
                fix += ", or write . for a gap"
            yield _conflict("map" if board.map else "routes", f"{_listed(idle)} on no route; {fix}")
        for start, end in board.step_back.items():
            if start == end or not any({start, end} <= {*r.cells.values()} for r in self.routes):
                yield _conflict("step_back", f"{start} and {end} must be two cells of one route")
            elif not is_trusted():  # A save opens as it was played.
                for route, at in self._passing(start):
                    if not route.positions_on(end):
                        yield _conflict("step_back", self._never_comes_to(route, at, end))
        if board.shape == "line" and board.columns:
            yield Problem("board.columns", "a line is one row, so it has no columns to set")
        if board.pieces_out > board.pieces:
            message = f"{board.pieces_out} is more than the {board.pieces} that a player has"
            yield Conflict("board.pieces_out", message, "board.pieces")
        rows = [
            route.cells[at] for route in self.routes if len(route.home) > 1 for at in route.home
        ]
        owners = (sum(len(route.positions_on(cell)) for route in self.routes) for cell in rows)
        if rows and (not self.routes[1:] or max(owners) > 1):
            yield _conflict("home_squares", "a row of home squares must be one seat's alone")

    def _square_problems(self) -> Iterator[Problem]:
        board = self._board
        for key, jumps in (("ladders", board.ladders), ("snakes", board.snakes)):
            for start, end in jumps.items():
                if fault := self._jump_fault(start, end, key):
                    yield _conflict(f"{key}.{start}", fault)
        for cell in board.special:
            if fault := self._special_fault(cell):
                yield _conflict(f"special.{cell}", fault)

    def _jump_fault(self, start: int, end: int, key: str) -> str | None:
        if absent := self._not_on_the_map([start, end]):
            return self._absent(absent)
        if key == "snakes" and start in self._board.ladders:
            return f"square {start} starts two jumps; keep one of them"
        for route, at in self._passing(start):
            if fault := self._leading_fault(route, at, end):
                return fault
            if route.is_forward(at, self.leads_to(route, at, end)) != (key == "ladders"):
                way, kind = ("back", "snake") if key == "ladders" else ("forward", "ladder")
                return f"{start} to {end} goes {way}, so it is a {kind} or its ends are swapped"
        return None

    def _special_fault(self, cell: Cell) -> str | None:
        entry, board = self._board.special[cell], self._board
        leads = leads_on(entry)
        absent = self._not_on_the_map([cell])
        absent += self._not_on_the_map([entry.go_to], None, 0, START, HOME)
        if absent:
            return self._absent(absent)
        if (leads or entry.trap) and cell in (*board.ladders, *board.snakes):
            return f"a snake or a ladder starts on {cell}, so no key can move or hold a piece there"
        for route, at in self._passing(cell):
            acts = leads or entry.trap or entry.miss_turns or entry.roll_again or entry.question
            if at in route.home and acts:
                return f"{cell} is home, which can have no effect and no question"
            if entry.go_to is not None and (fault := self._leading_fault(route, at, entry.go_to)):
                return fault
            if entry.move is not None and route.after(at, entry.move) in (None, at):
                return f"move = {entry.move} must lead elsewhere, and not past either end"
        if entry.question and entry.go_to and self._leads_both_ways(cell, entry.go_to):
            return (
                f"{entry.go_to} is ahead for some pieces and behind for others, so no one answer "
                "leads there; use move, or remove the question"
            )
        return None

    def _leads_both_ways(self, cell: Cell, end: Cell) -> bool:
        passing = self._passing(cell)
        return len({way.is_forward(at, self.leads_to(way, at, end)) for way, at in passing}) > 1

    def _leading_fault(self, route: Route, at: int, end: Cell) -> str | None:
        start = route.cells[at]
        if at in route.home:
            return f"{start} is home, where no jump may start; move or remove it"
        if end == start:
            return f"{start} to {end} goes nowhere; remove it"
        if not self.places(route, end):
            return self._never_comes_to(route, at, end)
        return None

    def _never_comes_to(self, route: Route, at: int, end: Cell) -> str:
        number = self.routes.index(route) + 1
        return f"route {number} passes {route.cells[at]}, but never comes to {end}"

    def _passing(self, cell: Cell) -> list[tuple[Route, int]]:
        return [(route, at) for route in self.routes for at in route.positions_on(cell)]


def _as_range(line: list[int]) -> Sequence[int]:
    """A route searches its lines at every step, which takes no time in a range."""
    straight = range(line[0], line[0] + len(line))
    return straight if line == list(straight) else line


def _conflict(key: str, message: str) -> Problem:
    return Conflict(f"board.{key}", message, *_KEYS)


def _listed(cells: Sequence[object]) -> str:
    names = list(dict.fromkeys(map(brief, cells)))
    more = [f"{len(names) - _MOST_NAMED} more"] if names[_MOST_NAMED:] else []
    return f"{either([*names[:_MOST_NAMED], *more], 'and')} {'are' if names[1:] else 'is'}"


def _refuse(problems: Iterator[Problem]) -> None:
    if found := list(dict.fromkeys(first_problems(problems))):
        raise ConfigError(found)
