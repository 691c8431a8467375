"""A board as rows of named cells: drawn by hand, or laid out in a shape."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import TypeAlias

from boardrace.core.errors import SetupError
from boardrace.languages.text import brief
from boardrace.render.diagram import Square

Rows: TypeAlias = Sequence[Sequence[Hashable]]
"""`None` is a gap. A name that fills a block of places is one large cell."""

_Place: TypeAlias = tuple[int, int]


def squares_of(rows: Rows) -> dict[Hashable, Square]:
    places = defaultdict(list)
    for y, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise SetupError(
                f"row {y + 1} is {len(row)} wide, but row 1 is {len(rows[0])}; write a name or a . "
                "for each place"
            )
        for x, name in enumerate(row):
            places[name].append((x, y))
    places.pop(None, None)
    return {name: _block(name, each) for name, each in places.items()}


def _block(name: Hashable, places: Sequence[_Place]) -> Square:
    xs, ys = zip(*places, strict=True)
    width, height = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    if width * height != len(places):
        again = "again further along" if height == 1 else f"again in row {ys[-1] + 1}"
        raise SetupError(
            f"{brief(name)} is in row {ys[0] + 1} and {again}; rename one, as only a block of "
            "places can share a name"
        )
    return Square((min(xs) + width / 2, min(ys) + height / 2), size=(width, height))


def shaped(shape: str, squares: int, columns: int | None) -> Rows:
    """Squares numbered from the bottom left. A spiral's last takes the room that is left."""
    if shape == "line" or (shape == "loop" and squares == 2):
        return [range(1, squares + 1)]
    if shape == "serpentine":
        width = min(columns or math.ceil(math.sqrt(squares)), squares)
        height = math.ceil(squares / width)
        way = [(width - 1 - x if y % 2 else x, y) for y in range(height) for x in range(width)]
    elif shape == "loop":
        width = max(2, min(columns or round(0.3 * squares) + 1, squares // 2))
        height = max(2, math.ceil(squares / 2) + 2 - width)
        way = [place for side in _sides(width, height) for place in side]
    else:
        width, height = _spiral_size(squares, columns)
        way = [place for side in _sides(width, height) for place in side]
    names = dict(zip(way, range(1, squares + 1), strict=False))
    if shape == "spiral" and _turns_before(squares, width, height):
        names |= dict.fromkeys(way[squares:], squares)
    return [[names.get((x, y)) for x in range(width)] for y in reversed(range(height))]


def _spiral_size(squares: int, columns: int | None) -> tuple[int, int]:
    """The roomiest centre that is under a quarter of the board, or else the tightest fit."""
    side = math.ceil(math.sqrt(squares))
    widths = [min(columns, squares)] if columns else range(side, side + 4)
    sizes = [(width, math.ceil(squares / width) + more) for width in widths for more in range(3)]
    roomy = [
        (width, height)
        for width, height in sizes
        if _turns_before(squares, width, height)
        and width * height <= 1.3 * squares
        and (columns or height <= width <= 1.5 * height)
    ]
    return max(roomy, key=math.prod, default=sizes[0])


def _turns_before(square: int, width: int, height: int) -> bool:
    first = 1
    for side in _sides(width, height):
        if first >= square:
            break
        first += len(side)
    return first == square


def _sides(width: int, height: int) -> Iterator[list[_Place]]:
    """The straight stretches of a spiral, anticlockwise and inward."""
    (x, y), (across, up), length, next_length = (-1, 0), (1, 0), width, height - 1
    while length:
        side = [(x + across * step, y + up * step) for step in range(1, length + 1)]
        yield side
        (x, y), (across, up), length, next_length = side[-1], (-up, across), next_length, length - 1
