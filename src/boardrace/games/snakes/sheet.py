"""Snakes and ladders from a spreadsheet, with or without a header.

A row is passed over only if it can mean nothing, and is read only if it can be nothing but a jump.
"""

import json
import re
from collections.abc import Sequence
from pathlib import PurePath

from boardrace.config.report import fold
from boardrace.config.sheet import Row, Sheet
from boardrace.config.values import Unreadable, number_in
from boardrace.core.text import brief, either
from boardrace.games.snakes import jumps
from boardrace.games.snakes.jumps import Kind
from boardrace.games.snakes.sheet_doubts import Found, Reading, judge
from boardrace.games.snakes.sheet_header import Header, commented_header, is_header
from boardrace.games.snakes.sheet_special import (
    SpecialHeader,
    could_be_jump,
    is_special_header,
    key_columns,
)


def read_board(sheet: Sheet) -> Reading:
    reading = _Reader(sheet).read()
    if headers := [row for row in sheet.rows if _heads_special(row, sheet)]:
        special = _Reader(sheet, headers).read()
        has_bad_header = any(row in special.refused for row in headers[:1])
        if (special.has_special_cells or has_bad_header) and not _is_list_of_jumps(
            reading, headers
        ):
            reading = special
        elif special.has_special_cells and reading.found:
            reading.passed_over = headers[0]
            # The row of a question such as "7 x 8 = ?" is no size.
            asked = [at for at, key in key_columns(headers[0]).items() if key == "question"]
            reading.titles = [
                row
                for row in reading.titles
                if row.line < headers[0].line or not any(map(row.cell, asked))
            ]
    if not reading.is_full:
        judge(reading)
    if not (reading.found or reading.special or reading.problems):
        reading.problems[0] = "the sheet has no jumps; each row needs a start and an end square"
    if reading.passed_over and reading.found:
        _warn(reading.name, reading.passed_over)
    return reading


def _heads_special(row: Row, sheet: Sheet) -> bool:
    # Spaces would split a label, and make a header of many a title.
    is_comment = row.is_comment and row.filled[0] != "#"
    return not sheet.by_spaces and not is_comment and is_special_header(row)


def _heads_an_effect(row: Row) -> bool:
    """Whether the row is just two headings: the square, and an effect that is a number."""
    if len(row.filled) != 2 or row.is_comment or not is_special_header(row):
        return False
    return not {"miss_turns", "move", "roll_again"}.isdisjoint(key_columns(row).values())


def _is_list_of_jumps(reading: Reading, headers: Sequence[Row]) -> bool:
    """Whether the sheet makes sense as jumps with notes beside them.

    Release 0.1.0 read such a sheet and passed over the other columns, so its board must not change.
    """
    if reading.refused or not reading.found:
        return False
    if any(min(found.jump.start, found.jump.end) < 1 for found in reading.found):
        return False
    bare = [found.row for found in reading.found if not reading.is_headed(found.row)]
    below = [row for row in bare if row.line > headers[0].line]
    return all(row.numbers == below[0].numbers and could_be_jump(headers[0], row) for row in below)


def _warn(name: str, header: Row) -> None:
    import logging

    columns = key_columns(header)
    unread = [brief(header.cells[at]) for at in columns if columns[at] != "go_to"]
    if unread:
        logging.getLogger("boardrace").warning(
            "%s is read as a list of jumps, without %s. To read its special squares, add a last "
            "row with only a 1, in the column where the jumps start",
            name,
            either(unread, "and"),
        )


class _Reader:
    """Takes each row in turn for a header, a comment, a title or jumps."""

    def __init__(self, sheet: Sheet, special_headers: Sequence[Row] = ()) -> None:
        name = json.dumps(PurePath(sheet.file or "").name, ensure_ascii=False)
        self._sheet, self._reading = sheet, Reading(name)
        self._special_lines = {row.line for row in special_headers}
        self._first_header = next((row.line for row in sheet.rows if self._is_header(row)), 0)
        self._header: Header | None = None
        self._section: Kind | None = None

    def read(self) -> Reading:
        rows, reading = self._sheet.rows, self._reading
        for at, row in enumerate(rows):
            try:
                self._read_row(row, rows[at + 1 : at + 4])
            except Unreadable as error:
                reading.problems[row.line] = str(error)
                reading.refused.append(row)
                if reading.is_full:
                    break
            if self._header and not reading.headed_from:
                reading.headed_from = row.line
        return reading

    def _read_row(self, row: Row, below: Sequence[Row]) -> None:
        if len(row.filled) == 1 and (kind := jumps.kind_among(row.words)):
            self._section = kind
        elif row.text.startswith("```") and not row.numbers:  # Pasted with its code fence.
            return
        elif row.line in self._special_lines:
            self._header, self._section = SpecialHeader(row), None
        elif self._is_header(row):
            self._header = Header(row)
        elif self._sheet.by_spaces and _heads_an_effect(row):
            raise Unreadable(
                "this seems to head special squares, whose numbers would be taken for jumps; "
                "put commas between the columns"
            )
        elif isinstance(self._header, SpecialHeader):
            self._read_special(row, self._header)
        elif row.is_comment:
            self._read_comment(row, below)
        elif self._special_lines and row.filled == ["1"]:  # The row that the warning asks for.
            return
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

    def _read_special(self, row: Row, header: SpecialHeader) -> None:
        reading = self._reading
        if header.is_comment(row):
            if len(row.filled) > 1:
                self._read_comment(row, ())
            return
        if header.is_title(row):
            reading.titles.append(row)
            return
        reading.has_special_cells |= header.has_keys(row)
        if faults := header.unknown_columns(row):
            reading.problems[header.row.line] = ". Also, ".join(faults[:10])
        found, square, keys = header.read_both(row, self._section)
        reading.found += [Found(row, jump, True) for jump in found]
        if keys:
            reading.special.append((f"line {row.line}", square, keys))

    def _is_header(self, row: Row) -> bool:
        if row.line in self._special_lines:
            return True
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
