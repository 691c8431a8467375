"""Annotations, whichever way and in whichever Python they were written."""

from types import UnionType
from typing import Annotated, Any, ForwardRef, NewType, TypeVar, Union, get_args, get_origin


def is_union(hint: Any) -> bool:
    return get_origin(hint) in (Union, UnionType)


def is_alias(hint: Any) -> bool:
    """Whether it comes from a `type` statement. Python 3.11 has no class to test against."""
    return type(get_origin(hint) or hint).__name__ == "TypeAliasType"


def is_deferred(hint: Any) -> bool:
    """Whether Python 3.14 left it for later, as it does a name defined further down the file."""
    return isinstance(hint, ForwardRef) and hasattr(hint, "evaluate")


def meaning(hint: Any) -> Any:
    """What a `type` alias, a `NewType` or the like stands for."""
    if is_deferred(hint):
        return meaning(hint.evaluate())
    if isinstance(hint, NewType):
        return meaning(hint.__supertype__)
    if get_origin(hint) is Annotated:
        return meaning(get_args(hint)[0])
    if not is_alias(hint):
        return hint
    alias = get_origin(hint) or hint
    value, given = alias.__value__, dict(zip(alias.__type_params__, get_args(hint), strict=False))
    if isinstance(value, TypeVar):
        return meaning(given.get(value, Any))
    if get_origin(value) and (open_places := getattr(value, "__parameters__", ())):
        value = value[tuple(given.get(place, Any) for place in open_places)]
    return meaning(value)
