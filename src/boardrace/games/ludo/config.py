"""The board and house rules of Ludo."""

from typing import Any, Literal

import attrs

from boardrace.config.house_rules import house_rules_option
from boardrace.config.options import make_canonical, option
from boardrace.config.report import Conflict
from boardrace.config.values import Several, Whole
from boardrace.core.errors import ConfigError
from boardrace.engine.house_rule import HouseRule
from boardrace.games import common

_LONGEST_COLUMN = 20


@attrs.frozen(kw_only=True)
class LudoBoard:
    """The `[board]` of Ludo.

    Raises:
        ConfigError: A value is out of range.
    """

    seats: int = option(4, "The arms of the board, and the most players.", Whole(3, 8))
    home_column: int = option(
        5,
        "The length of a home column. Each seat has twice this, plus three, track squares.",
        Whole(1, _LONGEST_COLUMN),
    )
    pieces: int = option(4, "The pieces that each player has.", Whole(1, 8))
    safe_squares: tuple[int, ...] = option(
        (),
        "Steps from every seat's start square to the squares where nothing is captured or blocks.",
        Several(Whole(), as_set=True),
    )

    def __attrs_post_init__(self) -> None:
        make_canonical(self, "board.")
        if outside := [offset for offset in self.safe_squares if not 0 <= offset < self.arm]:
            message = (
                f"{outside[0]} is not an offset from 0 to {self.arm - 1}; offsets count from every "
                "seat's start square, which is 0, so the usual stars are [0, 8]"
            )
            raise ConfigError([Conflict("board.safe_squares", message, "board.home_column")])

    @property
    def arm(self) -> int:
        """The track squares from one seat's start square to the next: 13 as standard."""
        return 2 * self.home_column + 3

    @property
    def track(self) -> int:
        """The squares of the shared track, and the first progress in a home column: 52."""
        return self.seats * self.arm

    @property
    def home(self) -> int:
        """The progress of a piece that is home: 57."""
        return self.track + self.home_column

    def track_square(self, seat: int, progress: int) -> int | None:
        """The square of the shared track, from 0, where this piece stands. `None` if off it."""
        return (self.arm * seat + progress - 1) % self.track if 0 < progress < self.track else None

    def is_safe(self, square: int) -> bool:
        """Whether this square of the shared track is one of the safe squares."""
        return square % self.arm in self.safe_squares


@attrs.frozen(kw_only=True)
class LudoRules:
    """The `[rules]` of Ludo.

    Raises:
        ConfigError: A value is out of range, or the die can never enter.
    """

    die: common.DieSpec = common.die_option()
    extra_roll_on: tuple[int, ...] = common.extra_roll_option()
    three_sixes: Literal["undo", "skip", "allow"] = option(
        "undo",
        "What the third six in a row does: undo all three, skip only the third, or allow it.",
    )
    entry_rolls: tuple[int, ...] = option(
        (6,), "The rolls that bring a piece to its start square. Empty: any roll.", common.ROLLS
    )
    overshoot: Literal["stay", "bounce"] = option(
        "stay", "What a roll past home does: the piece must stay, or bounces back up its column."
    )
    play_on: bool = common.play_on_option(True)
    blocks: Literal["wall", "safe", "none"] = option(
        "wall",
        "Opponents can neither pass nor land on a wall, can pass a safe block, "
        "and with none capture all of it.",
    )
    extra_roll_on_capture: bool = option(False, "Whether a capture earns another roll.")
    extra_roll_on_home: bool = option(False, "Whether bringing a piece home earns another roll.")
    entry_tries: int = option(
        1, "The passes it takes to end a turn with every piece in base or home.", Whole(1, 100)
    )
    teams: bool = option(False, "Whether players half the table apart are partners.")

    def __attrs_post_init__(self) -> None:
        make_canonical(self, "rules.")
        if problems := list(common.entry_problems(self.die, self.entry_rolls)):
            raise ConfigError(problems)


@attrs.frozen(kw_only=True)
class LudoConfig:
    """A whole Ludo config: `name`, `board`, `rules` and `house_rules`.

    Raises:
        ConfigError: The rules have teams, and the board fewer than four seats.
    """

    name: str | None = common.name_option()
    board: LudoBoard = attrs.Factory(LudoBoard)
    rules: LudoRules = attrs.Factory(LudoRules)
    house_rules: tuple[HouseRule, ...] = house_rules_option("ludo")

    def __attrs_post_init__(self) -> None:
        make_canonical(self)
        if self.rules.teams and self.board.seats < 4:
            message = f"teams need four players, and there are {self.board.seats} seats; add a seat"
            raise ConfigError([Conflict("rules.teams", message, "board.seats")])

    @staticmethod
    def draft_configs() -> Any:
        """Small boards under every key. See `boardrace.plugins.DraftsConfigs`."""
        from boardrace.games.ludo.drafts import drafts

        return drafts()
