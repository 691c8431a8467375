"""Colours as users write them. One is checked here before it is written into any picture."""

import re

from boardrace.languages.text import brief, either

# As in CSS, whose names these are.
_NAMED = {
    "black": "#000000",
    "white": "#ffffff",
    "grey": "#808080",
    "gray": "#808080",
    "silver": "#c0c0c0",
    "red": "#ff0000",
    "maroon": "#800000",
    "orange": "#ffa500",
    "gold": "#ffd700",
    "yellow": "#ffff00",
    "lime": "#00ff00",
    "green": "#008000",
    "teal": "#008080",
    "cyan": "#00ffff",
    "turquoise": "#40e0d0",
    "blue": "#0000ff",
    "navy": "#000080",
    "purple": "#800080",
    "violet": "#ee82ee",
    "magenta": "#ff00ff",
    "pink": "#ffc0cb",
    "brown": "#a52a2a",
    "beige": "#f5f5dc",
    "lightblue": "#add8e6",
    "lightgreen": "#90ee90",
    "lightyellow": "#ffffe0",
    "lightgrey": "#d3d3d3",
    "lightgray": "#d3d3d3",
}
HEX = "#(?:[0-9a-fA-F]{3}){1,2}"


def as_colour(value: object) -> str | None:
    """As `#rrggbb`, or `None` if it is not a colour."""
    if not isinstance(value, str):
        return None
    word = value.strip().lower()
    if not re.fullmatch(HEX, word):
        return _NAMED.get(word.replace(" ", "").replace("-", ""))
    return word if len(word) == 7 else "#" + "".join(digit * 2 for digit in word[1:])


def written(colour: str) -> str:
    """The name of a `#rrggbb`, if it has one."""
    return next((name for name, code in _NAMED.items() if code == colour), colour)


def not_a_colour(value: object) -> str:
    names = either(("red", "orange", "light blue"))
    return (
        f'{brief(value)} is not a colour; write a code such as "#cde4f5", or a name such as {names}'
    )
