"""One game in a terminal, between people and bots."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from boardrace.bots.base import Bot, ask
from boardrace.cli.keys import ENTER, Keys
from boardrace.cli.screen import Screen
from boardrace.core.dice import fresh_seed
from boardrace.core.events import Event, Rolled
from boardrace.core.stream import side_stream
from boardrace.core.text import printable
from boardrace.play.game import Game

_ROLL_KEYS = (" ", ENTER, "r")
_UNDO_KEY = "u"


class Race:
    """`seats` has each player's bot, or `None` for a person."""

    def __init__(
        self,
        game: Game[Any, Any],
        seats: Sequence[Bot | None],
        keys: Keys,
        save: Callable[[Game[Any, Any]], None],
    ) -> None:
        self._game, self._seats, self._keys, self._save = game, seats, keys, save
        self._screen = Screen(game.rules, game.state)
        self._seed = fresh_seed() if game.seed is None else game.seed
        self._played = len(game.history)
        # With people playing, moves are told below the next board, so that they stay on screen.
        self._untold: list[Sequence[Event]] = []

    def run(self, max_rolls: int) -> bool:
        """Whether it got to the end, and not to `max_rolls` with no person asked for a key."""
        game, unattended = self._game, 0
        self._screen.title()
        self._save(game)
        if self._seats[game.state.player] and not game.state.is_over:
            self._screen.board(game.state)
        while not game.state.is_over and unattended < max_rolls:
            if bot := self._seats[game.state.player]:
                unattended += 1
                self._bot_move(bot)
            else:
                unattended = 0
                self._person_move()
        self._tell()
        self._screen.result(game.state)
        return bool(game.state.is_over)

    def _bot_move(self, bot: Bot) -> None:
        game = self._game
        if game.pending_roll is None:
            game.roll()
        # A stream for each move, so that a resumed game goes on as an unbroken one would.
        rng = side_stream(self._seed, self._played)
        self._play(ask(bot, game.rules, game.state, game.legal_moves, rng))

    def _person_move(self) -> None:
        game = self._game
        name = self._screen.name(game.state.player)
        self._screen.board(game.state)
        self._tell()
        if game.pending_roll is None or len(game.legal_moves) == 1:
            click.echo(f"{name}: Space, Enter or R rolls. U undoes, Q quits.")
            while (key := self._keys.read()) not in _ROLL_KEYS:
                if key == _UNDO_KEY and self._undo():
                    return
            if game.pending_roll is None:
                game.roll()
                self._save(game)
        moves = game.legal_moves
        if (move := moves[0] if len(moves) == 1 else self._choose(name, moves)) is not None:
            self._play(move)

    def _choose(self, name: str, moves: Sequence[Any]) -> Any | None:
        game, rules = self._game, self._game.rules
        pieces = [move.piece for move in moves]
        by_piece = None not in pieces and len(set(pieces)) == len(moves)
        offers = {str((pieces[at] if by_piece else at) + 1): move for at, move in enumerate(moves)}
        click.echo(f"{name} has rolled {printable(str(game.pending_roll))}. Pick a number:")
        alike: dict[str, list[str]] = {}
        for number, move in offers.items():
            events = (e for e in rules.events(game.state, move) if not isinstance(e, Rolled))
            told = self._screen.sentences(events) or printable(repr(move))
            alike.setdefault(told, []).append(number)
        for told, numbers in alike.items():
            click.echo(f"  {', '.join(numbers)}  {told}")
        while (key := self._keys.read(whole_line=max(map(len, offers)) > 1)) not in offers:
            if key == _UNDO_KEY and self._undo():
                return None
            why_not = getattr(rules, "why_not", None) if by_piece else None
            refusal = None
            if why_not and key in tuple("123456789"):
                refusal = why_not(game.state, game.pending_roll, int(key) - 1)
            reason = f"{refusal} " if refusal and refusal.reason != "no_such_piece" else ""
            click.echo(printable(f"{reason}Pick one of {', '.join(offers)}."))
        return offers[key]

    def _play(self, move: Any) -> None:
        events = self._game.play(move)
        self._played += 1
        self._save(self._game)
        self._untold.append(events)
        if all(self._seats):
            self._tell()

    def _tell(self) -> None:
        for events in self._untold:
            self._screen.tell(events)
        self._untold.clear()

    def _undo(self) -> bool:
        """Take back the last move by a person, and the bots' moves since."""
        game, state, last = self._game, self._game.start_state, None
        for number, move in enumerate(game.history):
            last = last if self._seats[state.player] else number
            state = game.rules.apply(state, move)
        if last is None:
            click.echo("There is no move to undo.")
            return False
        for _ in range(self._played - last):
            game.undo()
        self._played = last
        self._save(game)
        click.echo("Undone. The same rolls will come again.")
        return True
