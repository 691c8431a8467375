"""The rules that add to what a move does."""

import attrs

from boardrace.core.events import Jumped, Restored
from boardrace.engine.house_rule import HouseRule
from boardrace.engine.outcome import Outcome
from boardrace.engine.state import TRIES
from boardrace.games import dice
from boardrace.games.ludo.landing import land
from boardrace.games.ludo.tables import HAS_CAPTURED, Tables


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


@attrs.frozen
class EntryTries(HouseRule):
    """With every piece in base or home, it takes several passes to end a turn."""

    name = TRIES
    tables: Tables
    tries: int

    def follow(self, rules: object, outcome: Outcome) -> None:
        state, move = outcome.state, outcome.move
        if move.piece is not None or state.counts or state.tries + 1 == self.tries:
            return
        is_six = dice.is_six(self.tables.config.rules, move.roll)
        if not is_six and self.tables.routes.is_waiting(state.positions[state.player]):
            outcome.roll_again("entry_try")
            self.remember(outcome, state.tries + 1)


@attrs.frozen
class LastToBase(HouseRule):
    """The third six sends the piece last moved to base, unless it is in the column or home."""

    name = "_last_moved"
    column: range

    def follow(self, rules: object, outcome: Outcome) -> None:
        if outcome.move.piece is not None:
            self.remember(outcome, outcome.move.piece + 1)
        elif outcome.move.forfeit and (last := self.recall(outcome)):
            piece = last - 1
            if outcome.positions[outcome.player][piece] < self.column.start:
                outcome.send(outcome.player, piece, 0, Restored)

    def end_turn(self, rules: object, outcome: Outcome) -> None:
        self.remember(outcome, 0)


@attrs.frozen
class LeaderToBase(HouseRule):
    """The third six sends the furthest piece that is not yet home to base."""

    name = "_leader_to_base"
    tables: Tables

    def follow(self, rules: object, outcome: Outcome) -> None:
        hand = outcome.positions[outcome.player]
        if outcome.move.forfeit and (out := list(filter(self.tables.routes.is_square, hand))):
            outcome.send(outcome.player, hand.index(max(out)), 0, Restored)


@attrs.frozen
class CaptureReward(HouseRule):
    """A capture earns another roll, a count to play, or both."""

    name = "_capture_reward"
    roll: bool
    count: int

    def follow(self, rules: object, outcome: Outcome) -> None:
        if outcome.captured:
            _reward(outcome, "capture", self.roll, self.count)


@attrs.frozen
class HomeReward(HouseRule):
    """Bringing a piece home earns another roll, a count to play, or both."""

    name = "_home_reward"
    home: int
    roll: bool
    count: int

    def follow(self, rules: object, outcome: Outcome) -> None:
        piece = outcome.move.piece
        if piece is not None and outcome.positions[outcome.player][piece] == self.home:
            _reward(outcome, "home", self.roll, self.count)


def _reward(outcome: Outcome, reason: str, roll: bool, count: int) -> None:
    if roll:
        outcome.roll_again(reason)
    if count:
        outcome.add_count(count, reason)


@attrs.frozen
class CaptureBeforeHome(HouseRule):
    """A player's first capture opens their column. Until then their routes go round again."""

    name = HAS_CAPTURED

    def follow(self, rules: object, outcome: Outcome) -> None:
        if outcome.captured:
            self.remember(outcome, 1)
