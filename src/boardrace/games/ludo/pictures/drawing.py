"""A Ludo board as SVG."""

import math
from collections.abc import Iterator

from boardrace.games.ludo.blocks import block_squares, blocks_in
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.geometry import LudoGeometry
from boardrace.games.ludo.pictures.layout import Cell, Layout
from boardrace.games.ludo.pictures.marks import Mark, marks
from boardrace.games.ludo.state import LudoState
from boardrace.render import pieces, svg
from boardrace.render.points import Point
from boardrace.render.style import COLOURS, Style

_WHITE = "#fff"
_SAFE = "#e9e6dc"
_GOLD = "#ffd23f"
_SEA = "#bfe3f7"
_EDGE = {"stroke": svg.INK, "stroke_width": 0.03}
_ARROW = (Point(-0.14, -0.2), Point(0.14, 0), Point(-0.14, 0.2))
_ORIGIN = Point(0, 0)
_FIELD_RADIUS = 0.44


def draw(config: LudoConfig, state: LudoState | None, style: Style) -> svg.Svg:
    layout = Layout(config.board)
    seats = range(config.board.seats)
    parts = [part for seat in seats for part in _base(layout, seat)]
    parts += _track(config, layout)
    parts += (part for seat in seats for part in _column(layout, seat))
    if state:
        parts += _blocks(config, layout, state)
        for player, spots in enumerate(LudoGeometry(config).pieces(state)):
            for piece, spot in enumerate(spots):
                parts.append(pieces.piece(spot, state.seats[player], piece + 1, player, piece))
        parts += _badges(config, layout, state)
    return svg.document(style.title, layout.width, layout.height, parts)


def _base(layout: Layout, seat: int) -> Iterator[str]:
    centre, radius, colour = layout.base(seat), layout.base_radius, COLOURS[seat]
    slots = [layout.slot(seat, piece) for piece in range(layout.board.pieces)]
    if layout.is_round:
        yield from (_round_field(slot, pieces.tint(COLOURS[seat], 0.5)) for slot in slots)
        return
    if layout.board.seats == 4:
        x, y, side = centre.x - radius, centre.y - radius, 2 * radius
        yield svg.tag("rect", x=x, y=y, width=side, height=side, fill=colour, **_EDGE)
    else:
        yield svg.circle(centre, radius, fill=colour, **_EDGE)
    yield svg.circle(centre, radius * 0.78, fill=_WHITE, **_EDGE)
    empty = (
        svg.circle(_ORIGIN, 0.53, fill=pieces.tint(COLOURS[seat], 0.25)),
        svg.polygon(pieces.outline(seat), fill="none", stroke=colour, stroke_width=0.04),
    )
    yield from (svg.placed(empty, slot) for slot in slots)


def _track(config: LudoConfig, layout: Layout) -> Iterator[str]:
    cells = [layout.track_cell(square) for square in range(config.board.track)]
    points = [layout.middle(cell) for cell in cells]
    if layout.is_round:
        yield svg.polygon(points, fill="none", stroke=svg.INK, stroke_width=0.07)
    for square, (cell, point) in enumerate(zip(cells, points, strict=True)):
        seat, offset = divmod(square, config.board.arm)
        signs = marks(config, square)
        fill = (
            pieces.tint(COLOURS[seat], 0.75)
            if offset == 0
            else _SAFE
            if "safe" in signs
            else _WHITE
        )
        yield _field(layout, cell, fill)
        for index, mark in enumerate(signs):  # A safe star is a small star on a globe.
            sign = _sign(config, layout, mark, 0.26 if index else 0.38)
            yield svg.placed(sign, point, class_=mark)
        if offset == 0 and not signs:
            yield _arrow(point, points[square + 1])


def _column(layout: Layout, seat: int) -> Iterator[str]:
    board = layout.board
    for progress in board.column:
        yield _field(layout, layout.cell(seat, progress), pieces.tint(COLOURS[seat], 0.5))
    if board.finish == "home":
        yield svg.polygon(layout.home_corners(seat), fill=COLOURS[seat], **_EDGE)
    first = layout.middle(layout.cell(seat, board.column.start))
    yield _arrow(first, layout.centre)


def _field(layout: Layout, cell: Cell, fill: str) -> str:
    if layout.is_round:
        return _round_field(layout.middle(cell), fill)
    return svg.polygon(layout.corners(cell), fill=fill, **_EDGE)


def _round_field(at: Point, fill: str) -> str:
    return svg.circle(at, _FIELD_RADIUS, fill=fill, stroke=svg.INK, stroke_width=0.05)


def _arrow(at: Point, towards: Point) -> str:
    turn = math.degrees(math.atan2(towards.y - at.y, towards.x - at.x))
    return svg.placed([svg.line(_ARROW, stroke=_WHITE, stroke_width=0.11)], at, turn)


def _sign(config: LudoConfig, layout: Layout, mark: Mark, radius: float) -> list[str]:
    """A safe square has a star, but a globe where stars are for jumping, and a disc in Parchís."""
    star = pieces.star(5, radius, radius * 0.45)
    pen = {"stroke": svg.INK, "stroke_width": max(0.018, radius * 0.08)}
    if mark == "star":
        return [svg.polygon(star, fill=_GOLD, **pen)]
    if config.board.stars:
        return [
            svg.circle(_ORIGIN, radius, fill=_SEA, **pen),
            svg.tag("ellipse", rx=radius * 0.5, ry=radius, fill="none", **pen),
            svg.line((Point(-radius, 0), Point(radius, 0)), **pen),
            svg.line((Point(0, -radius), Point(0, radius)), **pen),
        ]
    if layout.is_parchis:
        return [svg.circle(_ORIGIN, radius * 0.75, fill=_WHITE, **pen)]
    return [svg.polygon(star, fill=_WHITE, **pen)]


def _blocks(config: LudoConfig, layout: Layout, state: LudoState) -> Iterator[str]:
    for owner, progress in blocks_in(state.positions, block_squares(config)):
        yield svg.polygon(
            layout.corners(layout.cell(state.seats[owner], progress)),
            class_="block",
            fill=pieces.tint(COLOURS[state.seats[owner]], 0.35),
            stroke=svg.INK,
            stroke_width=0.12,
        )


def _badges(config: LudoConfig, layout: Layout, state: LudoState) -> Iterator[str]:
    """Repeat each sign that a piece covers, small and above the pieces."""
    taken = {
        config.board.track_square(seat, progress)
        for seat, hand in zip(state.seats, state.positions, strict=True)
        for progress in hand
    }
    for square in sorted(square for square in taken if square is not None):
        corners = layout.corners(layout.track_cell(square)._replace(length=1))
        x, y = layout.middle(layout.track_cell(square))
        # A pair of pieces leaves the top right and the bottom left free.
        free = (pick(corners, key=lambda corner: corner.x - corner.y) for pick in (max, min))
        for mark, corner in zip(marks(config, square), free, strict=False):
            at = Point(x + (corner.x - x) * 0.72, y + (corner.y - y) * 0.72)
            badge = [svg.circle(_ORIGIN, 0.2, fill=svg.INK), *_sign(config, layout, mark, 0.18)]
            yield svg.placed(badge, at, class_=f"{mark}-badge")
