"""Calling Typst. A template is always our own text; users' words reach it only as JSON strings."""

import functools
import json
import re
import tempfile
import unicodedata
import warnings
from typing import Any

from boardrace.core.errors import SetupError, missing_extra
from boardrace.languages.text import brief

# Typst carries the last, so a machine with no fonts still prints.
_LATIN = ("Trebuchet MS", "DejaVu Sans", "Verdana", "Noto Sans", "Arial", "Libertinus Serif")
# Typst finds other scripts' fonts unaided, but for this one may choose its own, which is faulty.
_HINDI = ("Noto Sans Devanagari", "Nirmala UI", "Kohinoor Devanagari", "Lohit Devanagari")
FAMILIES = (*_LATIN, *_HINDI)

_PREAMBLE = "#let data = json(bytes(sys.inputs.data))\n"
_EACH_CHARACTER = "#set text(font: data.families)\n#for letter in data.letters [#letter ]"
_NO_GLYPH = re.compile(r'the text `?"(.+?)"`? could not be displayed')


def require_extra() -> Any:
    try:
        import typst
    except ImportError as error:
        raise missing_extra("print", "Drawing a PNG or PDF", error) from error
    return typst


@functools.cache
def _fonts() -> Any:
    """Finding the machine's fonts takes about as long as drawing a board."""
    return require_extra().Fonts()


def typeset(template: str, data: object, svg: str = "", **settings: object) -> Any:
    """The bytes of a file, or a list of them if each of several pages makes its own."""
    typst = require_extra()
    inputs = {"data": json.dumps(data), "svg": svg}
    # Typst reads only below its root, so a picture's links lead to no file.
    with tempfile.TemporaryDirectory() as empty:
        try:
            source = (_PREAMBLE + template).encode()
            return typst.compile(
                source, root=empty, font_paths=_fonts(), sys_inputs=inputs, **settings
            )
        except typst.TypstError as error:
            raise SetupError(f"This picture cannot be drawn: {error.message}") from error


def is_latin(words: str) -> bool:
    return all(char < "\u0250" for char in words)


def visible_letters(words: str) -> list[str]:
    """Those that a font may lack, each once."""
    return [
        char
        for char in sorted(set(words))
        if not char.isascii() and unicodedata.category(char)[0] in "LNPS"
    ]


def no_font_for(letter: str) -> str:
    return (
        f"No font on this machine can write {brief(letter)}, so letters like it come out "
        "wrong. Install a font for that script, such as Noto's, and start again."
    )


def warn_of_missing_fonts(words: str) -> None:
    if (letters := visible_letters(words)) and (letter := _without_a_font(letters)):
        warnings.warn(no_font_for(letter), stacklevel=4)


def _without_a_font(letters: list[str]) -> str | None:
    # Typst draws a box for such a letter in silence, but refuses to put one in a PDF/A.
    try:
        _set_each(letters, pdf_standards=["a-2b"], timestamp=0)
    except SetupError as error:
        if missing := _NO_GLYPH.search(str(error)):
            return missing[1]
    # Typst's own font for mathematics has Devanagari letters, but cannot join them.
    hindi = [char for char in letters if "\u0900" <= char <= "\u097f"][:1]
    if hindi and b"NewCMMath" in _set_each(hindi):
        return hindi[0]
    return None


def _set_each(letters: list[str], **settings: Any) -> bytes:
    data = {"letters": letters, "families": FAMILIES}
    return bytes(typeset(_EACH_CHARACTER, data, format="pdf", **settings))
