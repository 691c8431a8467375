"""Which games and house rules there are. Each is imported only when something asks for it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any, Generic, TypeVar

import attrs

from boardrace.config.options import section_of
from boardrace.config.plugin import Plugin, is_ruleset_of
from boardrace.config.report import fold
from boardrace.config.rule_class import fault_of
from boardrace.core.errors import PluginError
from boardrace.engine.rule import HouseRule
from boardrace.languages.text import brief, either

T = TypeVar("T", bound=Plugin | type[HouseRule])

_BUILT_IN, _REGISTERED = "the package boardrace", "register()"


@attrs.define(eq=False)
class _Entry:
    name: str
    origin: str
    find: Callable[[], object]
    found: Any = None


class Registry(Generic[T]):
    """What is built in, installed or registered, by name."""

    def __init__(self, what: str, group: str, fault: Callable[[Any], str | None]) -> None:
        self._what, self._group, self._fault = what, group, fault
        # Filled from the top of the package, since this layer cannot import the games.
        self.built_in: dict[str, Callable[[], T]] = {}

    @cached_property
    def entries(self) -> list[_Entry]:
        from importlib.metadata import distributions

        installed: dict[tuple[str, str], _Entry] = {}
        # One at a time, as `entry_points()` would let one damaged package hide every game.
        for package in distributions():
            with suppress(Exception):
                for point in package.entry_points.select(group=self._group):
                    entry = _Entry(point.name, f"the package {package.name}", point.load)
                    installed.setdefault((point.name, point.value), entry)
        built_in = (_Entry(name, _BUILT_IN, find) for name, find in self.built_in.items())
        return [*built_in, *installed.values()]

    def names(self) -> list[str]:
        return sorted({entry.name for entry in self.entries})

    def get(self, name: str) -> T | None:
        entry = _only(name, self.named(name))
        return None if entry is None else self.load(entry)

    def named(self, name: str) -> list[_Entry]:
        return [entry for entry in self.entries if fold(entry.name) == fold(name)]

    def load(self, entry: _Entry) -> T:
        if entry.found is None:
            broken = f"the {self._what} {entry.name!r} from {entry.origin} is broken"
            try:
                found: Any = entry.find()
            except (Exception, SystemExit) as error:  # Someone else's import may do anything.
                raise PluginError(f"{broken}: {type(error).__name__}: {error}") from error
            if fault := self._fault(found):
                raise PluginError(f"{broken}: {fault}")
            if found.name != entry.name:
                raise PluginError(f"{broken}: it is named {found.name!r}")
            entry.found = found
        return entry.found  # type: ignore[no-any-return]

    def working(self, entries: Iterable[_Entry]) -> Iterable[_Entry]:
        for entry in entries:
            try:
                self.load(entry)
            except PluginError:
                continue
            yield entry

    def add(self, new: T, replace: bool) -> None:
        if fault := self._fault(new):
            raise PluginError(fault)
        same = self.named(new.name)
        if not any(entry.found is new for entry in self.working(same)):
            entry = _Entry(new.name, _REGISTERED, lambda: new, new)
            _only(new.name, [entry, *(e for e in same if not replace or e.origin != _REGISTERED)])
            self.entries = [*(other for other in self.entries if other not in same), entry]

    def survey(self, check: Callable[[T], object] = id) -> tuple[list[T], list[PluginError]]:
        """All that work, and what is wrong with the rest."""
        found, errors = [], []
        for name in self.names():
            try:
                if each := self.get(name):
                    found.append(each)
                    check(each)
            except PluginError as error:
                errors.append(error)
        return found, errors


def _game_fault(found: object) -> str | None:
    return None if isinstance(found, Plugin) else f"{brief(found)} is not a Plugin"


def _rule_fault(found: object) -> str | None:
    if not (isinstance(found, type) and issubclass(found, HouseRule)):
        return f"{brief(found)} is not a Plugin or a HouseRule's class"
    try:
        if not (fault := fault_of(found)):
            section_of(found)
    except PluginError as error:  # Its options' annotations cannot be read.
        return str(error)
    return fault


GAMES: Registry[Plugin] = Registry("game", "boardrace.games", _game_fault)
HOUSE_RULES: Registry[type[HouseRule]] = Registry(
    "house rule", "boardrace.house_rules", _rule_fault
)


def register(plugin: Plugin | type[HouseRule[Any]], *, replace: bool = False) -> None:
    """Add a game or a house rule for this process, from a script or a notebook.

    An installed package uses an entry point instead. Registering the same one again does nothing.

    Args:
        plugin: A game's `Plugin`, or a house rule's class.
        replace: Take the place of one of the same name from an earlier `register` call, as when a
            notebook cell is run again. An installed one is never replaced.

    Raises:
        PluginError: Its name, or a preset's, is already taken; or the class is not as `HouseRule`
            describes.

    Examples:
        >>> from boardrace.games.ludo import plugin
        >>> register(plugin)  # Or your own `Plugin`, or a `HouseRule` class.
        >>> boardrace.presets()[plugin.name]
        'ludo'
    """
    if isinstance(plugin, Plugin):
        check_presets(plugin)
        GAMES.add(plugin, replace)
    else:
        HOUSE_RULES.add(plugin, replace)


def check_presets(plugin: Plugin) -> None:
    """A game's name hides any preset's, but two presets of one name clash."""
    others = [entry for entry in GAMES.entries if entry.name != plugin.name]
    ours = _Entry(plugin.name, f"the game {plugin.name}", lambda: plugin)
    for name in plugin.presets:
        if name != plugin.name and not GAMES.named(name):
            _only(name, [ours, *_holders(name, others)])


def preset(name: str) -> tuple[Plugin, str] | None:
    """The game of this name, or else the one with this preset; and the name as it spells it."""
    plugin = GAMES.get(name)
    if plugin is None:
        # Only a name that none of these has is worth importing every installed game for.
        likely = [
            entry
            for entry in GAMES.entries
            if entry.origin == _BUILT_IN or fold(name).startswith(fold(entry.name))
        ]
        holder = _only(name, _holders(name, likely) or _holders(name, GAMES.entries))
        if holder is None:
            for entry in likely:
                GAMES.load(entry)  # That it is broken says more than "unknown".
            return None
        plugin = GAMES.load(holder)
    return plugin, next(held for held in plugin.presets if fold(held) == fold(name))


def presets_of(plugin: Plugin) -> list[str]:
    """A game's presets, but for any that another game's name hides."""
    return [name for name in plugin.presets if name == plugin.name or not GAMES.named(name)]


def built_in_games() -> list[Plugin]:
    return [GAMES.load(entry) for entry in GAMES.entries if entry.origin == _BUILT_IN]


def built_in_game_of(config: object) -> Plugin | None:
    """The built-in game that takes this config. Those that are imported already are tried first."""
    loaded_first = sorted(GAMES.entries, key=lambda entry: entry.found is None)
    games = (GAMES.load(entry) for entry in loaded_first if entry.origin == _BUILT_IN)
    return next((game for game in games if isinstance(config, game.config)), None)


def plugin_of(rules: object) -> Plugin | None:
    """The game whose ruleset class this is. A subclass or a wrapper has rules of its own."""
    loaded_first = sorted(GAMES.entries, key=lambda entry: entry.found is None)
    plugins = (GAMES.load(entry) for entry in GAMES.working(loaded_first))
    return next((plugin for plugin in plugins if is_ruleset_of(plugin, rules)), None)


def is_impostor(kind: type[HouseRule]) -> bool:
    """Whether a config that gave this rule's name would get another class."""
    named = HOUSE_RULES.named(kind.name)
    return sum(entry.found is kind for entry in HOUSE_RULES.working(named)) < len(named)


def _holders(name: str, entries: Iterable[_Entry]) -> list[_Entry]:
    return [
        entry for entry in GAMES.working(entries) if fold(name) in map(fold, entry.found.presets)
    ]


def _only(name: str, entries: list[_Entry]) -> _Entry | None:
    if len(entries) > 1:
        claimants = either(sorted(entry.origin for entry in entries), "and")
        raise PluginError(f"the name {name!r} is claimed by {claimants}; rename or remove one")
    return entries[0] if entries else None
