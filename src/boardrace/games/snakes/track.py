from functools import lru_cache

from boardrace.core.die import Roll, total
from boardrace.core.events import Climbed, Entered, Event, Slid
from boardrace.core.move import Move
from boardrace.engine.referee import Option
from boardrace.engine.walks import walk_events
from boardrace.games.snakes.config import SnakesConfig


class Track:
    """Where a count takes a token, whatever the other tokens do."""

    def __init__(self, config: SnakesConfig) -> None:
        self.last = config.board.squares
        self.places = range(self.last + 1)
        self._jumps = dict([*config.board.ladders.items(), *config.board.snakes.items()])
        self._entry_rolls = frozenset(config.rules.entry_rolls)
        self._overshoot = config.rules.overshoot
        self.option = lru_cache(maxsize=8192)(self._option)
        self.events = lru_cache(maxsize=8192)(self._events)

    def is_done(self, square: int) -> bool:
        return square == self.last

    is_home = is_done  # A player has one token.

    def awaits_entry(self, square: int) -> bool:
        return square == 0 and bool(self._entry_rolls)

    def landing(self, square: int, count: int) -> tuple[int, str | None]:
        """The square that the walk ends on, before any jump, and the board's reason against it."""
        if square == 0 and self._entry_rolls:
            return 1, None if count in self._entry_rolls else "needs_six"
        excess = square + count - self.last
        if excess <= 0:
            return square + count, None
        if self._overshoot == "bounce" and excess < self.last:
            return self.last - excess, None
        return self.last, None if self._overshoot == "win" else "overshoots"

    def end(self, square: int, count: int) -> int | None:
        """Where the token comes to rest, if it can move. One jump at most: they never chain."""
        landing, against = self.landing(square, count)
        return None if against else self._jumps.get(landing, landing)

    def _option(self, player: int, roll: Roll, counts: tuple[int, ...], start: int) -> Option:
        landing, against = self.landing(start, sum(counts) or total(roll))
        end = self._jumps.get(landing, landing)
        return Option(Move(player, roll, 0, start, end, counts=counts), against)

    def _events(self, player: int, start: int, count: int) -> tuple[Event, ...]:
        turn, (landing, _) = min(start + count, self.last), self.landing(start, count)
        path, back = range(start + 1, turn + 1), range(turn - 1, landing - 1, -1)
        events = (
            (Entered(player, 0, start, landing),)
            if self.awaits_entry(start)
            else walk_events(player, 0, start, tuple(path), tuple(back))
        )
        if (end := self._jumps.get(landing)) is None:
            return events
        return (*events, (Climbed if end > landing else Slid)(player, 0, landing, end))
