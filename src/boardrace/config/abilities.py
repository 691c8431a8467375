"""What a game's config class may offer beyond its fields. Each is found by its name."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Protocol

from boardrace.core.errors import Problem


class Respells(Protocol):
    """Lets files write a game's keys in other ways. A config class may have either member alone."""

    key_aliases: ClassVar[Mapping[str, str]]
    """Other names for keys, each with the dotted key that it means: `{"size": "board.squares"}`.

    An alias may mean a key that only `respell` knows. A spreadsheet is given as the key `sheet`,
    and yields its rows as lists of text. A file that is one list is given as the key `jumps`.
    """

    @staticmethod
    def respell(given: dict[str, Any], places: dict[str, str], /) -> Iterable[Problem]:
        """Rewrite what one file gives, in place, until it holds only the config's own keys.

        Args:
            given: Values by dotted key, as they were written: a number may still be text.
            places: How the file wrote each key, for errors. Add any key that you make.

        Yields:
            What is wrong. A problem whose place is a dotted key also stops that key from being
            reported as missing.
        """


class DraftsConfigs(Protocol):
    """Gives `boardrace.testing.configs` better configs than it can make from the presets."""

    @staticmethod
    def draft_configs() -> Any:
        """A Hypothesis strategy of mappings for `load`. Those that `load` refuses are dropped.

        They need no `game`. Import Hypothesis in here, so that playing does not need it.
        """
