"""The `[rules]` of Ludo, and its whole config."""

from collections.abc import Iterable
from typing import Any, Literal

import attrs

from boardrace.config.house_rules import house_rules_option
from boardrace.config.options import make_canonical, option
from boardrace.config.values import Choice, Maybe, Several, Whole
from boardrace.core.added import ADDED
from boardrace.core.errors import ConfigError, Problem
from boardrace.engine.house_rule import HouseRule
from boardrace.games import common, dice
from boardrace.games.ludo.board import LudoBoard
from boardrace.games.ludo.combinations import clashes
from boardrace.render.look import Look

_BONUS = Whole(0, common.LARGEST_ROLL)
_DUTIES = Choice(("enter", "capture", "clear_start", "open_block"))


@attrs.frozen(kw_only=True)
class LudoRules:
    """The `[rules]` of Ludo.

    Raises:
        ConfigError: A value is out of range, or the die can never enter.
    """

    die: common.DieSpec = common.die_option()
    extra_roll_on: tuple[int, ...] = common.extra_roll_option()
    three_sixes: Literal["undo", "skip", "allow", "last_to_base", "leader_to_base"] = option(
        "undo",
        'What the third six in a row does. "undo" takes back the first two as well, "skip" loses '
        'only the third, and "allow" plays it. "last_to_base" sends the piece last moved to base, '
        'and "leader_to_base" the furthest one.',
    )
    entry_rolls: tuple[int, ...] = option(
        (6,), "The rolls that bring a piece to its start square. Empty: any roll.", common.ROLLS
    )
    overshoot: Literal["stay", "bounce"] = option(
        "stay", "What a roll past home does: the piece must stay, or bounces back up its column."
    )
    play_on: bool = common.play_on_option(True)
    blocks: Literal["wall", "safe", "none", "barrier", "strong"] = option(
        "wall",
        "What two pieces of one player on a square do. Opponents cannot pass or land on a "
        '"wall". They can pass a "safe" block. Nobody passes or lands on a "barrier", not even its '
        'owner. A "strong" block sends an opponent who lands on it to base. With "none", an '
        "opponent who lands there captures both.",
    )
    extra_roll_on_capture: bool = option(False, "Whether a capture earns another roll.")
    extra_roll_on_home: bool = option(False, "Whether bringing a piece home earns another roll.")
    entry_tries: int = option(
        1, "How many rolls a player gets in a turn while they have no piece to move.", Whole(1, 100)
    )
    teams: bool = option(False, "Whether players half the table apart are partners.")
    split_dice: bool = option(
        False, "Whether each of two dice is a move of its own, played in any order.", added=True
    )
    extra_roll_on_doubles: bool = common.doubles_option()
    entry_by_sum: bool = option(
        False, "Whether two dice that add up to an entry roll can bring a piece on.", added=True
    )
    doubles_use_bottoms: bool = option(
        False,
        "Whether doubles also give the two faces underneath, to a player with no piece in base.",
        added=True,
    )
    six_counts_when_all_out: int | None = option(
        None,
        "How far a six moves for a player with no piece in base.",
        Maybe(Whole(1, common.LARGEST_ROLL)),
        added=True,
    )
    capture_bonus: int = option(
        0, "The steps that a capture earns, for any one piece.", _BONUS, added=True
    )
    home_bonus: int = option(
        0, "The steps that bringing a piece home earns, for any one piece.", _BONUS, added=True
    )
    safe_start: bool = option(
        False, "Whether a piece on its own start square is protected from capture.", added=True
    )
    safe_landing: Literal["share", "barred", "sent_back"] = option(
        "share",
        'What landing on a protected opponent does. The pieces "share" the square, the move is '
        '"barred", or the piece that landed is "sent_back" to base.',
        added=True,
    )
    entry_capture: Literal["normal", "always", "when_full"] = option(
        "normal",
        'Whom an entering piece captures. "normal" is as on any landing, and "always" is every '
        'opponent there, protected or not. With "when_full", entering onto a square at its '
        "square_limit captures the opponent who arrived last.",
        added=True,
    )
    square_limit: int | None = option(
        None,
        "The most pieces, of any colours, on one square of the track or a column.",
        Maybe(Whole(1, 64)),
        added=True,
    )
    must: tuple[Literal["enter", "capture", "clear_start", "open_block"], ...] = option(
        (),
        'The moves that are compulsory, with the most pressing first: "enter", "capture", '
        '"clear_start" (move off your start square while a piece is in base), and "open_block" '
        "(on a six).",
        Several(_DUTIES),
        added=True,
    )
    blocks_move_together: bool = option(
        True,
        "Whether two pieces that stood together may land together again within one roll.",
        added=True,
    )
    capture_before_home: bool = option(
        False,
        "Whether a player's pieces must go round the track again until that player has captured.",
        added=True,
    )
    pieces_to_win: int | None = option(
        None,
        "How many pieces a player must bring home to finish. If it is not set, all of them.",
        Maybe(Whole(1, 8)),
        added=True,
    )

    def __attrs_post_init__(self) -> None:
        make_canonical(self, "rules.")
        if problems := list(dice.pair_problems(self)) or list(self._entry_problems()):
            raise ConfigError(problems)

    def _entry_problems(self) -> Iterable[Problem]:
        if not self.split_dice:
            return common.entry_problems(self.die, self.entry_rolls)
        most = dice.sides_of_pair(self.die) * (2 if self.entry_by_sum else 1)
        return common.entry_problems(most, self.entry_rolls)


@attrs.frozen(kw_only=True)
class LudoConfig:
    """A whole Ludo config: `name`, `board`, `rules`, `house_rules` and `look`.

    Raises:
        ConfigError: Two of its keys cannot go together.
    """

    name: str | None = common.name_option()
    board: LudoBoard = attrs.Factory(LudoBoard)
    rules: LudoRules = attrs.Factory(LudoRules)
    house_rules: tuple[HouseRule, ...] = house_rules_option("ludo")
    look: Look = attrs.field(default=Look(), metadata=ADDED)

    def __attrs_post_init__(self) -> None:
        make_canonical(self)
        if problems := list(clashes(self.board, self.rules)):
            raise ConfigError(problems)

    @staticmethod
    def draft_configs() -> Any:
        """Small boards under every key. See `boardrace.plugins.DraftsConfigs`."""
        from boardrace.games.ludo.drafts import drafts

        return drafts()
