"""Looking inside a ruleset that wraps another."""

import contextlib
from collections.abc import Iterator
from types import MemberDescriptorType, MethodType

from boardrace.core.ruleset import METHODS


def wrapped_by(rules: object) -> list[object]:
    """The rulesets inside this one, from the outside in.

    A wrapper inherits from nothing and declares nothing, so all that shows what it wraps is that
    it keeps that ruleset, or one of its methods.
    """
    chain = [rules]
    while inner := [
        held
        for held in _held_by(chain[-1])
        if _is_ruleset(held) and not any(held is outer for outer in chain)
    ]:
        chain.append(inner[0])
    return chain[1:]


def _held_by(rules: object) -> Iterator[object]:
    values = list(getattr(rules, "__dict__", {}).values())
    for kind in type(rules).__mro__:
        for slot in vars(kind).values():
            if isinstance(slot, MemberDescriptorType):
                with contextlib.suppress(AttributeError):  # A slot that was never filled.
                    values.append(slot.__get__(rules))
    return (value.__self__ if isinstance(value, MethodType) else value for value in values)


def _is_ruleset(value: object) -> bool:
    try:
        return not isinstance(value, type) and all(hasattr(value, method) for method in METHODS)
    except Exception:  # A ruleset may keep anything, such as a dict whose attributes are its keys.
        return False
