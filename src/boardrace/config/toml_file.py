"""TOML, and the slips that people make in it."""

import re
import tomllib

from boardrace.config import limits
from boardrace.config.report import Report
from boardrace.config.syntax import TOO_DEEP, Malformed, line_of

# tomllib takes memory by the square of a dotted key's length: 40 GB for one of 200 kB.
_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY = rf"(?m)(?:^|[{{,\[])(?:[ \t]*+{_PART}[ \t]*+\.){{{limits.NESTING}}}"
_SLIPS = {
    "[\u2018\u2019\u201c\u201d]": "the line has curly quotes; retype them as straight ones",
    "\u00a0": "the line has a no-break space; retype its spaces",
    r"^[^\"'#:]*+:": "write = where this line has a colon",
    r"\{[^{}]*+$": "braces must close on the same line; for more room, start a [section]",
}


def parse_toml(text: str, report: Report) -> object:
    if re.search(_LONG_KEY, text):
        raise report.error("", TOO_DEEP)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, where = str(error).rpartition(" (at ")
        match = re.match(r"line (\d+)", where)
        line = int(match[1]) if match else text.rstrip("\n").count("\n") + 1
        raise Malformed("TOML", line, cause, _fix(cause, line_of(text, line))) from None


def _fix(cause: str, line: str) -> str:
    if re.search("overwrite|Duplicate|twice", cause):
        return "a key, or a square that starts a jump, is written twice"
    for pattern, fix in _SLIPS.items():
        if re.search(pattern, line):
            return fix
    if cause == "Invalid value":
        return "text needs quotes, and true and false are lower case"
    return ""
