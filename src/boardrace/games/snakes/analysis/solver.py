"""Summing a chain's steps over a game of any length: solving `x = given + steps @ x`."""

from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, gmres, splu

Floats: TypeAlias = NDArray[np.float64]

_MANY_LEAPS = 2000


class Solver:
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
            found, failed = gmres(
                rest, factors.solve(given, trans), rtol=1e-11, restart=150, maxiter=4
            )
            if not failed:
                return np.asarray(found, float)
        return np.asarray(self._whole.solve(given, trans), float)

    @cached_property
    def _near(self) -> Any:
        return _factors(self._walks)

    @cached_property
    def _whole(self) -> Any:
        return _factors(self._walks + self._leaps)


def _factors(steps: Any) -> Any:
    return splu((sparse.eye_array(steps.shape[0]) - steps).tocsc())
