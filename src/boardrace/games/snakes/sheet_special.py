"""A sheet's header with columns for special squares, and the rows below it."""

import re
from collections.abc import Mapping

from boardrace.config.report import nearest
from boardrace.config.sheet import Row
from boardrace.config.values import Unreadable
from boardrace.core.colours import as_colour
from boardrace.core.text import brief, either
from boardrace.games.snakes import jumps
from boardrace.games.snakes.jumps import Jump, Kind
from boardrace.games.snakes.sheet_header import Columns, Header, column_pairs, is_header
from boardrace.games.snakes.special_spelling import KEYS, SQUARE_WORDS

_NOTES = re.compile(
    "answer|solution|note|comment|remark|hint|topic|subject|category|difficulty|author|source"
    "|^(no|nr|n|id|number|questionn(o|umber)|points|level|(drawn|written)by)$"
)
_ENDS: Mapping[str, Kind | None] = {
    "to": None,
    **{f"{word}to": kind for word, kind in jumps.KINDS.items() if len(word) > 1},
}
_DASHES = ("-", "\N{EN DASH}", "\N{EM DASH}")
_SWALLOWED_ROW = re.compile(r"\n\d+[,;|\t][^\d ]")


def is_special_header(row: Row) -> bool:
    if row.numbers or KEYS.keys().isdisjoint(row.words):
        return False
    return _square_column(row) is not None or is_header(row)


def _square_column(row: Row) -> int | None:
    words = SQUARE_WORDS if is_header(row) else (*SQUARE_WORDS, "from")
    return next((row.words.index(word) for word in words if word in row.words), None)


def key_columns(header: Row) -> dict[int, str]:
    return {at: KEYS[word] for at, word in enumerate(header.words) if word in KEYS}


def could_be_jump(header: Row, row: Row) -> bool:
    """Whether a row's two numbers may be a start and an end, for all that their headings say."""
    if _square_column(header) not in row.numbers:
        return False
    for at in row.numbers:
        word = header.words[at] if at < len(header.words) else ""
        if _NOTES.search(word) or KEYS.get(word) not in (None, "go_to", "move"):
            return False
        if KEYS.get(word) == "move" and row.cells[at].startswith("+"):
            return False
    return True


class SpecialHeader(Header):
    def __init__(self, row: Row) -> None:
        self._square, self._keys = _square_column(row), key_columns(row)
        super().__init__(row, column_pairs(row) if is_header(row) else self._pairs_from_square(row))
        keys = list(self._keys.values())
        if repeated := [key for key in keys if keys.count(key) > 1]:
            raise Unreadable(f"two columns give {repeated[0]}; keep one, or head the other Notes")
        notes = (at for at, word in enumerate(row.words) if _NOTES.search(word))
        serial = (at for at, cell in enumerate(row.cells) if cell == "#")
        self._known = {self._square, self.kind_column, *self._keys, *self.ends, *notes, *serial}

    def _pairs_from_square(self, row: Row) -> list[Columns]:
        ends = [(at, _ENDS[word]) for at, word in enumerate(row.words) if word in _ENDS]
        return [Columns(kind, ("from", "to"), self._square or 0, at) for at, kind in ends]

    def has_keys(self, row: Row) -> bool:
        return any(map(row.cell, self._keys))

    def is_comment(self, row: Row) -> bool:
        """A colour, a serial number or a question may start with # too."""
        starts = (self._square, *(pair.start for pair in self.pairs))
        if not row.is_comment or not any(at in row.numbers for at in starts):
            return row.is_comment
        if as_colour(row.filled[0]) or row.filled[0][1:].isdecimal():
            return False
        if row.cells.index(row.filled[0]) in self._keys:
            raise Unreadable(
                "this could be a comment or a special square; remove the row, or the # that "
                "starts it"
            )
        return True

    def is_title(self, row: Row) -> bool:
        is_words = len(row.filled) == 1 and row.filled[0][0].isalpha()
        return is_words and bool(row.cells[0]) and not self.has_keys(row)

    def unknown_columns(self, row: Row) -> list[str]:
        """What is wrong with the headings of the cells that would be dropped."""
        faults = []
        for at, cell in enumerate(row.cells):
            if not cell or at in self._known:
                continue
            if not (heading := self.row.cell(at)):
                raise Unreadable(
                    f"{brief(cell)} is under no heading; put quotes round a cell that has a comma "
                    "in it, or head this column Notes"
                )
            keys = dict.fromkeys(KEYS.values())
            near = nearest(heading, keys)
            fix = repr(near) if near else either(("to", *keys))
            faults.append(f"the column {brief(heading)} is unknown; head it {fix}, or else Notes")
        return faults

    def read_both(
        self, row: Row, section: Kind | None
    ) -> tuple[list[Jump], int | None, dict[str, str]]:
        """The row's jumps, its special square and that square's keys."""
        keys = {key: row.cell(at) for at, key in self._keys.items()}
        keys = {key: cell for key, cell in keys.items() if cell and cell not in _DASHES}
        if any(map(_SWALLOWED_ROW.search, keys.values())):
            raise Unreadable("an unclosed quote seems to swallow the next row; close it")
        found, starts = [], []
        for kind, words, start_at, end_at in self.pairs:
            start, end = row.cell(start_at), row.cell(end_at)
            if end and end not in _DASHES:
                kind = kind or self.kind(row, section)
                found.append(jumps.read_named_jump(words, start, end, kind))
                starts.append(found[-1].start)
            elif start and start_at != self._square:
                if kind:
                    raise Unreadable(f"square {brief(start)} starts a jump with no end; give one")
                starts.append(jumps.read_square(start))
        stated = "" if found or self.kind_column is None else row.cell(self.kind_column)
        if stated and (not keys or jumps.kind_among([stated.casefold()])):
            raise Unreadable(
                f"the type {brief(stated)} does nothing alone; give the square where the jump "
                "ends, or an effect in its own column"
            )
        if self._square is not None and (cell := row.cell(self._square)):
            square = jumps.read_square(cell)
            if not found and not keys and starts:
                raise Unreadable(f"square {starts[0]} starts a jump with no end; give one")
            starts = [square]
        if keys and len(starts) != 1:
            raise Unreadable("it is not clear which square this is; give it in a Square column")
        return found, starts[0] if keys else None, keys
