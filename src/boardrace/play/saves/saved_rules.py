"""What a save says of the rules that it was played under."""

import json
from functools import lru_cache
from typing import Any

import attrs

from boardrace.config import registry
from boardrace.config.house_rules import house_rules_in
from boardrace.config.loader import config_data, load
from boardrace.config.plugin import Plugin, config_of
from boardrace.config.report import fold
from boardrace.config.special import SpecialSquare
from boardrace.config.trust import trusting
from boardrace.core.errors import SaveError
from boardrace.core.ruleset import Ruleset, wrapped_by
from boardrace.languages.text import brief
from boardrace.play.saves.migration import OLD_OPENING, as_it_was_played
from boardrace.play.saves.save_format import at

_OTHER_RULES = "the save was played under other rules than the ones passed in"
_PASS_IT = (
    "was not registered, so the save cannot hold it. Pass it: Game.from_json(text, rules=...)."
)


def write_rules(rules: Ruleset[Any, Any]) -> dict[str, Any]:
    """The save's `config` and `behaviour`."""
    if plugin := registry.plugin_of(rules):
        config = config_of(plugin, rules)
        if not any(registry.is_impostor(type(rule)) for rule in house_rules_in(config)):
            return {"config": config_data(plugin, config), "behaviour": plugin.version}
    return _unregistered(rules)


def without_answers(data: Any) -> Any:
    """Plain data, with no `answer` on any special square or card, wherever a config keeps those."""
    if isinstance(data, list):
        return [without_answers(part) for part in data]
    if not isinstance(data, dict):
        return data
    if data.keys() - {"choices"} == {"question", "answer"}:
        # The order of the choices may give the answer away.
        choices = {"choices": sorted(data["choices"], key=str)} if data.get("choices") else {}
        return {"question": data["question"], "answer": "", **choices}
    if data.keys() >= attrs.fields_dict(SpecialSquare).keys():
        return data | {"answer": None}
    return {key: without_answers(part) for key, part in data.items()}


def rule_versions(rules: object) -> dict[str, int]:
    """The save's `rule_versions`: those of its house rules that are not at their first."""
    configs = (getattr(each, "config", None) for each in (rules, *wrapped_by(rules)))
    held = (rule for config in configs for rule in house_rules_in(config))
    return {rule.name: rule.version for rule in held if rule.version != 1}


def check_rule_versions(saved: dict[str, Any], rules: object) -> None:
    installed = rule_versions(rules)
    for name in sorted({*saved, *installed}):
        if saved.get(name, 1) != installed.get(name, 1):
            raise SaveError(
                f"rule_versions: the save was played under version {brief(saved.get(name, 1))} of "
                f"the house rule {brief(name)}, and version {installed.get(name, 1)} is installed."
            )


def _unregistered(rules: object) -> dict[str, Any]:
    """Enough to tell the ruleset from others, though not to build it: its classes, and its game."""
    chain = [rules, *wrapped_by(rules)]
    classes = [type(each).__name__ for each in chain]
    for depth, inner in enumerate(chain[1:], 1):
        if plugin := registry.plugin_of(inner):
            return _made_of(classes[:depth], plugin, config_of(plugin, inner))
    for depth, each in enumerate(chain, 1):  # Such as a subclass of a built-in game.
        config = getattr(each, "config", None)
        for plugin in registry.built_in_games():
            if type(config) is plugin.config:
                return _made_of(classes[:depth], plugin, config)
    return {"config": None, "behaviour": None}


def _made_of(classes: list[str], plugin: Plugin, config: object) -> dict[str, Any]:
    classes = classes + [type(rule).__name__ for rule in house_rules_in(config)]
    return {
        "config": {"unregistered": classes, "around": config_data(plugin, config)},
        "behaviour": plugin.version,
    }


def read_rules(
    save: dict[str, Any], given: Ruleset[Any, Any] | None, intact: bool
) -> Ruleset[Any, Any]:
    config = save["config"]
    edited = SaveError("config: it was edited after saving.")
    if config is None or config.keys() == {"unregistered", "around"}:
        if not intact:
            raise edited
        return _check_unregistered(save, given)
    name = config.get("game")
    with at("config"):
        plugin = registry.GAMES.get(name) if isinstance(name, str) else None
    if plugin is None:
        raise SaveError(
            f"config: the game {brief(name)} is not installed. Install or register its plugin. "
            f"The games here are {', '.join(registry.GAMES.names())}."
        )
    _check_behaviour(save, plugin.name, plugin.version)
    # A save holds its whole config, so it is never a reason to open a file.
    if not intact or "extends" in map(fold, config):
        raise edited
    with at("config"):
        if given is None:
            return _shared(plugin, as_it_was_played(plugin, config))
        if not is_same_game(_as_in(save, _data_of(given)), config):
            raise SaveError(f"{_OTHER_RULES}.")
    return given


def _shared(plugin: Plugin, config: dict[str, Any]) -> Ruleset[Any, Any]:
    """One ruleset for all the saves of a config, since its tables far outweigh a game."""
    text = json.dumps(config)
    rules = _loaded(text)
    if registry.plugin_of(rules) is plugin and all(
        registry.HOUSE_RULES.get(rule.name) is type(rule)
        for rule in house_rules_in(config_of(plugin, rules))
    ):
        return rules
    _loaded.cache_clear()  # A game or a house rule has been registered anew.
    return _loaded(text)


@lru_cache(maxsize=32)
def _loaded(config: str) -> Ruleset[Any, Any]:
    with trusting():
        return load(json.loads(config), files=False)


def _data_of(rules: object) -> dict[str, Any] | None:
    plugin = registry.plugin_of(rules)
    return config_data(plugin, config_of(plugin, rules)) if plugin else None


def _as_in(save: dict[str, Any], config: dict[str, Any] | None) -> dict[str, Any] | None:
    """A config as this kind of save would hold it."""
    return without_answers(config) if save.get("spectator") else config


def _check_behaviour(save: dict[str, Any], game: str, installed: int) -> None:
    if save["behaviour"] != installed:
        raise SaveError(
            f"behaviour: the save was played under behaviour version {save['behaviour']} of "
            f"{game}, and version {installed} is installed."
        )


def _check_unregistered(save: dict[str, Any], given: Ruleset[Any, Any] | None) -> Ruleset[Any, Any]:
    config = save["config"]
    if given is None:
        classes = f", made of {brief(config['unregistered'])}," if config else ""
        raise SaveError(f"config: this game's ruleset{classes} {_PASS_IT}")
    if config is None:
        return given
    with at("config"):
        ours = _unregistered(given)
        if not ours["config"] or ours["config"]["unregistered"] != config["unregistered"]:
            raise SaveError(f"{_OTHER_RULES}: it needs {brief(config['unregistered'])}.")
        if not is_same_game(_as_in(save, ours["config"]["around"]), config["around"]):
            raise SaveError(f"{_OTHER_RULES}: the game inside has another config.")
    _check_behaviour(save, ours["config"]["around"]["game"], ours["behaviour"])
    return given


def is_same_game(ours: dict[str, Any] | None, saved: object) -> bool:
    """Whether two configs agree in all but their `name`, `notes` and language: no rules.

    Nor need they agree in the key that an old save gains, since its board file lacks that.
    """
    if ours is None or not isinstance(saved, dict) or "extends" in map(fold, saved):
        return False
    if _to_compare(ours) == _to_compare(saved):
        return True
    # Loading again fills in any key that the game has gained since the save.
    return _to_compare(ours) == _to_compare(_data_of(load(saved, files=False)) or {})


def _to_compare(config: dict[str, Any]) -> dict[str, Any]:
    look, keys = config.get("look"), config.get("rules")
    return config | {
        "name": None,
        "notes": None,
        "look": look | {"language": None} if type(look) is dict else look,
        "rules": keys | {OLD_OPENING: None} if type(keys) is dict else keys,
    }
