"""A bank of questions from a spreadsheet, or from what a quiz site exports."""

import html
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import NamedTuple

from boardrace.config.bank import LETTERS, MOST_CARDS, TOO_MANY, Card
from boardrace.config.bank_answers import Answer, AnswerColumn, choices_in, unlettered
from boardrace.config.bank_header import BankHeader, Role, role_of
from boardrace.config.report import Report, raise_if_any
from boardrace.config.sheet import TABLE_SEPARATORS, Row, Sheet, keyword, rows_of_prose
from boardrace.config.sheet_words import heading, kind_of, words
from boardrace.config.values import Unreadable
from boardrace.core.errors import ConfigError
from boardrace.languages.text import brief

WHAT_A_BANK_IS = (
    "A bank of questions is a sheet with a question in each row, under the header Question,Answer "
    "or, with choices, Question,A,B,C,D,Answer"
)

_MOST_TITLES = 50
_MOST_ROWS = 3 * MOST_CARDS  # A template may have numbered rows that nobody has filled in.
_ANKI = re.compile(r"#(separator|html|tags|columns|notetype|deck|guid)( column)?:(.*)", re.I)
_ANKI_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":"}
# Moodle's GIFT, Aiken and XML. A comma in each line must not make two columns of them.
_FOREIGN = re.compile(r"\{\s*([=~]|#\d|(T|F|TRUE|FALSE)\s*[}#])|^ANSWER: *[A-Z]$|^<quiz>")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>|\[sound:[^\]]*\]")
_BREAK = re.compile(r"</?(br|div|p|li|tr)\b[^<>]*>", re.I)
_NEEDS_ANKI = re.compile(r"<img\b|\{\{c\d+::", re.I)
_EFFECTS = ("go_to", "move", "miss_turns", "roll_again")
_PLURAL = re.compile(r"(s|en)\W*$", re.I)
_BOARD_KEYS = ("squares", "columns", "extends")


def sheet_of_questions(text: str) -> Sheet:
    """A text's first rows, split as a bank's: its commas and spaces may be those of a sentence."""
    lines = text.split("\n")
    anki = (_ANKI.match(line.strip('"')) for line in lines[:_MOST_TITLES])
    named = [each[3].strip(",; \t").lower() for each in anki if each and each[1] == "separator"]

    def fit(separator: str) -> tuple[bool, int, bool]:
        rows = rows_of_prose(lines, separator, _MOST_TITLES)
        split = [row for row in rows if row.filled[1:]]
        # Nobody types a tab into a question, so it counts however many columns it makes.
        pairs = [row for row in split if separator == "\t" or named or _is_a_pair(row)]
        is_named = separator in map(_ANKI_SEPARATORS.get, named)
        return _header_of(rows) is not None, len(pairs), is_named

    separators = (*TABLE_SEPARATORS, *filter(None, map(_ANKI_SEPARATORS.get, named)))
    return Sheet([rows_of_prose(lines, max(separators, key=fit), _MOST_ROWS + 1)])


def _is_a_pair(row: Row) -> bool:
    return len(row.filled) == 2


def _is_comment(row: Row) -> bool:
    first = row.filled[0]
    if _ANKI.match(first) or all(re.fullmatch(":?---+:?", cell) for cell in row.filled):
        return True
    return len(row.filled) == 1 and first.startswith(("#", "```", "sep="))


def _header_of(rows: Sequence[Row]) -> BankHeader | None:
    split = [row for row in rows[: 2 * _MOST_TITLES] if row.filled[1:] and not _is_comment(row)]
    pairs = 0
    for at, row in enumerate(split[:_MOST_TITLES]):
        header = BankHeader(row, split[at + 1 :])
        # Further down a list of words, "front, back" or "question, answer" is one more of them.
        most_pairs = 0 if header.is_for_flashcards else 1 if _is_a_pair(row) else _MOST_TITLES
        if header.is_known and pairs <= most_pairs:
            return header
        pairs += _is_a_pair(row) and keyword(row.filled[0]) not in words().about_the_sheet
    return None


def has_bank_header(rows: Sequence[Row]) -> bool:
    return _header_of(rows) is not None and not _has_board_header(rows)


def is_board(rows: Sequence[Row]) -> bool:
    """Whether a tab beside a bank's is a board, and not such as a list of scores."""
    jumps = (row for row in rows[:_MOST_TITLES] if len(row.numbers) == 2)
    is_listed = any(_is_a_pair(row) or any(map(kind_of, row.filled)) for row in jumps)
    return is_listed or _has_board_header(rows) or bool(Sheet([rows]).extends)


def _has_board_header(rows: Sequence[Row]) -> bool:
    rows = [row for row in rows[:_MOST_TITLES] if row.filled[1:] and not row.text.startswith("# ")]
    for row, below in zip_longest(rows, rows[1:]):
        headings = ((at, heading(cell)) for at, cell in enumerate(row.cells[:100]))
        said = {meaning[1]: at for at, meaning in headings if meaning and meaning[1] != "notes"}
        if row.numbers or len(said) < 2:
            continue
        if "square" in said or ("question" in said and not said.keys().isdisjoint(_EFFECTS)):
            return True
        # Without numbers below it, "top, bottom" may be one of a list of opposites.
        starts = [said[word] for word in ("start", "head", "bottom") if word in said]
        if any(at in below.numbers if below else not rows[1:] for at in starts):
            return True
    return False


def is_bank(rows: Sequence[Row]) -> bool:
    """Whether a tab that could have been a board is meant as questions."""
    if _has_board_header(rows):
        return False
    if _header_of(rows) or _is_foreign(rows) or any(_ANKI.match(r.filled[0]) for r in rows[:9]):
        return True
    rows = [row for row in rows[:_MOST_ROWS] if not _is_comment(row)]
    jumps = sum(map(_could_be_a_jump, rows))
    pairs = [row for row in rows if _is_a_pair(row) and not _could_be_a_jump(row)]
    if _is_a_numbered_list(pairs) or any(keyword(row.setting[0]) == "extends" for row in rows):
        return False
    # A board may have a few rows of titles and settings for each of its jumps.
    settings = sum(map(_could_be_a_setting, pairs))
    most_titles = 2 * jumps + 2 if jumps else 0
    return len(pairs) - settings > max(settings, most_titles) and _is_mostly(pairs, rows)


def _is_a_numbered_list(pairs: Sequence[Row]) -> bool:
    """Under a header in words that we do not know, the numbers may be squares."""
    has_header = bool(pairs[1:]) and not pairs[0].numbers
    return has_header and all(row.numbers == [0] for row in pairs[1:])


def _is_mostly(pairs: Sequence[Row], rows: Sequence[Row]) -> bool:
    return bool(pairs) and 2 * len(pairs) > sum(row.line >= pairs[0].line for row in rows)


def _could_be_a_jump(row: Row) -> bool:
    text = row.text[:200]
    if row.numbers[1:] or re.match(r"(\w+\W+)?\d+[ :]+\d+\b(?!:)", text):
        return True
    if not _is_a_pair(row):
        return bool(re.search(r"\b\d+[ :,;|\t]+\d+\b", text))
    first_words = (re.split(r"\W", cell[:100])[0] for cell in row.filled)
    return any(word[1:] and kind_of(word) for word in first_words) and bool(re.search(r"\d", text))


def _could_be_a_setting(row: Row) -> bool:
    word, known = keyword(row.filled[0]), words()
    is_key = word in (*_BOARD_KEYS, "size", "rows", "die", "players", *known.settings)
    return bool(row.numbers) and (is_key or word in known.about_the_sheet)


def _is_foreign(rows: Sequence[Row]) -> bool:
    return any(_FOREIGN.search(cell) for row in rows[:_MOST_TITLES] for cell in row.filled)


def read_bank(tabs: Sequence[Sequence[Row]], report: Report) -> tuple[Card, ...]:
    """Every row under a header is read, or refused by its line number."""
    if sum(map(len, tabs)) > _MOST_ROWS:
        raise report.error("", TOO_MANY)
    cards: list[Card] = []
    tables = [rows for rows in tabs if any(row.filled[1:] for row in rows)] or tabs[:1]
    has_header = any(map(_header_of, tables))
    for rows in tables:  # Any other tab has only instructions.
        if tables[1:] and not (_header_of(rows) if has_header else is_bank(rows)):
            fix = f"give it a header, or hide it. {WHAT_A_BANK_IS}"
            report.add(rows[0].place, f"this tab may or may not hold questions; {fix}")
        else:
            cards += _Tab(rows, report).cards()
    raise_if_any([report])
    if len(cards) > MOST_CARDS:
        raise report.error("", TOO_MANY)
    if not cards:
        raise report.error("", f"there are no questions in it. {WHAT_A_BANK_IS}")
    return tuple(cards)


class _Written(NamedTuple):
    place: str
    question: str
    answer: Answer
    wrong: Sequence[str] = ()


class _Tab:
    def __init__(self, rows: Sequence[Row], report: Report) -> None:
        self._report, self._header = report, _header_of(rows)
        anki = [found for row in rows[:_MOST_TITLES] if (found := _ANKI.match(row.filled[0]))]
        self._is_anki = bool(anki)
        self._has_html = any(each[0].lower().startswith("#html:true") for each in anki)
        columns = (re.match(r" *(\d{1,3})", each[3]) for each in anki if each[2])
        self._ankis_own = {int(column[1]) - 1 for column in columns if column}
        self._rows = [row for row in rows if not _is_comment(row)]

    def cards(self) -> Iterator[Card]:
        written = list(self._written())
        header, answers = self._header, [each.answer for each in written if each.answer.choices]
        comes_first = header is not None and header.answer < min(header.choices.values(), default=0)
        column = AnswerColumn(answers, comes_first)
        self._refuse_letters_of_nothing(written)
        for place, question, answer, wrong in written:
            choices = [*answer.choices.values()]
            try:
                if answer.written and choices:
                    right = column.meaning(answer)
                else:  # A site may give an answer that is to be typed as the only choice.
                    right = choices[0] if len(choices) == 1 else answer.written
                yield Card(question, right, (*choices, *([right, *wrong] if wrong else ())))
            except (Unreadable, ConfigError) as error:
                self._report.add(place, str(error))

    def _written(self) -> Iterator[_Written]:
        header = self._header
        for row in self._below_the_header(header) if header else self._below_the_titles():
            try:
                if header is None:
                    yield self._unheaded(row)
                elif again := _header_again(row, header):
                    header = again
                elif found := self._headed(row, header):
                    yield found
            except Unreadable as error:
                self._report.add(row.place, str(error))

    def _below_the_header(self, header: BankHeader) -> Sequence[Row]:
        if fault := header.fault():
            raise self._report.error(header.row.place, fault)
        at = self._rows.index(header.row)
        for row in self._rows[:at]:
            if keyword(row.setting[0]) in _BOARD_KEYS:
                fix = 'put that in a config, which names this file as questions = "..."'
                self._report.add(row.place, f"a bank of questions cannot set a key; {fix}")
        below = self._rows[at + 1 :]
        # A site's template may explain its columns in the first row.
        is_explained = below and "(required)" in below[0].cell(header.question).casefold()
        return below[1:] if is_explained else below

    def _below_the_titles(self) -> Sequence[Row]:
        rows = self._rows
        is_in_pairs = self._is_anki or _is_mostly(list(filter(_is_a_pair, rows)), rows)
        if not is_in_pairs or _is_foreign(rows):
            raise self._report.error("", f"this is not a bank that can be read. {WHAT_A_BANK_IS}")
        # A title is one cell, and so is a question that has lost its answer.
        starts = (at for at, row in enumerate(rows) if row.filled[1:] or row.text.endswith("?"))
        rows = rows[next(starts, 0) :]
        if rows and Role("question") in map(role_of, rows[0].filled[:2]) and not self._is_anki:
            fault = f"the header {brief(', '.join(rows[0].filled))} is not known"
            raise self._report.error(rows[0].place, f"{fault}. {WHAT_A_BANK_IS}")
        return rows

    def _unheaded(self, row: Row) -> _Written:
        row.require_values(self._ankis_own)
        if self._is_anki:
            columns = [at for at in range(len(row.cells) + 2) if at not in self._ankis_own][:2]
        elif row.filled[2:]:
            raise Unreadable(
                f"expected a question and its answer, not {brief(row.filled)}; put quotes round a "
                f"cell that has a comma, or add a header. {WHAT_A_BANK_IS}"
            )
        else:
            columns = [*(at for at, cell in enumerate(row.cells) if cell), len(row.cells)][:2]
        question, answer = (self._words(row, at) for at in columns)
        return _Written(row.place, question, Answer(answer, {}))

    def _headed(self, row: Row, header: BankHeader) -> _Written | None:
        row.require_values({*range(len(row.cells))} - header.columns)
        if not row.stored and any(row.cells[len(header.row.cells) :]):
            raise Unreadable(
                f"{brief(row.filled[-1])} is under no heading; if it is part of another cell, put "
                "that in quotes. If not, head this column Notes"
            )
        if not any(map(row.cell, header.columns)):
            return None
        choices = {place: self._words(row, at) for place, at in header.choices.items()}
        if header.listed is not None:
            choices = dict(enumerate(choices_in(self._words(row, header.listed)), 1))
        filled = unlettered({place: choice for place, choice in choices.items() if choice})
        wrong = list(filter(None, (self._words(row, at) for at in header.wrong)))
        if wrong and len(header.wrong) == 1 and _PLURAL.search(header.row.cell(header.wrong[0])):
            with suppress(Unreadable):  # There may be just one.
                wrong = choices_in(wrong[0])
        answer = Answer(self._words(row, header.answer), filled, header.first_number)
        return _Written(row.place, self._words(row, header.question), answer, wrong)

    def _words(self, row: Row, column: int) -> str:
        text = row.shown(column)
        if self._is_anki and _NEEDS_ANKI.search(text):
            raise Unreadable("this note has a picture or a gap to fill; reword it, or remove it")
        if not self._has_html:
            return text
        return " ".join(
            html.unescape(_TAG.sub("", _BREAK.sub(" ", text.replace("<sup>", "^")))).split()
        )

    def _refuse_letters_of_nothing(self, written: Sequence[_Written]) -> None:
        """To pass over the choices would leave "B" as the whole answer."""
        if not (header := self._header) or any(w.answer.choices or w.wrong for w in written):
            return
        cells = enumerate(header.row.cells)
        others = [cell for at, cell in cells if at not in header.columns and not heading(cell)]
        places = {*LETTERS[: len(others)], *map(str, range(len(others) + 1))}
        if written and others[1:] and {each.answer.written.upper() for each in written} <= places:
            raise self._report.error(
                header.row.place,
                f"the answers seem to name choices, but {brief(others[0])} and {brief(others[1])} "
                "are not known; head the choices A, B, C and so on, and any other column Notes",
            )


def _header_again(row: Row, header: BankHeader) -> BankHeader | None:
    """A sheet may head each part anew. No question reads just as the first heading did."""
    if keyword(row.cell(header.question)) != keyword(header.row.cell(header.question)):
        return None
    again = BankHeader(row)
    return again if again.is_known and not again.fault() else None
