"""Showing a game in a terminal."""

import os
from collections.abc import Iterable
from typing import Any

import click

from boardrace.core.events import Event, NextTurn
from boardrace.core.ruleset import Ruleset
from boardrace.core.text import ordinal, printable
from boardrace.render.terminal import board_text, letter

_COLOURS = ("red", "green", "yellow", "blue", "magenta", "cyan")


def paint(text: str, colour: int) -> str:
    """Click drops the colour again where the output is not a terminal."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return text
    bright = "bright_" if colour // len(_COLOURS) % 2 else ""
    return click.style(text, fg=bright + _COLOURS[colour % len(_COLOURS)], bold=True)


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

    def sentences(self, events: Iterable[Event]) -> str:
        told = (event.describe(self._names) for event in events if not isinstance(event, NextTurn))
        return printable(" ".join(told))

    def tell(self, events: Iterable[Event]) -> None:
        line = self.sentences(events)
        for player, name in enumerate(self._names):
            line = line.replace(name, self.name(player))
        click.echo(line)

    def result(self, state: Any) -> None:
        self.board(state)
        for place, player in enumerate(state.ranking, 1):
            won = " wins" if player in state.winners else ""
            click.echo(f"{ordinal(place)}: {self.name(player)}{won}")
        if state.is_over and not state.winners:
            click.echo("A draw.")
