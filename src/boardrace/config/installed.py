"""What installed packages offer. One damaged package never hides the rest."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from boardrace.core.errors import PluginError
from boardrace.core.text import either

if TYPE_CHECKING:
    from importlib.metadata import Distribution


class Offer(NamedTuple):
    name: str
    module: str
    package: str
    find: Callable[[], object]


def offers(group: str) -> Iterator[Offer]:
    # `entry_points()` parses every package's file, and raises if any one of them is malformed.
    from importlib.metadata import distributions

    seen = set()
    for distribution in distributions():
        try:
            text = distribution.read_text("entry_points.txt") or ""
        except (OSError, UnicodeError):
            continue
        if f"[{group}]" not in text:
            continue
        package = _name_of(distribution)
        # Of two copies of a package, the first on the path is the one that is imported.
        key = re.sub(r"[-_.]+", "-", package).lower() if package else text
        if key not in seen:
            seen.add(key)
            yield from _offers_of(distribution, group, package, text)


def fetch(find: Callable[[], object], broken: str) -> object:
    """What an entry point names. Importing it runs someone else's code, which may do anything."""
    try:
        return find()
    except (Exception, SystemExit) as error:
        raise PluginError(f"{broken}: {type(error).__name__}: {error}") from error


def name_clash(name: str, origins: Iterable[str]) -> PluginError:
    claimants = either(sorted(origins), "and")
    return PluginError(f"the name {name!r} is claimed by {claimants}; rename or remove one")


def _name_of(distribution: "Distribution") -> str | None:
    try:
        return distribution.metadata.get("Name")  # type: ignore[attr-defined,no-any-return,unused-ignore]
    except Exception:
        return None


def _offers_of(
    distribution: "Distribution", group: str, package: str | None, text: str
) -> list[Offer]:
    try:
        return [
            Offer(point.name, point.value.partition(":")[0], package or point.value, point.load)
            for point in distribution.entry_points.select(group=group)
        ]
    except Exception as error:
        # Its names are still listed, so that asking for one says what is wrong.
        section = text.partition(f"[{group}]")[2].partition("\n[")[0]
        names = re.findall(r"(?m)^[ \t]*([\w.-]+)", section)
        return [Offer(name, "", package or "with no name", partial(_fail, error)) for name in names]


def _fail(cause: Exception) -> object:
    raise ValueError("a line of its entry_points.txt is not `name = module:object`") from cause
