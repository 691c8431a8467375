"""A board from a spreadsheet.

Find the header. Every row under it is read, or refused by its line number. Titles, empty rows and
comments are passed over. With no header, a row of the board is just two numbers.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, takewhile
from typing import NamedTuple

from boardrace.config import limits
from boardrace.config.bank_sheet import WHAT_A_BANK_IS
from boardrace.config.sheet import Row, Sheet
from boardrace.config.sheet_words import Kind, kind_of
from boardrace.config.special import MOST_SPECIAL, TOO_MANY, Written
from boardrace.config.values import Unreadable, read_square
from boardrace.games.written import jumps
from boardrace.games.written.jumps import Jump
from boardrace.games.written.sheet_header import Header, headers_in, kind_among
from boardrace.games.written.sheet_settings import (
    IF_A_TITLE,
    is_about_the_sheet,
    require_title,
    settings_in,
    undated,
)
from boardrace.languages.text import brief

_CELL_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
_COLOUR_OR_SERIAL = re.compile(r"#(\d+|[0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})")
_IF_A_JUMP = "If it is a jump, write ladder or snake beside it"


class _Bare(NamedTuple):
    """A jump under no header, and its kind if a word says which."""

    row: Row
    jump: Jump
    kind: Kind | None


class Reading:
    """What a sheet says, each thing with its place. `keys` are the config's, by folded name."""

    def __init__(self, sheet: Sheet, keys: Mapping[str, Sequence[str]]) -> None:
        self.jumps: list[tuple[str, Jump]] = []
        self.special: list[Written] = []
        self.settings: dict[str, tuple[str, object]] = {}
        self.problems: dict[str, str] = {}
        self._keys = keys
        self._bare: list[_Bare] = []
        self._faults = 0
        self._has_a_header = False
        # Without a number it is no board, and its first rows tell why.
        may_be_board = sheet.extends or any(row.numbers for rows in sheet.tabs for row in rows)
        for rows in sheet.tabs:
            self._read_tab(rows if may_be_board else rows[: 2 * limits.PROBLEMS])
        self.problems.update(self._doubtful_pairs())
        self.jumps = [(place, jump) for place, jump in self.jumps if place not in self.problems]
        self._drop_what_only_describes()
        if not (self.jumps or self.special or self.problems or sheet.extends):
            fix = f"{WHAT_A_BANK_IS}. A board lists its jumps under the header From,To"
            self.problems[""] = f"no questions and no jumps can be read from it. {fix}"
        elif not (self.jumps or self.special or sheet.extends or self._has_a_header):
            # No row of it is part of a board, so it may have been meant as a bank.
            first = next(iter(self.problems))
            self.problems[first] += f". {WHAT_A_BANK_IS}"

    def _read_tab(self, rows: Sequence[Row]) -> None:
        headers = dict(headers_in(rows))
        self._header: Header | None = None
        self._section: Kind | None = None
        self._first_header = next((line for line in headers if headers[line].is_known), 0)
        self._has_a_header |= bool(self._first_header)
        for row in rows:
            try:
                self._read_row(row, headers.get(row.line))
            except Unreadable as error:
                self.problems[row.place] = str(error)
            if max(len(self.problems), self._faults) > limits.PROBLEMS:
                return
            if len(self.special) > MOST_SPECIAL:
                self.jumps.clear()  # The row that gives the board's size may be further on.
                self._bare.clear()
                self.problems[row.place] = TOO_MANY
                self.special.clear()
                return

    def _read_row(self, row: Row, as_header: Header | None) -> None:
        header = self._header
        if not (row.text.startswith("# ") or row.filled[0] == "#"):
            row.require_values(header.notes if header and header.is_known else ())
        if header is None and len(row.cells) == len(row.numbers) == 2:
            self._add_bare(row, row.cells, self._section)  # Most rows of a sheet with no header.
            return
        fits = header is not None and header.fits(row)
        is_words = header is not None and header.is_known and header.starts_in_a_key(row)
        if as_header and as_header.is_known:
            self._header, self._section = as_header, None if as_header.keys else self._section
        elif len(row.filled) == 1 + (row.filled[0] == "#") and (kind := kind_of(row.text)):
            self._section = kind
        elif self._is_comment(row, fits, is_words):
            return
        elif not (fits or is_words) and (settings := settings_in(row, self._keys)):
            self._set(row, settings)
        elif header and header.is_known:
            self._read_headed(row, header)
        elif as_header and not (header and header.keys):
            require_title(row, self._keys)
            self._header = as_header  # It is only a title, unless rows follow it.
        elif header and len(row.filled) > 1 and not is_about_the_sheet(row):
            self._read_headed(row, header)
        elif self._may_be_title(row):
            require_title(row, self._keys)
        else:
            self._read_bare(row)

    def _is_comment(self, row: Row, fits: bool, is_words: bool) -> bool:
        mark, has_two_numbers = row.filled[0], len(row.numbers) > 1
        if not mark.startswith("#") or _CELL_ERROR.fullmatch(mark):
            return mark.startswith("```")  # Pasted with its code fence.
        if _COLOUR_OR_SERIAL.fullmatch(mark):
            return not (fits or has_two_numbers)
        is_tag = mark[1:2].isalpha() and not (row.is_loose or kind_of(mark))
        if (fits and is_words) or (is_tag and has_two_numbers):
            raise Unreadable("this could be a comment or part of the board; remove it, or its #")
        return True

    def _set(self, row: Row, settings: Mapping[str, object]) -> None:
        for key, value in settings.items():
            place, kept = self.settings.setdefault(key, (row.place, value))
            if kept != value:
                raise Unreadable(f"already given on {place}; keep one of them")

    def _read_headed(self, row: Row, header: Header) -> None:
        if len(row.filled) == 1 and row.text[0].isalpha() and not header.starts_in_a_key(row):
            require_title(row, self._keys)
        elif fault := header.fault(row):
            self.problems[header.row.place] = fault
            self._faults += 1
        elif row.filled != ["1"] or not self.special:  # Square 1, with nothing on it.
            found, square, keys = header.read(row, self._section)
            self.jumps += [(row.place, jump) for jump in found]
            self.special += [(row.place, square, keys)] if keys else []

    def _may_be_title(self, row: Row) -> bool:
        """Anything else could be a jump with a slip in it, which must not be dropped unseen."""
        first, numbers = row.filled[0], len(row.numbers)
        if any(map(_CELL_ERROR.fullmatch, row.filled)):
            return False
        if not re.search(r"\d", row.text if self._bare or numbers > 1 else undated(row)):
            return True
        if self._bare or (kind_of(first) and row.filled[1:2] not in (["and"], ["&"])):
            return False
        is_words = bool(re.match(r"[^\W\d]|.*[^\W\d]{2}", first[:200]))
        if row.line < self._first_header:
            return is_words or numbers < 2
        return len(row.filled) == 1 or (is_words and numbers <= row.is_loose)

    def _read_bare(self, row: Row) -> None:
        cells = list(takewhile(lambda cell: cell != "#", row.cells))
        ends = [cells[at] for at in row.numbers if at < len(cells)]
        for cell in cells:
            if re.fullmatch(r"[\d.,]+", cell) or (cell[:1].isdigit() and len(ends) < 2):
                read_square(cell)
        if len(ends) != 2:
            fix = "head the columns that hold them From and To" if ends[2:] else "give both"
            raise Unreadable(f"expected two squares, not {brief(row.filled)}; {fix}. {IF_A_TITLE}")
        self._add_bare(row, ends, kind_among(cells) or self._section)

    def _add_bare(self, row: Row, ends: Sequence[str], kind: Kind | None) -> None:
        self.jumps.append((row.place, jump := jumps.read_jump(ends[0], ends[1], kind)))
        self._bare.append(_Bare(row, jump, kind))

    def _doubtful_pairs(self) -> Iterator[tuple[str, str]]:
        """Two numbers that no word calls a jump must not stand out from the other rows."""
        unmarked = [bare for bare in self._bare if not bare.kind]
        marked = {bare.kind: bare.row for bare in reversed(self._bare) if bare.kind}
        for row, jump, _ in unmarked:
            like = marked.get(jump.kind)
            if not like and 0 not in row.numbers:
                like = next((other for other in marked.values() if row.line < other.line), None)
            lacks_its_mark = like and (row.line < like.line or 0 not in row.numbers + like.numbers)
            if row is unmarked[0].row and (size := self._as_size(row, jump, len(unmarked) == 1)):
                seems = f"this seems to be a size or a count; write squares = {size}, or remove it"
                yield row.place, f"{seems}. {_IF_A_JUMP}"
            elif row.numbers[:2] != unmarked[0].row.numbers[:2] or (
                lacks_its_mark and not re.search("ladder|snake|chute", row.text, re.IGNORECASE)
            ):
                yield row.place, f"this is unlike the other jumps. {_IF_A_JUMP}. {IF_A_TITLE}"

    def _as_size(self, row: Row, pair: Jump, is_alone: bool) -> int | None:
        """`4 7` may be 4 rows of 7, `30 2` a size and a count, and `2 1` two counts."""
        others = [jump for place, jump in self.jumps if place != row.place]
        kinds, is_first = [jump.kind for jump in others], self.jumps[0][0] == row.place
        if len(row.filled) > 2 or not others or not (is_first or (is_alone and pair.kind in kinds)):
            return None
        small, large = sorted(pair[1:])
        if [small, large] == sorted((kinds.count("ladders"), kinds.count("snakes"))):
            return 100
        lines = [bare.row.line for bare in self._bare[:3]]
        is_apart = len(lines) == 3 and lines[1] - lines[0] > lines[2] - lines[1]
        if not (is_alone or is_apart or small == large):
            return None
        furthest = max(max(jump[1:]) for jump in others)
        if small * large >= furthest and large <= min(2 * small, 20):
            return small * large
        return pair.start if pair.start > furthest and pair.end == len(others) else None

    def _drop_what_only_describes(self) -> None:
        """`Snakes: 3` counts the rows, and `Size: 10` may be the side of the usual board."""
        kinds: list[str] = [jump.kind for _, jump in self.jumps]
        for word in ("ladders", "snakes", "jumps"):
            actual = len(kinds) if word == "jumps" else kinds.count(word)
            place, count = self.settings.pop(f"board.{word}", ("", actual))
            if count != actual and not self.problems:
                self.problems[place] = (
                    f"this seems to be a count, but there are {actual}; remove it"
                )
        for key in ("extends", "questions"):  # The loader has opened those files.
            self.settings.pop(key, None)
        ends = (max(jump[1:]) for _, jump in self.jumps)
        squares = chain(ends, (at for _, at, _ in self.special))
        is_ten = self.settings.get("board.squares", ("", 0))[1] == 10
        if is_ten and any(read_square(square) > 10 for square in squares):
            del self.settings["board.squares"]
