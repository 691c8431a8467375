"""Snakes, ladders and special squares, on any board."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

import attrs

from boardrace.config.preset_words import is_presets_square
from boardrace.config.special import SpecialMap, SpecialSquare, destination_of
from boardrace.config.values import Unreadable
from boardrace.core.die import Die, Roll
from boardrace.core.errors import SetupError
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
from boardrace.engine.outcome import Outcome
from boardrace.engine.route import Cell, Route
from boardrace.engine.rule import Rule
from boardrace.engine.rulebook import BoardLike, Rulebook
from boardrace.engine.state import RaceState
from boardrace.race.rules.finishing import Overshoot
from boardrace.race.rules.square_sentences import sentences

RIGHT, WRONG = "right", "wrong"


class Squares(Rule):
    """What the square does on which a walk ends.

    Args:
        special: By position, a `SpecialSquare`, or its keys as a config writes them.
        jumps: From each position to where its ladder or snake leads.
        move_again: The positions from which a piece walks as far again, the way it was going.
        chain: Whether the square to which one leads acts too. A question is never part of a chain.
        route: The one route that these are positions of. By default they are those of every route,
            and a larger position is further on.
        right_answer_percent: The chance of a right answer to a question, when no person gives one.

    Attributes:
        leads_to: From each position with a jump, a `go_to` or a `move`, where that leads.
        questions: The question at each position that has one.
        special: Each special square, by its position.

    Raises:
        SetupError: A special square cannot be read.

    Examples:
        >>> squares = Squares({4: {"miss_turns": 1}}, jumps={3: 22})
        >>> squares.rest(3), squares.turns_missed(4)
        (22, 1)
    """

    is_solitary = True
    leads_to: dict[int, int]
    questions: dict[int, str]

    def __init__(
        self,
        special: Mapping[int, SpecialSquare | Mapping[str, object] | str] | None = None,
        *,
        jumps: Mapping[int, int] | None = None,
        move_again: Iterable[int] = (),
        chain: bool = False,
        route: Route | None = None,
        right_answer_percent: int = 50,
    ) -> None:
        try:
            self.special: Mapping[int, SpecialSquare] = SpecialMap().read(special)
        except Unreadable as error:
            raise SetupError(str(error)) from None
        self.jumps, self.move_again = dict(jumps or {}), frozenset(move_again)
        self.chain, self.route, self._percent = chain, route, right_answer_percent
        ends = {
            at: route.after(at, entry.move) if route and entry.move else destination_of(entry, at)
            for at, entry in self.special.items()
        }
        self.leads_to = self.jumps | {at: end for at, end in ends.items() if end is not None}
        self.questions = {
            at: entry.question for at, entry in self.special.items() if entry.question
        }
        self._answers = Die({RIGHT: self._percent, WRONG: 100 - self._percent})

    @property
    def answers(self) -> Die | None:
        return self._answers if self.questions else None

    def is_good(self, at: int) -> bool:
        """Whether a square helps. If it leads somewhere, that decides."""
        if (end := self.leads_to.get(at)) is None:
            return at in self.move_again or (at in self.special and self.special[at].roll_again)
        return self.route.is_forward(at, end) if self.route else end > at

    def acts(self, at: int, answer: Roll | None = None) -> bool:
        """Whether a square's effect or jump happens, given the answer to any question on it."""
        return at not in self.questions or answer == (RIGHT if self.is_good(at) else WRONG)

    def rest(self, at: int, answer: Roll | None = None) -> int:
        """Where a piece that landed here is left."""
        return self.leads_to.get(at, at) if self.acts(at, answer) else at

    def turns_missed(self, at: int, answer: Roll | None = None) -> int:
        """How many turns a player who landed here must miss."""
        return (
            (self.special[at].miss_turns or 0)
            if at in self.special and self.acts(at, answer)
            else 0
        )

    def rolls_again(self, at: int, answer: Roll | None = None) -> bool:
        """Whether landing here earns another roll."""
        return at in self.special and self.special[at].roll_again and self.acts(at, answer)

    def about(self, rules: Rulebook, move: Move) -> bool:
        return any(self.turns_missed(at) or self.rolls_again(at) for at in self._stops(move))

    def steer(self, rules: Rulebook, route: Route, move: Move) -> Move:
        if self.route not in (None, route) or not (move.end == move.landed or self.chain):
            return move
        if not move.steps:  # It is an answer.
            return self._led_on(move)
        if (at := move.end or 0) == move.landed and at in self.questions:
            move = self._announced(rules, route, move)
            return move.telling(Asked(move.player, at, self.questions[at]))
        seen = set()  # A chain that comes round on itself stops there.
        while (at := move.end or 0) not in self.questions:
            if (visit := (at, _is_going_back(move))) in seen:
                break
            seen.add(visit)
            move = self._announced(rules, route, move)
            move = (
                _walked_again(rules, route, move) if at in self.move_again else self._led_on(move)
            )
            if not self.chain:
                break
        return move

    def follow(self, rules: Rulebook, outcome: Outcome) -> None:
        for at in self._acting(rules.routes(outcome.state)[outcome.player], outcome.move):
            if turns := self.turns_missed(at, outcome.move.roll):
                outcome.miss_turns(outcome.player, turns)
            if self.rolls_again(at, outcome.move.roll):
                outcome.roll_again("square")

    def validate(self, rules: Rulebook, state: RaceState) -> None:
        hand = state.pieces(state.player)
        if state.asked and self._is_for(rules, state) and self.questions.keys().isdisjoint(hand):
            raise SetupError("asked is set, but the mover's square has no question.")

    def marks(self, rules: Rulebook) -> dict[int, str]:
        # Pictures draw these squares in full. Naming them lets the game check the positions.
        return dict.fromkeys([*self.special, *self.jumps, *self.move_again], "")

    def sentences(self, rules: Rulebook) -> Iterator[tuple[str, str]]:
        return sentences(self, rules.config, rules.board, telling_icons(rules), self._percent)

    def routes_on(self, board: BoardLike) -> Sequence[Route]:
        """The routes that it is for."""
        return [self.route] if self.route else board.routes

    def _is_for(self, rules: Rulebook, state: RaceState) -> bool:
        return self.route is None or self.route is rules.routes(state)[state.player]

    def _acting(self, route: Route, move: Move) -> list[int]:
        """The squares that have their effect in a move. Each acts whole, or not at all."""
        if self.route not in (None, route):
            return []
        if not (self.leads_to or self.move_again):
            return self._stops(move)
        return [at for at in self._stops(move) if not self._is_cut_short(route, move, at)]

    def _stops(self, move: Move) -> list[int]:
        """The squares on which a move comes to rest, or from which it is led on."""
        if self.chain and move.steps:
            ends = (leg.end for leg in move.legs if isinstance(leg, PieceEvent))
            return [at for at in dict.fromkeys(ends) if at not in self.questions]
        for leg in move.legs if self.move_again else ():
            if type(leg) is MovesAgain:
                return [leg.square]
        landed = move.landed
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
            has_room = route.after(at, abs(move.steps)) is not None
            return has_room and MovesAgain(move.player, at) not in move.legs
        return at in self.leads_to and not any(
            isinstance(leg, PieceEvent) and leg.start == at and self._is_jump(leg)
            for leg in move.legs
        )

    def _is_jump(self, leg: PieceEvent) -> bool:
        return isinstance(leg, Sent | Climbed | Slid) and self.leads_to.get(leg.start) == leg.end

    def _announced(self, rules: Rulebook, route: Route, move: Move) -> Move:
        if (at := move.end or 0) not in self.special or not (label := self.special[at].label):
            return move
        is_presets = is_presets_square(rules.config, route.cells.get(at))
        return move.telling(
            LandedOn(move.player, at, label, by_piece=move.by_piece, is_presets=is_presets)
        )

    def _led_on(self, move: Move) -> Move:
        if (end := self.rest(at := move.end or 0, move.roll)) == at:
            return move
        return move.then(
            Sent if at not in self.jumps else Climbed if self.is_good(at) else Slid, end
        )


def ends_turn(rules: Rulebook, route: Route, move: Move) -> bool:
    """Whether a move ends on a square that costs turns."""
    return any(
        squares.turns_missed(at, move.roll)
        for squares in rules.rules
        if isinstance(squares, Squares) and squares.special
        for at in squares._acting(route, move)
    )


def by_cell(rules: Rulebook) -> dict[Cell, tuple[Squares, Route, int]]:
    """For each special cell of a game: its `Squares`, a route over it, and its position there."""
    found: dict[Cell, tuple[Squares, Route, int]] = {}
    for squares in (rule for rule in rules.rules if isinstance(rule, Squares)):
        for route in squares.routes_on(rules.board):
            for at in (at for at in squares.marks(rules) if at in route.cells):
                found.setdefault(route.cells[at], (squares, route, at))
    return found


def telling_icons(rules: Rulebook) -> dict[Cell, str]:
    """The cells that their icon names well enough: it has no label, and always does one thing."""
    icons, doings = rules.board.icons, defaultdict(set)
    special = by_cell(rules) if icons else {}
    for cell, icon in icons.items():
        squares, _, at = special.get(cell, (Squares(), None, 0))
        entry = attrs.evolve(squares.special.get(at, SpecialSquare()), colour=None)
        is_named = entry.label or entry.question or at in squares.jumps
        doings[icon].add(None if is_named else (entry, at in squares.move_again))
    return {
        cell: icon
        for cell, icon in icons.items()
        if len(doings[icon] - {None}) == len(doings[icon]) == 1
    }


def _is_going_back(move: Move) -> bool:
    walks = [leg for leg in move.legs if isinstance(leg, Walked | Bounced)]
    return bool(walks) and type(walks[-1]) is not Walked


def _walked_again(rules: Rulebook, route: Route, move: Move) -> Move:
    at, steps = move.end or 0, abs(move.steps)
    again = move.telling(MovesAgain(move.player, at))
    if _is_going_back(move):
        return again.walking(route.paths(at, -steps)[0], WalkedBack)
    again = again.walking(path := route.paths(at, steps)[0], Walked)
    if len(path) == steps:
        return again
    overshoot = next((rule for rule in rules.rules if isinstance(rule, Overshoot)), None)
    return (overshoot and overshoot.beyond(route, again, steps - len(path))) or move
