"""A Ludo rule that offers a move backward."""

import attrs

from boardrace import IllegalMove
from boardrace.race import HouseRule


@attrs.frozen
class BackwardCapture(HouseRule):
    """A piece may move backward by the roll, if that captures."""

    name = "backward-capture"
    games = ("ludo",)

    def offer(self, rules, state, roll):
        for piece in range(rules.pieces):
            for move in rules.moves_of(state, roll, piece, lambda count: -count):
                if rules.captures(state, move):
                    yield move

    def forbid(self, rules, state, move):
        # A star's jump that is blocked leaves the piece short of the capture.
        if move.kind == self.name and not rules.captures(state, move):
            return IllegalMove("no_capture", "A piece goes backward only to capture.")
        return None
