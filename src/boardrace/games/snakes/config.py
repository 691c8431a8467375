"""The board and house rules of Snakes and Ladders."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any, ClassVar, Literal

import attrs

from boardrace.config.builder import known_keys
from boardrace.config.house_rules import house_rules_option
from boardrace.config.options import make_canonical, name_option, option
from boardrace.config.report import Conflict, first_problems
from boardrace.config.special import SpecialMap, SpecialSquare, special_problems
from boardrace.config.values import Whole
from boardrace.core.errors import ConfigError, Problem
from boardrace.core.frozen_map import FrozenMap
from boardrace.games import common, dice
from boardrace.games.written import spelling
from boardrace.games.written.jumps import JumpMap
from boardrace.race import HouseRule
from boardrace.render.look import Look

MOST_SQUARES = 100_000
MOST_PLAYERS = 12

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
        100, "How many squares the board has. The last one is the finish.", Whole(1, MOST_SQUARES)
    )
    columns: int = option(
        10, "How many squares are in each row. The top row may have fewer.", Whole(1, MOST_SQUARES)
    )
    ladders: Mapping[int, int] = option(
        _LADDERS,
        "The ladders, each from its foot to its top: { 5 = 27 } climbs from 5 to 27.",
        JumpMap(),
    )
    snakes: Mapping[int, int] = option(
        _SNAKES,
        "The snakes, each from its head to its tail: { 22 = 3 } slides from 22 to 3.",
        JumpMap(),
    )
    special: Mapping[int, SpecialSquare] = option(
        FrozenMap(),
        "The squares that have a label, a colour, an effect or a question, such as { 8 = { "
        'label = "Rain!", miss_turns = 1 } }.',
        SpecialMap(),
    )
    pieces: int = option(
        1, "How many tokens each player has. All must reach the last square.", Whole(1, 8)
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
        special = special_problems(self.squares, {**self.ladders, **self.snakes}, self.special)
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


@attrs.frozen(kw_only=True)
class SnakesRules:
    """The `[rules]` of Snakes and Ladders.

    Raises:
        ConfigError: A value is out of range, or the die can never enter.

    Examples:
        >>> rules = boardrace.load("snakes-and-ladders").config.rules
        >>> rules.die, rules.extra_roll_on, rules.overshoot
        (6, (6,), 'bounce')
    """

    die: common.DieSpec = common.die_option()
    extra_roll_on: tuple[int, ...] = common.extra_roll_option()
    three_sixes: Literal["undo", "skip", "restart", "allow"] = option(
        "undo",
        'What the third six in a row does. With "undo", the turn ends and the moves of the '
        'first two are taken back. With "skip", only the third is lost. With "restart", the '
        'token leaves the board and starts again. With "allow", it is played like any other.',
    )
    entry_rolls: tuple[int, ...] = option(
        (),
        "The rolls that bring a token onto the board. With [6], a token waits for a six and "
        "then goes to square 1. If the list is empty, a token sets off with its first roll.",
        common.ROLLS,
    )
    overshoot: Literal["bounce", "stay", "win"] = option(
        "bounce",
        'What happens when a roll would go past the last square. With "bounce", the token '
        'walks back by what is left over. With "stay", it does not move. With "win", it '
        "wins.",
    )
    play_on: bool = common.play_on_option(False)
    bump: bool = option(
        False,
        "Whether a token knocks others off the board by ending its move on their square.",
    )
    max_players: int = option(
        4, "The largest number of players that a game can have.", Whole(2, MOST_PLAYERS)
    )
    extra_roll_on_doubles: bool = common.doubles_option()
    right_answer_percent: int = common.right_answer_option()

    def __attrs_post_init__(self) -> None:
        make_canonical(self, "rules.")
        if problems := [
            *dice.pair_problems(self),
            *common.entry_problems(self.die, self.entry_rolls),
        ]:
            raise ConfigError(problems)


@attrs.frozen(kw_only=True)
class SnakesConfig:
    """A whole Snakes and Ladders config: `name`, `board`, `rules`, `house_rules` and `look`.

    Attributes:
        board: The `[board]`: its size, its jumps and its special squares.
        rules: The `[rules]`: the die, and how a token enters and finishes.
        look: The `[look]`: the colours and words of its picture.
        key_aliases: Other names that a file may give its keys. See `boardrace.plugins.Respells`.

    Raises:
        ConfigError: The board is shorter than the largest roll.

    Examples:
        >>> config = SnakesConfig(board=SnakesBoard(squares=30), rules=SnakesRules(bump=True))
        >>> SnakesAndLadders(config).config.rules.bump
        True
    """

    name: str | None = name_option()
    board: SnakesBoard = attrs.Factory(SnakesBoard)
    rules: SnakesRules = attrs.Factory(SnakesRules)
    house_rules: tuple[HouseRule[Any], ...] = house_rules_option("snakes-and-ladders")
    look: Look = attrs.Factory(Look)

    key_aliases: ClassVar[Mapping[str, str]] = spelling.ALIASES

    def __attrs_post_init__(self) -> None:
        make_canonical(self)
        if self.board.squares < (largest := max(common.totals_of(self.rules.die))):
            message = (
                f"the last square, {self.board.squares}, is below the largest roll, {largest}; "
                "use more squares or a smaller die"
            )
            raise ConfigError([Conflict("board.squares", message, "board.squares", "rules.die")])

    @staticmethod
    def respell(given: dict[str, Any], places: dict[str, str], /) -> Iterator[Problem]:
        """Read rows, and jumps in any shape. See `boardrace.plugins.Respells`."""
        yield from spelling.respell(given, places, known_keys(SnakesConfig), SpecialMap())
        for key in ("board.squares", "board.columns"):
            if given.get(key, 0) is None:
                given[key] = ""  # Not the constructor's None, which means "not given".

    @staticmethod
    def draft_configs() -> Any:
        """Small boards under every key. See `boardrace.plugins.DraftsConfigs`."""
        from boardrace.games.snakes.drafts import drafts

        return drafts()
