"""Which configs a built-in kernel plays. Deciding that loads neither NumPy nor Numba."""

from collections.abc import Container, Iterator, Mapping
from typing import Any

import attrs

from boardrace.core.errors import SetupError
from boardrace.core.numbers import require_whole
from boardrace.core.text import brief


class _AnyValue:
    def __contains__(self, value: object) -> bool:
        return True


ANY = _AnyValue()
"""For a key that reaches the kernel only through tables that the plain rules fill in."""

EITHER = (False, True)


@attrs.frozen
class Coverage:
    """A key that is not in `covered` must be at its default, so a new key is safe unlisted.

    Attributes:
        standard: The config with every key at its default.
        covered: The values that the kernel plays, by key.
        declined: The keys known to be left out. A test holds that no key is in neither list.
    """

    standard: object
    covered: Mapping[str, Container[Any]]
    declined: tuple[str, ...]

    def why_not(self, config: object) -> str | None:
        defaults = dict(settings(self.standard))
        for key, value in settings(config):
            if value not in self.covered.get(key, (defaults[key],)):
                shown = [rule.name for rule in value] if key == "house_rules" else value
                return f"it does not cover {key} = {brief(shown)}"
        return None

    def require(self, rules: Any, players: int, numbers: range, max_rolls: int) -> None:
        """A kernel checks nothing, not even its indices."""
        if reason := self.why_not(rules.config):
            raise SetupError(f"The compiled path cannot play this game: {reason}.")
        rules.start(require_whole("players", players, 1))
        require_whole("max_rolls", max_rolls, 1, 2**62)
        if not isinstance(numbers, range):
            raise SetupError(f"numbers must be a range, not {brief(numbers)}.")


def settings(config: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Every key of a config, such as `rules.die`, with its value."""
    for field in attrs.fields(type(config)):
        value = getattr(config, field.name)
        if not prefix and attrs.has(type(value)):
            yield from settings(value, f"{field.name}.")
        else:
            yield prefix + field.name, value
