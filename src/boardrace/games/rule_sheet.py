"""The sentences that the rule sheets of both games share."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from boardrace.config.house_rules import summary
from boardrace.core.data import to_data
from boardrace.core.text import either, one_line
from boardrace.engine.house_rule import HouseRule
from boardrace.games.common import DieSpec, die_from


def sheet(title: str, paragraphs: Iterable[Iterable[str]], questions: Sequence[str] = ()) -> str:
    """Each paragraph is given as its sentences, and is left out if it has none."""
    parts = [one_line(title), *(" ".join(sentences) for sentences in paragraphs)]
    if questions:
        parts += ["Questions", "\n".join(questions)]
    return "\n\n".join(filter(None, parts))


def counted(number: int, thing: str) -> str:
    """`one piece`, `4 pieces`."""
    return f"one {thing}" if number == 1 else f"{number} {thing}s"


def any_of(rolls: Iterable[int]) -> str:
    """`a 6 or an 8`."""
    return either(f"{'an' if n in (11, 18) or str(n)[0] == '8' else 'a'} {n}" for n in rolls)


def possible(rolls: Iterable[int], die: DieSpec) -> list[int]:
    """Those of `rolls` that the die can show."""
    return sorted(set(rolls) & set(die_from(die)))


def dice_named(die: DieSpec) -> str:
    if isinstance(die, tuple):
        return f"a die marked {either(die, 'and')}"
    dice, sides = map(int, die.split("d")) if isinstance(die, str) else (1, die)
    name = "the die" if dice == 1 else f"{dice} dice"
    if sides == 6:
        return name
    marked = "marked 1" if sides == 1 else f"numbered 1 to {sides}"
    return f"a die {marked}" if dice == 1 else f"{name}, each {marked},"


def rolling(die: DieSpec) -> str:
    adding = " and add them up" if isinstance(die, str) else ""
    return f"Take turns. On your turn, roll {dice_named(die)}{adding}."


def sixes(rules: Any) -> str:
    """The rolls that earn another, such as `a 6` or `doubles`. It is empty if there are none."""
    totals = possible(rules.extra_roll_on, rules.die)
    named = ["doubles"] if rules.extra_roll_on_doubles else []
    if totals and isinstance(rules.die, str):
        named.append(f"a total of {either(totals)}")
    elif totals:
        named.append(any_of(totals))
    return " or ".join(named)


def rolling_again(rules: Any, forfeits: dict[str, str], can_be_stuck: bool = True) -> Iterator[str]:
    """`forfeits` has what else each of a game's own values of `three_sixes` does."""
    if not (six := sixes(rules)):
        return
    even = ", even if you could not move" if can_be_stuck else ""
    yield f"If you roll {six}, make your move and then roll again{even}."
    if rules.three_sixes == "allow":
        yield "There is no limit to how often you can do that."
        return
    yield f"But if you roll {six} three times in a row, do not move the third time."
    yield "Your turn is over."
    yield (
        "Your first two rolls still count."
        if rules.three_sixes == "skip"
        else (forfeits[rules.three_sixes])
    )


def house_rules(rules: Iterable[HouseRule]) -> Iterator[list[str]]:
    """A paragraph for each."""
    for rule in rules:
        words = one_line(summary(type(rule))) or f'We play the rule called "{rule.name}".'
        options = [
            f"{name.replace('_', ' ')} is {_setting(value)}"
            for name, value in to_data(rule).items()
        ]
        settings = [one_line(f"In this game, {'; '.join(options)}.")] if options else []
        yield ["House rule:", words, *settings]


def _setting(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list):
        return either(map(_setting, value), "and") if value else "empty"
    return "not set" if value is None else json.dumps(value, ensure_ascii=False)
