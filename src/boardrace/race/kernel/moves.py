"""The table of moves, filled by asking the engine what each spend does from each position."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

import attrs
import numpy as np
from numpy.typing import NDArray

from boardrace.core.die import total
from boardrace.core.events import Asked
from boardrace.core.move import Move
from boardrace.core.question import RIGHT, WRONG
from boardrace.engine.lanes import Lane, Walk
from boardrace.engine.outcome import MOST_MISSED_TURNS
from boardrace.engine.route import Route
from boardrace.race.bare import AnyRace
from boardrace.race.kernel import coverage, records
from boardrace.race.kernel.layout import Records, dtype_of, new
from boardrace.race.learning import LearnableRace
from boardrace.race.rules.squares import Squares
from boardrace.race.rules.stars import Stars
from boardrace.simulation.job import Declined

_REASONS = {"needs_six": records.NEEDS_SIX, "blocked": records.BLOCKED}
_FIELDS = dtype_of(records.Move).names or ()


class Moves:
    """It is filled a lane at a time, and then `packed`.

    Attributes:
        rows: What `Rules.rows` has.
        paths: What `Rules.paths` has, after a first part that counts up through all the spots.
    """

    def __init__(self, rules: AnyRace, spot_count: int, spends: Sequence[tuple[int, ...]]) -> None:
        self._rules, self._spot_count, self._spends = rules, spot_count, spends
        self._is_usual = coverage.steers_as_usual(rules)
        self._squares = [rule for rule in rules.rules if isinstance(rule, Squares)]
        self._kinds = rules._kinds_of_move if isinstance(rules, LearnableRace) else [""]
        self.width = max(max(r.places) - min(r.places) + 1 for r in rules.board.routes)
        self.piece_stride = 0 if self._is_usual else self.width
        self.rows: list[int] = []
        self.paths: list[int] = []
        self._count = 1  # The first is `NO_MOVE`.
        self._table = new(records.Move, 1024)
        self._table[0]["against"] = records.OTHER_REASON

    def packed(self) -> Records:
        self._table.resize(self._count, refcheck=False)
        return self._table

    def add_lane(self, lane: Lane, base: int) -> int:
        """Give where its rows begin. `base` is the spot of its position 0."""
        first, dice, route = len(self.rows), self._rules.dice, lane.route
        self._lane, self._base, self._lowest = lane, base, min(route.places)
        self._asked: dict[tuple[int, int], list[Move]] = {}
        known: dict[Hashable, int] = {}
        for roll in dice.die:
            counts = coverage.counts_with(self._rules, roll)
            for spend in self._spends:
                is_whole = (total(roll),) in (dice.counts_of(roll), dice.counts_of(roll, True))
                if not counts.issuperset(spend) or not (spend or is_whole):
                    self.rows.append(0)  # No move is ever looked for in it.
                    continue
                walk = Walk(roll, spend, 0, 0, sum(spend) if spend else total(roll))
                if (key := self._what_sets_apart(walk)) not in known:
                    known[key] = self._add_row(walk) - self._lowest - base
                self.rows.append(known[key])
        return first

    def add_answers(self, lane: Lane, base: int, at: int) -> int:
        """Give the move after a right answer here. Each has the piece's staying as `otherwise`."""
        self._lane, self._base = lane, base
        first, asking = self._reserve(2), self._rules._hooks.asking("")
        for place, answer in enumerate((RIGHT, WRONG), first):
            stay = Move(lane.player, answer, 0, at, at)
            self._fill(place, [attrs.evolve(lane.steered(stay, asking), otherwise=stay)])
        return first

    def _what_sets_apart(self, walk: Walk) -> Hashable:
        """Our own rules look at the roll only to bring a piece on, so many rolls share a row."""
        if not self._is_usual:
            return walk
        entries = self._lane.moves(walk)
        return walk.steps, *((each.legs, each.against and each.against.reason) for each in entries)

    def _add_row(self, walk: Walk) -> int:
        pieces = self._rules.pieces if self.piece_stride else 1
        first, route = self._reserve(pieces * self.width), self._lane.route
        self._table["against"][first : self._count] = records.OTHER_REASON
        for piece in range(pieces):
            row = first + piece * self.width - self._lowest
            for at in self._add_plain_walks(row, walk.steps):
                if at in route.places:
                    self._fill(row + at, self._moves_of(walk._replace(piece=piece, start=at)))
        return first

    def _moves_of(self, walk: Walk) -> list[Move]:
        if not (self._is_usual and walk.start):
            return self._lane.moves(walk)
        if (key := (walk.start, walk.steps)) not in self._asked:
            self._asked[key] = self._lane.moves(walk)
        return self._asked[key]

    def _add_plain_walks(self, row: int, steps: int) -> list[int]:
        """Fast path, for long boards. It gives the positions that the engine must be asked about.

        Our own rules steer only at the start, at the finish and on the squares that they mark.
        """
        route = self._lane.route
        positions = np.arange(self._lowest, max(route.places) + 1)
        if not (self._is_usual and steps > 0 and _is_straight(self._rules, route)):
            return list(positions.tolist())
        is_plain = (positions > 0) & (positions + steps < min(route.home))
        for squares in self._squares:
            for at in squares.marks(self._rules):
                first = at - steps
                is_plain[
                    max(first, 0) : at + 1 if at in squares.must_stop else max(first + 1, 0)
                ] = 0
            is_plain[list(squares.exits)] = False
        starts = positions[is_plain]
        walks = {"start": 0, "end": steps, "path": 1}
        for field, further in walks.items():
            self._table[field][row + starts] = self._base + starts + further
        for field, value in {"steps": steps, "against": 0, "is_forward": True}.items():
            self._table[field][row + starts] = value
        return list(positions[~is_plain].tolist())

    def _fill(self, place: int, ways: Sequence[Move]) -> None:
        if not ways:
            return
        move, base = ways[0], self._base
        has_a_third_choice = move.otherwise and move.otherwise.otherwise
        if move.carries or move.kind not in self._kinds or has_a_third_choice:
            raise Declined(f"a rule steers a move in a way that it does not know: {move}")
        questions = [leg for leg in move.legs if type(leg) is Asked]
        if questions[1:] or any(each.rule or each.square != move.end for each in questions):
            raise Declined(
                f"at position {questions[0].square}, a rule asks a question of its own, or steers "
                "a piece on from one"
            )
        misses, rolls_again = self._turns_of(move)
        path, stops = move.path, move.stops
        facts = {
            "start": base + (move.start or 0),
            "end": base + (move.end or 0),
            "other_way": self._added(ways[1:]),
            "otherwise": self._added([move.otherwise] if move.otherwise else []),
            "path": self._path_of(path, stops),
            "steps": len(path),
            "stops": len(stops),
            "misses": min(misses, MOST_MISSED_TURNS),
            "kind": self._kinds.index(move.kind),
            "against": _REASONS.get(move.against.reason, records.OTHER_REASON)
            if move.against
            else 0,
            "rolls_again": rolls_again,
            "asks": bool(questions),
            "is_forward": move.steps > 0 and bool(path),
        }
        self._table[place] = tuple(facts.get(field, 0) for field in _FIELDS)

    def _turns_of(self, move: Move) -> tuple[int, bool]:
        route, misses, rolls_again = self._lane.route.main, 0, False
        for squares in self._squares:
            for at, answer in squares._changing_turns(route, move):
                misses += squares.turns_missed(at, answer)
                rolls_again |= squares.rolls_again(at, answer)
        return misses, rolls_again

    def _added(self, ways: Sequence[Move]) -> int:
        if not ways:
            return records.NO_MOVE
        self._fill(place := self._reserve(1), ways)
        return place

    def _path_of(self, path: Sequence[int], stops: Sequence[int]) -> int:
        if path and not stops and all(on == at + 1 for at, on in pairwise(path)):
            return self._base + path[0]
        self.paths += [self._base + at for at in (*path, *stops)]
        return self._spot_count + len(self.paths) - len(path) - len(stops)

    def _reserve(self, count: int) -> int:
        first, self._count = self._count, self._count + count
        needed = self._count + 2 * self._spot_count + len(self.paths) // 10
        if needed * coverage.MOVE_BYTES > coverage.MOST_BYTES:
            raise Declined(coverage.TOO_LARGE)
        if self._count > len(self._table):
            self._table.resize(self._count + 4096, refcheck=False)
        return first


def _is_straight(rules: AnyRace, route: Route) -> bool:
    has_stars = any(isinstance(rule, Stars) for rule in rules.rules)
    counts_up = route.paths(0, route.finish)[0] == tuple(range(1, route.finish + 1))
    return counts_up and route.most_ways == 1 and min(route.places) == 0 and not has_stars


def note_doubts(moves: Records, spots: Records, paths: NDArray[np.int32], facts: np.void) -> None:
    """Fill in what lets the kernel pass over most moves without a closer look."""
    for part in _parts_of(moves):
        start, end, against = spots[part["start"]], spots[part["end"]], part["against"]
        part["meets"], part["is_open"] = end["meets"], against == records.NO_REASON
        if facts["blocks"] in (records.WALL, records.SAFE_BLOCK, records.BARRIER):
            part["way"] = end["slot"]
            first = part["steps"] * (facts["blocks"] == records.SAFE_BLOCK)
            last = part["steps"] + part["stops"]
            for number in range(last.max()):
                (some,) = np.nonzero((first <= number) & (number < last))
                part["way"][some] |= spots["slot"][paths[part["path"][some] + number]]
        may_be_allowed = (against == records.BLOCKED) | (
            (against == records.NEEDS_SIX) & facts["first_piece_free"]
        )
        is_unusual = (
            (part["stops"] > 0)
            | (end["position"] == 0)
            | (part["end"] == part["start"])
            | start["holds_while_alone"]
            | start["holds_until_passed"]
            | (facts["passes_no_own"] & (part["steps"] > 1))
            | (facts["move_together"] & (facts["square_limit"] > 0))
        )
        has_another = (part["other_way"] > 0) | (part["otherwise"] > 0)
        is_tricky = has_another | may_be_allowed | (part["is_open"] & is_unusual)
        may_be_legal = part["is_open"] | is_tricky
        part["way"] = part["way"] * may_be_legal | is_tricky * records.IS_TRICKY
        part["meets"] *= may_be_legal
        changes_turns = (part["misses"] > 0) | part["rolls_again"] | part["asks"]
        is_an_answer = start["answers"] > 0  # So may be any move from a question.
        part["is_eventful"] = (
            changes_turns | is_an_answer | (part["stops"] > 0) | (end["home_rank"] > 0)
        )


def _parts_of(moves: Records) -> Iterator[Records]:
    """So that the arrays that are made on the way stay small."""
    return (moves[first : first + 50_000] for first in range(0, len(moves), 50_000))
