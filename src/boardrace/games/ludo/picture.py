"""A Ludo board as SVG."""

import math
from collections.abc import Iterator

from boardrace.games.ludo.blocks import block_squares, blocks_in
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.geometry import LudoGeometry
from boardrace.games.ludo.state import LudoState
from boardrace.render import pieces, svg
from boardrace.render.points import Point

_EDGE = {"stroke": svg.INK, "stroke_width": 0.03}
_ARROW = (Point(-0.14, -0.2), Point(0.14, 0), Point(-0.14, 0.2))


def draw(config: LudoConfig, state: LudoState | None) -> svg.Svg:
    geometry = LudoGeometry(config)
    seats = range(config.board.seats)
    parts = [part for seat in seats for part in _base(config, geometry, seat)]
    parts += (part for seat in seats for part in _arm(config, geometry, seat))
    if state:
        parts += _blocks(config, geometry, state)
        for player, spots in enumerate(geometry.pieces(state)):
            for piece, spot in enumerate(spots):
                parts.append(pieces.piece(spot, state.seats[player], piece + 1, player, piece))
    return svg.document(config.name or "Ludo", geometry.width, geometry.height, parts)


def _base(config: LudoConfig, geometry: LudoGeometry, seat: int) -> Iterator[str]:
    centre, radius, colour = geometry.base(seat), geometry.base_radius, pieces.COLOURS[seat]
    if config.board.seats == 4:
        x, y, side = centre.x - radius, centre.y - radius, 2 * radius
        yield svg.tag("rect", x=x, y=y, width=side, height=side, fill=colour, **_EDGE)
    else:
        yield svg.circle(centre, radius, fill=colour, **_EDGE)
    yield svg.circle(centre, radius * 0.78, fill="#fff", **_EDGE)
    for piece in range(config.board.pieces):
        slot = (
            svg.circle(Point(0, 0), 0.53, fill=pieces.tint(seat, 0.25)),
            svg.polygon(pieces.outline(seat), fill="none", stroke=colour, stroke_width=0.04),
        )
        yield svg.placed(slot, geometry.point(seat, 0, piece))


def _arm(config: LudoConfig, geometry: LudoGeometry, seat: int) -> Iterator[str]:
    board = config.board
    for offset in range(board.arm):
        safe = offset in board.safe_squares
        fill = pieces.tint(seat, 0.75) if offset == 0 else "#e9e6dc" if safe else "#fff"
        yield svg.polygon(geometry.outline(seat, offset + 1), fill=fill, **_EDGE)
        if safe:
            star = svg.polygon(pieces.star(5, 0.38, 0.17), fill="#fff", **_EDGE)
            yield svg.placed([star], geometry.point(seat, offset + 1), class_="safe")
    for progress in range(board.track, board.home + 1):
        fill = pieces.COLOURS[seat] if progress == board.home else pieces.tint(seat, 0.5)
        yield svg.polygon(geometry.outline(seat, progress), fill=fill, **_EDGE)
    if 0 not in board.safe_squares:
        # A start square faces the centre, as the home column beside it does.
        yield _arrow(geometry, seat, geometry.point(seat, 1), "#fff")
    yield _arrow(geometry, seat, geometry.point(seat, board.track), "#fff")


def _arrow(geometry: LudoGeometry, seat: int, at: Point, colour: str) -> str:
    inward = geometry.outline(seat, 1)
    turn = math.degrees(math.atan2(inward[0].y - inward[1].y, inward[0].x - inward[1].x))
    return svg.placed([svg.line(_ARROW, stroke=colour, stroke_width=0.11)], at, turn)


def _blocks(config: LudoConfig, geometry: LudoGeometry, state: LudoState) -> Iterator[str]:
    for owner, progress in blocks_in(state.positions, block_squares(config)):
        yield svg.polygon(
            geometry.outline(state.seats[owner], progress),
            class_="block",
            fill=pieces.tint(state.seats[owner], 0.35),
            stroke=svg.INK,
            stroke_width=0.12,
        )
