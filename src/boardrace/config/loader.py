"""From a preset, a file or a mapping, through `extends`, to a ruleset."""

import os
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, overload

import attrs

from boardrace.config import bank, house_rules, limits, registry
from boardrace.config.builder import build_config, known_keys
from boardrace.config.files import SUFFIXES, check_nesting, read_bank, read_file
from boardrace.config.options import section_of
from boardrace.config.plugin import Plugin, build_ruleset, config_of
from boardrace.config.report import Report, absorb, fold, nearest, unknown_key
from boardrace.config.trust import is_trusted, trusting
from boardrace.config.values import entries, is_template
from boardrace.core.data import to_data
from boardrace.core.errors import ConfigError, PluginError, Problem
from boardrace.core.ruleset import Ruleset
from boardrace.languages.text import brief, either

Source: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]
R = TypeVar("R")

_TOO_LONG = f"the name is past the limit of {limits.PATH_LENGTH:,} characters"
_NO_FILE = "there is no file {}; it is looked for beside this one"


@attrs.define
class _Layer:
    """One config in a chain of `extends`. `may_name_files` covers that key and `questions`."""

    identity: object
    report: Report
    folder: Path
    plugin: Plugin | None = None
    extends: str | None = None
    may_name_files: bool = False
    written: list[tuple[Any, Any]] = attrs.Factory(list)


@overload
def load(source: Source, *, files: bool | None = None) -> Ruleset[Any, Any]: ...
@overload
def load(source: Source, kind: type[R], *, files: bool | None = None) -> R: ...
def load(source: Source, kind: type[Any] | None = None, *, files: bool | None = None) -> Any:
    """The ruleset that a preset, a config file or a mapping describes.

    Args:
        source: A preset's name, a file's path, or a mapping of the keys that a file would hold.
            A string is a file when it has a folder or a suffix, and a preset otherwise. A bank of
            questions alone makes a game of Snakes and Ladders.
        kind: The ruleset class you expect. It is checked, and gives a type checker the concrete
            type. Without it, a built-in preset's name gives its own class, and anything else is
            taken for a `Race`.
        files: Whether `source`, or its `extends` or `questions`, may name a file. By default a file
            may, and a mapping may not, since it may have come from a stranger. Pass `False` for a
            name that a stranger gave.

    Raises:
        ConfigError: Anything is wrong with the config, or the game could go on for ever.
        PluginError: The game is not installed, or it or a house rule is broken.
        MissingExtra: YAML needs the `yaml` extra, and `.xlsx` needs `sheets`.

    Examples:
        >>> load({"ladders": {3: 22}, "squares": 30}).config.board.ladders
        {3: 22}
    """
    layers = _chain(source, not isinstance(source, Mapping) if files is None else files)
    plugin = _game_of(layers)
    if _takes_a_bank(plugin):
        _open_banks(layers)
    config = build_config(plugin.config, [(layer.written, layer.report) for layer in layers])
    report = layers[0].report
    is_our_preset = report.is_preset and plugin.name in registry.GAMES.built_in
    try:
        with trusting(is_our_preset or is_trusted()):
            rules = build_ruleset(plugin, config)
    except PluginError:
        raise
    except ConfigError as error:
        absorb(error, [report])
        raise ConfigError(report.problems) from None
    if kind is not None and not isinstance(rules, kind):
        raise report.error("game", f"this is {plugin.name}, where {kind.__name__} was expected")
    return rules


def to_config(rules: Ruleset[Any, Any]) -> dict[str, Any]:
    """A ruleset's whole config in its one canonical form: plain data that `load` takes back.

    Raises:
        PluginError: The ruleset's class belongs to no registered game, or one of its house rules
            has the name of another that is registered.

    Examples:
        >>> config = to_config(boardrace.load("ludo-quick"))
        >>> config["game"], config["board"]["pieces"]
        ('ludo', 2)
    """
    plugin = registry.plugin_of(rules)
    if plugin is None:
        raise PluginError(f"{type(rules).__name__} is not the ruleset of a registered game")
    config = config_of(plugin, rules)
    for rule in house_rules.house_rules_in(config):
        if registry.is_impostor(type(rule)):
            raise PluginError(
                f"{type(rule).__name__} is not the house rule that is registered as {rule.name!r}; "
                "rename it, or register it with replace=True"
            )
    data = config_data(plugin, config)
    look: Any = getattr(config, "look", None)
    if hasattr(look, "language"):
        data["look"]["language"] = look.language  # It is no part of a save's config.
    return data


def config_data(plugin: Plugin, config: object) -> dict[str, Any]:
    data = {"game": plugin.name, **to_data(config)}
    if house_rules.takes_house_rules(config):
        data[house_rules.KEY] = house_rules.by_name(house_rules.house_rules_in(config))
    if cards := bank.bank_in(config):
        data[bank.KEY] = list(map(bank.as_data, cards))
    if data.get("name") is None:
        data.pop("name", None)
    return data


def presets() -> dict[str, str]:
    """The name of every preset, with the name of its game. Broken plugins are left out.

    Examples:
        >>> presets()["parchis"]
        'ludo'
    """
    plugins = registry.GAMES.survey()[0]
    return {name: plugin.name for plugin in plugins for name in registry.presets_of(plugin)}


def _chain(source: Source, files: bool) -> list[_Layer]:
    layers = [_open(source, Path(), Report(None), "", files)]
    while True:
        last = layers[-1]
        # What a preset names was chosen by its plugin, not by whoever named the preset.
        files = last.may_name_files = files or last.report.is_preset
        if last.extends is None:
            return layers
        if len(layers) > limits.EXTENDS:
            raise last.report.error("extends", f"past the limit of {limits.EXTENDS} in a chain")
        if last.report.is_preset and last.plugin and last.extends in last.plugin.presets:
            base = _open_preset(last.plugin, last.extends)  # Even if a game has that name.
        else:
            base = _open(last.extends, last.folder, last.report, "extends", files)
        if any(base.identity == layer.identity for layer in layers):
            cycle = " -> ".join(str(layer.report.file or "mapping") for layer in (*layers, base))
            raise last.report.error("extends", f"this makes a cycle: {cycle}")
        layers.append(base)


def _takes_a_bank(plugin: Plugin) -> bool:
    option = section_of(plugin.config).options.get(bank.KEY)
    return option is not None and isinstance(option.reader, bank.Bank)


def _open_banks(layers: Sequence[_Layer]) -> None:
    """Put the questions of each file that is named in place of its name."""
    for layer in layers:
        for at, (key, value) in enumerate(layer.written):
            if fold(brief(key)) == bank.KEY and isinstance(value, str | os.PathLike):
                layer.written[at] = key, _bank_named(os.fspath(value).strip(), layer)


def _bank_named(name: str, layer: _Layer) -> tuple[bank.Card, ...]:
    if len(name) > limits.PATH_LENGTH:
        raise layer.report.error(bank.KEY, _TOO_LONG)
    if not layer.may_name_files:
        fix = "list the questions here. To name a file, pass files=True"
        raise layer.report.error(bank.KEY, f"{brief(name)} is not opened; {fix}")
    if not os.path.exists(path := layer.folder / name):  # noqa: PTH110
        raise layer.report.error(bank.KEY, _NO_FILE.format(path))
    return read_bank(path, Report(str(path)))


def _open(source: object, folder: Path, asker: Report, place: str, files: bool) -> _Layer:
    if isinstance(source, Mapping):
        return _fill(_Layer(object(), Report(None), folder), source)
    if not isinstance(source, str | os.PathLike) or "\0" in os.fspath(source):
        raise asker.error(place, f"{brief(source)} is not a preset's name, a path or a mapping")
    if len(os.fspath(source)) > limits.PATH_LENGTH:
        raise asker.error(place, _TOO_LONG)
    is_name = isinstance(source, str) and not any(mark in source for mark in "./\\")
    if is_name and (found := registry.preset(os.fspath(source))):
        return _open_preset(*found)
    if not files:
        raise asker.error(place, _no_preset(source, "To name a file, pass files=True"))
    path = folder / source
    if is_name and not os.path.isfile(path):  # noqa: PTH113  Path.is_file raises on a long name.
        raise asker.error(place, _no_preset(source, f"A file's name ends in {either(SUFFIXES)}"))
    if place and not os.path.exists(path):  # noqa: PTH110
        raise asker.error(place, _NO_FILE.format(path))
    layer = _Layer(os.path.realpath(path), Report(str(path)), path.parent)
    return _fill(layer, read_file(path, layer.report))


def _no_preset(source: str | os.PathLike[str], if_a_file: str) -> str:
    name, known = os.fspath(source), sorted(presets())
    guess = f"; the nearest is {near!r}" if (near := nearest(name, known)) else ""
    listed = f"The presets are {', '.join(known)}" if known else "No game is installed"
    return f"{brief(name)} is not a preset{guess}. {if_a_file}. {listed}"


def _open_preset(plugin: Plugin, name: str) -> _Layer:
    held = plugin.presets[name]
    layer = _Layer((plugin, name), Report(f"preset {name}", is_preset=True), Path(), plugin)
    if isinstance(held, Mapping):
        return _fill(layer, held)
    layer.folder = Path(held).parent
    return _fill(layer, read_file(Path(held), layer.report))


def _fill(layer: _Layer, data: object) -> _Layer:
    report = layer.report
    check_nesting(data, report)
    pairs = entries(data)
    if pairs is None:
        raise report.error("", f"expected keys such as game, board and rules, not {brief(data)}")
    seen = set()
    for key, value in pairs:
        word = fold(key) if isinstance(key, str) else None
        if word not in ("game", "extends"):
            if key != "$schema":
                layer.written.append((key, value))
        elif word in seen:
            raise report.error(word, "given twice; keep one of them")
        elif not isinstance(value, str | os.PathLike):
            raise report.error(word, f"expected a name, not {brief(value)}")
        elif len(os.fspath(value)) > limits.PATH_LENGTH:
            raise report.error(word, _TOO_LONG)
        elif word == "game":
            layer.plugin = _named_game(str(value), report)
        else:
            layer.extends = os.fspath(value).strip()
        seen.add(word)
    return layer


def _named_game(name: str, report: Report) -> Plugin:
    if plugin := registry.GAMES.get(name):
        return plugin
    if found := registry.preset(name):
        raise report.error("game", f'{brief(name)} is a preset; write extends = "{found[1]}"')
    games = ", ".join(registry.GAMES.names())
    message = f"the game {brief(name)} is not installed; install its plugin, or use one of {games}"
    raise PluginError([Problem("game", message, report.file)])


def _game_of(layers: Sequence[_Layer]) -> Plugin:
    named = [(layer, layer.plugin) for layer in layers if layer.plugin]
    if not named:
        return _infer_game(layers)
    first, plugin = named[0]
    family = [plugin]
    while inner := family[-1].wraps:
        family.append(inner)
    for _, other in named:
        if other not in family:
            raise first.report.error("extends", f"{plugin.name} cannot extend {other.name}")
    return plugin


def _infer_game(layers: Sequence[_Layer]) -> Plugin:
    """Only built-in games are considered, so installing a plugin changes no file's meaning."""
    # A layer with more keys than this is refused, whichever game it is.
    pairs = [pair for layer in layers for pair in islice(_pairs(layer), limits.PROBLEMS)]
    words = {fold(brief(key)): key for key, _ in pairs}
    games = registry.built_in_games()
    for plugin in games:
        if (is_meant := getattr(plugin.config, "_is_meant_by", None)) and any(
            is_meant(fold(brief(key)), value) for key, value in pairs
        ):
            return plugin
    # Every game has every rule, so each lists the keys that suggest it, the surest first.
    telling: dict[Plugin, list[object]] = {}
    for hints in zip(*(plugin.config._suggested_by for plugin in games), strict=True):
        for plugin, keys in zip(games, hints, strict=True):
            folded = set(map(fold, keys))
            if found := [key for word, key in words.items() if word in folded]:
                telling[plugin] = found
        if telling:
            break
    if len(telling) == 1:
        return next(iter(telling))
    report = layers[0].report
    known = {word: paths[0] for game in games for word, paths in known_keys(game.config).items()}
    names = sorted({"game", "extends", *(path.rpartition(".")[2] for path in known.values())})
    templates = {fold(brief(key)) for key, value in pairs if is_template(value)}
    for word in [word for word in words if word not in known and word not in templates][:20]:
        key = brief(words[word]).strip("'")
        report.add(key, unknown_key(key, names))
    cause = " and ".join(f"{brief(keys[0])} suggests {p.name}" for p, keys in telling.items())
    choices = either(f'game = "{name}"' for name in registry.GAMES.names() or ["..."])
    raise report.error("game", f"{cause or 'the keys do not say which game'}; write {choices}")


def _pairs(layer: _Layer) -> Iterator[tuple[Any, Any]]:
    for key, value in layer.written:
        inner = entries(value) if fold(brief(key)) in ("board", "rules") else None
        yield from [(key, value)] if inner is None else inner
