"""Each player's moves on an empty board: worked out once, when first met, and kept in tables."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

import attrs

from boardrace.core.die import Roll, total
from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.events import Event, TurnedOff, Walked, WalkedBack
from boardrace.core.move import Move
from boardrace.engine import asking
from boardrace.engine.candidate import Candidate, HeldWhen, Nominator
from boardrace.engine.hooks import Hooks
from boardrace.engine.lazy_table import LazyTable
from boardrace.engine.occupancy import ALWAYS, NEVER, Counters
from boardrace.engine.route import Route
from boardrace.engine.rule import AnyRule, is_built_in
from boardrace.engine.rulebook import Rulebook
from boardrace.engine.state import Hand, Movers, Place, RaceState, pieces_of
from boardrace.languages.sentences import say
from boardrace.languages.text import brief, with_article

V = TypeVar("V")


class Walk(NamedTuple):
    """A piece's try at some steps, and what that spends of a roll."""

    roll: Roll
    counts: tuple[int, ...]
    piece: int
    start: int
    steps: int


class MoveTable:
    """What one way to spend one roll does, by who moves and then by their position.

    Attributes:
        every: Every candidate, even one that is barred.
        hopeful: Those that may be legal.
        of_each_piece: The entries of `hopeful` for single pieces, in order.
        forced_pass: The pass, when no piece can move.
        chosen_pass: The same, when one can. So it is no stalemate.
    """

    __slots__ = ("chosen_pass", "every", "forced_pass", "hopeful", "of_each_piece")

    def __init__(self, lane: "Lane", roll: Roll, counts: tuple[int, ...]) -> None:
        steps = sum(counts) if counts else total(roll)
        twin = lane.first_to_count_alike(roll, steps) if counts else roll

        def every(movers: Movers, at: int) -> tuple[Candidate, ...]:
            if at and twin != roll:
                return lane.count_tables[twin, steps].every[movers][at]
            piece, *carried = pieces_of(movers)
            moves = lane.moves(Walk(roll, counts, piece, at, steps))
            return tuple(lane.candidate(m.carrying(carried) if carried else m) for m in moves)

        def hopeful(movers: Movers, at: int) -> tuple[Candidate, ...]:
            return tuple(each for each in self.every[movers][at] if may_be_legal(each))

        self.every, self.hopeful = _by_movers(every), _by_movers(hopeful)
        self.of_each_piece = [self.hopeful[piece] for piece in range(lane.rules.pieces)]
        self.forced_pass = lane.candidate(Move(lane.player, roll))
        self.chosen_pass = attrs.evolve(self.forced_pass, stalemate_when=NEVER)


def may_be_legal(candidate: Candidate) -> bool:
    """Whether the board has nothing against it, or some rule might set that aside."""
    return not candidate.move.against or bool(candidate.judged_when)


def _by_movers(find: Callable[[Movers, int], V]) -> LazyTable[Movers, LazyTable[int, V]]:
    return LazyTable(lambda movers: LazyTable(lambda at: find(movers, at)))


def movers_by_position(hand: tuple[int, ...], together: bool) -> dict[int, Movers]:
    """Who moves from each position: its first piece or, if they go together, all of them."""
    movers: dict[int, Movers] = {}
    for piece, at in enumerate(hand):
        if at not in movers:
            movers[at] = piece
        elif together and at:
            movers[at] = (*pieces_of(movers[at]), piece)
    return movers


class Lane:
    """One player's way over the board, among the other players.

    Attributes:
        tables: By roll, for the moves that spend all of it.
        count_tables: By roll and count, for those that spend one count. Rolls share their
            candidates, so the `roll` of a move here may be another's until it is listed.
        kept_moves: What `moves` gives, for the rules that ask for it in order to make offers.
        places_on: For each position, the places of all players that are on its cell.
        one_piece_on: For each position, what a piece there adds to the occupancy.
        way_on: By piece and position, one move that is legal on an empty board, if there is one.
        held_when: By piece and position, the mask in which that move might be barred.
        detours: The same player's lane by another route.
    """

    def __init__(self, seating: "Seating", player: int, route: Route) -> None:
        self.rules, self.player, self.route = seating.rules, player, route
        self._hooks, self._routes = seating.hooks, seating.routes
        self._has_only_our_rules = all(map(is_built_in, self._hooks.rules))
        self._first_rolls: dict[tuple[int, bool], Roll] = {}
        self.tables: LazyTable[Roll, MoveTable] = LazyTable(lambda roll: MoveTable(self, roll, ()))
        self.count_tables: LazyTable[tuple[Roll, int], MoveTable] = LazyTable(
            lambda key: MoveTable(self, key[0], key[1:])
        )
        self.kept_moves: LazyTable[Walk, list[Move]] = LazyTable(self.moves)
        self.places_on: LazyTable[int | None, tuple[Place, ...]] = LazyTable(self._places_on)
        self.one_piece_on: LazyTable[int, int] = LazyTable(
            lambda at: seating.counters.one_piece_on(route, at)
        )
        self.way_on = _by_movers(self._way_on)
        self.held_when: HeldWhen = [
            LazyTable(partial(self._held_when, piece)) for piece in range(self.rules.pieces)
        ]
        self.candidate = Nominator(
            self.rules, self._hooks, seating.counters, route, self.places_on, self.held_when
        ).candidate
        self.detours: LazyTable[Route, Lane] = LazyTable(
            lambda way: Lane(seating, player, way), most=8
        )

    def first_to_count_alike(self, roll: Roll, count: int) -> Roll:
        """On the board, our own rules mind only a move's count, and whether its roll goes again."""
        if not self._has_only_our_rules:
            return roll
        return self._first_rolls.setdefault((count, roll in self.rules.dice.again), roll)

    def moves(self, walk: Walk) -> list[Move]:
        """A piece's moves on an empty board: one for each way on, and none from the finish."""
        if walk.start not in self.route.places:
            raise SetupError(f"{brief(walk.start)} is no position of this game.")
        if walk.start == self.route.finish:
            return []
        moves = []
        for fork, path in enumerate(self.route.paths(walk.start, walk.steps)):
            move = self._setting_out(walk, fork).walking(path)
            if not walk.steps or len(path) < abs(walk.steps):
                move = move.refused(_no_room_for(walk.steps, self.rules.piece_name(move)))
            moves.append(self.steered(move, self._hooks.steer) if walk.steps else move)
        return moves

    def steered(self, move: Move, rules: Sequence[AnyRule]) -> Move:
        """The move once each of these rules has steered it, and its `otherwise` too."""
        for rule in rules:
            otherwise, legs = move.otherwise, move.legs
            move = rule.steer(self.rules, self.route, move)
            if not isinstance(move, Move):
                name = type(rule).__name__
                raise SetupError(f"{name}.steer must return a move, not {brief(move)}.")
            if move.end not in self.route.places:
                name, way = type(rule).__name__, f"from {move.landed} to {brief(move.end)}"
                raise SetupError(f"{name} leads {way}, which is no position of the route.")
            if otherwise:
                move = attrs.evolve(move, otherwise=self.steered(otherwise, [rule]))
            if move.legs is not legs:
                move = self.as_told_by(rule, move)
        return move

    def as_told_by(self, rule: AnyRule, move: Move) -> Move:
        """A rule's move, whose questions name that rule, and whose walks know their direction."""
        move = asking.with_questions_signed(self._hooks, rule, move)
        if is_built_in(rule) or (legs := tuple(map(self._facing, move.legs))) == move.legs:
            return move
        return attrs.evolve(move, legs=legs)

    def _facing(self, leg: Event) -> Event:
        if not isinstance(leg, Walked) or type(leg) not in (Walked, WalkedBack):
            return leg
        is_on = leg.path[:1] in self.route.paths(leg.start, 1)
        is_back = leg.path[:1] in self.route.paths(leg.start, -1)
        kind = Walked if is_on else WalkedBack
        if is_on == is_back or type(leg) is kind:
            return leg
        return kind(**attrs.asdict(leg, recurse=False))

    def _setting_out(self, walk: Walk, fork: int) -> Move:
        """The move before its first step. Fork 0 is straight on."""
        return Move(
            self.player,
            walk.roll,
            walk.piece,
            walk.start,
            walk.start,
            counts=walk.counts,
            kind=kind_of_fork(fork),
            steps=walk.steps,
            legs=(TurnedOff(self.player, fork),) if fork else (),
            by_piece=not self.rules.board.numbered,
        )

    def _held_when(self, piece: int, at: int) -> int:
        way_on = self.way_on[piece][at]
        if way_on is None or way_on.judged_when & sum(self._hooks.memory_bits.values()):
            return ALWAYS  # The occupancy alone cannot tell.
        return way_on.judged_when

    def _way_on(self, piece: Movers, at: int) -> Candidate | None:
        dice = self.rules.dice
        for roll in () if self._hooks.change_die else dice.die:  # Then no roll is sure to come.
            if roll in dice.all_out:  # What it counts depends on the other pieces.
                continue
            counts = dice.counts_of(roll)
            is_whole = counts == (total(roll),)
            table = self.tables[roll] if is_whole else self.count_tables[roll, counts[0]]
            for candidate in table.every[piece][at]:
                if not candidate.move.against and candidate.move.end != at:
                    return candidate
        return None

    def _places_on(self, at: int | None) -> tuple[Place, ...]:
        if at is None or at not in self.route.cells or self.route.home == {at}:
            return ()  # A lone finish may be drawn as a cell, but nobody meets there.
        places = []
        for player, route in enumerate(self._routes):
            there = route.positions_on(self.route.cells[at])
            places += [(player, theirs) for theirs in there if route.home != {theirs}]
        return tuple(places)


class Seating:
    """The lanes of the players of one game."""

    def __init__(self, rules: Rulebook, hooks: Hooks, routes: Sequence[Route]) -> None:
        self.rules, self.hooks, self.routes = rules, hooks, routes
        self.counters = Counters(routes, rules.pieces, memory_bits=len(hooks.rules))
        self.lanes = [Lane(self, player, route) for player, route in enumerate(routes)]

    def lane_of_mover(self, state: RaceState) -> Lane:
        """The mover's lane, by the route that the first rule to `reroute` them gives."""
        lane = self.lanes[state.player]
        for rule in self.hooks.reroute:
            if route := rule.reroute(self.rules, state, state.player):
                return lane.detours[route]
        return lane

    def occupancy(self, positions: Sequence[Hand]) -> int:
        occupancy = ALWAYS
        for lane, hand in zip(self.lanes, positions, strict=True):
            for at in pieces_of(hand):
                if at:
                    occupancy += lane.one_piece_on[at]
        return occupancy


class Seatings(LazyTable[int | tuple[int, ...], Seating]):
    """By the players' seats or, where all take one route, by how many play."""

    def __init__(self, rules: Rulebook, hooks: Hooks) -> None:
        super().__init__(self._seated, most=32)
        self._rules, self._hooks = rules, hooks

    def of(self, state: RaceState) -> Seating:
        return self[state.seats or len(state.positions)]

    def lone_lane(self, seat: int) -> Lane:
        """The lane of a seat, to ask what its piece does with the board to itself."""
        if self._rules.board.routes[1:]:
            return self[(seat,)].lanes[0]
        return self[seat + 1].lanes[seat]

    def _seated(self, seats: int | tuple[int, ...]) -> Seating:
        routes = self._rules.board.routes
        if not isinstance(seats, int):
            return Seating(self._rules, self._hooks, [routes[seat] for seat in seats])
        if routes[1:]:
            raise SetupError("This state has no seats, so it is of another game.")
        return Seating(self._rules, self._hooks, [routes[0]] * seats)


def kind_of_fork(fork: int) -> str:
    """The `kind` of a move that takes this way on. Fork 0 is straight on."""
    return {0: "", 1: "fork"}.get(fork, f"fork {fork}")


@lru_cache(maxsize=256)
def _no_room_for(steps: int, piece: str) -> IllegalMove:
    if steps > 0:
        return IllegalMove(
            "overshoots",
            say(
                "{piece} would overshoot the finish with {a_roll}.",
                piece=piece,
                a_roll=with_article(steps),
            ),
        )
    if steps < 0:
        return IllegalMove("no_way_back", say("{piece} cannot go back so far.", piece=piece))
    return IllegalMove("no_steps", say("This roll moves nothing."))
