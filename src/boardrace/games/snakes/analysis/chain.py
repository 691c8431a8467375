"""One token's race as an absorbing Markov chain over single rolls."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from boardrace.core.errors import LimitError
from boardrace.games.snakes.analysis.solver import Floats, Solver
from boardrace.games.snakes.analysis.steps import Graph, Node
from boardrace.games.snakes.rules import SnakesAndLadders

START = Node(0)
MOST_JUMPS = 5_000
# The error of a solution grows with the length of the game.
LONGEST_MEAN = 10**9
LONGEST_DISTRIBUTION = 200_000
MOST_DISTRIBUTION_WORK = 5 * 10**9
NEGLIGIBLE = 1e-13

_LEAP = 150
_TAIL_ROUNDS = 6


class Spell(NamedTuple):
    """A race, one turn (or one roll) at a time. Entry 0 is before the first."""

    finishing: Floats
    """The chance of finishing in exactly this one."""

    racing: Floats
    """The chance of not having finished by the end of it."""

    rolls: Floats
    """The rolls expected in it."""


class Chain:
    def __init__(self, rules: SnakesAndLadders, root: Node = START) -> None:
        board = rules.config.board
        if (jumps := len(board.ladders) + len(board.snakes)) > MOST_JUMPS:
            raise LimitError(
                f"{jumps:,} snakes and ladders are past the limit of {MOST_JUMPS:,} for odds. "
                "Use simulate."
            )
        self.graph = Graph(rules, root)
        self.chances = list(rules.die(rules.start()).values())
        self._squares = board.squares
        self._size = size = len(self.graph.squares)
        # One entry for each step. The finish is the node after the last.
        self._source = np.repeat(np.arange(size), len(self.chances))
        self._chance = np.tile(np.array(self.chances, float), size)
        self._target = self.graph.targets.ravel()
        self._ends_turn = self.graph.ends_turn.ravel()
        self._landing = self.graph.landings.ravel()
        self._longest = min(LONGEST_DISTRIBUTION, MOST_DISTRIBUTION_WORK // len(self._source))

    @cached_property
    def visits(self) -> Floats:
        """The rolls expected from each node, in a race from the root."""
        return self._solve(self._unit(0), "T")

    @cached_property
    def turns_left(self) -> Floats:
        """The turns expected from each node, counting the one under way."""
        return self._solve(self._chance_of(self._ends_turn), "N")

    @cached_property
    def landings(self) -> Floats:
        """For each square, the walks expected to end on it."""
        weights = self.visits[self._source] * self._chance
        return np.bincount(self._landing, weights, self._squares + 1).astype(float)

    def by_turn(self, node: int) -> Spell:
        self._require_within(self.turns_left[node])
        self._require_ending(self._outlasting_turns[node])
        ending, whole_turns, finishes, rolls = self._turn
        weights = self._unit(node)
        if whole_turns is None:
            back = ending.T.tocsr()
            return self._spell(
                weights, lambda now: back @ self._within_turn.solve(now, "T"), finishes, rolls
            )
        kept = np.union1d(ending.nonzero()[1], [node])
        turn = whole_turns[kept][:, kept].T.tocsr()
        return self._spell(weights[kept], turn.dot, finishes[kept], rolls[kept])

    def by_roll(self) -> Spell:
        self._require_within(self.visits.sum())
        self._require_ending(self._outlasting(np.False_)[0])
        roll = self._matrix(np.True_).T.tocsr()
        return self._spell(self._unit(0), roll.dot, self._finishes, np.ones(self._size))

    def _spell(
        self, weights: Floats, advance: Callable[[Floats], Floats], finishes: Floats, rolls: Floats
    ) -> Spell:
        rows = [(0.0, 1.0, 0.0)]
        while rows[-1][1] > NEGLIGIBLE:
            self._require_within(len(rows))
            before, weights = weights, advance(weights)
            weights[weights < 1e-200] = 0  # Processors are very slow with the tiniest floats.
            rows.append(((before * finishes).sum(), weights.sum(), (before * rolls).sum()))
        return Spell(*np.array(rows).T)

    def _require_within(self, length: float) -> None:
        if length > self._longest:
            raise LimitError(
                f"This game can run past {self._longest:,} turns or rolls, the limit of the full "
                "distribution for a board of its size. Expected lengths still work."
            )

    def _require_ending(self, outlasting: float) -> None:
        if outlasting > NEGLIGIBLE:
            self._require_within(np.inf)

    @cached_property
    def _outlasting_turns(self) -> Floats:
        return self._outlasting(~self._ends_turn)

    def _outlasting(self, uncounted: Any) -> Floats:
        """From each node, no more than the chance that a race outlasts the longest distribution.

        This foresees a refusal without working up to it. Let `total` be `weights` summed over a
        whole race. If it is everywhere at least `life` times `weights`, then its expected value
        loses at most one part in `life` at each turn. Repeated summing makes that bound close.
        """
        free = self._matrix(uncounted)
        weights, chances = np.ones(self._size), np.zeros(self._size)
        for _ in range(_TAIL_ROUNDS):
            try:
                total = self._whole_game.solve(weights - free @ weights)
            except RuntimeError:
                break
            lives = total[weights > 0] / weights[weights > 0]
            if lives.max() * -np.log(NEGLIGIBLE) < self._longest:
                break
            weights = total / total.max()
            chances = np.maximum(chances, weights * (1 - 1 / max(lives.min(), 1)) ** self._longest)
            if chances[0] > NEGLIGIBLE:
                break
            weights[weights < 1e-3] = 0  # Nodes past the last snake would spoil the bound.
        return chances

    @cached_property
    def _turn(self) -> tuple[Any, Any, Floats, Floats]:
        """The steps that end a turn; whole turns; and each node's chance to finish, and rolls."""
        within, ending = self._matrix(~self._ends_turn), self._matrix(self._ends_turn)
        finishes, rolls = map(self._within_turn.solve, (self._finishes, np.ones(self._size)))
        twice = within @ within
        # With sixes without limit, whole turns would not be sparse.
        whole_turns = None if (twice @ within).nnz else ending + (within + twice) @ ending
        return ending, whole_turns, finishes, rolls

    @cached_property
    def _finishes(self) -> Floats:
        return self._chance_of(self._target == self._size)

    @cached_property
    def _within_turn(self) -> Solver:
        return self._solver(~self._ends_turn)

    @cached_property
    def _whole_game(self) -> Solver:
        return self._solver(np.True_)

    @cached_property
    def _plainly_too_long(self) -> bool:
        return self._whole_game.surely_outlasts(LONGEST_MEAN, self._finishes)

    def _solver(self, chosen: Any) -> Solver:
        squares = np.append(self.graph.squares, self._squares)
        leaps = abs(squares[self._target] - squares[self._source]) > _LEAP
        return Solver(self._matrix(chosen & ~leaps), self._matrix(chosen & leaps))

    def _solve(self, given: Floats, trans: str) -> Floats:
        try:
            if self._plainly_too_long:
                raise _too_long()
            found = self._whole_game.solve(given, trans)
        except RuntimeError:
            raise _too_long() from None
        rolls = found.sum() if trans == "T" else self.visits.sum()
        if not 0 < rolls < LONGEST_MEAN or found.min() < -1e-6:
            raise _too_long()
        return np.maximum(found, 0)

    def _matrix(self, chosen: Any) -> Any:
        kept = chosen & (self._target < self._size)
        places = self._source[kept], self._target[kept]
        return sparse.csc_array((self._chance[kept], places), shape=(self._size, self._size))

    def _chance_of(self, chosen: NDArray[np.bool_]) -> Floats:
        return np.bincount(self._source, self._chance * chosen).astype(float)

    def _unit(self, number: int) -> Floats:
        unit = np.zeros(self._size)
        unit[number] = 1
        return unit


def _too_long() -> LimitError:
    return LimitError(
        f"A game here takes over {LONGEST_MEAN:,} rolls on average, past the limit for odds. "
        "Remove or shorten some snakes."
    )
