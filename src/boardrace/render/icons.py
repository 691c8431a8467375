"""The small pictures that a square can have. They are paths, because a font may lack any emoji."""

from typing import NamedTuple

from boardrace.languages.sentences import say
from boardrace.render import svg
from boardrace.render.points import Point

_WHITE, _STONE, _WOOD, _RED, _BLUE = "#fff", "#c9c2b4", "#b9783c", "#c8412f", "#27509b"
_GOLD, _NONE = "#ffd23f", "none"


class Icon(NamedTuple):
    """How a sentence says that a piece is on it, and its paths with their fills.

    The paths lie round the origin, in hundredths of a square.
    """

    on: str
    paths: tuple[tuple[str, str], ...]


def _disc(x: int, y: int, radius: int) -> str:
    half = f"a{radius},{radius} 0 1 0"
    return f"M{x - radius},{y}{half} {2 * radius},0{half} {-2 * radius},0Z"


_FOUR = ((-21, -21), (21, -21), (-21, 21), (21, 21))
_FIVE = ((-25, -25), (25, -25), (0, 0), (-25, 25), (25, 25))
_STAR = "M0,-36 9,-13 34,-11 15,5 21,29 0,16 -21,29 -15,5 -34,-11 -9,-13Z"
_GOOSE = (
    "M-32,-2C-20,4 -10,2 2,2C8,2 8,-6 6,-16C4,-26 10,-33 16,-32C21,-31 22,-27 22,-25L21,-21"
    "C18,-21 16,-19 17,-13C19,-4 24,4 20,13C16,22 2,24 -8,22C-20,20 -28,10 -32,-2Z"
)
_SKULL = "M-13,30V17C-34,8 -32,-30 0,-30C32,-30 34,8 13,17V30Z"

ICONS = {
    "star": Icon(say("on a star"), ((_STAR, _GOLD),)),
    "cross": Icon(say("on a cross"), (("M-48,-48 48,48M48,-48 -48,48", _NONE),)),
    "rosette": Icon(
        say("on a rosette"),
        (
            ("M0,0Q-17,-26 0,-43Q17,-26 0,0Q26,-17 43,0Q26,17 0,0", _BLUE),
            ("M0,0Q17,26 0,43Q-17,26 0,0Q-26,17 -43,0Q-26,-17 0,0", _BLUE),
            ("M0,0Q7,-31 34,-34Q31,-7 0,0Q31,7 34,34Q7,31 0,0", _RED),
            ("M0,0Q-7,31 -34,34Q-31,7 0,0Q-31,-7 -34,-34Q-7,-31 0,0", _RED),
            (_disc(0, 0, 7), _GOLD),
        ),
    ),
    "eyes": Icon(
        say("on a square of eyes"),
        (
            ("".join(f"M{x - 17},{y}q17,-20 34,0q-17,20 -34,0" for x, y in _FOUR), _WHITE),
            ("".join(_disc(x, y, 4) for x, y in _FOUR), _BLUE),
        ),
    ),
    "dots": Icon(
        say("on a square of dots"),
        (
            ("".join(_disc(x, y, 12) for x, y in _FIVE), _WHITE),
            ("".join(_disc(x, y, 5) for x, y in _FIVE), _BLUE),
        ),
    ),
    "goose": Icon(
        say("on a goose"),
        (
            ("M-3,22V33H5M8,21V33H16", _NONE),
            (_GOOSE, _WHITE),
            ("M21,-29 34,-24 21,-21Z", "#f07c1e"),
            ("M-17,8Q-2,20 9,8M15,-26h.1", _NONE),
        ),
    ),
    "bridge": Icon(
        say("on a bridge"),
        (
            ("M-22,12H22V28H-22Z", "#7cc4f0"),
            ("M-38,28V-4Q0,-30 38,-4V28H22A22,26 0 0 0 -22,28Z", _STONE),
            ("M-38,-4V-17Q0,-43 38,-17V-4M-19,-14V-26M0,-17V-30M19,-14V-26", _NONE),
        ),
    ),
    "inn": Icon(
        say("on an inn"),
        (
            ("M-26,-4H26V30H-26Z", _WHITE),
            ("M-35,-4 0,-33 35,-4Z", _RED),
            ("M-17,30V8H-3V30Z", _WOOD),
            ("M6,6H19V18H6Z", _GOLD),
        ),
    ),
    "well": Icon(
        say("on a well"),
        (
            ("M-20,8V-18M20,8V-18M0,-18V-5M-5,-5H5L3,3H-3Z", _NONE),
            ("M-31,-18 -18,-33H18L31,-18Z", _RED),
            ("M-26,8H26V32H-26ZM-26,20H26M0,8V20M-13,20V32M13,20V32", _STONE),
        ),
    ),
    "maze": Icon(
        say("on a maze"),
        (
            ("M-31,-31H31V31H-31Z", "#bfe3a0"),
            ("M6,31V19H19V-19H-6M-19,-31V19H-6V-6H7V7M19,0H31", _NONE),
        ),
    ),
    "prison": Icon(
        say("on a prison"),
        (
            ("M-28,31V-6A28,26 0 0 1 28,-6V31Z", _STONE),
            ("M-14,31V-28M0,31V-32M14,31V-28M-28,-4H28M-28,16H28", _NONE),
        ),
    ),
    "skull": Icon(
        say("on a skull"),
        (
            (_SKULL, _WHITE),
            (_disc(-11, -4, 6) + _disc(11, -4, 6) + "M0,6 3,12H-3Z", svg.INK),
            ("M-4,30V22M4,30V22", _NONE),
        ),
    ),
}


def draw(name: str, at: Point, scale: float = 1) -> str:
    paths = "".join(svg.tag("path", d=path, fill=fill) for path, fill in ICONS[name].paths)
    edge = {"stroke": svg.INK, "stroke_width": 0.025 / scale**0.5}
    return svg.placed([svg.tag("g", paths, transform=f"scale({scale})", **edge)], at, class_=name)
