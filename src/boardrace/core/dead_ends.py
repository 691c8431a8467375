"""Finding games that cannot end, before anyone plays them."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from functools import cache
from itertools import islice
from typing import Any, TypeAlias

from boardrace.core.die import Roll, total
from boardrace.core.frozen_map import FrozenMap
from boardrace.core.ruleset import Ruleset

_RUNS = 3
_SEARCH_BUDGET = 300
_TRIAL_ROLLS = 300

opening_a_save = ContextVar("opening_a_save", default=False)
"""A save opens even if its board could reach a stalemate, since it holds a game that was played."""

Forks: TypeAlias = Mapping[int, Sequence[tuple[int, bool]]]
"""For each fork, the positions that it can lead to, and whether the turn then ends at once."""

_NO_FORKS: Forks = FrozenMap()
_EITHER, _GOES_ON, _ENDS_TURN = (False, True), (False,), (True,)


def stranded_positions(
    finish: int,
    step: Callable[[int, int], int],
    rolls: Iterable[Roll],
    sixes: Iterable[Roll],
    three_sixes: str,
    *,
    alone: bool = True,
    anywhere: bool = False,
    also_from: Iterable[int] = (),
    open_road: range = range(0),
    jumps: Mapping[int, int] = FrozenMap(),
    forks: Forks = _NO_FORKS,
) -> list[int]:
    """The positions, in order, at which a piece can start a turn and never finish.

    This restates the run of sixes as a graph that grows in line with the board; a test holds it
    equal to a search through `apply`. A node is a position and the sixes in a row so far.

    Args:
        step: Where a count takes a piece from a position; the same position if it cannot move.
        alone: False if other pieces can use up rolls, so that this one can get any sequence.
        anywhere: True if something other than `step` can put the piece on any position.
        also_from: The positions on which something other than `step` can put it.
        open_road: The positions from which every roll just adds its number, and then takes any
            of `jumps`. They cost the same to search whatever the size of the die.
        forks: What `step` and `jumps` may give in place of a position: a number below 0, for a
            landing that has several results or that ends a run of sixes.
    """
    faces = set(rolls)
    six_faces = set() if three_sixes == "allow" else faces.intersection(sixes)
    # With two dice one count can be both: 2 and 2 are doubles, but 1 and 3 are not.
    counted, plain, every_roll = (
        sorted(set(map(total, some))) for some in (six_faces, faces - six_faces, faces)
    )
    road = _Road(finish, cache(step), open_road, jumps, forks)

    # Most boards can be finished from everywhere without a six.
    sure = _closure({finish}, road.backward(plain))
    if not (doubtful := set(range(finish)) - sure):
        return []

    after_plain = road.forward(plain)
    after_six = [road.forward(counted, _GOES_ON) for _ in range(2)]
    after_last_six = road.forward(counted, _ENDS_TURN)

    def successors(node: int) -> list[int]:
        position, run = divmod(node, _RUNS)
        found = [end * _RUNS for end in after_plain(position)]
        if run < 2:
            found += [end * _RUNS + run + 1 for end in after_six[run](position)]
            found += [end * _RUNS for end in after_last_six(position)]
        elif three_sixes != "undo":  # An undo leads only to where the run began.
            found.append(position * _RUNS if three_sixes == "skip" else 0)
        return found

    before_plain = road.backward(plain)
    before_six = [road.backward(counted, _GOES_ON) for _ in range(2)]
    before_last_six = road.backward(counted, _ENDS_TURN)

    def predecessors(node: int) -> list[int]:
        position, run = divmod(node, _RUNS)
        if run:
            return [start * _RUNS + run - 1 for start in before_six[run - 1](position)]
        found = [start * _RUNS + run for start in before_plain(position) for run in range(_RUNS)]
        found += [start * _RUNS + run for start in before_last_six(position) for run in range(2)]
        if three_sixes == "skip":
            found.append(node + 2)
        elif three_sixes == "restart" and position == 0:
            found += range(2, finish * _RUNS, _RUNS)
        return found

    # Runs of sixes are searched only where they can add to what plain rolls do.
    edge = _within(1, doubtful | {0}, road.forward(every_roll)) & sure
    hopeful = _closure(_nodes(sure, _RUNS), predecessors, _nodes(edge, _RUNS))
    if not (hopeless := _nodes(doubtful) - hopeful):
        return []
    if anywhere:
        starts = set(range(finish))
    else:
        starts = _closure({0, *also_from}, road.forward(plain if alone else every_roll))
    edge = _within(_RUNS, set(range(finish)) - starts, road.backward(every_roll)) & starts
    reached = _closure(_nodes(starts), successors, _nodes(edge))
    return sorted(node // _RUNS for node in reached & hopeless)


def _nodes(positions: set[int], runs: int = 1) -> set[int]:
    return {position * _RUNS + run for run in range(runs) for position in positions}


class _Road:
    """Makes the steps of one search. They may leave out positions that they gave before."""

    def __init__(
        self,
        finish: int,
        step: Callable[[int, int], int],
        open_road: range,
        jumps: Mapping[int, int],
        forks: Forks,
    ) -> None:
        self._finish, self._step, self._open, self._jumps = finish, step, open_road, jumps
        self._forks = forks
        self._jumps_to = defaultdict(list)
        for start, end in jumps.items():
            self._jumps_to[end].append(start)

    def forward(
        self, rolls: list[int], ending: tuple[bool, ...] = _EITHER
    ) -> Callable[[int], list[int]]:
        """From a position to those after it. `ending` picks steps by whether they end the turn."""
        if not rolls or not (self._forks or False in ending):
            return lambda start: []
        stops = self._stops_after(rolls)
        if not self._forks:
            return stops
        return lambda start: [
            end
            for stop in stops(start)
            for end, ends_turn in self._forks.get(stop, [(stop, False)])
            if ends_turn in ending
        ]

    def backward(
        self, rolls: list[int], ending: tuple[bool, ...] = _EITHER
    ) -> Callable[[int], list[int]]:
        """The same steps as `forward`, from a position to those before it."""
        if not rolls or not (self._forks or False in ending):
            return lambda end: []
        if not self._forks:
            return self._starts_before(rolls)
        starts, forks_to = self._starts_before(rolls), defaultdict(list)
        for fork, results in self._forks.items():
            for end, ends_turn in results:
                if ends_turn in ending:
                    forks_to[end].append(fork)

        def through_forks(end: int) -> list[int]:
            found = starts(end) if False in ending else []
            return found + [start for fork in forks_to.get(end, ()) for start in starts(fork)]

        return through_forks

    def _stops_after(self, rolls: list[int]) -> Callable[[int], list[int]]:
        landings = _Unseen(range(self._finish + 1), rolls)

        def ends(start: int) -> list[int]:
            if start in self._open:
                return [self._jumps.get(landing, landing) for landing in landings.take(start)]
            return [] if start == self._finish else [self._step(start, roll) for roll in rolls]

        return ends

    def _starts_before(self, rolls: list[int]) -> Callable[[int], list[int]]:
        on_the_road = _Unseen(self._open, [-roll for roll in rolls])
        elsewhere = defaultdict(list)
        for start in range(self._finish):
            if start not in self._open:
                for roll in rolls:
                    elsewhere[self._step(start, roll)].append(start)

        def starts(end: int) -> list[int]:
            found = [] if end < 0 or end in self._jumps else on_the_road.take(end)
            for landing in self._jumps_to.get(end, ()):
                found += on_the_road.take(landing)
            found += elsewhere.get(end, ())
            return found

        return starts


class _Unseen:
    """Hands out each position once. With a byte for each, one `&` tries all the distances."""

    def __init__(self, positions: range, distances: list[int]) -> None:
        self._reach = reach = max(map(abs, distances), default=0)
        self._nearest = min(distances, default=0)
        self._span = max(distances, default=0) - self._nearest + 1
        self._mask = sum(1 << 8 * (distance - self._nearest) for distance in distances)
        self._unseen = bytearray(reach + positions.start) + b"\1" * len(positions)

    def take(self, origin: int) -> list[int]:
        """The positions not yet given that are at one of the distances from `origin`."""
        first = origin + self._nearest + self._reach
        hits = int.from_bytes(self._unseen[first : first + self._span], "little") & self._mask
        found = []
        while hits:
            along = hits.bit_length() // 8
            hits ^= 1 << 8 * along
            self._unseen[first + along] = 0
            found.append(first + along - self._reach)
        return found


def _within(steps: int, seen: set[int], neighbours: Callable[[int], Iterable[int]]) -> set[int]:
    fresh = seen
    for _ in range(steps):
        fresh = {node for near in fresh for node in neighbours(near)} - seen
        seen |= fresh
    return seen


def _closure(
    seen: set[int], neighbours: Callable[[int], Iterable[int]], edge: set[int] | None = None
) -> set[int]:
    """`edge` is the part of `seen` that may lead to more, if that is known."""
    waiting = list(seen if edge is None else edge)
    while waiting:
        for node in neighbours(waiting.pop()):
            if node not in seen:
                seen.add(node)
                waiting.append(node)
    return seen


def gets_stuck(rules: Ruleset[Any, Any], state: Any) -> bool:
    """Whether a trial game from `state` comes to a position that `goes_in_circles`."""
    pick = random.Random(0).choice
    for _ in range(_TRIAL_ROLLS):
        if state.is_over:
            return False
        state = rules.apply(state, pick(rules.legal_moves(state, pick(list(rules.die(state))))))
    return goes_in_circles(rules, state)


def can_get_stuck(rules: Ruleset[Any, Any], start: Any, budget: int) -> bool:
    """Whether some of the first `budget` states from `start` lead only to each other."""
    states = [start]
    before: dict[Any, list[Any]] = {start: []}
    for state in islice(states, budget):  # The list grows meanwhile.
        for roll in () if state.is_over else rules.die(state):
            for move in rules.legal_moves(state, roll):
                if (after := rules.apply(state, move)) not in before:
                    states.append(after)
                before.setdefault(after, []).append(state)
    hopeful = {state for number, state in enumerate(states) if state.is_over or number >= budget}
    return len(_closure(hopeful, before.__getitem__)) < len(states)


def goes_in_circles(rules: Ruleset[Any, Any], start: Any) -> bool:
    """Whether all play from `start` stays within a few states, none of them the end.

    Pieces that could each finish alone may be forced to knock each other back for ever.
    """
    waiting = [start]
    seen = set(waiting)
    while waiting and len(seen) < _SEARCH_BUDGET:
        state = waiting.pop()
        if state.is_over:
            return False
        for roll in rules.die(state):
            after = {rules.apply(state, move) for move in rules.legal_moves(state, roll)}
            waiting.extend(after - seen)
            seen |= after
    return not waiting
