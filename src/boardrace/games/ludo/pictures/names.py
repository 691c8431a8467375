"""Where the players' names go on a Ludo board: each just outside its base."""

import math

from boardrace.games.ludo.pictures.layout import Layout
from boardrace.render.names import Plate, plates
from boardrace.render.points import Point
from boardrace.render.style import Style

_GAP = 0.15
_STEP = 0.1


def place_names(layout: Layout, style: Style) -> list[tuple[Plate, Point]]:
    scale = max(layout.width, layout.height) / 15
    widest = 6 * scale if layout.board.seats <= 4 else 4.6 * scale
    place = _above_or_below if layout.board.seats == 4 else _between_arms
    return [(plate, place(layout, plate)) for plate in plates(style, widest, scale)]


def _above_or_below(layout: Layout, plate: Plate) -> Point:
    x, y = layout.base(plate.seat)
    x = min(max(x, plate.width / 2), layout.width - plate.width / 2)
    beyond = _GAP + plate.height / 2
    return Point(x, -beyond if y < layout.centre.y else layout.height + beyond)


def _between_arms(layout: Layout, plate: Plate) -> Point:
    """Slides out from the base until it covers nothing."""
    base, centre = layout.base(plate.seat), layout.centre
    track = (layout.middle(layout.track_cell(square)) for square in range(layout.board.track))
    discs = [(base, layout.base_radius + _GAP), *((point, 0.7 + _GAP) for point in track)]
    share = _STEP / math.dist(base, centre)
    at = base
    while any(_distance(plate, at, point) < radius for point, radius in discs):
        at = Point(at.x + (base.x - centre.x) * share, at.y + (base.y - centre.y) * share)
    return at


def _distance(plate: Plate, at: Point, point: Point) -> float:
    across, down = abs(point.x - at.x) - plate.width / 2, abs(point.y - at.y) - plate.height / 2
    return math.hypot(max(across, 0), max(down, 0))
