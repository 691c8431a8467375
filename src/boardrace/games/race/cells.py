"""The names of cells as a file writes them: alone, in a row, and on a map."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Any, TypeAlias

from boardrace.config.values import Unreadable, entries, items, number_in
from boardrace.core.frozen_map import FrozenMap
from boardrace.languages.text import brief

MOST_CELLS = 1000
LONGEST_SIDE = 60
MOST_WAYS = 12
HOME, START = "home", "start"

Cell: TypeAlias = int | str
"""A number, or a name in lower case."""

_NAME = re.compile(r"[^\W_]{1,12}")
_RANGE = re.compile(r"([^\W\d_]{0,12})(\d{1,9})-(\1)?(\d{1,9})")
_BETWEEN = re.compile(r"(?:[\s,;|>\u2192]|->)++")
_DASH = re.compile(r"(?<=\w) ?(?:[-\u2013\u2014\u2026]|\.\.) ?(?=\w)")
_COLUMN_MARK = re.compile(r"[,;|\t]")
_LONGEST_TEXT = 100_000
_AS_ONE_TEXT = 'write each way as one text, such as "a1-a4 b1"'


def cell_of(value: object) -> Cell:
    if (number := number_in(value)) is not None:
        return number
    if not isinstance(value, str) or not _NAME.fullmatch(name := value.strip().casefold()):
        raise Unreadable(
            f"{brief(value)} is not a cell's name, which is up to 12 letters and digits"
        )
    return re.sub(r"(?<=\D)0+(?=\d+$)", "", name)


def in_order(cell: Cell) -> tuple[int, str]:
    return len(str(cell)), str(cell)


def cells_in(value: object) -> list[Cell]:
    """The cells of a row such as `"a1-a4 m1 m2"`, where a range may run either way."""
    cells: list[Cell] = []
    if not (words := _cells_and_ranges(value)):
        raise Unreadable("it names no cell")
    for word in words:
        if match := _RANGE.fullmatch(word.casefold()):
            first, last = int(match[2]), int(match[4])
            numbers = range(first, last + 1) if first <= last else range(first, last - 1, -1)
            cells += [cell_of(f"{match[1]}{number}") for number in numbers[: MOST_CELLS + 1]]
        elif "-" in word:
            raise Unreadable(f"{brief(word)} is not a range; write one such as a1-a4, or 8-1")
        else:
            cells.append(cell_of(word))
        if len(cells) > MOST_CELLS:
            raise Unreadable(f"this is past the limit of {MOST_CELLS:,} cells")
    return cells


def rows_of(lines: tuple[str, ...]) -> list[list[Cell | None]]:
    return [[None if word == "." else cell_of(word) for word in line.split()] for line in lines]


def _text(value: object) -> str:
    parts = items(value)
    if parts is not None and len(parts) <= MOST_CELLS:
        value = " ".join(part if isinstance(part, str) else str(cell_of(part)) for part in parts)
    elif not isinstance(value, str) and parts is None:
        value = str(cell_of(value))
    if not isinstance(value, str) or len(value) > _LONGEST_TEXT:
        raise Unreadable(f"this is past the limit of {MOST_CELLS:,} cells")
    return value


def _words(text: str) -> list[str]:
    return [word for word in _BETWEEN.split(text) if word]


def _cells_and_ranges(value: object) -> list[str]:
    return _words(_DASH.sub("-", _text(value)))


def _places(lines: Sequence[str]) -> list[list[str]]:
    """The words of each row. In a table pasted from a spreadsheet, an empty field is a gap."""
    table = [[field.strip() for field in _COLUMN_MARK.split(line)] for line in lines]
    is_even = len({len(row) for row in table}) == 1
    if not is_even or any(_BETWEEN.search(field) for row in table for field in row):
        return list(map(_words, lines))
    used = [x for x, column in enumerate(zip(*table, strict=True)) if any(column)]
    return [row[used[0] : used[-1] + 1] for row in table]


class MapRows:
    """Reads `map`: one text of several lines, or a list of rows."""

    def read(self, value: object) -> tuple[str, ...]:
        if isinstance(value, str) and len(value) > _LONGEST_TEXT:
            raise Unreadable(self._too_large())
        given = (
            value.splitlines() if isinstance(value, str) else items(() if value is None else value)
        )
        if given is None:
            raise Unreadable(f"expected rows of names, between triple quotes, not {brief(value)}")
        lines = list(islice(filter(_words, map(self._line, given)), LONGEST_SIDE + 1))
        if len(lines) > LONGEST_SIDE or sum(map(len, lines)) > _LONGEST_TEXT:
            raise Unreadable(self._too_large())
        rows: list[str] = []
        for words in _places(lines):
            if len(words) > LONGEST_SIDE:
                raise Unreadable(self._too_large())
            try:
                rows.append(" ".join(self._names(words)))
            except Unreadable as error:
                raise Unreadable(f"row {len(rows) + 1}: {error}") from None
        if len({*" ".join(rows).split()} - {"."}) > MOST_CELLS:
            raise Unreadable(self._too_large())
        return tuple(rows)

    def _line(self, row: object) -> str:
        if (places := items(row)) is not None:
            row = ["." if place in (None, "") else place for place in places]
        return _text("" if row is None else row).partition("#")[0]

    def _names(self, words: list[str]) -> Iterator[str]:
        for word in words:
            yield str(cell_of(word)) if word.strip("._-\u00b7") else "."

    def _too_large(self) -> str:
        side = LONGEST_SIDE
        return f"the map is past the limits of {side} by {side} places, and {MOST_CELLS:,} cells"

    def schema(self) -> dict[str, Any]:
        rows = {"type": "array", "items": {"type": "string"}, "maxItems": LONGEST_SIDE}
        return {"anyOf": [{"type": "string"}, rows]}


class Ways:
    """Reads `routes` and `forks`: a list of rows of cells, or one row."""

    def read(self, value: object) -> tuple[str, ...]:
        given = items(() if value is None else value)
        has_lines = isinstance(value, str) and "\n" in value.strip()
        if has_lines or entries(value) is not None:
            raise Unreadable('expected a list with a text for each way, as in ["a1-a4", "b1-b4"]')
        if given is None:
            return (self._one(value, ""),)
        if len(given) > MOST_WAYS:
            raise Unreadable(f"{len(given):,} are past the limit of {MOST_WAYS}; {_AS_ONE_TEXT}")
        return tuple(self._one(way, f"item {number}: ") for number, way in enumerate(given, 1))

    def _one(self, way: object, which: str) -> str:
        try:
            if len(cells := cells_in(way)) < 2:
                raise Unreadable(f"it needs two cells or more; {_AS_ONE_TEXT}")
            for cell, following in pairwise(cells):
                if cell == following:
                    raise Unreadable(f"{cell} comes twice in a row; name it once")
        except Unreadable as error:
            raise Unreadable(f"{which}{error}") from None
        return " ".join(_cells_and_ranges(way)).casefold()

    def schema(self) -> dict[str, Any]:
        ways = {"type": "array", "items": {"type": "string"}, "maxItems": MOST_WAYS}
        return {"anyOf": [{"type": "string"}, ways]}


class CellToCell:
    def read(self, value: object) -> FrozenMap[Cell, Cell]:
        if (pairs := entries({} if value is None else value)) is None or len(pairs) > MOST_CELLS:
            raise Unreadable(
                f'expected cells with cells, such as {{ a1 = "a9" }}, not {brief(value)}'
            )
        found = {cell_of(start): cell_of(end) for start, end in pairs}
        if len(found) < len(pairs):
            raise Unreadable("a cell is given twice; keep one of them")
        return FrozenMap(sorted(found.items(), key=lambda pair: in_order(pair[0])))

    def schema(self) -> dict[str, Any]:
        return {"type": "object", "additionalProperties": OneCell().schema()}


class OneCell:
    def read(self, value: object) -> Cell:
        return cell_of(value)

    def schema(self) -> dict[str, Any]:
        return {"type": ["integer", "string"]}
