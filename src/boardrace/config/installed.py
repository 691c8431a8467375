"""The games that installed packages offer. One damaged package never hides the rest."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from importlib.metadata import Distribution

GROUP = "boardrace.games"


class Offer(NamedTuple):
    game: str
    module: str
    package: str
    find: Callable[[], object]


def offers() -> Iterator[Offer]:
    # `entry_points()` parses every package's file, and raises if any one of them is malformed.
    from importlib.metadata import distributions

    seen = set()
    for distribution in distributions():
        try:
            text = distribution.read_text("entry_points.txt") or ""
        except (OSError, UnicodeError):
            continue
        if f"[{GROUP}]" not in text:
            continue
        package = _name_of(distribution)
        # Of two copies of a package, the first on the path is the one that is imported.
        key = re.sub(r"[-_.]+", "-", package).lower() if package else text
        if key not in seen:
            seen.add(key)
            yield from _offers_of(distribution, package, text)


def _name_of(distribution: "Distribution") -> str | None:
    try:
        return distribution.metadata.get("Name")  # type: ignore[attr-defined,no-any-return,unused-ignore]
    except Exception:
        return None


def _offers_of(distribution: "Distribution", package: str | None, text: str) -> list[Offer]:
    try:
        return [
            Offer(point.name, point.value.partition(":")[0], package or point.value, point.load)
            for point in distribution.entry_points.select(group=GROUP)
        ]
    except Exception as error:
        # Its games are still listed, so that asking for one says what is wrong.
        section = text.partition(f"[{GROUP}]")[2].partition("\n[")[0]
        games = re.findall(r"(?m)^[ \t]*([\w.-]+)", section)
        return [Offer(game, "", package or "with no name", partial(_fail, error)) for game in games]


def _fail(cause: Exception) -> object:
    raise ValueError("a line of its entry_points.txt is not `name = module:object`") from cause
