"""What a special square does, as a badge that needs no language and as words."""

from typing import NamedTuple

from boardrace.config.special import SpecialSquare
from boardrace.render import svg, words
from boardrace.render.look import Look
from boardrace.render.points import Point

_GOOD, _BAD = "#1b7340", "#b3261e"
_HEIGHT = 0.2
_SIGN_WIDTH = 0.16
# Paths round the origin. They are drawn, because a font may lack such characters.
_ARROW = "M-6,0H6M2,-4 6,0 2,4"
_PAUSE = "M-2.5,-4.5V4.5M2.5,-4.5V4.5"
_DIE = "M-6,-6H6V6H-6ZM-2.7,-2.7h.1M0,0h.1M2.7,2.7h.1"
_TICK = "M-5,0 -2,4 5,-5"
_CROSS = "M-4,-4 4,4M4,-4 -4,4"


class Effect(NamedTuple):
    """`signs` are on the badge, each with its amount. `words` are for a square with no label."""

    signs: tuple[tuple[str, str], ...]
    words: str
    is_good: bool


def start_word(look: Look) -> str:
    return "Start" if look.start_word is None else look.start_word


def effect_of(
    special: SpecialSquare, look: Look, is_good: bool, to: object = None, again: bool = False
) -> Effect | None:
    """`to` is what the picture calls the square of `go_to`, and `again` is for `move_again`."""
    parts, to = [], special.go_to if to is None else to
    if special.go_to is not None:
        told = f"Go to {to}" if special.go_to else "Back to the start"
        parts.append((_ARROW, str(to) if special.go_to else start_word(look), told))
    elif special.move and special.move > 0:
        parts.append(("", f"+{special.move}", f"Go forward {special.move}"))
    elif special.move:
        parts.append(("", f"\N{MINUS SIGN}{-special.move}", f"Go back {-special.move}"))
    elif again:
        parts.append(("", "\N{MULTIPLICATION SIGN}2", "Move again"))
    if turns := special.miss_turns:
        parts.append((_PAUSE, str(turns), "Miss a turn" if turns == 1 else f"Miss {turns} turns"))
    elif special.roll_again:
        parts.append((_DIE, "+1", "Roll again"))
    signs = tuple((sign, amount) for sign, amount, _ in parts)
    return Effect(signs, ". ".join(told for *_, told in parts), is_good) if parts else None


def badge(effect: Effect, at: Point, room: float, asks: bool, low_ink: bool) -> str:
    """After a question, a tick or a cross says which answer brings the effect."""
    colour = _GOOD if effect.is_good else _BAD
    fill, ink = ("#fff", colour) if low_ink else (colour, "#fff")
    signs = [(_TICK if effect.is_good else _CROSS, "")] * asks + [*effect.signs]
    spare = room - _SIGN_WIDTH * sum(bool(sign) for sign, _ in signs) - 0.12
    each = max(spare / len(effect.signs), 0.16)
    amounts = [words.fit(amount, each, _HEIGHT, 0.16, 0.1) for _, amount in signs]
    width = room - spare + sum(amount.width for amount in amounts)
    left = -width / 2
    edge = {"fill": fill, "stroke": ink, "stroke_width": 0.014}
    parts = [svg.tag("rect", x=left, y=-_HEIGHT / 2, width=width, height=_HEIGHT, rx=0.1, **edge)]
    for (sign, _), amount in zip(signs, amounts, strict=True):
        if sign:
            path = svg.tag("path", d=sign, fill="none", stroke=ink, stroke_width=0.022)
            parts.append(svg.placed([path], Point(left + 0.05 + _SIGN_WIDTH / 2, 0)))
            left += _SIGN_WIDTH
        if amount.lines:
            parts.append(words.write(amount, Point(left + 0.06 + amount.width / 2, 0), fill=ink))
            left += amount.width
    return svg.placed(parts, at, class_="effect")
