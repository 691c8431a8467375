"""The rule that each key stands for, in every game."""

from collections.abc import Callable, Collection, Iterator

import attrs

from boardrace.config.cells import Cell
from boardrace.config.special import SpecialSquare, is_trap
from boardrace.games.clashes import captures
from boardrace.games.course import Course
from boardrace.games.die_keys import roll_of
from boardrace.games.keys import Rules
from boardrace.race import Route, Rule
from boardrace.race.rules import duties, sixes
from boardrace.race.rules.captures import (
    Bump,
    Capture,
    Share,
    SquareLimitUnderBump,
    StayIfTaken,
    Swap,
)
from boardrace.race.rules.crowding import Blocks, BlocksPart, NoPassing, SquareLimit
from boardrace.race.rules.entering import (
    Enter,
    EnterBySum,
    EntryTries,
    FirstPieceFree,
    OpeningRolls,
)
from boardrace.race.rules.entry_captures import EntryCapturesAll, EntryCapturesWhenFull
from boardrace.race.rules.finishing import CaptureBeforeHome, FinishRolls, Overshoot
from boardrace.race.rules.places import Places
from boardrace.race.rules.rewards import Reward
from boardrace.race.rules.squares import Squares
from boardrace.race.rules.stars import Stars
from boardrace.race.rules.traps import Freeing, Traps


@attrs.frozen
class RulesOf:
    """Iterate over it for a config's rules, in the order in which they are asked.

    Attributes:
        has_house_rules: Whether other rules will join these, and may capture where they do not.
        translated: The names of the squares whose labels are a preset's.
    """

    keys: Rules
    course: Course
    has_house_rules: bool
    translated: Collection[Cell]

    def __iter__(self) -> Iterator[Rule]:
        keys, course, landing = self.keys, self.course, self._landing()
        needs_a_roll = bool(keys.entry_rolls or keys.entry_on_doubles)
        if needs_a_roll or keys.entry_stops:
            yield Enter(
                keys.entry_rolls,
                keys.entry_walks,
                doubles=keys.entry_on_doubles,
                either_die=keys.entry_on_either_die,
            )
        yield Overshoot(keys.overshoot, course.longest_bounce)
        if keys.blocks != "none" and course.pieces > 1:
            yield Blocks(keys.blocks, self._safe() | self._having(is_trap))
        yield landing
        if self._having(is_trap):
            yield from self._traps()
        if keys.first_piece_free and needs_a_roll:
            yield FirstPieceFree()
        if keys.opening_rolls:
            yield self._opening_rolls()
        if keys.finish_rolls and keys.overshoot != "win":
            yield FinishRolls(keys.finish_rolls)
        if course.special or course.ladders or course.snakes:
            yield from self._squares()
        if course.stars:
            yield Stars(course.stars)
        yield from self._third_six()
        if keys.entry_tries > 1:
            yield EntryTries(keys.entry_tries)
        if keys.entry_by_sum:
            yield EnterBySum(keys.entry_rolls)
        yield from self._rewards()
        if keys.entry_capture == "always":
            yield EntryCapturesAll(course.first)
        elif keys.entry_capture == "when_full":
            starts = _positions_on(course, self._cells_at(course.first))
            yield EntryCapturesWhenFull(course.first, starts, keys.square_limit)
        if keys.no_passing != "none":
            yield NoPassing(keys.no_passing)
        if keys.square_limit:
            yield self._square_limit(keys.square_limit, landing)
        yield from self._duties(landing)
        if not keys.blocks_move_together and course.pieces > 1:
            yield BlocksPart()
        if keys.capture_before_home:
            yield self._capture_before_home()

    def _capture_before_home(self) -> CaptureBeforeHome:
        course, (route, *others) = self.course, self.course.routes
        laps = {each: each.lapping(*course.lap(each)) for each in course.routes}
        turn = course.lap(route)[0]
        next_cell = route.cells.get(route.after(turn, 1) or 0)
        turns_in = next_cell and others and not any(o.positions_on(next_cell) for o in others)
        return CaptureBeforeHome(laps, None if turns_in else turn)

    def _landing(self) -> Rule:
        keys, safe, traps = self.keys, self._safe(), self._having(is_trap)
        if keys.landing == "share":
            return Share()
        if keys.landing == "stay":
            return StayIfTaken(safe | traps)
        kind = {"capture": Capture, "swap": Swap, "bump": Bump}[keys.landing]
        return kind(
            on_safe=keys.safe_landing,
            safe_cells=safe.cells,
            safe_for=safe.by_seat,
            traps=traps,
            crowded=self._crowded(),
        )

    def _square_limit(self, most: int, landing: Rule) -> SquareLimit:
        roomy = self._cells_at(self.keys.captured_to)
        if isinstance(landing, Bump):
            return SquareLimitUnderBump(most, roomy=roomy, bump=landing)
        return SquareLimit(most, roomy=roomy)

    def _crowded(self) -> frozenset[object]:
        """The cells on which opponents can come together with no landing to settle it."""
        keys, course = self.keys, self.course
        begun_on = (at for hand in course.start_on(keys) for at in hand if keys.start_on)
        crowded = {keys.captured_to, *begun_on}
        shares_a_start = len(self._cells_at(course.first)) < course.seats(keys)
        if keys.entry_capture == "when_full" or (course.pieces_out and shares_a_start):
            crowded.add(course.first)
        return frozenset().union(*map(self._cells_at, crowded))

    def _safe(self) -> Places:
        course, safe = self.course, self._having(lambda square: square.safe)
        cells = {route.cells[at] for name in course.safe for route, at in course.passing(name)}
        safe |= Places(frozenset(cells))
        if not self.keys.safe_start:
            return safe
        if not course.routes[1:]:
            return safe | Places(self._cells_at(course.first))
        starts = ((seat, route.cells[course.first]) for seat, route in enumerate(course.routes))
        return safe | Places(
            by_seat=frozenset(each for each in starts if each[1] not in safe.cells)
        )

    def _having(self, has: Callable[[SpecialSquare], bool]) -> Places:
        cells, by_seat = set(), set()
        for name, square in self.course.special.items():
            for route, at in self.course.passing(name, square.seats) if has(square) else ():
                if at in route.cells and square.seats:
                    by_seat |= {(seat - 1, route.cells[at]) for seat in square.seats}
                elif at in route.cells:
                    cells.add(route.cells[at])
        return Places(frozenset(cells), frozenset(by_seat))

    def _cells_at(self, at: int) -> frozenset[object]:
        """The cell at a position of each route."""
        return frozenset(route.cells[at] for route in self.course.routes if at in route.cells)

    def _traps(self) -> Iterator[Rule]:
        until_passed = self._having(lambda square: square.freed_by_passing)
        while_alone = self._having(lambda square: square.trap and not square.freed_by_passing)
        positions = _positions_on(self.course, (while_alone | until_passed).anywhere)
        finishes = {route.finish for route in self.course.routes}
        yield Traps(while_alone, until_passed, positions, positions | finishes)
        if until_passed:
            yield Freeing(until_passed, _positions_on(self.course, until_passed.anywhere))

    def _opening_rolls(self) -> OpeningRolls:
        course, rolls = self.course, self.keys.opening_rolls.items()
        return OpeningRolls(
            {
                route: {roll_of(roll): course.opening(route, name) or 0 for roll, name in rolls}
                for route in course.routes
            },
            self.keys.opening_on_any_count,
        )

    def _squares(self) -> Iterator[Squares]:
        routes = self.course.routes
        if routes[1:]:
            yield from (self._squares_of(route, seat) for seat, route in enumerate(routes))
        elif any(square.seats for square in self.course.special.values()):
            seats = range(self.course.seats(self.keys))
            yield from (self._squares_of(routes[0], seat, player=seat) for seat in seats)
        else:
            yield self._squares_of(routes[0], 0)

    def _squares_of(self, route: Route, seat: int, player: int | None = None) -> Squares:
        """The config names squares, and the rule knows one route's positions."""
        course, keys = self.course, self.keys
        special, translated, plain = {}, set(), set()
        for name, square in course.special.items():
            if square.seats and seat + 1 not in square.seats:
                plain.add(name)
                continue
            for at in course.positions(route, name):
                special[at] = course.by_position(route, at, _effects_alone(square))
                if name in self.translated:
                    translated.add(at)
        return Squares(
            special,
            jumps=course.jumps(route, without=plain),
            chain=keys.chain_effects,
            lands_first=keys.capture_at_every_stop and keys.landing not in ("share", "stay"),
            route=route,
            player=player,
            right_answer_percent=keys.right_answer_percent,
            translated=translated,
        )

    def _third_six(self) -> Iterator[Rule]:
        course = self.course
        match self.keys.three_sixes:
            case "restart":
                yield sixes.Restart()
            case "last_to_base":
                off_the_track = {way: way.beyond(course.track(way)[-1]) for way in course.routes}
                yield sixes.LastToBase(off_the_track)
            case "leader_to_base":
                yield sixes.LeaderToBase()

    def _rewards(self) -> Iterator[Reward]:
        keys = self.keys
        at_questions = keys.rewards_at_questions or keys.landing == "bump"  # That comes afterwards.
        can_capture = captures(keys) or self.has_house_rules
        if keys.extra_roll_on_capture and can_capture:
            yield Reward("capture", at_questions=at_questions)
        if keys.extra_roll_on_home:
            yield Reward("home")
        if keys.capture_bonus and can_capture:
            yield Reward("capture", keys.capture_bonus, at_questions=at_questions)
        if keys.home_bonus:
            yield Reward("home", keys.home_bonus)

    def _duties(self, landing: Rule) -> Iterator[Rule]:
        for duty in dict.fromkeys(self.keys.must):
            match duty:
                case "enter":
                    yield duties.MustEnter()
                case "capture" if captures(self.keys) or self.has_house_rules:
                    yield duties.MustCapture(landing if isinstance(landing, Bump) else None)
                case "clear_start":
                    yield duties.MustClearStart(self.course.first)
                case "open_block":
                    yield duties.MustOpenBlock()
                case "short_cut" if any(route.most_ways > 1 for route in self.course.routes):
                    yield duties.MustTakeShortCut()


def _positions_on(course: Course, cells: Collection[object]) -> frozenset[int]:
    routes = course.routes
    return frozenset(at for route in routes for cell in cells for at in route.positions_on(cell))


def _effects_alone(square: SpecialSquare) -> SpecialSquare:
    """Less the keys that other rules see to."""
    if not (square.safe or square.seats or is_trap(square)):
        return square
    return attrs.evolve(square, safe=False, trap=False, freed_by_passing=False, seats=())
