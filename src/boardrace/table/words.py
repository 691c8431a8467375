"""The page's own words, in the visitor's language."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

import boardrace
from boardrace.languages import find_language, translate

STATIC = Path(__file__).with_name("static")
_MOST_ACCEPTED = 20
_ACCEPTED = re.compile(r"\s*([\w-]+)\s*(?:;\s*q=([01](?:\.\d*)?)\s*)?", re.IGNORECASE)


def accepted(header: str) -> list[str]:
    """The codes in an `Accept-Language` header, best first. A weight of 0 refuses a language."""
    entries = map(_ACCEPTED.fullmatch, header.split(",")[:_MOST_ACCEPTED])
    weights = {entry[1]: float(entry[2] or 1) for entry in entries if entry}
    return sorted((code for code in weights if weights[code]), key=lambda code: -weights[code])


def first_known(codes: Iterable[str | None]) -> str:
    """The first language that we have."""
    for code in filter(None, codes):
        with suppress(boardrace.SetupError):
            return find_language(code)
    return "en"


@cache
def _english() -> list[str]:
    scripts = "".join(path.read_text("utf-8") for path in STATIC.glob("*.js"))
    return re.findall(r'\btr\("([^"]+)"', scripts)


def words_in(language: str) -> dict[str, str]:
    return {english: translate(english, language) for english in _english()}
