"""TOML, with the shapes that are costly to parse refused unread."""

import re
import tomllib

from boardrace.config import limits
from boardrace.config.report import Report
from boardrace.config.syntax import TOO_DEEP, TOO_MANY_DIGITS, Malformed, line_of

# Every pattern here meets megabytes of anything, so none may scan the same text over and over.
_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DOTTED = rf"(?:{_PART}\.[ \t]*+)"
_LONG_KEY = rf"(?m)(?:^|[{{,\[])[ \t]*+{_DOTTED}{{{limits.NESTING}}}"
_NAMES_TABLES = (
    rf"(?m)^[ \t]*+(?P<header>\[)\[?[ \t]*+{_DOTTED}*+{_PART}\]"
    rf"|(?:^|[{{,])[ \t]*+{_DOTTED}++{_PART}(?==)"
    r"|(?P<inline>=)[ \t]*+(?=[{\[])"
)
_LONG_NUMBER = rf"(?<![\w.+-])[+-]?[0-9][\w.+-]{{{limits.DIGITS}}}"
_SLIPS = {
    "[\u2018\u2019\u201c\u201d]": "the line has curly quotes; retype them as straight ones",
    "\u00a0": "the line has a no-break space; retype its spaces",
    r"^[^\"'#:]*+:": "write = where this line has a colon",
    r"\{[^{}]*+$": "braces must close on the same line; for more room, start a [section]",
}


def parse_toml(text: str, report: Report) -> object:
    _check_cost(text, report)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, where = str(error).rpartition(" (at ")
        match = re.match(r"line (\d+)", where)
        line = int(match[1]) if match else text.rstrip("\n").count("\n") + 1
        raise Malformed("TOML", line, cause, _fix(cause, line_of(text, line))) from None


def _check_cost(text: str, report: Report) -> None:
    """tomllib takes quadratic time over a dotted key, and much memory for a digit or a table."""
    if len(text) > limits.DIGITS and re.search(_LONG_NUMBER, text):
        raise report.error("", TOO_MANY_DIGITS)
    dots = text.count(".")
    if dots >= limits.NESTING and re.search(_LONG_KEY, text):
        raise report.error("", TOO_DEEP)
    if dots + text.count("[") + text.count("{") <= limits.TOML_TABLES:
        return
    tables = 0
    for key in re.finditer(_NAMES_TABLES, text):
        tables += key[0].count(".") + bool(key["header"] or key["inline"])
        if tables > limits.TOML_TABLES:
            raise report.error(
                "", f"past the limit of {limits.TOML_TABLES:,} named tables and arrays"
            )


def _fix(cause: str, line: str) -> str:
    if re.search("overwrite|Duplicate|twice", cause):
        return "a key, or a square that starts a jump, is written twice"
    for pattern, fix in _SLIPS.items():
        if re.search(pattern, line):
            return fix
    if cause == "Invalid value":
        return "text needs quotes, and true and false are lower case"
    return ""
