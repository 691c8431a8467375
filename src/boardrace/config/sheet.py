"""A spreadsheet's text as rows of cells. The game decides what they mean."""

import csv
import functools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import attrs

from boardrace.config.report import Report, fold
from boardrace.config.values import number_in

MOST_LINES = 150_000
MOST_COLUMNS = 16_384
MOST_CELLS = 1_000_000

_TABLE_SEPARATORS = ("\t", ";", "|", ",")
_SEPARATORS = (*_TABLE_SEPARATORS, ":", " ")
_SAMPLE_LINES, _SAMPLE_WIDTH = 200, 2000
_LONGEST_KEYWORD = 60
_CELL_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
# A colour or a serial number, as opposed to the start of a comment.
_HASH_VALUE = re.compile(r"#(\d+|[0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})")


class Row(NamedTuple):
    line: int
    text: str
    cells: list[str]
    filled: list[str]
    """The cells that are not empty."""
    words: list[str]
    """Each cell folded, to compare with keywords."""
    numbers: list[int]
    """The columns that hold whole numbers."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def columns(self, start: int, stop: int) -> "Row":
        cells = self.cells[start:stop]
        numbers = [at - start for at in self.numbers if start <= at < stop]
        filled = [cell for cell in cells if cell]
        return Row(self.line, self.text, cells, filled, self.words[start:stop], numbers)

    @property
    def has_cell_error(self) -> bool:
        return any(map(_CELL_ERROR.fullmatch, self.filled))

    @property
    def is_comment(self) -> bool:
        first = self.filled[0]
        if not first.startswith("#") or _CELL_ERROR.fullmatch(first):
            return False
        return not (_HASH_VALUE.fullmatch(first) and len(self.numbers) > 1)


@attrs.frozen(repr=False)
class Sheet:
    rows: list[Row]
    """The rows that hold anything."""

    by_spaces: bool
    """Whether spaces separate the cells, so that a title has fallen into several."""

    file: str | None

    def __iter__(self) -> Iterator[list[str]]:
        return (row.cells for row in self.rows)

    def __repr__(self) -> str:
        return "a sheet"


def read_sheet(text: str, report: Report) -> Sheet:
    # A spreadsheet program may put "sep=;" on a line of its own.
    lines = re.sub(r'\A"?sep=.?"?(?=\n)', "", text, flags=re.IGNORECASE).split("\n")
    separator = _separator(lines)
    padding = f"{separator} \t"
    used = (at for at, line in enumerate(lines) if line and line.strip(padding))
    starts = list(islice(used, MOST_LINES + 1))
    if len(starts) > MOST_LINES:
        raise report.error("", f"the sheet is past the limit of {MOST_LINES:,} lines")
    if separator == " ":
        for at in starts:
            lines[at] = " ".join(lines[at].split())
    widths = [lines[at].rstrip(padding).count(separator) + 1 for at in starts]
    if max(widths, default=0) > MOST_COLUMNS:
        line = starts[widths.index(max(widths))] + 1
        raise report.error(f"line {line}", f"past the limit of {MOST_COLUMNS:,} columns")
    if sum(widths) > MOST_CELLS:
        raise report.error("", f"the sheet is past the limit of {MOST_CELLS:,} cells")
    return Sheet(list(_rows(lines, starts, separator, report)), separator == " ", report.file)


def _rows(lines: list[str], starts: Sequence[int], separator: str, report: Report) -> Iterator[Row]:
    keyword, number = functools.cache(_keyword), functools.cache(number_in)
    read_to = 0
    for at in starts:
        if at < read_to:
            continue
        if '"' in lines[at]:
            cells, read_to = _quoted(lines, at, separator, report)
        else:
            cells = lines[at].rstrip(f"{separator} \t").split(separator)
        cells = [cell.strip() for cell in cells]
        if filled := [cell for cell in cells if cell]:
            numbers = [column for column, cell in enumerate(cells) if number(cell) is not None]
            yield Row(at + 1, lines[at], cells, filled, list(map(keyword, cells)), numbers)


def _keyword(cell: str) -> str:
    return fold(cell) if len(cell) <= _LONGEST_KEYWORD else ""


def _quoted(lines: list[str], at: int, separator: str, report: Report) -> tuple[list[str], int]:
    """The cells of a row with quotes, which may run over several lines, and the line after it."""
    # A quote in a comment ends with its line.
    stop = at + 1 if re.match(r"\s*#(?!\w*[,;|\t])", lines[at]) else len(lines)
    source = (lines[n] + "\n" if n < stop else "" for n in range(at, stop + 1))
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    fix = "close the quote on this line, or remove it"
    try:
        cells = next(reader)
    except csv.Error:
        message = f"a quoted cell is past the limit of {csv.field_size_limit():,} characters; {fix}"
        raise report.error(f"line {at + 1}", message) from None
    end = at + reader.line_num
    after = next((n for n in range(at + 1, min(end, stop)) if lines[n].strip()), None)
    if after and not _is_one_row(lines[at:end], cells, separator):
        message = f"an unclosed quote would swallow line {after + 1}; {fix}"
        raise report.error(f"line {at + 1}", message)
    while cells and not cells[-1]:
        cells.pop()
    return cells, min(end, stop)


def _is_one_row(lines: Sequence[str], cells: Sequence[str], separator: str) -> bool:
    """A cell may have several lines, but so may what lies between two stray quotes."""
    trimmed = (line.rstrip() for line in lines)
    try:
        list(csv.reader(trimmed, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    inside = (line for cell in cells for line in cell.split("\n")[1:] if separator in line)
    if f"{separator} " not in lines[0].partition('"')[0]:
        # Where cells are not set apart by spaces, "2, 4, 6" is prose and no row.
        inside = (line.replace(f"{separator} ", " ") for line in inside)
    return all(_count_numbers(line.split(separator)) < 2 for line in inside)


def _count_numbers(cells: Sequence[str]) -> int:
    return sum(number_in(cell.strip('" ')) is not None for cell in cells)


def _separator(lines: Sequence[str]) -> str:
    blank = "".join(_SEPARATORS)
    filled = (line for line in lines if line and line.strip(blank)[:2] not in ("", "#", "# ", "##"))
    sample = [line[:_SAMPLE_WIDTH] for line in islice(filled, _SAMPLE_LINES)]
    best = max(_SEPARATORS, key=lambda candidate: _fit(sample, candidate))
    # Numbers in a column of text, as in "7 x 8" or "2, 4, 6", can make another separator fit.
    return max((best, *_TABLE_SEPARATORS), key=lambda candidate: _table_fit(sample, candidate))


def _table_fit(sample: Sequence[str], separator: str) -> int:
    """How many rows below a row of headings have a number in one column, if most of them do."""
    if separator not in _TABLE_SEPARATORS:
        return 0
    try:
        rows = list(csv.reader(sample, delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return 0
    for at, cells in enumerate(rows):
        if sum(map(bool, cells)) > 1 and not re.search(r"\d", "".join(cells)):
            below = [row[: len(cells)] for row in rows[at + 1 :]]
            columns = Counter(
                column
                for row in below
                for column, cell in enumerate(row)
                if number_in(cell) is not None
            )
            most = max(columns.values(), default=0)
            return most if 2 * most > len(below) else 0
    return 0


def _fit(sample: Sequence[str], separator: str) -> tuple[int, int]:
    """How many lines this separator splits into two numbers or more, and into one or more."""
    if separator == " ":
        sample = [" ".join(line.split()) for line in sample]
    # Line by line, so that an unclosed quote hides nothing.
    rows = (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in sample)
    counts = [_count_numbers(cells) for cells in rows if len(cells) > 1]
    return sum(count > 1 for count in counts), sum(count > 0 for count in counts)
