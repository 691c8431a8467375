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
    """`sign` and `amount` are on the badge. `words` are shown on a square with no label."""

    sign: str
    amount: str
    words: str
    is_good: bool


def start_word(look: Look) -> str:
    return "Start" if look.start_word is None else look.start_word


def effect_of(special: SpecialSquare, square: int, look: Look) -> Effect | None:
    if special.go_to == 0:
        return Effect(_ARROW, start_word(look), "Back to the start", False)
    if special.go_to:
        return Effect(_ARROW, str(special.go_to), f"Go to {special.go_to}", special.go_to > square)
    if special.move and special.move > 0:
        return Effect("", f"+{special.move}", f"Go forward {special.move}", True)
    if special.move:
        return Effect("", f"\N{MINUS SIGN}{-special.move}", f"Go back {-special.move}", False)
    if turns := special.miss_turns:
        told = "Miss a turn" if turns == 1 else f"Miss {turns} turns"
        return Effect(_PAUSE, str(turns), told, False)
    return Effect(_DIE, "+1", "Roll again", True) if special.roll_again else None


def badge(effect: Effect, at: Point, room: float, asks: bool, low_ink: bool) -> str:
    """After a question, a tick or a cross says which answer brings the effect."""
    colour = _GOOD if effect.is_good else _BAD
    fill, ink = ("#fff", colour) if low_ink else (colour, "#fff")
    answer = (_TICK if effect.is_good else _CROSS) if asks else ""
    signs = [sign for sign in (answer, effect.sign) if sign]
    taken = _SIGN_WIDTH * len(signs) + 0.12
    amount = words.fit(effect.amount, room - taken, _HEIGHT, 0.16, 0.1)
    width = taken + amount.width
    left = -width / 2
    edge = {"fill": fill, "stroke": ink, "stroke_width": 0.014}
    parts = [svg.tag("rect", x=left, y=-_HEIGHT / 2, width=width, height=_HEIGHT, rx=0.1, **edge)]
    for index, sign in enumerate(signs):
        path = svg.tag("path", d=sign, fill="none", stroke=ink, stroke_width=0.022)
        parts.append(svg.placed([path], Point(left + 0.05 + _SIGN_WIDTH * (index + 0.5), 0)))
    parts.append(words.write(amount, Point(-left - 0.06 - amount.width / 2, 0), fill=ink))
    return svg.placed(parts, at, class_="effect")
