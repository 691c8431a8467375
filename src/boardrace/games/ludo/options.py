"""The `[rules]` of Ludo."""

from collections.abc import Iterable
from typing import Literal

import attrs

from boardrace.config.options import make_canonical, option
from boardrace.config.values import Choice, Maybe, Several, Whole
from boardrace.core.errors import ConfigError, Problem
from boardrace.games import common, dice

_BONUS = Whole(0, common.LARGEST_ROLL)
_DUTIES = Choice(("enter", "capture", "clear_start", "open_block"))


@attrs.frozen(kw_only=True)
class LudoRules:
    """The `[rules]` of Ludo.

    Raises:
        ConfigError: A value is out of range, or the die can never enter.

    Examples:
        >>> rules = boardrace.load("parchis").config.rules
        >>> rules.entry_rolls, rules.capture_bonus
        ((5,), 20)
    """

    die: common.DieSpec = common.die_option()
    extra_roll_on: tuple[int, ...] = common.extra_roll_option()
    three_sixes: Literal["undo", "skip", "allow", "last_to_base", "leader_to_base"] = option(
        "undo",
        'What the third six in a row does. With "undo", the turn ends and the moves of the '
        'first two are taken back. With "skip", only the third is lost. With "allow", it is '
        'played like any other. "last_to_base" sends the piece that moved last back to base, '
        'and "leader_to_base" sends the furthest one.',
    )
    entry_rolls: tuple[int, ...] = option(
        (6,),
        "The rolls that can bring a piece from base to its start square. If the list is "
        "empty, any roll can.",
        common.ROLLS,
    )
    overshoot: Literal["stay", "bounce"] = option(
        "stay",
        'What happens when a roll would take a piece past home. With "stay", that piece '
        'cannot move. With "bounce", it walks back by what is left over, unless that would '
        "take it out of its home column.",
    )
    play_on: bool = common.play_on_option(True)
    blocks: Literal["wall", "safe", "none", "barrier", "strong"] = option(
        "wall",
        "What a block does, which is two or more pieces of one player on a square. Opponents "
        'can neither pass nor land on a "wall". They can pass a "safe" block, but not land '
        'on it. Nobody passes or lands on a "barrier", not even its owner. A "strong" block '
        'sends an opponent who lands on it to base. With "none" there are no blocks, and an '
        "opponent who lands there captures every piece.",
    )
    extra_roll_on_capture: bool = option(False, "Whether a capture earns another roll.")
    extra_roll_on_home: bool = option(False, "Whether bringing a piece home earns another roll.")
    entry_tries: int = option(
        1,
        "How many tries a player gets in one turn to roll a number that brings a piece on. "
        "It applies only while all their pieces are in base or home.",
        Whole(1, 100),
    )
    teams: bool = option(
        False,
        "Whether players play in pairs, each with the player opposite. It needs an even "
        "number of players, four or more.",
    )
    split_dice: bool = option(
        False,
        "Whether each of two dice is a move of its own, played in either order. It needs two "
        'dice, such as die = "2d6".',
    )
    extra_roll_on_doubles: bool = common.doubles_option()
    entry_by_sum: bool = option(
        False,
        "Whether two dice can be added up to bring a piece on, as a 1 and a 4 are when it "
        "takes a 5. It needs split_dice.",
    )
    doubles_use_bottoms: bool = option(
        False,
        "Whether a player with no piece in base also plays the faces underneath their "
        "doubles, so that a double 2 gives moves of 2, 2, 5 and 5. It needs split_dice.",
    )
    six_counts_when_all_out: int | None = option(
        None,
        "How many steps a six is worth to a player who has no piece in base. In Parchís it "
        "is worth 7.",
        Maybe(Whole(1, common.LARGEST_ROLL)),
    )
    capture_bonus: int = option(
        0,
        "How many extra steps a capture earns. The player takes them all in one move, with "
        "any piece.",
        _BONUS,
    )
    home_bonus: int = option(
        0,
        "How many extra steps bringing a piece home earns. The player takes them all in one "
        "move, with any piece.",
        _BONUS,
    )
    safe_start: bool = option(
        False, "Whether a piece on its own start square is protected from capture."
    )
    safe_landing: Literal["share", "barred", "sent_back"] = option(
        "share",
        "What happens when a piece lands on an opponent that is protected, as on a safe "
        'square. With "share", both stay there. With "barred", the move is not allowed. With '
        '"sent_back", the piece that landed goes back to base.',
    )
    entry_capture: Literal["normal", "always", "when_full"] = option(
        "normal",
        'What a piece captures as it comes onto its start square. With "normal", it captures '
        'as on any other move. With "always", it captures every opponent there, even '
        'protected ones. With "when_full", if the square is at its square_limit, it captures '
        "the opponent who arrived last.",
    )
    square_limit: int | None = option(
        None,
        "The most pieces, of any colours, that one square of the track or of a home column "
        "can hold. If it is not set, there is no limit.",
        Maybe(Whole(1, 64)),
    )
    must: tuple[Literal["enter", "capture", "clear_start", "open_block"], ...] = option(
        (),
        "The kinds of move that a player must make when they can, with the most pressing "
        'first. "enter" brings a piece on, and "capture" captures one. "clear_start" moves a '
        'piece off the start square while another is in base. "open_block" uses a six to '
        "move a piece out of a block.",
        Several(_DUTIES),
    )
    blocks_move_together: bool = option(
        True,
        "Whether a block can move as one. If it is false, two pieces that shared a square "
        "when the dice were rolled cannot meet on another square during that roll.",
    )
    capture_before_home: bool = option(
        False,
        "Whether a player must capture before going home. Until they have, their pieces pass "
        "the home column and go round the track again.",
    )
    pieces_to_win: int | None = option(
        None,
        "How many pieces a player must bring home to finish. If it is not set, they must "
        "bring them all.",
        Maybe(Whole(1, 8)),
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
