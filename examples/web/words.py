"""The page's own words, in the visitor's language."""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path

import boardrace
from boardrace.languages import find_language, translate

STATIC = Path(__file__).with_name("static")


def language_of(request):
    """The first that we have, of those that the page lists."""
    for code in request.query_params.get("language", "").split(",")[:20]:
        with suppress(boardrace.SetupError):
            return find_language(code)
    return "en"


@cache
def _english():
    scripts = "".join(path.read_text("utf-8") for path in STATIC.glob("*.js"))
    return re.findall(r'\btr\("([^"]+)"', scripts)


def words_in(language):
    return {english: translate(english, language) for english in _english()}
