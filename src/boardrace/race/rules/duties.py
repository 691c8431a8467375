"""The kinds of move that a player must make when they can."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

import attrs

from boardrace.core.errors import IllegalMove
from boardrace.core.move import Move
from boardrace.dice.wording import sixes_of
from boardrace.engine.rule import Rule, When
from boardrace.engine.rulebook import Rulebook
from boardrace.engine.state import RaceState
from boardrace.languages.sentences import say
from boardrace.race.rules.captures import Bump
from boardrace.race.rules.crowding import can_pair

_MUST_CAPTURE = IllegalMove("must_capture", say("A piece that can capture must."))
_MUST_CLEAR_START = IllegalMove(
    "must_clear_start", say("The piece on the start square must move off it.")
)
_MUST_OPEN_BLOCK = IllegalMove("must_open_block", say("This roll must open your block."))
_MUST_TAKE_SHORT_CUT = IllegalMove("must_take_short_cut", say("It must take the short cut."))


class MustEnter(Rule):
    topic = "duties"

    def about(self, rules: Rulebook, move: Move) -> bool:
        return move.start == 0

    def prefer(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        return _must_enter(move.count) if move.start == 0 else None

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        yield say("If you can bring a piece on, you must.")


@lru_cache(maxsize=128)
def _must_enter(count: int) -> IllegalMove:
    return IllegalMove("must_enter", say("The {roll} must bring a piece on.", roll=count))


@attrs.frozen
class MustCapture(Rule):
    """`bump` is the game's, if it has one: `rules.captures` does not show what that will do."""

    topic = "duties"
    bump: Bump | None = None

    def about(self, rules: Rulebook, move: Move) -> When:
        return When.MEETING

    def prefer(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        for at in (*move.stops, move.end):
            if self.bump and self.bump.victims(rules, state, move, at):
                return _MUST_CAPTURE
        return _MUST_CAPTURE if rules.captures(state, move) else None

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        yield say("If you can capture, you must.")


@attrs.frozen
class MustClearStart(Rule):
    """`first` is the position of the start square."""

    topic = "duties"
    first: int

    def about(self, rules: Rulebook, move: Move) -> bool:
        return move.start == self.first

    def prefer(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        is_in_the_way = move.start == self.first and 0 in state.pieces(move.player)
        return _MUST_CLEAR_START if is_in_the_way else None

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        yield say(
            "While you have a piece in your base, you must move a piece off your start square if "
            "you can."
        )


class MustOpenBlock(Rule):
    """The first move of a six must be of a piece that stands with another of its own."""

    topic = "duties"

    def about(self, rules: Rulebook, move: Move) -> When:
        return When.PARTING if move.roll in rules.dice.again else When.NEVER

    def prefer(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        if state.counts or move.roll not in rules.dice.again:
            return None
        return _MUST_OPEN_BLOCK if (move.player, move.start) in rules.stacks(state) else None

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        if rules.dice.again and can_pair(rules):
            yield say(
                "If you roll {a_six} while pieces of yours stand together, you must move one of "
                "those first if you can.",
                a_six=sixes_of(rules.dice),
            )


class MustTakeShortCut(Rule):
    """A piece that stands where ways part takes the shortest that is open. Another may move."""

    topic = "route"

    def about(self, rules: Rulebook, move: Move) -> bool:
        routes = rules.board.routes
        return move.steps > 0 and any(route.paths(move.start or 0, 1)[1:] for route in routes)

    def forbid(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        if move.piece is None or move.steps <= 0 or not move.path:
            return None
        route = rules.routes(state)[move.player]
        if not route.paths(move.start or 0, 1)[1:]:
            return None
        # The engine also asks about rolls to come, which are not the one that is under way.
        roll = move.roll if move.counts else None
        its_own = attrs.evolve(state, roll=roll, counts=move.counts, questions=())
        others = rules.moves_of(
            its_own, move.roll, move.piece, lambda _: move.steps, counts=move.counts
        )
        for other in others:
            is_shorter = other.path and route.is_forward(move.path[0], other.path[0])
            if is_shorter and not rules.objection(state, other.carrying(move.carries)):
                return _MUST_TAKE_SHORT_CUT
        return None

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        return iter(())  # It has its say in the place of the board's own sentence.

    def corrections(self, rules: Rulebook) -> Mapping[str, str | None]:
        return {
            "A move that starts where ways part may take either.": say(
                "A move that starts where ways part must take the shortest way that is open."
            )
        }
