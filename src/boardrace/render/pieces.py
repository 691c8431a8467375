"""How pieces look. Each colour has a shape of its own, for those who cannot tell colours apart."""

import math

from boardrace.render import svg
from boardrace.render.points import Point, Spot
from boardrace.render.style import COLOURS, Style

GLOW = "#ffe600"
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


def outline(seat: int) -> list[Point]:
    return star(*_SHAPES[seat % len(_SHAPES)])


def tint(colour: str, strength: float) -> str:
    channels = bytes.fromhex(colour[1:])
    return "#" + bytes(round(255 - (255 - value) * strength) for value in channels).hex()


def ink_on(colour: str) -> str:
    """Dark or white, whichever can be read on this `#rrggbb`."""
    red, green, blue = bytes.fromhex(colour[1:])
    return svg.INK if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else "#fff"


def piece(
    spot: Spot, seat: int, label: int, player: int, number: int, style: Style | None = None
) -> str:
    """A group that a page can find by its class and data attributes, and move by its transform."""
    fill, shape, middle = (style.colours if style else COLOURS)[seat], outline(seat), Point(0, 0)
    size = 0.36 if label < 10 else 0.28
    parts = [
        svg.polygon(shape, fill="#fff", stroke="#fff", stroke_width=0.13),
        svg.polygon(shape, fill=fill, stroke=svg.INK, stroke_width=0.04),
        svg.text(label, middle, size, text_anchor="middle", fill=ink_on(fill)),
    ]
    if style and (player, number) in style.pieces:
        edge = {"stroke": svg.INK, "stroke_width": 0.04}
        parts.insert(0, svg.circle(middle, 0.56, class_="highlight", fill=GLOW, **edge))
    return svg.tag(
        "g",
        "".join(parts),
        class_="piece",
        data_player=player,
        data_piece=number,
        transform=f"translate({svg.units(spot.x)} {svg.units(spot.y)}) scale({spot.size:.2f})",
    )
