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
        (),
        "The colours that plain squares take in turn. If the list is empty, the game uses its own.",
        _COLOURS,
    )
    player_colours: tuple[str, ...] = option(
        (),
        "The players' colours, in the order of their seats. Seats beyond the end of the list "
        "keep their usual colours.",
        _COLOURS,
    )
    start_word: str | None = option(
        None,
        'The words to show where pieces start, such as "Go!". If it is not set, the game '
        "uses its own, if it has any.",
        _WORDS,
    )
    finish_word: str | None = option(
        None,
        'The words to show at the finish, such as "Home". If it is not set, the game uses its own.',
        _WORDS,
    )

    def __attrs_post_init__(self) -> None:
        make_canonical(self, "look.")
