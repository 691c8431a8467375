"""One game, with people and bots in its seats. Every ruling comes from boardrace."""

import random
from collections.abc import Sequence
from typing import Any, cast

import boardrace
from boardrace.bots import Bot, Hint, hints
from boardrace.events import Event
from boardrace.languages import say
from boardrace.race import Question
from boardrace.table.board import TableBoard
from boardrace.table.questions import next_to_act, question_in, right_answer, with_correction

PERSON = "person"
LOG_LINES = 6

Played = list[tuple[Event, Sequence[boardrace.Point]]]
"""Each event, with the points that its piece goes through."""
Refusals = list[boardrace.IllegalMove | None]


class Refused(Exception):
    """A request that changes nothing. The message is for the player."""


class TableGame:
    def __init__(
        self, board: TableBoard, players: int | None, seats: Sequence[str], dice: Any
    ) -> None:
        self.board = board
        self.game: boardrace.Game[Any, Any] = boardrace.Game(board.rules, players, dice=dice)
        count = len(self.game.state.positions)
        kept = [seat if seat in board.bots else PERSON for seat in seats]
        self.seats = (kept + [PERSON] * count)[:count]
        self.teams = board.teams(self.game.state)
        self.log: list[list[Event]] = []
        self.last_events: list[Event] = []
        self.last_roll: Any = None
        self.hint: Hint[Any] | None = None
        # For each player whose last move was a pass, why each piece stood still.
        self.passes: dict[int, Refusals] = {}
        self.has_tried = False  # Whether the person has tried the question that is being asked.
        self.person_has_played = False
        self.rng = random.Random()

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

    def seat(self, player: object, who: Any) -> None:
        choices = [PERSON, *self.board.bots]
        if type(player) is not int or player not in range(len(self.seats)) or who not in choices:
            raise Refused("There is no such seat or bot.")
        self.seats[player] = who

    def roll(self, answer: object = None) -> Played:
        """Roll or answer, and play too unless a person has a choice to make."""
        game, bot = self.game, self.bot
        if self.question and not bot:
            if answer is None:
                raise Refused(say("Answer the question first."))
            return self._answer(cast("str", answer))  # The game refuses anything else.
        if self.question:
            game.roll()  # The dice answer for a bot.
        elif not game.legal_moves:
            self.last_roll = game.roll()
        elif not bot:
            raise Refused(say("The die is already rolled. Pick a move."))
        self.person_has_played |= not bot
        moves = game.legal_moves
        if len(moves) == 1:
            return self.play(moves[0])
        return self.play(bot(game.rules, game.state, moves, self.rng)) if bot else []

    def _answer(self, answer: str) -> Played:
        before = self.game.state
        events = with_correction(self.game.rules, before, self.game.answer(answer))
        self.person_has_played = True
        return self._play_on([(event, self.board.path(before, event)) for event in events])

    def reveal(self) -> None:
        if not self.answer or self.bot:
            raise Refused("There is no answer to show.")
        self.has_tried = True

    def move(self, option: object) -> Played:
        """Play the legal move of this number."""
        self.require_choice()
        if type(option) is not int or option not in range(len(self.game.legal_moves)):
            raise Refused(say("There is no such move."))
        return self.play(self.game.legal_moves[option])

    def advise(self) -> None:
        self.require_choice()
        self.hint = hints(self.game.rules, self.game.state, self.game.legal_moves[0].roll)[0]

    def require_choice(self) -> None:
        if not self.game.legal_moves or self.bot:
            raise Refused(say("Roll the die first."))

    def why_not(self) -> Refusals:
        """For each of the mover's pieces, why it has no move of its own, or `None` if it has."""

        def reason(piece: int) -> boardrace.IllegalMove | None:
            try:
                self.game.find_move(piece)
            except boardrace.IllegalMove as refusal:
                return None if refusal.reason == "ambiguous" else refusal
            return None

        pieces = self.board.pieces(self.game.state) if self.game.legal_moves else ()
        return [reason(piece) for piece in pieces]

    def play(self, move: Any) -> Played:
        """Play `move`, and whatever is left of its roll while that leaves no choice."""
        game = self.game
        if not self.question:  # An answer may move no piece, and is still no pass.
            self.passes[game.state.player] = self.why_not() if move.piece is None else []
        return self._play_on(self._play_one(move))

    def _play_one(self, move: Any) -> Played:
        before = self.game.state
        return [(event, self.board.path(before, event)) for event in self.game.play(move)]

    def _play_on(self, played: Played) -> Played:
        while len(moves := self.game.legal_moves) == 1:
            played += self._play_one(moves[0])
        self.last_events = [event for event, _ in played]
        self.hint, self.has_tried = None, False
        self.log = [self.last_events, *self.log][:LOG_LINES]
        return played
