"""The rules that this game's own keys stand for."""

from collections.abc import Iterator, Mapping

import attrs

from boardrace.core.die import Roll, faces_of, spoken
from boardrace.core.errors import IllegalMove
from boardrace.core.move import Move
from boardrace.events import Sent
from boardrace.games.race.cells import Cell
from boardrace.languages.sentences import say
from boardrace.languages.text import any_of, with_article
from boardrace.race import Landing, RaceState, Route, Rule, Rulebook, When


@attrs.frozen
class OpeningRolls(Rule):
    topic = "coming on"
    cells: Mapping[Roll, Cell]

    def steer(self, rules: Rulebook, route: Route, move: Move) -> Move:
        cell = self.cells.get(move.roll) or self.cells.get(move.count)
        if move.start or not cell:
            return move
        return move.stopping_at(0).refused(None).then(Sent, route.positions_on(cell)[0])

    def marks(self, rules: Rulebook) -> dict[int, str]:
        routes, cells = rules.board.routes, self.cells.values()
        return {route.positions_on(cell)[0]: "" for route in routes for cell in cells}

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        for roll, cell in self.cells.items():
            thrown = spoken(tuple(map(with_article, faces_of(roll))))
            yield say(
                "From the start, {a_roll} will take you straight to square {end}.",
                a_roll=thrown,
                end=cell,
            )


class FirstPieceFree(Rule):
    topic = "coming on"

    def about(self, rules: Rulebook, move: Move) -> bool:
        return move.start == 0 and bool(move.against)

    def allow(self, rules: Rulebook, state: RaceState, move: Move, reason: str) -> bool:
        return reason == "needs_six" and not any(state.pieces(move.player))

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        yield say("But while all your pieces are waiting, any roll will do.")


@attrs.frozen
class FinishRolls(Rule):
    topic = "winning"
    rolls: tuple[int, ...]

    def steer(self, rules: Rulebook, route: Route, move: Move) -> Move:
        is_last_step = move.path == (route.finish,) and move.count in self.rolls
        is_too_far = move.against and move.against.reason == "overshoots"
        return move.refused(None) if is_last_step and is_too_far else move

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        yield say("But with one step to go, {a_roll} will do.", a_roll=any_of(self.rolls))


_TAKEN = IllegalMove("square_full", say("That square is taken."))


@attrs.frozen
class StayIfTaken(Rule):
    topic = "capturing"
    room: frozenset[Cell]

    def about(self, rules: Rulebook, move: Move) -> When | bool:
        return move.end == 0 or When.MEETING

    def forbid(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        if (
            move.end == move.start
            or rules.routes(state)[move.player].cells.get(move.end or 0) in self.room
        ):
            return None
        if move.end:
            return _TAKEN if rules.landing(state, move).rivals else None
        gone = (move.player, *rules.partners(state, move.player), *state.ranking, *state.resigned)
        rivals = (owner for owner in range(len(state.positions)) if owner not in gone)
        return _TAKEN if any(0 in state.pieces(rival) for rival in rivals) else None

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        yield say("You cannot make a move that would end on an opponent, even at the start.")
        if self.room:
            yield say(
                "But there is room for all {on_squares}.", on_squares=rules.board.on(self.room)
            )


_TRAPPED = IllegalMove("trapped", say("Another piece must come to the rescue."))


@attrs.frozen
class Traps(Rule):
    """`resting_places` are the positions that are a trap, or the finish, on any route."""

    topic = "capturing"
    cells: frozenset[Cell]
    resting_places: frozenset[int]

    def about(self, rules: Rulebook, move: Move) -> bool:
        return any(route.cells.get(move.start or 0) in self.cells for route in rules.board.routes)

    def forbid(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        is_in = rules.routes(state)[move.player].cells.get(move.start or 0) in self.cells
        return _TRAPPED if is_in and self._is_alone(rules, state, move.start) else None

    def land(self, rules: Rulebook, state: RaceState, move: Move, landing: Landing) -> Landing:
        is_rescue = rules.routes(state)[move.player].cells.get(move.end or 0) in self.cells
        return Landing(landing.rivals) if is_rescue else landing

    def sits_out(self, rules: Rulebook, state: RaceState) -> bool:
        hand = state.pieces(state.player)
        if hand[0] not in self.resting_places:
            return False  # Fast path: it is asked after every turn.
        route = rules.routes(state)[state.player]
        for at in hand:
            is_held = route.cells.get(at) in self.cells and self._is_alone(rules, state, at)
            if not is_held and at != route.finish:
                return False
        return True

    def _is_alone(self, rules: Rulebook, state: RaceState, at: int | None) -> bool:
        return len(rules.pieces_on(state, state.player, at)) == 1

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        where = rules.board.on(self.cells)
        yield say(
            "A piece {on_squares} can move only while another piece is there too.", on_squares=where
        )
        yield say("If you have no other piece to move, you get no turn.")
        yield say("If that is so for every player, the game is a draw.")
