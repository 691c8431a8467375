from collections.abc import Callable
from functools import lru_cache
from typing import Any

from boardrace.core.errors import SetupError
from boardrace.core.events import (
    Captured,
    CountEarned,
    Event,
    MustMissTurns,
    PieceEvent,
    Sent,
)
from boardrace.core.move import Move
from boardrace.core.numbers import as_whole, require_whole
from boardrace.engine.state import (
    MISSED_TURNS,
    Memory,
    Piece,
    RaceState,
    pieces_of,
    placed,
    recalled,
    remembering,
)
from boardrace.languages.text import brief, name_of

LARGEST_COUNT = 100
MOST_MISSED_TURNS = 100


class Outcome:
    """A move while it is being played: what a rule's `follow` reads and adds to.

    Each change tells its own event. A player's only token is piece 0. A method that is given a
    player, piece or position that the game does not have raises `SetupError`.

    Attributes:
        state: The state before the move.
        move: The move. Its `piece` is `None` for a pass or a forfeit.
        player: Who moves.
        positions: Where every piece stands by now, as in a state.
        landed: Where the piece's walk ended, before any jump. `None` if no piece moved.
        captured: The player and the piece of each capture so far.
        moved: The player and the piece of each that has been moved so far, in order.
        counts: The counts that are left to play in this roll.

    Examples:
        >>> class Spring(Rule):
        ...     def follow(self, rules, outcome):
        ...         outcome.send(outcome.player, 0, outcome.landed + 1)
        >>> race = Race(RaceConfig(), Board("a b c d", Route("a b c d")), Dice(3), [Spring()])
        >>> race.apply(race.start(), race.legal_moves(race.start(), 2)[0]).positions
        ((3,), (0,))
    """

    landed: int | None = None
    captured: tuple[Piece, ...] = ()
    moved: tuple[Piece, ...] = ()
    counts: tuple[int, ...] = ()

    # The rest is for the engine to read.
    _told: tuple[Event, ...] = ()
    _earned_roll: str | None = None
    _has_arrived = False
    _finished = False
    _turn_over = False
    _waiting = False
    _is_kept = False
    _is_drawn = False
    _all_sit_out = False
    _missed: tuple[int, ...] = ()

    def __init__(self, state: RaceState[Any], move: Move, rules: Any) -> None:
        self.state: Any = state
        self.move: Move = move
        self.player: int = state.player
        self.positions: tuple[Any, ...] = state.positions
        self._memory: Memory = state.memory
        self._rules = rules

    @property
    def _by_piece(self) -> bool:
        return not self._rules.board.numbered

    def pieces(self, player: int) -> tuple[int, ...]:
        """Where each of a player's pieces stands by now, even in a game of one token each."""
        return pieces_of(self.positions[player])

    def send(
        self, player: int, piece: int, end: int, event: Callable[..., PieceEvent] = Sent
    ) -> None:
        """Put a piece on `end`. Nothing there is captured or triggered.

        Args:
            player: Whose piece. It cannot be one who is out of the race, and only the mover can
                be sent to their finish.
            piece: Which piece.
            end: A position on its route. 0 is off the board.
            event: Your own subclass of `PieceEvent`, to tell it in place of `Sent`.
        """
        start, end = self._place_of(player, piece), self._require_place(player, end)
        if start != end:
            self._put(player, piece, end)
            if player != self.player and self._rules._is_done(
                self.state, player, self.positions[player]
            ):
                raise SetupError("A house rule can finish only the player who is moving.")
            self.tell(event(player, piece, start, end, by_piece=self._by_piece))

    def capture(self, player: int, piece: int) -> None:
        """Send a piece off the board as the mover's capture."""
        if start := self._place_of(player, piece):
            self._put(player, piece, 0)
            self.captured += ((player, piece),)
            self._told += (_captured(player, piece, start, self.player, self._by_piece),)

    def add_count(self, count: int, reason: str) -> None:
        """Give the mover `count` more steps, from 1 to 100, to play in this roll.

        `reason` is a word or two for the sentence, as in "earns 20 to play for the capture".
        """
        count = require_whole("A count", count, 1, LARGEST_COUNT)
        if not (self._turn_over or self._finished or self._is_done()):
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

    def draw(self) -> None:
        """End the game as it stands. If nobody has won yet, it is a draw."""
        self._is_drawn = True

    def tell(self, event: Event) -> None:
        """Add an event of your own to those of the move."""
        if not isinstance(event, Event):
            raise SetupError(f"{brief(event)} is not an event. Subclass boardrace.events.Event.")
        self._told += (event,)

    def _is_done(self) -> bool:
        position = self.positions[self.player]
        return self._has_arrived and self._rules._is_done(self.state, self.player, position)

    def _has_finished(self) -> bool:
        self._finished = self._finished or self._is_done()
        return self._finished

    def _put(self, player: int, piece: int, end: int) -> None:
        self.positions = placed(self.positions, player, piece, end)
        self.moved += ((player, piece),)
        self._has_arrived |= end in self._rules._home

    def _place_of(self, player: int, piece: int) -> int:
        require_whole("player", player, 0, len(self.positions) - 1)
        if player in self.state.ranking or player in self.state.resigned:
            raise SetupError(
                f"A house rule cannot act on {name_of(player)}, who is out of the race."
            )
        hand = pieces_of(self.positions[player])
        return hand[require_whole("piece", piece, 0, len(hand) - 1)]

    def _require_place(self, player: int, end: int) -> int:
        places = self._rules.routes(self.state)[player].places
        if type(end) is int and end in places:
            return end
        return require_position("The place to send a piece to", end, places)


@lru_cache(maxsize=8192)
def _captured(player: int, piece: int, start: int, by: int, by_piece: bool) -> Captured:
    return Captured(player, piece, start, 0, by=by, by_piece=by_piece)


def require_position(what: str, value: object, places: frozenset[int]) -> int:
    if (at := as_whole(value)) is None or at not in places:
        require_whole(what, value, min(places), max(places))
        raise SetupError(f"{what} must be a position of the route, not {at}.")
    return at
