import attrs

from boardrace.core.errors import IllegalMove
from boardrace.core.move import Move
from boardrace.engine.house_rule import HouseRule
from boardrace.engine.refusals import piece_name
from boardrace.games.ludo.state import LudoState
from boardrace.games.ludo.tables import Tables


@attrs.frozen
class BlocksBar(HouseRule):
    """Opponents cannot land on a block, nor pass a wall. A barrier stops its own side as well."""

    name = "_blocks"
    tables: Tables
    kind: str

    def forbid(self, rules: object, state: LudoState, move: Move) -> IllegalMove | None:
        if state.positions is self.tables.blocks.none_in:
            return None
        for owner, progress in self.tables.blocks.find(state.positions):
            lane = self.tables.lanes[state.seats][move.player]
            at = lane.progress_of.get((owner, progress))
            if at is None or (self.kind != "barrier" and owner not in lane.opponents):
                continue
            is_lifted_from = owner == move.player and at == move.start
            if is_lifted_from and state.positions[owner].count(at) == 2:
                continue
            if at == move.end or (self.kind != "safe" and self._passes(state, move, at)):
                return IllegalMove(
                    "blocked", f"{piece_name(move)} is stopped by {{by}}'s block.", by=owner, at=at
                )
        return None

    def _passes(self, state: LudoState, move: Move, at: int) -> bool:
        walk = self.tables.walk(state, move)
        return at in walk.path or at in walk.back
