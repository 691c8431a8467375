"""Saves of earlier formats.

Formats 1 and 2 are converted. Format 3 only lacks a few keys of format 4, so it is read as it is.
"""

import json
import re
from typing import Any

from boardrace.play.saves.save_format import checksums_of_texts

# The presets that have no `name` in these formats, by the checksum of their config.
_TITLES = {
    "ac5c5957": "Chutes and Ladders",
    "ccaf9d07": "Quick Ludo",
    "a84cd23d": "Ludo for Six",
    "7e628c39": "Ludo with Stars",
    "e517eac1": "Team Ludo",
}


def has_a_picked_seed(version: int, seed: object) -> bool:
    """Format 3 saved the seed that a game had picked for itself, as if somebody had given it."""
    return version == 3 and isinstance(seed, str) and bool(re.fullmatch("seed-[0-9a-f]{32}", seed))


def migrate(save: dict[str, Any]) -> tuple[dict[str, Any], dict[str, str]]:
    """What a save of format 1 or 2 holds, as the newest does, and its rightful checksums.

    Nothing in these formats is wrapped, and keys stay in the order in which they come.
    """
    texts = {key: json.dumps(save[key], sort_keys=True, separators=(",", ":")) for key in save}
    sums = checksums_of_texts(texts)
    if title := _TITLES.get(sums["config"]):
        save = save | {"config": save["config"] | {"name": title}}
    return save | {"key_order": []}, sums
