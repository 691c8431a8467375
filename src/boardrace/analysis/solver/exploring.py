"""Finding every state that a game can reach, by asking its rules."""

import random
from array import array
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import numpy as np

from boardrace.analysis.solver.graph import GameGraph
from boardrace.core.die import as_die
from boardrace.core.errors import LimitError, SetupError
from boardrace.core.ruleset import Ruleset, StateLike
from boardrace.languages.text import brief

MOST_STATES = 500_000
MOST_MOVES = 10_000_000

_MOVES_BETWEEN_REPORTS = 20_000

Winners: TypeAlias = frozenset[int]
Chances: TypeAlias = tuple[float, ...]
"""Each seat's chance to win, and then the chance of a draw."""


def is_decided(state: StateLike) -> bool:
    return bool(state.winners or state.is_over)


def decided_chances(state: StateLike) -> Chances:
    seats = range(len(state.positions))
    return (*(float(seat in state.winners) for seat in seats), float(not state.winners))


def sides_of(players: int, results: Iterable[Winners]) -> list[list[int]]:
    """A side is the players who never win without each other."""
    sides: dict[frozenset[Winners], list[int]] = {}
    for player in range(players):
        wins = frozenset(winners for winners in results if player in winners)
        sides.setdefault(wins, []).append(player)
    return list(sides.values())


class Explorer:
    """Follows every roll and move from one state, as far as a winner or a state already `known`.

    Attributes:
        numbers: Each undecided state's node.
        results: Who has been seen to win together.
        has_choices: Whether any roll has moves that lead to different nodes.
    """

    def __init__(
        self,
        rules: Ruleset[Any, Any],
        start: StateLike,
        known: Callable[[Any], Chances | None] | None = None,
        results: Iterable[Winners] = (),
    ) -> None:
        self.numbers: dict[Any, int] = {start: 0}
        self.results = set(results)
        self.has_choices = False
        self._rules, self._known, self._players = rules, known, len(start.positions)
        self._waiting: list[tuple[Any, int]] = [(start, 0)]
        self._order = random.Random(0)
        self._endings: dict[Chances, int] = {}

    def explore(self, progress: Callable[[int], object]) -> GameGraph:
        state_of, mover, first_move, target = (array("i") for _ in range(4))
        chance = array("d")
        rules, find, next_report = self._rules, self.numbers.get, 0
        last_die = None
        while self._waiting:
            state, number = self._next()
            if (die := as_die(rules.die(state))) is not last_die:
                last_die, rolls = die, [(roll, float(share)) for roll, share in die.items()]
            for roll, probability in rolls:
                first = len(target)
                for move in rules.legal_moves(state, roll):
                    after = rules.apply(state, move)
                    node = find(after)
                    target.append(self._meet(after) if node is None else node)
                if len(target) == first:
                    raise SetupError(
                        f"The rules give no move for the roll {brief(roll)} in {brief(state)}, "
                        "though the game is not over. They should give a pass."
                    )
                if not self.has_choices and len(set(target[first:])) > 1:
                    self.has_choices = True
                    self._require_two_sides()
                state_of.append(number)
                mover.append(state.player)
                chance.append(probability)
                first_move.append(first)
            if len(target) > MOST_MOVES:
                raise _too_large(f"{MOST_MOVES:,} moves between its states")
            if len(target) >= next_report:
                next_report = len(target) + _MOVES_BETWEEN_REPORTS
                progress(len(self.numbers))
        states, targets = len(self.numbers), np.asarray(target)
        progress(states)
        return GameGraph(
            states=states,
            endings=np.array(list(self._endings)).reshape(-1, self._players + 1),
            state_of=np.asarray(state_of),
            chance=np.asarray(chance),
            mover=np.asarray(mover),
            first_move=np.asarray(first_move),
            target=np.where(targets < 0, states + ~targets, targets),
        )

    def _next(self) -> tuple[Any, int]:
        """Any waiting state. Newest or oldest first takes up to eight times as long to find that
        a game is too large, because neighbours lead to the same states."""
        waiting, place = self._waiting, self._order.randrange(len(self._waiting))
        waiting[place], waiting[-1] = waiting[-1], waiting[place]
        return waiting.pop()

    def _meet(self, state: StateLike) -> int:
        """Number a new state. Endings count down from -1 until the states have been counted."""
        if is_decided(state):
            if (winners := frozenset(state.winners)) not in self.results:
                self.results.add(winners)
                self._require_two_sides()
            return self._ending(decided_chances(state))
        if self._known and (chances := self._known(state)):
            return self._ending(chances)
        number = len(self.numbers)
        if number >= MOST_STATES:
            raise _too_large(f"{MOST_STATES:,} states")
        self.numbers[state] = number
        self._waiting.append((state, number))
        return number

    def _ending(self, chances: Chances) -> int:
        return ~self._endings.setdefault(chances, len(self._endings))

    def _require_two_sides(self) -> None:
        if self.has_choices and len(sides_of(self._players, self.results)) > 2:
            raise SetupError(
                f"These {self._players} players have choices and make more than two sides, so "
                "the best move depends on whom the others choose to hinder. A game with choices "
                "can be solved for two players or two teams. For this one, use simulate."
            )


def _too_large(limit: str) -> LimitError:
    return LimitError(
        f"This game has more than {limit}, the limit for solving it exactly. "
        "For an estimate, use simulate."
    )
