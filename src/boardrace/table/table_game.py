"""One game, with people and bots in its seats. Every ruling comes from boardrace."""

import random
from collections.abc import Sequence
from typing import Any, Self, cast

import boardrace
from boardrace.bots import Bot, Hint, hints
from boardrace.events import Event, name_of
from boardrace.languages import languages, say, translate
from boardrace.race import Question, RaceState
from boardrace.table.board import TableBoard
from boardrace.table.log import Line, Refusals
from boardrace.table.questions import next_to_act, question_in, right_answer, with_correction

PERSON = "person"
LONGEST_NAME = 24

Played = list[tuple[Event, Sequence[boardrace.Point]]]
"""Each event, with the points that its piece goes through."""


class Refused(Exception):
    """A request that changes nothing. The message is for the player."""


class TableGame:
    """`before` is the last race at the table, whose players stay in their seats."""

    def __init__(
        self, board: TableBoard, players: int | None, dice: Any, before: Self | None = None
    ) -> None:
        self.board = board
        self.game: boardrace.Game[Any, Any] = boardrace.Game(board.rules, players, dice=dice)
        count = len(self.game.state.positions)
        kept = [seat if seat in board.bots else PERSON for seat in before.seats] if before else []
        self.seats: list[str] = (kept + [PERSON] * count)[:count]
        self.typed_names: dict[int, str] = dict(before.typed_names) if before else {}
        self.teams = board.teams(self.game.state)
        self.log: list[Line] = []  # The last is the latest.
        self.last_roll: boardrace.Roll | None = None
        self.hint: Hint[Any] | None = None
        self.has_tried = False  # Whether the person has tried the question that is being asked.
        self.person_has_played = False
        self.rng = random.Random()

    def names_in(self, language: str) -> list[str]:
        return [
            self.typed_names.get(player) or translate(name_of(player), language)
            for player in range(len(self.seats))
        ]

    @property
    def bot(self) -> Bot | None:
        return self.board.bots.get(self.seats[next_to_act(self.game.state)])

    @property
    def is_worth_keeping(self) -> bool:
        return self.person_has_played or bool(self.game.state.is_over)

    @property
    def question(self) -> Question | None:
        return question_in(self.game.state)

    @property
    def answer(self) -> str | None:
        return right_answer(self.game.rules, self.game.state)

    @property
    def moves(self) -> tuple[boardrace.Move, ...]:
        """Those to choose from. An answer or a forced move that Undo brings back is no choice."""
        moves = self.game.legal_moves
        return moves if len(moves) > 1 and not self.question else ()

    @property
    def can_undo(self) -> bool:
        return any(self.seats[line.player] == PERSON for line in self.log)

    def seat(self, player: object, who: Any) -> None:
        if who not in [PERSON, *self.board.bots]:
            raise Refused("There is no such bot.")
        self.seats[self._require_player(player)] = who

    def name(self, player: object, typed: object) -> None:
        """An empty name gives the player their number back."""
        player = self._require_player(player)
        if not isinstance(typed, str) or len(typed) > LONGEST_NAME:
            raise Refused(say("A name can have {most} letters at most.", most=LONGEST_NAME))
        name = name_of(0, [typed])  # It puts a name on one line, and spells out escape codes.
        taken = {
            each.casefold()
            for language in languages()
            for other, each in enumerate(self.names_in(language))
            if other != player
        }
        if name.casefold() in taken:
            raise Refused(say("Another player has that name."))
        # Anyone who had it in a race for more players gives it up.
        self.typed_names = {
            other: each
            for other, each in self.typed_names.items()
            if other != player and each.casefold() != name.casefold()
        }
        if name:
            self.typed_names[player] = name

    def _require_player(self, player: object) -> int:
        if type(player) is not int or player not in range(len(self.seats)):
            raise Refused("There is no such player.")
        return player

    def roll(self, answer: object = None) -> Played:
        """Roll or answer, and play too unless a person has a choice to make."""
        game, bot = self.game, self.bot
        if self.question and not bot:
            if answer is None:
                raise Refused(say("Answer the question first."))
            return self._answer(cast("str", answer))  # The game refuses anything else.
        if self.moves and not bot:
            raise Refused(say("The die is already rolled. Pick a move."))
        if game.pending_roll is None:
            game.roll()  # At a question, the dice answer for a bot.
        if not self.question:
            self.last_roll = game.pending_roll
        self.person_has_played |= not bot
        moves = game.legal_moves
        if len(moves) == 1:
            return self._play(moves[0])
        return self._play(bot(game.rules, game.state, moves, self.rng)) if bot else []

    def _answer(self, answer: str) -> Played:
        before = self.game.state
        events = with_correction(self.game.rules, before, self.game.answer(answer))
        self.person_has_played = True
        return self._play_on(before, events, None)

    def reveal(self) -> None:
        if not self.answer or self.bot:
            raise Refused("There is no answer to show.")
        self.has_tried = True

    def move(self, option: object) -> Played:
        """Play the legal move of this number."""
        self.require_choice()
        if type(option) is not int or option not in range(len(self.moves)):
            raise Refused(say("There is no such move."))
        return self._play(self.moves[option])

    def advise(self) -> None:
        self.require_choice()
        self.hint = hints(self.game.rules, self.game.state, self.moves[0].roll)[0]

    def require_choice(self) -> None:
        if not self.moves or self.bot:
            raise Refused(say("Roll the die first."))

    def undo(self) -> None:
        """Take back what a person last did, and all that bots have done since."""
        if not self.can_undo:
            raise Refused(say("There is no move to undo."))
        while True:
            line = self.log.pop()
            for _ in range(line.moves):
                self.game.undo()
            if self.seats[line.player] == PERSON:
                break
        earlier_roll = self.log[-1].roll if self.log else None
        self.last_roll = line.roll if self.moves else earlier_roll
        self.hint, self.has_tried = None, False

    def why_not(self) -> Refusals:
        """For each of the mover's pieces, why it has no move of its own, or `None` if it has."""

        def reason(piece: int) -> boardrace.IllegalMove | None:
            try:
                self.game.find_move(piece)
            except boardrace.IllegalMove as refusal:
                return None if refusal.reason == "ambiguous" else refusal
            return None

        return [reason(piece) for piece in self.board.pieces(self.game.state)]

    def _stuck(self) -> Refusals | None:
        """Why each piece cannot move. A piece that only stands with another is not stuck."""
        if self.question:
            return None
        return [why if why and why.reason != "stands_together" else None for why in self.why_not()]

    def _play(self, move: boardrace.Move) -> Played:
        before, stuck = self.game.state, self._stuck()
        return self._play_on(before, self.game.play(move), stuck)

    def _play_on(
        self, before: RaceState, events: Sequence[Event], stuck: Refusals | None
    ) -> Played:
        """After one move, play what is left of its roll while that leaves no choice, and log it."""
        game, player, moves = self.game, next_to_act(before), 1
        played = [(event, self.board.path(before, event)) for event in events]
        while len(game.legal_moves) == 1:
            before, forced = game.state, game.legal_moves[0]
            if before.player == player:
                stuck = self._stuck()
            played += [(event, self.board.path(before, event)) for event in game.play(forced)]
            moves += 1
        self.log.append(Line(player, self.last_roll, moves, [event for event, _ in played], stuck))
        self.hint, self.has_tried = None, False
        return played
