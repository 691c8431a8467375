"""The `[rules]` of a race."""

import re
from collections.abc import Mapping
from typing import Any, Literal

import attrs

from boardrace.config.options import make_canonical, option
from boardrace.config.values import Maybe, Several, Whole
from boardrace.core.errors import ConfigError
from boardrace.core.frozen_map import FrozenMap
from boardrace.games import common
from boardrace.games.race import throws
from boardrace.games.race.board import MOST_PIECES
from boardrace.games.race.cells import Cell

MOST_PLAYERS = 12

_ROLLS = Several(throws.FACE, as_set=True)
_BONUS = Whole(0, common.LARGEST_ROLL)
PLAYER_COUNTS = Several(Whole(1, MOST_PLAYERS), as_set=True)


class _Players:
    def read(self, value: object) -> tuple[int, ...]:
        text = value.strip() if isinstance(value, str) else ""
        if span := re.fullmatch(r"(\d{1,2}) *(?:[-\u2013]|to) *(\d{1,2})", text):
            fewest, most = sorted(map(int, span.groups()))
            value = range(fewest, most + 1)
        elif text:
            value = re.split(r"(?:[ ,;]|or)+", text[:100])
        return PLAYER_COUNTS.read(value)

    def schema(self) -> dict[str, Any]:
        span = {"type": "string", "pattern": "^[0-9]+-[0-9]+$"}
        return {"anyOf": [PLAYER_COUNTS.reader.schema(), PLAYER_COUNTS.schema(), span]}


@attrs.frozen(kw_only=True)
class RaceRules:
    """The `[rules]` of a race.

    Attributes:
        die (int | tuple[int, ...] | str | Mapping[int, int]):

    Raises:
        ConfigError: A value is out of range, or a key names a roll that the die cannot give.

    Examples:
        >>> rules = boardrace.load("royal-game-of-ur").config.rules
        >>> rules.die, rules.landing
        ('4 binary', 'capture')
    """

    players: tuple[int, ...] = option(
        (),
        'How many can play: 2, [2, 4] or "2-6". If the list is empty, up to four can, or up to one '
        "for each route if there are several.",
        _Players(),
    )
    teams: bool = option(
        False,
        "Whether players play in pairs, each with the player opposite. That takes an even number, "
        "four or more. Any other number play alone.",
    )
    die: Any = option(
        6,
        'What players throw. As in the other games: 6, [1, 2, 2, 3] or "2d6". Or lots that fall on '
        'one of two sides: "4 binary", "4 sticks", "6 cowries" or "3 coins". Or each face with its '
        "weight: { 1 = 3, 2 = 1 }. A 0 moves nothing, and a roll below 0 moves back.",
        throws.DieReader(),
    )
    scores: Mapping[int, int] = option(
        FrozenMap(),
        "What a throw counts, where that is not its number: { 0 = 4 }. Unless this says otherwise, "
        "no flat stick counts one more than there are sticks, and no open cowrie twice as many as "
        "there are cowries. With six cowries, none counts 25 and one counts 10.",
        throws.Numbers(throws.FACE, throws.FACE),
    )
    marked_score: int | None = option(
        None, "Marks one of the lots: what it counts when it alone is up.", Maybe(throws.FACE)
    )
    split_dice: bool = option(
        False, 'Whether each of two dice is a move of its own. It needs a die such as "2d6".'
    )
    extra_roll_on: tuple[int, ...] = option((), "The rolls that earn another roll.", _ROLLS)
    extra_roll_on_doubles: bool = common.doubles_option()
    three_sixes: Literal["undo", "skip", "allow"] = option(
        "allow",
        'What the third such roll in a row does. With "undo", the turn ends and the moves of the '
        'first two are taken back. With "skip", only the third is lost. With "allow", it is '
        "played like any other.",
    )
    keep_rolls: tuple[int, ...] = option(
        (),
        "The rolls that a player keeps, to throw again and then play them all in any order. A "
        "throw that a move earns is then made at once, and joins those that are left.",
        _ROLLS,
    )
    entry_rolls: tuple[int, ...] = option(
        (),
        "The rolls that bring a piece onto its first cell. If the list is empty, a piece sets off "
        "with any roll, and walks that far.",
        common.ROLLS,
    )
    entry_walks: bool = option(
        False, "Whether a piece that comes on with one of entry_rolls walks that far."
    )
    first_piece_free: bool = option(
        False,
        "Whether any roll brings a piece on, while all of a player's pieces are waiting.",
    )
    opening_rolls: Mapping[str, Cell] = option(
        FrozenMap(),
        'The rolls that take a waiting piece straight to a cell: { 6 = 10 }, or { "3 6" = 26 } for '
        "the faces of two dice.",
        throws.OpeningRolls(),
    )
    overshoot: Literal["win", "stay", "bounce"] = option(
        "win",
        'What happens when a roll would take a piece past home. With "win", it is home. With '
        '"stay", it cannot move. With "bounce", it walks back by what is left over.',
    )
    finish_rolls: tuple[int, ...] = option(
        (),
        'The rolls that take a piece home from one step away, in spite of overshoot = "stay".',
        common.ROLLS,
    )
    landing: Literal["share", "capture", "stay"] = option(
        "share",
        'What happens when a move would end on an opponent. With "share", both stay there. With '
        '"capture", every opponent there starts again. With "stay", the move cannot be made.',
    )
    safe_landing: Literal["share", "barred", "sent_back"] = option(
        "share",
        'What happens instead of a capture on a safe square. With "share", both stay there. With '
        '"barred", the move cannot be made. With "sent_back", the piece that landed starts again.',
    )
    square_limit: int | None = option(
        None,
        "The most pieces, of any colours, that one cell can hold.",
        Maybe(Whole(1, 64)),
    )
    move_together: bool = option(False, "Whether a player's pieces on one cell move as one.")
    may_pass: bool = option(False, "Whether a player may pass, even if a piece could move.")
    chain_effects: bool = option(
        False,
        "Whether a special square, a snake or a ladder acts on a piece that another sent there.",
    )
    extra_roll_on_capture: bool = option(False, "Whether a capture earns another roll.")
    extra_roll_on_home: bool = option(False, "Whether bringing a piece home earns another roll.")
    capture_bonus: int = option(
        0,
        "How many extra steps a capture earns, to take in one move with any piece.",
        _BONUS,
    )
    home_bonus: int = option(
        0,
        "How many extra steps bringing a piece home earns.",
        _BONUS,
    )
    pieces_to_win: int | None = option(
        None,
        "How many pieces a player must bring home. If it is not set, they must bring them all.",
        Maybe(Whole(1, MOST_PIECES)),
    )
    play_on: bool = common.play_on_option(False)
    right_answer_percent: int = common.right_answer_option()

    def __attrs_post_init__(self) -> None:
        make_canonical(self, "rules.")
        if problems := list(throws.problems(self)):
            raise ConfigError(problems)
