"""What players read: English text that remembers how it was made, to be told in any language."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from boardrace.languages.catalogs import FIELD, catalog_for, is_spanish
from boardrace.languages.spanish import with_fitting_conjunctions


class _Sentence(NamedTuple):
    message: str
    fields: Mapping[str, object]
    plural: str = ""
    context: str = ""


class _Parts(NamedTuple):
    parts: tuple[object, ...]
    between: str


class Text(str):
    """An English text, which `translate` can tell again. Get one from `say`."""

    recipe: _Sentence | _Parts


def say(message: str, /, **fields: object) -> Text:
    """A whole sentence for players, with its named `{fields}` filled in.

    It is a `str` in English, and `translate` can tell it in another language. So is any field that
    came from `say` or `name_of`. Other fields, such as names, stay as they are.

    Examples:
        >>> say("{player} misses this turn.", player="Ada")
        'Ada misses this turn.'
    """
    return _text(_filled(message, fields), _Sentence(message, fields))


def say_count(one: str, several: str, count: int, /, **fields: object) -> Text:
    """As `say`, for a sentence whose form depends on a number. That is its field `{count}`.

    Examples:
        >>> say_count("Miss a turn.", "Miss {count} turns.", 2)
        'Miss 2 turns.'
    """
    fields["count"] = count
    return _text(_filled(one if count == 1 else several, fields), _Sentence(one, fields, several))


def say_as(context: str, message: str) -> Text:
    """Words that are translated only as this kind of thing, such as a `"title"`."""
    return _text(message, _Sentence(message, {}, context=context))


def joined(parts: Iterable[object], between: str = " ") -> Text:
    """Sentences in a row, or the items of a list."""
    parts = tuple(parts)
    return _text(between.join(map(str, parts)), _Parts(parts, between))


def sentences_in(text: str) -> Iterator[str]:
    """Each of the sentences that were `joined` to make a text, or else the text itself."""
    recipe = text.recipe if isinstance(text, Text) else None
    if isinstance(recipe, _Parts) and recipe.between == " ":
        said = [part for part in recipe.parts if isinstance(part, Text)]
        if len(said) == len(recipe.parts):  # Alone, a user's words would be looked up.
            yield from (sentence for part in said for sentence in sentences_in(part))
            return
    yield text


def fields_in(text: object) -> Iterator[object]:
    """Everything that was filled into a text, however deeply."""
    if not isinstance(text, Text):
        yield text
        return
    recipe = text.recipe
    parts = (
        recipe.parts if isinstance(recipe, _Parts) else (recipe.message, *recipe.fields.values())
    )
    for part in parts:
        yield from fields_in(part)


def translate(text: str, language: str | None) -> str:
    """A text in this language. Whatever has no translation, or no language, stays in English.

    Args:
        text: What `say` gave, or a plain sentence to look up whole.
        language: A code such as `"es"` or `"pt-BR"`.

    Raises:
        SetupError: There is no such language.

    Examples:
        >>> translate(say("{player} misses this turn.", player="Ada"), "es")
        'Ada pierde este turno.'
    """
    if language is None:
        return str(text)
    catalog = catalog_for(language if isinstance(language, str) else repr(language))

    def told(part: object) -> object:
        return translate(part, language) if isinstance(part, Text) else part

    if not isinstance(text, Text):
        return text and catalog.gettext(text)
    if isinstance(text.recipe, _Parts):
        return text.recipe.between.join(str(told(part)) for part in text.recipe.parts)
    message, fields, plural, context = text.recipe
    if context:
        return message and catalog.pgettext(context, message)
    count = fields.get("count")
    if plural and isinstance(count, int):
        found = catalog.ngettext(message, plural, count)
    else:
        found = translate(message, language)
    if found is message or found is plural:  # Its fields stay in English too.
        return str(text)
    fields = {name: told(value) for name, value in fields.items()}
    if is_spanish(language):
        found = with_fitting_conjunctions(found, fields)
    return _filled(found, fields)


def _filled(message: str, fields: Mapping[str, object]) -> str:
    """All at once, so that no field is taken for a placeholder. Unknown ones are left."""
    return (
        FIELD.sub(lambda field: str(fields.get(field[1], field[0])), message) if fields else message
    )


def _text(english: str, recipe: _Sentence | _Parts) -> Text:
    text = Text(english)
    text.recipe = recipe
    return text
