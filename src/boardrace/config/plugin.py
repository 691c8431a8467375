import re
from collections.abc import Callable, Mapping
from os import PathLike
from typing import Any

import attrs

from boardrace.core.errors import PluginError
from boardrace.core.frozen_map import FrozenMap
from boardrace.core.numbers import as_whole
from boardrace.core.ruleset import METHODS
from boardrace.core.text import brief

NAME = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")


@attrs.frozen(kw_only=True, eq=False)
class Plugin:
    """What boardrace needs to load, save and play a game by name.

    Attributes:
        name: What configs give as `game`: lower-case words joined by hyphens. It is also a
            preset, the game with its defaults, unless `presets` gives it another meaning.
        config: A frozen attrs class. A field that is itself an attrs class is a section.
        ruleset: The ruleset class. It is called with a config, and keeps it as `config`.
        presets: Named configs: mappings, or paths of config files.
        version: The behaviour version, which saves record. Raise it when a rule changes so that
            old saves would replay differently.
        bots: The game's own bots, by the names that `--bots` takes.

    Raises:
        PluginError: One of these is not as described.
    """

    name: str
    config: type[Any]
    ruleset: type[Any]
    presets: Mapping[str, Mapping[str, Any] | PathLike[str]] = FrozenMap()
    version: int = 1
    bots: Mapping[str, Callable[..., Any]] = FrozenMap()

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.presets, Mapping) or not isinstance(self.bots, Mapping):
            raise PluginError(f"the presets and bots of {brief(self.name)} must be mappings")
        for name in (self.name, *self.presets):
            if not isinstance(name, str) or not NAME.fullmatch(name):
                raise PluginError(f"{brief(name)} is not lower-case words joined by hyphens")
        if not (isinstance(self.config, type) and attrs.has(self.config)):
            raise PluginError(f"the config of {self.name!r} must be an attrs class")
        if not isinstance(self.ruleset, type):
            raise PluginError(f"the ruleset of {self.name!r} must be a class, not an instance")
        missing = [method for method in METHODS if not hasattr(self.ruleset, method)]
        if missing and not hasattr(self.ruleset, "__getattr__"):
            raise PluginError(f"the ruleset of {self.name!r} lacks {', '.join(missing)}")
        if as_whole(self.version) is None:
            raise PluginError(f"the version of {self.name!r} must be a whole number")
        presets = {self.name: FrozenMap({"game": self.name}), **self.presets}
        object.__setattr__(self, "presets", FrozenMap(presets))
        object.__setattr__(self, "bots", FrozenMap(self.bots))
