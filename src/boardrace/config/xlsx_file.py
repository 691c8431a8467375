"""The cells of an `.xlsx` file.

openpyxl's own readers will not do. One builds every cell of a merged block. The other sees no
merged cells, takes a formula with no stored value for a blank, and drops the rows that lie beyond
the size that a sheet claims.
"""

import datetime
import posixpath
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from boardrace.config import number_formats
from boardrace.config.sheet import BLANK, Cell
from boardrace.config.workbook import (
    NOT_WORKED_OUT,
    Merge,
    Package,
    Tabs,
    attributes_of,
    error_cell,
    in_script,
    tag_of,
)
from boardrace.core.errors import missing_extra

try:
    from openpyxl.styles.numbers import BUILTIN_FORMATS
    from openpyxl.utils.cell import coordinate_to_tuple
    from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_ISO8601, to_excel
    from openpyxl.utils.escape import unescape
except ImportError as error:
    raise missing_extra("sheets", "Reading .xlsx", error) from None

# The short date and the currency are those of whichever computer opens the file.
_BUILT_IN = {
    **BUILTIN_FORMATS,
    **dict.fromkeys((5, 6, 7, 8, 42, 44), number_formats.LOCAL_NUMBER),
    **dict.fromkeys((14, 22, *range(27, 37), *range(50, 59)), number_formats.LOCAL_DATE),
    47: "mm:ss.0",
}
_TRUE = ("1", "true")


def read_xlsx(package: Package, tabs: Tabs) -> None:
    book = _Book(package)
    for name, part in book.shown:
        tabs.start(name)
        line = 0
        for element in package.elements(part, "row", "mergeCell"):
            if tag_of(element) == "mergeCell":
                first, _, last = element.attrib["ref"].partition(":")
                tabs.merge(Merge(*_position(first), *_position(last or first)))
                continue
            line, column = int(element.get("r", line + 1)), -1
            for written in element:
                line, column = _position(at) if (at := written.get("r")) else (line, column + 1)
                if len(written) and (cell := book.cell(written)).value.strip():
                    tabs.put(line, column, cell)
        tabs.finish()


def _position(name: str) -> tuple[int, int]:
    if not re.fullmatch(r"[A-Za-z]+[0-9]+", name):
        raise ValueError("a cell has no proper name")
    line, column = coordinate_to_tuple(name)
    return line, column - 1


class _Book:
    """What the tabs share. `shown` has the name and the part of each that is not hidden."""

    def __init__(self, package: Package) -> None:
        self._package = package
        self._epoch, self._is_stale = WINDOWS_EPOCH, False
        self._strings: list[str] = []
        self._formats: list[str] = []
        self.shown: list[tuple[str, str]] = []
        main = "xl/workbook.xml"
        if "_rels/.rels" in package.names:
            main = {kind: part for _, kind, part in self._links("")}["officeDocument"]
        parts = {}
        for link, kind, part in self._links(main):
            parts[link] = part
            if kind == "sharedStrings":
                self._strings = [_text(item) for item in package.elements(part, "si")]
            elif kind == "styles":
                self._formats = self._formats_in(part)
        for element in package.elements(main, "workbookPr", "calcPr", "sheet"):
            given = attributes_of(element)
            if given.get("date1904") in _TRUE:
                self._epoch = MAC_EPOCH
            elif given.get("fullCalcOnLoad") in _TRUE:
                self._is_stale = True
            elif tag_of(element) == "sheet" and given.get("state", "visible") == "visible":
                self.shown.append((given["name"], parts[given["id"]]))

    def _links(self, part: str) -> Iterator[tuple[str, str, str]]:
        """The id, the kind and the name of each part that this one refers to."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        for link in self._package.elements(listing, "Relationship"):
            target = posixpath.normpath(posixpath.join(folder, link.attrib["Target"]))
            yield link.attrib["Id"], posixpath.basename(link.attrib["Type"]), target.lstrip("/")

    def _formats_in(self, part: str) -> list[str]:
        """The number format of each style."""
        codes, used = dict(_BUILT_IN), []
        for group in self._package.elements(part, "numFmts", "cellXfs"):
            for each in group:
                number = int(each.get("numFmtId", 0))
                if tag_of(each) == "xf":
                    used.append(number)
                else:
                    codes[number] = each.get("formatCode") or "General"
        return [codes.get(number, number_formats.LOCAL_NUMBER) for number in used]

    def cell(self, written: Element) -> Cell:
        parts = {tag_of(part): part for part in written}
        kind, style = written.get("t", "n"), int(written.get("s", 0))
        code = self._formats[style] if style < len(self._formats) else "General"
        value = parts["v"].text or "" if "v" in parts else ""
        if "is" in parts:
            return _words(_text(parts["is"]), code)
        # A program that works out no formula stores nothing or 0, and asks for a recalculation.
        is_placeholder = self._is_stale and value == "0"
        has_value = value or (kind == "str" and "v" in parts)  # A formula may give an empty text.
        if "f" in parts and (is_placeholder or not has_value):
            return NOT_WORKED_OUT
        if kind == "e":
            return error_cell(value or "#N/A")
        if not value:
            return BLANK
        if kind in ("s", "str", "inlineStr"):
            return _words(self._strings[int(value)] if kind == "s" else unescape(value), code)
        if kind == "b":
            return _words("TRUE" if value in _TRUE else "FALSE", "General")
        if kind == "d":
            value = to_excel(from_ISO8601(value), self._epoch)  # type: ignore[no-untyped-call]
        return _number(float(value), code, self._epoch)


def _number(number: float, code: str, epoch: datetime.datetime) -> Cell:
    return Cell(
        number_formats.meant(number, code, epoch), number_formats.shown(number, code, epoch)
    )


def _words(text: str, code: str) -> Cell:
    return Cell(text, number_formats.shown_text(text, code))


def _text(item: Element) -> str:
    """A text and its styled runs, without the guide to saying it that Japanese text carries."""
    runs = []
    for part in item:
        if tag_of(part) == "t":
            runs.append(part.text or "")
        elif tag_of(part) == "r":
            place = part.find("{*}rPr/{*}vertAlign")
            script = "" if place is None else place.get("val", "")
            runs.append(in_script(part.findtext("{*}t", ""), script))
    return unescape("".join(runs)).replace("\r\n", "\n")
