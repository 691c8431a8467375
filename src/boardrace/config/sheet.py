"""A spreadsheet's text as rows of cells. The game decides what they mean."""

import csv
import io
import re
from itertools import islice

import attrs

from boardrace.config.report import Report
from boardrace.config.values import number_in

_SEPARATORS = ("\t", ";", "|", ",", ":", " ")
_SAMPLE_LINES = 200


@attrs.frozen(repr=False)
class Sheet:
    rows: list[tuple[int, list[str]]]
    """The rows that hold anything, each with its line number."""

    by_spaces: bool
    """Whether spaces separate the cells, so that a title has fallen into several."""

    def __repr__(self) -> str:
        return "a sheet"


def read_sheet(text: str, report: Report) -> Sheet:
    # A spreadsheet program may put "sep=;" on a line of its own.
    text = re.sub(r'\A"?sep=.?"?(?=\n)', "", text, flags=re.IGNORECASE)
    sample = "".join(islice((line for line in io.StringIO(text) if line.strip()), _SAMPLE_LINES))
    separator = max(_SEPARATORS, key=lambda candidate: _fit(sample, candidate))
    try:
        return Sheet(_rows(text, separator), separator == " ")
    except csv.Error as error:
        raise report.error("", f"not a valid sheet: {error}; look for an unclosed quote") from None


def _rows(text: str, separator: str) -> list[tuple[int, list[str]]]:
    if separator == " ":
        text = re.sub(r"[^\S\n]+", " ", text).replace("\n ", "\n").lstrip(" ")
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=False)
    rows = []
    for cells in reader:
        if any(stripped := [cell.strip() for cell in cells]):
            rows.append((reader.line_num, stripped))
    return rows


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """How many rows this separator splits into two numbers or more, and into one or more."""
    try:
        rows = _rows(sample, separator)
    except csv.Error:
        return 0, 0
    counts = [
        sum(number_in(cell) is not None for cell in cells) for _, cells in rows if len(cells) > 1
    ]
    return sum(count > 1 for count in counts), sum(count > 0 for count in counts)
