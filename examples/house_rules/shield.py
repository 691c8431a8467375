"""A Snakes and Ladders rule that offers a choice, and remembers it."""

from collections.abc import Iterator, Sequence

import attrs

from boardrace import Move, Roll, events
from boardrace.race import (
    HouseRule,
    Outcome,
    RaceState,
    Rulebook,
)


@attrs.frozen
class Shielded(events.Event):
    player: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"{events.name_of(self.player, names)} spends their shield, and the snake misses."


@attrs.frozen
class Shield(HouseRule):
    """Each player has one shield, and may choose to spend it to ignore a snake."""

    name = "shield"
    games = ("snakes-and-ladders",)

    def offer(self, rules: Rulebook, state: RaceState, roll: Roll) -> Iterator[Move]:
        for piece in range(rules.pieces) if not self.recall(state) else ():
            for move in rules.moves_of(state, roll, piece):
                if move.legs and isinstance(move.legs[-1], events.Slid):
                    yield move.stopping_at(move.landed).telling(Shielded(move.player))

    def follow(self, rules: Rulebook, outcome: Outcome) -> None:
        if outcome.move.kind == self.name:
            self.remember(outcome, "spent")
