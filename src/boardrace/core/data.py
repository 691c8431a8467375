"""States, moves and events as plain data: what JSON can hold."""

import dataclasses
import re
from collections.abc import Mapping, Set
from enum import Enum
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

from boardrace.core.errors import SaveError, SetupError
from boardrace.core.events import Event
from boardrace.core.frozen_map import FrozenMap
from boardrace.core.numbers import as_whole, require_whole
from boardrace.core.ruleset import Ruleset, S
from boardrace.core.state import State
from boardrace.core.text import brief

if TYPE_CHECKING:
    import cattrs


def to_data(value: object) -> Any:
    """A state, move or event, or a tuple of them, as dicts and lists that JSON can hold.

    A state holds no dice, so its data never includes a seed. An event's data has a `"type"`.

    Raises:
        SaveError: Some part of the value has no plain form.

    Examples:
        >>> from boardrace.events import NextTurn
        >>> to_data(NextTurn(player=1))
        {'type': 'next_turn', 'player': 1}
    """
    if isinstance(value, Enum):
        return to_data(value.value)
    if value is None or isinstance(value, int | float | str):
        return value
    if isinstance(value, tuple | list):
        return [to_data(part) for part in value]
    if isinstance(value, Mapping):
        return {str(to_data(key)): to_data(part) for key, part in value.items()}
    if isinstance(value, Set):
        return sorted((to_data(part) for part in value), key=repr)
    if isinstance(value, Fraction):
        return str(value)
    if (number := as_whole(value)) is not None:
        return number
    if attrs.has(kind := type(value)):
        names = [field.name for field in attrs.fields(kind) if field.init]
    elif dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value) if field.init]
    else:
        raise SaveError(f"{brief(value)} has no plain form. Make it a frozen attrs class.")
    data = {name: to_data(getattr(value, name)) for name in names}
    if isinstance(value, Event):
        return {"type": re.sub(r"(?<=.)(?=[A-Z])", "_", kind.__name__).lower(), **data}
    return data


def state_from_data(rules: Ruleset[S, Any], data: Mapping[str, Any]) -> S:
    """The state that `to_data` turned into `data`.

    Raises:
        SaveError: The data has the wrong shape, or the ruleset's `validate` refuses the position.
    """
    try:
        state: S = structure(data, type(rules.start()))
        if hasattr(rules, "validate"):
            rules.validate(state)
        require_whole("player", state.player, 0, len(state.positions) - 1)
    except SetupError as error:
        raise SaveError(f"This is not a state of this game. {error}") from None
    return state


def structure(data: object, kind: Any) -> Any:
    import cattrs  # Slow to import, and most programs never read data back.

    if isinstance(kind, type) and attrs.has(kind) and not isinstance(data, Mapping):
        raise SetupError(f"Expected a mapping of keys to values, not {brief(data)}.")
    try:
        return _converter().structure(data, kind)
    except Exception as error:
        raise SetupError("; ".join(cattrs.transform_error(error, "data")) + ".") from None


def _frozen(data: Any, kind: object = None) -> Any:
    if isinstance(data, Mapping):
        return FrozenMap({key: _frozen(part) for key, part in data.items()})
    return tuple(map(_frozen, data)) if isinstance(data, list | tuple) else data


def _exactly(data: object, kind: type) -> object:
    if type(data) is not kind:
        raise TypeError
    return data


@cache
def _converter() -> "cattrs.Converter":
    import cattrs

    converter = cattrs.Converter(forbid_extra_keys=True)
    for kind in (int, bool, str):
        converter.register_structure_hook(kind, _exactly)
    converter.register_structure_hook(Fraction, lambda data, _: Fraction(data))
    # Where the annotation says nothing, lists still have to come back as tuples.
    converter.register_structure_hook_func(
        lambda kind: kind in (Any, tuple) or isinstance(kind, TypeVar), _frozen
    )
    converter.register_structure_hook_func(
        lambda kind: kind is State,
        lambda data, kind: converter.structure(data, kind[Any]),
    )
    return converter
