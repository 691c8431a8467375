"""Whether a move's events tell the truth. A game may leave any of them out."""

from collections.abc import Sequence
from typing import Any

from boardrace.core.events import Event, ExtraRoll, GameOver, NextTurn, PieceEvent, Rolled


def untrue_event(events: Sequence[Event], before: Any, move: Any, after: Any) -> Event | None:
    # An event of the game's own may move a piece or the turn in a way that nothing here can follow.
    followable = all(
        isinstance(event, PieceEvent) or type(event).__module__ == Event.__module__
        for event in events
    )
    last_word: dict[object, Event] = {}
    for event in events:
        if isinstance(event, PieceEvent):
            last_word[event.player, event.piece] = event
        elif isinstance(event, NextTurn | ExtraRoll):
            last_word["turn"] = event
        else:
            last_word.setdefault(type(event), event)
    for event in last_word.values():
        match event:
            case Rolled() if event != Rolled(before.player, move.roll):
                return event
            case GameOver() if not after.is_over or event != GameOver(after.ranking, after.winners):
                return event
            case NextTurn() | ExtraRoll() if after.is_over:
                return event
            case NextTurn() | ExtraRoll() if followable and event.player != after.player:
                return event
            case PieceEvent() if followable and _place(after, event) not in (None, event.end):
                return event
    return None


def _place(state: Any, event: PieceEvent) -> int | None:
    place = state.positions[event.player]
    if isinstance(place, tuple) and event.piece in range(len(place)):
        place = place[event.piece]
    return place if isinstance(place, int) else None
