"""The rows of a sheet that are no part of its table: settings, and titles."""

import re
from collections.abc import Mapping, Sequence

from boardrace.config.report import unknown_key
from boardrace.config.sheet import Row, keyword, names_a_bank
from boardrace.config.sheet_words import words
from boardrace.config.values import Unreadable, number_in
from boardrace.languages.text import brief

IF_A_TITLE = "If it is a title, start the line with '# '"

_GRID = re.compile(
    r"(?:board|size|grid|rows|\W){0,6}+(\d{1,6})(?: ?[x\u00d7] ?| by |\W{1,3}col\w*\W{1,3}|[ \t])"
    r"(\d{1,6})(?:\s?(?:board|grid|squares)){0,2}+",
    re.IGNORECASE,
)
_SQUARES = re.compile(r"(\d{1,6})\s?(?:squares|cells|spaces|tiles)", re.IGNORECASE)
_DATE = re.compile(r"\d{1,4}[/.:-]\d\d?[/.:-]\d{1,4}|\b(19|20)\d\d([/-]\d\d)?\b")
_FIGURES = re.compile(r"(?:[\d\W]|to|or)+|true|false|yes|no|on|off", re.IGNORECASE)
_PROSE = re.compile(r"[^\W\d] [^\W\d]")
_JUMPS = ("board.ladders", "board.snakes", "board.jumps", "board.special")
_WORDS = ("name", "notes", "look.start_word", "look.finish_word")


def settings_in(row: Row, keys: Mapping[str, Sequence[str]]) -> dict[str, object]:
    """What a row such as `Squares,30`, `SIZE=30` or `5 x 6` sets, by dotted key."""
    if (grid := _GRID.fullmatch(row.text)) and re.search(r"[^\d\W]|\u00d7", row.text):
        return {"board.squares": int(grid[1]) * int(grid[2]), "board.columns": int(grid[2])}
    if size := _SQUARES.fullmatch(row.text):
        return {"board.squares": int(size[1])}
    name, sign, value = row.setting
    word = keyword(name.rpartition(".")[2])
    word, number = words().settings.get(word, word), number_in(value)
    if word == "dice" and re.fullmatch(r"[16]|\d*d\d+", value):  # Any other could be a count.
        return {"rules.die": value if number is None else 6}
    if (word == "extends" and not row.numbers) or (word, keyword(value)) == ("game", "race"):
        return {"extends": value}
    if names_a_bank(name, value) and not row.numbers:
        return {"questions": value}
    if word not in keys or word in ("sheet", "questions") or not (value or sign == "="):
        return {}
    key = keys[word][0]
    if key in _JUMPS:  # They have rows of their own, so a number here can only count them.
        return {} if number is None else {key: number}
    is_plain = sign == "=" or (sign == "\t" and len(row.filled) == 2)
    if not is_plain and (word == "name" or (word == "size" and value[0].isalpha())):
        return {}  # "Name: Sam" and "Size: A4" are about the sheet.
    if sign != "=" and _is_a_remark(word, value):
        return {}
    if not value:
        raise Unreadable(f"{brief(name)} has no value; give it one, or remove the row")
    if key in _WORDS:
        return {key: _as_shown(row, value).replace("\t", ", ")}
    if key.endswith("percent"):
        number = number_in(value.removesuffix("%"))
    return {key: _one_or_many(value) if number is None else number}


def _is_a_remark(word: str, value: str) -> bool:
    """Some keys are everyday words, so that a row such as `Players: Ann, Bo` may mean no key."""
    if word in ("players", "teams", "scores", "tokens", "maypass", "starton"):
        return not _FIGURES.fullmatch(value)
    if word in ("blocks", "landing", "must", "nopassing"):
        return bool(_PROSE.search(value))
    return word == "notes"


def _as_shown(row: Row, value: str) -> str:
    """The value of a setting, with each number in it as its cell shows it."""
    columns = [at for at, cell in enumerate(row.cells) if cell][1:]
    if value != "\t".join(row.filled[1:]):
        return value
    return "\t".join(map(row.shown, columns))


def _one_or_many(value: str) -> str | list[str]:
    parts = re.split(r" ?[,;|\t] ?|(?<=\d) (?=\d)| (?=#)", value.strip("[] "))
    if len(parts) == 1 and not value.startswith("["):
        return value
    return [part.strip('" ') for part in parts if part]


def undated(row: Row) -> str:
    return _DATE.sub("", row.text[:1000]).strip()


def is_about_the_sheet(row: Row) -> bool:
    found = re.findall(r"[^\W\d_]+", row.setting[0] or row.filled[0][:200])
    return len(row.numbers) < 2 and not words().about_the_sheet.isdisjoint(map(keyword, found))


def require_title(row: Row, keys: Mapping[str, Sequence[str]]) -> None:
    """To pass over a size, a setting or a jump would give the wrong board."""
    text, (name, sign, value) = undated(row), row.setting
    seems = f"{brief(row.text.expandtabs(1))} seems to be"
    figure = re.fullmatch(r"(board)?\W*+(\d{1,6})\W*+", text, re.IGNORECASE)
    # The usual size changes nothing, and no board is as small as "Board 2".
    if figure and figure[2] not in ("10", "100") and (not figure[1] or int(figure[2]) > 15):
        fix = f"for a size, write squares = {figure[2]}; otherwise remove it"
        raise Unreadable(f"{seems} a size, a count or half a jump; {fix}")
    if is_about_the_sheet(row):
        return
    if re.search(r"\b\d++(?![/.-]\d)\W{1,4}\d++$", text[-40:]):
        raise Unreadable(f"{seems} a jump; lay it out like the others. {IF_A_TITLE}")
    is_figure = re.fullmatch(r"\d+|true|false|yes|no|on|off", value, re.IGNORECASE)
    is_named = sign or name.isupper() or "_" in name or keyword(name) in ("dice", "players")
    if sign == "=" or (is_figure and is_named and text == row.text):
        names = {paths[0].rpartition(".")[2] for paths in keys.values()}
        raise Unreadable(f"{seems} a setting, but {unknown_key(name, names)}. {IF_A_TITLE}")
