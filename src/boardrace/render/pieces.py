"""How pieces look. Each colour has a shape of its own, for those who cannot tell colours apart."""

import math

from boardrace.render import svg
from boardrace.render.points import Point, Spot

COLOURS = (
    *("#d63a3a", "#1f9254", "#f2b705", "#2a6fd6", "#8a4fc7", "#f07c1e"),
    *("#12a5ad", "#e2589c", "#80552f", "#a3c72e", "#57606f", "#1b2f7a"),
)
_PALE = ("#f2b705", "#f07c1e", "#a3c72e")
# Corners, radius, the radius between corners, and the turn of the first corner from the top.
_SHAPES = (
    (24, 0.35, None, 0),
    (4, 0.43, None, 45),
    (3, 0.46, None, 0),
    (4, 0.43, None, 0),
    (6, 0.39, None, 30),
    (5, 0.45, 0.26, 0),
    (3, 0.46, None, 180),
    (8, 0.42, 0.29, 0),
    (5, 0.39, None, 0),
    (4, 0.5, 0.25, 45),
    (6, 0.43, 0.27, 0),
    (4, 0.47, 0.25, 0),
)


def star(corners: int, radius: float, inner: float | None = None, turn: float = 0) -> list[Point]:
    """A regular polygon round the origin; with `inner`, a star."""
    radii = [radius] * corners if inner is None else [radius, inner] * corners
    angles = (math.radians(turn) + math.tau * step / len(radii) for step in range(len(radii)))
    return [Point(r * math.sin(a), -r * math.cos(a)) for r, a in zip(radii, angles, strict=True)]


def outline(colour: int) -> list[Point]:
    return star(*_SHAPES[colour])


def tint(colour: int, strength: float) -> str:
    channels = bytes.fromhex(COLOURS[colour][1:])
    return "#" + bytes(round(255 - (255 - value) * strength) for value in channels).hex()


def piece(spot: Spot, colour: int, label: int, player: int, number: int) -> str:
    """A group that a page can find by its class and data attributes, and move by its transform."""
    fill = COLOURS[colour]
    ink = svg.INK if fill in _PALE else "#fff"
    parts = (
        svg.polygon(outline(colour), fill="#fff", stroke="#fff", stroke_width=0.13),
        svg.polygon(outline(colour), fill=fill, stroke=svg.INK, stroke_width=0.04),
        svg.text(label, Point(0, 0), 0.36 if label < 10 else 0.28, text_anchor="middle", fill=ink),
    )
    return svg.tag(
        "g",
        "".join(parts),
        class_="piece",
        data_player=player,
        data_piece=number,
        transform=f"translate({svg.units(spot.x)} {svg.units(spot.y)}) scale({spot.size:.2f})",
    )
