"""Saves of formats 1 and 2. Format 1 is format 2 without a few of its keys and entries."""

import json
from typing import Any

from boardrace.config import registry
from boardrace.play.save_format import checksums_of_texts


def migrate(save: dict[str, Any]) -> tuple[dict[str, Any], dict[str, str]]:
    """What the save holds, as the newest format does, and the checksums that it ought to have.

    Nothing in these formats is wrapped, and keys stay in the order in which they come.
    """
    texts = {key: json.dumps(save[key], sort_keys=True, separators=(",", ":")) for key in save}
    sums = checksums_of_texts(texts)
    if title := registry.OLD_TITLES.get(sums["config"]):
        save = save | {"config": save["config"] | {"name": title}}
    return save | {"key_order": []}, sums
