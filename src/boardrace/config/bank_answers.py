"""Which choice an answer in a bank's sheet means: by its words, its letter or its number."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from boardrace.config.bank import LETTERS
from boardrace.config.bank_header import role_of
from boardrace.config.values import Unreadable, number_in
from boardrace.languages.text import brief, either

_LETTERED = re.compile(r"\(?([A-Ha-h])[.):]\s+(.+)", re.DOTALL)
_NAMED = re.compile(r"[^\W\d][\w ]{0,30}")  # As in "B" and "Option 2".
_SEVERAL = re.compile(r"[A-Ha-h1-8](?:\s*(?:[,;&/.+]|and|\s)\s*[A-Ha-h1-8])+")


class Answer(NamedTuple):
    """An answer as it is written, among the choices of its row, which are by their places."""

    written: str
    choices: Mapping[int, str]

    def readings(self) -> dict[str, str]:
        """The choice that it means if it is taken as "words", as a "letter" or as a "number"."""
        written, choices = self.written, self.choices
        found = {}
        if alike := _with_these_words(written, choices.values()):
            found["words"] = alike
        bare = written.strip("().: ")
        if (number := number_in(bare)) is not None:
            return found | ({"number": choices[number]} if number in choices else {})
        if lettered := _LETTERED.fullmatch(written):  # As in "B) Helium".
            choice = choices.get(LETTERS.index(lettered[1].upper()) + 1, "")
            return found | ({"letter": choice} if _with_these_words(lettered[2], [choice]) else {})
        role = role_of(bare) if _NAMED.fullmatch(bare) else None
        if role and role.place is not None and role.place in choices:
            found["letter"] = choices[role.place]
        return found


def unlettered(choices: Mapping[int, str]) -> dict[int, str]:
    """Less an `A)`, `B)` and so on before each, which a shuffle would put out of order."""
    found = {}
    for place, choice in choices.items():
        lettered = _LETTERED.fullmatch(choice)
        if not lettered or LETTERS.index(lettered[1].upper()) + 1 != place:
            return dict(choices)
        found[place] = lettered[2]
    return found


def _with_these_words(written: str, choices: Iterable[str]) -> str | None:
    def loosely(text: str) -> object:
        number = number_in(text)
        return " ".join(text.casefold().split()) if number is None else number

    if written in (choices := {*choices}):
        return written
    alike = [choice for choice in choices if loosely(choice) == loosely(written)]
    return alike[0] if len(alike) == 1 else None


class AnswerColumn:
    """A 2 may be the second choice or the choice "2". The rows that leave no doubt decide."""

    def __init__(self, answers: Iterable[Answer]) -> None:
        every = (answer.readings() for answer in answers)
        self._ways = {way for readings in every if len(readings) == 1 for way in readings}

    def meaning(self, answer: Answer) -> str:
        readings, written = answer.readings(), brief(answer.written)
        if not readings and _SEVERAL.fullmatch(answer.written):
            raise Unreadable(f"{written} names several right answers; a question can have only one")
        if not readings:
            raise Unreadable(
                f"the answer {written} is not {either(map(brief, answer.choices.values()))}; give "
                "the words of the right choice, its letter, or its number, counting from 1. If "
                "those are all wrong answers, head them Wrong answer 1, Wrong answer 2 and so on"
            )
        are_numbers = all(number_in(choice) is not None for choice in answer.choices.values())
        if readings.keys() == {"number"} and are_numbers and "words" in self._ways:
            raise Unreadable(
                f"the answer {written} is none of the choices. It could be the number of one, but "
                "other rows give the words; write every answer as a letter, such as B"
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
