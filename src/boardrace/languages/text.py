"""Putting values that users wrote into messages and pictures."""

import re
import reprlib
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from boardrace.languages.sentences import joined, say, say_count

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
    if type(value) is str and len(value) < 12:  # Most keys of a large file.
        return repr(value)
    try:
        return _BRIEF.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"


def either(values: Iterable[object], word: str = "or") -> str:
    """`1, 2 or 3`."""
    *most, last = values
    if not most:
        return joined([last])
    if word == "and":
        return say("{first} and {last}", first=joined(most, ", "), last=last)
    return say("{first} or {last}", first=joined(most, ", "), last=last)


def name_of(player: int, names: Sequence[str] = ()) -> str:
    """What sentences call `player`: their entry in `names`, or else "Player 1" for player 0.

    A name may come from a stranger, so it is put on one line, and escape codes are spelt out.

    Examples:
        >>> name_of(0), name_of(1, ["Ada", "Bo"])
        ('Player 1', 'Bo')
    """
    if player >= len(names):
        return _unnamed(player)
    name = names[player]
    safe = one_line(str(name))
    return name if safe == name else safe  # One that came from `say` can still be translated.


@lru_cache(maxsize=64)
def _unnamed(player: int) -> str:
    return say("Player {number}", number=player + 1)


def as_sentence(text: str) -> str:
    """On one line, and with a full stop unless it has an ending of its own, in any script."""
    line = one_line(text).rstrip()
    last = line.rstrip("\"')]\u2019\u201d\u00bb\u300d")[-1:]
    ends = last in ".!?:\u2026" or re.search(_ENDINGS, unicodedata.name(last, ""))
    return line if ends else f"{line}."


def with_article(number: object) -> str:
    """`a 6`, but `an 8`. For the numbers that a die can show."""
    if re.match(r"8|1[18](?![0-9])", str(number)):
        return say("an {number}", number=number)
    # Translators: A roll of the die, as in "you need a 6".
    return say("a {number}", number=number)


def ordinal(number: int) -> str:
    match 0 if 11 <= number % 100 <= 13 else number % 10:
        case 1:
            # Translators: A place in "{player} finishes {place}." It is at most 12.
            return say("{number}st", number=number)
        case 2:
            return say("{number}nd", number=number)
        case 3:
            return say("{number}rd", number=number)
    return say("{number}th", number=number)


def any_of(rolls: Iterable[int]) -> str:
    """`a 6 or an 8`."""
    return either(map(with_article, rolls))


def pieces_needed(needed: int, pieces: int) -> str:
    if needed < pieces:
        # Translators: This and the next fill {pieces}, in "The first player to get {pieces} home".
        return say_count("one piece", "{count} pieces", needed)
    return say_count("their piece", "all their pieces", pieces)
