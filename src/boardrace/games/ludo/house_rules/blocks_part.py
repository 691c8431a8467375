import attrs

from boardrace.core.errors import IllegalMove
from boardrace.core.move import Move
from boardrace.engine.house_rule import HouseRule
from boardrace.engine.outcome import Outcome
from boardrace.engine.refusals import piece_name
from boardrace.games.ludo.state import LudoState
from boardrace.games.ludo.tables import Tables


@attrs.frozen
class BlocksPart(HouseRule):
    """Two pieces that stood together at the roll may not land together elsewhere during it."""

    name = "_stood_together"
    tables: Tables

    def forbid(self, rules: object, state: LudoState, move: Move) -> IllegalMove | None:
        at_the_roll = self.recall(state)
        if not at_the_roll or move.end is None:
            return None
        stood, is_square = at_the_roll[move.piece], self.tables.routes.is_square
        if not (is_square(stood) and is_square(move.end)) or move.end == stood:
            return None
        for other, at in enumerate(state.positions[move.player]):
            if other != move.piece and at_the_roll[other] == stood and at == move.end:
                sentence = f"{piece_name(move)} may not join the piece that it stood with."
                return IllegalMove("block_must_part", sentence)
        return None

    def follow(self, rules: object, outcome: Outcome) -> None:
        hand, is_square = outcome.state.positions[outcome.player], self.tables.routes.is_square
        if not outcome.counts:
            self.remember(outcome, 0)
        elif not outcome.state.counts and any(is_square(at) and hand.count(at) > 1 for at in hand):
            self.remember(outcome, hand)

    def end_turn(self, rules: object, outcome: Outcome) -> None:
        self.remember(outcome, 0)
