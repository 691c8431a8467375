"""A second look at a sheet's titles and bare pairs, in the light of its other rows."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import attrs

from boardrace.config import limits
from boardrace.config.builder import Unless
from boardrace.config.sheet import Row
from boardrace.core.errors import Problem
from boardrace.core.text import brief
from boardrace.games.snakes import jumps
from boardrace.games.snakes.jumps import Jump
from boardrace.games.snakes.sheet_strays import (
    Stray,
    Tally,
    misleading_headings,
    named_stray,
    numeric_stray,
    pair_stray,
)
from boardrace.games.snakes.special import Written

_MENTIONS_A_KIND = re.compile("ladder|snake|chute", re.IGNORECASE)


class Found(NamedTuple):
    row: Row
    jump: Jump
    is_declared: bool
    """Whether a header or the word snake or ladder says that this is a jump."""


@attrs.define
class Reading:
    """What each row of a sheet was taken for."""

    name: str
    """The sheet's file name, in quotes."""
    found: list[Found] = attrs.Factory(list)
    titles: list[Row] = attrs.Factory(list)
    refused: list[Row] = attrs.Factory(list)
    problems: dict[int, str] = attrs.Factory(dict)
    headed_from: int = 0
    """The line of the first header, or 0."""
    special: list[Written] = attrs.Factory(list)
    has_special_cells: bool = False
    passed_over: Row | None = None
    """A header whose columns for special squares were taken for notes."""
    settings: dict[int, Stray] = attrs.Factory(dict)
    """The refused lines that a config can make good, by saying the same."""

    def all_problems(self) -> Iterator[Problem]:
        for line, message in sorted(self.problems.items()):
            place = f"line {line}" if line else ""
            if line in self.settings and not self.is_full:
                yield Unless(place, message, self.settings[line].is_said_by)
            else:
                yield Problem(place, message)

    @property
    def is_full(self) -> bool:
        """Whether there are more problems than a report takes, so that reading on is no use."""
        return len(self.problems) > limits.PROBLEMS

    def is_headed(self, row: Row) -> bool:
        return 0 < self.headed_from < row.line

    def is_among_jumps(self, row: Row) -> bool:
        return self.is_headed(row) or (bool(self.found) and row.line > self.found[0].row.line)

    def drop_refused(self) -> None:
        self.found = [found for found in self.found if found.row.line not in self.problems]


def judge(reading: Reading) -> None:
    """Add a problem for each row that may not be what it was taken for."""
    _judge_headings(reading)
    _judge_labels(reading)
    _judge_first_pair(reading)
    _judge_layout(reading)
    _judge_the_rest(reading)
    reading.drop_refused()


def _judge_headings(reading: Reading) -> None:
    if reading.found and reading.titles and not reading.headed_from:
        title = reading.titles[-1]
        if cause := misleading_headings(title, reading.found[0].row):
            reading.problems, reading.found, reading.refused = {title.line: cause}, [], []


def _judge_labels(reading: Reading) -> None:
    """`BOARD 6 5` has the shape of a labelled jump, but a setting's name is used once."""
    bare = (found.row for found in reading.found if not reading.is_headed(found.row))
    labelled = [row for row in bare if row.numbers[0] > 0 and not jumps.kind_among(row.words)]
    uses = Counter(row.filled[0] for row in labelled)
    for row in labelled:
        if uses[row.filled[0]] == 1 and not reading.is_full:
            stray = named_stray(" ".join(row.cells[: row.numbers[1] + 1]))
            if stray and (stray.config or stray.what == "players"):
                _refuse(reading, row, stray)
    reading.drop_refused()


def _judge_first_pair(reading: Reading) -> None:
    """Two numbers are not always a jump: `4 7` may be the size, and `2 1` the counts."""
    undeclared = [found for found in reading.found if not found.is_declared]
    if not undeclared or len((first := undeclared[0]).row.filled) > 2:
        return
    others = Tally.of([found.jump for found in reading.found if found is not first])
    stray = pair_stray(first.jump.start, first.jump.end, others)
    # Where only the snakes are marked, a ladder among them does not stand out.
    stands_out = first is reading.found[0] or others.counts[first.jump.kind] > 0
    if stray and ((len(undeclared) == 1 and stands_out) or _leads(reading, first, stray)):
        _refuse(reading, first.row, stray, "If it is a jump, write ladder or snake beside it")
        reading.drop_refused()


def _leads(reading: Reading, first: Found, stray: Stray) -> bool:
    """Whether a sheet's first pair of numbers stands apart from those below it."""
    if first is not reading.found[0]:
        return False
    if stray.what == "count" or first.jump.start == first.jump.end:
        return True
    gaps = [b.row.line - a.row.line for a, b in pairwise(reading.found[:4])]
    return len(gaps) > 1 and gaps[0] > min(gaps[1:])


def _judge_layout(reading: Reading) -> None:
    """A row that is written unlike the others may be something else."""
    undeclared = [found for found in reading.found if not found.is_declared]
    declared = [found for found in reading.found if found.is_declared]
    kinds = {found.jump.kind for found in declared}
    words = declared[0].row.words if declared else []
    kind_columns = [at for at, word in enumerate(words) if word in jumps.KINDS][:1]
    for row, jump, _ in undeclared:
        if reading.is_full:
            return
        other_word = any(row.cell(at) for at in kind_columns if at not in row.numbers)
        leads = bool(declared) and row.line < declared[0].row.line
        is_unmarked = jump.kind in kinds and (other_word or leads)
        is_prose = leads and row.numbers[0] > 0 and row.numbers != declared[0].row.numbers
        if (is_unmarked or is_prose) and not _MENTIONS_A_KIND.search(row.text):
            reading.problems[row.line] = (
                f"{brief(row.text)} seems to be a title, a size or a setting, since other "
                "rows say snake or ladder; if it is a jump, say which. If not, start the line "
                f"with '# ', and load a TOML file with `extends = {reading.name}` and a key "
                "such as `squares = 30`"
            )
        elif row.numbers != undeclared[0].row.numbers:
            reading.problems[row.line] = (
                f"its numbers are in other columns than those of line {undeclared[0].row.line}"
                ", so one of the two may be a title; line them up, or start the title with '# '"
            )


def _judge_the_rest(reading: Reading) -> None:
    """Refuse the titles that are none, and say better what the refused rows seem to be."""
    tally = Tally.of([found.jump for found in reading.found])
    last_line = reading.found[-1].row.line if reading.found else 0
    strays = []
    for row in reading.refused:
        if reading.has_special_cells and len(row.filled) > 1:
            continue  # A question may well have the look of a setting.
        # Half a jump is likelier than a size at the very end, or under a header.
        may_be_a_figure = row.line < last_line and not reading.is_headed(row)
        stray = named_stray(row.text) or (numeric_stray(row, tally) if may_be_a_figure else None)
        # Among the jumps, `NaN,22` is a slip and no setting.
        is_slip = stray == Stray("setting") and row.numbers and reading.is_among_jumps(row)
        if stray and stray.what != "jump" and not is_slip:
            strays.append((row, stray))
    for row in reading.titles:
        stray = named_stray(row.text) or numeric_stray(row, tally)
        is_a_note = stray == Stray("setting") and reading.is_headed(row) and len(row.filled) > 1
        if stray and not is_a_note:
            strays.append((row, stray))
    # Rows alone are no size, so each line about the size shows all of it.
    sizes = (line for _, stray in strays if stray.what == "size" for line in stray.config)
    size = tuple({line.split()[0]: line for line in sizes}.values())
    for row, stray in strays:
        if reading.is_full:
            return
        if row.line in reading.problems or not stray.changes_nothing(tally):
            whole = stray._replace(config=size) if stray.what == "size" else stray
            if stray.config and row.line not in reading.problems:
                says_all = any(line.startswith("squares") for line in stray.config)
                reading.settings[row.line] = stray if says_all else whole
            _refuse(reading, row, whole)


def _refuse(reading: Reading, row: Row, stray: Stray, otherwise: str = "") -> None:
    message = stray.message(row, reading.name)
    reading.problems[row.line] = f"{message}. {otherwise}" if otherwise else message
