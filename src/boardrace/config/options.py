"""The keys of a config class, and how each is read."""

from collections.abc import Mapping
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import attrs

from boardrace.config import values
from boardrace.config.values import Reader, Unreadable
from boardrace.core.data import structure
from boardrace.core.errors import ConfigError, Problem, SetupError
from boardrace.core.frozen_map import FrozenMap
from boardrace.core.text import brief


def option(default: Any, doc: str, reader: Reader | None = None) -> Any:
    """A config key. Without a reader, its annotation picks one."""
    return attrs.field(default=default, metadata={"doc": doc, "reader": reader})


@attrs.frozen
class Option:
    field: "attrs.Attribute[Any]"
    reader: Reader


@attrs.frozen
class Section:
    """A config class, or a class that is one of its fields, such as `[board]`."""

    kind: type[Any]
    options: Mapping[str, Option]
    sections: Mapping[str, "Section"]

    def paths(self, prefix: str = "") -> dict[str, Option]:
        """Every option here or further in, by its dotted key."""
        found = {prefix + name: option for name, option in self.options.items()}
        for name, section in self.sections.items():
            found |= section.paths(f"{prefix}{name}.")
        return found


def section_of(kind: Any) -> Section:
    return _section_of(kind)


@cache
def _section_of(kind: type[Any]) -> Section:
    options, sections = {}, {}
    fields = [field for field in attrs.fields(kind) if field.init]
    hints = get_type_hints(kind) if any(isinstance(f.type, str) for f in fields) else {}
    for field in fields:
        hint = hints.get(field.name, field.type)
        if isinstance(hint, type) and attrs.has(hint):
            sections[field.name] = section_of(hint)
        else:
            options[field.name] = Option(field, field.metadata.get("reader") or _reader_for(hint))
    return Section(kind, options, sections)


def make_canonical(config: Any, prefix: str = "") -> None:
    """Read a new instance's values as a file's are read, so that equal configs compare equal."""
    section = section_of(config.__class__)
    problems = []
    for name, option in section.options.items():
        try:
            object.__setattr__(config, name, option.reader.read(getattr(config, name)))
        except Unreadable as error:
            problems.append(Problem(prefix + name, str(error)))
    for name, inner in section.sections.items():
        if not isinstance(value := getattr(config, name), inner.kind):
            problems.append(Problem(name, f"expected a {inner.kind.__name__}, not {brief(value)}"))
    if problems:
        raise ConfigError(problems)


def _reader_for(hint: Any) -> Reader:
    origin, args = get_origin(hint), get_args(hint)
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
        return values.Several(_reader_for(args[0]))
    if origin in (Union, UnionType) and len(args) == 2 and NoneType in args:
        return values.Maybe(_reader_for(args[args[0] is NoneType]))
    return _Structured(hint or Any)


@attrs.frozen
class _Structured:
    """Any other annotation: cattrs builds the value, once the numbers in it are numbers."""

    hint: Any

    def read(self, value: object) -> Any:
        try:
            return self._build(value)
        except SetupError:
            raise Unreadable(f"{brief(value)} is not a {self.hint}") from None

    def _build(self, value: object) -> Any:
        origin, args = get_origin(self.hint), get_args(self.hint)
        if origin in (dict, Mapping) and (pairs := values.entries(value)) is not None:
            key_reader, value_reader = map(_reader_for, args)
            read = FrozenMap({key_reader.read(k): value_reader.read(v) for k, v in pairs})
            if len(read) < len(pairs):
                raise Unreadable("one of its keys is written twice")
            return read
        try:
            return structure(_plain(value, numbers=False), self.hint)
        except SetupError:
            return structure(_plain(value, numbers=True), self.hint)

    def schema(self) -> dict[str, Any]:
        return {}


def _plain(value: object, numbers: bool) -> Any:
    if (pairs := values.entries(value)) is not None:
        return {key: _plain(part, numbers) for key, part in pairs}
    if (parts := values.items(value)) is not None:
        return [_plain(part, numbers) for part in parts]
    return number if numbers and (number := values.number_in(value)) is not None else value
