"""What a save says of the rules that it was played under."""

from typing import Any

from boardrace.config import registry
from boardrace.config.loader import load, to_config
from boardrace.config.report import fold
from boardrace.core.errors import SaveError
from boardrace.core.ruleset import Ruleset
from boardrace.core.text import brief
from boardrace.play.save_format import at


def write_rules(rules: Ruleset[Any, Any]) -> dict[str, Any]:
    """The save's `config` and `behaviour`."""
    plugin = registry.plugin_of(rules)
    return {
        "config": to_config(rules) if plugin else None,
        "behaviour": plugin.version if plugin else None,
    }


def read_rules(
    save: dict[str, Any], given: Ruleset[Any, Any] | None, intact: bool
) -> Ruleset[Any, Any]:
    config = save["config"]
    edited = SaveError("config: it was edited after saving.")
    if config is None:
        if not intact:
            raise edited
        if given is None:
            raise SaveError(
                "config: this game's ruleset was not registered, so the save cannot hold it. "
                "Pass it: Game.from_json(text, rules=...)."
            )
        return given
    name = config.get("game")
    with at("config"):
        plugin = registry.game(name) if isinstance(name, str) else None
    if plugin is None:
        raise SaveError(
            f"config: the game {brief(name)} is not installed. Install or register its plugin. "
            f"The games here are {', '.join(registry.game_names())}."
        )
    if save["behaviour"] != plugin.version:
        raise SaveError(
            f"behaviour: the save was played under behaviour version {save['behaviour']} of "
            f"{plugin.name}, and version {plugin.version} is installed."
        )
    # A save holds its whole config, so it is never a reason to open a file.
    if not intact or "extends" in map(fold, config):
        raise edited
    with at("config"):
        if given is not None and to_config(given) == config:
            return given
        saved = load(config, files=False)
        if given is None:
            return saved
        if to_config(given) != to_config(saved):
            raise SaveError("the save was played under other rules than the ones passed in.")
    return given
