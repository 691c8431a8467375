import attrs

from boardrace.engine.house_rule import HouseRule
from boardrace.engine.outcome import Outcome
from boardrace.games.ludo.tables import HAS_CAPTURED


@attrs.frozen
class CaptureBeforeHome(HouseRule):
    """A player's first capture opens their column. Until then their routes go round again."""

    name = HAS_CAPTURED

    def follow(self, rules: object, outcome: Outcome) -> None:
        if outcome.captured:
            self.remember(outcome, 1)
