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


class _Columns(NamedTuple):
    """Two columns that hold jumps. A sheet may have ladders and snakes side by side."""

    kind: Kind | None
    words: tuple[str, str]
    start: int
    end: int


def sheet_jumps(sheet: Sheet, report: Report) -> Iterator[tuple[str, Jump]]:
    header: list[_Columns] = []
    heading: Kind | None = None
    begun = found = False
    # Whatever stands above a header is a title, numbers and all.
    top = next((line for line, cells in sheet.rows if _is_header(cells)), 0)
    for line, cells in sheet.rows:
        filled = [cell for cell in cells if cell]
        try:
            if len(filled) == 1 and fold(filled[0]) in jumps.KINDS:
                heading = jumps.KINDS[fold(filled[0])]
            elif _is_header(cells):
                header, begun = _header(cells), True
            elif _is_note(filled) or (not begun and _is_title(filled, sheet, line < top)):
                continue
            else:
                begun = True
                for jump in _row(cells, header, heading):
                    found = True
                    yield f"line {line}", jump
        except Unreadable as error:
            report.add(f"line {line}", str(error))
    if not found and not report.problems:
        report.add("", "the sheet has no jumps; each row needs a start and an end square")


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
    return filled[0].startswith("#") and not filled[0][1:].isdigit()


def _is_title(filled: Sequence[str], sheet: Sheet, above_header: bool) -> bool:
    numbers = sum(number_in(cell) is not None for cell in filled)
    if numbers > 1:
        return above_header and number_in(filled[0]) is None and fold(filled[0]) not in jumps.KINDS
    if above_header or not any(char.isdigit() for char in "".join(filled)):
        return True
    # Otherwise it could be a first jump with a slip in it, which must not be dropped unseen.
    is_word = filled[0][0].isalpha() and fold(filled[0]) not in jumps.KINDS
    return is_word and (filled[0].isalpha() if sheet.by_spaces else numbers == 0)


def _row(cells: Sequence[str], header: Sequence[_Columns], heading: Kind | None) -> list[Jump]:
    stated = {jumps.KINDS[word] for cell in cells if (word := fold(cell)) in jumps.KINDS}
    kind = stated.pop() if len(stated) == 1 else heading
    if not header:
        squares = [cell for cell in cells if number_in(cell) is not None]
        slips = [cell for cell in cells if cell[:1].isdigit() and cell not in squares]
        if slips and len(squares) < 2:
            jumps.read_square(slips[0])
        if len(squares) != 2 or any(re.fullmatch(r"[\d.,]+", slip) for slip in slips):
            raise Unreadable(
                f"expected two squares, not {brief([cell for cell in cells if cell])}; with more "
                "columns, add a header row that says which are from and to"
            )
        return [jumps.read_jump(squares[0], squares[1], kind)]
    found = []
    for columns in header:
        start, end = (cells[at] if at < len(cells) else "" for at in (columns.start, columns.end))
        if start or end:
            found.append(jumps.read_named_jump(columns.words, start, end, columns.kind or kind))
    if not found and sum(number_in(cell) is not None for cell in cells) > 1:
        raise Unreadable("these numbers are not under the start and end headings")
    return found
