"""Putting values that users wrote into messages and pictures."""

import re
import reprlib
import unicodedata
from collections.abc import Iterable, Sequence

_ENDINGS = "FULL STOP|QUESTION MARK|EXCLAMATION MARK|DANDA"
_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = 120
_BRIEF.maxlevel = 3
_BRIEF.maxtuple = _BRIEF.maxlist = 12
_BIDI_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey or that XML forbids."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if _is_control(char) else char for char in text)


def one_line(text: str) -> str:
    """A user's words, fit for the middle of a sentence."""
    return printable(" ".join(text.split()))


def _is_control(char: str) -> bool:
    return (
        unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
        or char in _BIDI_OVERRIDES
        or char in "\ufffe\uffff"
    )


def brief(value: object) -> str:
    """A `repr` that stays short however large the value."""
    try:
        return _BRIEF.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"


def either(values: Iterable[object], word: str = "or") -> str:
    """`1, 2 or 3`."""
    *most, last = [str(value) for value in values]
    return f"{', '.join(most)} {word} {last}" if most else last


def name_of(player: int, names: Sequence[str] = ()) -> str:
    """What sentences call `player`: their entry in `names`, or else "Player 1" for player 0."""
    return names[player] if player < len(names) else f"Player {player + 1}"


def as_sentence(text: str) -> str:
    """On one line, and with a full stop unless it has an ending of its own, in any script."""
    line = one_line(text).rstrip()
    last = line.rstrip("\"')]\u2019\u201d\u00bb\u300d")[-1:]
    ends = last in ".!?:\u2026" or re.search(_ENDINGS, unicodedata.name(last, ""))
    return line if ends else f"{line}."


def with_article(number: object) -> str:
    """`a 6`, but `an 8`. For the numbers that a die can show."""
    return f"{'an' if re.match(r'8|1[18](?![0-9])', str(number)) else 'a'} {number}"


def ordinal(number: int) -> str:
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if 11 <= number % 100 <= 13 else suffix}"


def counted(number: int, thing: str) -> str:
    """`one piece`, `4 pieces`."""
    return f"one {thing}" if number == 1 else f"{number} {thing}s"


def any_of(rolls: Iterable[int]) -> str:
    """`a 6 or an 8`."""
    return either(map(with_article, rolls))
