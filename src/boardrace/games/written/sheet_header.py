"""A sheet's header, and what it makes of each row below it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from boardrace.config.report import nearest
from boardrace.config.sheet import Row, cell_name, keyword
from boardrace.config.sheet_words import Kind, heading, kind_of
from boardrace.config.special_spelling import KEYS
from boardrace.config.values import Unreadable, number_in, read_square
from boardrace.games.written import jumps
from boardrace.games.written.jumps import Jump
from boardrace.games.written.sheet_settings import IF_A_TITLE, undated
from boardrace.languages.text import brief, either

_KEYS = tuple(dict.fromkeys(KEYS.values()))
_NAMES = [name.capitalize().replace("_", " ") for name in ("square", "from", "to", "type", *_KEYS)]
_READ = f"the columns that are read are {either(_NAMES, 'and')}"
_ENDS = (("start", "end"), ("head", "tail"), ("bottom", "top"))
_WORDS = ("label", "question", "answer")
_BLANKS = ("", "-", "\N{EN DASH}", "\N{EM DASH}")


class Columns(NamedTuple):
    """Two columns that hold jumps. A sheet may have ladders and snakes side by side."""

    kind: Kind | None
    words: tuple[str, str]
    start: int
    end: int


def kind_among(cells: Iterable[str]) -> Kind | None:
    """The kind of jump that these cells name, if they name just one."""
    kinds = {kind_of(cell) for cell in cells if not cell.isdigit()} - {None}
    return kinds.pop() if len(kinds) == 1 else None


class Header:
    """Any row of words, taken as headings. Only one that `is_known` can read rows."""

    def __init__(self, row: Row, below: Iterable[Row] = ()) -> None:
        self.row = row
        self._columns: dict[tuple[Kind | None, str], int] = {}
        self._unknown: list[int] = []
        self._repeated: list[int] = []
        self.notes: set[int] = set()
        has_de = any(keyword(cell) in ("de", "desde") for cell in row.filled)
        for at, cell in enumerate(row.cells):
            # A alone is "to" in Spanish and French, but it also heads a quiz's first choice.
            meaning = heading(cell) if keyword(cell) != "a" or has_de else None
            if meaning is None:
                self._unknown.append(at)
            elif meaning[1] == "notes":
                self.notes.add(at)
            elif self._columns.setdefault(meaning, at) != at:
                self._repeated.append(at)
        if {word for _, word in self._columns} == {"square", "go_to"} and self._all_jump(below):
            self._columns[None, "end"] = self._columns.pop((None, "go_to"))
        self.keys = {at: word for (_, word), at in self._columns.items() if word in _KEYS}
        self._type = self._columns.get((None, "type"))
        self._square = self._columns.get((None, "square"), self._columns.get((None, "start")))
        self._pairs = self._find_pairs()
        self.squares = {self._square, *(at for pair in self._pairs for at in pair[2:])}
        used = {*self.squares, *self.keys, self._type}
        self._unknown += [at for at in self._columns.values() if at not in used]
        self.is_known = bool(self._pairs or (self.keys and self._square is not None))

    def _all_jump(self, below: Iterable[Row]) -> bool:
        """Squares and where they lead, with nothing else, are a list of snakes and ladders."""
        ends = [row.cell(self._columns[None, "go_to"]) for row in below]
        return all((number_in(end) or 0) > 0 for end in ends)

    def _find_pairs(self) -> list[Columns]:
        pairs, has_heads = [], (None, "head") in self._columns
        for (kind, word), end in self._columns.items():
            for words in (words for words in _ENDS if words[1] == word):
                start = self._columns.get((kind, words[0]), self._square if word == "end" else None)
                if start is not None:
                    # What stands beside heads and tails is for ladders.
                    beside_heads: Kind | None = "ladders" if has_heads and word != "tail" else None
                    pairs.append(Columns(kind or beside_heads, words, start, end))
        return pairs

    @property
    def known_share(self) -> float:
        return len(self._columns) / len(self.row.filled)

    def fits(self, row: Row) -> bool:
        """Whether the row has a jump or a special square where the headings say."""
        for pair in self._pairs:
            if pair.start in row.numbers and pair.end in row.numbers:
                return True
        return self._square in row.numbers and any(map(row.cell, self.keys))

    def starts_in_a_key(self, row: Row) -> bool:
        """A label or a question may look like anything: a title, a size or a comment."""
        return row.cells.index(row.filled[0]) in self.keys

    def fault(self, row: Row) -> str | None:
        """What is wrong with the headings, if that would lose or misread some of this row."""
        if self.is_known and not (self._repeated or self._unknown):
            return None
        if repeated := [brief(self.row.cells[at]) for at in self._repeated if row.cell(at)]:
            return (
                f"{repeated[0]} says what another heading does; head one of them Notes, or for "
                "jumps side by side, write Ladder from, Ladder to, Snake from, Snake to"
            )
        if not self.is_known:
            return (
                f"the header {brief(', '.join(self.row.filled))} is not known. Head the squares' "
                f"numbers Square, or a jump's ends From and To; {_READ}. {IF_A_TITLE}"
            )
        if unknown := [self.row.cells[at] for at in self._unknown if row.cell(at)]:
            near = nearest(unknown[0], _NAMES)
            return (
                f"the column {either(map(brief, unknown[:10]), 'and')} is not known; "
                f"{f'the nearest is {near!r}' if near else _READ}. A column headed Notes is "
                "passed over"
            )
        return None

    def read(self, row: Row, section: Kind | None) -> tuple[list[Jump], str, dict[str, str]]:
        """The row's jumps, its special square and that square's keys."""
        self._refuse_unheaded(row)
        self._refuse_merged_across(row)
        keys = self._keys_in(row)
        found = []
        for kind, words, start_at, end_at in self._pairs:
            start, end = row.cell(start_at), row.cell(end_at)
            if end not in _BLANKS:
                found.append(
                    jumps.read_named_jump(words, start, end, kind or self._kind(row, section))
                )
            elif start not in _BLANKS and not self._may_stand_alone(start_at):
                raise Unreadable(f"square {read_square(start)} starts a jump with no end")
        if square := row.cell(self._square):
            read_square(square)
        stated = "" if found else row.cell(self._type)
        if stated and (kind_of(stated) or not keys) and square:
            raise Unreadable(
                f"the type {brief(stated)} does nothing alone; give the square where the jump "
                "ends, or an effect in its own column"
            )
        if len(found) == 1 and not square:
            square = str(found[0].start)
        if keys and not square:
            raise Unreadable("it is not clear which square this is; give it in a Square column")
        if not (found or square) and len(row.numbers) > 1:
            raise Unreadable("these numbers are not under the headings for squares")
        return found, square, keys

    def _keys_in(self, row: Row) -> dict[str, str]:
        cells = {
            key: row.shown(at) if key in _WORDS else row.cell(at) for at, key in self.keys.items()
        }
        keys = {key: cell for key, cell in cells.items() if cell not in _BLANKS}
        # A dash marks an empty cell, but it may be the very answer to a question.
        asks = "question" if "question" in cells else "label"
        if asks in keys and cells.get("answer"):
            keys["answer"] = cells["answer"]
        return keys

    def _refuse_merged_across(self, row: Row) -> None:
        for at, cell in enumerate(row.stored):
            for other in range(at + 1, at + cell.across):
                if other in self._columns.values() and row.cell(at) not in _BLANKS:
                    raise Unreadable(
                        f"cell {cell_name(row.line, at)} is merged into the column "
                        f"{brief(self.row.cells[other])}, so it is not clear what it is for; "
                        "unmerge it, and type each value under its heading"
                    )

    def _may_stand_alone(self, column: int) -> bool:
        """A sheet may list every square, and give most of them no jump."""
        return column == self._square and (bool(self.keys) or (None, "square") in self._columns)

    def _kind(self, row: Row, section: Kind | None) -> Kind | None:
        if stated := row.cell(self._type):
            return kind_of(stated) or jumps.read_kind(stated)
        # A lone S or L in some other column means something else, and so does a label.
        notes = (cell for at, cell in enumerate(row.cells) if len(cell) > 1 and at not in self.keys)
        return kind_among(notes) or section

    def _refuse_unheaded(self, row: Row) -> None:
        if len(row.cells) <= len(self.row.cells) == len(self.row.filled):
            return
        unheaded = {at for at, cell in enumerate(row.cells) if cell and not self.row.cell(at)}
        for at in sorted(unheaded):
            if at > min(self.keys, default=at):
                fix = "put commas between the columns" if row.is_loose else "put it in quotes"
                raise Unreadable(
                    f"{brief(row.cells[at])} is under no heading; if it is part of the cell "
                    f"before, {fix}. If not, head this column Notes"
                )
            if {at, at + 1} <= unheaded.intersection(row.numbers):
                raise Unreadable(
                    f"{row.cells[at]} and {row.cells[at + 1]} seem to be another jump; give it a "
                    "row of its own, or head these columns Notes"
                )


def headers_in(rows: Sequence[Row]) -> Iterator[tuple[int, Header]]:
    """Each row of words, by its line, as the header that it may be."""
    has_header = False
    for at, row in enumerate(rows):
        if row.numbers or len(row.filled) < 2:
            continue
        below = (rows[later] for later in range(at + 1, len(rows)))
        header = Header(row, takewhile(lambda other: other.numbers, below))
        if row.text.startswith("#") and (row.filled[0] != "#" or row.is_loose):
            # Programs write headers as comments, and to skip `# to,from` would reverse every jump.
            guesses = () if has_header else (header, Header(Row(row.line, row.cells[1:], " ")))
            fitting = [each for each in guesses if any(map(each.fits, rows[at + 1 : at + 4]))]
            if not fitting:
                continue
            header = fitting[0]
        # Spaces make cells of any title's words, and no header has a date.
        is_prose = header.known_share < 0.5 if row.is_loose else undated(row) != row.text
        if not is_prose or (header.is_known and not row.is_loose):
            has_header |= header.is_known
            yield row.line, header
