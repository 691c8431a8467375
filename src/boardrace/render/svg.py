"""Writing SVG. Callers work in squares; the file has 100 units to a square."""

from collections.abc import Iterable
from html import escape

from boardrace.core.text import printable
from boardrace.render.points import Point

INK = "#2b2a33"
PAPER = "#fffdf7"

_UNITS = 100
_MARGIN = 0.35
_LENGTHS = frozenset(
    {"x", "y", "cx", "cy", "r", "rx", "ry", "width", "height", "stroke_width", "font_size"}
)


class Svg(str):
    """An SVG document. As the last value of a notebook cell, it shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def units(length: float) -> str:
    return f"{length * _UNITS:.1f}".removesuffix(".0")


def tag(name: str, inner: str = "", /, **attributes: object) -> str:
    """An element. `inner` is markup: users' words go through `text` instead."""
    written = ""
    for key, value in attributes.items():
        shown = units(value) if key in _LENGTHS and isinstance(value, int | float) else str(value)
        written += f' {key.rstrip("_").replace("_", "-")}="{escape(shown)}"'
    return f"<{name}{written}>{inner}</{name}>" if inner else f"<{name}{written}/>"


def text(words: object, at: Point, size: float, **attributes: object) -> str:
    """Words with their middle at the height of `at`."""
    safe = escape(printable(str(words)))
    return tag("text", safe, x=at.x, y=at.y + size * 0.36, font_size=size, **attributes)


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{units(x)},{units(y)}" for x, y in points)


def polygon(points: Iterable[Point], **attributes: object) -> str:
    return tag("polygon", points=_points(points), **attributes)


def line(points: Iterable[Point], **attributes: object) -> str:
    return tag("polyline", points=_points(points), fill="none", **attributes)


def circle(centre: Point, radius: float, **attributes: object) -> str:
    return tag("circle", cx=centre.x, cy=centre.y, r=radius, **attributes)


def placed(parts: Iterable[str], at: Point, turn: float = 0, **attributes: object) -> str:
    """Parts drawn round the origin, moved to `at` and turned clockwise by `turn` degrees."""
    transform = f"translate({units(at.x)} {units(at.y)})" + (f" rotate({turn:.1f})" if turn else "")
    return tag("g", "".join(parts), transform=transform, **attributes)


def document(title: str, width: float, height: float, parts: Iterable[str]) -> Svg:
    """A page with the board's top left corner at the origin, and its title above."""
    page = max(width, 3) + 2 * _MARGIN
    # A wide letter is about as wide as the font is tall, and most are two thirds of that.
    letters = sum(0.68 if ord(char) < 0x1100 else 1.05 for char in printable(title))
    size = min(0.055 * page, 0.12 * height + 0.3, (page - 2 * _MARGIN) / max(letters, 1))
    left, top = (width - page) / 2, -size - 2 * _MARGIN
    tall = height - top + _MARGIN
    heading = Point(width / 2, top / 2)
    body = [
        tag("title", escape(printable(title))),
        tag("rect", x=left, y=top, width=page, height=tall, rx=0.2, fill=PAPER),
        text(title, heading, size, text_anchor="middle", fill=INK),
        *parts,
    ]
    pixels = max(720 / max(page, tall), 36)
    root = tag(
        "svg",
        "\n" + "\n".join(body) + "\n",
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(map(units, (left, top, page, tall))),
        width=f"{page * pixels:.0f}",
        height=f"{tall * pixels:.0f}",
        role="img",
        font_family="'Trebuchet MS', 'DejaVu Sans', Verdana, sans-serif",
        font_weight="bold",
        stroke_linejoin="round",
        stroke_linecap="round",
    )
    return Svg(root + "\n")
