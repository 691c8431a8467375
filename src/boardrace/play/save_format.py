"""What writing and reading a save must agree on."""

import json
import zlib
from collections.abc import Mapping
from typing import Any

FORMAT = "boardrace-save"
VERSION = 1


def checksum(value: Any) -> str:
    """Catches accidents and edits, not forgery. Layout and the order of keys do not count."""
    return f"{zlib.crc32(json.dumps(value, sort_keys=True, separators=(',', ':')).encode()):08x}"


def checksums(save: Mapping[str, Any]) -> dict[str, str]:
    rest = {key: value for key, value in save.items() if key not in ("config", "checksums")}
    return {"config": checksum(save["config"]), "play": checksum(rest)}
