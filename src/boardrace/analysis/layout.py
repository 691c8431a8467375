"""Where a designed board may put its snakes and ladders, so that it looks worth printing."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from boardrace.config.special import effects_of
from boardrace.core.errors import SetupError
from boardrace.games.snakes.config import SnakesConfig
from boardrace.games.snakes.geometry import SnakesGeometry
from boardrace.render.points import Point

_LONGEST_SHARE = 0.7
_TRIES = 60
_CROWDED = 0.75


class Jump(NamedTuple):
    start: int
    end: int


class Layout:
    """Each jump has a slot: a stretch of the board to start in, which spreads them over it."""

    def __init__(self, config: SnakesConfig, ladders: int, snakes: int, rng: random.Random) -> None:
        self._rng = rng
        self._last, self._columns = config.board.squares, config.board.columns
        special = config.board.special
        self._effects = {at for at, entry in special.items() if effects_of(entry)}
        self._labelled = {at for at, entry in special.items() if entry.label}
        self._points = list(map(SnakesGeometry(config).square, range(self._last + 1)))
        # Nothing starts on the last square, so a top row with no other does not count.
        self._rows = self._row(self._last - 1) + 1
        feet = range(2, (self._rows - 1) * self._columns + 1)
        heads = range(self._columns + 1, self._last)
        self.slots = [
            (squares[len(squares) * slot // count : -(-len(squares) * (slot + 1) // count)], way)
            for squares, count, way in ((feet, ladders, 1), (heads, snakes, -1))
            for slot in range(count)
        ]

    def first(self) -> list[Jump]:
        for _ in range(_TRIES if 2 * len(self.slots) < self._last else 0):
            jumps: list[Jump] = []
            for slot in range(len(self.slots)):
                if not (offers := self.offers(slot, jumps, 8, longest=4)):
                    break
                jumps.append(min(offers, key=lambda jump: self.clutter(jump, jumps)))
            else:
                return jumps
        raise SetupError(
            f"{len(self.slots)} snakes and ladders do not fit on {self._last} squares in rows of "
            f"{self._columns}: each needs two squares of its own, in different rows. "
            "Use fewer of them, more squares, or fewer columns."
            + (" A square with an effect cannot be one of the two." if self._effects else "")
        )

    def offers(
        self, slot: int, others: Sequence[Jump], count: int, longest: int | None = None
    ) -> list[Jump]:
        """Up to `count` jumps for this slot that share no square with the others or an effect."""
        starts, way = self.slots[slot]
        taken = {square for jump in others for square in jump} | self._effects
        most = max(1, min(round(self._rows * _LONGEST_SHARE), longest or self._rows))
        offers: list[Jump] = []
        for _ in range(count * _TRIES if starts else 0):
            start, rise = starts[self._below(len(starts))], 1 + self._below(most)
            row = self._row(start) + way * rise
            # A jump leans, but never lies flat across the board.
            lean = self._below(2 * min(rise, 3) + 3) - min(rise, 3) - 1
            column = int(self._points[start].x) + lean
            end = row * self._columns + (self._columns - column if row % 2 else column + 1)
            on_board = 0 <= column < self._columns and 1 < end <= self._last
            if on_board and taken.isdisjoint((start, end)):
                offers.append(Jump(start, end))
                if len(offers) == count:
                    break
        return offers

    def clutter(self, jump: Jump, others: Sequence[Jump]) -> float:
        """How much this jump would cross or crowd the others."""
        a, b = self._points[jump.start], self._points[jump.end]
        low, high = min(jump) - self._columns, max(jump) + self._columns
        clutter = 0.5 if abs(a.y - b.y) + abs(a.x - b.x) < 2 else 0.0  # Too short to draw well.
        clutter += 1.5 * (jump.end == self._last)  # A last resort, for very short games.
        clutter += len(self._labelled.intersection(jump))  # It would hide the words.
        for other in others:
            if min(other) <= high and max(other) >= low:
                c, d = self._points[other.start], self._points[other.end]
                clutter += _splits(a, b, c, d) and _splits(c, d, a, b)
                clutter += _near(a, c, d) + _near(b, c, d) + _near(c, a, b) + _near(d, a, b)
        return clutter

    def clutters(self, jumps: Sequence[Jump]) -> list[float]:
        return [self.clutter(jump, without(jumps, slot)) for slot, jump in enumerate(jumps)]

    def _row(self, square: int) -> int:
        return (square - 1) // self._columns

    def _below(self, count: int) -> int:
        # Only `random` itself is promised to stay the same between versions of Python.
        return int(self._rng.random() * count)


def without(jumps: Sequence[Jump], slot: int) -> list[Jump]:
    return [*jumps[:slot], *jumps[slot + 1 :]]


def _splits(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Whether the line through `a` and `b` passes between `c` and `d`."""
    first, second = ((b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x) for p in (c, d))
    return first * second < 0


def _near(point: Point, a: Point, b: Point) -> bool:
    dx, dy, px, py = b.x - a.x, b.y - a.y, point.x - a.x, point.y - a.y
    along = min(1, max(0, (px * dx + py * dy) / (dx * dx + dy * dy)))
    return (px - along * dx) ** 2 + (py - along * dy) ** 2 < _CROWDED**2
