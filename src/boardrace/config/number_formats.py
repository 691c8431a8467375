"""What a cell of an `.xlsx` file shows. The file holds only a number and a code, such as `0.0%`.

A code that is not understood in full gives `None`, and never a guess.
"""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

# Codes for what only the computer that opens the file can say.
LOCAL_DATE, LOCAL_NUMBER = "[$-x-sysdate]yyyy", "[local]0"

_LONGEST_CODE = 255  # Excel's own limit.
_DAY = 86_400
_ROUNDING = Context(prec=1500, rounding=ROUND_HALF_UP)  # Room for any float under any code.
_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|e[+-]|y+|m+|d+|h+|s+|.', re.IGNORECASE | re.DOTALL
)
_COLOUR = re.compile(r"\[(black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)\]")
_LOCALE = re.compile(r"\[\$([^\]-]*)-?([^\]]*)\]")
_ENGLISH = re.compile(r"|([0-9a-f]*[048c])?09|en(-[a-z]+)?")
# The computer's own date or time, or another calendar, or other figures.
_FOREIGN = re.compile(r"f[48]00|x-sys.*|(?!0*(10)?1?[0-9a-f]{4}$)[0-9a-f]{5,}|.*,.*")
_FRACTION = re.compile(r"(L*)(?:([0#?,]+)(L+))?([0#?]+)/([0#?]+|9[09]*)(L*)")
_DECIMAL = re.compile(r"([0#?,L%]*?)(?:(\.)([0#?]*))?(,*)(?:(E)([0#]+))?([L%]*)")
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


class _Section(NamedTuple):
    """The part of a code for positive numbers, for negative ones, for zero or for text.

    `shape` has a letter for each token: L for literal text, T for a part of a date or a time, G for
    General, E for an exponent, 9 for a figure, X for what is not understood, or the sign itself.
    """

    tokens: Sequence[str]
    shape: str
    is_english: bool

    def text(self, span: tuple[int, int]) -> str:
        return "".join(self.tokens[span[0] : span[1]])


def in_full(number: float) -> str:
    """A workbook keeps 56 as 56.0, and 15 digits count."""
    return f"{number:.15g}"


def as_percent(number: float) -> str:
    return f"{in_full(number * 100)}%"


def general(number: float) -> str:
    """With no format, a wide column shows ten figures."""
    exact = Decimal(in_full(number))
    if not exact.is_finite() or abs(exact.adjusted()) >= 15:
        return in_full(number).upper()
    places = 9 - exact.adjusted() if abs(exact) < 0.0001 else 9 - max(exact.adjusted(), 0)
    return f"{_rounded(exact, max(places, 0)).normalize():f}"


def meant(number: float, code: str, epoch: datetime) -> str:
    """What a cell is as a square or a setting: 17.00 is 17, but 100% is not 1, nor is a date."""
    shape = _sections(code)[0].shape
    if "T" in shape:
        as_date = "yyyy-mm-dd" if number >= 61 else "[hh]:mm:ss"
        return shown(number, as_date, epoch) or "a date"
    return as_percent(number) if "%" in shape else in_full(number)


def shown_text(text: str, code: str) -> str:
    last = _sections(code)[-1]
    if not re.fullmatch("L*@L*", last.shape):
        return text
    at = last.shape.index("@")
    return "".join([*last.tokens[:at], text, *last.tokens[at + 1 :]])


def shown(number: float, code: str, epoch: datetime) -> str | None:
    sections = [section for section in _sections(code) if "@" not in section.shape]
    if code == "General" or _sections(code)[0].shape == "@":
        return general(number)
    exact = Decimal(in_full(number))
    if not (sections and exact.is_finite()) or any("X" in each.shape for each in sections):
        return None
    section, sign = sections[0], ""
    if exact < 0 and len(sections) > 1:
        section = sections[1]
    elif exact < 0:
        sign = "-"
    elif exact == 0 and len(sections) > 2:
        section = sections[2]
    if "T" in section.shape:
        text = None if exact < 0 else _moment(exact, section, epoch)
    else:
        text = _number(abs(exact), section)
    if not (text and text.strip()):
        return None
    # Spaces that line figures up in a column mean nothing outside it.
    text = re.sub(" +", " ", text).strip()
    return sign + text if re.search("[1-9]", text) else text


@lru_cache(maxsize=256)
def _sections(code: str) -> list[_Section]:
    if len(code) > _LONGEST_CODE:
        return [_Section([""], "X", False)]
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        elif not _COLOUR.fullmatch(token.lower()):
            sections[-1].append(token)
    return [_section(tokens) for tokens in sections]


def _section(written: Sequence[str]) -> _Section:
    read = [_token(token) for token in written]
    locales = [match[2].lower() for match in map(_LOCALE.fullmatch, written) if match]
    shape = "".join(letter for _, letter in read)
    if any(map(_FOREIGN.fullmatch, locales)):
        shape = shape.replace("L", "X")
    return _Section([text for text, _ in read], shape, all(map(_ENGLISH.fullmatch, locales)))


def _token(token: str) -> tuple[str, str]:
    """Its text, and its letter in a shape."""
    word = token.lower()
    if len(token) > 1 and token[0] in '"\\_*':
        return {'"': token[1:-1], "\\": token[1], "_": " ", "*": " "}[token[0]], "L"
    if locale := _LOCALE.fullmatch(token):
        return locale[1], "L"
    if re.fullmatch(r"am/pm|[ymdhs]+|\[(h+|m+|s+)\]", word):
        return word, "T"
    if word in ("general", "e+", "e-"):
        return token, word[0].upper()
    if token in "0#?.,%/@":
        return token, token
    if token in "123456789":
        return token, "9"
    return token, "X" if token[0] == "[" or (token.isascii() and token.isalpha()) else "L"


def _rounded(number: Decimal, places: int) -> Decimal:
    return _ROUNDING.quantize(number, Decimal(1).scaleb(-places))


def _number(number: Decimal, section: _Section) -> str | None:
    if re.fullmatch("L*G?L*", section.shape):
        pairs = zip(section.tokens, section.shape, strict=True)
        return "".join(general(float(number)) if letter == "G" else text for text, letter in pairs)
    if match := _FRACTION.fullmatch(section.shape):
        return _fraction(Fraction(number), section, match)
    if match := _DECIMAL.fullmatch(section.shape):
        return _decimal(number, section, match)
    return None


def _fraction(number: Fraction, section: _Section, match: re.Match[str]) -> str:
    if match[5].startswith("9"):
        below = int(section.text(match.span(5)))
        above = int(number * below + Fraction(1, 2))
    else:
        above, below = number.limit_denominator(10 ** len(match[5]) - 1).as_integer_ratio()
    text = f"{above}/{below}"
    if match[2]:
        whole, above = divmod(above, below)
        text = f"{whole:,}" if "," in match[2] else str(whole)
        if above and (whole or "0" in match[2]):
            text += f"{section.text(match.span(3))}{above}/{below}"
        elif above:
            text = f"{above}/{below}"
    return section.text(match.span(1)) + text + section.text(match.span(6))


def _decimal(number: Decimal, section: _Section, match: re.Match[str]) -> str:
    before, point, after, thousands, is_scientific = match.groups("")[:5]
    number = number.scaleb(2 * section.shape.count("%") - 3 * len(thousands))
    power = ""
    if is_scientific:
        figures = max(len(re.findall("[0#?]", before)), 1)
        exponent = _exponent(number, figures, len(after))
        number = number.scaleb(-exponent)
        written = section.text(match.span(5))
        sign = "-" if exponent < 0 else written[1].strip("-")
        power = f"{written[0]}{sign}{abs(exponent):0{len(match[6])}}"
    whole, _, decimals = f"{_rounded(number, len(after)):f}".partition(".")
    decimals = decimals.rstrip("0").ljust(after.rfind("0") + 1, "0")
    whole = _whole(whole.lstrip("0"), section.tokens[: len(before)], before)
    return whole + point + decimals + power + section.text(match.span(7))


def _exponent(number: Decimal, figures: int, places: int) -> int:
    """It goes in steps of as many figures as stand before the point."""
    exponent = number.adjusted() // figures * figures if number else 0
    if _rounded(number.scaleb(-exponent), places) >= 10**figures:
        return exponent + figures
    return exponent


def _whole(figures: str, tokens: Sequence[str], shape: str) -> str:
    """The figures fill their places from the right, and the first place takes all that are left."""
    places = [at for at, letter in enumerate(shape) if letter in "0#?"]
    if not places:
        return "".join(tokens) + figures
    if "0" in shape:
        figures = figures.zfill(sum(at >= shape.index("0") for at in places))
    if "," in shape[places[0] :]:
        grouped = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", figures)
        return "".join([*tokens[: places[0]], grouped, *tokens[places[-1] + 1 :]])
    parts = list(tokens)
    for at in reversed(places[1:]):
        figures, parts[at] = figures[:-1], figures[-1:]
    parts[places[0]] = figures
    return "".join(parts)


def _moment(number: Decimal, section: _Section, epoch: datetime) -> str | None:
    if not re.fullmatch(r"(T\.0+|[TL.,/])*", section.shape):
        return None
    places = section.shape.count("0")
    seconds, _, decimals = f"{_rounded(number * _DAY, places):f}".partition(".")
    pairs = list(zip(section.tokens, section.shape, strict=True))
    fields = [token for token, letter in pairs if letter == "T"]
    names = _time_fields(int(seconds), "am/pm" in fields)
    names |= _date_fields(int(seconds) // _DAY, epoch, section.is_english)
    values, figures = [], iter(decimals)
    for at, field in enumerate(fields):
        # An m is the month, unless it follows hours or comes before seconds.
        follows_hours = at > 0 and "h" in fields[at - 1]
        is_minutes = follows_hours or "s" in "".join(fields[at + 1 : at + 2])
        if field in ("m", "mm") and is_minutes:
            field = f"{field} of the hour"
        if field not in names:
            return None
        values.append(names[field])
    each = iter(values)
    return "".join(
        next(each) if letter == "T" else next(figures) if letter == "0" else token
        for token, letter in pairs
    )


def _time_fields(seconds: int, is_twelve_hour: bool) -> dict[str, str]:
    minutes, hours = seconds // 60, seconds // 3600
    hour = (hours % 12 or 12) if is_twelve_hour else hours % 24
    fields = {"am/pm": "AM" if hours % 24 < 12 else "PM"}
    for width in (1, 2):
        h, m, s = "h" * width, "m" * width, "s" * width
        counts = {h: hour, f"{m} of the hour": minutes % 60, s: seconds % 60}
        counts |= {f"[{h}]": hours, f"[{m}]": minutes, f"[{s}]": seconds}
        fields |= {name: f"{count:0{width}}" for name, count in counts.items()}
    return fields


def _date_fields(days: int, epoch: datetime, is_english: bool) -> dict[str, str]:
    # Spreadsheet programs disagree about the days before March 1900.
    if not (datetime(1900, 3, 1) - epoch).days <= days <= (datetime.max - epoch).days:
        return {}
    date = epoch + timedelta(days)
    month, day = _MONTHS[date.month - 1], _DAYS[date.weekday()]
    fields = {"d": str(date.day), "dd": f"{date:%d}", "m": str(date.month), "mm": f"{date:%m}"}
    fields |= {"y": f"{date:%y}", "yy": f"{date:%y}", "yyy": f"{date:%Y}", "yyyy": f"{date:%Y}"}
    if is_english:
        fields |= {"ddd": day[:3], "dddd": day, "mmm": month[:3], "mmmm": month}
    return fields
