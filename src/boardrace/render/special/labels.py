"""The words and signs on special squares.

Such a square has its number at the top left, tokens and the ends of jumps at the top right, and
its words below them. A *small* square, of a wide board with no numbers, has larger signs and
fewer words.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from boardrace.render import boxes, icons, pieces, svg, words
from boardrace.render.points import Point, Spot
from boardrace.render.special import badges, effects
from boardrace.render.special.faces import Face
from boardrace.render.style import Style

CORNER = Point(0.24, -0.28)
"""From a square's centre to the middle of its free corner."""

QUESTION = "#2350a9"

_TOP, _UNDER_AN_ICON, _BOTTOM, _WIDTH = -0.12, 0.08, 0.47, 0.9
_LARGEST, _READABLE = 0.21, 0.14
_BADGES = 0.21  # The height of the row of signs under the words.
_LARGE_BADGE, _LARGE_WORDS, _LARGE_NUMBER, _SMALL_TOP = 1.6, 0.26, 0.42, -0.26  # On a small square.


class Label(NamedTuple):
    """What a square shows, and in `notes` what has to be listed because it does not fit."""

    text: words.Fitted
    badge: badges.Badge | None
    asks: bool
    notes: tuple[str, ...]
    top: float
    has_question_mark: bool = False


def fill_of(face: Face, style: Style) -> str | None:
    """It is `None` for a square that keeps its plain colour."""
    if face.keys.colour:
        return boxes.WHITE if style.low_ink else face.keys.colour
    if len(face.seats) == 1:
        return pieces.tint(style.colours[face.seats[0]], 0.1 if style.low_ink else 0.45)
    return None


def underlay(
    face: Face, centre: Point, fill: str, is_named: bool, is_labelled: bool
) -> Iterator[str]:
    """What lies under the arrows and jumps: its icon, and a frame if it lacks its own colour."""
    x, y = centre
    if face.keys.colour and face.keys.colour != fill:
        frame = {"width": 0.96, "height": 0.96, "fill": "none", "stroke_width": 0.04}
        yield svg.tag("rect", x=x - 0.48, y=y - 0.48, stroke=face.keys.colour, **frame)
    if face.icon and is_labelled:
        yield icons.draw(face.icon, Point(x + 0.12 if is_named else x, y - 0.18), 0.68)
    elif face.icon and is_named and face.icon != "cross":
        yield icons.draw(face.icon, Point(x + 0.04, y + 0.07), 0.95)
    elif face.icon:
        yield icons.draw(face.icon, centre)


def seat_signs(face: Face, centre: Point, style: Style) -> Iterator[str]:
    """The shape of each seat for which it acts, down its right edge."""
    pitch = min(0.22, 0.6 / max(1, len(face.seats)))
    for place, seat in enumerate(face.seats):
        paint = {"fill": style.colours[seat], "stroke": boxes.WHITE, "stroke_width": 0.1}
        at = Point(centre.x + 0.46 - pitch / 2, centre.y - 0.46 + (place + 0.5) * pitch)
        shape = svg.polygon(pieces.outline(seat), **paint)
        yield svg.placed([shape], at, scale=pitch * 1.2, class_="only-for", data_seat=seat)


def in_corner(centre: Point, place: int, crowd: int) -> Spot:
    """Where one of a crowd stands on a square with words, in rows from the right."""
    rows = 1 if crowd <= 2 else 2 if crowd <= 6 else 3
    step = min(0.4 / rows, 0.56 / math.ceil(crowd / rows))
    column, row = divmod(place, rows)
    x = centre.x + 0.48 - (column + 0.5) * step
    y = centre.y - 0.29 + (row - (rows - 1) / 2) * step
    return Spot(x, y, step * 1.25)


def lay_out(face: Face, style: Style, columns: float, is_small: bool = False) -> Label | None:
    """`None` for a square that has only a colour or an icon. An icon takes the top half."""
    label, question, has_icon = style.told(face.words), face.keys.question, bool(face.icon)
    landing, standing = list(effects.on_landing(face)), list(effects.on_standing(face))
    if has_icon and not (face.stops or face.keys.miss_turns or question):
        landing = []  # An icon says "again" well enough by itself.
    doings = landing + standing
    if not (label or question or doings):
        return None
    top = _UNDER_AN_ICON if has_icon else _SMALL_TOP if is_small else _TOP
    ways_out = tuple(map(style.told, effects.ways_out(face)))

    def badge(room: float) -> badges.Badge | None:
        largest = _LARGE_BADGE if is_small and not (label or question or has_icon) else 1
        return badges.lay_out(doings, room, largest, style) if doings else None

    room, largest = _BOTTOM - top, _LARGEST
    if is_small:
        largest = _LARGE_NUMBER if label.isdigit() else _LARGE_WORDS
    written = question if isinstance(question, str) else None  # A card's is not known yet.
    if written and not label and not has_icon:
        inline = words.fit(written, _WIDTH, room - _BADGES * bool(doings), _LARGEST, _READABLE)
        if inline.whole and inline.size >= _READABLE:
            return Label(inline, badge(0.92), True, ways_out, top)
    # A badge that has a number says enough on a small square.
    is_clear = is_small and any(sign.amount for each in doings for sign in each.signs)
    shown = label or ("" if question or has_icon or is_clear else style.told(doings[0].words))
    room -= _BADGES * bool(doings or question)
    # A wider board is printed with smaller squares.
    text = words.fit(shown, _WIDTH, room, largest, 0.125 if columns <= 7 else _READABLE)
    notes = (None if text.whole else shown, written, *ways_out)
    beside_a_mark = question and text.lines
    signs = badge(0.7 if beside_a_mark else 0.92)
    return Label(text, signs, bool(question), tuple(filter(None, notes)), top, bool(question))


def draw(square: object, label: Label, centre: Point, fill: str, low_ink: bool) -> str:
    text, badge, asks, _, top, has_mark = label
    parts: list[str] = []
    beside = has_mark and bool(text.lines)
    depth = _BADGES * (max(badge.scale, 1) if badge else beside)
    bottom = _BOTTOM - depth
    middle = Point(0, (top + bottom) / 2)
    if text.lines:
        parts += _words(text, middle, fill, QUESTION if asks and not has_mark else svg.INK)
    elif has_mark:
        radius = min(0.17 if badge else 0.23, (bottom - top) / 2)
        parts.append(_question_mark(middle, radius, low_ink))
    is_alone = not parts and top < _TOP
    row = 0.1 if is_alone else _BOTTOM - depth / 2 + 0.01
    if beside:
        parts.append(_question_mark(Point(-0.37 if badge else 0, row), 0.1, low_ink))
    if badge:
        parts.append(badges.draw(badge, Point(0.11 * beside, row), low_ink))
    return svg.placed(parts, centre, class_="special", data_square=square)


def _words(text: words.Fitted, at: Point, fill: str, ink: str) -> Iterator[str]:
    """On a patch of the square's own colour, through which a snake or a ladder shows faintly."""
    width, height = text.width + 0.05, text.height + 0.02
    left, top = at.x - width / 2, at.y - height / 2
    yield svg.tag(
        "rect", x=left, y=top, width=width, height=height, rx=0.06, fill=fill, opacity=0.8
    )
    is_pale = min(bytes.fromhex(fill[1:])) > 160
    yield words.write(text, at, fill=ink if is_pale else pieces.ink_on(fill))


def _question_mark(at: Point, radius: float, low_ink: bool) -> str:
    fill, ink = ("#fff", QUESTION) if low_ink else (QUESTION, "#fff")
    disc = svg.circle(at, radius, class_="question", fill=fill, stroke=ink, stroke_width=0.02)
    return disc + svg.text("?", at, radius * 1.5, text_anchor="middle", fill=ink)
