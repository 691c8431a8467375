import attrs

from boardrace.engine.house_rule import HouseRule
from boardrace.engine.outcome import Outcome


@attrs.frozen
class CaptureReward(HouseRule):
    """A capture earns another roll, a count to play, or both."""

    name = "_capture_reward"
    roll: bool
    count: int

    def follow(self, rules: object, outcome: Outcome) -> None:
        if outcome.captured:
            _reward(outcome, "capture", self.roll, self.count)


@attrs.frozen
class HomeReward(HouseRule):
    """Bringing a piece home earns another roll, a count to play, or both."""

    name = "_home_reward"
    home: int
    roll: bool
    count: int

    def follow(self, rules: object, outcome: Outcome) -> None:
        piece = outcome.move.piece
        if piece is not None and outcome.positions[outcome.player][piece] == self.home:
            _reward(outcome, "home", self.roll, self.count)


def _reward(outcome: Outcome, reason: str, roll: bool, count: int) -> None:
    if roll:
        outcome.roll_again(reason)
    if count:
        outcome.add_count(count, reason)
