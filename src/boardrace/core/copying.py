"""Copying a frozen state with some fields changed: `attrs.evolve`, for code that runs every roll.

`attrs.evolve` takes longer than all the rest of a Ludo move, most of it in getting past the
class's own guard against assignment. So the copy is filled in as an instance of an unguarded
subclass, and then given the real class. That works for any state class, and keeps every field.
"""

from collections.abc import Callable
from typing import Any, Generic

import attrs


class Copiers(dict[type[Any], Callable[..., Any]]):
    """For each attrs class, a function of an instance and the new values of these fields.

    Examples:
        >>> from boardrace import State
        >>> with_player = Copiers("player")
        >>> with_player[State](State((3, 4)), 1) == State((3, 4), player=1)
        True
    """

    def __init__(self, *changed: str) -> None:
        self._changed = changed

    def __missing__(self, kind: type[Any]) -> Callable[..., Any]:
        self[kind] = _direct(kind, self._changed) if _only_stores_its_fields(kind) else self._evolve
        return self[kind]

    def _evolve(self, old: Any, *values: object) -> Any:
        return attrs.evolve(old, **dict(zip(self._changed, values, strict=True)))


def _direct(kind: type[Any], changed: tuple[str, ...]) -> Callable[..., Any]:
    unguarded = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    scope = {"Kind": kind, "Draft": type("Draft", (kind,), {"__slots__": (), **unguarded})}
    lines = [f"def copy(old, {', '.join(changed)}):", "new = Draft()"]
    for field in attrs.fields(kind):
        value = field.name if field.name in changed else f"old.{field.name}"
        lines.append(f"new.{field.name} = {value}")
    lines += ["new.__class__ = Kind", "return new"]
    exec("\n    ".join(lines), scope)  # Written out, as attrs writes `__init__`.
    return scope["copy"]


def _only_stores_its_fields(kind: type[Any]) -> bool:
    """Whether nothing is lost by going round the constructor."""
    fields = attrs.fields(kind)
    extras = ("__attrs_pre_init__", "__attrs_post_init__", "__attrs_init__", "__getattr__")
    slots = {slot for base in kind.__mro__ for slot in vars(base).get("__slots__", ())}
    return (
        all(field.init and not field.converter and not field.validator for field in fields)
        and not any(hasattr(kind, extra) for extra in extras)
        and not any(
            "__init_subclass__" in vars(base) for base in {*kind.__mro__} - {Generic, object}
        )
        and not kind.__dictoffset__
        and slots - {"__weakref__"} == {field.name for field in fields}
    )
