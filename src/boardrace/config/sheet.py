"""A spreadsheet as rows of cells, from text or from a workbook. The game decides what they mean."""

import csv
import re
import unicodedata
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import attrs

from boardrace.config import limits
from boardrace.config.report import Report, fold
from boardrace.config.values import Unreadable, WrittenTable, number_in
from boardrace.languages.text import brief

TABLE_SEPARATORS = ("\t", ";", "|", ",")
_LOOSE_SEPARATORS = (":", " ")
_SAMPLE_LINES, _SAMPLE_WIDTH = 200, 2000
_MOST_COLUMNS = 1000
# After a mere space, only a figure or an option is a value: "Die Leiter" is a title.
_BARE_VALUE = r"\d[\d ,dx]*+|true|false|yes|no|on|off|stay|win|bounce|undo|skip|restart|allow"
_SETTING = re.compile(
    rf"([^\W\d][\w .-]{{0,40}}?) *+([=:\t]|(?<= )(?=(?:{_BARE_VALUE})$))\s*+(.*)", re.I | re.S
)


def keyword(cell: str) -> str:
    """A cell as it is compared with the words that we know, with or without its accents."""
    return fold(unicodedata.normalize("NFKD", cell[:100]))


class Cell(NamedTuple):
    """A cell of a workbook.

    Attributes:
        value: What it is as a square or a setting, such as 17 where it shows 17.00.
        shown: What it is as words, if that can be told.
        fault: Why it has no value, if it should have one.
        across: How many columns it is merged over.
    """

    value: str
    shown: str | None = None
    fault: str = ""
    across: int = 1


BLANK = Cell("", "")


def cell_name(line: int, column: int) -> str:
    letters = ""
    while column >= 0:
        letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
    return f"{letters}{line}"


class Row:
    """A row that holds something. `is_loose` says that spaces or colons, as in prose, split it."""

    __slots__ = ("cells", "filled", "is_loose", "line", "numbers", "place", "stored", "text")

    def __init__(
        self,
        line: int,
        cells: Sequence[str],
        separator: str,
        tab: str = "",
        stored: Sequence[Cell] = (),
    ) -> None:
        self.stored = stored
        self.line, self.place = line, f"line {line}{tab and f' of {brief(tab)}'}"
        self.cells = list(map(str.strip, cells))
        self.filled = list(filter(None, self.cells)) if "" in self.cells else self.cells
        self.numbers = [at for at, cell in enumerate(self.cells) if number_in(cell) is not None]
        self.is_loose = separator in _LOOSE_SEPARATORS
        self.text = (separator if self.is_loose else "\t").join(self.filled)

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def shown(self, column: int) -> str:
        """The cell as a label or an answer: 25%, where its value is 0.25."""
        if column >= len(self.stored):
            return self.cell(column)
        if (shown := self.stored[column].shown) is None:
            raise Unreadable(
                f"cannot tell what cell {cell_name(self.line, column)} shows, from its format; "
                "type it as text, with an apostrophe first, as in '1/2"
            )
        return shown.strip()

    def require_values(self, unread: Container[int]) -> None:
        """To take an error for a blank would lose a rule."""
        faults = [
            f"cell {cell_name(self.line, column)} {cell.fault}"
            for column, cell in enumerate(self.stored)
            if cell.fault and column not in unread
        ]
        if faults:
            raise Unreadable(". Also, ".join(faults[:10]))

    @property
    def setting(self) -> tuple[str, str, str]:
        """The name, sign and value of a row such as `SIZE=30`. All are empty for any other."""
        match = _SETTING.fullmatch(self.text)
        return (match[1], match[2], match[3].strip('"')) if match else ("", "", "")


@attrs.frozen(repr=False, slots=False)
class Sheet:
    tabs: Sequence[Sequence[Row]]

    @cached_property
    def settings(self) -> list[tuple[str, str, str]]:
        """Those of the rows that have no number."""
        return [row.setting for tab in self.tabs for row in tab if not row.numbers]

    @property
    def extends(self) -> list[str]:
        return [value for name, _, value in self.settings if name and fold(name) == "extends"]

    @property
    def banks(self) -> list[str]:
        """The files of questions that it names."""
        return [value for name, _, value in self.settings if names_a_bank(name, value)]

    def as_keys(self) -> WrittenTable:
        """What the loader sees. It must open other files before any game reads the rows."""
        extends = [("extends", name) for name in self.extends]
        banks = [("questions", name) for name in self.banks]
        return WrittenTable([("sheet", self), *extends, *banks])

    def __iter__(self) -> Iterator[list[str]]:
        return (row.cells for tab in self.tabs for row in tab)

    def __repr__(self) -> str:
        return "a sheet"


def names_a_bank(name: str, value: str) -> bool:
    """`Questions,science.csv` does, and `Questions: ask the teacher` is a remark."""
    return fold(name) == "questions" and bool(re.search(r"\w\.[a-zA-Z]{3,4}$", value))


def read_sheet(text: str, report: Report) -> Sheet:
    # A spreadsheet program may put "sep=;" on a line of its own.
    lines = re.sub(r'\A"?sep=.?"?(?=\n)', "", text, flags=re.IGNORECASE).split("\n")
    separator = _separator(lines)
    if separator == " ":
        lines = [" ".join(line.split()) for line in lines]
    used = {at: kept for at, line in enumerate(lines) if (kept := line.rstrip(f"{separator} \t"))}
    require_size(len(used), sum(line.count(separator) + 1 for line in used.values()), report)
    rows, read_to = [], 0
    for at, line in used.items():
        if at >= read_to:
            cells = line.split(separator)
            if '"' in line:
                cells, read_to = _quoted(lines, at, separator, report)
            rows.append(Row(at + 1, cells, separator))
    return Sheet([[row for row in rows if row.filled]])


def rows_of_prose(lines: Sequence[str], separator: str, most: int) -> list[Row]:
    """The first rows of a sheet of sentences. A quote that does not enclose a cell is kept."""
    padding = re.compile(rf'(?<=") +(?={re.escape(separator)}|$)')
    rows: list[Row] = []
    at = 0
    while at < len(lines) and len(rows) < most:
        cells, used = lines[at].split(separator), 1
        if '"' in lines[at]:
            rest = (padding.sub("", line) + "\n" for line in lines[at : at + _SAMPLE_LINES])
            reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
            with suppress(csv.Error):
                cells, used = next(reader), reader.line_num
        if any(map(str.strip, cells)):
            rows.append(Row(at + 1, cells[:_MOST_COLUMNS], "\t"))
        at += used
    return rows


def require_size(lines: int, cells: int, report: Report) -> None:
    require_within(lines, limits.SHEET_LINES, "lines", report)
    require_within(cells, limits.SHEET_CELLS, "cells", report)


def require_within(count: int, most: int, things: str, report: Report) -> None:
    if count > most:
        raise report.error("", f"the sheet is past the limit of {most:,} {things}")


def _quoted(lines: list[str], at: int, separator: str, report: Report) -> tuple[list[str], int]:
    """The cells of a row with quotes, which may run over several lines, and the line after it."""
    # A quote in a comment ends with its line.
    stop = at + 1 if re.match(r"\s*#(?!\w*[,;|\t])", lines[at]) else len(lines)
    source = (lines[line] + "\n" for line in range(at, stop))
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    fix = "close the quote on this line, or remove it"
    try:
        cells = next(reader)
    except csv.Error:
        message = f"a quoted cell is past the limit of {csv.field_size_limit():,} characters; {fix}"
        raise report.error(f"line {at + 1}", message) from None
    end = at + reader.line_num
    after = next((line for line in range(at + 1, end) if lines[line].strip()), None)
    if after and not _is_one_row(lines[at:end], cells, separator):
        message = f"an unclosed quote would swallow line {after + 1}; {fix}"
        raise report.error(f"line {at + 1}", message)
    return cells, end


def _is_one_row(lines: Sequence[str], cells: Sequence[str], separator: str) -> bool:
    """A cell may have several lines, but so may what lies between two stray quotes."""
    try:
        trimmed = (line.rstrip() for line in lines)
        list(csv.reader(trimmed, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    gap = re.escape(separator)
    # Where cells are not set apart by spaces, "2, 4, 6" is prose and no row.
    gap += " ?" if f"{separator} " in lines[0].partition('"')[0] else ""
    return not any(re.search(rf"\n(\w*+{gap})?\d++{gap}\S", cell) for cell in cells)


def _separator(lines: Sequence[str]) -> str:
    """The one that makes the most lines look like rows. Titles keep `csv.Sniffer` from telling."""
    filled = (line for line in lines if line.strip(",;| \t")[:2] not in ("", "#", "# ", "##"))
    sample = [line[:_SAMPLE_WIDTH].strip(" ") for line in islice(filled, _SAMPLE_LINES)]

    def fit(line: str, separator: str) -> int:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        numbers = sum(number_in(cell) is not None for cell in cells)
        if separator in _LOOSE_SEPARATORS:
            return 3 if numbers > 1 else numbers
        return 0 if len(cells) < 2 else 3 if numbers else 1

    separators = (*TABLE_SEPARATORS, *_LOOSE_SEPARATORS)
    return max(separators, key=lambda separator: sum(fit(line, separator) for line in sample))
