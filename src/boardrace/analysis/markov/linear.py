"""Summing a chain's steps over a game of any length: solving `x = given + steps @ x`."""

from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.linalg import norm
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, gmres, splu

Floats: TypeAlias = NDArray[np.float64]

_MANY_LEAPS = 2000
_LEAPS_AHEAD = 60
_ROUNDING = 1e-14


class LinearSystem:
    """`leaps` is the part of the steps that goes far over the board, and `walks` the rest.

    Many leaps would make the factors dense, so then only the walks are factored, and the leaps
    are added by iteration.

    Raises:
        RuntimeError: The chain is singular, as far as floats can tell.
    """

    def __init__(self, walks: Any, leaps: Any) -> None:
        self._walks, self._leaps = walks, leaps

    def solve(self, given: Floats, trans: str = "N") -> Floats:
        if self._leaps.nnz > _MANY_LEAPS:
            leaps = self._leaps.T if trans == "T" else self._leaps
            factors: Any = self._near
            rest: Any = LinearOperator(
                leaps.shape, matvec=lambda x: x - factors.solve(leaps @ x, trans), dtype=float
            )
            near = factors.solve(given, trans)
            found, failed = gmres(rest, near, rtol=1e-11, restart=150, maxiter=4)
            # In a very long game, rounding alone leaves more than that, whatever the method.
            if not failed or norm(rest @ found - near) < _ROUNDING * norm(found):
                return np.asarray(found, float)
        return np.asarray(self._whole.solve(given, trans), float)

    def surely_outlasts(self, mean: float, finishes: Floats) -> bool:
        """Whether a race from node 0 plainly takes more leaps than this on average.

        Iteration is very slow to find that out. `chances` are those of finishing after exactly
        so many leaps, and the greatest of them never grows with another leap.
        """
        if self._leaps.nnz <= _MANY_LEAPS:
            return False
        chances = self._near.solve(finishes)
        for _ in range(_LEAPS_AHEAD):
            if chances[0] * mean > 1:
                break
            if chances.max() * mean < 0.25:
                return True
            chances = self._near.solve(self._leaps @ chances)
        return False

    @cached_property
    def _near(self) -> Any:
        return _factors(self._walks)

    @cached_property
    def _whole(self) -> Any:
        return _factors(self._walks + self._leaps)


def _factors(steps: Any) -> Any:
    return splu((sparse.eye_array(steps.shape[0]) - steps).tocsc())
