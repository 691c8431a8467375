"""The other ways that people write a board."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from boardrace.config.options import Afresh
from boardrace.config.report import fold, unknown_key
from boardrace.config.sheet import Sheet
from boardrace.config.sheet_words import Kind
from boardrace.config.special import SpecialMap, written_squares
from boardrace.config.values import Flag, Unreadable, Whole, entries, items, number_in
from boardrace.core.errors import Problem
from boardrace.games.written import jumps
from boardrace.games.written.jumps import Jump
from boardrace.games.written.sheet import Reading
from boardrace.languages.text import brief

_LISTS: Mapping[str, Kind | None] = {
    "board.ladders": "ladders",
    "board.snakes": "snakes",
    "board.jumps": None,
}
_ONE_PAIR = "a jump needs one pair of from/to, start/end, head/tail or bottom/top"


ALIASES = {
    "board size": "board.squares",
    "size": "board.squares",
    "total cells": "board.squares",
    "cols": "board.columns",
    "rows": "board.rows",
    "chutes": "board.snakes",
    "jumps": "board.jumps",
    "inherit special": "board.inherit_special",
    "sheet": "board.jumps",
}


class _Rows(list[Any]):
    """Jumps or special squares from a sheet, which already have their places."""


def respell(
    given: dict[str, Any],
    places: dict[str, str],
    keys: Mapping[str, Sequence[str]],
    special: SpecialMap,
) -> Iterator[Problem]:
    if isinstance(given.get("board.jumps"), Sheet):
        yield from _from_sheet(given, places, keys)
    if "board.rows" in given:
        yield from _rows_to_squares(given, places)
    yield from respell_special(given, places, special)
    yield from _sort_jumps(given, places)


def respell_special(
    given: dict[str, Any], places: dict[str, str], special: SpecialMap
) -> Iterator[Problem]:
    if "board.special" in given:
        yield from _special(given, places, special)
    if "board.inherit_special" in given:
        yield from _inherit_special(given)


def _from_sheet(
    given: dict[str, Any], places: dict[str, str], keys: Mapping[str, Sequence[str]]
) -> Iterator[Problem]:
    """Put what a sheet says in its place, as the keys that any other file would give."""
    sheet = given.pop("board.jumps")
    reading = Reading(sheet, keys)
    yield from (Problem(place, message) for place, message in reading.problems.items())
    for key, (place, value) in reading.settings.items():
        given[key], places[key] = value, place
    if "board.rows" in given and "board.squares" not in given:
        given.setdefault("board.columns", 10)
    if reading.special:
        given["board.special"] = _Rows(reading.special)
    if reading.jumps or not sheet.extends:
        given["board.jumps"] = _Rows(reading.jumps)


def _special(
    given: dict[str, Any], places: dict[str, str], special: SpecialMap
) -> Iterator[Problem]:
    """Read each special square here, so that its problems are shown at its own place."""
    place, value = places.get("board.special", ""), given.pop("board.special")
    try:
        written = value if isinstance(value, _Rows) else written_squares(value, place)
        given["board.special"], where, problems = special.read_written(written)
    except Unreadable as error:
        yield Problem(place, str(error))
        return
    places.update({f"board.special.{square}": at for square, at in where.items()})
    yield from problems


def _inherit_special(given: dict[str, Any]) -> Iterator[Problem]:
    try:
        if not Flag().read(given.pop("board.inherit_special")):
            given["board.special"] = Afresh(given.get("board.special", {}))
    except Unreadable as error:
        yield Problem("board.inherit_special", str(error))


def _rows_to_squares(given: dict[str, Any], places: dict[str, str]) -> Iterator[Problem]:
    at_fault = "board.rows"
    try:
        rows = Whole().read(given.pop("board.rows"))
        if "board.columns" not in given:
            raise Unreadable("rows alone do not give the size; add columns, or write squares")
        at_fault = "board.columns"
        columns = Whole().read(given["board.columns"])
    except Unreadable as error:
        given.pop(at_fault, None)
        # The size is then unknown, and no jump is judged against it.
        places.setdefault("board.squares", places[at_fault])
        yield Problem(at_fault if "board.squares" in given else "board.squares", str(error))
        return
    if "board.squares" not in given:
        given["board.squares"] = rows * columns
        places["board.squares"] = f"{places['board.rows']} times columns"
    squares = number_in(given["board.squares"])
    if squares is not None and not (rows - 1) * columns < squares <= rows * columns:
        message = f"{rows} rows of {columns} are not {squares} squares; remove one of them"
        yield Problem("board.rows", message)


def _sort_jumps(given: dict[str, Any], places: dict[str, str]) -> Iterator[Problem]:
    """Gather every list into `ladders` and `snakes`. One list of both replaces both."""
    found: dict[str, dict[int, int]] = {}
    for key, kind in _LISTS.items():
        if key not in given:
            continue
        for filled in (kind,) if kind else ("ladders", "snakes"):
            found.setdefault(f"board.{filled}", {})
        value = given.pop(key)
        listed = value if isinstance(value, _Rows) else _jumps_in(value, kind, places[key])
        for place, jump in listed:
            if isinstance(jump, str):
                yield Problem(place, jump)
            elif found[f"board.{jump.kind}"].setdefault(jump.start, jump.end) == jump.end:
                places.setdefault(f"board.{jump.kind}.{jump.start}", place)
            else:
                yield Problem(place, f"square {jump.start} starts two jumps; keep one of them")
    given.update(found)


def _jumps_in(value: object, kind: Kind | None, place: str) -> Iterator[tuple[str, Jump | str]]:
    """Each place, with the jump that is there or what is wrong with it."""
    if (pairs := entries(value)) is not None:
        for key, part in pairs:
            where = f"{place}.{brief(key).strip(chr(39))}"
            word = fold(key) if isinstance(key, str) and key[:1].isalpha() else ""
            if word and (items(part) is not None or entries(part) is not None):
                fix = f"remove this key, and write them directly under {place}"
                yield where, f"{brief(key)} seems to hold the jumps; {fix}"
                yield from _jumps_in(part, kind, where)  # To list their problems too.
            elif word in ("count", "number", "total"):
                yield where, f"{brief(key)} seems to be a count of the jumps; remove it"
            else:
                yield where, _jump_or_fault((key, part), kind)
    elif (parts := () if value is None else items(value)) is not None:
        for number, part in enumerate(parts, 1):
            yield f"{place}, item {number}", _jump_or_fault(part, kind)
    else:
        yield place, f"expected jumps, such as [[3, 22], [5, 8]], not {brief(value)}"


def _jump_or_fault(value: object, kind: Kind | None) -> Jump | str:
    try:
        return _one_jump(value, kind)
    except Unreadable as error:
        return str(error)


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
