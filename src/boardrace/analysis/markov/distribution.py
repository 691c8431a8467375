import math
from bisect import bisect_left
from itertools import accumulate

import attrs

from boardrace.core.errors import SetupError
from boardrace.languages.text import brief

_ROUNDING = 1e-12


@attrs.frozen
class Distribution:
    """How long a race takes, in turns, rolls or rounds.

    Attributes:
        chances: `chances[n]` is the chance of a length of exactly `n`. It stops where all the
            longer games together have a chance below one in a trillion.
        shortest: The shortest possible.

    Examples:
        >>> turns = analyze(boardrace.load({"squares": 20})).turns
        >>> turns.shortest, turns.median, turns.percentile(90)
        (2, 8, 15)
    """

    chances: tuple[float, ...] = attrs.field(repr=False)
    shortest: int

    @property
    def mean(self) -> float:
        """The average length."""
        return math.fsum(length * chance for length, chance in enumerate(self.chances))

    @property
    def spread(self) -> float:
        """The standard deviation."""
        mean = self.mean
        return math.sqrt(sum((n - mean) ** 2 * chance for n, chance in enumerate(self.chances)))

    @property
    def median(self) -> int:
        """The 50th percentile."""
        return self.percentile(50)

    def percentile(self, percent: float) -> int:
        """The least length within which at least `percent` in a hundred games end.

        Raises:
            SetupError: `percent` is not from 0 up to, but not including, 100.
        """
        if not 0 <= percent < 100:
            raise SetupError(f"A percentile is from 0 to below 100, not {brief(percent)}.")
        totals = list(accumulate(self.chances))
        return max(bisect_left(totals, percent / 100 - _ROUNDING), self.shortest)

    def __repr__(self) -> str:
        return f"<Distribution: mean {self.mean:.2f}, median {self.median}>"
