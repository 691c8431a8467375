"""The other ways that people write the keys and values of a special square."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from boardrace.config.cells import numbers_in
from boardrace.config.report import fold
from boardrace.config.values import Unreadable, WrittenTable, entries, items
from boardrace.languages.text import brief

SQUARE_WORDS = ("square", "squarenumber", "squareno", "specialsquare", "space", "cell", "tile")

_SPELLINGS = {
    "label": (),
    "colour": ("color",),
    "icon": ("picture",),
    "go_to": ("move to", "go to square", "jump to"),
    "move": ("move by",),
    "miss_turns": (
        *(
            f"{verb} {turns}"
            for verb in ("miss", "skip", "lose")
            for turns in ("turn", "turns", "a turn", "a go")
        ),
    ),
    "roll_again": ("extra roll", "throw again", "go again"),
    **dict.fromkeys(("move_again", "safe", "trap", "freed_by_passing", "must_stop"), ()),
    "question": ("questions",),
    "answer": ("answers", "solution", "right answer", "correct answer"),
    "if_right": ("right", "on right", "when right", "if correct"),
    "if_wrong": ("wrong", "on wrong", "when wrong", "if incorrect"),
}
KEYS = {fold(word): key for key, words in _SPELLINGS.items() for word in (key, *words)}

_FLAGS = ("roll_again", "move_again", "safe", "trap", "freed_by_passing", "must_stop")
_YES = ("true", "yes", "y", "x", "✓", "✔", "☑")
_NO = ("false", "no", "n", "0", "☐")
_START = ("start", "thestart")
_BACK_TO_START = [f"{go}to{start}" for go in ("go", "back", "goback") for start in _START]
_HINTS = {
    **dict.fromkeys(("skip", "miss", "wait"), "write miss_turns = 1 for a turn, or move = 2"),
    **dict.fromkeys(("back", "goback", "moveback"), "write move = -3 to go back three squares"),
    **dict.fromkeys(("forward", "moveforward", "advance"), "write move = 3 to go three squares on"),
    **dict.fromkeys(("text", "name", "title"), "write label, or question"),
    **dict.fromkeys(("effect", "action", "type"), "write go_to, move, miss_turns or roll_again"),
    "to": "write go_to",
}


def listed_squares(value: object) -> Iterator[tuple[str, object, object]] | None:
    """Each item of a list of tables, as its place, its square (or `None`) and its other keys."""
    parts = items(value)
    return None if parts is None else (_listed(*each) for each in enumerate(parts, 1))


def _listed(number: int, part: object) -> tuple[str, object, object]:
    place, pairs = f", item {number}", entries(part) or ()
    squares = [value for key, value in pairs if fold(brief(key)) in SQUARE_WORDS]
    if len(squares) == 1:
        return (
            place,
            squares[0],
            WrittenTable(p for p in pairs if fold(brief(p[0])) not in SQUARE_WORDS),
        )
    if len(pairs) == 1 and fold(brief(pairs[0][0])).isdecimal():
        return place, *pairs[0]
    return place, None, part


def keys_of(entry: object) -> Sequence[tuple[Any, Any]]:
    """A square's keys as written. A phrase that can mean one thing stands for its key."""
    if (pairs := entries(entry)) is not None:
        return pairs
    if not isinstance(entry, str):
        example = '{ label = "Rain!" }, { go_to = 5 } or { move = -3 }'
        raise Unreadable(f"expected keys, such as {example}, not {brief(entry)}")
    word = "" if "?" in entry else fold(entry[:40])
    if KEYS.get(word) in ("miss_turns", "roll_again") and not word.endswith("turns"):
        return [(KEYS[word], True)]
    if word in _BACK_TO_START:
        return [("go_to", 0)]
    raise Unreadable(
        f"{brief(entry)} needs a key to say what it is; write {{ label = ... }} to show it, "
        "{ question = ... } to ask it, or an effect such as { miss_turns = 1 } or { move = -3 }"
    )


def key_faults(entry: object) -> Mapping[str, str]:
    """The fix for each key that a general message would not explain."""
    keys = [brief(key).strip("'") for key, _ in entries(entry) or ()]
    return {key: f"this key is unknown; {_HINTS[fold(key)]}" for key in keys if fold(key) in _HINTS}


def flag_in(text: str) -> bool | None:
    """Whether a cell is ticked. `None` if it says something else."""
    word = text.strip().casefold()
    return word in _YES if word in (*_YES, *_NO) else None


def plain_value(key: str, value: object, by_name: bool = False) -> object:
    """`by_name`: squares have names, and `start` may be one of them."""
    key = KEYS.get(key, key)
    if not isinstance(value, str | int):
        return value
    word = value.strip().casefold() if isinstance(value, str) else brief(value).lower()
    if key in _FLAGS and (flag := flag_in(word)) is not None:
        return flag
    if key == "miss_turns" and (flag := flag_in(word)) is not None:
        return 1 if flag else None
    if key == "go_to" and fold(word) in _START:
        return "start" if by_name else 0
    if key == "seats" and isinstance(value, str):
        return numbers_in(value)
    if key == "move" and isinstance(value, str):
        return value.replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
    return value
