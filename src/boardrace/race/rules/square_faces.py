"""What a game's rules have its squares show."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import attrs

from boardrace.config.preset_words import label_on
from boardrace.config.special import SpecialSquare, is_trap, without_data
from boardrace.core.question import RIGHT, WRONG
from boardrace.engine.route import Cell, Route
from boardrace.languages.sentences import joined, say
from boardrace.race.bare import AnyRace
from boardrace.race.board import Board
from boardrace.race.rules.square_effects import SquareEffects
from boardrace.race.rules.squares import Squares
from boardrace.render.special.faces import OFF_THE_BOARD, PLAIN, End, Face


class Jumps(NamedTuple):
    """Each is from the cell where it starts to the cell where it ends."""

    ladders: dict[Cell, Cell]
    snakes: dict[Cell, Cell]


def cells_on(board: Board, route: Route) -> Mapping[int, Cell]:
    """The cell at each position. A finish that has a number is drawn as one."""
    if route.finish not in route.cells and board.number_at(route, route.finish):
        return {**route.cells, route.finish: route.finish}
    return route.cells


def _special_routes(rules: AnyRace) -> Iterator[tuple[Squares, Route]]:
    """Each `Squares`, with each route that it is for."""
    for rule in rules.rules:
        if isinstance(rule, Squares):
            yield from ((rule, route) for route in rule.routes_on(rules.board))


def jumps_of(rules: AnyRace) -> Jumps:
    found = Jumps({}, {})
    for squares, route in _special_routes(rules):
        cells = cells_on(rules.board, route)
        for at, end in squares.jumps.items():
            if at in cells and end in cells:
                kind = found.ladders if squares.is_good(at) else found.snakes
                kind.setdefault(cells[at], cells[end])
    return found


def marks_of(rules: AnyRace) -> dict[Cell, list[str]]:
    """What rules other than `Squares` mark each cell with. An empty mark asks for its name."""
    found = defaultdict(list)
    for rule in rules.rules:
        marks = {} if isinstance(rule, Squares) else rule.marks(rules)
        for route in rules.board.routes if marks else ():
            cells = cells_on(rules.board, route)
            for at in marks.keys() & cells.keys():
                found[cells[at]].append(marks[at])
    return found


def keys_of(rules: AnyRace) -> dict[Cell, SpecialSquare]:
    """Each special square, as the board was given it, or else as the first `Squares` has it."""
    found = dict(rules.board._special)
    for squares, route in _special_routes(rules):
        cells = cells_on(rules.board, route)
        for at in squares.special.keys() & cells.keys():
            found.setdefault(cells[at], squares.special[at])
    return found


def faces_of(rules: AnyRace, marks: Mapping[Cell, Sequence[str]]) -> dict[Cell, Face]:
    """The face of each cell that has one. Where routes differ, it is that of the first."""
    board = rules.board
    faces: dict[Cell, Face] = {}
    for squares, route in _special_routes(rules):
        cells = cells_on(board, route)
        for at in (*squares.special, *squares.move_again):
            if at in cells and cells[at] not in faces and not _has_only_data(squares, at):
                faces[cells[at]] = _face(rules, squares, route, at, cells[at])
    for cell, icon in board.icons.items():
        faces[cell] = attrs.evolve(faces.get(cell, PLAIN), icon=icon)
    faces |= _with_other_keys(rules, faces)
    for cell, square in board._squares.items():
        if square.label or square.star:
            faces[cell] = _marked(
                faces.get(cell, PLAIN), [square.label, "*" if square.star else ""]
            )
    for cell, words in marks.items():
        faces[cell] = _marked(faces.get(cell, PLAIN), words)
    return faces


def _has_only_data(squares: Squares, at: int) -> bool:
    """Such a square looks like a plain one, since its data is never shown."""
    keys = squares.special.get(at, PLAIN.keys)
    return at not in squares.move_again and without_data(keys) == PLAIN.keys


def _with_other_keys(rules: AnyRace, faces: Mapping[Cell, Face]) -> dict[Cell, Face]:
    """The faces of squares that have a key which `Squares` leaves to other rules."""
    board, found = rules.board, {}
    unsafe = (cell for cell in board.icons if not board._special.get(cell, PLAIN.keys).safe)
    other_icons = {None, *(board.icons[cell] for cell in unsafe)}
    for cell, square in board._special.items():
        seats = tuple(seat - 1 for seat in square.seats if seat <= rules._most_seats)
        if seats or (not square.seats and (square.safe or is_trap(square))):
            face = faces.get(cell, PLAIN)
            keys = attrs.evolve(
                face.keys, trap=square.trap, freed_by_passing=square.freed_by_passing
            )
            # An icon that only safe squares have says it well enough.
            says_safe = square.safe and face.icon in other_icons
            found[cell] = attrs.evolve(face, keys=keys, seats=seats, says_safe=says_safe)
    return found


def _face(rules: AnyRace, squares: SquareEffects, route: Route, at: int, cell: Cell) -> Face:
    board, keys = rules.board, squares.special.get(at, PLAIN.keys)
    stops: tuple[End, ...] = ()
    if keys.move is not None:
        stops = (End(route.cells.get(squares.leads_to[at]), "", keys.move),)
    elif at in squares.via:
        stops = _ends(board, route, at, [*squares.via[at], squares.leads_to[at]])
    elif keys.go_to is not None:
        stops = (_end(board, route, at, squares.leads_to[at]),)
    exits = squares.exits.get(at, {}).items()
    after = ((answer, squares.after(at, answer)) for answer in (RIGHT, WRONG))
    return Face(
        keys=without_data(keys),
        words=label_on(rules.config, cell, keys.label) if keys.label else "",
        is_good=squares.is_good(at),
        stops=stops,
        exits=tuple((roll, _ends(board, route, at, [end])[0]) for roll, end in exits),
        moves_again=at in squares.move_again,
        after=tuple((key, _face(rules, each, route, at, cell)) for key, each in after if each),
    )


def _ends(board: Board, route: Route, at: int, positions: Sequence[int]) -> tuple[End, ...]:
    """As in the rule sheet, steps forward do for names where each seat has a route of its own."""
    ends = tuple(_end(board, route, at, end) for end in positions)
    steps = [0, *(end.steps for end in ends)]
    if steps == [0, 1] or (board.routes[1:] and steps == sorted({*steps})):
        return tuple(end._replace(name="") for end in ends)
    return ends


def _end(board: Board, route: Route, at: int, end: int) -> End:
    if not end:
        return OFF_THE_BOARD
    cell = route.cells.get(end, end if board.number_at(route, end) else None)
    name = say("Home") if cell is None else joined([board.name_of(route, end)])
    steps = route.steps_left(at) - route.steps_left(end)
    return End(cell, name, steps)


def _marked(face: Face, marks: Sequence[str]) -> Face:
    words = [face.words, *(say(mark) for mark in dict.fromkeys(marks) if mark not in ("", "*"))]
    icon = face.icon or ("star" if "*" in marks else None)
    return attrs.evolve(face, words=joined(filter(None, words)), icon=icon)
