"""The `[rules]` of every game. `rules_of.py` says which rule each key stands for.

The first paragraph of a key's description goes into the manual's table of keys. Any others hold
its fine points, which the API reference and the JSON Schema show.
"""

import re
from collections.abc import Mapping
from typing import Any, ClassVar, Literal, TypeAlias

import attrs

from boardrace.config.cells import OneCell
from boardrace.config.limits import LARGEST_ROLL, PLAYERS
from boardrace.config.options import make_canonical, option, spelling
from boardrace.config.values import Maybe, Several, Table, Unreadable, Whole, items, number_in
from boardrace.core.frozen_map import FrozenMap
from boardrace.games import spellings
from boardrace.games.die_keys import FACE, DieReader, DieSpec, WrittenRoll

MOST_PIECES = 16

ThirdSix: TypeAlias = Literal["undo", "skip", "allow", "restart", "last_to_base", "leader_to_base"]
Duty: TypeAlias = Literal["enter", "capture", "clear_start", "open_block", "short_cut"]

_ROLLS = Several(FACE, as_set=True)
_FORWARD_ROLLS = Several(Whole(1, LARGEST_ROLL), as_set=True)
_BONUS = Whole(0, LARGEST_ROLL)


class _Players:
    _counts = Several(Whole(1, PLAYERS), as_set=True)

    def read(self, value: object) -> tuple[int, ...]:
        text = value.strip() if isinstance(value, str) else ""
        if span := re.fullmatch(r"(\d{1,2}) *(?:[-\u2013]|to) *(\d{1,2})", text):
            fewest, most = sorted(map(int, span.groups()))
            value = range(fewest, most + 1)
        elif text:
            value = re.split(r"(?:[ ,;]|or)+", text[:100])
        return self._counts.read(value)

    def schema(self) -> dict[str, Any]:
        span = {"type": "string", "pattern": "^[0-9]+-[0-9]+$"}
        return {"anyOf": [self._counts.reader.schema(), self._counts.schema(), span]}


class _StartOn:
    _hand = Several(Whole(), most=MOST_PIECES)

    def read(self, value: object) -> int | tuple[tuple[int, ...], ...]:
        if (hands := items(value)) is None:
            if number_in(value) is None:
                raise Unreadable("expected a position such as 1, or a list such as [1, 3, 5]")
            return Whole().read(value)
        is_by_seat = any(items(hand) is not None for hand in hands)
        return Several(self._hand, most=PLAYERS).read(hands if is_by_seat else [hands])

    def schema(self) -> dict[str, Any]:
        by_seat = Several(self._hand).schema()
        return {"anyOf": [Whole().schema(), self._hand.schema(), by_seat]}


@attrs.frozen(kw_only=True)
class Rules:
    """The `[rules]` of any game. Each game has a subclass, which only changes some defaults."""

    # Players and pieces.

    players: tuple[int, ...] = option(
        (),
        'How many can play: 2, [2, 4] or "2-6". An empty list allows a player for each seat, or '
        "up to four on one shared route.",
        _Players(),
        such_as=[[2], [2, 4], "1-3", "2-6"],
    )
    teams: bool = option(
        False,
        "Whether opposite players are partners, in games of four, six or more.\n\n"
        "Two players, or an odd number, each play alone. Ludo with teams allows such a number "
        "only if players lists it.",
    )
    start_on: int | tuple[tuple[int, ...], ...] = option(
        0,
        "The position on which pieces begin: one number, a list with one for each piece, or such "
        "a list for each seat.\n\n"
        "It replaces pieces_out. Opponents may begin on one square. A seat that nobody takes has "
        "no pieces.",
        _StartOn(),
        such_as=[1, [1], [2, 5], [[1], [3], [5], [7]]],
    )

    # What is thrown.

    die: DieSpec = option(
        6,
        "What players throw: a number of sides; a list of faces; faces with weights, as in { 1 = "
        '3, 2 = 1 }; or a sum such as "2d6". Or *lots*, which each fall face up or face down: "4 '
        'binary", "4 sticks", "6 cowries" or "3 coins".\n\n'
        "A roll of 0 moves nothing. A negative roll moves a piece back, but never off the board.",
        DieReader(),
        such_as=[
            *(3, 4, 6, [1, 2, 2, 6], [-1, 1, 2, 3], {1: 2, 2: 3, 6: 1}),
            *("2d2", "2d3", "2d3", "2d6", "3 binary", "3 sticks", "2 cowries"),
        ],
    )
    scores: Mapping[int, int] = option(
        FrozenMap(),
        "Changes what a throw counts: with { 0 = 4 }, a throw with no lot face up counts 4. By "
        "default, such a throw counts 0, except with sticks (one more than there are sticks) and "
        "cowries (twice as many as there are cowries). With six cowries it counts 25, and a throw "
        "with one face up counts 10.",
        Table(FACE, FACE, "{ 0 = 5 }"),
        such_as=[{0: 6}, {2: 5}],
    )
    marked_score: int | None = option(
        None,
        "Marks one of the lots. A throw in which only that lot is face up counts this much.",
        Maybe(FACE),
        such_as=[-1, 6],
    )
    split_dice: bool = option(
        False,
        "Whether each of two dice is a move of its own, played in either order.\n\n"
        'It needs two dice, such as die = "2d6".',
    )
    doubles_use_bottoms: bool = option(
        False,
        "Whether doubles also give the faces underneath to a player whose base is empty.\n\n"
        "A double 2 then gives moves of 2, 2, 5 and 5. It needs split_dice.",
    )
    six_counts_when_all_out: int | None = option(
        None,
        "How far a six moves for a player whose base is empty.",
        Maybe(Whole(1, LARGEST_ROLL)),
        such_as=[1, 7],
    )

    # Rolling again.

    extra_roll_on: tuple[int, ...] = option(
        (),
        'The rolls that earn another roll. "A six", in any rule, means one of these.',
        _ROLLS,
        such_as=[[], [3], [1, 6], [2, 4]],
    )
    extra_roll_on_doubles: bool = option(
        False,
        "Whether doubles earn another roll, and count as a six.\n\nIt needs two dice.",
    )
    extra_roll_on_either_die: bool = option(
        False, "Whether extra_roll_on looks at each of two dice, instead of their total."
    )
    three_sixes: ThirdSix = option(
        "allow",
        'What the third six in a row does. "allow" plays it as usual. The other values forfeit it '
        'and end the turn. "skip" does no more. "undo" also takes back the first two moves. '
        '"restart" sends the player\'s unfinished pieces to base, "last_to_base" only the one '
        'that moved last, and "leader_to_base" only the furthest.\n\n'
        'Any roll that is not a six ends the run. If two pieces are equally far, "leader_to_base" '
        "sends the one with the lower number.",
    )
    keep_rolls: tuple[int, ...] = option(
        (),
        "The rolls after which a player throws again before moving, and then plays all the throws "
        "in any order.\n\n"
        "A throw that a move earns is then made at once, and joins those that are left.",
        _ROLLS,
        such_as=[[3], [4, 6]],
    )

    # Coming on.

    entry_rolls: tuple[int, ...] = option(
        (),
        "The rolls that bring a piece on. If the list is empty, any roll does.\n\n"
        "A bonus or a kept roll that is in the list brings a piece on too. But it is only a "
        "number of steps, so it never counts as doubles or as the face of one die. The exception "
        "is under split_dice or keep_rolls, where a number that equals one just thrown is played "
        "as that throw is.",
        _FORWARD_ROLLS,
        such_as=[[], [2], [3], [1, 6], [2, 4]],
    )
    entry_on_doubles: bool = option(
        False,
        "Whether doubles bring a piece on. If entry_rolls is empty, nothing else does.\n\n"
        "It needs two dice.",
    )
    entry_on_either_die: bool = option(
        False, "Whether entry_rolls looks at each of two dice, instead of their total."
    )
    entry_by_sum: bool = option(
        False,
        "Whether two split dice may be added up to bring a piece on.\n\n"
        "For example, a 1 and a 4 will do when it takes a 5. If entry_rolls is empty, any two "
        "will do. It needs split_dice.",
    )
    entry_walks: bool = option(
        False,
        "Whether a piece that comes on moves its whole roll, instead of stopping on its start "
        "square.",
    )
    entry_stops: bool = option(
        False,
        "Whether a piece stops on its start square even when any roll brings it on.\n\n"
        "Otherwise, with no entry_rolls, a piece comes on by moving its whole roll.",
    )
    entry_tries: int = option(
        1,
        "How many tries a player with no piece in play gets, each turn, to bring one on.\n\n"
        "A piece is in play unless it is in base or home. A roll uses up a try only if no piece "
        'moved, and a six uses none. With Ludo\'s finish = "column", pieces that are packed '
        "against the end of the column count as home.",
        Whole(1, 100),
        such_as=[2, 3],
    )
    first_piece_free: bool = option(
        False, "Whether any roll brings a piece on while all of a player's pieces are in base."
    )
    opening_rolls: Mapping[str, int | str] = option(
        FrozenMap(),
        'Rolls that take a piece from base straight to a square: { 6 = 10 }, or for two dice { "3 '
        '6" = 26 }.\n\n'
        "A roll that was kept does so when it is played. A bonus does not, unless keep_rolls is "
        "set and the bonus equals a roll that is kept or was thrown last.",
        Table(WrittenRoll(), OneCell(), '{ "3 6" = 26 }'),
        such_as=[{2: 5}, {"1 2": 3}],
    )
    opening_on_any_count: bool = option(
        False,
        "Whether, after an opening roll, a bonus or a kept roll leads to the same square.\n\n"
        "So does a bonus of as many steps as an opening roll. Version 0.3.0 ruled this way, so its "
        "saves open with this key.",
    )

    # Meeting.

    landing: Literal["share", "capture", "swap", "stay", "bump"] = option(
        "share",
        'What landing on an opponent does. With "share", both stay. "capture" sends the opponent '
        'back, and "bump" does so after any question is answered. "swap" puts the opponent where '
        'the mover came from. "stay" forbids the move.\n\n'
        'On a square that asks a question, "capture" acts before the question, and again wherever '
        'the answer leads. "bump" waits for the answer, so nobody can land on such a square while '
        'it is full. "bump" also acts after every house rule.\n\n'
        '"swap" sends the opponent to base if the mover came from base, or from a cell that is '
        "not on the opponent's route. The square on which the opponent is put does not act. A "
        "swap is not a capture, and earns nothing.\n\n"
        'Under "stay", safe squares, traps and home have room for everyone.',
    )
    captured_to: int = option(
        0,
        "The position to which a captured piece goes back.\n\n"
        "A piece that had not got past this position goes to base. The square holds any number of "
        "pieces, and one that is put there captures nothing. A third six still sends pieces to "
        "base.",
        such_as=[1, 3],
    )
    safe_start: bool = option(
        False, "Whether a piece is safe from capture on its own start square."
    )
    safe_landing: Literal["share", "barred", "sent_back"] = option(
        "share",
        'What landing on a safe opponent does. With "share", both stay. "barred" forbids the '
        'move. "sent_back" sends the mover back, as if captured.',
    )
    entry_capture: Literal["normal", "always", "when_full"] = option(
        "normal",
        'What a piece captures as it comes on. "normal" is as on any move. "always" captures even '
        'safe opponents. "when_full" captures the opponent who arrived last, if the square is at '
        "its square_limit.\n\n"
        "In a state made by setup, the higher-numbered players and pieces count as having arrived "
        "later.",
    )
    square_limit: int | None = option(
        None,
        "The most pieces that one square can hold.",
        Maybe(Whole(1, 64)),
        such_as=[1, 2, 2, 3],
    )
    blocks: Literal["wall", "safe", "none", "barrier", "strong"] = option(
        "none",
        "The power of a block, which is two or more of one player's pieces on a square. Opponents "
        'cannot land on a "safe" block. They cannot land on or pass a "wall". A "barrier" stops '
        'its owner too. A "strong" block sends back an opponent who lands on it. "none" turns '
        "blocks off.\n\n"
        'A "barrier" also stops partners. It is the only kind of block that pieces make where '
        "they are safe from capture.",
    )
    blocks_move_together: bool = option(
        True,
        "Whether two pieces that share a square may meet again on another during one roll.\n\n"
        "Even if it is false, two pieces may come on, or go home, in one roll.",
    )
    no_passing: Literal["none", "own", "any"] = option(
        "none",
        'Which pieces cannot be overtaken: "none", the player\'s "own", or "any".\n\n'
        "It is about the squares that a piece walks over, in either direction, and not the one on "
        "which it lands. A jump overtakes nobody.",
    )

    # Choosing a move.

    move_together: bool = option(False, "Whether a player's pieces on one square move as one.")
    each_piece_moves: bool = option(
        False,
        "Whether legal_moves lists a move for each of a player's pieces in one place, or only for "
        "the first.",
    )
    may_pass: bool = option(False, "Whether a player may pass, even if a piece could move.")
    must: tuple[Duty, ...] = option(
        (),
        'The moves that are compulsory when possible, most pressing first: "enter"; "capture"; '
        '"clear_start", to leave the start square while a piece is in base; "open_block", to '
        'break up a block with a six; "short_cut", to take the shortest open way from a fork.\n\n'
        'The first duty that can be met decides. "open_block" applies only to the first move of a '
        'six. "short_cut" applies only to a piece that moves from a fork, so the player is free '
        "to move another piece.",
    )

    # Special squares.

    chain_effects: bool = option(
        False,
        "Whether a special square, snake or ladder acts on a piece that another one sent "
        "there.\n\n"
        "The chain stops at a square that has already acted, unless the piece has since turned "
        "round.",
    )
    capture_at_every_stop: bool = option(
        False,
        "Whether a piece also captures on a square that sends it elsewhere.",
    )
    right_answer_percent: int = option(
        50,
        "The chance, in percent, that a bot answers a square's question correctly. The odds "
        "assume the same of people.",
        Whole(1, 99),
        such_as=[1, 33, 80, 99],
    )

    # Rewards.

    extra_roll_on_capture: bool = option(False, "Whether a capture earns another roll.")
    extra_roll_on_home: bool = option(False, "Whether bringing a piece home earns another roll.")
    capture_bonus: int = option(
        0,
        "The length of a bonus move, for any one piece, that a capture earns.\n\n"
        "A move earns it once, however many pieces it captures.",
        _BONUS,
        such_as=[2, 7],
    )
    home_bonus: int = option(
        0,
        "The length of a bonus move that bringing a piece home earns.\n\n"
        "Any one piece may take it.",
        _BONUS,
        such_as=[1, 5],
    )
    rewards_at_questions: bool = option(
        False,
        "Whether a capture earns its roll or bonus even on a square that asks a question.",
    )

    # Finishing.

    capture_before_home: bool = option(
        False,
        "Whether a player's pieces keep going round until that player has captured.\n\n"
        "A lap ends on the last square that a route shares with another, or where the board's lap "
        "says. If a third six undoes the first capture, the way home closes again. In a state "
        "made by setup, a player with a piece on the way home counts as having captured.\n\n"
        "In Ludo, a piece that goes round again has negative progress between its column and its "
        "start square, so it goes 51, -1, 1. Such a piece counts as behind the others.",
    )
    overshoot: Literal["win", "stay", "bounce"] = option(
        "win",
        'What a roll past home does. With "win", the piece is home. With "stay", it cannot move. '
        'With "bounce", it walks back by what is left over.\n\n'
        "In Ludo, a piece never bounces out of its home column.",
    )
    finish_rolls: tuple[int, ...] = option(
        (),
        "The rolls that always take a piece home from one step away.\n\n"
        "They do so whatever overshoot says.",
        _FORWARD_ROLLS,
        such_as=[[2], [4, 6]],
    )
    pieces_to_win: int | None = option(
        None,
        "How many pieces a player must bring home, if not all.\n\n"
        "If the others play on, the remaining pieces of a player who has finished go to base.",
        Maybe(Whole(1, MOST_PIECES)),
        such_as=[1, 2],
    )
    play_on: bool = option(False, "Whether the others play on for places once someone has won.")

    _bump: bool | None = spelling("bump")
    _max_players: int | None = spelling("max_players")
    _bump_means: ClassVar[str] = "capture"

    def __attrs_post_init__(self) -> None:
        spellings.rewrite_arguments(self)
        make_canonical(self, "rules.")

    @property
    def bump(self) -> bool:
        """Whether landing on an opponent sends it back."""
        return self.landing in ("bump", "capture")

    @property
    def max_players(self) -> int | None:
        """The most that `players` names."""
        return max(self.players, default=None)
