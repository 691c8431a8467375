"""A Ludo rule that offers a move backward."""

from collections.abc import Iterator

import attrs

from boardrace import IllegalMove, Move, Roll
from boardrace.race import (
    HouseRule,
    RaceState,
    Rulebook,
)


@attrs.frozen
class BackwardCapture(HouseRule):
    """A piece may move backward by the roll, if that captures."""

    name = "backward-capture"
    games = ("ludo",)

    def offer(self, rules: Rulebook, state: RaceState, roll: Roll) -> Iterator[Move]:
        for piece in range(rules.pieces):
            for move in rules.moves_of(state, roll, piece, lambda count: -count):
                if rules.captures(state, move):
                    yield move

    def forbid(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        # A star's jump that is blocked leaves the piece short of the capture.
        if move.kind == self.name and not rules.captures(state, move):
            return IllegalMove("no_capture", "A piece goes backward only to capture.")
        return None
