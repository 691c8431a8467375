"""The words above a board."""

import attrs

from boardrace.render import svg, words
from boardrace.render.points import Point


@attrs.frozen
class Title:
    """A `svg.Heading` that shrinks only so far. Past that it takes more lines."""

    text: str

    def typeset(self, room: float, largest: float) -> tuple[str, float]:
        smallest = max(0.6 * largest, min(largest, 0.2))
        fitted = words.fit(self.text, room, 1.6 * largest * words.LINE, largest, smallest)
        if not fitted.whole:
            fitted = words.Fitted(words.wrap(self.text, room / smallest), smallest)
        return words.write(fitted, Point(0, 0), fill=svg.INK), fitted.height
