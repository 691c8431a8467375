"""What has happened in a race: for the players to read, and for Undo to take back."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

import attrs

import boardrace
from boardrace.events import Event, MissedTurn, NextTurn, PieceEvent

Refusals = list[boardrace.IllegalMove | None]


@attrs.frozen
class Line:
    """One roll, choice or answer, with the forced moves that followed it.

    Attributes:
        player: Who rolled, chose or answered.
        roll: What the dice showed meanwhile.
        moves: How many moves of the game it took.
        events: What they did.
        stuck: For each of the player's pieces, why it could not make the last of those moves. An
            answer has nothing to say of that.
    """

    player: int
    roll: boardrace.Roll | None
    moves: int
    events: Sequence[Event]
    stuck: Refusals | None
    _told: dict[tuple[str, ...], str] = attrs.field(factory=dict, init=False)

    def told(self, names: Sequence[str], language: str) -> str:
        """Every reply has the whole log, so a line keeps its words."""
        if (key := (language, *names)) not in self._told:
            self._told[key] = sentences(self.events, names, language)
        return self._told[key]


def sentences(events: Iterable[Event], names: Sequence[str], language: str) -> str:
    shown = (event for event in events if not isinstance(event, NextTurn))
    return " ".join(event.describe(names, language) for event in shown)


def news_for(player: int, log: Sequence[Line]) -> list[Event]:
    """What others did to this player's pieces since their last turn, before the last move."""
    return [
        event
        for line in _since_the_turn_of(player, log)[:-1]
        for event in line.events
        if isinstance(event, PieceEvent) and event.player == player
    ]


def last_missed(player: int, log: Sequence[Line]) -> list[Event]:
    """The last turn that this player missed, if they have had none since. It says why."""
    events = (event for line in _since_the_turn_of(player, log) for event in line.events)
    missed: list[Event] = [e for e in events if isinstance(e, MissedTurn) and e.player == player]
    return missed[-1:]


def _since_the_turn_of(player: int, log: Sequence[Line]) -> list[Line]:
    return [*takewhile(lambda line: line.player != player, reversed(log))][::-1]


def last_stuck(player: int, log: Sequence[Line]) -> Refusals:
    """Why each of this player's pieces could not move, when they last had a roll."""
    own = (line.stuck for line in reversed(log) if line.player == player)
    return next((stuck for stuck in own if stuck is not None), [])
