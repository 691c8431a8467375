"""The whole config of a race."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, get_args

import attrs

from boardrace.config.bank import Card, questions_option
from boardrace.config.builder import known_keys
from boardrace.config.house_rules import house_rules_option
from boardrace.config.options import make_canonical, name_option, notes_option
from boardrace.config.report import Conflict, fold
from boardrace.config.sheet import Sheet
from boardrace.core.errors import ConfigError, Problem
from boardrace.games import spellings, throws
from boardrace.games.clashes import clashes
from boardrace.games.keys import Rules
from boardrace.games.race.board import SPECIAL, BoardKeys, Shape
from boardrace.games.race.course import RaceCourse
from boardrace.games.written import spelling
from boardrace.languages.text import brief
from boardrace.race import HouseRule
from boardrace.render.look import Look

MOST_STEPS = 25_000

_SHAPE = ("board.squares", "board.shape", "board.columns")


@attrs.frozen(kw_only=True)
class RaceBoard(BoardKeys):
    """The `[board]` of a race: `squares` in a `shape`, or else a `map`.

    Raises:
        ConfigError: A value is out of range, or the map, routes and special squares do not fit.

    Examples:
        >>> board = boardrace.load("game-of-the-goose").config.board
        >>> board.squares, board.shape
        (63, 'spiral')
    """

    def __attrs_post_init__(self) -> None:
        make_canonical(self, "board.")
        RaceCourse(self)


@attrs.frozen(kw_only=True)
class RaceRules(Rules):
    """The `[rules]` of a race. Every game has the same keys, with defaults of its own.

    Raises:
        ConfigError: A value is out of range, or does not fit the die.

    Examples:
        >>> rules = boardrace.load("royal-game-of-ur").config.rules
        >>> rules.die, rules.landing
        ('4 binary', 'capture')
    """

    def __attrs_post_init__(self) -> None:
        Rules.__attrs_post_init__(self)
        throws.require_fitting(self)


@attrs.frozen(kw_only=True)
class RaceGameConfig:
    """A whole config of `game = "race"`: `name`, `board`, `rules`, `house_rules` and so on.

    Attributes:
        board: The `[board]`: its cells, routes, pieces and special squares.
        rules: The `[rules]`: the players, the dice, and what moves may do.
        look: The `[look]`: the colours and words of its picture.
        key_aliases: Other names that a file may give its keys. See `boardrace.plugins.Respells`.

    Raises:
        ConfigError: Two of its keys cannot go together.

    Examples:
        >>> config = RaceGameConfig(board=RaceBoard(squares=24, shape="spiral"))
        >>> RaceGame(config).config.board.squares
        24
    """

    name: str | None = name_option()
    notes: tuple[str, ...] = notes_option()
    questions: tuple[Card, ...] = questions_option()
    board: RaceBoard = attrs.Factory(RaceBoard)
    rules: RaceRules = attrs.Factory(RaceRules)
    house_rules: tuple[HouseRule[Any], ...] = house_rules_option("race")
    look: Look = attrs.Factory(Look)

    key_aliases: ClassVar[Mapping[str, str]] = {
        **spelling.ALIASES,
        "route": "board.routes",
        "fork": "board.forks",
        "dice": "rules.die",
        **spellings.ALIASES,
    }
    _suggested_by: ClassVar = ((), (), (), ())
    _lapsed: ClassVar = staticmethod(spellings.lapsed)

    def __attrs_post_init__(self) -> None:
        make_canonical(self)
        course = RaceCourse(self.board)
        if problems := [*clashes(course, self.rules), *_too_many_steps(course, self.rules)]:
            raise ConfigError(problems)

    @staticmethod
    def respell(given: dict[str, Any], places: dict[str, str], /) -> Iterator[Problem]:
        """Read what a Snakes and Ladders file may say. See `boardrace.plugins.Respells`."""
        yield from spelling.respell(given, places, known_keys(RaceGameConfig), SPECIAL)
        yield from _one_kind_of_board(given)
        yield from spellings.rewrite(given, places, RaceRules)

    @staticmethod
    def _is_meant_by(key: str, value: object) -> bool:
        if not isinstance(value, Sheet):
            return key in ("map", "shape", "routes")
        telling = {("game", "race"), *(("shape", shape) for shape in get_args(Shape))}
        return any((fold(name), fold(word)) in telling for name, _, word in value.settings if name)

    @staticmethod
    def draft_configs() -> Any:
        """Small boards under every key. See `boardrace.plugins.DraftsConfigs`."""
        from boardrace.games.drafts import drafts
        from boardrace.games.race.drafts import draw_board

        return drafts(RaceGameConfig, draw_board)


def _one_kind_of_board(given: dict[str, Any]) -> Iterator[Problem]:
    """A file's map replaces the shape that it extends, and its shape replaces a map."""
    usual = RaceBoard()
    defaults = {key: getattr(usual, key.removeprefix("board.")) for key in _SHAPE}
    if not given.get("board.map"):
        if fold(brief(given.get("board.shape"))) == "line":
            given.setdefault("board.columns", None)
        given |= {"board.map": ()} if given.keys() & _SHAPE else {}
        return
    for key in (key for key in _SHAPE if given.get(key, defaults[key]) != defaults[key]):
        yield Conflict(key, "the map already lays out the board; remove one of them")
    given |= defaults


def _too_many_steps(course: RaceCourse, rules: Rules) -> Iterator[Problem]:
    cells, dice = max(len(route.cells) for route in course.routes), throws.dice_of(rules)
    ways = sum(len({*dice.counts_of(roll)}) for roll in dice.die)
    if cells * ways > MOST_STEPS:
        message = f"{ways:,} throws times {cells:,} cells is past the limit of {MOST_STEPS:,}"
        yield Conflict("rules.die", message, *course.size_keys)
