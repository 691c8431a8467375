"""What `.xlsx` and `.ods` share: XML in a zip, and tabs of cells that must stay within limits."""

import io
import re
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, XMLPullParser

from boardrace.config import limits
from boardrace.config.report import Report
from boardrace.config.sheet import BLANK, Cell, Row, cell_name, require_size, require_within

NOT_WORKED_OUT = Cell(
    "=",
    fault="has a formula with no stored value; type the value there, or open the workbook in "
    "your spreadsheet program, recalculate it and save it",
)

_CHUNK = 1 << 20
_ROW_END = re.compile(rb"</(?:row|table:table-row)>")
_VALUE = re.compile(rb"</v>|</is>|office:value-type")
_SIGNS = "0123456789+-\N{MINUS SIGN}=()"
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎"
_SCRIPTS = {
    "superscript": dict(zip(f"{_SIGNS}nx ", f"{_RAISED}ⁿˣ ", strict=True)),
    "subscript": dict(zip(f"{_SIGNS}nx ", f"{_LOWERED}ₙₓ ", strict=True)),
}


def error_cell(error: str) -> Cell:
    fault = f"shows the error {error[:20]}; mend its formula, or type the value there"
    return Cell(error, fault=fault)


def in_script(text: str, script: str) -> str:
    """Raised or lowered figures keep their place, since 3² is not 32. The "st" of 1st need not."""
    letters = _SCRIPTS.get(script, {})
    return "".join(letters[char] for char in text) if letters.keys() >= set(text) else text


def tag_of(element: Element) -> str:
    """Without its namespace, which differs between editions of a format."""
    return element.tag.rpartition("}")[2]


def attributes_of(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


class Package:
    """The parts of a workbook. Each is measured before it is parsed."""

    def __init__(self, data: bytes, report: Report) -> None:
        self._zip, self._report = zipfile.ZipFile(io.BytesIO(data)), report
        self.names = {name.replace("\\", "/").lower(): name for name in self._zip.namelist()}
        self._bytes = self._elements = 0

    def elements(self, name: str, *tags: str) -> Iterator[Element]:
        """Each element with one of these tags, as it ends. It is emptied once it has been seen."""
        xml = self._unpack(self._zip.getinfo(self.names[name.lower()]))
        parser: XMLPullParser[Element] = XMLPullParser()
        for start in range(0, len(xml) + _CHUNK, _CHUNK):
            if start < len(xml):
                parser.feed(xml[start : start + _CHUNK])
            else:
                parser.close()
            for *_, element in parser.read_events():
                if isinstance(element, Element) and tag_of(element) in tags:
                    yield element
                    element.clear()

    def _unpack(self, part: zipfile.ZipInfo) -> bytes:
        self._bytes += part.file_size
        require_within(self._bytes, limits.WORKBOOK_BYTES, "bytes, once unpacked", self._report)
        # Python unpacks the other methods whole, whatever size the part claims to have.
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("it is packed in a way that no spreadsheet program uses")
        with self._zip.open(part) as file:
            xml = file.read(part.file_size + 1)
        if b"<!DOCTYPE" in xml.replace(b"\0", b""):  # Its entities could grow without limit.
            raise ValueError("its XML has a DOCTYPE")
        self._elements += xml.count(b"<") - xml.count(b"</")
        require_within(self._elements, limits.WORKBOOK_ELEMENTS, "XML elements", self._report)
        # Parsing a sheet that is too large would take seconds, and its usual tags tell at once.
        lines = sum(1 for row in _ROW_END.split(xml) if _VALUE.search(row))
        require_size(lines, len(_VALUE.findall(xml)), self._report)
        return xml


class Merge(NamedTuple):
    """A block that shows as one cell. Lines count from 1, and columns from 0."""

    top: int
    left: int
    bottom: int
    right: int


class Tabs:
    """Gathers the cells that hold something, a tab at a time."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._done: list[tuple[str, dict[int, dict[int, Cell]]]] = []
        self._lines: dict[int, dict[int, Cell]] = {}
        self._merges: list[Merge] = []
        self._name = ""
        self._height = self._width = 0
        self._earlier_lines = self._earlier_cells = self._characters = self._merged = 0

    def start(self, name: str) -> None:
        self._name = name

    def reach(self, line: int, column: int) -> None:
        """Refuse a cell that lies too far out, before anything is spent on the way there."""
        if line <= self._height and column < self._width:
            return
        self._height, self._width = max(self._height, line), max(self._width, column + 1)
        if self._earlier_lines + self._height > limits.SHEET_LINES:
            limit = f"{limits.SHEET_LINES:,} lines"
        elif self._earlier_cells + self._height * self._width > limits.SHEET_CELLS:
            limit = f"{limits.SHEET_CELLS:,} cells"
        else:
            return
        raise self._report.error(
            f"cell {cell_name(line, column)} of {self._name[:100]!r}",
            f"this takes the sheet past the limit of {limit}; delete what is no part of the board",
        )

    def put(self, line: int, column: int, cell: Cell) -> None:
        if line < 1 or column < 0:
            raise ValueError("a cell lies outside its sheet")
        self.reach(line, column)
        self._count(cell)
        self._lines.setdefault(line, {})[column] = cell

    def merge(self, block: Merge) -> None:
        self._merges.append(block)

    def finish(self) -> None:
        self._fill_merged()
        self._done.append((self._name, self._lines))
        self._earlier_lines += self._height
        self._earlier_cells += self._height * self._width
        self._lines, self._merges, self._height, self._width = {}, [], 0, 0

    def rows(self) -> list[list[Row]]:
        tabs = []
        for name, lines in self._done:
            tab = name if len(self._done) > 1 else ""
            tabs.append([_row(line, lines[line], tab) for line in sorted(lines) if lines[line]])
        return tabs

    def _count(self, cell: Cell) -> None:
        """One long text may be stored once, and stand in every cell."""
        self._characters += len(cell.value) + len(cell.shown or "")
        require_within(self._characters, limits.WORKBOOK_BYTES, "characters", self._report)

    def _fill_merged(self) -> None:
        """A merged cell stands in each of its lines, and hides whatever lies under it."""
        lines, filled = sorted(self._lines), []
        for top, left, bottom, right in self._merges:
            covered = lines[bisect_left(lines, top) : bisect_right(lines, bottom)]
            columns = range(left, min(right + 1, self._width))
            self._merged += len(covered) * max(len(columns), 1)
            require_within(self._merged, limits.SHEET_CELLS, "merged cells", self._report)
            cell = self._lines.get(top, {}).get(left)
            for line in covered:
                for column in columns:
                    self._lines[line].pop(column, None)
            if cell:
                self._lines[top][left] = cell = cell._replace(across=len(columns))
                filled.append((cell, left, covered[1:]))
        for cell, column, below in filled:
            # A line with nothing of its own only makes the one above it taller.
            for line in filter(self._lines.get, below):
                self._count(cell)
                self._lines[line][column] = cell


def _row(line: int, cells: dict[int, Cell], tab: str) -> Row:
    stored = [cells.get(column, BLANK) for column in range(max(cells) + 1)]
    return Row(line, [cell.value for cell in stored], "\t", tab, stored)
