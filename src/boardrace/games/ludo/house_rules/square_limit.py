import attrs

from boardrace.core.errors import IllegalMove
from boardrace.core.move import Move
from boardrace.engine.house_rule import HouseRule
from boardrace.engine.refusals import piece_name
from boardrace.games.ludo.landing import landing
from boardrace.games.ludo.state import LudoState
from boardrace.games.ludo.tables import Tables


@attrs.frozen
class SquareLimit(HouseRule):
    """A square of the track or column holds only so many pieces, of any colours."""

    name = "_square_limit"
    tables: Tables
    limit: int

    def forbid(self, rules: object, state: LudoState, move: Move) -> IllegalMove | None:
        assert move.end is not None
        there = self.tables.others_on(state, move, move.end)
        if len(there) < self.limit:
            return None
        captured, sent_back, _ = landing(self.tables, state, move, move.end)
        if sent_back or len(there) - len(captured) < self.limit:
            return None
        return IllegalMove(
            "square_full", f"{piece_name(move)} would land on a square that is full."
        )
