"""Saves of earlier formats.

Formats 1 and 2 are converted. Format 3 lacks a few keys of format 4, and one ruling differs.
"""

import json
import re
from typing import Any

from boardrace.config import registry
from boardrace.config.plugin import Plugin
from boardrace.play.saves.save_format import checksums_of_texts

# The presets that have no `name` in these formats, by the checksum of their config.
_TITLES = {
    "ac5c5957": "Chutes and Ladders",
    "ccaf9d07": "Quick Ludo",
    "a84cd23d": "Ludo for Six",
    "7e628c39": "Ludo with Stars",
    "e517eac1": "Team Ludo",
}

OLD_OPENING = "opening_on_any_count"
"""The key under which opening rolls act as they did in 0.3.0."""


def has_a_picked_seed(version: int, seed: object) -> bool:
    """Format 3 saved the seed that a game had picked for itself, as if somebody had given it."""
    return version == 3 and isinstance(seed, str) and bool(re.fullmatch("seed-[0-9a-f]{32}", seed))


def as_it_was_played(plugin: Plugin, config: dict[str, Any]) -> dict[str, Any]:
    """A saved config, with the key for 0.3.0's ruling on opening rolls if that can matter."""
    keys = config.get("rules")
    if not isinstance(keys, dict) or OLD_OPENING in keys or not keys.get("opening_rolls"):
        return config
    race = registry.GAMES.get("race")
    has_its_keys = race is not None and issubclass(plugin.config, race.config)
    has_other_counts = any(map(keys.get, ("capture_bonus", "home_bonus", "keep_rolls")))
    if has_its_keys and (has_other_counts or config.get("house_rules")):
        return config | {"rules": keys | {OLD_OPENING: True}}
    return config


def migrate(save: dict[str, Any]) -> tuple[dict[str, Any], dict[str, str]]:
    """What a save of format 1 or 2 holds, as the newest does, and its rightful checksums.

    Nothing in these formats is wrapped, and keys stay in the order in which they come.
    """
    texts = {key: json.dumps(save[key], sort_keys=True, separators=(",", ":")) for key in save}
    sums = checksums_of_texts(texts)
    if title := _TITLES.get(sums["config"]):
        save = save | {"config": save["config"] | {"name": title}}
    return save | {"key_order": []}, sums
