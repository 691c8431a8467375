"""A move that might be legal, with the situations in which the rules must be asked about it."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TypeAlias

import attrs

from boardrace.core.copying import Copiers
from boardrace.core.die import Roll
from boardrace.core.events import Asked
from boardrace.core.move import Move, captioned
from boardrace.core.wording import Caption, walked_to
from boardrace.engine.hooks import Hooks
from boardrace.engine.occupancy import ALWAYS, NEVER, Counters
from boardrace.engine.route import Route
from boardrace.engine.rule import AnyRule, When
from boardrace.engine.rulebook import Rulebook
from boardrace.engine.state import Place

HeldWhen: TypeAlias = Sequence[dict[int, int]]
"""By piece and position, the mask in which that piece might have no move with any roll."""

_with_roll, _with_move = Copiers("roll", "otherwise"), Copiers("move", "as_tuple")


@attrs.define(eq=False, weakref_slot=False)
class Candidate:
    """Each `_when` is a mask. By default every rule is asked, and the move is played in full.

    Attributes:
        move: The move, as `legal_moves` gives it.
        otherwise: The candidate for the move's `otherwise`.
        judged_when: Whether it is legal depends on a `forbid` or an `allow`.
        duties: For each rule that may prefer it, its place in `Hooks.prefer`, and when it may.
        doubted_when: It is barred, judged or under a duty, and so cannot simply be listed.
        followed_when: There is more to playing it than a walk and a landing.
        meets_when: A piece stands where it lands.
        occupancy_change: What it adds to the occupancy, before any capture.
        comes_home: Whether its piece ends at home.
        places: Where each player's pieces would stand, to be met where it lands.
        verdicts: Whether it is legal, by how many pieces are at each of those. `None` if anything
            else may matter.
        stalemate_when: Once it is played, nobody may be able to move. `stalemate.follows` narrows
            this when it is first played, since that takes the candidates of the next position.
        held_when: Its lane's `held_when`.
        as_tuple: A tuple of just its move, ready to be added to others.
    """

    move: Move
    otherwise: "Candidate | None" = None
    judged_when: int = ALWAYS
    duties: tuple[tuple[int, int], ...] = ()
    doubted_when: int = ALWAYS
    followed_when: int = ALWAYS
    meets_when: int = ALWAYS
    occupancy_change: int = 0
    comes_home: bool = False
    places: tuple[Place, ...] = ()
    verdicts: dict[tuple[int, ...], bool] | None = None
    stalemate_when: int = ALWAYS
    held_when: HeldWhen = ()
    as_tuple: tuple[Move] = attrs.Factory(lambda candidate: (candidate.move,), takes_self=True)

    def of_roll(self, roll: Roll) -> "Candidate":
        """A copy whose move spends the same count of another roll."""
        otherwise = self.otherwise and self.otherwise.of_roll(roll).move
        move = _with_roll[type(self.move)](self.move, roll, otherwise)
        copy: Candidate = _with_move[Candidate](self, move, (move,))
        return copy

    @property
    def is_from_a_lane(self) -> bool:
        """Whether its fields were worked out. An answer and a forfeit keep the defaults."""
        return bool(self.held_when)


@attrs.frozen
class Nominator:
    """Makes the candidates of one route, by asking each rule what it is `about`."""

    rules: Rulebook
    hooks: Hooks
    counters: Counters
    route: Route
    places_on: Mapping[int | None, tuple[Place, ...]]
    held_when: HeldWhen

    def candidate(self, move: Move) -> Candidate:
        otherwise = self.candidate(move.otherwise) if move.otherwise else None
        start, end = move.start or 0, move.end or 0
        stops = [end, *move.stops]
        meets_when = self.counters.at_least(1, self.route, stops)

        forbidden_when = allowed_when = followed_when = NEVER
        duties, judges = [], list(self.hooks.land)
        for roles in self.hooks.roles:
            if not (when := self._when_it_has_a_say(roles.rule, move, meets_when)):
                continue
            if roles.forbids:
                forbidden_when |= when
            if roles.allows:
                allowed_when |= when
            if roles.forbids or roles.allows:
                judges.append(roles.rule)
            if roles.prefers:
                duties.append((self.hooks.prefer.index(roles.rule), when))
            if roles.follows:
                followed_when |= when

        judged_when = allowed_when if move.against else forbidden_when  # Only `allow` lifts a bar.
        if otherwise:
            is_barred = move.against or otherwise.move.against
            judged_when |= ALWAYS if is_barred else otherwise.judged_when
        doubted_when = ALWAYS if move.against else judged_when
        for _, when in duties:
            doubted_when |= when

        one_piece_on, movers = self.counters.one_piece_on, 1 + len(move.carries)
        change = one_piece_on(self.route, end) - one_piece_on(self.route, start)
        goes_by_landing = not (otherwise or stops[1:]) and all(map(_goes_by_landing, judges))
        return Candidate(
            captioned(move, self._caption(move), otherwise.move if otherwise else None),
            otherwise,
            judged_when=judged_when,
            duties=tuple(duties),
            doubted_when=doubted_when,
            followed_when=followed_when if self._is_plain(move) else ALWAYS,
            meets_when=meets_when,
            occupancy_change=change * movers,
            comes_home=end in self.route.home,
            places=self.places_on[end],
            verdicts={} if goes_by_landing else None,
            stalemate_when=ALWAYS if self.hooks.forbid or move.piece is None else NEVER,
            held_when=self.held_when,
        )

    def _when_it_has_a_say(self, rule: AnyRule, move: Move, meets_when: int) -> int:
        """A rule's `about`, as a mask."""
        if rule in self.hooks.always_asked:
            return ALWAYS
        if not (answer := rule.about(self.rules, move)):
            return NEVER
        about, mask = _members_of(answer), NEVER
        if When.ALWAYS in about:
            mask |= ALWAYS
        if When.MEETING in about:
            mask |= meets_when
        if When.STACK in about:
            mask |= self.counters.at_least(2, self.route, (move.end or 0, *move.path))
        if When.PARTING in about:
            mask |= self.counters.at_least(2, self.route, [move.start or 0])
        if When.PASSING in about:
            mask |= self.counters.at_least(1, self.route, move.path)
        if When.REMEMBERING in about:
            mask |= self.hooks.memory_bits[getattr(rule, "name", "")]
        return mask

    def _is_plain(self, move: Move) -> bool:
        """Whether it is the board's own walk or pass, which spends a whole roll and never waits."""
        stops_on_the_way = move.stops or any(type(leg) is Asked for leg in move.legs)
        is_offered = move.kind and not move.kind.startswith("fork")
        return not (stops_on_the_way or is_offered or move.counts or self._keeps_the_roll(move))

    def _keeps_the_roll(self, move: Move) -> bool:
        return move.piece is None and move.roll in self.rules.dice.kept

    def _caption(self, move: Move) -> Caption:
        number_at, end = self.rules.board.number_at, move.end or 0
        on_foot = walked_to(move) or 0
        return Caption(
            start=number_at(self.route, move.start or 0),
            end=number_at(self.route, end),
            finishes=self.route.home == {end},
            keeps_the_roll=self._keeps_the_roll(move),
            leap=_leap(self.route.main, on_foot, end) if end != on_foot else 0,
        )


@cache
def _members_of(about: When | bool) -> frozenset[When]:
    """A set is several times quicker to look in than a flag."""
    return frozenset(When(about))


def _leap(route: Route, start: int, end: int) -> int:
    """How many squares on `end` is. Between two ways that part, how much nearer the finish."""
    gain = route.steps_left(start) - route.steps_left(end)
    first, last = (start, end) if gain > 0 else (end, start)
    if route.most_ways == 1 or route.after(first, abs(gain)) == last:
        return gain
    # A fork lies between them, and a short cut gains more than the squares that it has.
    return _squares_between(route, start, end) or -_squares_between(route, end, start) or gain


def _squares_between(route: Route, start: int, end: int) -> int:
    """By the shortest way forward, or 0 if there is none."""
    seen, reached, squares = {start}, {start}, 0
    while reached and end not in reached:
        reached = {on for at in reached for path in route.paths(at, 1) for on in path} - seen
        seen |= reached
        squares += 1
    return squares if reached else 0


def _goes_by_landing(rule: AnyRule) -> bool:
    """Whether it looks only at a move and at who stands where that lands. A subclass may not."""
    return bool(vars(type(rule)).get("_goes_by_landing"))
