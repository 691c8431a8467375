"""One browser's table: the race on it, and those before, to go back to."""

import secrets
from collections import deque
from collections.abc import Mapping
from typing import Any

from boardrace.languages import languages
from boardrace.table.menu import Entry, listed
from boardrace.table.table_game import Refused, TableGame
from boardrace.table.view import describe
from boardrace.table.words import words_in

MOST_SET_ASIDE = 20


class Table:
    def __init__(self, menu: Mapping[str, Entry], dice: Any) -> None:
        self.menu, self.dice = menu, dice
        self.id = secrets.token_hex(8)  # A page that sees another id knows that its game is gone.
        first = next(iter(menu.values())).board()
        self.race = TableGame(first, 2 if 2 in first.player_counts else None, dice)
        self.set_aside: deque[TableGame] = deque(maxlen=MOST_SET_ASIDE)  # The last is on the right.
        self.changes = 0

    @property
    def version(self) -> str:
        """A request must quote this, so one made from an older view of the table is refused."""
        return f"{self.id}-{self.changes}-{self.race.game.revision}"

    def new(self, name: object, players: Any) -> None:
        if not isinstance(name, str) or name not in self.menu:
            raise Refused("There is no such board.")
        board, old = self.menu[name].board(), self.race
        if board is not old.board and players not in board.player_counts:
            players = None
        race = TableGame(board, players, self.dice, old)
        # A plugin that cannot be shown fails here, and leaves the table as it was.
        describe(race, "en")
        self.race = race
        # Browsing the menu starts many races. They must not push out the one that was played.
        if old.is_worth_keeping or (old.log and not self.set_aside):
            self.set_aside.append(old)
        self.changes += 1

    def back(self) -> None:
        if not self.set_aside:
            raise Refused("There is no race to go back to.")
        old, self.race = self.race, self.set_aside.pop()
        if old.is_worth_keeping:  # Going back again and again comes round to it.
            self.set_aside.appendleft(old)
        self.changes += 1

    def seat(self, player: object, who: object) -> None:
        self.race.seat(player, who)
        self.changes += 1

    def name(self, player: object, typed: object) -> None:
        self.race.name(player, typed)
        self.changes += 1

    def view(self, language: str) -> dict[str, Any]:
        return {
            "id": self.id,
            "version": self.version,
            "boards": listed(self.menu, language),
            "can_go_back": bool(self.set_aside),
            "language": language,
            "languages": languages(),
            "words": words_in(language),
            **describe(self.race, language),
        }
