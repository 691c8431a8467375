import attrs

from boardrace.engine.house_rule import HouseRule
from boardrace.engine.outcome import Outcome


@attrs.frozen
class Bump(HouseRule):
    """Other tokens on the square where the mover comes to rest leave the board."""

    name = "_bump"
    last: int

    def follow(self, rules: object, outcome: Outcome) -> None:
        rest = outcome.positions[outcome.player]
        if outcome.move.piece is None or rest in (0, self.last):
            return
        for other, square in enumerate(outcome.positions):
            if square == rest and other != outcome.player:
                outcome.capture(other, 0)
