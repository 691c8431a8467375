import attrs

from boardrace.core.errors import IllegalMove
from boardrace.core.move import Move
from boardrace.engine.house_rule import HouseRule
from boardrace.games import dice
from boardrace.games.ludo.landing import captures
from boardrace.games.ludo.state import LudoState
from boardrace.games.ludo.tables import Tables


@attrs.frozen
class MustEnter(HouseRule):
    """A piece that can enter must."""

    name = "_must_enter"
    tables: Tables

    def prefer(self, rules: object, state: LudoState, move: Move) -> IllegalMove | None:
        if move.start != 0:
            return None
        return IllegalMove("must_enter", f"The {move.count} must bring a piece on.")


@attrs.frozen
class MustCapture(HouseRule):
    """A piece that can capture must."""

    name = "_must_capture"
    tables: Tables

    def prefer(self, rules: object, state: LudoState, move: Move) -> IllegalMove | None:
        if not captures(self.tables, state, move):
            return None
        return IllegalMove("must_capture", "A piece that can capture must.")


@attrs.frozen
class MustClearStart(HouseRule):
    """While a piece is in base, one on the start square must move off it."""

    name = "_must_clear_start"
    tables: Tables

    def prefer(self, rules: object, state: LudoState, move: Move) -> IllegalMove | None:
        if move.start != 1 or 0 not in state.positions[move.player]:
            return None
        return IllegalMove("must_clear_start", "The piece on the start square must move off it.")


@attrs.frozen
class MustOpenBlock(HouseRule):
    """The first move of a six must be of a piece that stands with another of its own."""

    name = "_must_open_block"
    tables: Tables

    def prefer(self, rules: object, state: LudoState, move: Move) -> IllegalMove | None:
        if state.counts or not dice.is_six(self.tables.config.rules, move.roll):
            return None
        start, hand = move.start or 0, state.positions[move.player]
        if not self.tables.routes.is_square(start) or hand.count(start) < 2:
            return None
        return IllegalMove("must_open_block", "This roll must open your block.")


DUTIES = {
    "enter": MustEnter,
    "capture": MustCapture,
    "clear_start": MustClearStart,
    "open_block": MustOpenBlock,
}
