"""A Ludo rule that remembers, and allows a move."""

import attrs

from boardrace import Move
from boardrace.race import (
    HouseRule,
    Outcome,
    RaceState,
    Rulebook,
    When,
)

MOVED = -1  # So that the end of this turn brings the count to 0.


@attrs.frozen
class Patience(HouseRule):
    """After five turns in a row with no move, any roll enters."""

    name = "patience"
    games = ("ludo",)

    turns: int = attrs.field(default=5, validator=attrs.validators.ge(1))

    def about(self, rules: Rulebook, move: Move) -> When | bool:
        return move.piece is None or move.roll in rules.dice.again or When.REMEMBERING

    def allow(self, rules: Rulebook, state: RaceState, move: Move, reason: str) -> bool:
        return reason == "needs_six" and self.recall(state) == self.turns

    def follow(self, rules: Rulebook, outcome: Outcome) -> None:
        if outcome.move.piece is not None:
            self.remember(outcome, MOVED)

    def end_turn(self, rules: Rulebook, outcome: Outcome) -> None:
        self.remember(outcome, min(self.recall(outcome) + 1, self.turns))
