"""How a config key is read and described when only its annotation says."""

import dataclasses
from collections.abc import Collection, Mapping
from enum import Enum
from fractions import Fraction
from types import NoneType
from typing import Any, ForwardRef, Literal, get_args, get_origin, get_type_hints

import attrs

from boardrace.config import values
from boardrace.config.values import Reader, Unreadable
from boardrace.core.data import structure
from boardrace.core.errors import PluginError, SetupError
from boardrace.core.frozen_map import FrozenMap
from boardrace.core.hints import is_union, meaning
from boardrace.languages.text import brief


def hints_of(kind: type[Any]) -> dict[str, Any]:
    """The annotation of each field that the class is called with, its names looked up."""
    if attrs.has(kind):
        written = {field.name: field.type for field in attrs.fields(kind) if field.init}
    elif dataclasses.is_dataclass(kind):
        written = {field.name: field.type for field in dataclasses.fields(kind) if field.init}
    else:
        written = dict.fromkeys(getattr(kind, "_fields", ()))
    try:
        hints = get_type_hints(kind)
    except Exception as error:
        if any(isinstance(hint, str | ForwardRef) for hint in written.values()):
            raise PluginError(
                f"the annotations of {kind.__name__} must resolve at run time: {error}"
            ) from error
        hints = {}  # The fault is in an annotation that may never be needed.
    return {name: hints.get(name, hint) or Any for name, hint in written.items()}


def reader_for(written: Any, within: tuple[Any, ...] = ()) -> Reader:
    """`within` has the annotations around this one, for a type that contains itself."""
    hint = meaning(written)
    origin, args = get_origin(hint), get_args(hint)
    if written in within:
        return _Structured(hint, None)
    within = (*within, written)
    if hint is bool:
        return values.Flag()
    if hint is int:
        return values.Whole()
    if hint is str:
        return values.Text()
    if origin is Literal:
        return values.Choice(args)
    if isinstance(hint, type) and issubclass(hint, Enum):
        return values.Choice(tuple(hint))
    if origin is tuple and args[1:] == (...,):
        return values.Several(reader_for(args[0], within))
    if is_union(hint) and len(args) == 2 and NoneType in args:
        return values.Maybe(reader_for(args[args[0] is NoneType], within))
    return _Structured(hint, within)


@attrs.frozen
class _Structured:
    """Any other annotation: cattrs builds the value, once the numbers in it are numbers."""

    hint: Any
    within: tuple[Any, ...] | None  # None inside itself, where a schema would never end.

    def read(self, value: object) -> Any:
        try:
            return self._build(value)
        except SetupError:
            raise Unreadable(f"{brief(value)} is not a {self.hint}") from None

    def _build(self, value: object) -> Any:
        origin, args = get_origin(self.hint), get_args(self.hint)
        if origin in (dict, Mapping) and (pairs := values.entries(value)) is not None:
            key_reader, value_reader = map(reader_for, args or (Any, Any))
            read = FrozenMap({key_reader.read(k): value_reader.read(v) for k, v in pairs})
            if len(read) < len(pairs):
                raise Unreadable("one of its keys is written twice")
            return read
        try:
            return structure(_plain(value, numbers=False), self.hint)
        except SetupError:
            return structure(_plain(value, numbers=True), self.hint)

    def schema(self) -> dict[str, Any]:
        return {} if self.within is None else _schema(self.hint, self.within)


def _plain(value: object, numbers: bool) -> Any:
    if isinstance(value, str):
        value = values.whole_characters(value)
    if (pairs := values.entries(value)) is not None:
        return {key: _plain(part, numbers) for key, part in pairs}
    if (parts := values.items(value)) is not None:
        return [_plain(part, numbers) for part in parts]
    return number if numbers and (number := values.number_in(value)) is not None else value


def _schema(hint: Any, within: tuple[Any, ...]) -> dict[str, Any]:
    def inner(part: Any) -> dict[str, Any]:
        return reader_for(part, within).schema()

    def row(parts: Collection[Any]) -> dict[str, Any]:
        items = [inner(part) for part in parts]
        return {"type": "array", "items": items, "minItems": len(items), "maxItems": len(items)}

    kind, args = get_origin(hint) or hint, get_args(hint)
    if is_union(hint):
        return {"anyOf": [inner(member) for member in args]}
    if not isinstance(kind, type):
        return {}
    if kind is NoneType:
        return {"type": "null"}
    if kind is float:
        return {"type": "number"}
    if kind is Fraction:
        return {"type": ["string", "number"]}
    if attrs.has(kind) or dataclasses.is_dataclass(kind):
        properties = {name: inner(part) for name, part in hints_of(kind).items()}
        return {"type": "object", "properties": properties, "additionalProperties": False}
    if issubclass(kind, Mapping):
        key, value = map(inner, args if len(args) == 2 else (Any, Any))
        return {"type": "object", **_key_names(key), "additionalProperties": value}
    if hasattr(kind, "_fields"):
        return row(hints_of(kind).values())
    if kind is tuple and args:
        return row(args)
    if issubclass(kind, Collection) and not issubclass(kind, str | bytes):
        return {"type": "array", "items": inner(args[0] if args else Any)}
    return {}


def _key_names(key: Mapping[str, Any]) -> dict[str, Any]:
    """A file's keys are text, whatever they stand for."""
    if "enum" in key:
        return {"propertyNames": {"enum": [str(option) for option in key["enum"]]}}
    return {"propertyNames": {"pattern": "^-?[0-9]+$"}} if key.get("type") == "integer" else {}
