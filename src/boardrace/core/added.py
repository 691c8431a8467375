"""Fields that a class has gained since the first release."""

from typing import Any

import attrs

ADDED = "boardrace.added"
"""Marks, in its metadata, a field that plain data has only when it differs from its default."""


def added(default: Any) -> Any:
    """A keyword-only field, so that a subclass's own fields keep their places."""
    return attrs.field(default=default, kw_only=True, metadata={ADDED: True})
