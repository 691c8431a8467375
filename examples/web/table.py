"""One browser's game, and what the page is told about it. Every rule comes from boardrace."""

import random
import secrets
from functools import cache

import boardrace
from boardrace.bots import bots_for
from boardrace.events import NextTurn

PERSON = "person"


class Refused(Exception):
    """A request that changes nothing. The message is for the player."""


class Table:
    def __init__(self, boards, dice):
        self.boards, self.dice, self.seats = boards, dice, []
        self.rng = random.Random()
        self.new(next(iter(boards)), 2)

    def new(self, board, players):
        if not isinstance(board, str) or board not in self.boards:
            raise Refused("There is no such board.")
        rules = self.boards[board]
        if board != getattr(self, "board", None) and players not in player_counts(rules):
            players = None
        self.game, self.board = boardrace.Game(rules, players, dice=self.dice), board
        count, known = len(self.game.state.positions), bots_for(rules)
        kept = [seat if seat in known else PERSON for seat in self.seats]
        self.seats = (kept + [PERSON] * count)[:count]
        self.log, self.last_roll = [], None
        self.changed()

    def seat(self, player, who):
        choices = [PERSON, *bots_for(self.game.rules)]
        if type(player) is not int or player not in range(len(self.seats)) or who not in choices:
            raise Refused("There is no such seat or bot.")
        self.seats[player] = who
        self.changed()

    def roll(self):
        """Roll, and play too unless a person has a choice to make."""
        game = self.game
        bot = bots_for(game.rules).get(self.seats[game.state.player])
        if game.pending_roll is None or not bot:
            self.last_roll = game.roll()
            self.changed()
        moves = game.legal_moves
        if len(moves) == 1:
            return self.play(moves[0])
        return self.play(bot(game.rules, game.state, moves, self.rng)) if bot else []

    def move(self, piece):
        game = self.game
        if game.pending_roll is None or self.seats[game.state.player] != PERSON:
            raise Refused("Roll the die first.")
        if refusal := game.rules.why_not(game.state, game.pending_roll, piece):
            raise refusal
        return self.play(next(move for move in game.legal_moves if move.piece == piece))

    def play(self, move):
        """Returns each event with its sentence and the points that its piece goes through."""
        before, geometry = self.game.state, self.game.rules.geometry
        events = self.game.play(move)
        told = " ".join(str(event) for event in events if not isinstance(event, NextTurn))
        self.log = [told, *self.log[:5]]
        self.changed()
        return [
            {**boardrace.to_data(event), "text": str(event), "points": geometry.path(before, event)}
            for event in events
        ]

    def changed(self):
        # A request must quote this, so one made from an older view of the table is refused.
        self.version = secrets.token_hex(8)

    def view(self):
        game, rules, state = self.game, self.game.rules, self.game.state
        pieces = range(len(rules.geometry.pieces(state)[0])) if game.legal_moves else ()
        refusals = [rules.why_not(state, game.pending_roll, piece) for piece in pieces]
        return {
            "version": self.version,
            "boards": list(self.boards),
            "board": self.board,
            "player_counts": player_counts(rules),
            "seat_choices": [PERSON, *bots_for(rules)],
            "seats": self.seats,
            "svg": rules.to_svg(state),
            "state": boardrace.to_data(state),
            "last_roll": self.last_roll,
            "why_not": [refusal and str(refusal) for refusal in refusals],
            "win_chances": win_chances(rules, state),
            "log": self.log,
        }


@cache
def player_counts(rules):
    counts = []
    for players in range(2, 13):
        try:
            counts.append(len(rules.start(players).positions))
        except boardrace.SetupError:
            continue
    return counts


@cache
def odds_of(rules):
    """`None` where there are no exact odds, or the `analysis` extra is not installed."""
    try:
        from boardrace.analysis import analyze

        odds = analyze(rules)
        odds.win_chances(rules.start())
    except boardrace.BoardraceError:
        return None
    return odds


def win_chances(rules, state):
    try:
        return odds.win_chances(state) if (odds := odds_of(rules)) else None
    except boardrace.LimitError:
        return None
