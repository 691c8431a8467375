"""One game, with people and bots in its seats. Every ruling comes from boardrace."""

import random

import boardrace
from boardrace.bots import hints
from boardrace.languages import say

PERSON = "person"
LOG_LINES = 6


class Refused(Exception):
    """A request that changes nothing. The message is for the player."""


class Race:
    """`roll` and `move` return each event, with the points that its piece goes through."""

    def __init__(self, board, players, seats, dice):
        self.board, self.game = board, boardrace.Game(board.rules, players, dice=dice)
        count = len(self.game.state.positions)
        kept = [seat if seat in board.bots else PERSON for seat in seats]
        self.seats = (kept + [PERSON] * count)[:count]
        self.teams = board.teams(self.game.state)
        self.log, self.last_roll, self.last_events, self.hint = [], None, (), None
        self.passes = {}  # For each player whose last move was a pass, why each piece stood still.
        self.person_has_played = False
        self.rng = random.Random()

    @property
    def bot(self):
        return self.board.bots.get(self.seats[self.game.state.player])

    @property
    def is_asked(self):
        return getattr(self.game.state, "asked", False)

    def seat(self, player, who):
        choices = [PERSON, *self.board.bots]
        if type(player) is not int or player not in range(len(self.seats)) or who not in choices:
            raise Refused("There is no such seat or bot.")
        self.seats[player] = who

    def roll(self, answer=None):
        """Roll or answer, and play too unless a person has a choice to make."""
        game, bot = self.game, self.bot
        if self.is_asked and not bot:
            if answer is None:
                raise Refused(say("Answer the question first."))
            game.roll(answer)
        elif self.is_asked:
            game.roll()  # The dice say whether a bot knew the answer.
        elif game.pending_roll is None:
            self.last_roll = game.roll()
        elif not bot:
            raise Refused(say("The die is already rolled. Pick a move."))
        self.person_has_played |= not bot
        moves = game.legal_moves
        if len(moves) == 1:
            return self.play(moves[0])
        return self.play(bot(game.rules, game.state, moves, self.rng)) if bot else []

    def move(self, piece=None, count=None, option=None):
        """Play a piece, with a count if it has several; or else the legal move of this number."""
        self.require_choice()
        if option is None:
            return self.play(self.game.find_move(piece, count))
        if type(option) is not int or option not in range(len(self.game.legal_moves)):
            raise Refused(say("There is no such move."))
        return self.play(self.game.legal_moves[option])

    def advise(self):
        self.require_choice()
        self.hint = hints(self.game.rules, self.game.state, self.game.pending_roll)[0]

    def require_choice(self):
        if self.game.pending_roll is None or self.bot:
            raise Refused(say("Roll the die first."))

    def why_not(self):
        """For each of the mover's pieces, why it cannot move, or `None` if it can."""

        def reason(piece):
            try:
                self.game.find_move(piece)
            except boardrace.IllegalMove as refusal:
                return None if refusal.reason == "ambiguous" else refusal

        pieces = self.board.pieces(self.game.state) if self.game.legal_moves else ()
        return [reason(piece) for piece in pieces]

    def play(self, move):
        """Play `move`, and whatever is left of its roll while that leaves no choice."""
        game, played = self.game, []
        self.passes[game.state.player] = self.why_not() if move.piece is None else []
        while move is not None:
            before = game.state
            played += [(event, self.board.path(before, event)) for event in game.play(move)]
            move = game.legal_moves[0] if len(game.legal_moves) == 1 else None
        self.last_events, self.hint = [event for event, _ in played], None
        self.log = [self.last_events, *self.log][:LOG_LINES]
        return played
