"""The cells of an `.ods` file, which stores what each shows beside its value."""

import re
from collections.abc import Iterator, Mapping
from itertools import product
from xml.etree.ElementTree import Element

from boardrace.config import number_formats
from boardrace.config.sheet import Cell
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

CONTENT = "content.xml"

_ERROR = re.compile(r"#N/A|#[A-Z/0]+[!?]|Err:\d+")
_GROUPS = ("table-row-group", "table-header-rows", "table-rows")
_MOST_SPACES = 100


def read_ods(package: Package, tabs: Tabs) -> None:
    hidden, scripts = set(), {}
    for element in package.elements(CONTENT, "style", "spreadsheet"):
        if tag_of(element) == "style":
            name = attributes_of(element).get("name", "")
            for given in map(attributes_of, element):
                if given.get("display") == "false":
                    hidden.add(name)
                if position := given.get("text-position"):
                    scripts[name] = _script(position)
            continue
        for table in element.iterfind("{*}table"):
            given = attributes_of(table)
            if given.get("style-name") not in hidden:
                tabs.start(given.get("name", ""))
                _read_table(table, scripts, tabs)
                tabs.finish()


def _script(position: str) -> str:
    """A position is `super`, `sub`, or a height such as `33%`, and then a size."""
    if position.startswith(("sub", "-")):
        return "subscript"
    return "" if position.startswith("0%") else "superscript"


def _rows(group: Element) -> Iterator[Element]:
    for part in group:
        if tag_of(part) == "table-row":
            yield part
        elif tag_of(part) in _GROUPS:
            yield from _rows(part)


def _read_table(table: Element, scripts: Mapping[str, str], tabs: Tabs) -> None:
    line = 1
    for row in _rows(table):
        lines, column = range(line, line + _count(attributes_of(row), "rows-repeated")), 0
        for written in row:
            given = attributes_of(written)
            columns = range(column, column + _count(given, "columns-repeated"))
            column = columns.stop
            if tag_of(written) != "table-cell":  # It lies under a merged cell.
                continue
            cell = _cell(written, given, scripts)
            if not cell.value.strip():
                continue
            tabs.reach(lines[-1], columns[-1])
            down, across = _count(given, "rows-spanned"), _count(given, "columns-spanned")
            for top, left in product(lines, columns):
                tabs.put(top, left, cell)
                if down > 1 or across > 1:
                    tabs.merge(Merge(top, left, top + down - 1, left + across - 1))
        line = lines.stop


def _count(given: Mapping[str, str], name: str) -> int:
    return max(int(given.get(f"number-{name}", 1)), 1)


def _cell(written: Element, given: Mapping[str, str], scripts: Mapping[str, str]) -> Cell:
    paragraphs = [_text(part, scripts) for part in written if tag_of(part) in ("p", "h")]
    text = "\n".join(paragraphs)
    # LibreOffice gives a second type, under the same name, and only that one tells of an error.
    kinds = [value for name, value in written.items() if name.endswith("}value-type")]
    if "error" in kinds or ("formula" in given and _ERROR.fullmatch(text)):
        return error_cell(text or "#N/A")
    shown = text if text.strip("# ") else None  # A column that is too narrow shows ###.
    if "boolean-value" in given:
        value = given["boolean-value"].upper()
        return Cell(value, shown or value)
    if moment := given.get("date-value") or given.get("time-value"):
        return Cell(shown if shown and "time" in kinds else moment.replace("T", " "), shown)
    if given.get("value") and "string" not in kinds:
        number = float(given["value"])
        if "percentage" in kinds:
            return Cell(number_formats.as_percent(number), shown)
        if not paragraphs and "float" in kinds and "style-name" not in given:
            shown = number_formats.general(number)
        return Cell(number_formats.in_full(number), shown)
    if "formula" in given and not paragraphs and "string-value" not in given:
        return NOT_WORKED_OUT
    value = given.get("string-value") or text
    return Cell(value, text or value)


def _text(element: Element, scripts: Mapping[str, str]) -> str:
    runs = [element.text or ""]
    for part in element:
        tag, given = tag_of(part), attributes_of(part)
        if tag == "s":
            runs.append(" " * min(int(given.get("c", 1)), _MOST_SPACES))
        elif tag in ("tab", "line-break"):
            runs.append("\t" if tag == "tab" else "\n")
        elif tag != "annotation":
            script = scripts.get(given.get("style-name", ""), "")
            runs.append(in_script(_text(part, scripts), script))
        runs.append(part.tail or "")
    return "".join(runs)
