"""Snakes, ladders and special squares, on any board."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from boardrace.core.die import Roll
from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.events import (
    Asked,
    Bounced,
    Climbed,
    Entered,
    LandedOn,
    MovesAgain,
    PieceEvent,
    Sent,
    Slid,
    Walked,
    WalkedBack,
)
from boardrace.core.move import Move
from boardrace.core.question import Question
from boardrace.engine.outcome import Outcome
from boardrace.engine.route import Route
from boardrace.engine.rulebook import Rulebook
from boardrace.engine.state import RaceState
from boardrace.languages.sentences import say
from boardrace.languages.text import any_of
from boardrace.race.rules.finishing import Overshoot
from boardrace.race.rules.square_effects import SquareEffects, all_squares
from boardrace.race.rules.square_sentences import sentences


class Squares(SquareEffects):
    """What the square does on which a walk ends.

    Args:
        special: By position, a `SpecialSquare`, or its keys as a config writes them. Squares that
            are safe, traps or only for some seats take other rules.
        jumps: From each position to where its ladder or snake leads.
        move_again: The positions from which a piece walks as far again, the way it was going.
        chain: Whether the square to which one leads acts too. A question is never part of a chain.
        lands_first: Whether a piece lands on a square, and captures there, before it is led on.
        route: The one route that these are positions of. By default they are those of every route,
            and a larger position is further on.
        player: The one player that it is for, where all take one route. By default, it is for all.
        right_answer_percent: The chance of a right answer to a question, when no person gives one.
        translated: The positions whose labels the catalogs have. No other label is translated.

    Attributes:
        leads_to: From each position with a jump, a `go_to` or a `move`, where that leads.
        questions: The question at each position that has one.
        draws: The positions whose question is a card from the config's bank.
        special: Each special square, by its position.
        via: From each position with a jump of several stops, those before its end.
        exits: From each position that only some rolls leave, where each of those leads.
        must_stop: The positions that no walk may pass.
        move_again: The positions from which a piece walks as far again.
        right_answer_percent: As given.

    Raises:
        SetupError: A special square cannot be read.

    Examples:
        >>> squares = Squares({4: {"miss_turns": 1}}, jumps={3: 22})
        >>> squares.rest(3), squares.turns_missed(4)
        (22, 1)
    """

    def about(self, rules: Rulebook, move: Move) -> bool:
        return any(self.turns_missed(at) or self.rolls_again(at) for at in self._stops(move))

    def steer(self, rules: Rulebook, route: Route, move: Move) -> Move:
        if not self.is_for(route, move.player):
            return move
        if not move.steps:  # It is an answer.
            return self._led_on(route, move) if move.end == move.landed else move
        if move.start in self.exits:
            move = self._by_an_exit(rules, route, move)
        if self._passes_a_stop(move):
            return move.refused(_must_stop(rules.piece_name(move)))
        if not (move.end == move.landed or self.chain) or not move.legs:
            return move
        if (at := move.end or 0) == move.landed and at in self.questions:
            move = self._announced(rules, route, move)
            return move.telling(Asked(move.player, at, self.questions[at]))
        seen = set()  # A chain that comes round on itself stops there.
        while (at := move.end or 0) not in self.questions:
            if (visit := (at, _is_going_back(move))) in seen:
                break
            seen.add(visit)
            move, on_square = self._announced(rules, route, move), self._cause(rules, route, at)
            if at not in self.move_again:
                move = self._led_on(route, move, on_square)
            elif not self._passes_a_stop(
                again := _walked_again(rules, route, move, self.lands_first, on_square)
            ):
                move = again
            if not self.chain:
                break
        return move

    def follow(self, rules: Rulebook, outcome: Outcome) -> None:
        route = rules.routes(outcome.state)[outcome.player]
        for at in self._acting(route, outcome.move):
            self._change_turns(outcome, at, None, self._cause(rules, route, at))

    def answered(self, rules: Rulebook, outcome: Outcome, question: Question, answer: Roll) -> None:
        route = rules.routes(outcome.state)[outcome.player]
        if self.is_for(route, outcome.player) and question.square in self.questions:
            self._change_turns(outcome, question.square, answer)

    def validate(self, rules: Rulebook, state: RaceState) -> None:
        for at in (each.square for each in state.questions if not each.rule):
            route = rules.routes(state)[state.player]
            own = (each for each in all_squares(rules) if each.is_for(route, state.player))
            if not any(at in each.questions for each in own):
                raise SetupError("asked is set, but the mover's square has no question.")

    def _changing_turns(self, route: Route, move: Move) -> Iterator[tuple[int, Roll | None]]:
        """Each square, and any answer, that `follow` and `answered` act on in a move."""
        yield from ((at, None) for at in self._acting(route, move))
        if not move.steps and self.is_for(route, move.player) and move.start in self.questions:
            yield move.start or 0, move.roll

    def _change_turns(
        self, outcome: Outcome, at: int, answer: Roll | None, on_square: str = ""
    ) -> None:
        if turns := self.turns_missed(at, answer):
            is_named = at in self.leads_to or at in self.move_again  # The way on has named it.
            outcome.miss_turns(outcome.player, turns, on_square="" if is_named else on_square)
        if self.rolls_again(at, answer):
            outcome.roll_again("square", on_square=on_square)

    def sentences(self, rules: Rulebook) -> Iterator[tuple[str, str]]:
        # Squares with one effect share a sentence, so the first such rule speaks for all.
        return sentences(rules) if self is all_squares(rules)[0] else iter(())

    def _by_an_exit(self, rules: Rulebook, route: Route, move: Move) -> Move:
        start = move.start or 0
        exits, waiting = self.exits[start], move.stopping_at(start)
        if (end := exits.get(move.count)) is None or move.kind:  # A fork adds no way out.
            return waiting.refused(_needs(rules.piece_name(move), tuple(exits)))
        waiting = waiting.refused(None)
        if end == route.main.after(start, 1):
            return waiting.walking(route.paths(start, 1)[0], Walked)
        return waiting.then(Sent, end)

    def _passes_a_stop(self, move: Move) -> bool:
        walks = (leg for leg in move.legs if type(leg) is Walked) if self.must_stop else ()
        return any(not self.must_stop.isdisjoint(walk.path[:-1]) for walk in walks)

    def _acting(self, route: Route, move: Move) -> list[int]:
        """The squares that have their effect in a move. Each acts whole, or not at all."""
        if not self.is_for(route, move.player):
            return []
        if not (self.leads_to or self.move_again):
            return self._stops(move)
        return [at for at in self._stops(move) if not self._is_cut_short(route, move, at)]

    def _stops(self, move: Move) -> list[int]:
        """The squares on which a move comes to rest, or from which it is led on."""
        if self.chain and move.steps:
            ends = (leg.end for leg in move.legs if isinstance(leg, PieceEvent))
            on_the_way = {stop for at in move.stops for stop in self.via.get(at, ())}
            return [
                at for at in dict.fromkeys(ends) if not (at in self.questions or at in on_the_way)
            ]
        for leg in move.legs if self.move_again else ():
            if type(leg) is MovesAgain:
                return [leg.square]
        landed = move.landed
        if move.steps and landed == move.start and not move.path:  # An exit sent it on.
            landed = None
        if len(move.legs) < 2:
            return [] if landed is None else [landed]
        # A later rule may have made it walk on from the end of a jump.
        led_from = [
            leg.start
            for walk, leg in pairwise(leg for leg in move.legs if isinstance(leg, PieceEvent))
            if isinstance(walk, Walked | Bounced | Entered) and self._is_jump(leg)
        ]
        return list(dict.fromkeys(led_from if landed is None else [*led_from, landed]))

    def _is_cut_short(self, route: Route, move: Move, at: int) -> bool:
        """Whether a later rule steered the piece here, or kept it here, without the way on."""
        if not move.steps:  # It is an answer.
            return False
        if at in self.move_again:
            way = route.paths(at, abs(move.steps))[0]
            has_room = len(way) == abs(move.steps) and self.must_stop.isdisjoint(way[:-1])
            return has_room and MovesAgain(move.player, at) not in move.legs
        return at in self.leads_to and not any(
            isinstance(leg, PieceEvent) and leg.start == at and self._is_jump(leg)
            for leg in move.legs
        )

    def _is_jump(self, leg: PieceEvent) -> bool:
        first_stop = (
            self.via[leg.start][0] if leg.start in self.via else self.leads_to.get(leg.start)
        )
        return isinstance(leg, Sent | Climbed | Slid) and leg.end == first_stop

    def _is_announced(self, at: int) -> bool:
        square = self.special.get(at)
        return square is not None and (square.label is not None or square.data is not None)

    def _cause(self, rules: Rulebook, route: Route, at: int) -> str:
        """What the event of a square's effect calls it, if no event of its own has named it."""
        if self._is_announced(at) or at in self.questions or at in self.jumps:
            return ""
        return rules.board.by_its_look(route.cells.get(at))

    def _announced(self, rules: Rulebook, route: Route, move: Move) -> Move:
        if not self._is_announced(at := move.end or 0):
            return move
        square = self.special[at]
        landed = LandedOn(
            move.player,
            at,
            square.label or "",
            data=square.data,
            by_piece=move.by_piece,
            is_presets=at in self._translated,
            on_square=rules.board.by_its_look(route.cells.get(at)),
        )
        return move.telling(landed)

    def _led_on(self, route: Route, move: Move, on_square: str = "") -> Move:
        if (end := self.rest(at := move.end or 0, move.roll)) == at:
            return move
        if self.after(at, move.roll):
            return _sent(route, move, end, self.lands_first)
        if at in self.via:
            for stop in (*self.via[at], end):
                move = _sent(route, move, stop, from_a_stop=True, on_square=on_square)
                on_square = ""  # The first jump names it for all.
            return move
        if at not in self.jumps:
            return _sent(route, move, end, self.lands_first, on_square)
        return move.then(Climbed if self.is_good(at) else Slid, end, from_a_stop=self.lands_first)


def _sent(route: Route, move: Move, end: int, from_a_stop: bool, on_square: str = "") -> Move:
    start, way = move.end or 0, route.main
    # Where the route forks, or goes round for another lap, a jump has no one length.
    has_a_length = way.most_ways == 1 and min(start, end) > 0
    steps = way.steps_left(start) - way.steps_left(end) if has_a_length else 0
    return move.then(Sent, end, from_a_stop=from_a_stop, on_square=on_square, steps=steps)


@lru_cache(maxsize=64)
def _must_stop(piece: str) -> IllegalMove:
    sentence = say("{piece} would pass a square on which it must stop.", piece=piece)
    return IllegalMove("must_stop", sentence)


@lru_cache(maxsize=256)
def _needs(piece: str, rolls: tuple[int, ...]) -> IllegalMove:
    sentence = say("{piece} needs {a_roll} to leave its square.", piece=piece, a_roll=any_of(rolls))
    return IllegalMove("needs_exit_roll", sentence, needs=rolls)


def ends_turn(rules: Rulebook, route: Route, move: Move) -> bool:
    """Whether a move ends on a square that costs turns."""
    return any(
        squares.turns_missed(at, move.roll)
        for squares in rules.rules
        if isinstance(squares, Squares) and squares.special
        for at in squares._acting(route, move)
    )


def _is_going_back(move: Move) -> bool:
    walks = [leg for leg in move.legs if isinstance(leg, Walked | Bounced)]
    return bool(walks) and type(walks[-1]) is not Walked


def _walked_again(
    rules: Rulebook, route: Route, move: Move, lands_first: bool, on_square: str
) -> Move:
    at, steps = move.end or 0, abs(move.steps)
    again = move.telling(MovesAgain(move.player, at, on_square=on_square))
    if _is_going_back(move):
        return again.walking(route.paths(at, -steps)[0], WalkedBack, from_a_stop=lands_first)
    again = again.walking(path := route.paths(at, steps)[0], Walked, from_a_stop=lands_first)
    if len(path) == steps:
        return again
    overshoot = next((rule for rule in rules.rules if isinstance(rule, Overshoot)), None)
    return (overshoot and overshoot.beyond(route, again, steps - len(path))) or move
