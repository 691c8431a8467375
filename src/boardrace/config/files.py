"""From a file's bytes to tables, lists and values. Nothing in a file is ever run."""

import codecs
import re
import warnings
from collections.abc import Iterable
from operator import itemgetter
from pathlib import Path

from boardrace.config import bank, bank_sheet, limits, sheet
from boardrace.config.bank_header import Role, role_of
from boardrace.config.report import Report, fold
from boardrace.config.sheet_words import heading
from boardrace.config.syntax import TOO_DEEP, TOO_MANY_DIGITS, Malformed
from boardrace.config.values import Unreadable, WrittenTable, entries, items
from boardrace.core.errors import ConfigError
from boardrace.languages.text import brief, either, printable

_SHEETS, _WORKBOOKS = (".csv", ".tsv", ".txt"), (".xlsx", ".ods")
SUFFIXES = (".toml", ".json", ".yaml", ".yml", *_SHEETS, *_WORKBOOKS)
_OTHER_WORKBOOKS = (
    ".xls",
    ".xlsb",
    ".xlsm",
    ".xlt",
    ".xltx",
    ".fods",
    ".ots",
    ".numbers",
    ".gsheet",
)

# What editors and spreadsheets save in: Unicode, and the Windows code pages.
_UNICODE = (
    *("ascii", "utf-8", "utf-8-sig"),
    *(f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")),
)
_CODE_PAGES = {
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1252": "Western European",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "big5": "Traditional Chinese",
    "gb18030": "Simplified Chinese",
}


def read_file(path: Path, report: Report) -> object:
    """A config's keys. A file that is only a bank of questions has the one key `questions`."""
    content = _sheet_or_text(path, report)
    if isinstance(content, sheet.Sheet):
        return _keys_of_workbook(content, report)
    if path.suffix.lower() not in _SHEETS:
        return _keys_of_text(content, path.suffix.lower(), report)
    (rows,) = bank_sheet.sheet_of_questions(content).tabs
    if bank_sheet.is_bank(rows):
        return {bank.KEY: bank_sheet.read_bank([rows], report)}
    return sheet.read_sheet(content, report).as_keys()


def read_bank(path: Path, report: Report) -> tuple[bank.Card, ...]:
    """The questions of a file that a config names as its bank."""
    content = _sheet_or_text(path, report)
    if isinstance(content, sheet.Sheet):
        return bank_sheet.read_bank(content.tabs, report)
    if path.suffix.lower() in _SHEETS:
        return bank_sheet.read_bank(bank_sheet.sheet_of_questions(content).tabs, report)
    data = _keys_of_text(content, path.suffix.lower(), report)
    check_nesting(data, report)
    lists = [part for key, part in entries(data) or () if fold(brief(key)) in (bank.KEY, "jumps")]
    if len(lists) != 1 or not items(lists[0]):
        raise report.error("", f"it has no list of questions. {bank_sheet.WHAT_A_BANK_IS}")
    try:
        return bank.Bank().read(lists[0])
    except Unreadable as error:
        raise report.error(bank.KEY, str(error)) from None


def _keys_of_workbook(workbook: sheet.Sheet, report: Report) -> object:
    """It may be a board, a bank, or have a tab for each."""
    others = [rows for rows in workbook.tabs if not bank_sheet.is_bank(rows)]
    if len(others) == len(workbook.tabs):
        return workbook.as_keys()
    if not any(map(bank_sheet.is_board, others)):
        return {bank.KEY: bank_sheet.read_bank(workbook.tabs, report)}
    banks = list(filter(bank_sheet.has_bank_header, workbook.tabs))
    keys = sheet.Sheet([rows for rows in workbook.tabs if rows not in banks]).as_keys()
    if banks:
        keys.pairs.append((bank.KEY, bank_sheet.read_bank(banks, report)))
    return keys


def _sheet_or_text(path: Path, report: Report) -> sheet.Sheet | str:
    suffix, content = path.suffix.lower(), _read_bytes(path, report)
    if suffix in _OTHER_WORKBOOKS:
        fix = "open it in your spreadsheet program, and save it again as .xlsx, .ods or .csv"
        raise report.error("", f"{suffix} files cannot be read; {fix}")
    if suffix not in SUFFIXES:
        fix = f"save it in one of these formats, with a name that ends so: {either(SUFFIXES)}"
        raise report.error("", f"cannot tell the format; {fix}. {bank_sheet.WHAT_A_BANK_IS}")
    if suffix in _WORKBOOKS:
        from boardrace.config.workbook_file import read_workbook

        return read_workbook(content, report)
    is_shipped = report.is_preset and suffix == ".toml"  # Such TOML is UTF-8, by its standard.
    text = content.decode("utf-8-sig", errors="replace") if is_shipped else _decode(content, path)
    if "\0" in text:
        raise report.error("", "this is not a text file; save it as CSV, TOML, JSON or YAML")
    if not text.strip():
        raise report.error("", "the file is empty")
    return text


def _keys_of_text(text: str, suffix: str, report: Report) -> object:
    try:
        data = _parse(text, suffix, report)
    except Malformed as error:
        raise report.error(*error.explain(text)) from None
    except RecursionError:
        raise report.error("", TOO_DEEP) from None
    except ConfigError:
        raise
    except ValueError:
        raise report.error("", TOO_MANY_DIGITS) from None
    if isinstance(data, list) and data and isinstance(data[0], list | WrittenTable):
        keys = [key for key, _ in entries(data[0]) or () if isinstance(key, str)]
        has_square = any(heading(key) in ((None, "start"), (None, "square")) for key in keys)
        is_bank = Role("question") in map(role_of, keys) and not has_square
        return {bank.KEY if is_bank else "jumps": data}
    return data


def _parse(text: str, suffix: str, report: Report) -> object:
    if suffix == ".json":
        return _parse_json(text)
    if suffix == ".toml":
        from boardrace.config.toml_file import parse_toml

        return parse_toml(text, report)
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


def _decode(content: bytes, path: Path) -> str:
    import chardet

    encodings = (*_UNICODE, *_CODE_PAGES)
    found = chardet.detect(content, include_encodings=encodings, max_bytes=limits.FILE_BYTES)
    encoding = codecs.lookup(found["encoding"] or "utf-8").name
    text = content.decode(encoding, errors="replace")
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if encoding in _CODE_PAGES and "\0" not in text:
        _tell_code_page(path, encoding, text)
    return text


def _tell_code_page(path: Path, encoding: str, text: str) -> None:
    """A few accents fit several code pages, and only the author can tell which is right."""
    if not (letter := re.search(r"[^\0-\x7f]", text)):
        return
    before, after = text[: letter.start()], text[letter.start() : letter.start() + 20]
    word = re.split(r"\W", before[-20:])[-1] + re.split(r'[\t\n ,;|"]', after)[0]
    line = before.count("\n") + 1
    notice = (
        f"{path} is not Unicode, so it was read in the {_CODE_PAGES[encoding]} code page "
        f"({encoding}), in which line {line} has {brief(word)}. If that is wrong, save it as UTF-8."
    )
    # The place to look is in the board's file, and not in the program that loads it.
    warnings.warn_explicit(printable(notice), UserWarning, printable(str(path)), line, __name__)


def _parse_json(text: str) -> object:
    import json

    try:
        return json.loads(text, object_pairs_hook=WrittenTable)
    except json.JSONDecodeError as error:
        if text.startswith(("//", "/*", "#"), error.pos):
            cause, fix = "a comment starts", "JSON has no comments, so remove it"
        else:
            cause = error.msg.removesuffix(" at")
            fix = "look for a missing or extra comma, bracket or double quote"
        raise Malformed("JSON", error.lineno, f"{cause} at column {error.colno}", fix) from None


def _parts(value: object) -> Iterable[object]:
    if type(value) is list:
        return value
    pairs = entries(value)
    return items(value) or () if pairs is None else map(itemgetter(1), pairs)


def check_nesting(data: object, report: Report) -> None:
    level = [data]
    for _ in range(limits.NESTING + 1):
        # By identity, so that a value shared many times, or one inside itself, is visited once.
        inner = {
            id(part): part
            for value in level
            for part in _parts(value)
            if not isinstance(part, (int, str))
        }
        if not inner:
            return
        level = list(inner.values())
    raise report.error("", TOO_DEEP)
