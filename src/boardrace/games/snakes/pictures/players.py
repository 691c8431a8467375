"""The players' tokens and names."""

from collections.abc import Container

from boardrace.games.snakes.geometry import SnakesGeometry
from boardrace.games.snakes.state import SnakesState
from boardrace.render import pieces, svg
from boardrace.render.names import Plate, plates
from boardrace.render.points import Point, Spot
from boardrace.render.style import Style

# Tokens stand below and to the right of a square's centre, and smaller, to clear its number.
TOKEN_SHIFT, _TOKEN_SIZE = Point(0.07, 0.13), 0.74


def tokens(
    state: SnakesState, geometry: SnakesGeometry, labelled: Container[int], style: Style
) -> str:
    drawn, spots = [], geometry.pieces(state)
    squares = [square for _, _, square in state.tokens]
    for index, (player, piece, square) in enumerate(state.tokens):
        spot, label = spots[player][piece], piece + 1 if spots[player][1:] else player + 1
        if square in labelled:
            place = squares[:index].count(square)
            spot = _in_corner(geometry.square(square), place, squares.count(square))
        else:
            x, y = int(spot.x) + 0.5, int(spot.y) + 0.5
            across, down, size = (
                each * _TOKEN_SIZE for each in (spot.x - x, spot.y - y, spot.size)
            )
            spot = Spot(x + across, y + down, size)
        drawn.append(pieces.piece(spot, player, label, player, piece, style))
    # The group has the shift, so that a page can move a token to a point from `geometry`.
    return svg.placed(drawn, TOKEN_SHIFT)


def _in_corner(centre: Point, place: int, crowd: int) -> Spot:
    """Where one of a crowd stands on a square with words, in rows from the right."""
    rows = 1 if crowd <= 2 else 2 if crowd <= 6 else 3
    step = min(0.4 / rows, 0.56 / -(-crowd // rows))
    column, row = divmod(place, rows)
    x = centre.x + 0.48 - (column + 0.5) * step
    y = centre.y - 0.29 + (row - (rows - 1) / 2) * step
    return Spot(x - TOKEN_SHIFT.x, y - TOKEN_SHIFT.y, step * 1.25)


def names(style: Style, width: float, top: float) -> tuple[str, float]:
    """The plates, in rows under a board of this width, and the height that they take."""
    page = max(width, 3)
    scale = max(page, 6) / 15
    gap = 0.3 * scale
    rows: list[list[Plate]] = []
    for plate in plates(style, max(page / 2 - gap, 2.8), scale):
        if not rows or sum(each.width + gap for each in rows[-1]) + plate.width > page:
            rows.append([])
        rows[-1].append(plate)
    drawn, depth = [], 0.0
    for row in rows:
        tall = max(plate.height for plate in row)
        left = (width - sum(plate.width + gap for plate in row) + gap) / 2
        for plate in row:
            drawn.append(plate.draw(Point(left + plate.width / 2, top + depth + gap + tall / 2)))
            left += plate.width + gap
        depth += gap + tall
    return "".join(drawn), depth
