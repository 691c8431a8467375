"""Which games there are. A plugin is imported only when something asks for it."""

from collections.abc import Callable, Iterable
from functools import cache

import attrs

from boardrace.config import rule_registry
from boardrace.config.installed import fetch, name_clash, offers
from boardrace.config.plugin import Plugin, is_ruleset_of
from boardrace.config.report import fold
from boardrace.core.errors import PluginError
from boardrace.core.text import brief
from boardrace.engine.house_rule import HouseRule

BUILT_IN: dict[str, Callable[[], Plugin]] = {}
"""How to get each built-in game. The package's top fills it: this layer cannot import games."""

OLD_TITLES: dict[str, str] = {}
"""The names that old saves of built-in presets lack, by config checksum. Filled likewise."""

RESERVED: set[str] = set()
"""The built-in presets of the first release. A plugin may have taken any later one's name first."""


@attrs.define(eq=False)
class _Entry:
    name: str
    module: str
    origin: str
    find: Callable[[], object]
    found: Plugin | None = None
    built_in: bool = False

    def plugin(self) -> Plugin:
        if self.found is None:
            broken = f"the game {self.name!r} from {self.origin} is broken"
            found = fetch(self.find, broken)
            if not isinstance(found, Plugin):
                raise PluginError(f"{broken}: its entry point is {brief(found)}, not a Plugin")
            if found.name != self.name:
                raise PluginError(f"{broken}: its Plugin is named {found.name!r}")
            self.found = found
        return self.found


@cache
def _entries() -> list[_Entry]:
    entries = [
        _Entry(name, "boardrace", "the package boardrace", find, built_in=True)
        for name, find in BUILT_IN.items()
    ]
    entries += [
        _Entry(offer.name, offer.module, f"the package {offer.package}", offer.find)
        for offer in offers("boardrace.games")
        # The metadata of 0.1.0, which an editable install keeps, lists the built-in games.
        if offer.package != "boardrace"
    ]
    return sorted(entries, key=lambda entry: entry.name)


def register(plugin: Plugin | type[HouseRule], *, replace: bool = False) -> None:
    """Add a game or a house rule for this process, from a script or a notebook.

    An installed package uses an entry point instead. Registering the same one again does nothing.

    Args:
        plugin: A game's `Plugin`, or a house rule's class.
        replace: Take the place of one of the same name from an earlier `register` call, as when a
            notebook cell is run again. An installed one is never replaced.

    Raises:
        PluginError: Its name, or a preset's, is already taken; or the class is not as `HouseRule`
            describes.
    """
    if isinstance(plugin, Plugin):
        _register_game(plugin, replace)
    elif isinstance(plugin, type) and issubclass(plugin, HouseRule):
        rule_registry.register(plugin, replace)
    else:
        raise PluginError(f"register takes a Plugin or a HouseRule's class, not {brief(plugin)}")


def _register_game(plugin: Plugin, replace: bool) -> None:
    module = plugin.ruleset.__module__
    new = _Entry(plugin.name, module, f"register() in {module}", lambda: plugin, plugin)
    same = [entry for entry in _entries() if fold(entry.name) == fold(plugin.name)]
    if any(entry.plugin() is plugin for entry in _working(same)):
        return
    replaced = [entry for entry in same if replace and entry.origin.startswith("register()")]
    others = [entry for entry in _entries() if entry not in replaced]
    for name in plugin.presets:
        _only(name, _holders(name, [*others, new]))
    _only(plugin.name, [*(entry for entry in same if entry in others), new])
    _entries()[:] = [*others, new]


def game_names() -> list[str]:
    return sorted({entry.name for entry in _entries()})


def game(name: str) -> Plugin | None:
    entry = _only(name, [entry for entry in _entries() if fold(entry.name) == fold(name)])
    if entry is None:
        return None
    for preset in () if entry.built_in else entry.plugin().presets:
        _only(preset, _holders(preset, {entry, *_likely(preset)}))
    return entry.plugin()


def preset(name: str) -> tuple[Plugin, str] | None:
    """The game that has this preset, and the preset's name as that game spells it."""
    likely = _likely(name)
    holders = _holders(name, likely)
    if all(_gives_way(entry, name) for entry in holders):
        holders = _holders(name, _entries())
        if all(holder.built_in for holder in holders):
            for namesake in (entry for entry in likely if fold(entry.name) == fold(name)):
                namesake.plugin()  # A game keeps its name while it is broken.
    entry = _only(name, holders)
    if entry is None:
        for entry in likely:
            entry.plugin()  # The likely holder may be broken, which says more than "unknown".
        return None
    plugin = game(entry.name) or entry.plugin()
    return plugin, next(preset for preset in plugin.presets if fold(preset) == fold(name))


def presets_of(plugin: Plugin) -> list[str]:
    """A game's presets, but for those whose names stay with a plugin."""
    if plugin not in built_in_games():
        return list(plugin.presets)
    others = [entry for entry in _entries() if not entry.built_in]
    return [name for name in plugin.presets if _is_reserved(name) or not _holders(name, others)]


def built_in_games() -> list[Plugin]:
    return [entry.plugin() for entry in _entries() if entry.built_in]


def survey() -> tuple[list[Plugin], list[PluginError]]:
    """Every game that works, and what is wrong with the rest."""
    plugins, errors = [], {}
    for name in game_names():
        try:
            if plugin := game(name):
                plugins.append(plugin)
                for held in plugin.presets:
                    preset(held)
        except PluginError as error:
            errors[str(error)] = error
    return plugins, list(errors.values())


def plugin_of(rules: object) -> Plugin | None:
    """The game whose ruleset class this is. A subclass or a wrapper has rules of its own."""
    kind = type(rules)
    package = kind.__module__.partition(".")[0]
    nearest_first = sorted(
        _entries(), key=lambda e: (e.found is None, e.module.partition(".")[0] != package)
    )
    for entry in _working(nearest_first):
        if is_ruleset_of(entry.plugin(), rules):
            return entry.plugin()
    return None


def _working(entries: Iterable[_Entry]) -> Iterable[_Entry]:
    for entry in entries:
        try:
            entry.plugin()
        except PluginError:
            continue
        yield entry


def _likely(name: str) -> list[_Entry]:
    """The games to import in search of a preset. A plugin never hides a reserved one."""
    likely = [entry for entry in _entries() if fold(name).startswith(fold(entry.name))]
    if all(entry.built_in for entry in likely):
        return likely
    return [entry for entry in _entries() if entry in likely or entry.built_in]


def _holders(name: str, entries: Iterable[_Entry]) -> list[_Entry]:
    holders = [e for e in _working(entries) if fold(name) in map(fold, e.plugin().presets)]
    return [entry for entry in holders if not _gives_way(entry, name)] or holders


def _gives_way(entry: _Entry, name: str) -> bool:
    return entry.built_in and not _is_reserved(name)


def _is_reserved(name: str) -> bool:
    return fold(name) in map(fold, RESERVED)


def _only(name: str, entries: list[_Entry]) -> _Entry | None:
    if len(entries) > 1:
        raise name_clash(name, (entry.origin for entry in entries))
    return entries[0] if entries else None
