"""A sheet's header row, and the jumps in the rows below it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from boardrace.config.sheet import Row
from boardrace.config.values import Unreadable
from boardrace.games.snakes import jumps
from boardrace.games.snakes.jumps import Jump, Kind

_END = f"({'|'.join(sorted(jumps.END_WORDS))})(?:square|cell|position)?"
_HEADING = re.compile(f"(ladder|snake|chute)?s?{_END}")
_ENDS_LIKE_A_HEADING = re.compile(f"{_END}$|^(ladder|snake|chute)")


class Columns(NamedTuple):
    """Two columns that hold jumps. A sheet may have ladders and snakes side by side."""

    kind: Kind | None
    words: tuple[str, str]
    start: int
    end: int


def is_header(row: Row) -> bool:
    if len(row.filled) < 2 or any(map(str.isdigit, row.filled)):
        return False
    headings = _headings(row)
    return len(headings) > 1 and bool(jumps.named_ends(word for _, _, word in headings))


class Header:
    def __init__(self, row: Row, pairs: list[Columns] | None = None) -> None:
        self.row = row
        self.pairs = column_pairs(row) if pairs is None else pairs
        kinds = (at for at, word in enumerate(row.words) if word in jumps.KIND_KEYS)
        self.kind_column = next(kinds, None)
        self.ends = {at for pair in self.pairs for at in (pair.start, pair.end)}

    def fits(self, row: Row) -> bool:
        return any({pair.start, pair.end}.issubset(row.numbers) for pair in self.pairs)

    def read(self, row: Row, section: Kind | None) -> list[Jump]:
        """The row's jumps. `section` is the kind that a line above has announced."""
        found = []
        for kind, words, start, end in self.pairs:
            if any(ends := (row.cell(start), row.cell(end))):
                found.append(jumps.read_named_jump(words, *ends, kind or self.kind(row, section)))
        if not found and len(row.numbers) > 1:
            raise Unreadable("these numbers are not under the start and end headings")
        spare = {at for at in row.numbers if self._might_hold_a_square(at)}
        if pair := [at for at in spare if at + 1 in spare]:
            raise Unreadable(
                f"{row.cells[min(pair)]} and {row.cells[min(pair) + 1]} seem to be another jump; "
                "give it a row of its own, or head its columns Snake from and Snake to (or Ladder "
                "from and Ladder to). If it is none, give the columns other headings"
            )
        return found

    def _might_hold_a_square(self, column: int) -> bool:
        if column in self.ends:
            return False
        return not self.row.cell(column) or bool(
            _ENDS_LIKE_A_HEADING.search(self.row.words[column])
        )

    def kind(self, row: Row, section: Kind | None) -> Kind | None:
        if self.kind_column is not None and (cell := row.cell(self.kind_column)):
            return jumps.read_kind(cell)
        # Under a header, a lone S or L in some other column means something else.
        words = (word for word, cell in zip(row.words, row.cells, strict=True) if len(cell) > 1)
        return jumps.kind_among(words) or section


def commented_header(row: Row, below: Sequence[Row]) -> Header | None:
    """Programs write headers as comments, and to skip `# to,from` would reverse every jump.

    A comment is a header only if its headings stand over the numbers below.
    """
    data = [other for other in below if not other.is_comment]
    try:
        if any(map((header := Header(row)).fits, data)):
            return header
        header = Header(row.columns(1, len(row.cells)))  # Where spaces made a cell of the #.
    except Unreadable:
        return None
    is_reversed = any(pair.start > pair.end for pair in header.pairs)
    return header if is_reversed and any(map(header.fits, data)) else None


def _headings(row: Row) -> list[tuple[int, str, str]]:
    matches = enumerate(map(_HEADING.fullmatch, row.words))
    return [(at, match[1] or "", match[2]) for at, match in matches if match]


def column_pairs(row: Row) -> list[Columns]:
    headings = _headings(row)
    pairs = []
    for prefix in dict.fromkeys(prefix for _, prefix, _ in headings):
        words = [word for _, other, word in headings if other == prefix]
        at = {word: at for at, other, word in headings if other == prefix}
        ends = jumps.named_ends(words)
        if any(words.count(word) > 1 for pair in ends for word in pair):
            raise Unreadable(
                "a heading is repeated, so it is unclear which columns go together; "
                "write Ladder from, Ladder to, Snake from, Snake to"
            )
        side_by_side = ("head", "tail") in ends
        for pair in ends:
            kind = jumps.KINDS.get(prefix) or ("ladders" if side_by_side else None)
            kind = "snakes" if pair[0] == "head" and not prefix else kind
            pairs.append(Columns(kind, pair, at[pair[0]], at[pair[1]]))
    if not pairs:
        raise Unreadable("the headings do not pair up; write from and to")
    return pairs
