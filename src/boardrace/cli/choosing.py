"""Asking a person which move to make, and the hints that they can ask for."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import click

from boardrace.bots.chances import calibrated_chances
from boardrace.bots.hinting import Hint, hints
from boardrace.cli.keys import Keys
from boardrace.cli.screen import Screen, is_underneath
from boardrace.core.errors import BoardraceError, IllegalMove
from boardrace.core.events import Event, Rolled
from boardrace.core.move import Move
from boardrace.core.ruleset import Ruleset
from boardrace.engine.state import pieces_of
from boardrace.languages.sentences import joined, say
from boardrace.languages.text import printable
from boardrace.play.game import Game
from boardrace.race import Race
from boardrace.table.rolls import counts_to_play

HINT_KEY = "h"
_ALREADY_WON = say("First place is already taken.")
_BACK_KEY = "b"
_LONGEST_NUMBER = 3
# Reasons that are plain from the board.
_OBVIOUS = ("needs_six", "overshoots", "already_home", "stands_together")

Offers: TypeAlias = Mapping[str, Sequence[Any]]
"""The moves that each number stands for."""


class Choice:
    """The choice that a pending roll gives. `aside` gets each key that picks nothing."""

    def __init__(
        self, game: Game[Any, Any], screen: Screen, keys: Keys, aside: Callable[[str], object]
    ) -> None:
        self._rules, self._state, self._roll = game.rules, game.state, game.legal_moves[0].roll
        self._moves, self._screen, self._keys, self._aside = game.legal_moves, screen, keys, aside
        self._pieces = _grouped(self._moves, lambda move: move.piece)
        self._heading = screen.to_play(game.state, self._roll)

    def ask(self) -> Any:
        """A piece, and then its count if it has several. Other games' moves are numbered."""
        pieces = self._pieces
        if self._is_numbered():
            numbered = {str(number): [move] for number, move in enumerate(self._moves, 1)}
            return self._pick(
                joined([self._heading, say("Pick a number:")]), numbered, lambda _: []
            )[0]
        if len(pieces) == 1:
            return self._pick_count(joined([self._heading, say("Pick a count:")]), self._moves)[0]
        offers = {str(piece + 1): moves for piece, moves in pieces.items()}
        while True:
            moves = self._pick(
                joined([self._heading, say("Pick a piece:")]), offers, self._why_not_piece
            )
            if len(moves) > 1:
                prompt = say(
                    "Pick a count for piece {piece}, or B to go back:", piece=moves[0].piece + 1
                )
                moves = self._pick_count(prompt, moves, back=True)
            if moves:
                return moves[0]

    def unasked_reasons(self) -> list[str]:
        """Why the house rules leave no choice, which the person then has no menu to ask."""
        if not isinstance(self._rules, Race) or self._moves[0].piece is None:
            return []  # A pass gives its own reasons.
        # Pieces that stand together are stopped together, so the first speaks for them.
        refusals: dict[tuple[int, str], IllegalMove] = {}
        for number, at in enumerate(pieces_of(self._state.positions[self._state.player]), 1):
            for refusal in self._why_not_piece(number):
                refusals.setdefault((at, refusal.reason), refusal)
        return self._screen.refusals(no for no in refusals.values() if no.reason not in _OBVIOUS)

    def _is_numbered(self) -> bool:
        return None in self._pieces or not all(map(_differ_in_count, self._pieces.values()))

    def _hint(self) -> str:
        """The best move, by the numbers that pick it."""
        best = hints(self._rules, self._state, self._roll)[0]
        move = best.move
        if self._is_numbered():
            pick = say("Hint: number {number}.", number=self._moves.index(move) + 1)
        elif len(self._pieces[move.piece]) == 1:
            pick = say("Hint: piece {piece}.", piece=move.piece + 1)
        else:
            pick = say(
                "Hint: piece {piece}, count {steps}.", piece=move.piece + 1, steps=move.count
            )
        return joined(filter(None, [pick, chance_after(self._state, best)]))

    def _pick_count(self, prompt: str, moves: Sequence[Any], back: bool = False) -> Sequence[Any]:
        def why_not(count: int) -> list[IllegalMove]:
            return self._why_not_counts(moves[0].piece, [count])

        return self._pick(prompt, _grouped(moves, lambda move: str(move.count)), why_not, back)

    def _why_not_piece(self, number: int) -> list[IllegalMove]:
        """Each count may have a reason of its own. There are none if the piece can move."""
        why_not = getattr(self._rules, "why_not", None)
        if not (why_not and (first := why_not(self._state, self._roll, number - 1))):
            return []
        counts = counts_to_play(self._rules, self._state, self._roll)
        return [first, *self._why_not_counts(number - 1, counts)]

    def _why_not_counts(self, piece: int, counts: Iterable[int]) -> list[IllegalMove]:
        if not isinstance(self._rules, Race):  # Another game's `why_not` takes no count.
            return []
        refusals = (self._rules.why_not(self._state, self._roll, piece, count=n) for n in counts)
        return [refusal for refusal in refusals if refusal]

    def _pick(
        self,
        prompt: str,
        offers: Offers,
        why_not: Callable[[int], list[IllegalMove]],
        back: bool = False,
    ) -> Sequence[Any]:
        """The moves of the number picked, or none for going back."""
        whole_line = max(map(len, offers)) > 1
        self._screen.show(prompt)
        # Translators: This starts a line with another move of the same piece.
        other = self._screen.told(say("or"))
        for told, numbers in _grouped(offers, lambda number: self._told(offers[number])).items():
            label = f"  {', '.join(numbers)}  "
            click.echo(label + f"\n{other:>{len(label) - 1}} ".join(told))
        if whole_line:
            self._screen.show(say("Press Enter after it."))
        while (key := self._keys.read(whole_line)) not in offers:
            if key == HINT_KEY:
                self._screen.show(self._hint())
                continue
            self._aside(key)
            if key == _BACK_KEY and back:
                return ()
            is_number = key.isdecimal() and len(key) <= _LONGEST_NUMBER and int(key) > 0
            refusals = why_not(int(key)) if is_number else []
            reasons = self._screen.refusals(no for no in refusals if no.reason != "no_such_piece")
            self._screen.show(*reasons, say("Pick one of {numbers}.", numbers=", ".join(offers)))
        return offers[key]

    def _told(self, moves: Sequence[Any]) -> tuple[str, ...]:
        def told(move: Any) -> str:
            events = (e for e in self._rules.events(self._state, move) if not _is_of_the_roll(e))
            return self._screen.sentences(events) or printable(repr(move))

        return tuple(map(told, moves))


def _is_of_the_roll(event: Event) -> bool:
    """The heading tells these, so each choice need not."""
    return is_underneath(event) or isinstance(event, Rolled)


def _grouped(items: Iterable[Any], key: Callable[[Any], Any]) -> dict[Any, list[Any]]:
    groups: dict[Any, list[Any]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def _differ_in_count(moves: Sequence[Any]) -> bool:
    counts = {move.count for move in moves if isinstance(move, Move)}
    return len(moves) in (1, len(counts))


def chance_now(rules: Ruleset[Any, Any], state: Any, player: int, name: str) -> str:
    """The hint where there is no move to pick. It knows nothing of the roll to come."""
    if state.winners:
        return _ALREADY_WON
    chances = calibrated_chances(rules, state) or _exact_chances(rules, state)
    if not chances:
        return say("There is no hint until there is a move to pick.")
    return say(
        "Hint: the chance that {player} wins is about {percent}%.",
        player=name,
        percent=_unsure(chances[player]),
    )


def _exact_chances(rules: Ruleset[Any, Any], state: Any) -> Sequence[float] | None:
    """`None` where there are no exact odds, or the `analysis` extra is not installed."""
    try:
        from boardrace.analysis import analyze

        return analyze(rules).win_chances(state)
    except BoardraceError:
        return None


def chance_after(state: Any, hint: Hint[Any]) -> str:
    """It is empty where the estimate is too rough to show."""
    if state.winners:
        return _ALREADY_WON
    if hint.exact:
        return say("Your chance to win is then {percent}%.", percent=round(hint.chance * 100))
    if not hint.calibrated:
        return ""
    return say("Your chance to win is then about {percent}%.", percent=_unsure(hint.chance))


def _unsure(chance: float) -> int:
    """An estimate never reads as a certainty."""
    return min(max(round(chance * 100), 1), 99)
