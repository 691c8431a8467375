"""What a line of a sheet seems to be when it is neither a jump nor a title.

These guesses choose between a refusal and a title, and word the refusal. None becomes a board.
"""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from boardrace.config.sheet import Row
from boardrace.core.text import brief, either
from boardrace.games.snakes import jumps
from boardrace.games.snakes.jumps import Jump

_LONGEST = 200
_LONGEST_SIDE = 15
_TOKEN = re.compile(r"\d++d\d++|\d++|[^\W\d_]++")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_YEAR = re.compile(r"\b(19|20)\d\d\b|\d[/.:-]\d\d?[/.:-]\d")
_ENDS_IN_A_PAIR = re.compile(r"\b\d++[\s,;|]++\d++$")
_NAME_AND_VALUE = re.compile(
    r"[^\W\d][\w .-]*+=.*"  # speed = fast
    r"|[^\W\d][\w -]*+[:,;|\t]\s*+(\d+|(?i:true|false|yes|no|on|off))"  # Felder: 30
    r"|([A-Z]++|[^\W_]++_\w++)( \d++)++"  # TIMEOUT 30
)
_KEYS = {
    **dict.fromkeys(("squares", "square", "size", "cells", "tiles", "spaces"), "squares"),
    **dict.fromkeys(("boardsize", "grid", "dimension", "dimensions", "length"), "squares"),
    **dict.fromkeys(("rows", "height"), "rows"),
    **dict.fromkeys(("columns", "cols", "width"), "columns"),
    **dict.fromkeys(("die", "dice", "sides", "faces"), "die"),
    **dict.fromkeys(("overshoot", "bounce", "exact"), "overshoot"),
    **dict.fromkeys(("ladders", "snakes", "jumps", "players", "bump"), ""),
    **{"chutes": "snakes", "sixes": "three_sixes", "extra": "extra_roll_on"},
    "entry": "entry_rolls",
}
_FILLERS = frozenset(
    "board total count number num no n of x by max allow allowed sided three roll rolls on".split()  # noqa: SIM905
)
_OPTIONS = {
    "overshoot": ("win", "stay", "bounce"),
    "three_sixes": ("undo", "skip", "restart", "allow"),
    "bump": ("true", "false"),
}
_YES, _NO = ("true", "yes", "1"), ("false", "off", "0")
_VALUES = frozenset((*_YES, *_NO, *(word for words in _OPTIONS.values() for word in words)))
_ABOUT_THE_SHEET = frozenset(
    "name title author by date year class grade group room level page sheet version week id board "  # noqa: SIM905
    "created updated exported printed generated draft note notes source".split()
)
_DEFAULTS = frozenset(("squares = 100", "rows = 10", "columns = 10", "die = 6"))
_DISTANCES = frozenset(
    ("offset", "length", "distance", "steps", "move", "delta", "change", "shift")
)
_DESTINATIONS = frozenset(("to", "end", "destination", "dest", "target", "finish"))


class Tally(NamedTuple):
    """What a line might be saying about the sheet's jumps."""

    counts: Mapping[str, int]
    furthest: int

    @classmethod
    def of(cls, found: Sequence[Jump]) -> "Tally":
        ladders = sum(jump.kind == "ladders" for jump in found)
        counts = {"ladders": ladders, "snakes": len(found) - ladders, "jumps": len(found)}
        return cls(counts, max((max(jump.start, jump.end) for jump in found), default=0))


class Stray(NamedTuple):
    what: Literal["size", "count", "setting", "players", "jump"]
    config: tuple[str, ...] = ()
    """The lines of TOML that would say it."""
    counted: tuple[str, int] = ("jumps", -1)

    def changes_nothing(self, tally: Tally) -> bool:
        """Whether the board is the same without the line."""
        if self.what == "count":
            return tally.counts.get(self.counted[0]) == self.counted[1]
        return bool(self.config) and _DEFAULTS.issuperset(self.config)

    def is_said_by(self, values: Mapping[str, Any]) -> bool:
        """Whether a config, as values by their dotted keys, says what the line does."""
        said = {key: text.strip('"') for key, text in (line.split(" = ") for line in self.config)}
        if self.what == "size":
            size = {key: int(text) for key, text in said.items() if text.isdecimal()}
            return _is_size(size, values.get("board.squares", 0), values.get("board.columns", 1))
        return all(_as_text(values.get(f"rules.{key}")) == text for key, text in said.items())

    def message(self, row: Row, sheet_name: str) -> str:
        seems = f"{brief(row.text)} seems to be"
        if self.what == "jump":
            return (
                f"{seems} a jump, but is not laid out like the others; put each square in a cell "
                "of its own, below the header if there is one, or start the line with '# '"
            )
        if self.what == "count":
            return f"{seems} a count; a sheet needs none, so remove it or start the line with '# '"
        if self.what == "players":
            return (
                f"{seems} a setting for the players, who are given when a game starts; "
                "remove it or start the line with '# '"
            )
        lines = [f"`{line}`" for line in (f"extends = {sheet_name}", *self.config)]
        config = either(lines if self.config else [*lines, "a key such as `die = 4`"], "and")
        return (
            f"{seems} a {self.what}, and a sheet holds only jumps; start the line with '# ', and "
            f"load a TOML file with {config}"
        )


def _is_size(size: Mapping[str, int], squares: int, columns: int) -> bool:
    if "squares" in size:
        return size["squares"] == squares
    if "rows" in size and "columns" in size:
        return size["rows"] * size["columns"] == squares
    rows = math.ceil(squares / columns)
    return bool(size) and size.get("rows", rows) == rows and size.get("columns", columns) == columns


def _as_text(value: object) -> str:
    return str(value[0] if isinstance(value, tuple) and len(value) == 1 else value).lower()


def named_stray(text: str) -> Stray | None:
    """For a line whose own words give it away: `ROWS=6`, `BOARD 6 5`, `30 squares`."""
    text = text.replace('"', "").strip(" \t,;|")
    tokens = _TOKEN.findall(_HUMP.sub(" ", text[:_LONGEST]).casefold())
    numbers = [int(token) for token in tokens if token.isdecimal()]
    words = [token for token in tokens if not token[0].isdecimal()]
    if not words:
        return None
    if words == ["x"] and tokens[1:2] == words and len(numbers) == 2:
        return _size(numbers)
    if len(numbers) > 1 and all(word in jumps.KINDS or word in jumps.END_WORDS for word in words):
        return None if _YEAR.search(text) else Stray("jump")
    keys = [_KEYS[word] or word for word in words if word in _KEYS]
    has_value = len(words) < len(tokens) or (len(words) > 1 and words[-1] in _VALUES)
    is_plain = all(word in _KEYS or word in _FILLERS or word in _VALUES for word in words)
    is_assignment = len(text) <= _LONGEST and bool(_NAME_AND_VALUE.fullmatch(text))
    if {"snakes", "ladders"}.issubset(keys) and len(numbers) < 2:
        return None  # The name of the game.
    if keys and ((has_value and is_plain) or is_assignment):
        return _setting(keys, tokens, numbers)
    if is_plain and numbers and not _YEAR.search(text) and "of" not in words:
        if words[-1] in ("total", "count"):
            return Stray("count", counted=("jumps", numbers[0]))
        # "Board 2" is a title, since no board is so small.
        is_large = len(numbers) == 2 or numbers[0] > _LONGEST_SIDE
        if "board" in words and (is_large or "=" in text or text.isupper()):
            return _size(numbers)
    if not _ABOUT_THE_SHEET.isdisjoint(words):
        return None
    if is_assignment:
        return Stray("setting")
    return Stray("jump") if _ENDS_IN_A_PAIR.search(text[-30:]) and not _YEAR.search(text) else None


def _setting(keys: Sequence[str], tokens: Sequence[str], numbers: Sequence[int]) -> Stray:
    key, value = keys[0], tokens[-1]
    if key == "players":
        return Stray("players")
    if key in _OPTIONS:
        yes, no = _OPTIONS[key][:2]
        if "exact" in tokens:
            yes, no = no, yes
        elif "bounce" in tokens:
            yes = "bounce"
        option = value if value in _OPTIONS[key] else no if value in (*_NO, "no") else yes
        return Stray("setting", (f"{key} = {option}" if key == "bump" else f'{key} = "{option}"',))
    if key == "die" and re.fullmatch(r"\d+d\d+", value):
        return Stray("setting", ("die = 6" if value == "1d6" else f'die = "{value}"',))
    if not numbers:
        return Stray("setting")
    if key in ("ladders", "snakes", "jumps"):
        return Stray("count", counted=(key, numbers[0] if len(numbers) == 1 else -1))
    if key == "squares":
        return _size(numbers)
    if key in ("rows", "columns"):
        return Stray("size", tuple(f"{k} = {n}" for k, n in zip(keys, numbers, strict=False)))
    if key == "die" and numbers in ([1], [2]):
        return Stray("setting", ("die = 6" if numbers == [1] else 'die = "2d6"',))
    return Stray("setting", (f"{key} = {numbers[-1]}",))


def _size(numbers: Sequence[int]) -> Stray:
    if len(numbers) == 1 and numbers[0] > _LONGEST_SIDE:
        return Stray("size", (f"squares = {numbers[0]}",))
    rows, columns = [*numbers, *numbers][:2]  # A small number alone is the length of a side.
    return Stray("size", (f"squares = {rows * columns}", f"columns = {columns}"))


def numeric_stray(row: Row, tally: Tally) -> Stray | None:
    """For a line of one or two numbers alone, going by the jumps of the other lines."""
    match = re.fullmatch(r"\W*(\d{1,6})(?:\W+(\d{1,6}))?\W*", row.text[:_LONGEST])
    if not match or _YEAR.search(row.text[:_LONGEST]):
        return None
    number = int(match[1])
    if match[2]:
        return pair_stray(number, int(match[2]), tally) or Stray("jump")
    squares = number if number > _LONGEST_SIDE else number * number
    is_count = number in tally.counts.values() or squares < tally.furthest
    return Stray("count") if is_count else _size([number])


def pair_stray(first: int, second: int, others: Tally) -> Stray | None:
    """What two numbers may say about the other jumps: how many they are, or their board's size."""
    counts, furthest = others
    if not counts["jumps"]:
        return None
    if sorted((first, second)) == sorted((counts["ladders"], counts["snakes"])):
        return Stray("count")
    if first * second >= furthest and max(first, second) <= min(2 * first, 2 * second, 20):
        return _size([first, second])
    if first > furthest and second == counts["jumps"]:
        return Stray("size", (f"squares = {first}",))
    return None


def misleading_headings(title: Row, first: Row) -> str | None:
    """Why a row that passes for a title shows that the numbers below are no start and end."""
    if len(first.numbers) != 2 or len(title.cells) <= first.numbers[1] or title.numbers:
        return None
    start, end = (title.cells[at] for at in first.numbers)
    start_word, end_word = (set(_TOKEN.findall(cell[-30:].lower())[-1:]) for cell in (start, end))
    if end_word & _DISTANCES and start:
        return (
            f"this seems to be a header, and {brief(end)} a distance, not a square; list only the "
            "jumps, each with the square where it ends, under the header From,To. In a config, "
            "a ladder of 5 from square 3 is `jumps = { 3 = 8 }`. For special squares, head "
            "the columns Square and Move, and write a move forward as +5"
        )
    if start_word & _DESTINATIONS and end and len(title.filled) == len(first.filled):
        return (
            f"this seems to be a header that puts the end, {brief(start)}, before the start; "
            "head the two columns To and From"
        )
    return None
