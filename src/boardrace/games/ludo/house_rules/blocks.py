import attrs

from boardrace.core.errors import IllegalMove
from boardrace.core.move import Move
from boardrace.engine.house_rule import HouseRule
from boardrace.games.ludo.state import LudoState
from boardrace.games.ludo.tables import Tables


@attrs.frozen
class BlocksBar(HouseRule):
    """Opponents cannot land on a block, nor pass it if it is a wall."""

    name = "_blocks"
    tables: Tables
    passing: bool

    def forbid(self, rules: object, state: LudoState, move: Move) -> IllegalMove | None:
        for block in self.tables.blocks.find(state.positions):
            at = self.tables.lanes[state.seats][move.player].progress_of.get(block)
            if at and (at == move.end or (self.passing and self.tables.passes(move, at))):
                return IllegalMove(
                    "blocked", f"Piece {(move.piece or 0) + 1} is stopped by a block."
                )
        return None
