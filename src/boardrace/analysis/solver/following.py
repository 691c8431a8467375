"""Where a game leads once every move is fixed: a Markov chain, solved as linear equations."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order
from scipy.sparse.linalg import splu

from boardrace.analysis.solver.graph import Floats, GameGraph, Wholes
from boardrace.core.errors import LimitError

_MOST_FACTORED_AT_ONCE = 1_000
_MOST_FACTORED = 100_000
_ROUNDING = 4e-15
_RESTARTS = 10
_STEPS = 100
_ERROR_ALLOWED = 1e-8


class PlannedPlay:
    """The game under one plan."""

    def __init__(self, graph: GameGraph, plan: Wholes) -> None:
        source, target = graph.state_of, graph.target[plan]
        self._graph, self._can_end = graph, _nearest_first(graph, source, target)
        # Staying put only delays what follows. Dividing it out keeps a rare way on from
        # being lost to rounding.
        leaves = source != target
        source, target, chance = source[leaves], target[leaves], graph.chance[leaves]
        chance = chance / np.bincount(source, chance)[source]
        steps = sparse.csr_array((chance, (source, target)), (graph.nodes,) * 2)[self._can_end]
        self._onward = steps
        self._equations: Any = sparse.eye_array(len(self._can_end)) - steps[:, self._can_end]

    def worth(self, at_endings: Floats, endless: float = 0, guess: Floats | None = None) -> Floats:
        """From each node, the mean worth of the ending. A game with none is worth `endless`."""
        worth = np.append(np.full(self._graph.states, float(endless)), at_endings)
        if len(self._can_end):
            worth[self._can_end] = 0
            given = self._onward @ worth
            worth[self._can_end] = self._solve(
                given, given if guess is None else guess[self._can_end]
            )
        return worth

    def chances(self) -> Floats:
        """From each state, each seat's chance to win, and then the chance that nobody does."""
        *seats, draws = self._graph.endings.T
        # Partners have the same column, so each is solved once.
        columns = {seat.tobytes(): seat for seat in seats}
        wins = {key: self.worth(column) for key, column in columns.items()}
        found = [*(wins[seat.tobytes()] for seat in seats), self.worth(draws, endless=1)]
        # Everything that can happen must add up to 1. `rest` is 0 unless rivals can share a win.
        rest = self.worth(1 - sum(columns.values()) - draws)
        if not abs(sum(wins.values()) + found[-1] + rest - 1).max() <= _ERROR_ALLOWED:
            raise too_long()
        return np.asarray(np.column_stack(found)[: self._graph.states].clip(0, 1))

    def _solve(self, given: Floats, guess: Floats) -> Floats:
        if not given.any():
            return given
        if len(given) > _MOST_FACTORED_AT_ONCE and "_factors" not in vars(self):
            if (found := self._iterate(given, guess)) is not None:
                return found
            if len(given) > _MOST_FACTORED:
                raise too_long()
        return np.asarray(self._factors.solve(given))

    def _iterate(self, given: Floats, found: Floats) -> Floats | None:
        """Captures and snakes make the factors of a large game dense, so this is tried first."""
        for _ in range(_RESTARTS):
            left = given - self._equations @ found
            if abs(left).max() <= _ROUNDING:
                return found
            with np.errstate(all="ignore"):
                found = found + _bicgstab(self._equations, self._forward.solve, left)
        return None

    @cached_property
    def _forward(self) -> Any:
        """The game as if no move led away from the end. Its factors take no more room than it."""
        forward: Any = sparse.tril(self._equations, format="csc")
        return splu(forward, "NATURAL", diag_pivot_thresh=0, relax=1, panel_size=1)

    @cached_property
    def _factors(self) -> Any:
        try:
            return splu(self._equations.tocsc())
        except RuntimeError:  # Singular, as far as floats can tell.
            raise too_long() from None


def _bicgstab(matrix: Any, roughly: Callable[[Floats], Floats], given: Floats) -> Floats:
    """Van der Vorst's BiCGSTAB, as far as it gets. `roughly` solves a matrix much like this one.

    SciPy's own hands every dot product to BLAS, whose threads make it several times slower on a
    machine that has other work.
    """

    def dot(one: Floats, other: Floats) -> Any:
        return np.einsum("i,i", one, other)

    found, left, heading = np.zeros_like(given), given, given
    # A random vector, because a sparse one is soon at right angles to what is left.
    shadow = np.random.default_rng(0).random(len(given))
    overlap = dot(shadow, left)
    for _ in range(_STEPS):
        step = roughly(heading)
        effect = matrix @ step
        stride = overlap / dot(shadow, effect)
        if not np.isfinite(stride):
            break
        found, left = found + stride * step, left - stride * effect
        if abs(left).max() <= _ROUNDING / 4:
            break
        trim = roughly(left)
        trim_effect = matrix @ trim
        share = dot(trim_effect, left) / dot(trim_effect, trim_effect)
        found, left = found + share * trim, left - share * trim_effect
        before, overlap = overlap, dot(shadow, left)
        heading = left + overlap / before * stride / share * (heading - share * effect)
    return found


def _nearest_first(graph: GameGraph, source: Wholes, target: Wholes) -> Wholes:
    """The states from which an ending can be reached, those nearest to one first."""
    end = graph.states
    places = np.minimum(target, end), source
    back = sparse.csr_array((np.ones(len(source), bool), places), (end + 1,) * 2)
    return breadth_first_order(back, end, return_predecessors=False)[1:]


def too_long() -> LimitError:
    return LimitError(
        "This game can last so long that its chances cannot be worked out precisely. "
        "For an estimate, use simulate."
    )
