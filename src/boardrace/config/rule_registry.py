"""Which house rules there are. A rule is imported only when something asks for it."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from boardrace.config.installed import fetch, name_clash, offers
from boardrace.config.options import section_of
from boardrace.config.report import fold
from boardrace.config.rule_class import fault_of
from boardrace.core.errors import PluginError
from boardrace.core.text import brief
from boardrace.engine.house_rule import HouseRule


class _Entry(NamedTuple):
    name: str
    origin: str
    find: Callable[[], object]
    is_installed: bool

    def rule(self) -> type[HouseRule]:
        broken = f"the house rule {self.name!r} from {self.origin} is broken"
        found = fetch(self.find, broken)
        if not (isinstance(found, type) and issubclass(found, HouseRule)):
            raise PluginError(f"{broken}: its entry point is {brief(found)}, not a HouseRule class")
        if fault := _fault(found):
            raise PluginError(f"{broken}: {fault}")
        if found.name != self.name:
            raise PluginError(f"{broken}: its class is named {found.name!r}")
        return found

    def holds(self, kind: type[HouseRule]) -> bool:
        try:
            return self.rule() is kind
        except PluginError:
            return False


@cache
def _entries() -> list[_Entry]:
    return [
        _Entry(offer.name, f"the package {offer.package}", offer.find, is_installed=True)
        for offer in offers("boardrace.house_rules")
    ]


def _named(name: str) -> list[_Entry]:
    return [entry for entry in _entries() if fold(entry.name) == fold(name)]


def _fault(kind: type[HouseRule]) -> str | None:
    try:
        if not (fault := fault_of(kind)):
            section_of(kind)
    except PluginError as error:  # Its options' annotations cannot be read.
        return str(error)
    return fault


def register(kind: type[HouseRule], replace: bool) -> None:
    if fault := _fault(kind):
        raise PluginError(fault)
    same = _named(kind.name)
    if any(entry.holds(kind) for entry in same):
        return
    new = _Entry(kind.name, f"register() in {kind.__module__}", lambda: kind, is_installed=False)
    if rivals := [entry for entry in same if entry.is_installed or not replace]:
        raise name_clash(kind.name, (entry.origin for entry in (*rivals, new)))
    _entries()[:] = [*(entry for entry in _entries() if entry not in same), new]


def names() -> list[str]:
    return sorted({entry.name for entry in _entries()})


def house_rule(name: str) -> type[HouseRule] | None:
    same = _named(name)
    if len(same) > 1:
        raise name_clash(name, (entry.origin for entry in same))
    return same[0].rule() if same else None


def is_impostor(kind: type[HouseRule]) -> bool:
    """Whether a config that gave this rule's name would get another class."""
    return any(not entry.holds(kind) for entry in _named(kind.name))


def survey() -> tuple[list[type[HouseRule]], list[PluginError]]:
    """Every rule that works, and what is wrong with the rest."""
    kinds: list[type[HouseRule]] = []
    errors = []
    for name in names():
        try:
            kinds += filter(None, [house_rule(name)])
        except PluginError as error:
            errors.append(error)
    return kinds, errors
