"""A move in words, for a menu."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from boardrace.core.die import spoken
from boardrace.core.events import (
    Bounced,
    Climbed,
    Entered,
    Jumped,
    MovesAgain,
    Sent,
    Slid,
    TurnedOff,
)
from boardrace.languages.sentences import joined, say, say_count
from boardrace.languages.text import either


class Caption(NamedTuple):
    """What the words for a move need to know of the board and the dice.

    Attributes:
        start: The number that the picture shows where the move starts, if it shows one.
        end: The same, where it ends.
        finishes: Whether it comes to the very end of the route.
        keeps_the_roll: Whether it is the keeping of a roll.
    """

    start: int | None
    end: int | None
    finishes: bool = False
    keeps_the_roll: bool = False


def wording_of(move: Any, caption: Caption | None) -> str:
    """`move` is a `Move`, whose module imports this one. Without a caption, positions are shown."""
    if caption is None:
        caption = Caption(None, None) if move.by_piece else Caption(move.start, move.end)
    return joined(_sentences(move, caption))


def _sentences(move: Any, caption: Caption) -> Iterator[str]:
    if move.counts:
        yield say("Play the {counts}.", counts=either(move.counts, "and"))
    for way in (leg.way for leg in move.legs if type(leg) is TurnedOff):
        yield say("Take the side way.") if way == 1 else say("Take side way {number}.", number=way)
    if move.roll in ("right", "wrong"):
        yield say("The answer was right.") if move.roll == "right" else say("The answer was wrong.")
    elif move.piece is not None:
        yield from _way(move, caption)
    elif move.forfeit:
        yield say("Lose the {roll}.", roll=spoken(move.roll))
    elif caption.keeps_the_roll:
        yield say("Keep the {roll}, and roll again.", roll=spoken(move.roll))
    elif not move.kind:
        yield say("Pass.")
    if rule := re.sub(r"(^| )fork( \d+)?$", "", move.kind):
        yield say("Use the rule {name}.", name=say(rule))


def _way(move: Any, caption: Caption) -> Iterator[str]:
    numbers = [piece + 1 for piece in (move.piece, *move.carries)]
    # Translators: This fills {pieces} in "Move {pieces} from 3 to 8."
    pieces = say_count(
        "piece {numbers}", "pieces {numbers}", len(numbers), numbers=either(numbers, "and")
    )
    if by_its_end := _by_its_end(move, caption, pieces):
        yield by_its_end
        return
    yield _by_its_steps(move, pieces)
    for leg in move.legs:
        if isinstance(leg, Bounced):
            yield say_count(
                "The last step is backward.", "The last {count} steps are backward.", len(leg.path)
            )
        elif isinstance(leg, Climbed | Jumped | MovesAgain | Sent | Slid):
            yield say("Then go where that square leads.")
            return


def _by_its_end(move: Any, caption: Caption, pieces: str) -> str | None:
    """`None` where the picture has no name or number for it."""
    start, end = caption.start, caption.end
    if caption.finishes and not end:
        return say("Bring {pieces} home.", pieces=pieces)
    if move.start == 0 and end:
        return say("Bring {pieces} on, to {end}.", pieces=pieces, end=end)
    if move.end == 0:
        return say("Take {pieces} back to the start.", pieces=pieces)
    if start and end:
        return say("Move {pieces} from {start} to {end}.", pieces=pieces, start=start, end=end)
    return None


def _by_its_steps(move: Any, pieces: str) -> str:
    if any(type(leg) is Entered for leg in move.legs):
        return say("Bring {pieces} on.", pieces=pieces)
    steps = move.steps or move.count
    if steps < 0:
        return say_count(
            "Move {pieces} back one square.",
            "Move {pieces} back {count} squares.",
            -steps,
            pieces=pieces,
        )
    if move.start == 0:
        return say_count(
            "Bring {pieces} on by one square.",
            "Bring {pieces} on by {count} squares.",
            steps,
            pieces=pieces,
        )
    return say_count(
        "Move {pieces} forward one square.",
        "Move {pieces} forward {count} squares.",
        steps,
        pieces=pieces,
    )
