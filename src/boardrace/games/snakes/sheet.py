"""Snakes and ladders from a spreadsheet, with or without a header."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boardrace.config.report import Report, fold
from boardrace.config.sheet import Sheet
from boardrace.config.values import Unreadable, number_in
from boardrace.core.text import brief
from boardrace.games.snakes import jumps
from boardrace.games.snakes.jumps import Jump, Kind

_HEADING = re.compile(
    rf"(ladder|snake|chute)?s?({'|'.join(sorted(jumps.END_WORDS))})(?:square|cell|position)?"
)
_CELL_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
_SIZE_WORDS = ("squares", "size", "boardsize", "rows", "columns", "cols")


class _Columns(NamedTuple):
    """Two columns that hold jumps. A sheet may have ladders and snakes side by side."""

    kind: Kind | None
    words: tuple[str, str]
    start: int
    end: int


def sheet_jumps(sheet: Sheet, report: Report) -> Iterator[tuple[str, Jump]]:
    reader, found = _Reader(sheet), False
    for line, cells in sheet.rows:
        try:
            for jump in reader.read(line, cells):
                found = True
                yield f"line {line}", jump
        except Unreadable as error:
            report.add(f"line {line}", str(error))
    if not found and not report.problems:
        report.add("", "the sheet has no jumps; each row needs a start and an end square")


class _Reader:
    """A row is passed over only if it cannot be a jump, and read only if it can be nothing else."""

    def __init__(self, sheet: Sheet) -> None:
        self._by_spaces = sheet.by_spaces
        self._first_header = next((line for line, cells in sheet.rows if _is_header(cells)), 0)
        self._header: list[_Columns] = []
        self._kind_column: int | None = None
        self._heading: Kind | None = None
        self._first_bare: tuple[int, list[int]] | None = None
        self._begun = False

    def read(self, line: int, cells: Sequence[str]) -> list[Jump]:
        filled = [cell for cell in cells if cell]
        if len(filled) == 1 and fold(filled[0]) in jumps.KINDS:
            self._heading = jumps.KINDS[fold(filled[0])]
        elif _is_header(cells):
            self._header, self._begun = _header(cells), True
            kinds = (at for at, cell in enumerate(cells) if fold(cell) in jumps.KIND_KEYS)
            self._kind_column = next(kinds, None)
        elif fold(filled[0]) in _SIZE_WORDS and _numbers_at(filled) == [1]:
            raise Unreadable("a sheet holds only jumps; give the size in a config that extends it")
        elif not _is_note(filled) and (self._begun or not self._is_title(line, filled)):
            self._begun = True
            return self._headed(cells) if self._header else [self._bare(line, cells)]
        return []

    def _is_title(self, line: int, filled: Sequence[str]) -> bool:
        numbers, above_header = _numbers_at(filled), line < self._first_header
        is_word = filled[0][0].isalpha() and fold(filled[0]) not in jumps.KINDS
        if len(numbers) > 1:
            if above_header and is_word and numbers[1] == numbers[0] + 1:
                raise Unreadable(
                    "this could be a title or a jump; move it below a header, or remove its numbers"
                )
            return above_header and is_word
        if above_header or not any(char.isdigit() for char in "".join(filled)):
            return not any(map(_CELL_ERROR.fullmatch, filled))
        # Otherwise it could be a first jump with a slip in it, which must not be dropped unseen.
        return is_word and (filled[0].isalpha() if self._by_spaces else not numbers)

    def _kind(self, cells: Sequence[str]) -> Kind | None:
        if self._kind_column is not None and (cell := _cell(cells, self._kind_column)):
            return jumps.read_kind(cell)
        # Under a header, a lone S or L in some other column means something else.
        words = [fold(cell) for cell in cells if len(cell) > 1 or not self._header]
        stated = {jumps.KINDS[word] for word in words if word in jumps.KINDS}
        return stated.pop() if len(stated) == 1 else self._heading

    def _headed(self, cells: Sequence[str]) -> list[Jump]:
        found = []
        for kind, words, start, end in self._header:
            if any(ends := (_cell(cells, start), _cell(cells, end))):
                found.append(jumps.read_named_jump(words, *ends, kind or self._kind(cells)))
        if not found and len(_numbers_at(cells)) > 1:
            raise Unreadable("these numbers are not under the start and end headings")
        return found

    def _bare(self, line: int, cells: Sequence[str]) -> Jump:
        at = _numbers_at(cells)
        slips = [cell for cell in cells if cell[:1].isdigit() and number_in(cell) is None]
        if slips and len(at) < 2:
            jumps.read_square(slips[0])
        if len(at) != 2 or any(re.fullmatch(r"[\d.,]+", slip) for slip in slips):
            raise Unreadable(
                f"expected two squares, not {brief([cell for cell in cells if cell])}; with more "
                "columns, add a header row that says which are from and to"
            )
        if (kind := self._kind(cells)) is None:
            first_line, first_at = self._first_bare = self._first_bare or (line, at)
            if at != first_at:
                raise Unreadable(
                    f"its numbers are in other columns than those of line {first_line}, so one "
                    "of the two may be a title; add a header row, or remove the title"
                )
        return jumps.read_jump(cells[at[0]], cells[at[1]], kind)


def _cell(cells: Sequence[str], at: int) -> str:
    return cells[at] if at < len(cells) else ""


def _numbers_at(cells: Sequence[str]) -> list[int]:
    return [at for at, cell in enumerate(cells) if number_in(cell) is not None]


def _headings(cells: Sequence[str]) -> list[tuple[int, str, str]]:
    matches = ((at, _HEADING.fullmatch(fold(cell))) for at, cell in enumerate(cells))
    return [(at, match[1] or "", match[2]) for at, match in matches if match]


def _is_header(cells: Sequence[str]) -> bool:
    if any(cell.isdigit() for cell in cells):
        return False
    return bool(jumps.named_ends(word for _, _, word in _headings(cells)))


def _header(cells: Sequence[str]) -> list[_Columns]:
    headings = _headings(cells)
    header = []
    for prefix in dict.fromkeys(prefix for _, prefix, _ in headings):
        words = [word for _, other, word in headings if other == prefix]
        at = {word: at for at, other, word in headings if other == prefix}
        ends = jumps.named_ends(words)
        if any(words.count(word) > 1 for pair in ends for word in pair):
            raise Unreadable(
                "a heading is repeated, so it is unclear which columns go together; "
                "write Ladder from, Ladder to, Snake from, Snake to"
            )
        side_by_side = ("head", "tail") in ends
        for pair in ends:
            kind = jumps.KINDS.get(prefix) or ("ladders" if side_by_side else None)
            kind = "snakes" if pair[0] == "head" and not prefix else kind
            header.append(_Columns(kind, pair, at[pair[0]], at[pair[1]]))
    if not header:
        raise Unreadable("the headings do not pair up; write from and to")
    return header


def _is_note(filled: Sequence[str]) -> bool:
    if not filled[0].startswith("#") or _CELL_ERROR.fullmatch(filled[0]):
        return False
    return filled[0][1:2] in ("", " ", "#") or not _numbers_at(filled)
