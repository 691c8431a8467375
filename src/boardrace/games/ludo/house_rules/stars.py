import attrs

from boardrace.core.events import Jumped
from boardrace.engine.house_rule import HouseRule
from boardrace.engine.outcome import Outcome
from boardrace.games.ludo.landing import land
from boardrace.games.ludo.tables import Tables


@attrs.frozen
class StarJump(HouseRule):
    """A piece that lands on a star and stays jumps to the next, and lands there too."""

    name = "_stars"
    tables: Tables

    def follow(self, rules: object, outcome: Outcome) -> None:
        # A move ends beyond the star only if the second landing is legal.
        piece, end = outcome.move.piece, outcome.move.end
        if piece is not None and end is not None and end != outcome.landed:
            outcome.send(outcome.player, piece, end, Jumped)
            land(self.tables, outcome, end)
