"""The colour of each seat in a terminal, and what it is called."""

import colorsys
import os
from typing import NamedTuple

import click

from boardrace.core.colours import as_colour, written
from boardrace.languages.sentences import say, say_as
from boardrace.render.look import look_of


class _Hue(NamedTuple):
    """A word, and the colours that anyone would call by it. A darker red is brown or maroon."""

    word: str
    degrees: range
    darkest: float


# In the order of the seats.
_HUES = {
    "red": _Hue(say_as("colour", "red"), range(-15, 13), 0.7),
    "green": _Hue(say_as("colour", "green"), range(90, 156), 0.3),
    "yellow": _Hue(say_as("colour", "yellow"), range(45, 66), 0.8),
    "blue": _Hue(say_as("colour", "blue"), range(200, 246), 0.4),
    "magenta": _Hue(say_as("colour", "magenta"), range(290, 321), 0.75),
    "cyan": _Hue(say_as("colour", "cyan"), range(170, 191), 0.75),
}
_PALEST = 0.55


class Palette:
    """The `player_colours` of a game's look, and the terminal's own for any further seats."""

    def __init__(self, rules: object) -> None:
        self._chosen = dict(enumerate(look_of(rules).player_colours))

    def paint(self, text: str, seat: int) -> str:
        """Click drops the colour again where the output is not a terminal."""
        if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
            return text
        if seat not in self._chosen:
            return click.style(text, fg=_usual_name(seat).replace("-", "_"), bold=True)
        red, green, blue = bytes.fromhex(self._chosen[seat][1:])
        # Black or white would vanish in half of all terminals, so each gets the other behind it.
        light = 0.3 * red + 0.59 * green + 0.11 * blue
        behind = "bright_white" if light < 40 else "black" if light > 215 else None
        return click.style(text, fg=(red, green, blue), bg=behind, bold=True)

    def word(self, seat: int) -> str | None:
        """What players call the seat's colour, or `None` if no word here is plainly right."""
        if seat in self._chosen:
            hue = _hue_of(self._chosen[seat])
            return _HUES[hue].word if hue else None
        bright, _, hue = _usual_name(seat).rpartition("-")
        return say("bright-{colour}", colour=_HUES[hue].word) if bright else _HUES[hue].word

    def name(self, seat: int) -> str:
        """What `--colours` calls the seat."""
        colour = self._chosen.get(seat)
        return _hue_of(colour) or written(colour) if colour else _usual_name(seat)

    def seat_named(self, name: str, seats: int) -> int | None:
        """The seat that has this colour, or else the one that has it on the usual board."""
        every = range(seats)
        fitting = [
            *(seat for seat in every if name == self.name(seat) == _usual_name(seat)),
            *(seat for seat in every if as_colour(name) == self._chosen.get(seat, "")),
            *(seat for seat in every if name == self.name(seat)),
            *(seat for seat in every if name == _usual_name(seat)),
        ]
        return fitting[0] if fitting else None


def _usual_name(seat: int) -> str:
    shade, hue = divmod(seat, len(_HUES))
    return ("bright-" if shade % 2 else "") + list(_HUES)[hue]


def _hue_of(colour: str) -> str | None:
    turn, strength, light = colorsys.rgb_to_hsv(*(part / 255 for part in bytes.fromhex(colour[1:])))
    degrees = round(turn * 360)
    for name, hue in _HUES.items():
        if degrees in hue.degrees or degrees - 360 in hue.degrees:
            return name if strength >= _PALEST and light >= hue.darkest else None
    return None
