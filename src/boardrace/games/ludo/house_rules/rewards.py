import attrs

from boardrace.engine.house_rule import HouseRule
from boardrace.engine.outcome import Outcome


@attrs.frozen
class CaptureReward(HouseRule):
    """A capture earns another roll."""

    name = "_capture_reward"

    def follow(self, rules: object, outcome: Outcome) -> None:
        if outcome.captured:
            outcome.roll_again("capture")


@attrs.frozen
class HomeReward(HouseRule):
    """Bringing a piece home earns another roll."""

    name = "_home_reward"
    home: int

    def follow(self, rules: object, outcome: Outcome) -> None:
        piece = outcome.move.piece
        if piece is not None and outcome.positions[outcome.player][piece] == self.home:
            outcome.roll_again("home")
