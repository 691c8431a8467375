"""What a race throws: the dice of the other games, lots with two sides, or faces with weights."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product
from math import comb
from typing import Any, NamedTuple

import attrs

from boardrace.config.report import Conflict
from boardrace.config.values import Unreadable, Whole, entries, items, number_in
from boardrace.core.die import Die, Pair, Roll, faces_of, is_doubles, total
from boardrace.core.errors import Problem
from boardrace.core.frozen_map import FrozenMap
from boardrace.games import common, dice
from boardrace.games.race.cells import Cell, OneCell, cell_of
from boardrace.languages.sentences import joined, say, say_count
from boardrace.languages.text import brief, either
from boardrace.race import Dice, Lots

FACE = Whole(-common.LARGEST_ROLL, common.LARGEST_ROLL)
_WEIGHT = Whole(1, 1_000_000)

_LOTS = re.compile(
    r"(\d{1,9}) *(binary|stick|cowr[iy]|coin)e?s?(?: +(?:dice|die|lots?|shells?))?", re.IGNORECASE
)
_KINDS = {
    "binary": "binary",
    "stick": "sticks",
    "cowri": "cowries",
    "cowry": "cowries",
    "coin": "coins",
}


class DieReader:
    def read(self, value: object) -> Any:
        if isinstance(value, str) and (match := _LOTS.fullmatch(value.strip())):
            return f"{Whole(1, common.MOST_DICE).read(match[1])} {_KINDS[match[2].casefold()]}"
        if entries(value) is not None:
            if not (weights := Numbers(FACE, _WEIGHT).read(value)):
                raise Unreadable("a die needs a face, with its weight, such as { 1 = 3, 2 = 1 }")
            return weights
        faces = items(value)
        if faces and len(faces) <= common.MOST_FACES and min(map(FACE.read, faces)) < 1:
            return FrozenMap(sorted(Counter(map(FACE.read, faces)).items()))
        try:
            return common.DIE.read(value)
        except Unreadable as error:
            if "is not a die" not in str(error):
                raise
            others = '"4 binary", "4 sticks", "6 cowries", or faces with weights ({ 1 = 3, 2 = 1 })'
            raise Unreadable(f"{error}; or {others}") from None

    def schema(self) -> dict[str, Any]:
        lots = {
            "type": "string",
            "pattern": f"^([1-9]|10) ({'|'.join(dict.fromkeys(_KINDS.values()))})$",
        }
        return {"anyOf": [*common.DIE.schema()["anyOf"], lots, Numbers(FACE, _WEIGHT).schema()]}


@attrs.frozen
class Numbers:
    """Reads a table from numbers to numbers."""

    keys: Whole
    values: Whole

    def read(self, value: object) -> FrozenMap[int, int]:
        if (pairs := entries({} if value is None else value)) is None:
            raise Unreadable(
                f"expected numbers with numbers, such as {{ 0 = 5 }}, not {brief(value)}"
            )
        found = {self.keys.read(key): self.values.read(each) for key, each in pairs}
        if len(found) < len(pairs):
            raise Unreadable("a number is given twice; keep one of them")
        return FrozenMap(sorted(found.items()))

    def schema(self) -> dict[str, Any]:
        return {"type": "object", "additionalProperties": self.values.schema()}


class OpeningRolls:
    """Reads `opening_rolls`. A roll is kept as text: `"9"`, or `"3 6"` for two dice."""

    def read(self, value: object) -> FrozenMap[str, Cell]:
        if (pairs := entries({} if value is None else value)) is None:
            raise Unreadable(
                f'expected rolls with cells, such as {{ "3 6" = 26 }}, not {brief(value)}'
            )
        found = {self._roll(roll): cell_of(cell) for roll, cell in pairs}
        if len(found) < len(pairs):
            raise Unreadable("a roll is given twice; keep one of them")
        return FrozenMap(sorted(found.items()))

    def _roll(self, roll: object) -> str:
        text = roll if isinstance(roll, str) else brief(roll)
        faces = [roll] if number_in(roll) is not None else re.findall(r"\d+", text[:100])
        if len(faces) not in (1, 2):
            raise Unreadable(f'{brief(roll)} is not a roll; write a number, or two as in "3 6"')
        return " ".join(map(str, sorted(map(FACE.read, faces))))

    def schema(self) -> dict[str, Any]:
        return {"type": "object", "additionalProperties": OneCell().schema()}


def roll_of(written: str) -> Roll:
    faces = tuple(map(int, written.split()))
    return faces if faces[1:] else faces[0]


def lots_of(die: object) -> tuple[int, str] | None:
    """How many, and of what kind, if it is lots that are thrown."""
    if not isinstance(die, str) or " " not in die:
        return None
    number, kind = die.split()
    return int(number), kind


def scores_of(keys: Any) -> dict[int, int]:
    """What each throw counts, where that is not its own number."""
    number, kind = lots_of(keys.die) or (0, "")
    usual = {
        "sticks": {0: number + 1},
        "cowries": {0: 25, 1: 10} if number == 6 else {0: 2 * number},
    }
    return {throw: n for throw, n in {**usual.get(kind, {}), **keys.scores}.items() if n != throw}


def _throws(die: Any) -> Mapping[Any, Any]:
    if lots := lots_of(die):
        return {up: comb(lots[0], up) for up in range(lots[0] + 1)}
    return die if isinstance(die, Mapping) else common.die_from(die)


def _shows_both_dice(keys: Any) -> bool:
    return bool(dice.pair_keys(keys)) or any(" " in roll for roll in keys.opening_rolls)


def die_of(keys: Any) -> Die:
    if _shows_both_dice(keys):
        faces = range(1, dice.sides_of_pair(keys.die) + 1)
        return Pair(tuple(sorted(pair)) for pair in product(faces, faces))
    weights = Counter[int]()
    for fall in _falls(keys):
        weights[fall.score] += fall.weight
    return Die(dict(sorted(weights.items())))


class _Fall(NamedTuple):
    weight: int
    throw: int
    score: int
    is_the_marked_one: bool = False


def _falls(keys: Any) -> Iterator[_Fall]:
    scores = scores_of(keys)
    for throw, weight in _throws(keys.die).items():
        if marked := throw == 1 and keys.marked_score is not None:
            yield _Fall(1, throw, keys.marked_score, is_the_marked_one=True)
        yield _Fall(weight - marked, throw, scores.get(throw, throw))


def _lots(keys: Any) -> Lots | None:
    if not (lots := lots_of(keys.die)):
        return None
    number, kind = lots
    up: dict[Roll, tuple[bool, ...]] = {}
    for fall in sorted(_falls(keys)):  # The likeliest way to a score comes last, and stands.
        sides = (False,) * (number - fall.throw) + (True,) * fall.throw
        if fall.weight:
            up[fall.score] = sides[::-1] if fall.is_the_marked_one else sides
    return Lots(kind, FrozenMap(sorted(up.items())), keys.marked_score is not None)


def dice_of(keys: Any) -> Dice:
    die = die_of(keys)
    again = {roll: "six" for roll in die if total(roll) in keys.extra_roll_on}
    again |= {roll: "doubles" for roll in die if keys.extra_roll_on_doubles and is_doubles(roll)}
    return Dice(
        die,
        sentence=joined([_throwing(keys), *_scoring(keys)]),
        again=again,
        three_sixes=keys.three_sixes,
        counts={roll: faces_of(roll) for roll in die} if keys.split_dice else {},
        kept=[roll for roll in die if total(roll) in keys.keep_rolls],
        lots=_lots(keys),
    )


def _throwing(keys: Any) -> str:
    if isinstance(keys.die, Mapping):
        throws = sum(keys.die.values())
        chances = (
            say("{roll} ({times} in {throws})", roll=face, times=weight, throws=throws)
            for face, weight in keys.die.items()
        )
        return say("On your turn, roll a die that shows {faces}.", faces=either(chances))
    match lots_of(keys.die):
        case number, "binary":
            return say_count(
                "On your turn, throw one binary die, and count the marked tips that are up.",
                "On your turn, throw {count} binary dice, and count the marked tips that are up.",
                number,
            )
        case number, "sticks":
            return say_count(
                "On your turn, throw one stick, and count the flat sides that are up.",
                "On your turn, throw {count} sticks, and count the flat sides that are up.",
                number,
            )
        case number, "cowries":
            return say_count(
                "On your turn, throw one cowrie, and count the mouths that are up.",
                "On your turn, throw {count} cowries, and count the mouths that are up.",
                number,
            )
        case number, "coins":
            return say_count(
                "On your turn, toss one coin, and count the heads that are up.",
                "On your turn, toss {count} coins, and count the heads that are up.",
                number,
            )
    return dice.rolling(keys.die, adds=not keys.split_dice)


def _scoring(keys: Any) -> Iterator[str]:
    for throw, score in scores_of(keys).items():
        if not lots_of(keys.die):
            yield say("A roll of {roll} counts as {score}.", roll=throw, score=score)
        elif throw:
            yield say_count(
                "If one is up, that counts as {score}.",
                "If {count} are up, that counts as {score}.",
                throw,
                score=score,
            )
        else:
            yield say("If none is up, that counts as {score}.", score=score)
    if (score := keys.marked_score) is not None:
        yield say("One of them is marked. If it alone is up, that counts as {score}.", score=score)


def counts_of(keys: Any) -> set[int]:
    """Each number of steps that a roll can give one move."""
    thrown = dice_of(keys)
    return {count for roll in thrown.die for count in thrown.counts_of(roll)}


def problems(keys: Any) -> Iterator[Problem]:
    def conflict(key: str, message: str) -> Problem:
        return Conflict(f"rules.{key}", message, "rules.die", "rules.scores", "rules.marked_score")

    if _shows_both_dice(keys) and not dice.sides_of_pair(keys.die):
        yield from dice.pair_problems(keys)
        if not dice.pair_keys(keys):
            yield conflict(
                "opening_rolls", 'a roll of two faces needs two dice, such as die = "2d6"'
            )
        return
    if keys.marked_score is not None and not lots_of(keys.die):
        yield conflict("marked_score", 'it needs lots to mark, such as die = "4 sticks"')
        return
    if keys.scores and _shows_both_dice(keys):
        yield conflict("scores", "a roll that shows both of its dice cannot be scored anew")
    for throw in (throw for throw in keys.scores if throw not in _throws(keys.die)):
        yield conflict("scores", f"the die never shows {throw}")
    die = die_of(keys)
    totals = {total(roll) for roll in die}
    counts = {face for roll in die for face in faces_of(roll)} if keys.split_dice else totals
    for key, possible in (
        ("extra_roll_on", totals),
        ("keep_rolls", totals),
        ("entry_rolls", counts),
        ("finish_rolls", counts),
    ):
        if never := [roll for roll in getattr(keys, key) if roll not in possible]:
            shown = brief(sorted(possible))[1:-1]
            yield conflict(key, f"the die never gives {either(never)}; it gives {shown}")
    for roll in (roll for roll in keys.opening_rolls if roll_of(roll) not in {*die, *totals}):
        yield conflict("opening_rolls", f"the die never shows {roll}")
    if "0" in keys.opening_rolls:
        yield conflict("opening_rolls", "a 0 moves nothing; give it a count under scores")
    if max(counts) < 1:
        yield conflict("die", "no roll moves a piece forward")
    if totals <= {*keys.keep_rolls}:
        yield conflict("keep_rolls", "every roll is kept, so none would be played; leave one out")
