"""Asks a ruleset for what it offers, and makes do where it does not."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

import boardrace
from boardrace.bots import Bot, bots_for, calibrated_chances
from boardrace.events import Event
from boardrace.languages import say, translate
from boardrace.race import Lots


class TableBoard:
    """`edition` counts the boards that its file has held, from 1. For a preset it is 0."""

    def __init__(self, name: str, rules: boardrace.Ruleset[Any, Any], edition: int) -> None:
        self.name, self.rules, self.edition = name, rules, edition
        self.title = str(getattr(rules, "title", name))
        self.geometry: Any = getattr(rules, "geometry", None)
        self.lots: Lots | None = getattr(getattr(rules, "dice", None), "lots", None)
        look = getattr(getattr(rules, "config", None), "look", None)
        self.language: str | None = getattr(look, "language", None)
        self.sheets: dict[str, str] = {}

    @cached_property
    def bots(self) -> Mapping[str, Bot]:
        return bots_for(self.rules)

    def rule_sheet(self, language: str) -> str | None:
        if language not in self.sheets and hasattr(self.rules, "rule_sheet"):
            self.sheets[language] = call(self.rules.rule_sheet, language=language)
        return self.sheets.get(language)

    def title_in(self, language: str) -> str:
        return (self.rule_sheet(language) or self.title).partition("\n")[0]

    @cached_property
    def player_counts(self) -> list[int]:
        counts = {len(self.rules.start().positions)}
        for players in range(2, 13):
            try:
                counts.add(len(self.rules.start(players).positions))
            except boardrace.SetupError:
                continue
        return sorted(counts)

    @cached_property
    def odds(self) -> Any:
        """`None` where there are no exact odds, or the `analysis` extra is not installed."""
        try:
            from boardrace.analysis import analyze

            odds = analyze(self.rules)
            odds.win_chances(self.rules.start())
        except boardrace.BoardraceError:
            return None
        return odds

    def win_chances(self, state: Any) -> Sequence[float] | None:
        """Exact if there are `odds`, or else a calibrated estimate, or else `None`."""
        if self.odds:
            try:
                return list(self.odds.win_chances(state))
            except boardrace.LimitError:
                return None
        return calibrated_chances(self.rules, state)

    def teams(self, start: Any) -> list[tuple[int, ...]]:
        """Empty if all play for themselves. Partners are those who would leave together."""
        if not (hasattr(self.rules, "resign") and hasattr(start, "resigned")):
            return []
        leavers = (self.rules.resign(start, player) for player in range(len(start.positions)))
        return sorted({tuple(sorted(left.resigned)) for left in leavers if len(left.resigned) > 1})

    def pieces(self, state: Any) -> range:
        """The mover's pieces, where the picture has them to click."""
        is_drawn = self.geometry and hasattr(self.rules, "to_svg")
        return range(len(self.geometry.pieces(state)[state.player]) if is_drawn else 0)

    def path(self, state: Any, event: Event) -> Sequence[boardrace.Point]:
        return self.geometry.path(state, event) if self.geometry else []

    def svg(self, state: Any, **options: object) -> str | None:
        return call(self.rules.to_svg, state, **options) if hasattr(self.rules, "to_svg") else None

    def text(self, state: Any, names: Sequence[str], language: str) -> str | None:
        """What stands in for a picture."""
        if hasattr(self.rules, "to_svg"):
            return None
        if not hasattr(self.rules, "to_text"):
            return "\n".join(map("{}: {}".format, names, state.positions))
        key = ", ".join(
            translate(
                say("{token} is {player}", token=chr(ord("A") + number), player=name), language
            )
            for number, name in enumerate(names)
        )
        board = call(self.rules.to_text, state, lambda text, colour: text, language=language)
        return f"{board}\n\n{key}."


def call(method: Callable[..., str], *arguments: object, **options: object) -> str:
    """A plugin's method gets only the options that it takes."""
    taken = inspect.signature(method).parameters
    if not any(each.kind is each.VAR_KEYWORD for each in taken.values()):
        options = {key: value for key, value in options.items() if key in taken}
    return method(*arguments, **options)
