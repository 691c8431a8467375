"""The page's own words, in the visitor's language."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

import boardrace
from boardrace.languages import find_language, translate

STATIC = Path(__file__).with_name("static")


def first_known(codes: Iterable[str | None]) -> str:
    """The first language that we have. A code may be as a browser gives it: `es;q=0.9`."""
    for code in filter(None, codes):
        with suppress(boardrace.SetupError):
            return find_language(code.partition(";")[0])
    return "en"


@cache
def _english() -> list[str]:
    scripts = "".join(path.read_text("utf-8") for path in STATIC.glob("*.js"))
    return re.findall(r'\btr\("([^"]+)"', scripts)


def words_in(language: str) -> dict[str, str]:
    return {english: translate(english, language) for english in _english()}
