"""The header of a bank's sheet: which column holds what."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from boardrace.config.sheet import Row, keyword
from boardrace.config.sheet_words import Words, words
from boardrace.languages.text import brief, either

_LETTERS = "abcdefgh"
_REMARK = re.compile(r"\n|[(\[:?]| [-\u2013\u2014] ")  # As in "Answer 1 - max 75 characters".
_WORD = re.compile(r"[#\u2116]|\d+|[^\W\d_]+")
_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])")


class Role(NamedTuple):
    """What a column is for. A choice's `place` counts from 1, if its heading has one."""

    name: str
    place: int | None = None


def role_of(heading: str) -> Role | None:
    """`None` for a column that a bank has for some other purpose."""
    return _role_of(heading[:200], words())


@lru_cache(maxsize=256)  # A list of questions has the same few keys in every item.
def _role_of(heading: str, known: Words) -> Role | None:
    return _role(heading, known) or _role(_REMARK.split(heading)[0], known)


def _role(heading: str, known: Words) -> Role | None:
    said, place = set(), None
    for written in _WORD.findall(_CAPITAL.sub(" ", heading).replace("(s)", "")):
        word = keyword(written) or "number"
        if word not in known.bank and word[:-1] in known.bank and word[-1] in _LETTERS:
            said.add(known.bank[word[:-1]])  # Such as "optiona".
            word = word[-1]
        if word.isdecimal() or (len(word) == 1 and word in _LETTERS):
            said.add("filler" if place is None else "other")  # No choice has two places.
            place = int(word) if word.isdecimal() else _LETTERS.index(word) + 1
        else:
            said.add(known.bank.get(word, "other"))
    if said == {"filler"} and place is None:
        return Role("front")  # Such as "Text".
    said.discard("filler")
    for verdict in ("wrong", "right"):
        if verdict in said and said <= {verdict, "answer", "choice", "number"}:
            return Role(verdict)
    if place is not None:
        return Role("choice", place) if said <= {"answer", "choice"} else None
    if said in ({"answer", "choice"}, {"answer", "number"}):
        return Role("choice" if "choice" in said else "right")
    return Role(said.pop()) if len(said) == 1 and said.isdisjoint(("other", "number")) else None


def _columns_by_role(row: Row) -> tuple[dict[str, list[int]], dict[int, int]]:
    """With the place that each column's heading gives its choice."""
    columns: dict[str, list[int]] = defaultdict(list)
    places, role = {}, None
    for at, cell in enumerate(row.cells):
        # One heading may stand over several columns of choices.
        goes_on = not cell and role in (Role("choice"), Role("wrong"))
        if role := role if goes_on else role_of(cell):
            columns[role.name].append(at)
            if role.place is not None:
                places[at] = role.place
    return columns, places


def _has_numbers(column: int, rows: Sequence[Row]) -> bool:
    return bool(rows) and all(column in row.numbers for row in rows if row.cell(column))


class BankHeader:
    """Any row, taken as headings. Only one that `is_known` can read rows.

    Attributes:
        choices: The column of each choice, by its place.
        listed: The column whose one cell lists all the choices, if there is one.
        wrong: The columns of wrong answers.
        first_number: What the headings count the choices from.
        is_for_flashcards: Whether its words, such as Front and Back, could be a question too.
    """

    def __init__(self, row: Row, below: Sequence[Row] = ()) -> None:
        self.row = row
        columns, places = _columns_by_role(row)
        self.is_for_flashcards = not columns["question"]
        # Beside the words of the questions, a column headed Question may hold their numbers.
        asking = (columns["question"], columns["front"])
        in_words = ([at for at in each if not _has_numbers(at, below)] for each in asking)
        self._questions = next(filter(None, (*in_words, *asking)), [])
        self._answers, choices = columns["right"], columns["choice"]
        if self._answers:
            choices = sorted([*choices, *columns["answer"]]) if not places else choices
        elif columns["answer"] or (columns["back"] and not choices):
            self._answers = columns["answer"] or columns["back"]
        elif [row.cells[at].lower() for at in choices] == ["a"]:  # As in "Q,A".
            self._answers, choices = choices, []
        self.wrong = [] if "true" in map(keyword, row.filled) else columns["wrong"]
        self.first_number = min((places.get(at, 1) for at in choices), default=1)
        if self.first_number == 2:
            self.wrong, choices = [*self.wrong, *choices], []  # The first was the right one.
        self.listed = choices.pop() if len(choices) == 1 and not places else None
        if all(at in places for at in choices) and len({*places.values()}) == len(places):
            choices = sorted(choices, key=places.__getitem__)
        self.choices = dict(enumerate(choices, 1))
        self.is_known = bool(self._questions and (self._answers or choices[1:]))

    @property
    def question(self) -> int:
        return self._questions[0]

    @property
    def answer(self) -> int:
        return self._answers[0]

    @property
    def columns(self) -> set[int]:
        """Those that are read."""
        listed = [] if self.listed is None else [self.listed]
        return {*self._questions, *self._answers, *self.choices.values(), *self.wrong, *listed}

    def fault(self) -> str | None:
        if not self._answers:
            return "no column says which choice is right; add one, headed Correct answer"
        for columns in (self._questions, self._answers):
            if columns[1:]:
                both = either((brief(self.row.cells[at]) for at in columns[:10]), "and")
                return f"the headings {both} say the same; head all but one of them Notes"
        return None
