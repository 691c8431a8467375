from collections.abc import Callable
from typing import Any, Protocol

from boardrace.core.errors import SetupError
from boardrace.core.events import (
    Bounced,
    Captured,
    CountEarned,
    Event,
    MustMissTurns,
    PieceEvent,
    Sent,
    Walked,
)
from boardrace.core.move import Move
from boardrace.core.numbers import require_whole
from boardrace.core.text import brief
from boardrace.engine.state import MISSED_TURNS, Memory, RaceState, recalled, remembering

LARGEST_COUNT = 100
MOST_MISSED_TURNS = 100


class Course(Protocol):
    """What the engine needs to know of a board."""

    by_piece: bool
    """Whether sentences name the piece, because no position is a number on the board."""

    @property
    def places(self) -> range:
        """Where a piece can stand."""

    def is_home(self, place: int, /) -> bool:
        """Whether a piece here has run its race."""

    def is_done(self, position: Any, /) -> bool:
        """Whether a player with this entry of `positions` has finished."""


class Outcome:
    """A move while it is being played: what a house rule's `follow` reads and adds to.

    Each change tells its own event. In Snakes and Ladders a player's one token is piece 0, and a
    method given a player, piece or place that the game does not have raises `SetupError`.

    Attributes:
        state: The state before the move.
        move: The move. Its `piece` is `None` for a pass or a forfeit.
        player: Who moves.
        positions: Where every piece stands by now. A player's entry is a square in Snakes and
            Ladders, and in Ludo a tuple with the progress of each piece.
        landed: Where the piece's walk ended, before any jump. `None` if no piece moved.
        captured: The player and the piece of each capture so far.
        counts: The counts that are left to play in this roll.
    """

    landed: int | None = None
    captured: tuple[tuple[int, int], ...] = ()
    counts: tuple[int, ...] = ()

    # The rest is for the engine to read.
    _told: tuple[Event, ...] = ()
    _moved: tuple[tuple[int, int], ...] = ()
    _earned_roll: str | None = None
    _finished = False
    _turn_over = False
    _waiting = False
    _missed: tuple[int, ...] = ()

    def __init__(self, state: RaceState[Any], move: Move, course: Course) -> None:
        self.state: Any = state
        self.move = move
        self.player = state.player
        self.positions: tuple[Any, ...] = state.positions
        self._memory: Memory = state.memory
        self._course = course

    def send(
        self, player: int, piece: int, end: int, event: Callable[..., PieceEvent] = Sent
    ) -> None:
        """Put a piece on `end`. Nothing there is captured or triggered.

        Args:
            player: Whose piece. It cannot be one who is out of the race, and only the mover can
                be sent to their finish.
            piece: Which piece.
            end: A square, or in Ludo a progress. 0 is off the board.
            event: Your own subclass of `PieceEvent`, to tell it in place of `Sent`.
        """
        start, end = self._place_of(player, piece), self._require_place(end)
        if start != end:
            self._put(player, piece, end)
            if player != self.player and self._course.is_done(self.positions[player]):
                raise SetupError("A house rule can finish only the player who is moving.")
            self.tell(event(player, piece, start, end, by_piece=self._course.by_piece))

    def capture(self, player: int, piece: int) -> None:
        """Send a piece off the board as the mover's capture."""
        if start := self._place_of(player, piece):
            self._put(player, piece, 0)
            self.captured += ((player, piece),)
            by_piece = self._course.by_piece
            self.tell(Captured(player, piece, start, 0, by=self.player, by_piece=by_piece))

    def add_count(self, count: int, reason: str) -> None:
        """Give the mover `count` more steps, from 1 to 100, to play in this roll.

        `reason` is a word or two for the sentence, as in "earns 20 to play for the capture".
        """
        count = require_whole("A count", count, 1, LARGEST_COUNT)
        finished = self._finished or self._course.is_done(self.positions[self.player])
        if not self._turn_over and not finished:
            self.counts = tuple(sorted((*self.counts, count)))
            self.tell(CountEarned(self.player, count, reason))

    def roll_again(self, reason: str) -> None:
        """Give the mover another roll after this one. A roll earns at most one.

        `reason` is a word or two for the sentence, as in "rolls again for the lucky square".
        """
        self._earned_roll = self._earned_roll or reason or "bonus"

    def miss_turns(self, player: int, turns: int = 1) -> None:
        """Make a player miss 1 to 100 more turns. For the mover, this turn ends at once too."""
        self._place_of(player, 0)
        turns = require_whole("The turns to miss", turns, 1, MOST_MISSED_TURNS)
        owed = min(recalled(self._memory, MISSED_TURNS, player) + turns, MOST_MISSED_TURNS)
        self._memory = remembering(self._memory, MISSED_TURNS, player, owed)
        self._turn_over |= player == self.player
        self.tell(MustMissTurns(player, turns))

    def finish(self) -> None:
        """Give the mover the next place. If the game goes on, their pieces not home leave it."""
        self._finished = True

    def tell(self, event: Event) -> None:
        """Add an event of your own to those of the move."""
        if not isinstance(event, Event):
            raise SetupError(f"{brief(event)} is not an event. Subclass boardrace.events.Event.")
        self._told += (event,)

    def _put(self, player: int, piece: int, end: int) -> None:
        positions = [*self.positions]
        if type(positions[player]) is int:
            positions[player] = end
        else:
            hand = [*positions[player]]
            hand[piece] = end
            positions[player] = tuple(hand)
        self.positions = tuple(positions)
        self._moved += ((player, piece),)

    def _place_of(self, player: int, piece: int) -> int:
        require_whole("The player", player, 0, len(self.positions) - 1)
        if player in self.state.ranking or player in self.state.resigned:
            raise SetupError(f"A house rule cannot act on player {player}, who is out of the race.")
        hand = pieces_of(self.positions[player])
        return hand[require_whole("The piece", piece, 0, len(hand) - 1)]

    def _require_place(self, end: int) -> int:
        places = self._course.places
        return require_whole("The place to send a piece to", end, places[0], places[-1])


def pieces_of(position: int | tuple[int, ...]) -> tuple[int, ...]:
    return position if isinstance(position, tuple) else (position,)


def walk_events(
    player: int,
    piece: int,
    start: int,
    path: tuple[int, ...],
    back: tuple[int, ...],
    by_piece: bool = False,
) -> tuple[Event, ...]:
    """A walk forward along `path`, and then `back` from the finish if it bounces."""
    walked = Walked(player, piece, start, path[-1], path, by_piece=by_piece)
    if not back:
        return (walked,)
    return walked, Bounced(player, piece, path[-1], back[-1], back, by_piece=by_piece)
