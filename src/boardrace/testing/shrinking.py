"""Finding a shorter way to the same fault."""

import contextlib
from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from boardrace.core.die import Roll
from boardrace.core.ruleset import Ruleset, needs_roll
from boardrace.testing.checks import Fault, check_fully

Steps: TypeAlias = list[tuple[Roll, int]]

_NEAREST_STATES = 1000
_DROPPING_STEPS = 300_000
_SMALL_RUN = 12


def follow(
    rules: Ruleset[Any, Any], players: int, steps: Iterable[tuple[Roll, int]]
) -> tuple[Any, Any, Steps]:
    """The last state, the one before, and the steps taken: those that no longer fit are not."""
    state, before, taken = rules.start(players), None, Steps()
    for given, index in steps:
        if state.is_over:
            break
        # Dropping a step may change which roll is going on, and the choices after it still serve.
        roll = given if needs_roll(rules, state) else next(iter(rules.die(state)))
        if roll in rules.die(state):
            moves = rules.legal_moves(state, roll)
            taken.append((roll, index % len(moves)))
            state, before = rules.apply(state, moves[index % len(moves)]), state
    return state, before, taken


class Shrinker:
    """`steps` and `fault` are the shortest found so far on which the same check fails."""

    def __init__(
        self,
        rules: Ruleset[Any, Any],
        players: int,
        steps: Steps,
        fault: Fault,
        seen: Sequence[Any],
    ) -> None:
        self._rules, self._players, self._seen = rules, players, seen
        self.steps, self.fault = steps, fault

    def shrink(self) -> None:
        # The rules are known to be broken, so anything may go wrong on the way.
        with contextlib.suppress(Exception):
            self._search_from_the_start()
        self._drop_steps()

    def _search_from_the_start(self) -> None:
        rules = self._rules
        waiting, reached = deque([(rules.start(self._players), Steps())]), set[Any]()
        while waiting and len(reached) < _NEAREST_STATES:
            state, steps = waiting.popleft()
            if len(steps) >= len(self.steps) or (state not in reached and self._fails(steps)):
                return
            if state not in reached and not state.is_over:
                reached.add(state)
                for roll in rules.die(state):
                    for index, move in enumerate(rules.legal_moves(state, roll)):
                        waiting.append((rules.apply(state, move), [*steps, (roll, index)]))

    def _drop_steps(self) -> None:
        budget, size = _DROPPING_STEPS, len(self.steps)
        while size and budget > 0:
            length, at = len(self.steps), 0
            while at < len(self.steps) and budget > 0:
                budget -= len(self.steps) + 100
                if not self._fails(self.steps[:at] + self.steps[at + size :]):
                    at += 1 if size <= _SMALL_RUN else size // 2
            if len(self.steps) == length:
                size = size - 1 if size <= _SMALL_RUN else size // 2

    def _fails(self, steps: Steps) -> bool:
        with contextlib.suppress(Exception):
            state, before, taken = follow(self._rules, self._players, steps)
            try:
                check_fully(self._rules, state, before, self._seen)
            except Fault as fault:
                if fault.check == self.fault.check:
                    self.steps, self.fault = taken, fault
                    return True
        return False
