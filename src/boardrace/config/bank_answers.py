"""Which choice an answer in a bank's sheet means: by its words, its letter or its number."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from boardrace.config.bank import LETTERS
from boardrace.config.bank_header import role_of
from boardrace.config.values import Unreadable, number_in
from boardrace.languages.text import brief, either

_LETTERED = re.compile(r"\(?([A-Ha-h])[.):]\s+(.+)", re.DOTALL)
_NAMED = re.compile(r"[^\W\d][\w ]{0,30}")  # As in "B" and "Option 2".
_IF_ALL_WRONG = "If those are all wrong answers, head them Wrong answer 1, Wrong answer 2 and so on"
_SEVERAL = re.compile(r"[A-Ha-h1-8](?:\s*(?:[,;&/.+]|and|\s)\s*[A-Ha-h1-8])+")


class Answer(NamedTuple):
    """An answer as it is written, among the choices of its row, which are by their places."""

    written: str
    choices: Mapping[int, str]
    first_number: int = 1

    def readings(self) -> dict[str, str]:
        """The choice that it means if it is taken as "words", as a "letter" or as a "number"."""
        written, choices = self.written, self.choices
        found = {}
        if alike := _with_these_words(written, choices.values()):
            found["words"] = alike
        bare = written.strip("().: ")
        if (number := number_in(bare)) is not None:
            place = number + 1 - self.first_number
            return found | ({"number": choices[place]} if place in choices else {})
        if lettered := _LETTERED.fullmatch(written):  # As in "B) Helium".
            choice = choices.get(LETTERS.index(lettered[1].upper()) + 1, "")
            return found | ({"letter": choice} if _with_these_words(lettered[2], [choice]) else {})
        role = role_of(bare) if _NAMED.fullmatch(bare) else None
        if role and role.place is not None:
            place = role.place + 1 - (self.first_number if bare[-1].isdigit() else 1)
            found |= {"letter": choices[place]} if place in choices else {}
        return found

    def is_among_numbers(self) -> bool:
        return all(number_in(choice) is not None for choice in self.choices.values())


def unlettered(choices: Mapping[int, str]) -> dict[int, str]:
    """Less an `A)`, `B)` and so on before each, which a shuffle would put out of order."""
    found = {}
    for place, choice in choices.items():
        lettered = _LETTERED.fullmatch(choice)
        if not lettered or LETTERS.index(lettered[1].upper()) + 1 != place:
            return dict(choices)
        found[place] = lettered[2]
    return found


def choices_in(cell: str) -> list[str]:
    """Those of a cell that lists them all, split at the surest sign that it has."""
    if re.fullmatch(r"""\[(["']).*["']\]""", cell, re.DOTALL):  # As a program writes a list.
        return re.split(r"""["'], *["']""", cell[2:-2])
    for sign in (r"\n", r"\|", ";", r"\s/\s", r"\s(?=[B-Hb-h][.)]\s)", r",\s", r",(?!\d{3}\b)"):
        if (choices := re.split(sign, cell))[1:]:
            return [choice.strip(" ,") for choice in choices]
    if cell:
        raise Unreadable(f"{brief(cell)} seems to be one choice; put a semicolon between them")
    return []


def _with_these_words(written: str, choices: Iterable[str]) -> str | None:
    def loosely(text: str) -> object:
        number = number_in(text)
        words = " ".join(text.casefold().split())
        return {"t": "true", "f": "false"}.get(words, words) if number is None else number

    if written in (choices := {*choices}):
        return written
    alike = [choice for choice in choices if loosely(choice) == loosely(written)]
    return alike[0] if len(alike) == 1 else None


class AnswerColumn:
    """A 2 may be the second choice or the choice "2". The rows that leave no doubt decide."""

    def __init__(self, answers: Sequence[Answer], comes_first: bool) -> None:
        every = (answer.readings() for answer in answers)
        self._ways = {way for readings in every if len(readings) == 1 for way in readings}
        # An answer that stands before its choices is often words, beside wrong ones.
        is_all_numbers = all(answer.is_among_numbers() for answer in answers)
        self._may_be_words = "words" in self._ways or (comes_first and is_all_numbers)

    def meaning(self, answer: Answer) -> str:
        readings, written = answer.readings(), brief(answer.written)
        if not readings and _SEVERAL.fullmatch(answer.written):
            raise Unreadable(f"{written} names several right answers; a question can have only one")
        if not readings:
            raise Unreadable(
                f"the answer {written} is not {either(map(brief, answer.choices.values()))}; give "
                "the words of the right choice, its letter, or its number, counting from "
                f"{answer.first_number}. {_IF_ALL_WRONG}"
            )
        if readings.keys() == {"number"} and answer.is_among_numbers() and self._may_be_words:
            raise Unreadable(
                f"the answer {written} is none of the choices, and may or may not be the number of "
                f"one; write every answer as a letter, such as B. {_IF_ALL_WRONG}"
            )
        meant = {*readings.values()}
        if len(meant) > 1:
            meant = {choice for way, choice in readings.items() if way in self._ways}
        if len(meant) != 1:
            words, other = readings.values()
            fix = "a letter, such as B" if "number" in readings else "in Option 2"
            raise Unreadable(
                f"the answer {written} could be the choice {brief(words)}, or the place of the "
                f"choice {brief(other)}, and the other rows do not say which; write it as {fix}"
            )
        return meant.pop()
