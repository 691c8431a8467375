"""A special square, as a file or a program gives it."""

from collections.abc import Mapping, Sequence
from itertools import combinations, product
from typing import Any, ClassVar, TypeAlias

import attrs

from boardrace.config import limits
from boardrace.config.builder import build_config
from boardrace.config.cells import HOME, NEXT, OneCell, SomeCells, cells_in, in_order, numbers_in
from boardrace.config.options import Afresh, KeyByKey, make_canonical, option, section_of
from boardrace.config.report import Report, fold
from boardrace.config.schema import object_schema
from boardrace.config.special_spelling import (
    KEYS,
    SQUARE_WORDS,
    key_faults,
    keys_of,
    listed_squares,
    plain_value,
)
from boardrace.config.values import (
    Choice,
    Colour,
    Maybe,
    Several,
    Table,
    Text,
    Unreadable,
    Whole,
    entries,
    items,
    number_in,
)
from boardrace.core.errors import ConfigError, Problem, SetupError
from boardrace.core.frozen_map import FrozenMap
from boardrace.core.json_values import Json, frozen_json
from boardrace.core.question import RIGHT, WRONG
from boardrace.languages.text import brief, either

MOST_SPECIAL = 5_000
TOO_MANY = f"the special squares are past the limit of {MOST_SPECIAL:,}"

Written: TypeAlias = tuple[str, object, object]
"""A place in a file, the square that it names, and that square's keys."""


ICON_NAMES = (
    *("star", "cross", "rosette", "eyes", "dots", "goose"),
    *("bridge", "inn", "well", "maze", "prison", "skull"),
)
_WAYS_ON = ("go_to", "move", "move_again")
_HOLDS = ("trap", "freed_by_passing")
_CLASHES = (
    *combinations(_WAYS_ON, 2),
    *product(_HOLDS, (*_WAYS_ON, "question")),
    ("move_again", "question"),
    ("miss_turns", "roll_again"),
)
_BY_ANSWER = ("if_right", "if_wrong")
_EFFECTS = (*_WAYS_ON, "miss_turns", "roll_again", *_HOLDS, "must_stop", "exits", *_BY_ANSWER)
_ROLL = Whole(-limits.LARGEST_ROLL, limits.LARGEST_ROLL)


class _Data:
    def read(self, value: object) -> Json:
        try:
            return None if value is None else frozen_json(value, "it")
        except SetupError as error:
            raise Unreadable(str(error).removesuffix(".")) from None

    def schema(self) -> dict[str, Any]:
        return {}


class _Question:
    _words = Maybe(Text(1000))

    def read(self, value: object) -> str | bool | None:
        return value if isinstance(value, bool) else self._words.read(value)

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [*self._words.schema()["anyOf"], {"type": "boolean"}]}


@attrs.frozen(kw_only=True)
class AnswerEffect:
    """What one answer does on a square: its `if_right` or `if_wrong`.

    Attributes:
        go_to: As on a `SpecialSquare`.
        move: As on a `SpecialSquare`.
        miss_turns: As on a `SpecialSquare`.
        roll_again: As on a `SpecialSquare`.

    Examples:
        >>> rules = boardrace.load({"special": {7: {"question": "7 x 8?", "if_wrong": -2}}})
        >>> rules.config.board.special[7].if_wrong == AnswerEffect(move=-2)
        True
    """

    go_to: int | str | None = None
    move: int | None = None
    miss_turns: int | None = None
    roll_again: bool = False

    @classmethod
    def _of(cls, square: "SpecialSquare") -> "AnswerEffect":
        return cls(**{key: getattr(square, key) for key in attrs.fields_dict(cls)})

    def _as_square(self) -> "SpecialSquare":
        return SpecialSquare(**attrs.asdict(self))


class _Effect:
    def read(self, value: object) -> AnswerEffect | None:
        if value is None:
            return None
        if isinstance(value, AnswerEffect):
            value = attrs.asdict(value)
        elif (steps := number_in(plain_value("move", value))) is not None:
            value = {"move": steps} if steps else {}
        try:
            square = _square_of(value, by_name=True)
        except ConfigError as error:
            raise Unreadable(". Also, ".join(map(str, error.problems))) from None
        if (effect := AnswerEffect._of(square))._as_square() != square:
            raise Unreadable(f"it can have only {either(attrs.fields_dict(AnswerEffect))}")
        return None if effect == AnswerEffect() else effect

    def schema(self) -> dict[str, Any]:
        options = section_of(SpecialSquare).options
        keys = {key: options[key].reader.schema() for key in attrs.fields_dict(AnswerEffect)}
        table = {"type": "object", "properties": keys, "additionalProperties": False}
        return {"anyOf": [table, {"type": ["integer", "null"]}]}


@attrs.frozen(kw_only=True)
class SpecialSquare:
    """One entry of `[board.special]`: what a square shows, and what it does to a piece.

    Attributes:
        key_aliases: Other names that a file may give its keys, each with the key that it means.

    Raises:
        ConfigError: A value is out of range, two effects clash, or an answer has no question.

    Examples:
        >>> rules = boardrace.load({"squares": 30, "special": {7: {"miss_turns": 1}}})
        >>> rules.config.board.special[7] == SpecialSquare(miss_turns=1)
        True
    """

    label: str | None = option(
        None, "Words to show on the square.", Maybe(Text(100)), such_as=["Rain & <wind>"]
    )
    colour: str | None = option(
        None,
        'The square\'s colour, such as "#cde4f5" or "gold".',
        Maybe(Colour()),
        such_as=["#cde4f5"],
    )
    icon: str | None = option(None, "A picture to show on the square.", Maybe(Choice(ICON_NAMES)))
    go_to: int | str | None = option(
        None,
        'Sends a piece to this square, to "home", or with 0 to base.\n\n'
        '"start" also means 0, unless a cell has that name.',
        Maybe(OneCell()),
        such_as=[0, 1, 3, 6, 9, HOME],
    )
    via: tuple[int | str, ...] = option(
        (),
        "The squares on which the piece lands, and captures, on its way to go_to.\n\n"
        "It captures on this square and at go_to as well. The effects of the stops do not act. A "
        "block that cannot be landed on bars a stop, but nothing else there refuses the piece or "
        "sends it back.",
        SomeCells(),
        such_as=[[2], [5, 7]],
    )
    move: int | None = option(
        None,
        "Moves a piece this many squares on, or back if negative.\n\n"
        "At a fork, the piece goes straight on.",
        Maybe(Whole()),
        such_as=[-2, -1, 1, 3],
    )
    move_again: bool = option(
        False,
        "Whether a piece goes as far again, in the same direction.\n\n"
        'If the second walk would pass a must_stop square, or pass home under overshoot = "stay", '
        "the piece stays where it is.",
    )
    miss_turns: int | None = option(
        None,
        "How many turns the player misses.\n\n"
        "Their present turn also ends at once, even after a six. Being captured does not cancel a "
        "missed turn. If every player has a turn to miss, those turns simply go by.",
        Maybe(Whole(1, 9)),
        such_as=[1, 2, 9],
    )
    roll_again: bool = option(False, "Whether the player rolls again.")
    safe: bool = option(False, "Whether a piece here is safe from capture.")
    trap: bool = option(
        False,
        "Whether a piece can leave only while another is here too.\n\n"
        "A player who has no other piece to move gets no turn. The other piece may be the "
        "player's own. Nobody is captured in a trap, except by entry_capture, and safe_landing "
        "never keeps a rescuer out.",
    )
    freed_by_passing: bool = option(
        False,
        "Whether a piece is held here until another lands here or walks past.\n\n"
        "The other piece may be the player's own, but a jump over the square frees nobody. A "
        "freed piece stays free until it leaves. In other respects the square is a trap.",
    )
    must_stop: bool = option(
        False,
        "Whether a piece must land here before it can go further.\n\n"
        "It cannot play a roll that would walk it past. A jump, a bounce or a step back may still "
        "pass the square.",
    )
    exits: Mapping[int, int | str] = option(
        FrozenMap(),
        'The only rolls that move a piece from here, and where each leads: { 1 = "next", 6 = 40 '
        "}.\n\n"
        'A roll may lead to a square, to "next" or to "home". Only an exit to the next square is '
        "a walk, after which that square acts. If that square has move_again, the piece then goes "
        "as far as the roll.",
        Table(_ROLL, OneCell(), '{ 1 = "next", 6 = 40 }'),
        such_as=[{1: NEXT}, {1: 9, 2: NEXT, 3: 0}],
    )
    question: str | bool | None = option(
        None,
        "A question to ask, or `true` for one from the bank. A right answer earns the square's "
        "good effect, or avoids its bad one.\n\n"
        "A ladder is good, and a snake is bad. If a square has several effects, the direction in "
        "which it sends the piece decides.",
        _Question(),
        such_as=["Is 7 < 8?"],
    )
    answer: str | None = option(
        None,
        "The answer, which is shown once the player has tried.\n\n"
        "A PDF lists it in an answer key. It is never on the board or the rule sheet.",
        Maybe(Text(1000)),
        such_as=["Yes"],
    )
    if_right: AnswerEffect | None = option(
        None,
        "What a right answer does: a number of squares to move, or a table with go_to, `move`, "
        "miss_turns or roll_again.",
        _Effect(),
        such_as=[2, {"roll_again": True}, {"go_to": 6}],
    )
    if_wrong: AnswerEffect | None = option(
        None,
        "Likewise, what a wrong answer does.",
        _Effect(),
        such_as=[-1, {"miss_turns": 1}, {"go_to": 0}],
    )
    seats: tuple[int, ...] = option(
        (),
        "The seats, counted from 1, for which the square acts, if not all.\n\n"
        "For the other seats it has no effect, no question and no safety, and a snake or ladder "
        "that starts on it does nothing.",
        Several(Whole(1, limits.PLAYERS), as_set=True),
        such_as=[[1], [2], [1, 2]],
    )
    data: Json = option(
        None,
        "Your own JSON, which the event `LandedOn` hands back to your program.\n\n"
        "It is never shown to players.",
        _Data(),
        such_as=[0, {"shop": ["boots", 1.5], "Move": None}],
    )

    key_aliases: ClassVar[Mapping[str, str]] = KEYS

    def __attrs_post_init__(self) -> None:
        make_canonical(self)
        for key in ("label", "question", "answer"):
            object.__setattr__(self, key, getattr(self, key) or None)
        given = {*effects_of(self), "question"} if self.question else {*effects_of(self)}
        for clash in filter(given.issuperset, _CLASHES):
            raise ConfigError(f"it has {either(clash, 'and')}; a square can have only one")
        if self.via and self.go_to is None:
            raise ConfigError("it has via but no go_to; give the last stop as go_to")
        if self.answer and not (self.question or self.label):
            raise ConfigError("it has an answer but no question; give it one, or remove the answer")
        if self.answer and self.question is True:
            raise ConfigError("its questions come from the bank with their answers; remove answer")
        for key in given.intersection(_BY_ANSWER):
            if not self.question:
                raise ConfigError(
                    f"it has {key} but no question; add question = true, or its words"
                )
            for own in sorted(given.intersection((*_WAYS_ON, "miss_turns", "roll_again"))):
                raise ConfigError(f"it has {own} and {key}; put {own} under if_right or if_wrong")


def effects_of(special: SpecialSquare) -> list[str]:
    """The keys by which a square moves a piece, holds it, or changes whose roll is next."""
    # A `go_to` or a `move` of 0 is set too.
    return [key for key in _EFFECTS if (value := getattr(special, key)) or type(value) is int]


def leads_on(special: SpecialSquare) -> bool:
    """Whether a piece that lands here goes somewhere else."""
    return special.go_to is not None or special.move is not None or special.move_again


def after_answers(special: SpecialSquare) -> dict[str, SpecialSquare]:
    """For each answer that has an effect of its own, the square as it then acts."""
    effects = {RIGHT: special.if_right, WRONG: special.if_wrong}
    return {answer: effect._as_square() for answer, effect in effects.items() if effect}


def with_answers(special: SpecialSquare, after: Mapping[str, SpecialSquare]) -> SpecialSquare:
    """The square with these in place of what `after_answers` gives."""
    effects = {answer: AnswerEffect._of(square) for answer, square in after.items()}
    return attrs.evolve(special, if_right=effects.get(RIGHT), if_wrong=effects.get(WRONG))


def without_data(special: SpecialSquare) -> SpecialSquare:
    """The square as players know it."""
    return special if special.data is None else attrs.evolve(special, data=None)


def is_trap(special: SpecialSquare) -> bool:
    return special.trap or special.freed_by_passing


@attrs.frozen
class SpecialMap(KeyByKey):
    """Reads `special`: a table of keys for each square.

    Attributes:
        by_name: Whether squares may have names, and not only numbers.
    """

    by_name: bool = False

    def read(self, value: object) -> FrozenMap[Any, Any]:
        found, _, problems = self.read_written(written_squares(value, "special"))
        if problems:
            raise Unreadable(". Also, ".join(map(str, problems[:10])))
        blank, squares = SpecialSquare(), sorted(found, key=in_order if self.by_name else int)
        return FrozenMap((at, found[at]) for at in squares if found[at] != blank)

    def read_each(self, value: object, key: str, report: Report) -> Mapping[Any, object]:
        """`respell` has read the squares. One with no keys takes the place of an inherited one."""
        return value if isinstance(value, dict) and value else Afresh()

    def whole(self, members: Mapping[Any, object]) -> Mapping[Any, object]:
        return members

    def keys_beside(self) -> dict[str, dict[str, object]]:
        doc = "Whether to keep the special squares of the config that this one extends."
        return {"inherit_special": {"type": "boolean", "default": True, "description": doc}}

    def read_written(
        self, written: Sequence[Written]
    ) -> tuple[dict[Any, SpecialSquare], dict[Any, str], list[Problem]]:
        """The squares that can be read, where each was written, and the problems of the others."""
        if len(written) > MOST_SPECIAL:
            raise Unreadable(TOO_MANY)
        found: dict[Any, SpecialSquare] = {}
        places: dict[Any, str] = {}
        problems = []
        for place, key, entry in written:
            if len(places) > MOST_SPECIAL:
                raise Unreadable(TOO_MANY)
            try:
                if key is None or (isinstance(key, str) and fold(key) in (*KEYS, *SQUARE_WORDS)):
                    raise Unreadable('say which square this is, as in 8 = { label = "Rain!" }')
                squares = cells_in(key) if self.by_name else numbers_in(key)
                for square in (square for square in squares if square in places):
                    raise Unreadable(f"square {square} is given twice; put its keys together")
                places |= dict.fromkeys(squares, place)
                found |= dict.fromkeys(squares, _square_of(entry, self.by_name))
            except Unreadable as error:
                problems.append(Problem(place, str(error)))
            except ConfigError as error:
                problems += [Problem(place, str(problem)) for problem in error.problems]
        return found, places, problems

    def schema(self) -> dict[str, Any]:
        names = {} if self.by_name else {"propertyNames": {"pattern": "^[0-9]+([ -][0-9]+)*$"}}
        each = object_schema(section_of(SpecialSquare), None)
        return {"type": "object", **names, "additionalProperties": each}


def _square_of(entry: object, by_name: bool) -> SpecialSquare:
    if isinstance(entry, SpecialSquare):
        return entry
    if faults := key_faults(entry):
        raise ConfigError([Problem(key, fix) for key, fix in faults.items()])
    keys = [(key, plain_value(fold(brief(key)), each, by_name)) for key, each in keys_of(entry)]
    built: SpecialSquare = build_config(SpecialSquare, [(keys, Report(None))])
    return built


def written_squares(value: object, place: str) -> list[Written]:
    """The entries of a table of squares, or of a list of tables that each name their square."""
    if len(items(value) or entries(value) or ()) > MOST_SPECIAL:
        raise Unreadable(TOO_MANY)
    if (listed := listed_squares(() if value is None else value)) is not None:
        return [(place + item, square, entry) for item, square, entry in listed]
    if (pairs := entries(value)) is None:
        example = '8 = { label = "Rain!", miss_turns = 1 }'
        raise Unreadable(f"expected squares with keys, such as {example}, not {brief(value)}")
    return [(f"{place}.{brief(key).strip(chr(39))}", key, entry) for key, entry in pairs]
