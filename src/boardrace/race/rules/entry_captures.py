"""What a piece captures as it comes onto its start square, where that is more than usual."""

from collections.abc import Collection, Iterable, Iterator

import attrs

from boardrace.core.errors import SetupError
from boardrace.core.move import Move
from boardrace.engine.outcome import Outcome
from boardrace.engine.rule import Rule, When
from boardrace.engine.rulebook import Landing, Rulebook
from boardrace.engine.state import Piece, RaceState
from boardrace.languages.sentences import say
from boardrace.race.rules.captures import Capture, Swap
from boardrace.race.rules.crowding import Blocks, can_pair


def _comes_on(rules: Rulebook, state: RaceState, move: Move, first: int, landing: Landing) -> bool:
    """Whether this landing is on the start square, and not where the move goes on to."""
    return move.start == 0 and landing.rivals[0] in rules.pieces_on(state, move.player, first)


@attrs.frozen
class EntryCapturesAll(Rule):
    """A piece that comes on captures every opponent on its start square, which is at `first`."""

    topic = "capturing"
    first: int

    def land(self, rules: Rulebook, state: RaceState, move: Move, landing: Landing) -> Landing:
        if not _comes_on(rules, state, move, self.first, landing):
            return landing
        return Landing(landing.rivals, captured=landing.rivals)

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        usual = (rule for rule in rules.rules if isinstance(rule, Capture))
        blocks = {rule.kind for rule in rules.rules if isinstance(rule, Blocks) and can_pair(rules)}
        start = rules.board.routes[0].cells[self.first]
        if (capture := next(usual, None)) is None or isinstance(capture, Swap):
            yield say("A piece that you bring on captures any opponent on your start square.")
        elif start not in {*capture.safe_cells, *capture.traps.cells}:
            if "strong" in blocks:
                yield say("A piece that you bring on captures even a block on your start square.")
        elif "barrier" in blocks:
            yield say(
                "But nobody is safe on your start square from a piece that you bring on, unless "
                "they make a block."
            )
        else:
            yield say("But nobody is safe on your start square from a piece that you bring on.")


@attrs.frozen
class EntryCapturesWhenFull(Rule):
    """A piece that comes on to a full start square captures the opponent who got there last.

    For each player it remembers the order in which the pieces on their start square arrived.

    Attributes:
        first: The position of a player's own start square.
        starts: Each position that is some seat's start square, on any route.
        limit: How many pieces fill a square.
    """

    name, topic, acts_last, follows_questions = "_arrivals", "capturing", True, True
    first: int
    starts: Collection[int]
    limit: int | None

    def about(self, rules: Rulebook, move: Move) -> When:
        if move.start != self.first and move.start in self.starts:  # It leaves another's start.
            return When.ALWAYS
        if not rules.board.routes[1:] and move.start == self.first:  # So is a start that all share.
            return When.ALWAYS
        when = When.NEVER
        if move.end in self.starts:
            when |= When.MEETING
        if move.start == self.first:
            when |= When.REMEMBERING
        return when

    def allow(self, rules: Rulebook, state: RaceState, move: Move, reason: str) -> bool:
        return (
            reason == "blocked"
            and (move.start, move.end) == (0, self.first)
            and self._is_full(rules, state, move)
            and bool(rules.landing(state, move).rivals)
        )

    def land(self, rules: Rulebook, state: RaceState, move: Move, landing: Landing) -> Landing:
        comes_on = _comes_on(rules, state, move, self.first, landing)
        if not (comes_on and self._is_full(rules, state, move)):
            return landing
        return Landing(
            landing.rivals, captured=(self._last_of(landing.rivals, state, move.player),)
        )

    def _last_of(self, rivals: Iterable[Piece], state: RaceState, player: int) -> Piece:
        """The last of them to have arrived on this player's start square."""
        arrivals = self.recall(state, player) or ()

        def lateness(piece: Piece) -> tuple[int, Piece]:
            """Where nothing is remembered, higher numbers came later."""
            return arrivals.index(piece) if piece in arrivals else -1, piece

        return max(rivals, key=lateness)

    def memory_seen(self, rules: Rulebook, state: RaceState, player: int) -> list[float]:
        side, players = (player, *rules.partners(state, player)), len(state.positions)
        rivals = [
            each for each in rules.pieces_on(state, player, self.first) if each[0] not in side
        ]
        last = self._last_of(rivals, state, player)[0] if rivals else None
        return [float(last == (player + turn) % players) for turn in range(1, players)]

    def follow(self, rules: Rulebook, outcome: Outcome) -> None:
        if not outcome.moved:
            return
        has_arrived = any(outcome.pieces(who)[piece] in self.starts for who, piece in outcome.moved)
        for player in range(len(outcome.positions)):
            if has_arrived or self.recall(outcome, player):
                self._remember_arrivals(rules, outcome, player)

    def _remember_arrivals(self, rules: Rulebook, outcome: Outcome, player: int) -> None:
        """The order is kept only where it is not that of the pieces' numbers."""
        there = rules.pieces_on(outcome, player, self.first)
        before = self.recall(outcome, player) or ()
        if len(there) > 1 or before:
            times = {piece: time for time, piece in enumerate((*before, *outcome.moved))}
            arrivals = sorted(there, key=lambda piece: times.get(piece, -1))
            self.remember(outcome, 0 if arrivals == there else tuple(arrivals), player)

    def validate(self, rules: Rulebook, state: RaceState) -> None:
        for player in range(len(state.positions)):
            if not isinstance(self.recall(state, player) or (), tuple):
                raise SetupError("memory must list the pieces on a start square as they arrived.")

    def _is_full(self, rules: Rulebook, state: RaceState, move: Move) -> bool:
        return len(rules.pieces_on(state, move.player, self.first)) == self.limit

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        yield say(
            "If your start square is full and has an opponent on it, you can still bring a piece "
            "on."
        )
        yield say("It captures the opponent who got there last, whatever else would protect it.")
