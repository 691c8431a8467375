"""What writing and reading a save must agree on.

A save may pass through any JSON reader, so it leans on nothing that readers differ in: numbers but
small whole ones, broken Unicode, or the order of keys.
"""

import json
import re
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from boardrace.core.errors import BoardraceError, SaveError

FORMAT = "boardrace-save"
VERSION = 4

# The keys that may hold anyone's mappings, whose order can be a rule: a die's faces, say.
_ORDERED = ("config", "metadata", "start")

_WRAPPER = "$json"
_SURROGATE = re.compile("[\ud800-\udfff]")
# Past U+FFFF, RFC 8785 sorts keys otherwise than Python does.
_ODD_IN_A_KEY = re.compile("[\ud800-\udfff\U00010000-\U0010ffff]")


def wrap(value: Any) -> Any:
    """Plain data, with each part that a reader might change turned into `{"$json": its text}`."""
    if isinstance(value, list):
        return [wrap(part) for part in value]
    if isinstance(value, dict):
        if _WRAPPER not in value and not _ODD_IN_A_KEY.search("".join(value)):
            return {key: wrap(part) for key, part in value.items()}
    elif (
        value is None
        or (isinstance(value, int) and abs(value) < 2**53)
        or (isinstance(value, str) and not _SURROGATE.search(value))
    ):
        return value
    return {_WRAPPER: json.dumps(value)}


def unwrap(table: dict[str, Any]) -> Any:
    """The `object_hook` that undoes `wrap`."""
    if len(table) == 1 and isinstance(text := table.get(_WRAPPER), str):
        with suppress(json.JSONDecodeError):  # An edit, which the checksums will tell.
            return json.loads(text)
    return table


def _tables_in(value: Any) -> Iterator[dict[str, Any]]:
    """Each object with several keys, in a sequence that the order of keys does not change."""
    if isinstance(value, dict):
        if len(value) > 1:
            yield value
        value = [value[key] for key in sorted(value)]
    for part in value:
        if isinstance(part, dict | list):
            yield from _tables_in(part)


def key_order(save: Mapping[str, Any]) -> list[list[int]]:
    """For each object under `_ORDERED`, where each of its keys stands among them when sorted."""
    order = []
    for table in _tables_in([save.get(key) for key in _ORDERED]):
        ranks = {key: rank for rank, key in enumerate(sorted(table))}
        order.append([ranks[key] for key in table])
    return order


def restore_key_order(save: Mapping[str, Any]) -> None:
    tables = _tables_in([save.get(key) for key in _ORDERED])
    for table, ranks in zip(tables, save["key_order"], strict=False):
        keys = dict(enumerate(sorted(table)))
        for rank in ranks:
            if rank in keys:  # Otherwise the save was edited, which its checksums will tell.
                table[keys[rank]] = table.pop(keys[rank])


canonical = json.JSONEncoder(ensure_ascii=False, sort_keys=True, separators=(",", ":")).encode
"""The text that RFC 8785 gives, for data that has been through `wrap`."""


def checksums(save: Mapping[str, Any]) -> dict[str, str]:
    """Catch accidents and edits, not forgery."""
    return checksums_of_texts({key: canonical(value) for key, value in save.items()})


def checksums_of_texts(texts: Mapping[str, str]) -> dict[str, str]:
    keys = sorted(texts.keys() - {"config", "checksums"})
    play = "{" + ",".join(f'"{key}":{texts[key]}' for key in keys) + "}"
    return {"config": _crc(texts.get("config", "")), "play": _crc(play)}


def _crc(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='surrogatepass')):08x}"


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except BoardraceError as error:
        raise SaveError(f"{place}: {error}") from error
