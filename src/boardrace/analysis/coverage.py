"""Which configs a quicker way to the odds covers."""

from collections.abc import Container, Iterator, Mapping
from typing import Any

import attrs


@attrs.frozen
class Coverage:
    """A key that is not listed must be at its default, so a new key is safe unlisted.

    Attributes:
        standard: The config with every key at its default.
        any_value: The keys that are covered whatever they hold.
        only: The values that are covered, for keys that have others too, or may gain them.
    """

    standard: object
    any_value: tuple[str, ...]
    only: Mapping[str, Container[Any]] = attrs.Factory(dict)

    def beyond(self, config: object) -> Iterator[tuple[str, Any]]:
        """Each key that is not covered, with its value. House rules are given by name."""
        usual = {key: value for key, value, _ in _settings(self.standard)}
        for key, value, default in _settings(config):
            covered = self.only.get(key, [usual.get(key, default)])
            if key not in ("name", "notes", "look", *self.any_value) and value not in covered:
                yield key, [rule.name for rule in value] if key == "house_rules" else value


def _settings(section: Any, prefix: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Every key of a config, such as `rules.die`, with its value and its default."""
    for field in attrs.fields(type(section)):
        value = getattr(section, field.name)
        if not prefix and field.name in ("board", "rules"):
            yield from _settings(value, f"{field.name}.")
        elif field.eq:
            yield prefix + field.name, value, field.default
