"""Fields that a class has gained since the first release."""

from typing import Any

import attrs

ADDED = "boardrace.added"
"""Marks, in its metadata, a field that plain data has only when it differs from its default."""


def added(default: Any) -> Any:
    """A keyword-only field, so that a subclass's own fields keep their places."""
    return attrs.field(default=default, kw_only=True, metadata={ADDED: True})


def is_unused(field: "attrs.Attribute[Any]", value: object) -> bool:
    return bool(field.metadata.get(ADDED)) and getattr(value, field.name) == field.default


def uses_added_fields(value: Any) -> bool:
    fields = attrs.fields(type(value))
    return any(field.metadata.get(ADDED) and not is_unused(field, value) for field in fields)
