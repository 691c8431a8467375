import attrs

from boardrace.core.events import Restored
from boardrace.engine.house_rule import HouseRule
from boardrace.engine.outcome import Outcome


@attrs.frozen
class Restart(HouseRule):
    """The third six takes the token off the board."""

    name = "_restart"

    def follow(self, rules: object, outcome: Outcome) -> None:
        if outcome.move.forfeit:
            outcome.send(outcome.player, 0, 0, Restored)
