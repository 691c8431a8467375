"""One browser's table: the race on it, and the one before, to go back to."""

import secrets

from race import Race, Refused
from view import describe
from words import words_in

from boardrace.languages import languages


class Table:
    def __init__(self, boards, dice):
        self.boards, self.dice = boards, dice
        self.id = secrets.token_hex(8)  # A page that sees another id knows that its game is gone.
        first = next(iter(boards.values()))
        self.race = Race(first, 2 if 2 in first.player_counts else None, [], dice)
        self.set_aside = None
        self.changes = 0

    @property
    def version(self):
        """A request must quote this, so one made from an older view of the table is refused."""
        game = self.race.game
        return f"{self.id}-{self.changes}-{len(game.history)}-{len(game.legal_moves)}"

    def new(self, name, players):
        if not isinstance(name, str) or name not in self.boards:
            raise Refused("There is no such board.")
        board, old = self.boards[name], self.race
        if board is not old.board and players not in board.player_counts:
            players = None
        race = Race(board, players, old.seats, self.dice)
        describe(
            race, "en"
        )  # A plugin that cannot be shown fails here, and leaves the table as it was.
        self.race = race
        # Browsing the menu starts many races. They must not push out the one that was played.
        if old.person_has_played or (old.log and not self.set_aside):
            self.set_aside = old
        self.changes += 1

    def back(self):
        if not self.set_aside:
            raise Refused("There is no race to go back to.")
        old = self.race
        self.race, self.set_aside = self.set_aside, old if old.person_has_played else None
        self.changes += 1

    def seat(self, player, who):
        self.race.seat(player, who)
        self.changes += 1

    def view(self, language="en"):
        return {
            "id": self.id,
            "version": self.version,
            "boards": list(self.boards),
            "can_go_back": self.set_aside is not None,
            "language": language,
            "languages": languages(),
            "words": words_in(language),
            **describe(self.race, language),
        }
