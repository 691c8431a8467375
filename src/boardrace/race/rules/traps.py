"""Squares that hold a piece until another comes."""

from collections.abc import Iterator
from functools import lru_cache

import attrs

from boardrace.core.errors import IllegalMove, SetupError, sentence_of
from boardrace.core.move import Move
from boardrace.engine.outcome import Outcome
from boardrace.engine.route import Cell
from boardrace.engine.rule import Rule
from boardrace.engine.rulebook import Rulebook
from boardrace.engine.state import Piece, RaceState, recalled
from boardrace.languages.sentences import joined, say
from boardrace.race.rules.places import Places
from boardrace.race.rules.square_names import where, where_exactly


@attrs.frozen
class Traps(Rule):
    """A piece in a trap cannot move, and a player with no other piece to move gets no turn.

    `Capture` is given the same squares, and sees that nobody is captured on them.

    Attributes:
        while_alone: The traps that hold a piece while no other is there.
        until_passed: The traps that hold a piece until another lands on it or walks over it.
        positions: Each position that is a trap, on any route.
        resting_places: Those, and each position that is home.
    """

    topic = "capturing"
    while_alone: Places
    until_passed: Places
    positions: frozenset[int]
    resting_places: frozenset[int]
    # A held piece is asked about at every turn, and naming its square reads the whole board.
    _refusals: dict[tuple[int, int], IllegalMove] = attrs.field(
        factory=dict, init=False, eq=False, repr=False
    )

    def about(self, rules: Rulebook, move: Move) -> bool:
        return move.start in self.positions

    def forbid(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        if move.start not in self.positions or move.piece is None:
            return None
        movers = (move.piece, *move.carries)
        if not all(self._is_held(rules, state, piece) for piece in movers):
            return None
        return self._refusal(rules, state, move.start or 0)

    def sits_out(self, rules: Rulebook, state: RaceState) -> bool | str:
        hand = state.pieces(state.player)
        if hand[0] not in self.resting_places:
            return False  # Fast path: it is asked after every turn.
        finish = rules.routes(state)[state.player].finish
        refusals = []
        for piece, at in enumerate(hand):
            if at == finish:
                continue
            if not self._is_held(rules, state, piece):
                return False
            refusals.append(self._refusal(rules, state, at))
        return _told_once_each(*refusals) if refusals else True

    def _refusal(self, rules: Rulebook, state: RaceState, at: int) -> IllegalMove:
        if (trap := (state.seat_of(state.player), at)) not in self._refusals:
            cell = rules.routes(state)[state.player].cells[at]
            until_passed = self.until_passed.has(rules, state, state.player, at)
            self._refusals[trap] = IllegalMove("trapped", _why_held(rules, cell, until_passed))
        return self._refusals[trap]

    def _is_held(self, rules: Rulebook, state: RaceState, piece: int) -> bool:
        player, at = state.player, state.pieces(state.player)[piece]
        if self.until_passed.has(rules, state, player, at):
            return piece not in (recalled(state.memory, Freeing.name, player) or ())
        is_in = self.while_alone.has(rules, state, player, at)
        return is_in and len(rules.pieces_on(state, player, at)) == 1

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        if self.while_alone:
            yield say(
                "A piece {on_squares} can move only while another piece is there too.",
                on_squares=where(rules, self.while_alone),
            )
        if self.until_passed:
            yield say(
                "A piece {on_squares} cannot move until another lands on it or walks over it.",
                on_squares=where(rules, self.until_passed),
            )
            yield say("A piece that lands there is then held in its place.")
        if rules.pieces == 1:
            yield say("While your piece is held there, you get no turn.")
        else:
            yield say("If you have no other piece to move, you get no turn.")
        if self.while_alone or len(self.until_passed.anywhere) > 1:
            yield say("If that is so for every player, the game is a draw.")


def _why_held(rules: Rulebook, cell: Cell, until_passed: bool) -> str:
    on_square = where_exactly(rules, cell)
    if until_passed:
        return say(
            "The piece is held {on_square} until another lands there or passes it.",
            on_square=on_square,
        )
    return say("The piece is held {on_square} until another lands there.", on_square=on_square)


@lru_cache(maxsize=64)
def _told_once_each(*refusals: IllegalMove) -> str:
    return joined(sentence_of(refusal, ()) for refusal in dict.fromkeys(refusals))


@attrs.frozen
class Freeing(Rule):
    """It remembers the pieces that another has passed in a trap, until they are moved.

    Attributes:
        traps: The traps that a passing piece opens.
        positions: Each position that is one, on any route.
    """

    name, acts_last, follows_questions = "_freed", True, True
    traps: Places
    positions: frozenset[int]

    def about(self, rules: Rulebook, move: Move) -> bool:
        return not self.positions.isdisjoint((move.start, *move.path, *move.stops, move.end))

    def follow(self, rules: Rulebook, outcome: Outcome) -> None:
        move, passed = outcome.move, set()
        for at in self.positions.intersection((*move.path, *move.stops, move.end or 0)):
            passed.update(rules.pieces_on(outcome, move.player, at))
        self._remember_who_waits(rules, outcome, passed)

    def end_turn(self, rules: Rulebook, outcome: Outcome) -> None:
        self._remember_who_waits(rules, outcome, set())  # A house rule may have moved one since.

    def _remember_who_waits(self, rules: Rulebook, outcome: Outcome, passed: set[Piece]) -> None:
        for player in range(len(outcome.positions)):
            freed = passed.union((player, piece) for piece in self.recall(outcome, player) or ())
            waiting = (
                piece
                for piece, at in enumerate(outcome.pieces(player))
                if (player, piece) in freed
                and (player, piece) not in outcome.moved
                and self.traps.has(rules, outcome.state, player, at)
            )
            self.remember(outcome, tuple(waiting) or 0, player)

    def memory_seen(self, rules: Rulebook, state: RaceState, player: int) -> list[float]:
        freed = self.recall(state, player) or ()
        return [  # A piece that is cleared from the board is forgotten only a turn later.
            float(piece in freed and self.traps.has(rules, state, player, at))
            for piece, at in enumerate(state.pieces(player))
        ]

    def validate(self, rules: Rulebook, state: RaceState) -> None:
        for player in range(len(state.positions)):
            freed = self.recall(state, player) or ()
            if not isinstance(freed, tuple) or not {*freed} <= {*range(rules.pieces)}:
                raise SetupError("memory must list the pieces that have been freed from a trap.")

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        return iter(())  # `Traps` tells it.
