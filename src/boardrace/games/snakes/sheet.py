"""Snakes and ladders from a spreadsheet, with or without a header.

A row is passed over only if it can mean nothing, and is read only if it can be nothing but a jump.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import PurePath
from typing import NamedTuple

from boardrace.config.report import Report, fold
from boardrace.config.sheet import Row, Sheet
from boardrace.config.values import Unreadable, number_in
from boardrace.core.text import brief
from boardrace.games.snakes import jumps, sheet_strays
from boardrace.games.snakes.jumps import Jump, Kind
from boardrace.games.snakes.sheet_header import Header, commented_header, is_header
from boardrace.games.snakes.sheet_strays import Stray, Tally, named_stray, numeric_stray, pair_stray

MOST_PROBLEMS = 50

_MENTIONS_A_KIND = re.compile("ladder|snake|chute", re.IGNORECASE)


def sheet_jumps(sheet: Sheet, report: Report) -> Iterator[tuple[str, Jump]]:
    reader = _Reader(sheet, PurePath(report.file or "").name)
    reader.read()
    for line, message in sorted(reader.problems.items()):
        report.add(f"line {line}", message)
    if reader.is_full:
        report.add("", f"stopped at the limit of {MOST_PROBLEMS} problems; mend these first")
    elif not reader.found and not report.problems:
        report.add("", "the sheet has no jumps; each row needs a start and an end square")
    else:
        for row, jump, _ in reader.found:
            if row.line not in reader.problems:
                yield f"line {row.line}", jump


class _Found(NamedTuple):
    row: Row
    jump: Jump
    is_declared: bool
    """Whether a header or the word snake or ladder says that this is a jump."""


class _Reader:
    """Reads the rows in order, and then judges the doubtful ones by the jumps of the others."""

    def __init__(self, sheet: Sheet, name: str) -> None:
        self.found: list[_Found] = []
        self.problems: dict[int, str] = {}
        self._sheet, self._name = sheet, json.dumps(name, ensure_ascii=False)
        headers = (row.line for row in sheet.rows if self._is_header(row))
        self._first_header = next(headers, 0)
        self._header: Header | None = None
        self._headed_from = 0
        self._section: Kind | None = None
        self._titles: list[Row] = []
        self._refused: list[Row] = []

    @property
    def is_full(self) -> bool:
        return len(self.problems) >= MOST_PROBLEMS

    def read(self) -> None:
        rows = self._sheet.rows
        for at, row in enumerate(rows):
            try:
                self._read_row(row, rows[at + 1 : at + 4])
                if self._header and not self._headed_from:
                    self._headed_from = row.line
            except Unreadable as error:
                self.problems[row.line] = str(error)
                self._refused.append(row)
                if self.is_full:
                    return
        self._judge_headings()
        self._judge_labels()
        self._judge_first_pair()
        self._judge_layout()
        self._judge_the_rest()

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
            self.found += [_Found(row, jump, True) for jump in found]
            # A sheet may list every square, and leave the ends of most empty.
            if not found and number_in(row.filled[0]) is None:
                self._titles.append(row)
        elif not self.found and self._may_be_title(row):
            self._titles.append(row)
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
        self.found.append(_Found(row, jumps.read_jump(start, end, kind), kind is not None))

    def _judge_headings(self) -> None:
        if self.found and self._titles and not self._header:
            title = self._titles[-1]
            if cause := sheet_strays.misleading_headings(title, self.found[0].row):
                self.problems, self.found, self._refused = {title.line: cause}, [], []

    def _judge_labels(self) -> None:
        """`BOARD 6 5` has the shape of a labelled jump, but a setting's name is used once."""
        bare = (found.row for found in self.found if not self._is_headed(found.row))
        labelled = [row for row in bare if row.numbers[0] > 0 and not jumps.kind_among(row.words)]
        uses = Counter(row.filled[0] for row in labelled)
        for row in labelled:
            if uses[row.filled[0]] == 1 and not self.is_full:
                stray = named_stray(" ".join(row.cells[: row.numbers[1] + 1]))
                if stray and (stray.config or stray.what == "players"):
                    self._refuse(row, stray)
        self._drop_refused()

    def _judge_first_pair(self) -> None:
        """Two numbers are not always a jump: `4 7` may be the size, and `2 1` the counts."""
        undeclared = [found for found in self.found if not found.is_declared]
        if not undeclared or len((first := undeclared[0]).row.filled) > 2:
            return
        others = Tally.of([found.jump for found in self.found if found is not first])
        stray = pair_stray(first.jump.start, first.jump.end, others)
        # Where only the snakes are marked, a ladder among them does not stand out.
        stands_out = first is self.found[0] or others.counts[first.jump.kind] > 0
        if stray and ((len(undeclared) == 1 and stands_out) or self._leads(first, stray)):
            self._refuse(first.row, stray, "If it is a jump, write ladder or snake beside it")
            self._drop_refused()

    def _leads(self, first: _Found, stray: Stray) -> bool:
        """Whether a sheet's first pair of numbers stands apart from those below it."""
        if first is not self.found[0]:
            return False
        if stray.what == "count" or first.jump.start == first.jump.end:
            return True
        gaps = [b.row.line - a.row.line for a, b in pairwise(self.found[:4])]
        return len(gaps) > 1 and gaps[0] > min(gaps[1:])

    def _judge_layout(self) -> None:
        """A row that is written unlike the others may be something else."""
        undeclared = [found for found in self.found if not found.is_declared]
        declared = [found for found in self.found if found.is_declared]
        kinds = {found.jump.kind for found in declared}
        words = declared[0].row.words if declared else []
        kind_columns = [at for at, word in enumerate(words) if word in jumps.KINDS][:1]
        for row, jump, _ in undeclared:
            if self.is_full:
                return
            other_word = any(row.cell(at) for at in kind_columns if at not in row.numbers)
            leads = bool(declared) and row.line < declared[0].row.line
            is_unmarked = jump.kind in kinds and (other_word or leads)
            is_prose = leads and row.numbers[0] > 0 and row.numbers != declared[0].row.numbers
            if (is_unmarked or is_prose) and not _MENTIONS_A_KIND.search(row.text):
                self.problems[row.line] = (
                    f"{brief(row.text)} seems to be a title, a size or a setting, since other "
                    "rows say snake or ladder; if it is a jump, say which. If not, start the line "
                    f"with '# ', and load a TOML file with `extends = {self._name}` and a key "
                    "such as `squares = 30`"
                )
            elif row.numbers != undeclared[0].row.numbers:
                self.problems[row.line] = (
                    f"its numbers are in other columns than those of line {undeclared[0].row.line}"
                    ", so one of the two may be a title; line them up, or start the title with '# '"
                )

    def _judge_the_rest(self) -> None:
        """Refuse the titles that are none, and say better what the refused rows seem to be."""
        tally = Tally.of([found.jump for found in self.found])
        last_line = self.found[-1].row.line if self.found else 0
        strays = []
        for row in self._refused:
            # Half a jump is likelier than a size at the very end, or under a header.
            may_be_a_figure = row.line < last_line and not self._is_headed(row)
            stray = named_stray(row.text) or (
                numeric_stray(row, tally) if may_be_a_figure else None
            )
            # Among the jumps, `NaN,22` is a slip and no setting.
            is_slip = stray == Stray("setting") and row.numbers and self._is_among_jumps(row)
            if stray and stray.what != "jump" and not is_slip:
                strays.append((row, stray))
        for row in self._titles:
            stray = named_stray(row.text) or numeric_stray(row, tally)
            is_a_note = stray == Stray("setting") and self._is_headed(row) and len(row.filled) > 1
            if stray and not is_a_note:
                strays.append((row, stray))
        # Rows alone are no size, so each line about the size shows all of it.
        sizes = (line for _, stray in strays if stray.what == "size" for line in stray.config)
        size = tuple({line.split()[0]: line for line in sizes}.values())
        for row, stray in strays:
            if self.is_full:
                return
            if row.line in self.problems or not stray.changes_nothing(tally):
                self._refuse(row, stray._replace(config=size) if stray.what == "size" else stray)

    def _is_headed(self, row: Row) -> bool:
        return 0 < self._headed_from < row.line

    def _is_among_jumps(self, row: Row) -> bool:
        return self._is_headed(row) or (bool(self.found) and row.line > self.found[0].row.line)

    def _refuse(self, row: Row, stray: Stray, otherwise: str = "") -> None:
        message = stray.message(row, self._name)
        self.problems[row.line] = f"{message}. {otherwise}" if otherwise else message

    def _drop_refused(self) -> None:
        self.found = [found for found in self.found if found.row.line not in self.problems]
