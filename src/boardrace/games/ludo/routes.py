"""Where a count takes a piece on an empty board. It is the same from every seat."""

from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from boardrace.core.die import Roll, total
from boardrace.core.events import Entered, Event
from boardrace.core.move import Move
from boardrace.engine.outcome import walk_events
from boardrace.engine.referee import Option
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.counts import enters
from boardrace.games.ludo.state import Hand


class Walk(NamedTuple):
    path: tuple[int, ...]
    """Each progress that the piece steps on, going forward."""

    back: tuple[int, ...] = ()
    """Each that it steps on after bouncing."""

    against: str | None = None

    @property
    def end(self) -> int:
        return (self.back or self.path)[-1]


def places_of(config: LudoConfig) -> range:
    """Every progress that a piece can have."""
    board = config.board
    lowest = -board.skipped_squares if config.rules.capture_before_home else 0
    return range(lowest, board.home + (board.finish == "home"))


class Routes:
    """Walks and moves, each worked out once: building a `Move` takes as long as playing one.

    A player is *lapping* while their pieces must pass the turn-off and go round again.

    Attributes:
        places: Every progress that a piece can have.
        goal: The least progress at which a piece counts towards the finish.
        jumps: From each star to where a piece jumps from it.
    """

    by_piece = True

    def __init__(self, config: LudoConfig) -> None:
        board = self._board = config.board
        self._rules = config.rules
        self.places = places_of(config)
        self.goal = board.home if board.finish == "home" else board.column.start
        self._needed = config.rules.pieces_to_win or board.pieces
        self._turn_off = board.column.start - 1
        stars = [at for at in range(1, self._turn_off + 1) if (at - 1) % board.arm in board.stars]
        self.jumps = dict(pairwise([*stars, board.home]))
        self.walk = cache(self._walk)
        self.option = lru_cache(maxsize=20_000)(self._option)
        self.options = cache(self._options)
        self.events = lru_cache(maxsize=20_000)(self._events)

    def is_home(self, progress: int) -> bool:
        return progress >= self.goal

    def is_square(self, progress: int) -> bool:
        """Whether this is on the track or in the column."""
        return progress not in (0, self._board.home)

    def is_done(self, hand: Hand) -> bool:
        if self._board.finish == "column":
            return min(hand) >= self.goal
        return hand.count(self.goal) >= self._needed

    def is_waiting(self, hand: Hand) -> bool:
        """Whether every piece is in base or can go no further."""
        out, furthest = [at for at in hand if at], self.places[-1]
        if self._board.finish == "home":
            return all(at == furthest for at in out)
        return all(at > furthest - len(out) for at in out)

    def destination(self, start: int, count: int) -> int | None:
        """Where a count takes a lone piece, after any jump. `None` if it cannot move."""
        walk = self.walk(start, count, False)
        return None if walk is None or walk.against else self.jumps.get(walk.end, walk.end)

    def _walk(self, start: int, count: int, lapping: bool) -> Walk | None:
        """`None` for a piece that can go no further."""
        furthest = self.places[-1]
        if start == furthest:
            return None
        if start == 0:
            return Walk((1,), against=None if enters(self._rules, count) else "needs_six")
        path = [self._step(start, lapping)]
        while len(path) < count and path[-1] != furthest:
            path.append(self._step(path[-1], lapping))
        excess = count - len(path)
        if not excess:
            return Walk(tuple(path))
        if self._rules.overshoot == "bounce" and excess <= self._board.home_column:
            return Walk(tuple(path), tuple(range(furthest - 1, furthest - excess - 1, -1)))
        return Walk(tuple(path), against="overshoots")

    def _step(self, progress: int, lapping: bool) -> int:
        if lapping and progress == self._turn_off:
            return -self._board.skipped_squares or 1
        return progress + 1 or 1

    def _option(
        self,
        player: int,
        roll: Roll,
        counts: tuple[int, ...],
        piece: int,
        start: int,
        lapping: bool,
    ) -> Option | None:
        walk = self.walk(start, sum(counts) or total(roll), lapping)
        if walk is None:
            return None
        return Option(Move(player, roll, piece, start, walk.end, counts=counts), walk.against)

    def _events(
        self, player: int, piece: int, start: int, count: int, lapping: bool
    ) -> tuple[Event, ...]:
        walk = self.walk(start, count, lapping)
        if start == 0 or walk is None:
            return (Entered(player, piece, 0, 1, by_piece=True),)
        return walk_events(player, piece, start, walk.path, walk.back, by_piece=True)

    def _options(self, player: int, roll: Roll, lapping: bool) -> list[list[Option | None]]:
        """What a whole roll does, by piece and then by progress."""
        return [
            [self._option(player, roll, (), piece, at, lapping) for at in indexed(self.places)]
            for piece in range(self._board.pieces)
        ]


def indexed(places: range) -> list[int]:
    """In the order of a list that a progress indexes, where a negative one counts from the end."""
    return [*range(places.stop), *range(places.start, 0)]
