"""What was rolled, and what is left of it to play. The terminal says it in the same words."""

from collections import Counter

import attrs

import boardrace
from boardrace.languages import say
from boardrace.race import Race, RaceState


@attrs.frozen
class Face:
    """What one die shows."""

    value: int | str
    is_spent: bool


def spoken(roll: boardrace.Roll) -> str:
    """A pair of dice reads "3 and 5"."""
    *most, last = map(str, dice_in(roll))
    return say("{first} and {last}", first=", ".join(most), last=last) if most else last


def dice_in(roll: boardrace.Roll) -> tuple[int | str, ...]:
    return roll if isinstance(roll, tuple) else (roll,)


def is_under_way(rules: object, state: RaceState) -> bool:
    """Whether the roll has fed a move already, and goes on."""
    return hasattr(rules, "needs_roll") and not rules.needs_roll(state)


def counts_kept(state: object) -> tuple[int, ...]:
    """A ruleset by hand may have no `counts`, or may mean something else by it."""
    counts = getattr(state, "counts", ())
    return counts if isinstance(counts, tuple) else ()


def counts_to_play(rules: object, state: RaceState, roll: boardrace.Roll) -> tuple[int, ...]:
    """What the mover has to spend. It is empty where a game does not say."""
    return rules.counts(state, roll) if isinstance(rules, Race) else counts_kept(state)


def to_play(rules: object, state: RaceState, roll: boardrace.Roll, player: str, rolled: str) -> str:
    """The mover's roll, or what is left of one that goes on. `rolled` is the roll in words."""
    counts = counts_to_play(rules, state, roll)
    fields = {"player": player, "roll": rolled, "counts": spoken(counts) if counts else ""}
    if is_under_way(rules, state):
        if counts:
            return say("{player} rolled {roll}, and has {counts} left to play.", **fields)
        return say("{player} rolled {roll}, and moves again.", **fields)
    total = sum(die for die in dice_in(roll) if isinstance(die, int))
    if not counts or counts in (roll, (total,)):
        return say("{player} has rolled {roll}.", **fields)
    return say("{player} has rolled {roll}, and has {counts} to play.", **fields)


def faces(roll: boardrace.Roll, unspent: tuple[int | str, ...]) -> list[Face]:
    """Of two dice that are alike, the first is spent first."""
    left = Counter(unspent)
    shown: list[Face] = []
    for value in reversed(dice_in(roll)):
        shown.insert(0, Face(value, is_spent=left[value] <= 0))
        left[value] -= 1
    return shown
