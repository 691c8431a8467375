"""The row of signs at the foot of a special square."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from boardrace.languages.sentences import say
from boardrace.render import svg, words
from boardrace.render.points import Point
from boardrace.render.special.effects import Effect, Sign, Symbol
from boardrace.render.style import Style

HEIGHT = 0.2
_COLOURS = {"good": "#1b7340", "bad": "#b3261e", "neutral": "#4a4858"}
_SYMBOL_WIDTH, _GAP, _ENDS = 0.16, 0.03, 0.1
# Paths round the origin. They are drawn, because a font may lack such characters.
_PATHS: Mapping[Symbol, str] = {
    "arrow": "M-6,0H6M2,-4 6,0 2,4",
    "pause": "M-2.5,-4.5V4.5M2.5,-4.5V4.5",
    "die": "M-6,-6H6V6H-6ZM-2.7,-2.7h.1M0,0h.1M2.7,2.7h.1",
    "tick": "M-5,0 -2,4 5,-5",
    "cross": "M-4,-4 4,4M4,-4 -4,4",
    "stop": "M-2.7,-6.5H2.7L6.5,-2.7V2.7L2.7,6.5H-2.7L-6.5,2.7V-2.7ZM-3,0H3",
    "lock": "M-5,-1H5V6H-5ZM-3,-1V-3.5A3,3 0 0 1 3,-3.5V-1",
    "pass": "M-5,-4 -1,0 -5,4M1,-4 5,0 1,4",
    "shield": "M0,-6.5 5.5,-4.5Q5.5,4 0,6.5Q-5.5,4 -5.5,-4.5Z",
}


class _Pill(NamedTuple):
    """Each symbol with its amount, on one colour."""

    signs: tuple[tuple[Symbol, words.Fitted], ...]
    colour: str

    @property
    def width(self) -> float:
        each = (_SYMBOL_WIDTH * bool(symbol) + amount.width for symbol, amount in self.signs)
        return sum(each) + _GAP * (len(self.signs) - 1) + _ENDS


class Badge(NamedTuple):
    """One pill, or one for each answer. It is drawn `scale` times as large."""

    pills: tuple[_Pill, ...]
    scale: float


def lay_out(effects: Sequence[Effect], room: float, largest: float, style: Style) -> Badge:
    signs = [sign for effect in effects for sign in effect.signs]
    spare = room - _ENDS - _SYMBOL_WIDTH * sum(bool(sign.symbol) for sign in signs)
    each = max(spare / max(1, sum(bool(sign.amount) for sign in signs)), 0.4)
    fitted = tuple(
        (symbol, words.fit(_told(amount, style), each, HEIGHT, 0.16, 0.1))
        for symbol, amount in signs
    )
    pills = [_Pill(fitted, _COLOURS[effects[0].tone])]
    if Sign("cross") in signs[1:]:  # In one pill, the cross would read as "times".
        at = signs.index(Sign("cross"))
        pills = [_Pill(fitted[:at], _COLOURS["good"]), _Pill(fitted[at:], _COLOURS["bad"])]
    return Badge(tuple(pills), min(largest, room / sum(pill.width for pill in pills)))


def _told(amount: str, style: Style) -> str:
    return style.start_word if amount == say("Start") else style.told(amount)


def draw(badge: Badge, at: Point, low_ink: bool) -> str:
    parts, left = [], -sum(pill.width for pill in badge.pills) / 2
    for pill in badge.pills:
        parts += _drawn(pill, left, low_ink)
        left += pill.width
    return svg.placed(parts, at, scale=badge.scale, class_="effect")


def _drawn(pill: _Pill, left: float, low_ink: bool) -> list[str]:
    fill, ink = ("#fff", pill.colour) if low_ink else (pill.colour, "#fff")
    box = {"x": left, "y": -HEIGHT / 2, "width": pill.width, "height": HEIGHT}
    parts = [svg.tag("rect", rx=0.1, fill=fill, stroke=ink, stroke_width=0.014, **box)]
    left += _ENDS / 2
    for symbol, amount in pill.signs:
        if symbol:
            pen = {"fill": "none", "stroke": ink, "stroke_width": 0.022}
            path = svg.tag("path", d=_PATHS[symbol], data_sign=symbol, **pen)
            parts.append(svg.placed([path], Point(left + _SYMBOL_WIDTH / 2, 0)))
            left += _SYMBOL_WIDTH
        if amount.lines:
            parts.append(words.write(amount, Point(left + amount.width / 2, 0), fill=ink))
        left += amount.width + _GAP
    return parts
