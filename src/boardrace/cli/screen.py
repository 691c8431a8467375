"""Showing a game in a terminal."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeGuard

import click

from boardrace.cli.palette import Palette
from boardrace.config.preset_words import title_in
from boardrace.core.die import Roll, spoken
from boardrace.core.errors import IllegalMove
from boardrace.core.events import Asked, CountEarned, CountSpent, Event, NextTurn, Rolled
from boardrace.core.ruleset import Ruleset
from boardrace.languages.sentences import joined, say, say_as, say_count, translate
from boardrace.languages.text import either, name_of, ordinal, printable
from boardrace.play.showing import board_text, in_language, whose_letter
from boardrace.race import Question, Race
from boardrace.table.questions import as_event
from boardrace.table.rolls import to_play


def dice_text(roll: Roll) -> str:
    """A pair of dice reads "3 and 5"."""
    return printable(roll) if isinstance(roll, str) else spoken(roll)


def is_underneath(event: Event) -> TypeGuard[CountEarned]:
    """Whether it tells of a face on the bottom of a double, which is played too."""
    return isinstance(event, CountEarned) and event.reason == "doubles"


class Screen:
    def __init__(
        self, rules: Ruleset[Any, Any], state: Any, names: Sequence[str], language: str | None
    ) -> None:
        self._rules, self.language = rules, language
        self._palette = Palette(rules)
        self._seats = getattr(state, "seats", None) or range(len(state.positions))
        self._names = [
            names[player] if player < len(names) else self.told(name_of(player))
            for player in range(len(state.positions))
        ]
        longest_first = "|".join(map(re.escape, sorted(self._names, key=len, reverse=True)))
        self._any_name = re.compile(rf"(?<!\w)(?:{longest_first})(?!\w)")

    def told(self, *sentences: str) -> str:
        return translate(joined(filter(None, sentences)), self.language)

    def show(self, *sentences: str, err: bool = False) -> None:
        click.echo(self.told(*sentences), err=err)

    def is_yes(self, key: str) -> bool:
        # Translators: The key for yes. It cannot be B, G, H, N, Q, R or U. The key for no is N.
        return key in ("y", self.told(say_as("key", "Y")).lower())

    def name(self, player: int) -> str:
        return self._palette.paint(self._names[player], self._seats[player])

    def title(self) -> None:
        if getattr(config := getattr(self._rules, "config", None), "name", None):
            click.echo(printable(title_in(config, self.language)))

    def board(self, state: Any) -> None:
        click.echo(f"\n{board_text(self._rules, state, self._palette.paint, self.language)}")
        click.echo(f"{', '.join(map(self._key, range(len(self._names))))}.\n")

    def _key(self, player: int) -> str:
        seat, label = self._seats[player], whose_letter(player, self._names[player])
        painted, word = self._palette.paint(self.told(label), seat), self._palette.word(seat)
        return f"{painted} ({self.told(word)})" if word else painted

    def to_play(self, state: Any, roll: Roll) -> str:
        """The mover's roll, or what is left of one that goes on."""
        return to_play(self._rules, state, roll, self.name(state.player), dice_text(roll))

    def sentences(self, events: Iterable[Event]) -> str:
        shown = (event for event in events if not isinstance(event, NextTurn))
        return printable(" ".join(self._described(event) for event in shown))

    def refusals(self, refusals: Iterable[IllegalMove]) -> list[str]:
        return list(dict.fromkeys(printable(self._described(no)) for no in refusals))

    def _described(self, told: Event | IllegalMove) -> str:
        return in_language(told.describe, self.language, self._names)

    def tell(self, events: Sequence[Event], reasons: Iterable[str] = ()) -> None:
        """A move takes one line, and a question that it leads to takes another."""
        rolls = [event.roll for event in events if isinstance(event, Rolled)]
        deeds = [
            event
            for event in events
            if not (
                isinstance(event, Asked) or (type(event) is CountSpent and event.counts in rolls)
            )
        ]
        line = " ".join([self.sentences(deeds), *reasons])
        click.echo(self._any_name.sub(lambda name: self.name(self._names.index(name[0])), line))
        for event in events:
            if isinstance(event, Asked):
                click.echo(self.sentences([event]))

    def question(self, question: Question) -> None:
        """Ask again, where the move that led to the question is not on the screen."""
        click.echo(self.sentences([as_event(question)]))

    def result(self, state: Any) -> None:
        self.board(state)
        resigned = getattr(state, "resigned", ())
        teams = self._teams(state)
        if teams and not state.winners:
            for player in (player for player in state.ranking if player not in resigned):
                self.show(say("{player} has finished.", player=self.name(player)))
        for place, side in enumerate(self._sides(state, teams), 1):
            names = [
                say("{player} (left the game)", player=self.name(player))
                if player in resigned
                else self.name(player)
                for player in side
            ]
            fields = {"place": ordinal(place), "player": either(names, "and")}
            if side[0] in state.winners:
                self.show(
                    say_count(
                        "{place}: {player} wins", "{place}: {player} win", len(side), **fields
                    )
                )
            else:
                self.show(say("{place}: {player}", **fields))
        if state.is_over and not state.winners:
            self.show(say("Nobody wins.") if resigned else say("A draw."))

    def _teams(self, state: Any) -> list[tuple[int, ...]]:
        """Empty if all play alone. A game that names no partners shows them by winning together."""
        players, rules = range(len(state.positions)), self._rules
        if isinstance(rules, Race):
            sides = {tuple(sorted((each, *rules.partners(state, each)))) for each in players}
            return sorted(side for side in sides if side[1:])
        return [state.winners] if state.winners[1:] else []

    def _sides(self, state: Any, teams: Sequence[tuple[int, ...]]) -> list[tuple[int, ...]]:
        """Those who have a place, best first. A team has none until the game is won."""
        if not teams:
            return [(player,) for player in state.ranking]
        if not state.winners:
            return []

        def standing(team: tuple[int, ...]) -> tuple[bool, bool, int]:
            places = [state.ranking.index(player) for player in team if player in state.ranking]
            has_left = any(player in getattr(state, "resigned", ()) for player in team)
            return team[0] not in state.winners, has_left, min(places, default=len(state.ranking))

        return sorted(teams, key=standing)
