"""From a file's bytes to tables, lists and values. Nothing in a file is ever run."""

import codecs
import re
import sys
from pathlib import Path

from boardrace.config import limits
from boardrace.config.report import Report
from boardrace.config.values import Table, entries, items
from boardrace.core.text import either

_SHEETS = (".csv", ".tsv", ".txt")
SUFFIXES = (".toml", ".json", ".yaml", ".yml", *_SHEETS)
TOO_DEEP = f"nested past the limit of {limits.NESTING} levels"

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TOML_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
# tomllib takes quadratic time over a dotted key, so a very long one is refused unread.
_LONG_TOML_KEY = rf"(?m)(?:^|[{{,\[])[ \t]*+(?:{_TOML_KEY_PART}\.[ \t]*+){{{limits.NESTING}}}"
_TOML_SLIPS = {
    "[\u2018\u2019\u201c\u201d]": "the line has curly quotes; retype them as straight ones",
    "\u00a0": "the line has a no-break space; retype its spaces",
    r"^[^\"'#]*:": "write = where this line has a colon",
    r"\{[^}]*$": "braces must close on the same line; for more room, start a [section]",
}


def read_file(path: Path, report: Report) -> object:
    suffix = path.suffix.lower()
    text = decode(_read_bytes(path, report))
    if suffix not in SUFFIXES:
        raise report.error("", f"cannot tell the format; end the name in {either(SUFFIXES)}")
    if "\0" in text:
        raise report.error("", "this is not a text file; save it as CSV, TOML, JSON or YAML")
    if not text.strip():
        raise report.error("", "the file is empty")
    if suffix in _SHEETS:
        from boardrace.config.sheet import read_sheet

        return {"sheet": read_sheet(text, report)}
    try:
        if suffix == ".json":
            return _parse_json(text, report)
        if suffix == ".toml":
            return _parse_toml(text, report)
    except RecursionError:
        raise report.error("", TOO_DEEP) from None
    from boardrace.config.yaml_file import parse_yaml

    return parse_yaml(text, report)


def _read_bytes(path: Path, report: Report) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise report.error("", "this is not a file")
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise report.error("", f"cannot be read: {error.strerror}") from None
    if len(data) > limits.FILE_BYTES:
        raise report.error("", f"the file is past the limit of {limits.FILE_BYTES >> 20} MB")
    return data


def decode(data: bytes) -> str:
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), None)
    if encoding is None and data[:2].count(0) == 1:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        # Keys and numbers are ASCII in every Windows code page; only a name could be misread.
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _parse_json(text: str, report: Report) -> object:
    import json

    try:
        return json.loads(text, object_pairs_hook=Table)
    except json.JSONDecodeError as error:
        raise report.error(
            f"line {error.lineno}",
            f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}; look for "
            "a missing or extra comma, bracket or double quote",
        ) from None
    except ValueError:
        raise report.error("", _long_number()) from None


def _parse_toml(text: str, report: Report) -> object:
    import tomllib

    if text.count(".") >= limits.NESTING and re.search(_LONG_TOML_KEY, text):
        raise report.error("", TOO_DEEP)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, where = str(error).rpartition(" (at ")
        match = re.match(r"line (\d+)", where)
        line = int(match[1]) if match else text.rstrip("\n").count("\n") + 1
        if re.search("overwrite|Duplicate|twice", cause):
            cause += "; a key, or a square that starts a jump, is written twice"
        elif slip := _toml_slip(text.split("\n")[line - 1]):
            cause += f"; {slip}"
        elif cause == "Invalid value":
            cause += "; text needs quotes, and true and false are lower case"
        raise report.error(f"line {line}", f"not valid TOML: {cause}") from None
    except ValueError:
        raise report.error("", _long_number()) from None


def _toml_slip(line: str) -> str | None:
    return next((fix for pattern, fix in _TOML_SLIPS.items() if re.search(pattern, line)), None)


def _long_number() -> str:
    return f"a number is past the limit of {sys.get_int_max_str_digits()} digits"


def check_nesting(data: object, report: Report) -> None:
    level = [data]
    for _ in range(limits.NESTING + 1):
        # By identity, so that a value shared many times, or one inside itself, is visited once.
        inner: dict[int, object] = {}
        for value in level:
            pairs = entries(value)
            for part in items(value) or () if pairs is None else (part for _, part in pairs):
                if not isinstance(part, int | str):
                    inner[id(part)] = part
        if not inner:
            return
        level = list(inner.values())
    raise report.error("", TOO_DEEP)
