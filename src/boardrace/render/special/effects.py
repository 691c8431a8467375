"""What a special square does, in signs that need no language and in words."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from boardrace.core.question import RIGHT, WRONG
from boardrace.languages.sentences import joined, say, say_count
from boardrace.languages.text import any_of, either
from boardrace.render.special.faces import OFF_THE_BOARD, End, Face

Symbol = Literal["", "arrow", "pause", "die", "tick", "cross", "stop", "lock", "pass", "shield"]


class Sign(NamedTuple):
    """A symbol, and the number or the name after it. Either may be empty."""

    symbol: Symbol
    amount: str = ""


class Effect(NamedTuple):
    """One thing that a square does. Its words are still to be translated."""

    signs: tuple[Sign, ...]
    words: str
    tone: Literal["good", "bad", "neutral"]


def on_landing(face: Face) -> Iterator[Effect]:
    """What happens to a piece that lands there. A tick or a cross says after which answer."""
    own_answer = (RIGHT if face.is_good else WRONG) if face.keys.question else None
    for answer, acting in ((own_answer, face), *face.after):
        for place, effect in enumerate(_of_landing(acting)):
            if answer and not place:
                mark = Sign("tick" if answer == RIGHT else "cross")
                effect = effect._replace(signs=(mark, *effect.signs))
            yield effect if acting is face else _after(answer, effect)


def _after(answer: str | None, effect: Effect) -> Effect:
    if answer == RIGHT:
        return effect._replace(words=say("If right: {effect}", effect=effect.words))
    return effect._replace(words=say("If wrong: {effect}", effect=effect.words))


def _of_landing(face: Face) -> Iterator[Effect]:
    tone: Literal["good", "bad"] = "good" if face.is_good else "bad"
    if face.stops:
        yield Effect(*_way(face.stops), tone)
    elif face.moves_again:
        yield Effect((Sign("", "\N{MULTIPLICATION SIGN}2"),), say("Move again"), tone)
    if turns := face.keys.miss_turns:
        told = say_count("Miss a turn", "Miss {count} turns", turns)
        yield Effect((Sign("pause", str(turns)),), told, tone)
    elif face.keys.roll_again:
        yield Effect((Sign("die", "+1"),), say("Roll again"), tone)


def on_standing(face: Face) -> Iterator[Effect]:
    """What holds for a piece that is there, whatever the answer to any question."""
    if face.keys.must_stop:
        # Translators: The word on a square that no piece may pass without stopping on it.
        yield Effect((Sign("stop"),), say("Stop"), "bad")
    if face.keys.freed_by_passing:
        # Translators: The words on a square that holds a piece until another passes it.
        yield Effect((Sign("lock"), Sign("pass")), say("Wait until passed"), "bad")
    elif face.keys.trap:
        yield Effect((Sign("lock"),), say("Trap"), "bad")
    if face.exits:
        rolls = [roll for roll, _ in face.exits]
        signs = Sign("die", ",".join(map(str, rolls))), Sign("arrow")
        yield Effect(signs, _leave_with(rolls), "neutral")
    if face.says_safe:
        yield Effect((Sign("shield"),), say("Safe"), "good")


def ways_out(face: Face) -> list[str]:
    """Where each roll leads, unless all lead to the next square. A badge has no room for it."""
    exits = face.exits if face.has_other_exits else ()
    return [joined([_leave_with([roll]), _way([end])[1]], ": ") for roll, end in exits]


def hops(stops: Sequence[End]) -> list[int]:
    """The steps to each stop from the one before."""
    return [after - before for before, after in pairwise([0, *(end.steps for end in stops)])]


def _leave_with(rolls: Sequence[int]) -> str:
    # Translators: The words on a square that only some rolls leave, as in "Leave with a 6".
    return say("Leave with {a_roll}", a_roll=any_of(rolls))


def _way(stops: Sequence[End]) -> tuple[tuple[Sign, ...], str]:
    if stops[-1] == OFF_THE_BOARD:
        signs = (*(Sign("arrow", end.name) for end in stops[:-1]), Sign("arrow", say("Start")))
        return signs, say("Back to the start")
    if stops[-1].name:
        names = [end.name for end in stops]
        signs = tuple(Sign("arrow", name) for name in names)
        return signs, say("Go to {end}", end=either(names, "and"))
    if (steps := stops[-1].steps) < 0:
        return (Sign("", f"\N{MINUS SIGN}{-steps}"),), say("Go back {steps}", steps=-steps)
    signs = tuple(Sign("", f"+{hop}") for hop in hops(stops))
    return signs, say("Go forward {steps}", steps=" + ".join(map(str, hops(stops))))
