import attrs

from boardrace.core.events import Restored
from boardrace.engine.house_rule import HouseRule
from boardrace.engine.outcome import Outcome
from boardrace.games.ludo.tables import Tables


@attrs.frozen
class LastToBase(HouseRule):
    """The third six sends the piece last moved to base, unless it is in the column or home."""

    name = "_last_moved"
    column: range

    def follow(self, rules: object, outcome: Outcome) -> None:
        if outcome.move.piece is not None:
            self.remember(outcome, outcome.move.piece + 1)
        elif outcome.move.forfeit and (last := self.recall(outcome)):
            piece = last - 1
            if outcome.positions[outcome.player][piece] < self.column.start:
                outcome.send(outcome.player, piece, 0, Restored)

    def end_turn(self, rules: object, outcome: Outcome) -> None:
        self.remember(outcome, 0)


@attrs.frozen
class LeaderToBase(HouseRule):
    """The third six sends the furthest piece that is not yet home to base."""

    name = "_leader_to_base"
    tables: Tables

    def follow(self, rules: object, outcome: Outcome) -> None:
        hand = outcome.positions[outcome.player]
        if outcome.move.forfeit and (out := list(filter(self.tables.routes.is_square, hand))):
            outcome.send(outcome.player, hand.index(max(out)), 0, Restored)
