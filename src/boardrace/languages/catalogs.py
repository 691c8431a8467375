"""The translations that there are: those that ship with boardrace, and any that were added."""

import gettext
import io
import os
import re
import reprlib
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from boardrace.core.base_errors import SetupError

ENGLISH = "en"
SHIPPED = ("de", "es", "fr", "pt")
FIELD = re.compile(r"\{(\w+)\}")

_CODE = re.compile(r"([a-z]{2,3})(?:[-_]([a-z0-9]{2,8}))?(?:[-_.@].*)?")
_MOST_BYTES = 5_000_000
_COUNTS_TRIED = 1000
_PLURAL_EXAMPLE = '"Plural-Forms: nplurals=3; plural=n == 1 ? 0 : n < 5 ? 1 : 2;"'
_added: dict[tuple[str, Path], bytes] = {}


def languages() -> list[str]:
    """The code of every language that players can be told a game in.

    Examples:
        >>> languages()[:5]
        ['de', 'en', 'es', 'fr', 'pt']
    """
    return sorted({ENGLISH, *SHIPPED, *(code for code, _ in _added)})


def find_language(language: str) -> str:
    """The one of `languages()` that serves a code such as `"es-MX"` or `"pt_BR"`.

    Raises:
        SetupError: There is none. The message lists those that there are.

    Examples:
        >>> find_language("es-MX")
        'es'
    """
    for code in _codes(language):
        if code in languages():
            return code
    raise SetupError(
        f"There is no language {reprlib.repr(language)}. Use {', '.join(languages())}."
    )


def add_translations(path: str | os.PathLike[str]) -> str:
    """Add a gettext `.po` file for this process, and return the code of its language.

    It may be a new language, corrections to one that is here, or the sentences of a plugin or a
    house rule. Where two files translate one sentence, the one added last is used.

    Raises:
        SetupError: It is not a `.po` file or names no language; or a translation has a field that
            its English sentence lacks, or plural forms that do not fit `Plural-Forms`.
        OSError: The file cannot be read.

    Examples:
        >>> with open("mine.po", "w") as file:
        ...     for line in ['msgid ""', 'msgstr "Language: es"', 'msgid "Hi"', 'msgstr "Hola"']:
        ...         print(line, file=file)
        >>> add_translations("mine.po"), translate("Hi", "es")
        ('es', 'Hola')
    """
    import polib

    file = Path(path)
    if file.stat().st_size > _MOST_BYTES or not file.is_file():
        raise SetupError(f"{file}: a catalog is a file of at most {_MOST_BYTES:,} bytes.")
    try:
        catalog = polib.pofile(str(file))
        code = next(_codes(catalog.metadata.get("Language")), None)
        if code is None:
            raise ValueError('it names no language; give it a header such as "Language: nl"')
        for entry in catalog.translated_entries():
            known = set(FIELD.findall(entry.msgid + entry.msgid_plural))
            if entry.msgid_plural:
                known.add("count")
            used = FIELD.findall(entry.msgstr + "".join(entry.msgstr_plural.values()))
            for field in (field for field in used if field not in known):
                raise ValueError(f"line {entry.linenum}: the English has no field {{{field}}}")
        catalog.encoding = "utf-8"
        catalog.metadata["Content-Type"] = "text/plain; charset=utf-8"
        compiled = catalog.to_binary()
        forms = _plural_forms(compiled)
        for entry in catalog.translated_entries():
            if entry.msgid_plural and sorted(entry.msgstr_plural) != list(range(forms)):
                raise ValueError(
                    f"line {entry.linenum}: the plural forms must be msgstr[0] to "
                    f"msgstr[{forms - 1}]; if the language has others, say so in the header, "
                    f"as in {_PLURAL_EXAMPLE}"
                )
    except (OSError, ValueError, LookupError) as error:
        raise SetupError(f"{file}: {error}") from None
    _added.pop((code, file.resolve()), None)
    _added[code, file.resolve()] = compiled
    catalog_for.cache_clear()
    return code


def _plural_forms(compiled: bytes) -> int:
    """How many a catalog has. If it does not say, gettext takes the two of English."""
    try:
        catalog = gettext.GNUTranslations(io.BytesIO(compiled))
        header = catalog.info().get("plural-forms", "nplurals=2")
        forms = int(re.findall(r"nplurals\s*=\s*([1-9])\b", header)[0])
        picked = set(map(vars(catalog)["plural"], range(_COUNTS_TRIED)))
    except (ValueError, LookupError, ZeroDivisionError):
        raise ValueError(
            f"its plural forms cannot be read; write them as in {_PLURAL_EXAMPLE}"
        ) from None
    if not picked <= set(range(forms)):
        raise ValueError(f"the rule in Plural-Forms picks a form that nplurals={forms} leaves out")
    return forms


def edition() -> tuple[bytes, ...]:
    """It differs once a file has been added, so whatever is made from the catalogs is made anew."""
    return tuple(_added.values())


@lru_cache(maxsize=64)
def catalog_for(language: str) -> gettext.NullTranslations:
    find_language(language)
    chain = gettext.NullTranslations()
    for code in _codes(language):
        added = [compiled for (its, _), compiled in _added.items() if its == code]
        for compiled in (*reversed(added), *([_shipped(code)] if code in SHIPPED else ())):
            chain.add_fallback(gettext.GNUTranslations(io.BytesIO(compiled)))
    return chain


@lru_cache(maxsize=64)
def is_spanish(language: str) -> bool:
    return "es" in _codes(language)


@cache
def _shipped(code: str) -> bytes:
    from importlib.resources import files  # Slow to import, and English needs none of it.

    return (files("boardrace") / "locale" / f"{code}.mo").read_bytes()


def _codes(language: object) -> Iterator[str]:
    """With its region, and then without."""
    if isinstance(language, str) and (match := _CODE.fullmatch(language.strip().lower())):
        yield from [f"{match[1]}_{match[2].upper()}"] if match[2] else ()
        yield match[1]
