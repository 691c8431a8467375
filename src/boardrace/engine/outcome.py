from collections.abc import Callable, Sequence
from functools import lru_cache

from boardrace.core.errors import SetupError
from boardrace.core.events import (
    Asked,
    Captured,
    CountEarned,
    Event,
    MustMissTurns,
    PieceEvent,
    Sent,
)
from boardrace.core.json_values import Json
from boardrace.core.move import Move
from boardrace.core.numbers import as_whole, require_whole
from boardrace.core.question import Options, asking
from boardrace.engine.route import Route
from boardrace.engine.state import (
    MISSED_TURNS,
    Hand,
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
    player, piece or position that the game does not have raises `SetupError`, and so does one that
    acts on a player who has left or finished.

    Attributes:
        state: The state before the move.
        move: The move. Its `piece` is `None` for a pass or a forfeit, in `receive`, and for an
            answer that leads no piece on.
        player: Who moves.
        positions: Where every piece stands by now, as in a state.
        landed: Where the piece's walk ended, before any jump. `None` if no piece moved.
        captured: The player and the piece of each capture so far.
        moved: The player and the piece of each that has been moved so far, in order.
        counts: The counts that are left to play in this roll.
        is_between_rolls: Whether there is no roll to add a count or another roll to, as may be so
            in `receive` and `answered`.
        memory: What the rules remember by now. Read it with `Rule.recall`.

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
    is_between_rolls: bool = False

    # What the rules have asked for. The engine's subclass, `Play`, settles it.
    _told: tuple[Event, ...] = ()
    _earned_roll: str | None = None
    _earned_on_square = ""
    _ends_turn = False
    _is_finished = False
    _is_drawn = False
    _has_come_home = False  # Whether any piece has, in this move.

    def __init__(
        self,
        state: RaceState,
        move: Move,
        routes: Sequence[Route],
        pieces_to_win: int,
        captured_to: int,
        by_piece: bool,
    ) -> None:
        self.state: RaceState = state
        self.move: Move = move
        self.player: int = state.player
        self.positions: tuple[Hand, ...] = state.positions
        self.memory: Memory = state.memory
        self._routes, self._pieces_to_win, self._by_piece = routes, pieces_to_win, by_piece
        self._captured_to = captured_to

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
            if player != self.player and self._has_enough_home(player):
                raise SetupError("A house rule can finish only the player who is moving.")
            self.tell(event(player, piece, start, end, by_piece=self._by_piece))

    def capture(self, player: int, piece: int) -> None:
        """Send a piece back as the mover's capture: off the board, or to `captured_to`."""
        if start := self._place_of(player, piece):
            end = self._way_back(player, start)
            self._put(player, piece, end)
            self.captured += ((player, piece),)
            self._told += (_captured(player, piece, start, end, self.player, self._by_piece),)

    def add_count(self, count: int, reason: str) -> None:
        """Give the mover `count` more steps, from 1 to 100, to play in this roll.

        `reason` is a word or two for the sentence, as in "earns 20 to play for the capture".
        """
        count = require_whole("A count", count, 1, LARGEST_COUNT)
        self._require_a_roll("add_count")
        is_home = self._has_come_home and self._has_enough_home(self.player)
        if not (self._ends_turn or self._is_finished or is_home):
            self.counts = tuple(sorted((*self.counts, count)))
            self.tell(CountEarned(self.player, count, reason))

    def roll_again(self, reason: str, *, on_square: str = "") -> None:
        """Give the mover another roll after this one. A roll earns at most one.

        `reason` is a word or two for the sentence, as in "rolls again for the lucky square".
        With the reason `"square"`, `on_square` can name it, in words such as "on a rosette".
        """
        self._require_a_roll("roll_again")
        if not self._earned_roll:
            self._earned_roll, self._earned_on_square = reason or "bonus", on_square

    def miss_turns(self, player: int, turns: int = 1, *, on_square: str = "") -> None:
        """Make a player miss 1 to 100 more turns. For the mover, this turn ends at once too.

        `on_square` names the square that is the cause, in words such as "on an inn".
        """
        self._place_of(player, 0)
        turns = require_whole("The turns to miss", turns, 1, MOST_MISSED_TURNS)
        owed = min(recalled(self.memory, MISSED_TURNS, player) + turns, MOST_MISSED_TURNS)
        self.memory = remembering(self.memory, MISSED_TURNS, player, owed)
        if player == self.player:
            self._ends_turn = True
        self.tell(MustMissTurns(player, turns, on_square=on_square))

    def ask(
        self, text: str, options: Options, *, player: int | None = None, data: Json = None
    ) -> None:
        """Stop the turn until a player has answered, and then have this rule's `answered` called.

        The move is played and followed up first. Then the questions are put one at a time, in the
        order of asking, while the rest of the roll and any extra roll wait. A question is put even
        if the turn is lost or `end_turn` asks it, but it is then too late to add a count or a roll.

        All questions lapse if the mover finishes, resigns or is skipped. One lapses if the player
        who is asked leaves. `steer` and `offer` have no outcome, and ask with `Move.asking`.

        Args:
            text: The question's words.
            options: The answers, such as `["buy", "leave"]`. A mapping gives each a weight, for
                when no person answers: `{"buy": 3, "leave": 1}`.
            player: Who must answer. By default, the mover.
            data: Any JSON of your own, which the `Question` and its event hand on.
        """
        self.tell(asking(self.player if player is None else player, 0, text, options, data))

    def finish(self) -> None:
        """Give the mover the next place. If the game goes on, their pieces not home leave it."""
        self._is_finished = True

    def draw(self) -> None:
        """End the game as it stands. If nobody has won yet, it is a draw."""
        self._is_drawn = True

    def tell(self, event: Event) -> None:
        """Add an event of your own to those of the move. To tell an `Asked` is to `ask`."""
        if not isinstance(event, Event):
            raise SetupError(f"{brief(event)} is not an event. Subclass boardrace.events.Event.")
        if type(event) is Asked:
            self._wait_for(event)
        else:
            self._told += (event,)

    def _wait_for(self, asked: Asked) -> None:
        raise NotImplementedError

    def _require_a_roll(self, method: str) -> None:
        if self.is_between_rolls and not self._ends_turn:
            raise SetupError(f"{method} needs a roll that is under way, and this is between rolls.")

    def _way_back(self, player: int, start: int) -> int:
        return way_back(self._routes[player], self._captured_to, start)

    def _has_finished(self) -> bool:
        """Once the mover has finished, no later rule takes that back."""
        if self._has_come_home and self._has_enough_home(self.player):
            self._is_finished = True
        return self._is_finished

    def _has_enough_home(self, player: int) -> bool:
        return self._routes[player].count_home(self.pieces(player)) >= self._pieces_to_win

    def _put(self, player: int, piece: int, end: int) -> None:
        self.positions = placed(self.positions, player, piece, end)
        self.moved += ((player, piece),)
        if end in self._routes[player].home:
            self._has_come_home = True

    def _place_of(self, player: int, piece: int) -> int:
        require_whole("player", player, 0, len(self.positions) - 1)
        if player in self.state.ranking or player in self.state.resigned:
            raise SetupError(f"Nothing can act on {name_of(player)}, who is out of the race.")
        hand = pieces_of(self.positions[player])
        return hand[require_whole("piece", piece, 0, len(hand) - 1)]

    def _require_place(self, player: int, end: int) -> int:
        places = self._routes[player].places
        if type(end) is int and end in places:
            return end
        return require_position("The place to send a piece to", end, places)


def way_back(route: Route, captured_to: int, start: int) -> int:
    """Where a capture leads. A piece that has not got past `captured_to` must not gain."""
    is_past = captured_to and (start < 0 or route.is_forward(captured_to, start))
    return captured_to if is_past else 0


@lru_cache(maxsize=8192)
def _captured(player: int, piece: int, start: int, end: int, by: int, by_piece: bool) -> Captured:
    return Captured(player, piece, start, end, by=by, by_piece=by_piece)


def require_position(what: str, value: object, places: frozenset[int]) -> int:
    if (at := as_whole(value)) is None or at not in places:
        require_whole(what, value, min(places), max(places))
        raise SetupError(f"{what} must be a position of the route, not {at}.")
    return at
