"""One game in a terminal, between people and bots."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from string import ascii_uppercase
from typing import Any

import click

from boardrace.bots.base import Bot, ask
from boardrace.cli.choosing import HINT_KEY, Choice, chance_now
from boardrace.cli.keys import ENTER, Keys
from boardrace.cli.screen import Screen
from boardrace.cli.seating import names_of
from boardrace.core.die import Roll
from boardrace.core.errors import SetupError
from boardrace.core.events import Asked, Event, Resigned
from boardrace.core.question import RIGHT, WRONG, Question
from boardrace.core.ruleset import needs_roll
from boardrace.dice.roller import MOST_MOVES_IN_A_ROLL
from boardrace.dice.splitmix import side_stream
from boardrace.dice.throwers import fresh_seed
from boardrace.languages.sentences import say, say_count
from boardrace.languages.text import either, one_line, printable
from boardrace.play.game import Game
from boardrace.play.steps import Step, require_leaves
from boardrace.table.questions import (
    has_choices,
    next_to_act,
    question_in,
    right_answer,
    with_correction,
    worded_options,
)

_ROLL_KEYS = (" ", ENTER, "r")
_UNDO_KEY, _RESIGN_KEY = "u", "g"


class _Interrupted(Exception):
    """The person undid or resigned, so what they were being asked no longer stands."""


def _can_resign(game: Game[Any, Any]) -> bool:
    try:
        require_leaves(game.rules, game.state)
    except SetupError:
        return False
    return True


def _option_keys(question: Question, is_a_card: bool) -> list[str]:
    """What to press for each option. A card's have letters, as its choices are often numbers."""
    count = len(question.options)
    if is_a_card:
        return list(ascii_uppercase[:count])
    return [str(number + 1) for number in range(count)]


class TerminalGame:
    """`seats` has each player's bot, or `None` for a person."""

    def __init__(
        self,
        game: Game[Any, Any],
        seats: Sequence[Bot | None],
        keys: Keys,
        save: Callable[[Game[Any, Any]], None],
        language: str | None = None,
    ) -> None:
        self._game, self._seats, self._keys, self._save = game, seats, keys, save
        self._screen = Screen(game.rules, game.state, names_of(game, language), language)
        self._can_resign = _can_resign(game)
        self._other_keys = say("H hints, U undoes, Q quits.")
        if self._can_resign:
            self._other_keys = say("H hints, U undoes, G gives up, Q quits.")
        self._seed = fresh_seed() if game.seed is None else game.seed
        self._played = len(game.history)
        # With people playing, moves are told below the next board, so that they stay on screen.
        self._untold: list[tuple[Sequence[Event], Sequence[str]]] = []

    def run(self, max_rolls: int) -> bool:
        """Whether it got to the end, and not to `max_rolls` with no person asked for a key."""
        game, rolls, moves_in_roll = self._game, 0, 0
        self._screen.title()
        if not game.state.is_over:  # The file of a finished game stays just as it is.
            self._save(game)
            if self._seats[next_to_act(game.state)]:
                self._screen.board(game.state)
        while not game.state.is_over:
            question = question_in(game.state)
            if needs_roll(game.rules, game.state) and not question:
                rolls, moves_in_roll = rolls + 1, 0
            moves_in_roll += 1
            if rolls > max_rolls or moves_in_roll > MOST_MOVES_IN_A_ROLL:
                break
            if bot := self._seats[next_to_act(game.state)]:
                self._bot_move(bot)
            elif self._plays_itself(game.state, game.pending_roll):
                self._play_only_move()
            else:
                rolls = moves_in_roll = 0
                with suppress(_Interrupted):
                    if question:
                        self._person_answer(question)
                    else:
                        self._person_move()
        self._tell()
        self._screen.result(game.state)
        return bool(game.state.is_over)

    def _bot_move(self, bot: Bot) -> None:
        game = self._game
        if game.pending_roll is None:
            game.roll()  # At a question, the dice answer for a bot.
        # A stream for each move, so that a resumed game goes on as an unbroken one would.
        rng = side_stream(self._seed, self._played)
        self._play(ask(bot, game.rules, game.state, game.legal_moves, rng))

    def _person_move(self) -> None:
        game = self._game
        name = self._screen.name(game.state.player)
        self._screen.board(game.state)
        self._tell()
        if game.pending_roll is None or len(game.legal_moves) == 1:
            self._screen.show(
                say("{player}: Space, Enter or R rolls.", player=name), self._other_keys
            )
            while (key := self._keys.read()) not in _ROLL_KEYS:
                self._aside(key)
            if game.pending_roll is None:
                game.roll()
                self._save(game)
        if len(game.legal_moves) == 1:
            self._play_only_move()
        else:
            self._play(self._choice().ask())

    def _person_answer(self, question: Question) -> None:
        game = self._game
        # An answer that an undo has brought back may be changed. Any other has been given.
        if game.pending_roll is None or game.can_redo:
            self._screen.board(game.state)
            last_events = self._untold[-1][0] if self._untold else ()
            self._tell()
            if not any(isinstance(event, Asked) for event in last_events):
                self._screen.question(question)
            before = game.state
            is_picked = has_choices(game.rules, before) or {*question.options} != {RIGHT, WRONG}
            answer = self._read_option(question) if is_picked else self._read_verdict(question)
            self._played += 1
            self._keep(with_correction(game.rules, before, game.answer(answer)))
        else:
            self._play(game.legal_moves[0])

    def _read_option(self, question: Question) -> Roll:
        screen, game = self._screen, self._game
        keys = _option_keys(question, has_choices(game.rules, game.state))
        options = dict(zip(map(str.lower, keys), question.options, strict=True))
        whole_line = max(map(len, options)) > 1
        screen.show(
            say("{player} is to answer.", player=screen.name(question.player)),
            "" if _RESIGN_KEY in options else self._other_keys,  # Many choices take those keys.
            say("Pick a letter:") if keys[0].isalpha() else say("Pick a number:"),
        )
        words = worded_options(game.rules, game.state, screen.language)
        for key, text in zip(keys, words, strict=True):
            click.echo(f"  {key}  {printable(text)}")
        if whole_line:
            screen.show(say("Press Enter after it."))
        while (key := self._keys.read(whole_line)) not in options:
            self._aside(key)
            screen.show(say("Pick one of {numbers}.", numbers=", ".join(keys)))
        return options[key]

    def _read_verdict(self, question: Question) -> Roll:
        screen, game = self._screen, self._game
        name, key = screen.name(question.player), ""

        def is_verdict(key: str) -> bool:
            return key == "n" or screen.is_yes(key)

        if answer := one_line(right_answer(game.rules, game.state) or ""):
            task = say("{player}: answer aloud, then press Space or Enter.", player=name)
            screen.show(task, self._other_keys)
            while (key := self._keys.read()) not in _ROLL_KEYS and not is_verdict(key):
                self._aside(key)
            screen.show(say("The answer: {answer}", answer=answer))
        if not is_verdict(key):
            task = say("{player}: answer aloud.", player=name)
            screen.show("" if answer else task, say("Was it right? Y or N."), self._other_keys)
            while not is_verdict(key := self._keys.read()):
                self._aside(key)
                screen.show(say("Press Y for a right answer, or N for a wrong one."))
        return WRONG if key == "n" else RIGHT

    def _plays_itself(self, state: Any, roll: Any) -> bool:
        """Whether a person has nothing to press: no die to throw, and no choice."""
        rules = self._game.rules
        return not needs_roll(rules, state) and len(rules.legal_moves(state, roll)) == 1

    def _choice(self) -> Choice:
        return Choice(self._game, self._screen, self._keys, self._aside)

    def _play_only_move(self) -> None:
        self._play(self._game.legal_moves[0], self._choice().unasked_reasons())

    def _play(self, move: Any, reasons: Sequence[str] = ()) -> None:
        self._played += 1
        self._keep(self._game.play(move), reasons)

    def _keep(self, events: Sequence[Event], reasons: Sequence[str] = ()) -> None:
        self._save(self._game)
        self._untold.append((events, reasons))
        if all(self._seats):
            self._tell()

    def _tell(self) -> None:
        for events, reasons in self._untold:
            self._screen.tell(events, reasons)
        self._untold.clear()

    def _aside(self, key: str) -> None:
        """The keys that work at every prompt."""
        if key == HINT_KEY:
            game, screen = self._game, self._screen
            player = next_to_act(game.state)
            screen.show(chance_now(game.rules, game.state, player, screen.name(player)))
        if (key == _UNDO_KEY and self._undo()) or (key == _RESIGN_KEY and self._resign()):
            raise _Interrupted

    def _resign(self) -> bool:
        if not self._can_resign:
            self._screen.show(say("This game has no way to give up. Q quits."))
            return False
        player = next_to_act(self._game.state)
        events = copy(self._game).resign(player)  # To see who would leave with them.
        leaving = [self._screen.name(e.player) for e in events if isinstance(e, Resigned)]
        warning = say_count(
            "{players} will leave the game.",
            "{players} will leave the game.",
            len(leaving),
            players=either(leaving, "and"),
        )
        self._screen.show(warning, say("Give up? Y or N."))
        if self._screen.is_yes(self._keys.read()):
            self._keep(self._game.resign(player))
            return True
        self._screen.show(say("The game goes on."))
        return False

    def _was_pressed(self, step: Step[Any, Any]) -> bool:
        if step.move is None:
            return any(type(e) is Resigned and not self._seats[e.player] for e in step.events)
        return not (
            self._seats[next_to_act(step.before)] or self._plays_itself(step.before, step.move.roll)
        )

    def _undo(self) -> bool:
        """Take back the last step that a person pressed a key for, and every step since."""
        game = self._game
        pressed = [self._was_pressed(step) for step in game.replay()]
        if not any(pressed):
            self._screen.show(say("There is no move to undo."))
            return False
        for _ in range(pressed[::-1].index(True) + 1):
            game.undo()
        self._played = len(game.history)
        self._save(game)
        self._screen.show(say("Undone. The same rolls will come again."))
        return True
