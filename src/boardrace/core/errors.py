"""Every error the library raises on purpose."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs

from boardrace.core.base_errors import BoardraceError as BoardraceError
from boardrace.core.base_errors import SetupError as SetupError
from boardrace.core.frozen_map import FrozenMap
from boardrace.languages.sentences import say, translate
from boardrace.languages.text import name_of, printable

_PROBLEMS_SHOWN = 50


class IllegalMove(BoardraceError, ValueError):
    """A move, roll, undo or redo that is not allowed now. Nothing has changed.

    `str(error)` is a sentence that a player could read.

    Args:
        reason: The code.
        message: The sentence, plain or from `say`. `{player}` and `{by}` in it stand for the
            names of the players whose numbers are those facts. No other fact is filled in.
        **facts: What the sentence is about, as plain data.

    Attributes:
        reason: A stable code such as `"blocked"`, for a program to act on.
        facts: What a program needs to word the reason itself, such as `piece`, `needs` or `by`.

    Examples:
        >>> rules = boardrace.load("ludo")
        >>> error = rules.why_not(rules.start(), 3, piece=0)
        >>> error.reason, error.facts["needs"]
        ('needs_six', (6,))
    """

    facts: Mapping[str, Any] = FrozenMap()

    def __init__(self, reason: str, message: str, **facts: Any) -> None:
        self.reason: str = reason
        self.facts = FrozenMap(facts)
        self._sentence = message
        super().__init__(reason, self.describe() if "{" in str(message) else str(message))

    def describe(self, names: Sequence[str] = (), language: str | None = None) -> str:
        """The sentence, with the players' names, in this language or else in English.

        Without `names`, player 0 is "Player 1".
        """
        return translate(sentence_of(self, names), language)

    def __str__(self) -> str:
        return str(self.args[1])


def sentence_of(error: IllegalMove, names: Sequence[str]) -> str:
    players = {key: error.facts.get(key) for key in ("player", "by")}
    named = {key: name_of(who, names) for key, who in players.items() if type(who) is int}
    return say(
        error._sentence if isinstance(error._sentence, str) else str(error._sentence), **named
    )


def with_facts(error: IllegalMove, **facts: Any) -> IllegalMove:
    """A copy that has these facts too. A rule may give out one error object many times."""
    known = type(error).__new__(type(error))
    known.__dict__.update(error.__dict__, facts=FrozenMap({**facts, **error.facts}))
    known.args = (error.reason, known.describe())
    return known


@attrs.frozen
class Problem:
    """One thing wrong with a config.

    Attributes:
        place: The key or line, such as `"rules.die"` or `"line 3"`. Empty for the whole config.
        message: The cause and, where there is one, the likely fix.
        file: The file that holds it, if the config came from one.

    Examples:
        >>> problem = Problem("rules.die", "it has no faces", file="mine.toml")
        >>> print(problem)
        mine.toml: rules.die: it has no faces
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

    Examples:
        >>> try:
        ...     boardrace.load({"game": "ludo", "board": {"pieces": 0}})
        ... except ConfigError as error:
        ...     print([problem.place for problem in error.problems])
        ['board.pieces']
    """

    problems: tuple[Problem, ...]

    def __init__(self, problems: str | Iterable[Problem]) -> None:
        self.problems = (Problem("", problems),) if isinstance(problems, str) else tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        lines = [str(problem) for problem in self.problems[:_PROBLEMS_SHOWN]]
        if len(self.problems) > _PROBLEMS_SHOWN:
            lines.append(f"and {len(self.problems) - _PROBLEMS_SHOWN} more problems")
        return "\n".join(lines)


class PluginError(ConfigError):
    """A game that is not installed, fails to import, or takes a name already in use.

    Examples:
        >>> try:
        ...     boardrace.load({"game": "chess"})
        ... except PluginError as error:
        ...     print(error.problems[0].place)
        game
    """


class SaveError(BoardraceError, ValueError):
    """A save, or a state's plain data, that cannot be read back.

    Examples:
        >>> try:
        ...     boardrace.Game.from_json("not a save")
        ... except SaveError:
        ...     print("Start a new game.")
        Start a new game.
    """


class LimitError(BoardraceError, ValueError):
    """A request past one of the documented limits.

    Examples:
        >>> try:
        ...     boardrace.to_png(boardrace.load("ludo"), size=100_000)
        ... except LimitError as error:
        ...     print(error)
        size must be from 16 to 8,000, not 100000.
    """


class MissingExtra(BoardraceError, ImportError):
    """A feature whose optional dependencies are not installed. The message names the extra.

    Examples:
        >>> try:
        ...     import boardrace.analysis
        ... except MissingExtra as error:
        ...     print(error)  # What to install.
    """


def missing_extra(extra: str, feature: str, cause: Any) -> MissingExtra:
    return MissingExtra(
        f"{feature} needs the {extra!r} extra ({cause}). Install boardrace[{extra}]: "
        f'in a checkout, pip install ".[{extra}]"'
    )
