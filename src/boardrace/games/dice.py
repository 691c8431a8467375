"""From the keys that both games share to the die that is thrown, and its sixes."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from boardrace.config.report import Conflict
from boardrace.core.die import Die, Pair, Roll, is_doubles, total
from boardrace.core.errors import Problem
from boardrace.core.turns import Turns
from boardrace.games.common import DieSpec, die_from

_PAIR_KEYS = ("split_dice", "extra_roll_on_doubles")


def pair_keys(rules: Any) -> list[str]:
    """The keys in use under which a roll shows both of its dice."""
    return [key for key in _PAIR_KEYS if getattr(rules, key, False)]


def sides_of_pair(die: DieSpec) -> int:
    """0 if it is not two dice."""
    return int(die[2:]) if isinstance(die, str) and die.startswith("2d") else 0


def pair_problems(rules: Any) -> Iterator[Problem]:
    for key in () if sides_of_pair(rules.die) else pair_keys(rules):
        yield Conflict(f"rules.{key}", f'{key} needs two dice, such as die = "2d6"', "rules.die")


def die_of(rules: Any) -> Die:
    if not pair_keys(rules):
        return die_from(rules.die)
    faces = range(1, sides_of_pair(rules.die) + 1)
    return Pair(tuple(sorted(pair)) for pair in product(faces, faces))


def is_six(rules: Any, roll: Roll) -> bool:
    doubles = rules.extra_roll_on_doubles and is_doubles(roll)
    return doubles or total(roll) in rules.extra_roll_on


def turns_of(rules: Any, die: Die) -> Turns:
    # Any other forfeit is a skipped roll, which a house rule follows.
    forfeit = rules.three_sixes if rules.three_sixes in ("undo", "allow") else "skip"
    sixes = (
        [roll for roll in die if is_six(rules, roll)] if pair_keys(rules) else rules.extra_roll_on
    )
    teams = getattr(rules, "teams", False)
    return Turns(extra_roll_on=sixes, three_sixes=forfeit, play_on=rules.play_on, teams=teams)  # type: ignore[arg-type]
