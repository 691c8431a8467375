"""The caller's own JSON, kept with a game."""

import json
from collections.abc import Mapping
from typing import Any

from boardrace.core.errors import SetupError
from boardrace.languages.text import brief

DEEPEST = 50


def plain_metadata(metadata: object) -> dict[str, Any]:
    """A copy that is just what a save will give back."""
    if not isinstance(metadata, Mapping):
        raise SetupError(f"metadata must be a dict, not {brief(metadata)}.")
    plain: dict[str, Any] = _plain(metadata, "metadata", 0)
    return plain


def _plain(value: object, place: str, depth: int) -> Any:
    if depth > DEEPEST:
        raise SetupError(f"metadata holds itself, or is nested more than {DEEPEST} deep.")
    if isinstance(value, Mapping):
        for key in value:
            if not isinstance(key, str):
                raise SetupError(f"{place} has the key {brief(key)}. JSON's keys are strings.")
        return {key: _plain(value[key], f"{place}[{brief(key)}]", depth + 1) for key in value}
    if isinstance(value, list | tuple):
        return [_plain(part, f"{place}[{at}]", depth + 1) for at, part in enumerate(value)]
    try:
        return json.loads(json.dumps(value, allow_nan=False))
    except (TypeError, ValueError):
        raise SetupError(f"{place} is {brief(value)}, which JSON cannot hold.") from None
