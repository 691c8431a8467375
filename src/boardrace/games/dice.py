"""From the keys that both games share to their dice, and to the sentences about them."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import Protocol

from boardrace.config.report import Conflict
from boardrace.core.die import Die, Pair, Roll, faces_of, is_doubles, total
from boardrace.core.errors import Problem
from boardrace.games.common import DieSpec, die_from, totals_of
from boardrace.languages.sentences import say
from boardrace.languages.text import any_of, either
from boardrace.race import Dice

_PAIR_KEYS = ("split_dice", "extra_roll_on_doubles")


class DiceKeys(Protocol):
    """The keys of `[rules]` that every game has for its dice. Some games have more."""

    @property
    def die(self) -> DieSpec: ...
    @property
    def extra_roll_on(self) -> tuple[int, ...]: ...
    @property
    def extra_roll_on_doubles(self) -> bool: ...
    @property
    def three_sixes(self) -> str: ...


def pair_keys(rules: DiceKeys) -> list[str]:
    """The keys in use under which a roll shows both of its dice."""
    return [key for key in _PAIR_KEYS if getattr(rules, key, False)]


def sides_of_pair(die: DieSpec) -> int:
    """0 if it is not two dice."""
    return int(die[2:]) if isinstance(die, str) and die.startswith("2d") else 0


def pair_problems(rules: DiceKeys) -> Iterator[Problem]:
    for key in () if sides_of_pair(rules.die) else pair_keys(rules):
        yield Conflict(f"rules.{key}", f'{key} needs two dice, such as die = "2d6"', "rules.die")


def dice_of(rules: DiceKeys) -> Dice:
    faces = range(1, sides_of_pair(rules.die) + 1)
    pairs = (tuple(sorted(pair)) for pair in product(faces, faces))
    die: Die = Pair(pairs) if pair_keys(rules) else die_from(rules.die)
    again = {roll: "six" for roll in die if total(roll) in rules.extra_roll_on}
    again |= {roll: "doubles" for roll in die if rules.extra_roll_on_doubles and is_doubles(roll)}
    all_out: dict[Roll, Iterable[int]] = {}
    if getattr(rules, "doubles_use_bottoms", False):
        all_out = {(face, face): (face, len(faces) + 1 - face) * 2 for face in faces}
    if count := getattr(rules, "six_counts_when_all_out", None):
        all_out = dict.fromkeys(again, (count,))
    counts = {roll: faces_of(roll) for roll in die} if getattr(rules, "split_dice", False) else {}
    return Dice(die, again=again, three_sixes=rules.three_sixes, counts=counts, all_out=all_out)


def possible(rolls: Iterable[int], die: DieSpec) -> list[int]:
    """Those of `rolls` that the die can show."""
    return sorted(set(rolls) & totals_of(die))


def rolling(die: DieSpec, adds: bool = True) -> str:
    if isinstance(die, tuple):
        return say("On your turn, roll a die marked {faces}.", faces=either(die, "and"))
    dice, sides = map(int, die.split("d")) if isinstance(die, str) else (1, die)
    fields = {"dice": dice, "sides": sides}
    match dice > 1, adds, sides:
        case False, _, 6:
            return say("On your turn, roll the die.")
        case False, _, 1:
            return say("On your turn, roll a die marked {faces}.", faces=1)
        case False, _, _:
            return say("On your turn, roll a die numbered 1 to {sides}.", **fields)
        case True, True, 6:
            return say("On your turn, roll {dice} dice and add them up.", **fields)
        case True, True, 1:
            return say("On your turn, roll {dice} dice, each marked 1, and add them up.", **fields)
        case True, True, _:
            return say(
                "On your turn, roll {dice} dice, each numbered 1 to {sides}, and add them up.",
                **fields,
            )
        case True, False, 6:
            return say("On your turn, roll {dice} dice.", **fields)
        case True, False, 1:
            return say("On your turn, roll {dice} dice, each marked 1.", **fields)
    return say("On your turn, roll {dice} dice, each numbered 1 to {sides}.", **fields)


def sixes(rules: DiceKeys) -> str:
    """The rolls that earn another, such as `a 6` or `doubles`. It is empty if there are none."""
    totals = possible(rules.extra_roll_on, rules.die)
    # Translators: This, "a total of {totals}" and "a {number}" fill "If you roll {a_six}".
    words: list[str] = [say("doubles")] if rules.extra_roll_on_doubles else []
    if totals and isinstance(rules.die, str):
        words.append(say("a total of {totals}", totals=either(totals)))
    elif totals:
        words.append(any_of(totals))
    return either(words) if words else ""


def rolling_again(
    rules: DiceKeys, costs: Mapping[str, str], can_be_stuck: bool = True
) -> Iterator[str]:
    """`costs` says what else the third six does, where no rule of its own says so."""
    if not (six := sixes(rules)):
        return
    if can_be_stuck:
        yield say(
            "If you roll {a_six}, make your move and then roll again, even if you could not move.",
            a_six=six,
        )
    else:
        yield say("If you roll {a_six}, make your move and then roll again.", a_six=six)
    if rules.three_sixes == "allow":
        yield say("There is no limit to how often you can do that.")
        return
    yield say(
        "But if you roll {a_six} three times in a row, do not move the third time.", a_six=six
    )
    yield say("Your turn is over.")
    if cost := {"skip": say("Your first two rolls still count."), **costs}.get(rules.three_sixes):
        yield cost
