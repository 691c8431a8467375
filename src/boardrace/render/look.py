"""The `[look]` of a config."""

import attrs

from boardrace.config.options import make_canonical, option
from boardrace.config.values import Colour, Maybe, Several, Text

_COLOURS = Several(Colour())
_WORDS = Maybe(Text(60))


@attrs.frozen(kw_only=True)
class Look:
    """The `[look]` of a config: the colours and words of its picture. It changes no rule.

    Raises:
        ConfigError: A colour is not one, or the words are too long.
    """

    square_colours: tuple[str, ...] = option(
        (), "The colours that plain squares take in turn. Empty: the game's own.", _COLOURS
    )
    player_colours: tuple[str, ...] = option(
        (), "The players' colours, by seat. Any further seats keep their usual ones.", _COLOURS
    )
    start_word: str | None = option(
        None, 'The words where pieces start, such as "Start". If not set, the game\'s own.', _WORDS
    )
    finish_word: str | None = option(
        None, 'The words at the finish, such as "Home". If not set, the game\'s own.', _WORDS
    )

    def __attrs_post_init__(self) -> None:
        make_canonical(self, "look.")
