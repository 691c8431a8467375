"""Marks for the fields that a class has gained since the first release.

Each such field is keyword-only, so that a subclass's own fields keep their places.
"""

from typing import Any

import attrs

ADDED = {"boardrace": "added"}
"""Plain data has the field only when it differs from its default."""

WORDING = {"boardrace": "wording"}
"""The field changes only an event's sentence, and plain data never has it."""


def is_added(field: "attrs.Attribute[Any]") -> bool:
    return field.metadata.get("boardrace") == "added"


def is_written(field: "attrs.Attribute[Any]", value: object) -> bool:
    if is_added(field):
        return bool(getattr(value, field.name) != field.default)
    return field.init and field.metadata.get("boardrace") != "wording"


def uses_added_fields(value: Any) -> bool:
    return any(is_added(field) and is_written(field, value) for field in attrs.fields(type(value)))
