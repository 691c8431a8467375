"""Snakes and ladders from a spreadsheet, with or without a header.

A row is passed over only if it can mean nothing, and is read only if it can be nothing but a jump.
"""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from boardrace.config.report import Report, fold
from boardrace.config.sheet import Row, Sheet
from boardrace.config.values import Unreadable, number_in
from boardrace.core.text import brief
from boardrace.games.snakes import jumps
from boardrace.games.snakes.jumps import Jump, Kind
from boardrace.games.snakes.sheet_doubts import Found, Reading, judge
from boardrace.games.snakes.sheet_header import Header, commented_header, is_header


def sheet_jumps(sheet: Sheet, report: Report) -> Iterator[tuple[str, Jump]]:
    reading = Reading(json.dumps(PurePath(report.file or "").name, ensure_ascii=False))
    _Reader(sheet, reading).read()
    if not reading.is_full:
        judge(reading)
    for line, message in sorted(reading.problems.items()):
        report.add(f"line {line}", message)
    if not reading.found and not report.problems:
        report.add("", "the sheet has no jumps; each row needs a start and an end square")
    yield from ((f"line {found.row.line}", found.jump) for found in reading.found)


class _Reader:
    """Takes each row in turn for a header, a comment, a title or jumps."""

    def __init__(self, sheet: Sheet, reading: Reading) -> None:
        self._sheet, self._reading = sheet, reading
        self._first_header = next((row.line for row in sheet.rows if self._is_header(row)), 0)
        self._header: Header | None = None
        self._section: Kind | None = None

    def read(self) -> None:
        rows, reading = self._sheet.rows, self._reading
        for at, row in enumerate(rows):
            try:
                self._read_row(row, rows[at + 1 : at + 4])
            except Unreadable as error:
                reading.problems[row.line] = str(error)
                reading.refused.append(row)
                if reading.is_full:
                    return
            if self._header and not reading.headed_from:
                reading.headed_from = row.line

    def _read_row(self, row: Row, below: Sequence[Row]) -> None:
        if len(row.filled) == 1 and (kind := jumps.kind_among(row.words)):
            self._section = kind
        elif row.text.startswith("```") and not row.numbers:  # Pasted with its code fence.
            return
        elif self._is_header(row):
            self._header = Header(row)
        elif row.is_comment:
            self._read_comment(row, below)
        elif self._header:
            found = self._header.read(row, self._section)
            self._reading.found += [Found(row, jump, True) for jump in found]
            # A sheet may list every square, and leave the ends of most empty.
            if not found and number_in(row.filled[0]) is None:
                self._reading.titles.append(row)
        elif not self._reading.found and self._may_be_title(row):
            self._reading.titles.append(row)
        else:
            self._read_bare(row)

    def _is_header(self, row: Row) -> bool:
        heads_row_numbers = row.filled[0] == "#" and not self._sheet.by_spaces
        return (heads_row_numbers or not row.is_comment) and is_header(row)

    def _read_comment(self, row: Row, below: Sequence[Row]) -> None:
        mark = row.filled[0]
        is_tag = mark[1:2].isalpha() and not jumps.kind_among(row.words[:1])
        if is_tag and len(row.numbers) > 1 and not self._sheet.by_spaces:
            raise Unreadable(
                "this could be a comment or a jump; put a space after the #, or remove the #"
            )
        if is_header(row) and not 0 < self._first_header < row.line:
            self._header = commented_header(row, below) or self._header

    def _may_be_title(self, row: Row) -> bool:
        first, above_header = row.filled[0], row.line < self._first_header
        is_kind = fold(first[:20]) in jumps.KINDS and row.filled[1:2] not in (["and"], ["&"])
        is_word = first[0].isalpha() and not is_kind
        if len(row.numbers) > 1:
            if above_header and is_word and row.numbers[1] == row.numbers[0] + 1:
                raise Unreadable(
                    "this could be a title or a jump; move it below a header, or remove its numbers"
                )
            return above_header and is_word
        if above_header or not re.search(r"\d", row.text):
            return not row.has_cell_error
        # Otherwise it could be a first jump with a slip in it, which must not be dropped unseen.
        if self._sheet.by_spaces:
            return is_word and (first.isalpha() or "=" in first)
        return is_word and not row.numbers

    def _read_bare(self, row: Row) -> None:
        if "#" in row.cells and len((code := row.columns(0, row.cells.index("#"))).numbers) > 1:
            row = code
        slips = [cell for cell in row.filled if cell[0].isdigit() and number_in(cell) is None]
        if slips and len(row.numbers) < 2:
            jumps.read_square(slips[0])
        if len(row.numbers) != 2 or any(re.fullmatch(r"[\d.,]+", slip) for slip in slips):
            fix = (
                "head the columns that hold them From and To"
                if len(row.numbers) > 2
                else "give both, or start the line with '# ' if it is a note"
            )
            raise Unreadable(f"expected two squares, not {brief(row.filled)}; {fix}")
        kind = jumps.kind_among(row.words) or self._section
        start, end = (row.cells[at] for at in row.numbers)
        self._reading.found.append(Found(row, jumps.read_jump(start, end, kind), kind is not None))
