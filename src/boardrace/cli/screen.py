"""Showing a game in a terminal."""

import os
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

import click

from boardrace.core.die import Roll, spoken, total
from boardrace.core.events import Asked, Event, LandedOn, NextTurn
from boardrace.core.ruleset import Ruleset, needs_roll
from boardrace.core.text import ordinal, printable
from boardrace.engine.race import Race
from boardrace.engine.state import RaceState
from boardrace.render.terminal import board_text, letter

_COLOURS = ("red", "green", "yellow", "blue", "magenta", "cyan")


def paint(text: str, colour: int) -> str:
    """Click drops the colour again where the output is not a terminal."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return text
    bright = "bright_" if colour // len(_COLOURS) % 2 else ""
    return click.style(text, fg=bright + _COLOURS[colour % len(_COLOURS)], bold=True)


def dice_text(roll: Roll) -> str:
    """A pair of dice reads "3 and 5"."""
    return printable(spoken(roll))


def is_asked(state: Any) -> bool:
    """Whether the mover is waiting on a question, so that the die's next outcome is an answer."""
    return isinstance(state, RaceState) and getattr(state, "asked", False)


def counts_to_play(rules: Ruleset[Any, Any], state: Any, roll: Roll) -> tuple[int, ...]:
    """What the mover has to spend. It is empty where a game does not say."""
    counts = rules._counts(state, roll) if isinstance(rules, Race) else getattr(state, "counts", ())
    return counts if isinstance(counts, tuple) else ()


class Screen:
    def __init__(self, rules: Ruleset[Any, Any], state: Any) -> None:
        self._rules = rules
        self._colours = getattr(state, "seats", None) or range(len(state.positions))
        self._names = [f"Player {letter(player)}" for player in range(len(state.positions))]

    def name(self, player: int) -> str:
        return paint(self._names[player], self._colours[player])

    def title(self) -> None:
        if name := getattr(getattr(self._rules, "config", None), "name", None):
            click.echo(printable(str(name)))

    def board(self, state: Any) -> None:
        click.echo(f"\n{board_text(self._rules, state, paint)}\n")

    def to_play(self, state: Any, roll: Roll) -> str:
        """What follows the mover's name: the roll, or what is left of one that goes on."""
        counts = counts_to_play(self._rules, state, roll)
        if needs_roll(self._rules, state):
            if not counts or counts in (roll, (total(roll),)):
                return f"has rolled {dice_text(roll)}"
            return f"has rolled {dice_text(roll)}, and has {dice_text(counts)} to play"
        if counts:
            return f"rolled {dice_text(roll)}, and has {dice_text(counts)} left to play"
        return f"rolled {dice_text(roll)}, and moves again"

    def sentences(self, events: Iterable[Event]) -> str:
        shown = (event for event in events if not isinstance(event, NextTurn))
        return printable(" ".join(map(self._sentence, shown)))

    def _sentence(self, event: Event) -> str:
        """A label may lack a full stop, and would run into the next sentence."""
        told = event.describe(self._names)
        is_open = isinstance(event, LandedOn) and unicodedata.category(told[-1]) != "Po"
        return f"{told}." if is_open else told

    def tell(self, events: Sequence[Event], reasons: Iterable[str] = ()) -> None:
        """A move takes one line, and a question that it leads to takes another."""
        deeds = self.sentences(event for event in events if not isinstance(event, Asked))
        line = " ".join([deeds, *map(printable, reasons)])
        for player, name in enumerate(self._names):
            line = line.replace(name, self.name(player))
        click.echo(line)
        for event in events:
            if isinstance(event, Asked):
                click.echo(printable(event.describe(self._names)))

    def result(self, state: Any) -> None:
        self.board(state)
        for place, player in enumerate(state.ranking, 1):
            won = " wins" if player in state.winners else ""
            click.echo(f"{ordinal(place)}: {self.name(player)}{won}")
        if state.is_over and not state.winners:
            click.echo("A draw.")
