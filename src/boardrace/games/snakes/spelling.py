"""The other ways that people write a Snakes and Ladders board."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from boardrace.config.report import Report, fold, unknown_key
from boardrace.config.sheet import Sheet
from boardrace.config.values import Unreadable, Whole, entries, items
from boardrace.core.text import brief
from boardrace.games.snakes import jumps
from boardrace.games.snakes.jumps import Jump, Kind
from boardrace.games.snakes.sheet import sheet_jumps

_LISTS: Mapping[str, Kind | None] = {
    "board.ladders": "ladders",
    "board.snakes": "snakes",
    "board.jumps": None,
}
_ONE_PAIR = "a jump needs one pair of from/to, start/end, head/tail or bottom/top"


class SnakesSpelling:
    aliases: ClassVar[Mapping[str, str]] = {
        "boardsize": "board.squares",
        "size": "board.squares",
        "totalcells": "board.squares",
        "cols": "board.columns",
        "rows": "board.rows",
        "chutes": "board.snakes",
        "jumps": "board.jumps",
        "sheet": "board.jumps",
    }

    def tidy(self, given: dict[str, Any], report: Report) -> None:
        if "board.rows" in given:
            _rows_to_squares(given, report)
        for key in ("board.squares", "board.columns"):
            if given.get(key, 0) is None:
                given[key] = ""  # Not the constructor's None, which means "not given".
        _sort_jumps(given, report)


def _rows_to_squares(given: dict[str, Any], report: Report) -> None:
    try:
        rows = Whole().read(given.pop("board.rows"))
        if "board.columns" not in given:
            raise Unreadable("rows alone do not give the size; add columns, or write squares")
    except Unreadable as error:
        report.add("board.rows", str(error))
        report.unreadable.add("board.squares")
        return
    try:
        columns = Whole().read(given["board.columns"])
        squares = Whole().read(given.get("board.squares", rows * columns))
    except Unreadable:  # Reported when that key is read.
        report.unreadable.add("board.squares")
        return
    if "board.squares" not in given:
        given["board.squares"] = squares
        report.written_at["board.squares"] = f"{report.written_at['board.rows']} times columns"
    elif not (rows - 1) * columns < squares <= rows * columns:
        report.add(
            "board.rows", f"{rows} rows of {columns} are not {squares} squares; remove one of them"
        )


def _sort_jumps(given: dict[str, Any], report: Report) -> None:
    """Gather every list into `ladders` and `snakes`. One list of both replaces both."""
    found: dict[str, dict[int, int]] = {}
    for key, kind in _LISTS.items():
        if key not in given:
            continue
        for filled in (kind,) if kind else ("ladders", "snakes"):
            found.setdefault(f"board.{filled}", {})
        for place, jump in _jumps_in(given.pop(key), kind, report.written_at[key], report):
            if found[f"board.{jump.kind}"].setdefault(jump.start, jump.end) == jump.end:
                report.written_at.setdefault(f"board.{jump.kind}.{jump.start}", place)
            else:
                report.add(place, f"square {jump.start} starts two jumps; keep one of them")
    given.update(found)


def _jumps_in(
    value: object, kind: Kind | None, place: str, report: Report
) -> Iterator[tuple[str, Jump]]:
    if isinstance(value, Sheet):
        yield from sheet_jumps(value, report)
        return
    if (pairs := entries(value)) is not None:
        for key, part in pairs:
            where = f"{place}.{brief(key).strip(chr(39))}"
            word = fold(key) if isinstance(key, str) and key[:1].isalpha() else ""
            if word and (items(part) is not None or entries(part) is not None):
                fix = f"remove this key, and write them directly under {place}"
                report.add(where, f"{brief(key)} seems to hold the jumps; {fix}")
                yield from _jumps_in(part, kind, where, report)  # To list their problems too.
            elif word in ("count", "number", "total"):
                report.add(where, f"{brief(key)} seems to be a count of the jumps; remove it")
            else:
                yield from _jump_at(where, (key, part), kind, report)
    elif (parts := () if value is None else items(value)) is not None:
        for number, part in enumerate(parts, 1):
            yield from _jump_at(f"{place}, item {number}", part, kind, report)
    else:
        report.add(place, f"expected jumps, such as [[3, 22], [5, 8]], not {brief(value)}")


def _jump_at(
    place: str, value: object, kind: Kind | None, report: Report
) -> Iterator[tuple[str, Jump]]:
    try:
        yield place, _one_jump(value, kind)
    except Unreadable as error:
        report.add(place, str(error))


def _one_jump(value: object, kind: Kind | None) -> Jump:
    if (parts := items(value)) is not None and len(parts) == 2 and not isinstance(value, set):
        return jumps.read_jump(parts[0], parts[1], kind)
    pairs = entries(value)
    if pairs is None:
        raise Unreadable(f"{brief(value)} is not a jump; write two squares, such as [3, 22]")
    if len(pairs) == 1 and not fold(brief(pairs[0][0])).isalpha():
        return jumps.read_jump(*pairs[0], kind)
    named: dict[str, object] = {}
    for key, part in pairs:
        word = fold(brief(key))
        if word in jumps.KIND_KEYS:
            if kind not in (None, stated := jumps.read_kind(part)):
                raise Unreadable(f"its type is {brief(part)}, but it is among the {kind}")
            kind = stated
        elif word not in jumps.END_WORDS:
            known = [*jumps.END_WORDS, "type"]
            raise Unreadable(unknown_key(brief(key).strip("'"), known, _ONE_PAIR))
        elif word in named:
            raise Unreadable(f"{brief(key)} is given twice; keep one of them")
        else:
            named[word] = part
    ends = jumps.named_ends(named)
    if len(named) != 2 or not ends:
        raise Unreadable(_ONE_PAIR)
    start, end = ends[0]
    return jumps.read_named_jump(ends[0], named[start], named[end], kind)
