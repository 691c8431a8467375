"""The words and signs on special squares.

Such a square has its number at the top left, tokens and the ends of jumps at the top right, and
its words below them.
"""

from collections.abc import Iterator
from typing import NamedTuple

from boardrace.config.special import SpecialSquare
from boardrace.games.snakes.pictures.effects import Effect, badge, effect_of
from boardrace.render import pieces, svg, words
from boardrace.render.points import Point
from boardrace.render.style import Style

CORNER = Point(0.24, -0.28)
"""From a square's centre to the middle of its free corner."""

QUESTION = "#2350a9"

_TOP, _BOTTOM, _WIDTH = -0.12, 0.47, 0.9
_LARGEST = 0.21
_BADGES = 0.21  # The height of the row of signs under the words.


class Label(NamedTuple):
    """What a square shows, and in `notes` what has to be listed because it does not fit."""

    text: words.Fitted
    effect: Effect | None
    asks: bool
    notes: tuple[str, ...]


def lay_out(square: int, special: SpecialSquare, columns: float, style: Style) -> Label | None:
    """`None` for a square that has only a colour."""
    effect = effect_of(special, square, style.look)
    if not (special.label or special.question or effect):
        return None
    smallest = 0.125 if columns <= 7 else 0.14  # A wider board is printed with smaller squares.
    room = _BOTTOM - _TOP
    if special.question and not special.label:
        inline = words.fit(special.question, _WIDTH, room - _BADGES * bool(effect), _LARGEST, 0.14)
        if inline.whole and words.unbroken(special.question, _WIDTH / inline.size):
            return Label(inline, effect, True, ())
    shown = special.label or (effect.words if effect and not special.question else "")
    room -= _BADGES * bool(effect or special.question)
    text = words.fit(shown, _WIDTH, room, _LARGEST, smallest)
    notes = (None if text.whole else shown, special.question)
    return Label(text, effect, bool(special.question), tuple(filter(None, notes)))


def draw(square: int, label: Label, centre: Point, fill: str, low_ink: bool) -> str:
    text, effect, asks, notes = label
    marked = asks and bool(notes)
    parts: list[str] = []
    bottom = _BOTTOM - _BADGES * bool(effect or (marked and text.lines))
    middle = Point(0, (_TOP + bottom) / 2)
    if text.lines:
        parts += _words(text, middle, fill, QUESTION if asks and not marked else svg.INK)
    elif marked:
        parts.append(_question_mark(middle, 0.17 if effect else 0.23, low_ink))
    row = _BOTTOM - _BADGES / 2 + 0.01
    beside = marked and bool(text.lines)
    if beside:
        parts.append(_question_mark(Point(-0.37 if effect else 0, row), 0.1, low_ink))
    if effect:
        parts.append(badge(effect, Point(0.11 * beside, row), 0.92 - 0.22 * beside, asks, low_ink))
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
