"""The rules that this game's own keys stand for."""

from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from boardrace.core.die import Roll, spoken
from boardrace.core.errors import IllegalMove
from boardrace.core.move import Move
from boardrace.events import Sent
from boardrace.games.race.cells import Cell
from boardrace.languages.sentences import say
from boardrace.languages.text import any_of, with_article
from boardrace.race import Landing, Route, Rule, When


@attrs.frozen
class OpeningRolls(Rule):
    topic = "coming on"
    cells: Mapping[Roll, Cell]

    def steer(self, rules: Any, route: Route, move: Move) -> Move:
        cell = self.cells.get(move.roll) or self.cells.get(move.count)
        if move.start or not cell:
            return move
        return move.stopping_at(0).refused(None).then(Sent, route.positions_on(cell)[0])

    def marks(self, rules: Any) -> dict[int, str]:
        routes, cells = rules.board.routes, self.cells.values()
        return {route.positions_on(cell)[0]: "" for route in routes for cell in cells}

    def sentences(self, rules: Any) -> Iterator[str]:
        for roll, cell in self.cells.items():
            thrown = spoken(tuple(map(with_article, roll if type(roll) is tuple else [roll])))
            yield say(
                "From the start, {a_roll} will take you straight to square {end}.",
                a_roll=thrown,
                end=cell,
            )


class FirstPieceFree(Rule):
    topic = "coming on"

    def about(self, rules: Any, move: Move) -> bool:
        return move.start == 0 and bool(move.against)

    def allow(self, rules: Any, state: Any, move: Move, reason: str) -> bool:
        return reason == "needs_six" and not any(state.positions[move.player])

    def sentences(self, rules: Any) -> Iterator[str]:
        yield say("But while all your pieces are waiting, any roll will do.")


@attrs.frozen
class FinishRolls(Rule):
    topic = "winning"
    rolls: tuple[int, ...]

    def steer(self, rules: Any, route: Route, move: Move) -> Move:
        is_last_step = move.path == (route.finish,) and move.count in self.rolls
        is_too_far = move.against and move.against.reason == "overshoots"
        return move.refused(None) if is_last_step and is_too_far else move

    def sentences(self, rules: Any) -> Iterator[str]:
        yield say("But with one step to go, {a_roll} will do.", a_roll=any_of(self.rolls))


_TAKEN = IllegalMove("square_full", say("That square is taken."))


@attrs.frozen
class StayIfTaken(Rule):
    topic = "capturing"
    room: frozenset[Cell]

    def about(self, rules: Any, move: Move) -> When | bool:
        return move.end == 0 or When.MEETING

    def forbid(self, rules: Any, state: Any, move: Move) -> IllegalMove | None:
        if (
            move.end == move.start
            or rules.routes(state)[move.player].cells.get(move.end) in self.room
        ):
            return None
        if move.end:
            return _TAKEN if rules.landing(state, move).rivals else None
        gone = (move.player, *rules.partners(state, move.player), *state.ranking, *state.resigned)
        hands = (hand for owner, hand in enumerate(state.positions) if owner not in gone)
        return _TAKEN if any(0 in hand for hand in hands) else None

    def sentences(self, rules: Any) -> Iterator[str]:
        yield say("You cannot make a move that would end on an opponent, even at the start.")
        if self.room:
            yield say(
                "But there is room for all {on_squares}.", on_squares=rules.board.on(self.room)
            )


_TRAPPED = IllegalMove("trapped", say("Another piece must come to the rescue."))


@attrs.frozen
class Traps(Rule):
    topic = "capturing"
    cells: frozenset[Cell]

    def about(self, rules: Any, move: Move) -> bool:
        return any(route.cells.get(move.start) in self.cells for route in rules.board.routes)

    def forbid(self, rules: Any, state: Any, move: Move) -> IllegalMove | None:
        is_in = rules.routes(state)[move.player].cells.get(move.start) in self.cells
        return _TRAPPED if is_in and self._is_alone(rules, state, move.start) else None

    def land(self, rules: Any, state: Any, move: Move, landing: Landing) -> Landing:
        is_rescue = rules.routes(state)[move.player].cells.get(move.end) in self.cells
        return Landing(landing.rivals) if is_rescue else landing

    def sits_out(self, rules: Any, state: Any) -> bool:
        route = rules.routes(state)[player := state.player]
        for at in state.positions[player]:
            is_held = route.cells.get(at) in self.cells and self._is_alone(rules, state, at)
            if not is_held and at != route.finish:
                return False
        return True

    def _is_alone(self, rules: Any, state: Any, at: int | None) -> bool:
        return len(rules.pieces_on(state, state.player, at)) == 1

    def sentences(self, rules: Any) -> Iterator[str]:
        where = rules.board.on(self.cells)
        yield say(
            "A piece {on_squares} can move only while another piece is there too.", on_squares=where
        )
        yield say("If you have no other piece to move, you get no turn.")
        yield say("If that is so for every player, the game is a draw.")
