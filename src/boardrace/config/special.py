"""A special square, as a file or a program gives it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, TypeAlias

import attrs

from boardrace.config.builder import build_config
from boardrace.config.options import Afresh, KeyByKey, make_canonical, option, section_of
from boardrace.config.report import Conflict, Report, fold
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
    Colour,
    Maybe,
    Text,
    Unreadable,
    Whole,
    entries,
    items,
    read_square,
)
from boardrace.core.errors import ConfigError, Problem
from boardrace.core.frozen_map import FrozenMap
from boardrace.languages.text import brief, either

MOST_SPECIAL = 5_000
TOO_MANY = f"the special squares are past the limit of {MOST_SPECIAL:,}"

Written: TypeAlias = tuple[str, object, object]
"""A place in a file, the square that it names, and that square's keys."""


@attrs.frozen(kw_only=True)
class SpecialSquare:
    """One entry of `[board.special]`. It may send a token somewhere, and give or cost a turn.

    Attributes:
        key_aliases: Other names that a file may give its keys, each with the key that it means.

    Raises:
        ConfigError: A value is out of range, two effects clash, or an answer has no question.

    Examples:
        >>> rules = boardrace.load({"squares": 30, "special": {7: {"miss_turns": 1}}})
        >>> rules.config.board.special[7] == SpecialSquare(miss_turns=1)
        True
    """

    label: str | None = option(None, "Words to show on the square.", Maybe(Text(100)))
    colour: str | None = option(None, "The colour of the square.", Maybe(Colour()))
    go_to: int | None = option(
        None,
        "The square to which a token that lands here is sent. 0 takes it off the board.",
        Maybe(Whole()),
    )
    move: int | None = option(
        None,
        "How many squares a token that lands here moves on. A negative number moves it back.",
        Maybe(Whole()),
    )
    miss_turns: int | None = option(
        None,
        "How many turns a player who lands here misses. Their turn also ends at once, even "
        "after a six.",
        Maybe(Whole(1, 9)),
    )
    roll_again: bool = option(False, "Whether a player who lands here rolls again.")
    question: str | None = option(
        None,
        "A question for a player who lands here. They get the square's ladder or good effect "
        "only after a right answer, and its snake or bad effect only after a wrong one.",
        Maybe(Text(1000)),
    )
    answer: str | None = option(
        None,
        "The answer to the question. The terminal shows it once the player has tried, and a PDF "
        "lists it in an answer key. It is never on the board or the rule sheet.",
        Maybe(Text(1000)),
    )

    key_aliases: ClassVar[Mapping[str, str]] = KEYS

    def __attrs_post_init__(self) -> None:
        make_canonical(self)
        for key in ("label", "question", "answer"):
            object.__setattr__(self, key, getattr(self, key) or None)
        for clash in (("go_to", "move"), ("miss_turns", "roll_again")):
            if {*clash} <= {*effects_of(self)}:
                raise ConfigError(f"it has {either(clash, 'and')}; a square can have only one")
        if self.answer and not (self.question or self.label):
            raise ConfigError("it has an answer but no question; give it one, or remove the answer")


def effects_of(special: SpecialSquare) -> list[str]:
    found = [key for key in ("go_to", "move", "miss_turns") if getattr(special, key) is not None]
    return [*found, "roll_again"] if special.roll_again else found


def destination_of(special: SpecialSquare, square: int) -> int | None:
    return special.go_to if special.move is None else square + special.move


def special_problems(
    squares: int, jumps: Mapping[int, int], special: Mapping[int, SpecialSquare]
) -> Iterator[Problem]:
    for square, entry in special.items():
        place, effects = f"board.special.{square}", effects_of(entry)
        end = destination_of(entry, square)
        if not 1 <= square <= squares:
            yield Conflict(place, f"the squares run from 1 to {squares}", "board.squares")
        elif square == squares and (effects or entry.question):
            message = f"{square} is the last square, which can have no effect and no question"
            yield Conflict(place, message, "board.squares")
        elif end is not None and square in jumps:
            kind = "ladder" if jumps[square] > square else "snake"
            yield Problem(place, f"a {kind} starts on {square}, so it cannot have {effects[0]} too")
        elif end == square:
            yield Problem(place, f"{effects[0]} leaves the token where it is; remove it")
        elif end is not None and not 0 <= end <= squares:
            message = f"{effects[0]} leads to {end}, but it must end from 0 to {squares}"
            yield Conflict(place, message, "board.squares")


@attrs.frozen
class SpecialMap(KeyByKey):
    """Reads `special`: a table of keys for each square.

    Attributes:
        kind: The class of a square.
        squares_in: The squares that one key names. By default, one number.
        order: What to sort them by.
    """

    kind: type[SpecialSquare] = SpecialSquare
    squares_in: Callable[[object], Iterable[Any]] | None = None
    order: Callable[[Any], Any] = int

    def read(self, value: object) -> FrozenMap[Any, Any]:
        found, _, problems = self.read_written(written_squares(value, "special"))
        if problems:
            raise Unreadable(". Also, ".join(map(str, problems[:10])))
        blank, squares = self.kind(), sorted(found, key=self.order)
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
                squares = list(self.squares_in(key)) if self.squares_in else [read_square(key)]
                for square in (square for square in squares if square in places):
                    raise Unreadable(f"square {square} is given twice; put its keys together")
                places |= dict.fromkeys(squares, place)
                found |= dict.fromkeys(squares, self._one(entry))
            except Unreadable as error:
                problems.append(Problem(place, str(error)))
            except ConfigError as error:
                problems += [Problem(place, str(problem)) for problem in error.problems]
        return found, places, problems

    def schema(self) -> dict[str, Any]:
        names = {} if self.squares_in else {"propertyNames": {"pattern": "^[1-9][0-9]*$"}}
        each = object_schema(section_of(self.kind), None)
        return {"type": "object", **names, "additionalProperties": each}

    def _one(self, entry: object) -> SpecialSquare:
        if isinstance(entry, self.kind):
            return entry
        if isinstance(entry, SpecialSquare):
            return self.kind(**attrs.asdict(entry))
        if faults := key_faults(entry):
            raise ConfigError([Problem(key, fix) for key, fix in faults.items()])
        by_name = self.squares_in is not None
        keys = [(key, plain_value(fold(brief(key)), each, by_name)) for key, each in keys_of(entry)]
        built: SpecialSquare = build_config(self.kind, [(keys, Report(None))])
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
