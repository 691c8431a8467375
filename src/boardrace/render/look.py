"""The `[look]` of a config."""

from typing import Any

import attrs

from boardrace.config.options import make_canonical, option
from boardrace.config.values import Colour, Maybe, Several, Text, Unreadable
from boardrace.core.errors import SetupError
from boardrace.core.events import WORDING
from boardrace.languages.catalogs import find_language, languages
from boardrace.languages.text import brief


class _Language:
    def read(self, value: object) -> str:
        try:
            return find_language(Text(100).read(value))
        except SetupError:
            known = ", ".join(languages())
            raise Unreadable(f"{brief(value)} is not a language here; use {known}") from None

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "examples": languages()}


_COLOURS = Several(Colour())
_WORDS = Maybe(Text(60))


@attrs.frozen(kw_only=True)
class Look:
    """The `[look]` of a config: the colours and words of its picture. It changes no rule.

    Raises:
        ConfigError: A colour or the language is not one, or the words are too long.

    Examples:
        >>> rules = boardrace.load({"squares": 12, "look": {"start_word": "Go!"}})
        >>> rules.config.look == Look(start_word="Go!")
        True
    """

    square_colours: tuple[str, ...] = option(
        (),
        "The colours that plain squares take in turn.\n\n"
        "They start from square 1, and on a map with no numbers they go by diagonals. If the list "
        "is empty, the game uses its own.",
        _COLOURS,
    )
    player_colours: tuple[str, ...] = option(
        (),
        "The players' colours, in the order of their seats.\n\n"
        "Seats beyond the end of the list keep their usual colours.",
        _COLOURS,
    )
    start_word: str | None = option(
        None,
        'The words to show where pieces start, such as "Go!".\n\n'
        "If it is not set, the game uses its own, if it has any.",
        _WORDS,
    )
    finish_word: str | None = option(
        None,
        "The words to show at the finish.\n\nIf it is not set, the game uses its own.",
        _WORDS,
    )

    language: str | None = attrs.field(
        default=None,
        eq=False,
        metadata={
            "doc": 'The language of the picture, rule sheet and terminal game, such as "es".\n\n'
            "If it is not set, that is English. A save does not keep it.",
            "reader": Maybe(_Language()),
            **WORDING,
        },
    )

    def __attrs_post_init__(self) -> None:
        make_canonical(self, "look.")


def look_of(rules: object) -> Look:
    """The look of a game's config. A plugin may have none."""
    look = getattr(getattr(rules, "config", None), "look", None)
    return look if isinstance(look, Look) else Look()


def language_for(rules: object, language: str | None) -> str | None:
    """The one that was asked for, or else that of the game's look."""
    return look_of(rules).language if language is None else find_language(language)
