import attrs

from boardrace.core.errors import IllegalMove
from boardrace.core.move import Move
from boardrace.engine.house_rule import HouseRule
from boardrace.engine.refusals import piece_name
from boardrace.games.ludo.landing import landing
from boardrace.games.ludo.state import LudoState
from boardrace.games.ludo.tables import Tables


@attrs.frozen
class ProtectedSquaresBar(HouseRule):
    """No piece may land on a protected opponent."""

    name = "_safe_landing"
    tables: Tables

    def forbid(self, rules: object, state: LudoState, move: Move) -> IllegalMove | None:
        if move.end is None or not landing(self.tables, state, move, move.end).on_protected:
            return None
        return IllegalMove("protected", f"{piece_name(move)} would land on a protected opponent.")
