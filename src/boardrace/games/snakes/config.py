"""The board and house rules of Snakes and Ladders."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any, ClassVar

import attrs

from boardrace.config.bank import Card, questions_option
from boardrace.config.builder import known_keys
from boardrace.config.house_rules import house_rules_option
from boardrace.config.options import (
    make_canonical,
    name_option,
    notes_option,
    option,
    with_defaults,
)
from boardrace.config.report import Conflict, first_problems
from boardrace.config.special import SpecialMap, SpecialSquare
from boardrace.config.values import Whole
from boardrace.core.errors import ConfigError, Problem
from boardrace.core.frozen_map import FrozenMap
from boardrace.games import spellings, throws
from boardrace.games.clashes import clashes
from boardrace.games.keys import Rules
from boardrace.games.snakes.course import SnakesCourse
from boardrace.games.square_problems import square_problems
from boardrace.games.written import spelling
from boardrace.games.written.jumps import JumpMap
from boardrace.race import HouseRule
from boardrace.render.look import Look

MOST_SQUARES = 100_000

_LADDERS = {5: 27, 9: 31, 14: 35, 40: 59, 47: 66, 63: 81, 76: 97}
_SNAKES = {22: 3, 28: 10, 38: 17, 49: 30, 56: 36, 71: 52, 88: 68, 95: 67}


@attrs.frozen(kw_only=True, init=False)
class SnakesBoard:
    """The `[board]` of Snakes and Ladders.

    Given `squares`, `ladders` or `snakes`, it starts from an empty board. Given none of them, it
    is the standard board.

    Raises:
        ConfigError: A value is out of range, or a jump or an effect is impossible.

    Examples:
        >>> board = SnakesBoard(squares=30, ladders={3: 22})
        >>> board.ladders, board.snakes
        ({3: 22}, {})
    """

    squares: int = option(
        100,
        "How many squares the board has.\n\nThe last one is the finish.",
        Whole(1, MOST_SQUARES),
    )
    columns: int = option(
        10,
        "How many squares are in each row.\n\nThe top row may have fewer.",
        Whole(1, MOST_SQUARES),
    )
    ladders: Mapping[int, int] = option(
        _LADDERS,
        "Each ladder's foot and top: { 5 = 27 }.",
        JumpMap(),
    )
    snakes: Mapping[int, int] = option(
        _SNAKES,
        "Each snake's head and tail: { 22 = 3 }.",
        JumpMap(),
    )
    special: Mapping[int, SpecialSquare] = option(
        FrozenMap(),
        'The squares that show or do something, such as { 8 = { label = "Rain!", miss_turns = 1 } '
        '}. One key may name several, as in "7 14 21".',
        SpecialMap(),
    )
    pieces: int = option(
        1, "How many tokens each player has.\n\nAll must reach the last square.", Whole(1, 8)
    )

    def __init__(
        self,
        *,
        squares: int | None = None,
        columns: int = 10,
        ladders: Mapping[int, int] | None = None,
        snakes: Mapping[int, int] | None = None,
        special: Mapping[int, SpecialSquare | Mapping[str, Any]] = FrozenMap(),
        pieces: int = 1,
    ) -> None:
        given: dict[str, Any] = {"squares": squares, "ladders": ladders, "snakes": snakes}
        given = {key: value for key, value in given.items() if value is not None}
        empty: dict[str, Any] = {"ladders": {}, "snakes": {}} if given else {}
        given["special"] = special
        self.__attrs_init__(columns=columns, pieces=pieces, **empty | given)

    def __attrs_post_init__(self) -> None:
        make_canonical(self, "board.")
        special = square_problems(SnakesCourse(self)) if self.special else ()
        if problems := first_problems(chain(self._jump_problems(), special)):
            raise ConfigError(problems)

    def _jump_problems(self) -> Iterator[Problem]:
        furthest = max(map(max, [(0, 0), *self.ladders.items(), *self.snakes.items()]))
        for key, jumps in (("ladders", self.ladders), ("snakes", self.snakes)):
            for start, end in jumps.items():
                place, jump = f"board.{key}.{start}", f"{start} to {end}"
                if min(start, end) < 1:
                    yield Problem(place, f"{jump}: squares are numbered from 1")
                elif start == end:
                    yield Problem(place, f"{jump} goes nowhere; remove it")
                elif (end > start) != (key == "ladders"):
                    way, kind = ("up", "ladder") if end > start else ("down", "snake")
                    yield Problem(
                        place, f"{jump} goes {way}, so it is a {kind} or its ends are swapped"
                    )
                if key == "snakes" and start in self.ladders:
                    yield Problem(place, f"square {start} starts two jumps; keep one of them")
                if max(start, end) > self.squares:
                    message = f"{max(start, end)} is beyond the last square, {self.squares}"
                    yield Conflict(place, f"{message}; {self._resize(furthest)}", "board.squares")
                elif start == self.squares:
                    message = f"no jump may start on {start}, the last square; move or remove it"
                    yield Conflict(place, message, "board.squares")

    def _resize(self, furthest: int) -> str:
        side = self.squares
        if side <= 20 and furthest <= side * side:
            word = "ten" if side == 10 else side
            return f"for {word} rows of {word}, write squares = {side * side}"
        return "move the jump, or raise squares"


_DEFAULTS = with_defaults(
    players=(1, 2, 3, 4),
    extra_roll_on=(6,),
    three_sixes="undo",
    each_piece_moves=True,
    rewards_at_questions=True,
    overshoot="bounce",
)


@attrs.frozen(kw_only=True, field_transformer=_DEFAULTS)
class SnakesRules(Rules):
    """The `[rules]` of Snakes and Ladders. Every game has the same keys, with its own defaults.

    Raises:
        ConfigError: A value is out of range, or does not fit the die.

    Examples:
        >>> rules = boardrace.load("snakes-and-ladders").config.rules
        >>> rules.die, rules.extra_roll_on, rules.overshoot
        (6, (6,), 'bounce')
    """

    _bump_means: ClassVar[str] = "bump"

    def __attrs_post_init__(self) -> None:
        Rules.__attrs_post_init__(self)
        throws.require_fitting(self)


@attrs.frozen(kw_only=True)
class SnakesConfig:
    """A whole Snakes and Ladders config: `name`, `board`, `rules`, `house_rules` and so on.

    Attributes:
        board: The `[board]`: its size, its jumps and its special squares.
        rules: The `[rules]`: the die, and how a token enters and finishes.
        look: The `[look]`: the colours and words of its picture.
        key_aliases: Other names that a file may give its keys. See `boardrace.plugins.Respells`.

    Raises:
        ConfigError: Two of its keys cannot go together.

    Examples:
        >>> config = SnakesConfig(board=SnakesBoard(squares=30), rules=SnakesRules(bump=True))
        >>> SnakesAndLadders(config).config.rules.bump
        True
    """

    name: str | None = name_option()
    notes: tuple[str, ...] = notes_option()
    questions: tuple[Card, ...] = questions_option()
    board: SnakesBoard = attrs.Factory(SnakesBoard)
    rules: SnakesRules = attrs.Factory(SnakesRules)
    house_rules: tuple[HouseRule[Any], ...] = house_rules_option("snakes-and-ladders")
    look: Look = attrs.Factory(Look)

    key_aliases: ClassVar[Mapping[str, str]] = spelling.ALIASES | spellings.ALIASES
    _suggested_by: ClassVar = (
        ("squares", "columns", "ladders", "snakes", *spelling.ALIASES.keys() - {"inherit special"}),
        ("special", "inherit special", "bump", "max_players", "right_answer_percent"),
        (),
        ("questions",),
    )
    _lapsed: ClassVar = staticmethod(spellings.lapsed)

    def __attrs_post_init__(self) -> None:
        make_canonical(self)
        if self.board.squares < (largest := max(throws.counts_of(throws.dice_of(self.rules)))):
            message = (
                f"the last square, {self.board.squares}, is below the largest roll, {largest}; "
                "use more squares or a smaller die"
            )
            raise ConfigError([Conflict("board.squares", message, "board.squares", "rules.die")])
        if problems := list(clashes(SnakesCourse(self.board), self.rules)):
            raise ConfigError(problems)

    @staticmethod
    def respell(given: dict[str, Any], places: dict[str, str], /) -> Iterator[Problem]:
        """Read rows, and jumps in any shape. See `boardrace.plugins.Respells`."""
        yield from spelling.respell(given, places, known_keys(SnakesConfig), SpecialMap())
        yield from spellings.rewrite(given, places, SnakesRules)
        for key in ("board.squares", "board.columns"):
            if given.get(key, 0) is None:
                given[key] = ""  # Not the constructor's None, which means "not given".

    @staticmethod
    def draft_configs() -> Any:
        """Small boards under every key. See `boardrace.plugins.DraftsConfigs`."""
        from boardrace.games.drafts import drafts
        from boardrace.games.snakes.drafts import draw_board

        return drafts(SnakesConfig, draw_board)
