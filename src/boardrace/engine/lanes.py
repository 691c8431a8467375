"""Each move on an empty board, and which rules have a say in it: worked out once, when first met.

This is all that makes play quick. A state is summed up in one number, its *signs*, with a bit that
is always set, a bit for each rule that remembers something of the mover, and a count of the pieces
on each cell. A move knows which of those bits would give a rule a say, so one `&` tells whether to
ask. A move that no rule follows up needs no `Outcome`.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeAlias, TypeVar

import attrs

from boardrace.core.copying import Copiers
from boardrace.core.die import Roll, total
from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.events import Asked, Jumped, TurnedOff
from boardrace.core.move import Move
from boardrace.engine.route import Cell, Route
from boardrace.engine.rule import Rule, When, writes
from boardrace.engine.state import Place, RaceState, pieces_of
from boardrace.languages.sentences import say
from boardrace.languages.text import brief, with_article

K = TypeVar("K")
V = TypeVar("V")
Movers: TypeAlias = int | tuple[int, ...]

ALWAYS = 1

_MOST_COUNTED = 256  # On a larger board cells share a count, and rules are asked a little more.
_MOST_KEPT = 10_000
_with_say = Copiers("otherwise", "_say")


class Lazy(dict[K, V], Generic[K, V]):
    """A table that fills itself in. When it is full it starts again."""

    __slots__ = ("_most", "_work_out")

    def __init__(self, work_out: Callable[[K], V], most: int = _MOST_KEPT) -> None:
        self._work_out, self._most = work_out, most

    def __missing__(self, key: K) -> V:
        if len(self) >= self._most:
            self.clear()
        value = self[key] = self._work_out(key)
        return value


class Hooks:
    """A game's rules, in the order in which they are asked, by the hooks that they write."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        def having(hook: str) -> tuple[Rule, ...]:
            return tuple(rule for rule in rules if writes(rule, hook))

        self.rules = tuple(rules)
        self.steer, self.reroute, self.offer = having("steer"), having("reroute"), having("offer")
        self.forbid, self.allow, self.prefer = having("forbid"), having("allow"), having("prefer")
        self.land, self.follow, self.end_turn = having("land"), having("follow"), having("end_turn")
        self.sits_out = having("sits_out")
        # These go by nothing but a move and who stands where it lands. A subclass may not.
        self.local = [rule for rule in rules if "_is_local" in vars(type(rule))]
        self.asking = tuple(rule for rule in rules if rule.answers)
        stages = (("forbid",), ("allow",), ("prefer",), ("follow", "end_turn"))
        by_stage = [
            (rule, *(any(writes(rule, hook) for hook in s) for s in stages)) for rule in rules
        ]
        self.stages: list[Any] = [each for each in by_stage if any(each[1:])]
        """Each rule that `about` spares, and whether it forbids, allows, prefers and follows."""
        self.memory_bits = {getattr(rule, "name", ""): 2 << n for n, rule in enumerate(rules)}

    def with_memory(self, crowd: int, state: RaceState[Any]) -> int:
        """A state's signs, given those of its pieces."""
        for name, owner, _ in state.memory:
            if owner == state.player:
                crowd |= self.memory_bits.get(name, 0)
        return crowd


class Say:
    """The signs that give the rules a say in a move. The engine's own moves carry one, as `_say`.

    Attributes:
        judged: Those under which its being legal depends on the rules.
        duties: Likewise for each rule that prefers, by its number among those.
        sifted: Those under which it cannot simply be listed as legal.
        followed: Those under which there is more to it than a walk and a landing.
        meets: Those of a piece where it lands.
        places: Where each player's pieces would stand, to be met there.
        shift: What its pieces' changing place adds to the signs.
        arrives: Whether the piece comes home.
        finishes: Whether it comes to the very end.
        is_kept: Whether it is the keeping of a roll.
        printed: The numbers that the picture shows where it starts and ends, if it shows any.
        verdicts: Whether it is legal, by who stands where it lands. `None` if more matters.
    """

    __slots__ = (
        *("arrives", "duties", "finishes", "followed", "is_kept", "judged", "meets", "places"),
        *("printed", "shift", "sifted", "verdicts"),
    )

    def __init__(self, lane: "Lane", move: Move, otherwise: Move | None) -> None:
        hooks, start, end = lane.hooks, move.start or 0, move.end or 0
        stops = [end, *(leg.start for leg in move.legs if type(leg) is Jumped)]
        self.meets, self.shift = (
            lane.signs_of(stops, 1),
            (lane.one[end] - lane.one[start]) * (1 + len(move.carries)),
        )
        self.finishes = lane.route.home == {end}
        self.printed = tuple(lane.rules.board.number_at(lane.route, at) for at in (start, end))
        self.places = lane.places_on[end]
        self.duties: tuple[tuple[int, int], ...] = ()
        judged = allowed = followed = 0
        asked = list(hooks.land)
        for rule, judges, allows, prefers, follows in hooks.stages:
            if signs := self._signs(lane, move, rule):
                asked += [rule] * (judges or allows)
                judged |= signs * judges
                allowed |= signs * allows
                followed |= signs * follows
                self.duties += ((hooks.prefer.index(rule), signs),) if prefers else ()
        is_local = not (otherwise or stops[1:]) and all(rule in hooks.local for rule in asked)
        self.verdicts: dict[tuple[int, ...], bool] | None = {} if is_local else None
        self.judged = allowed if move.against else judged  # Only `allow` can help a barred move.
        if otherwise:
            self.judged |= ALWAYS if move.against or otherwise.against else otherwise._say.judged
        self.sifted = ALWAYS if move.against else self.judged
        for _, signs in self.duties:
            self.sifted |= signs
        stops_on_the_way = any(type(leg) in (Asked, Jumped) for leg in move.legs)
        self.is_kept = move.piece is None and move.roll in lane.rules.dice.kept
        is_offer = move.kind and not move.kind.startswith("fork")
        is_more = stops_on_the_way or move.counts or is_offer or self.is_kept
        self.followed, self.arrives = ALWAYS if is_more else followed, end in lane.route.home

    def _signs(self, lane: "Lane", move: Move, rule: Rule) -> int:
        when = When(rule.about(lane.rules, move) or 0)
        signs = ALWAYS if When.ALWAYS in when else 0
        if When.MEETING in when:
            signs |= self.meets
        if When.STACK in when:
            signs |= lane.signs_of((move.end or 0, *move.path), 2)
        if When.PARTING in when:
            signs |= lane.signs_of([move.start or 0], 2)
        if When.REMEMBERING in when:
            signs |= lane.hooks.memory_bits[getattr(rule, "name", "")]
        return signs


class MoveTable:
    """What one way to spend one roll does, by the piece that moves and then by its position.

    In place of a piece there may be a tuple of those that move together.

    Attributes:
        every: Every move, even one that is barred.
        open: Those that may be legal.
        of_each: The entries of `open` for single pieces, in order.
    """

    __slots__ = ("every", "of_each", "open", "passing")

    def __init__(self, lane: "Lane", roll: Roll, counts: tuple[int, ...]) -> None:
        def every(movers: Movers, at: int) -> tuple[Move, ...]:
            piece, *others = pieces_of(movers)
            moves = lane.moves(roll, counts, piece, at, sum(counts) if counts else total(roll))
            return tuple(lane.own(move.carrying(others) if others else move) for move in moves)

        def may_be_legal(movers: Movers, at: int) -> tuple[Move, ...]:
            return tuple(m for m in self.every[movers][at] if not m.against or m._say.judged)

        self.every, self.open = _by_mover(every), _by_mover(may_be_legal)
        self.of_each = [self.open[piece] for piece in range(lane.rules.pieces)]
        self.passing = (lane.own(Move(lane.player, roll)),)


def _by_mover(find: Callable[[Movers, int], V]) -> Lazy[Movers, Lazy[int, V]]:
    return Lazy(lambda movers: Lazy(lambda at: find(movers, at)))


def stacks_in(hand: tuple[int, ...], together: bool) -> dict[int, Movers]:
    """Who moves from each position: its first piece or, if they go together, all of them."""
    stacks: dict[int, Movers] = {}
    for piece, at in enumerate(hand):
        if at not in stacks:
            stacks[at] = piece
        elif together and at:
            stacks[at] = (*pieces_of(stacks[at]), piece)
    return stacks


class Seating:
    """The lanes of the players of one game."""

    def __init__(self, rules: Any, hooks: Hooks, routes: Sequence[Route]) -> None:
        self.rules, self.hooks, self.routes = rules, hooks, routes
        self.width = (len(routes) * rules.pieces).bit_length() + 1
        self.lanes = [Lane(self, *seated) for seated in enumerate(routes)]

    @cached_property
    def lowest_bits(self) -> dict[Cell, int]:
        """Where in the signs the count of each cell begins."""
        routes, first = dict.fromkeys(self.routes), len(self.hooks.rules) + 1
        cells = dict.fromkeys(cell for route in routes for cell in route.cells.values())
        return {cell: first + n % _MOST_COUNTED * self.width for n, cell in enumerate(cells)}

    def crowd(self, positions: Sequence[Any]) -> int:
        """The signs of a state in which nothing is remembered."""
        signs = ALWAYS
        for lane, position in zip(self.lanes, positions, strict=True):
            for at in pieces_of(position):
                if at:
                    signs += lane.one[at]
        return signs


class Lane:
    """One player's way over the board, among the others' `routes`.

    Attributes:
        tables: By roll, for a move that spends all of it.
        count_tables: By roll and count.
        asked_for: `moves`, by its arguments, for the rules that make offers of them.
        places_on: For each position, the places of all players that are on its cell.
        one: For each position, what a piece there adds to the signs.
        way_on: By piece and position, one move that is legal on an empty board, if there is one.
        detours: The same lane by another route.
    """

    def __init__(self, seating: Seating, player: int, route: Route) -> None:
        self.rules, self.hooks, self.routes = seating.rules, seating.hooks, seating.routes
        self.player, self.route, self._width = player, route, seating.width
        self.tables: Lazy[Roll, MoveTable] = Lazy(lambda roll: MoveTable(self, roll, ()))
        self.count_tables: Lazy[tuple[Roll, int], MoveTable] = Lazy(
            lambda key: MoveTable(self, key[0], key[1:])
        )
        self.asked_for: Lazy[Any, list[Move]] = Lazy(lambda key: self.moves(*key))
        self.places_on: Lazy[int, tuple[Place, ...]] = Lazy(self._places_on)
        self.one: Lazy[int, int] = Lazy(
            lambda at: 1 << seating.lowest_bits[route.cells[at]] if at in route.cells else 0
        )
        self.way_on: Lazy[int, Lazy[int, Move | None]] = Lazy(
            lambda piece: Lazy(lambda at: self._way_on(piece, at))
        )
        self.detours: Lazy[Route, Lane] = Lazy(lambda way: Lane(seating, player, way), 8)

    def signs_of(self, positions: Iterable[int], pieces: int) -> int:
        """The signs of at least one piece, or at least two, on the cell of any of these."""
        counts: int = (1 << self._width) - pieces
        return sum({self.one[at] for at in positions}) * counts

    def own(self, move: Move) -> Move:
        """A copy that knows when the rules have a say in it."""
        otherwise = move.otherwise and self.own(move.otherwise)
        own: Move = _with_say[type(move)](move, otherwise, Say(self, move, otherwise))
        return own

    def moves(
        self, roll: Roll, counts: tuple[int, ...], piece: int, start: int, steps: int
    ) -> list[Move]:
        """A piece's moves on an empty board: one for each way on, and none from the finish."""
        if start not in self.route.places:
            raise SetupError(f"{brief(start)} is no position of this game.")
        moves = []
        for fork, path in enumerate(
            self.route.paths(start, steps) if start != self.route.finish else ()
        ):
            kind = "" if not fork else "fork" if fork == 1 else f"fork {fork}"
            move = Move(
                self.player,
                roll,
                piece,
                start,
                start,
                counts=counts,
                kind=kind,
                steps=steps,
                legs=(TurnedOff(self.player, fork),) if fork else (),
                by_piece=not self.rules.board.numbered,
            ).walking(path)
            if not steps or len(path) < abs(steps):
                move = move.refused(_short(self.rules.piece_name(move), steps))
            moves.append(self.steered(move, self.hooks.steer) if steps else move)
        return moves

    def steered(self, move: Move, rules: Sequence[Rule]) -> Move:
        for rule in rules:
            otherwise, move = move.otherwise, rule.steer(self.rules, self.route, move)
            if not isinstance(move, Move):
                name = type(rule).__name__
                raise SetupError(f"{name}.steer must return a move, not {brief(move)}.")
            if move.end not in self.route.places:
                name, way = type(rule).__name__, f"from {move.landed} to {brief(move.end)}"
                raise SetupError(f"{name} leads {way}, which is no position of the route.")
            if otherwise:
                move = attrs.evolve(move, otherwise=self.steered(otherwise, [rule]))
        return move

    def _way_on(self, piece: int, at: int) -> Move | None:
        dice = self.rules.dice
        for roll in dice.die:
            if roll in dice.all_out:  # What it counts depends on the other pieces.
                continue
            counts = dice.counts_of(roll)
            is_whole = counts == (total(roll),)
            table = self.tables[roll] if is_whole else self.count_tables[roll, counts[0]]
            for move in table.every[piece][at]:
                if not move.against and move.end != at:
                    return move
        return None

    def _places_on(self, at: int) -> tuple[Place, ...]:
        if at not in self.route.cells or self.route.home == {at}:
            return ()  # A lone finish may be drawn as a cell, but nobody meets there.
        places = []
        for other, route in enumerate(self.routes):
            there = route.positions_on(self.route.cells[at])
            places += [(other, its) for its in there if route.home != {its}]
        return tuple(places)


@lru_cache(maxsize=256)
def _short(piece: str, steps: int) -> IllegalMove:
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
