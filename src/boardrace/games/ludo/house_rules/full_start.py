import attrs

from boardrace.core.move import Move
from boardrace.engine.house_rule import HouseRule
from boardrace.engine.outcome import Outcome
from boardrace.games.ludo.landing import enters_full_square
from boardrace.games.ludo.lanes import pieces_at
from boardrace.games.ludo.state import LudoState
from boardrace.games.ludo.tables import ARRIVALS, Tables


@attrs.frozen
class EnterFullStart(HouseRule):
    """Entering onto a full start square captures the opponent who arrived there last."""

    name = ARRIVALS
    tables: Tables

    def allow(self, rules: object, state: LudoState, move: Move, reason: str) -> bool:
        return reason == "blocked" and enters_full_square(self.tables, state, move)

    def follow(self, rules: object, outcome: Outcome) -> None:
        """Remember the order on each player's start square, where it is not that of the numbers."""
        moved = outcome._moved
        for player, lane in enumerate(self.tables.lanes[outcome.state.seats] if moved else ()):
            there = pieces_at(outcome.positions, lane.meets[1])
            before = self.recall(outcome, player) or ()
            if len(there) > 1 or before:
                when = {piece: time for time, piece in enumerate((*before, *moved))}
                order = sorted(there, key=lambda piece: when.get(piece, -1))
                self.remember(outcome, 0 if order == there else tuple(order), player)
