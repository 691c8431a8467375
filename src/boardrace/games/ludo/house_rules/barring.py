"""The rules that bar a landing or a way past."""

import attrs

from boardrace.core.errors import IllegalMove
from boardrace.core.move import Move
from boardrace.engine.house_rule import HouseRule
from boardrace.engine.outcome import Outcome
from boardrace.engine.refusals import piece_name
from boardrace.games.ludo.landing import enters_full_square, landing
from boardrace.games.ludo.lanes import pieces_at
from boardrace.games.ludo.state import LudoState
from boardrace.games.ludo.tables import ARRIVALS, Tables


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


@attrs.frozen
class ProtectedSquaresBar(HouseRule):
    """No piece may land on a protected opponent."""

    name = "_safe_landing"
    tables: Tables

    def forbid(self, rules: object, state: LudoState, move: Move) -> IllegalMove | None:
        if move.end is None or not landing(self.tables, state, move, move.end).on_protected:
            return None
        return IllegalMove("protected", f"{piece_name(move)} would land on a protected opponent.")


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
