"""YAML, built from the parser's events.

No tag is obeyed, and every scalar stays text until its key is known, so YAML's own guesses (`no`
as false, `017` as octal, `3:22` as minutes) never reach a board.
"""

from collections.abc import Iterator
from typing import Any

from boardrace.config import limits
from boardrace.config.files import TOO_DEEP
from boardrace.config.report import Report
from boardrace.config.values import Table
from boardrace.core.errors import missing_extra
from boardrace.core.text import brief

try:
    import yaml
except ImportError as error:
    raise missing_extra("yaml", "Reading YAML", error) from None

_NULLS = ("", "~", "null", "Null", "NULL")
_PLAIN_TAGS = {
    None,
    "!",
    *(f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "seq", "map")),
}


def parse_yaml(text: str, report: Report) -> object:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    try:
        return _Builder(yaml.parse(text, Loader=loader), report).document()
    except yaml.MarkedYAMLError as error:
        place = f"line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise report.error(
            place, f"not valid YAML: {error.problem}; check the indentation, colons and brackets"
        ) from None
    except yaml.YAMLError as error:
        raise report.error("", f"not valid YAML: {str(error).splitlines()[0]}") from None


class _Builder:
    def __init__(self, events: Iterator[Any], report: Report) -> None:
        self._events = events
        self._report = report
        self._anchors: dict[str, tuple[object, int]] = {}
        self._aliases = 0
        self._values = 0

    def document(self) -> object:
        documents = []
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                document = self._value(next(self._events), 0)
                if document is not None:
                    documents.append(document)
                if len(documents) > 1:
                    raise self._error(event, "a second document starts here; keep one in a file")
        return documents[0] if documents else None

    def _value(self, event: Any, depth: int) -> object:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        if depth > limits.NESTING:
            raise self._error(event, TOO_DEEP)
        if event.tag not in _PLAIN_TAGS:
            raise self._error(event, f"the tag {brief(event.tag)} is not allowed; remove it")
        before = self._values
        self._count(event, 1)
        value: object
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in _NULLS else event.value
        else:
            parts = []
            while not isinstance(inner := next(self._events), yaml.CollectionEndEvent):
                parts.append(self._value(inner, depth + 1))
            is_table = isinstance(event, yaml.MappingStartEvent)
            value = Table(zip(parts[::2], parts[1::2], strict=True)) if is_table else parts
        if event.anchor:
            self._anchors[event.anchor] = value, self._values - before
        return value

    def _alias(self, event: Any) -> object:
        self._aliases += 1
        if self._aliases > limits.YAML_ALIASES:
            raise self._error(event, f"past the limit of {limits.YAML_ALIASES} aliases")
        if event.anchor not in self._anchors:
            raise self._error(event, f"the alias {brief(event.anchor)} names nothing before it")
        value, size = self._anchors[event.anchor]
        self._count(event, size)
        return value

    def _count(self, event: Any, values: int) -> None:
        self._values += values
        if self._values > limits.YAML_VALUES:
            raise self._error(
                event, f"with its aliases, past the limit of {limits.YAML_VALUES:,} values"
            )

    def _error(self, event: Any, message: str) -> Exception:
        return self._report.error(f"line {event.start_mark.line + 1}", message)
