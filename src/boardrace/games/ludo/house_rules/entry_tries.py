import attrs

from boardrace.engine.house_rule import HouseRule
from boardrace.engine.outcome import Outcome
from boardrace.games import dice
from boardrace.games.ludo.tables import Tables


@attrs.frozen
class EntryTries(HouseRule):
    """With every piece in base or home, it takes several passes to end a turn."""

    name = "_entry_tries"
    tables: Tables
    tries: int

    def follow(self, rules: object, outcome: Outcome) -> None:
        state, move = outcome.state, outcome.move
        if move.piece is not None or state.counts or state.tries + 1 == self.tries:
            return
        is_six = dice.is_six(self.tables.config.rules, move.roll)
        if not is_six and self.tables.routes.is_waiting(state.positions[state.player]):
            outcome.roll_again("entry_try")
            outcome._set(tries=state.tries + 1)

    def end_turn(self, rules: object, outcome: Outcome) -> None:
        if outcome.state.tries or outcome._fields:
            outcome._set(tries=0)
