"""What writing and reading a save must agree on."""

import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from boardrace.core.errors import BoardraceError, SaveError

FORMAT = "boardrace-save"
VERSION = 2


def compact(value: Any) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def checksums(save: Mapping[str, Any]) -> dict[str, str]:
    """Catch accidents and edits, not forgery. Layout and the order of keys do not count."""
    return checksums_of_compact({key: compact(value) for key, value in save.items()})


def checksums_of_compact(texts: Mapping[str, str]) -> dict[str, str]:
    """The same, for a save whose values are already `compact` text."""
    keys = sorted(texts.keys() - {"config", "checksums"})
    play = "{" + ",".join(f'"{key}":{texts[key]}' for key in keys) + "}"
    return {"config": _crc(texts["config"]), "play": _crc(play)}


def _crc(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except BoardraceError as error:
        raise SaveError(f"{place}: {error}") from error
