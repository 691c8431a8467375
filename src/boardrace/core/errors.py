"""Every error the library raises on purpose."""

from collections.abc import Iterable
from typing import Any

import attrs

from boardrace.core.text import printable

_PROBLEMS_SHOWN = 50


class BoardraceError(Exception):
    """The base of every error that boardrace raises on purpose."""


class IllegalMove(BoardraceError, ValueError):
    """A move, roll, undo or redo that is not allowed now. Nothing has changed.

    `str(error)` is a sentence that a player could read.

    Attributes:
        reason: A stable code such as `"blocked"`, for a program to act on.
    """

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(reason, message)
        self.reason = reason

    def __str__(self) -> str:
        return str(self.args[1])


class SetupError(BoardraceError, ValueError):
    """A player count, position or other argument that the game cannot be played with."""


@attrs.frozen
class Problem:
    """One thing wrong with a config.

    Attributes:
        place: The key or line, such as `"rules.die"` or `"line 3"`. Empty for the whole config.
        message: The cause and, where there is one, the likely fix.
        file: The file that holds it, if the config came from one.
    """

    place: str
    message: str
    file: str | None = None

    def __str__(self) -> str:
        return printable(": ".join(part for part in (self.file, self.place, self.message) if part))


class ConfigError(BoardraceError, ValueError):
    """A config that cannot be loaded. The message has a line for each problem.

    Attributes:
        problems: Everything found wrong, up to a thousand. The message shows the first fifty.
    """

    def __init__(self, problems: str | Iterable[Problem]) -> None:
        self.problems = (Problem("", problems),) if isinstance(problems, str) else tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        lines = [str(problem) for problem in self.problems[:_PROBLEMS_SHOWN]]
        if len(self.problems) > _PROBLEMS_SHOWN:
            lines.append(f"and {len(self.problems) - _PROBLEMS_SHOWN} more problems")
        return "\n".join(lines)


class PluginError(ConfigError):
    """A game that is not installed, fails to import, or takes a name already in use."""


class SaveError(BoardraceError, ValueError):
    """A save, or a state's plain data, that cannot be read back."""


class LimitError(BoardraceError, ValueError):
    """A request past one of the documented limits."""


class MissingExtra(BoardraceError, ImportError):
    """A feature whose optional dependencies are not installed. The message names the extra."""


def missing_extra(extra: str, feature: str, cause: Any) -> MissingExtra:
    return MissingExtra(
        f"{feature} needs the {extra!r} extra ({cause}). Install boardrace[{extra}]: "
        f'in a checkout, pip install ".[{extra}]"'
    )
