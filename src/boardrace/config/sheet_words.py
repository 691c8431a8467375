"""The words that a sheet may use. Each language's catalog lists its own, with commas between."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, TypeAlias

from boardrace.config.sheet import keyword
from boardrace.config.special_spelling import KEYS, SQUARE_WORDS
from boardrace.languages.catalogs import ENGLISH, SHIPPED, edition, languages
from boardrace.languages.sentences import say_as, translate

Kind: TypeAlias = Literal["ladders", "snakes"]

KINDS: Mapping[str, Kind] = {
    **dict.fromkeys(("ladder", "ladders", "l"), "ladders"),
    **dict.fromkeys(("snake", "snakes", "chute", "chutes", "s"), "snakes"),
}
_KINDS = {
    # Translators: For the context "sheet", list every word that a spreadsheet may use for this.
    "ladders": say_as("sheet", "ladder, ladders"),
    "snakes": say_as("sheet", "snake, snakes"),
}
_ENDS = {
    "start": say_as("sheet", "from, start, origin"),
    "end": say_as("sheet", "to, end, destination, target, finish"),
    "head": say_as("sheet", "head"),
    "tail": say_as("sheet", "tail"),
    "bottom": "bottom, foot",
    "top": "top",
}
_SQUARE = say_as("sheet", "square, position")
_OF = say_as("sheet", "of")
_COLUMNS = {
    "square": say_as("sheet", "squares"),
    "type": say_as("sheet", "type, kind, snake or ladder, ladder or snake"),
    "label": say_as("sheet", "label"),
    "colour": say_as("sheet", "colour"),
    "go_to": say_as("sheet", "go to"),
    "move": say_as("sheet", "move"),
    "miss_turns": say_as("sheet", "lost turns, missed turns"),
    "roll_again": say_as("sheet", "roll again"),
    "question": say_as("sheet", "question"),
    "answer": say_as("sheet", "answer"),
    "safe": say_as("sheet", "safe"),
    "trap": say_as("sheet", "trap"),
    "move_again": say_as("sheet", "move again"),
    "icon": say_as("sheet", "icon"),
    "if_right": say_as("sheet", "if right"),
    "if_wrong": say_as("sheet", "if wrong"),
}
_OF_A_BANK = {
    # Translators: For the context "bank", list single words. A heading may put several together.
    "filler": say_as("bank", "the, of, text, letter, optional, required, possible"),
    "number": say_as("bank", "number, no, nr"),
    "front": say_as("bank", "front, term, word, q, clue, prompt, problem"),
    "back": say_as("bank", "back, definition, meaning, translation"),
    "question": say_as("bank", "question, questions, questiontext"),
    "answer": say_as("bank", "answer, answers, ans, response, solution, key"),
    "choice": say_as("bank", "choice, choices, option, options, opt, alternative, alternatives"),
    "right": say_as("bank", "right, correct, correctanswer"),
    "wrong": say_as("bank", "wrong, incorrect, false, distractor, distractors, distracter"),
}
# Translators: A column is passed over if its heading has one of these anywhere in it.
_IN_NOTES = say_as(
    "sheet",
    "note, comment, remar, observa, descri, hint, topic, subject, categor, difficulty, author, "
    "source",
)
# Translators: A column is passed over if one of these is its whole heading.
_NOTES = say_as(
    "sheet",
    "no, nr, n, id, index, number, question no, question number, drawn by, written by, added by, "
    "made by, name, theme, points, level, date, size, length, distance",
)
_SETTINGS = {
    "squares": say_as("sheet", "cells, tiles, spaces, grid, number of squares, total squares"),
    "columns": say_as("sheet", "width"),
    "rows": say_as("sheet", "height"),
    "dice": say_as("sheet", "dice"),
}
# Translators: These make a title of a row that looks like a setting, such as "Class: 5".
_ABOUT = say_as(
    "sheet",
    "name, title, author, by, date, year, class, grade, group, room, level, page, sheet, version, "
    "week, id, board, created, updated, exported, printed, generated, draft, note, notes, source, "
    "total",
)


class Words:
    """What each word means, in every language at once.

    Attributes:
        settings: Other names for keys, in a row such as `Felder;30`.
        about_the_sheet: Words that make a title of what looks like a setting.
        bank: What each word in the headings of a bank of questions says of its column.
    """

    def __init__(self) -> None:
        # Those that were added come first, so that they change no word of the others.
        ours = (ENGLISH, *SHIPPED)
        self._languages = [*(code for code in languages() if code not in ours), *ours]
        square = [*SQUARE_WORDS, "squares", *self._listed(_SQUARE)]
        self.kinds, self.ends = {**KINDS, **self._meanings(_KINDS)}, self._meanings(_ENDS)
        self.columns = {**dict.fromkeys(square, "square"), **KEYS, **self._meanings(_COLUMNS)}
        self.settings, self.about_the_sheet = self._meanings(_SETTINGS), {*self._listed(_ABOUT)}
        self.bank = self._meanings(_OF_A_BANK)
        parts, wholes = ("|".join(self._listed(each)) for each in (_IN_NOTES, _NOTES))
        self.notes = re.compile(f"{parts}|^(|{wholes})$")
        kind, of = "|".join(word for word in self.kinds if word[1:]), "|".join(self._listed(_OF))
        # Such as "Ladder from", "Start square", "Case d'arrivée" and "Tête du serpent".
        self.end = re.compile(
            f"(?:(?:{'|'.join(square)})(?:{of})?)?({kind})?({'|'.join(self.ends)})"
            f"(?:(?:{of})?({kind}))?(?:{'|'.join(square)})?"
        )

    def _listed(self, listed: str) -> list[str]:
        return list(self._meanings({"": listed}))

    def _meanings(self, spellings: Mapping[str, str]) -> dict[str, str]:
        return {
            folded: key
            for language in self._languages
            for key, listed in spellings.items()
            for word in translate(listed, language).split(",")
            if (folded := keyword(word))
        }


@lru_cache(maxsize=1)
def _words(_: object) -> Words:
    return Words()


def words() -> Words:
    return _words(edition())


def kind_of(cell: str) -> Kind | None:
    return _kind_of(cell[:100], words())


@lru_cache(maxsize=256)  # A column says the same few words on every row.
def _kind_of(cell: str, known: Words) -> Kind | None:
    return KINDS.get(known.kinds.get(word := keyword(cell), word))


def heading(cell: str) -> tuple[Kind | None, str] | None:
    """The kind of jump that a column is for, if it is for one, and what the column holds."""
    word, known = keyword(cell), words()
    if word in known.columns:
        return None, known.columns[word]
    if match := known.end.fullmatch(word):
        return kind_of(match[1] or match[3] or ""), known.ends[match[2]]
    return (None, "notes") if known.notes.search(word) else None
