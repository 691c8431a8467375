"""One snake or ladder, as a file or a program gives it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from boardrace.config.report import fold
from boardrace.config.sheet_words import KINDS, Kind
from boardrace.config.values import Unreadable, entries, items, read_square
from boardrace.core.frozen_map import FrozenMap
from boardrace.languages.text import brief

KIND_KEYS = ("type", "kind")
ENDS = (("from", "to"), ("start", "end"), ("head", "tail"), ("bottom", "top"), ("foot", "top"))
END_WORDS = frozenset(word for pair in ENDS for word in pair)


class Jump(NamedTuple):
    kind: Kind
    start: int
    end: int


def read_kind(value: object) -> Kind:
    if not isinstance(value, str) or (word := fold(value)) not in KINDS:
        raise Unreadable(f"{brief(value)} is neither a snake nor a ladder")
    return KINDS[word]


def read_jump(start: object, end: object, kind: Kind | None) -> Jump:
    """Where nothing says which kind it is, the direction does."""
    first, second = read_square(start), read_square(end)
    return Jump(kind or ("ladders" if second > first else "snakes"), first, second)


def named_ends(words: Iterable[str]) -> list[tuple[str, str]]:
    present = set(words)
    return [pair for pair in ENDS if present.issuperset(pair)]


def read_named_jump(pair: tuple[str, str], start: object, end: object, kind: Kind | None) -> Jump:
    if pair[0] == "head":
        if kind == "ladders":
            raise Unreadable("a ladder has no head or tail; write bottom and top, or from and to")
        return read_jump(start, end, "snakes")
    if pair[1] == "top":
        if kind is None:
            raise Unreadable(
                "bottom and top do not say whether it is a snake or a ladder; "
                "add a type, or write from and to"
            )
        return read_jump(end, start, kind) if kind == "snakes" else read_jump(start, end, kind)
    return read_jump(start, end, kind)


def _are_squares(values: list[object]) -> bool:
    return all(type(value) is int and 0 < value < 10**9 for value in values)


class JumpMap:
    """Reads `ladders` and `snakes` as a program passes them: a mapping, or pairs."""

    def read(self, value: object) -> FrozenMap[int, int]:
        if isinstance(value, dict | FrozenMap) and _are_squares([*value, *value.values()]):
            return FrozenMap(sorted(value.items()))  # It has been read before.
        pairs = entries(value) if items(value) is None else items(value)
        if pairs is None or any(len(items(pair) or ()) != 2 for pair in pairs):
            raise Unreadable(f"expected start squares mapped to end squares, not {brief(value)}")
        jumps: dict[int, int] = {}
        for start, end in sorted((read_square(start), read_square(end)) for start, end in pairs):
            if jumps.setdefault(start, end) != end:
                raise Unreadable(f"square {start} starts two jumps; keep one of them")
        return FrozenMap(jumps)

    def schema(self) -> dict[str, Any]:
        return {
            "type": "object",
            "propertyNames": {"pattern": "^[1-9][0-9]*$"},
            "additionalProperties": {"type": "integer", "minimum": 1},
        }
