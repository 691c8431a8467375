"""Any board for a terminal."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise

from boardrace.engine.route import Cell
from boardrace.engine.state import RaceState, pieces_of
from boardrace.languages.sentences import say, say_as, translate
from boardrace.languages.text import either, one_line
from boardrace.race.pictures.plan import Plan, places_of
from boardrace.render.special import signs
from boardrace.render.terminal import letter

_WIDEST, _TALLEST = 120, 40
_TALLEST_WITH_LINES = 10
_JOINTS = {(True, True): "+", (True, False): "|", (False, True): "-", (False, False): " "}
_OF_ICONS: Mapping[str | None, str] = {"cross": "x", "star": "%", "rosette": "%"}
_BASE, _HOME = say_as("place", "base"), say_as("place", "home")
_MEANINGS = signs.JUMPS | signs.MEANINGS
_MEANINGS |= {"x": say_as("sign", "cross"), "%": say_as("sign", "star"), "#": _HOME}


def draw(
    plan: Plan, state: RaceState, paint: Callable[[str, int], str], language: str | None
) -> str:
    """The map, its key and each player's pieces. A long line is folded; a large map is left out."""
    marks = {cell: _sign(plan, cell) or _plain(plan, cell) for cell in plan.squares}
    grid = _grid(plan)
    room = max(3, *map(len, marks.values()))
    named = max(map(len, plan.captions.values()), default=0)
    crowds = _crowds(plan, state)

    def shown(cell: Cell) -> str:
        name = plan.captions.get(cell, "").rjust(named)
        crowd = crowds.get(cell)
        if not crowd:
            return name + (marks[cell].ljust(room) if named else marks[cell].center(room))
        words = [word for word, _ in crowd]
        kept = len(words) if len("".join(words)) <= room else (room - 1) // len(words[0])
        rest = "+" if kept < len(words) else ""
        painted = "".join(paint(word, seat) for word, seat in crowd[:kept])
        return name + painted + rest.ljust(room - len("".join(words[:kept])))

    across = _WIDEST // (named + room + 1)
    is_folded = len(grid) == 1 and len(grid[0]) > across and plan.board.numbered
    if is_folded:
        grid = [grid[0][first : first + across] for first in range(0, len(grid[0]), across)]
    if len(grid) > _TALLEST or len(grid[0]) > across:
        return "\n".join(_hands(plan, state, paint, language))
    if len(grid) <= _TALLEST_WITH_LINES and plan.board._drawn_as == "squares" and not is_folded:
        rows = _with_lines(plan, grid, shown, named + room)
    else:
        rows = (" ".join(row) for row in _filled(grid, shown, named + room))
    return "\n".join(
        [
            *map(str.rstrip, rows),
            *_key(plan, marks, language),
            *_hands(plan, state, paint, language),
        ]
    )


def _sign(plan: Plan, cell: Cell) -> str:
    entry, icon, way = plan.entry_on(cell), plan.icon_on(cell), ""
    if cell in plan.special:
        squares, route, at = plan.special[cell]
        if at in squares.move_again:
            way = "&"
        elif at in squares.leads_to and not entry.move:
            kind = "^" if cell in plan.ladders else "v" if cell in plan.snakes else ">"
            way = kind + (plan.board.name_of(route, end) if (end := squares.leads_to[at]) else "0")
    return signs.of(entry, way) or ("*" if plan.words_on(cell) else _OF_ICONS.get(icon, ""))


def _plain(plan: Plan, cell: Cell) -> str:
    if any(route.home == {*route.positions_on(cell)} for route in plan.routes):
        return "#"
    if plan.board._drawn_as == "squares":
        return "" if cell in plan.captions else "."
    return "o" if plan.is_straight(cell, plan.neighbours[cell]) else "(O)"


def _key(plan: Plan, marks: Mapping[Cell, str], language: str | None) -> Iterator[str]:
    # After these comes the name of a cell, which may have any letter.
    used = [re.sub(r"(?<=[>^v])\w+?(?=z\d$|@?$)", "", mark) for mark in marks.values()]
    yield from signs.key(used, language, _MEANINGS)
    words = defaultdict(list)
    for cell in filter(plan.words_on, plan.squares):
        words[one_line(plan.words_on(cell, language))].append(plan.captions.get(cell, str(cell)))
    entries = [(sorted(each, key=lambda name: (len(name), name)), w) for w, each in words.items()]
    entries.sort(key=lambda entry: (len(entry[0][0]), entry[0][0]))
    if entries:
        yield "; ".join(
            f"{translate(either(names, 'and'), language)}: {label}" for names, label in entries
        )


def _crowds(plan: Plan, state: RaceState) -> dict[Cell, list[tuple[str, int]]]:
    crowds = defaultdict(list)
    for player, hand in enumerate(map(pieces_of, state.positions)):
        seat = plan._seat_of(state, player)
        for piece, at in enumerate(hand, 1):
            if at in (cells := plan.routes[seat].cells):
                crowds[cells[at]].append((f"{letter(player)}{piece if hand[1:] else ''}", seat))
    return crowds


def _hands(
    plan: Plan, state: RaceState, paint: Callable[[str, int], str], language: str | None
) -> Iterator[str]:
    for player, hand in enumerate(map(pieces_of, state.positions)):
        seat = plan._seat_of(state, player)
        ends = {0: _BASE, plan.routes[seat].finish: _HOME}
        places = [translate(ends[at], language) if at in ends else str(at) for at in hand]
        pieces = (f"{piece}:{place}" for piece, place in enumerate(places, 1))
        told = "  ".join(pieces) if hand[1:] else places[0]
        if player in state.resigned:
            told = translate(say("has left the game"), language)
        yield f"{paint(letter(player), seat)}  {told}"


def _grid(plan: Plan) -> list[list[Cell]]:
    """Cells are put in the rows and columns that their centres have."""
    places = places_of(plan.squares)
    columns, rows = (_slots({place[axis] for place in places}) for axis in (0, 1))
    grid: list[list[Cell]] = [
        [None] * (max(columns.values()) + 1) for _ in range(max(rows.values()) + 1)
    ]
    for (x, y), cell in places.items():
        grid[rows[y]][columns[x]] = cell
    return grid


def _slots(centres: set[float]) -> dict[float, int]:
    """A slot for each, in order, that keeps the gaps between them."""
    ordered = sorted(centres)
    slots = {ordered[0]: 0}
    for before, centre in pairwise(ordered):
        slots[centre] = slots[before] + max(1, round(centre - before))
    return slots


def _filled(
    grid: Sequence[Sequence[Cell]], shown: Callable[[Cell], str], width: int
) -> list[list[str]]:
    """A large cell is written once, in its middle."""
    places = defaultdict(list)
    for y, row in enumerate(grid):
        for x, cell in enumerate(row):
            places[cell].append((x, y))
    places.pop(None, None)
    filled = [[" " * width] * len(row) for row in grid]
    for cell, each in places.items():
        (left, top), (right, bottom) = each[0], each[-1]
        filled[(top + bottom) // 2][(left + right) // 2] = shown(cell)
    return filled


def _with_lines(
    plan: Plan, grid: Sequence[Sequence[Cell]], shown: Callable[[Cell], str], width: int
) -> Iterator[str]:
    """On a numbered board the lines are walls, which leave the way open."""

    def has_line(one: Cell, other: Cell) -> bool:
        return not (plan.is_open(one, other) if plan.board.numbered else one == other)

    edge = [None] * len(grid[0])
    rows = [[None, *row, None] for row in (edge, *grid, edge)]
    filled = _filled(grid, shown, width)
    for y, (above, row) in enumerate(pairwise(rows)):
        across = list(map(has_line, above, row))
        down = [[has_line(*pair) for pair in pairwise(each)] for each in (above, row)]
        joints = (
            _JOINTS[up or under, left or right]
            for up, under, (left, right) in zip(*down, pairwise(across), strict=True)
        )
        yield "".join(
            j + ("-" if line else " ") * width for j, line in zip(joints, across[1:], strict=True)
        )
        if y < len(grid):
            walls = ("|" if line else " " for line in down[1])
            yield "".join(wall + text for wall, text in zip(walls, [*filled[y], ""], strict=True))
