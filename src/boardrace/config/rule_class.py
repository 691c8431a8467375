"""What makes a class a house rule. A slip here would otherwise be a rule that does nothing."""

import inspect
from collections.abc import Iterator
from typing import Any

import attrs

from boardrace.config.plugin import NAME
from boardrace.config.report import nearest
from boardrace.engine.rule import HOOKS, AnyRule, HouseRule, writes
from boardrace.languages.text import brief, either

_HOOKS = (*HOOKS, "about", "corrections", "marks", "memory_seen", "sentences", "validate")


def fault_of(kind: Any) -> str | None:
    """The first thing that is wrong with the class, as a sentence."""
    fault = _fault_of_value(kind) or _fault_of_names(kind) or _fault_of_hooks(kind)
    return fault and f"the house rule {kind.__name__} {fault}"


def _fault_of_value(kind: type[HouseRule]) -> str | None:
    if attrs.has(kind) and kind.__eq__ is not object.__eq__:
        try:
            object.__new__(kind).anything = None  # type: ignore[attr-defined,unused-ignore]
        except attrs.exceptions.FrozenInstanceError:
            return None
        except AttributeError:
            pass
    return "must be a frozen attrs class; decorate it with @attrs.frozen"


def _fault_of_names(kind: type[HouseRule]) -> str | None:
    for field in attrs.fields(kind):  # type: ignore[arg-type,unused-ignore]
        if field.name in ("name", "games"):
            return f"has `{field.name}` as an option; remove its annotation"
        if hasattr(HouseRule, field.name):
            return f"has an option `{field.name}`, which is a name that every rule has; rename it"
    if not hasattr(kind, "name"):
        return 'has no name; give it one, such as name = "my-rule"'
    if not isinstance(kind.name, str) or not NAME.fullmatch(kind.name):
        return f"is named {brief(kind.name)}, which is not lower-case words joined by hyphens"
    if not isinstance(kind.games, tuple | list) or {type(game) for game in kind.games} - {str}:
        return f"has games = {brief(kind.games)}, which is not a tuple of games' names"
    if type(kind.version) is not int:
        return f"has version = {brief(kind.version)}, which is not a whole number"
    return None


def misspelt_hook(kind: type[AnyRule]) -> str | None:
    """What to say of a method that has nearly a hook's name, and takes what that hook takes."""
    in_use = set(_names_used_by(kind))
    for name in _helpers(kind):
        if name in in_use:  # The rule calls it, so it is a helper.
            continue
        unwritten = (hook for hook in _HOOKS if not writes(kind, hook))
        if hook := nearest(name, (hook for hook in unwritten if _is_meant_as(kind, name, hook))):
            return (
                f"has `{name}`, which is not a hook; rename it `{hook}`, or `_{name}` if a helper"
            )
    return None


def _fault_of_hooks(kind: type[HouseRule]) -> str | None:
    written = [hook for hook in _HOOKS if writes(kind, hook)]
    if slip := misspelt_hook(kind):
        return slip
    if (helpers := _helpers(kind)) and not written:
        return f"has `{helpers[0]}`, but no hook; the hooks are {either(HOOKS, 'and')}"
    for hook in (hook for hook in written if not _fits(kind, hook, hook)):
        return f"must write its hook as `{hook}(self, {', '.join(_arguments(hook))})`"
    return None


def _helpers(kind: type[AnyRule]) -> list[str]:
    names = (name for name in dir(kind) if name[0] != "_" and not hasattr(HouseRule, name))
    return [name for name in names if inspect.isfunction(getattr(kind, name, None))]


def _names_used_by(kind: type[AnyRule]) -> Iterator[str]:
    codes = [method.__code__ for _, method in inspect.getmembers(kind, inspect.isfunction)]
    while codes:
        code = codes.pop()
        yield from code.co_names
        codes += filter(inspect.iscode, code.co_consts)  # Its lambdas and comprehensions.


def _is_meant_as(kind: type[AnyRule], method: str, hook: str) -> bool:
    """The hooks of play are known by how many arguments they take, and the rest by their names."""
    if hook in HOOKS:
        return _fits(kind, method, hook)
    return list(inspect.signature(getattr(kind, method)).parameters)[1:] == _arguments(hook)


def _arguments(hook: str) -> list[str]:
    return list(inspect.signature(getattr(HouseRule, hook)).parameters)[1:]


def _fits(kind: type[AnyRule], method: str, hook: str) -> bool:
    try:
        inspect.signature(getattr(object.__new__(kind), method)).bind(*_arguments(hook))
    except TypeError:
        return False
    return True
