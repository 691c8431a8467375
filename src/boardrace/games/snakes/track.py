from functools import lru_cache

from boardrace.core.die import Roll, total
from boardrace.core.events import Asked, Climbed, Entered, Event, LandedOn, Sent, Slid
from boardrace.core.move import Move
from boardrace.engine.outcome import walk_events
from boardrace.engine.referee import Option
from boardrace.games.snakes.config import SnakesConfig
from boardrace.games.snakes.special import destination_of

RIGHT, WRONG = "right", "wrong"


class Track:
    """Where a count or an answer takes a token, whatever the other tokens do.

    Attributes:
        leads_to: From each square with a jump, a `go_to` or a `move`, where that leads.
        questions: The squares on which a token waits for an answer.
    """

    by_piece = False

    def __init__(self, config: SnakesConfig) -> None:
        board = config.board
        self.last, self.special = board.squares, board.special
        self.places = range(self.last + 1)
        self._jumps = {**board.ladders, **board.snakes}
        ends = {square: destination_of(entry, square) for square, entry in self.special.items()}
        self.leads_to = self._jumps | {at: end for at, end in ends.items() if end is not None}
        self.questions = {
            at: entry.question for at, entry in self.special.items() if entry.question
        }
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

    def acts(self, square: int, answer: Roll = None) -> bool:
        """Whether a square's effect or jump happens, given the answer to any question on it."""
        if square not in self.questions:
            return True
        is_good = self.leads_to.get(square, square) > square or self.special[square].roll_again
        return bool(answer == (RIGHT if is_good else WRONG))

    def rest(self, square: int, answer: Roll = None) -> int:
        """Where a token that landed here is left. There is one step at most: nothing chains."""
        return self.leads_to.get(square, square) if self.acts(square, answer) else square

    def turns_missed(self, square: int, answer: Roll = None) -> int:
        """How many turns a token that landed here must miss."""
        special = self.special.get(square)
        return (special.miss_turns or 0) if special and self.acts(square, answer) else 0

    def rolls_again(self, square: int, answer: Roll = None) -> bool:
        """Whether landing here earns another roll."""
        special = self.special.get(square)
        return bool(special and special.roll_again and self.acts(square, answer))

    def end(self, square: int, count: int) -> int | None:
        """Where a count leaves the token, before any answer. `None` if it cannot move."""
        landing, against = self.landing(square, count)
        return None if against else self.rest(landing)

    def carried(self, player: int, square: int, end: int) -> tuple[Event, ...]:
        """The event of a jump or an effect that takes a token from `square` to `end`, if any."""
        if end == square:
            return ()
        kind = Sent if square not in self._jumps else Climbed if end > square else Slid
        return (kind(player, 0, square, end),)

    def _option(self, player: int, roll: Roll, counts: tuple[int, ...], start: int) -> Option:
        landing, against = self.landing(start, sum(counts) or total(roll))
        return Option(Move(player, roll, 0, start, self.rest(landing), counts=counts), against)

    def _events(self, player: int, start: int, count: int) -> tuple[Event, ...]:
        turn, (landing, _) = min(start + count, self.last), self.landing(start, count)
        path, back = range(start + 1, turn + 1), range(turn - 1, landing - 1, -1)
        events: list[Event] = (
            [Entered(player, 0, start, landing)]
            if self.awaits_entry(start)
            else [*walk_events(player, 0, start, tuple(path), tuple(back))]
        )
        if landing in self.special and (label := self.special[landing].label):
            events.append(LandedOn(player, landing, label))
        if question := self.questions.get(landing):
            events.append(Asked(player, landing, question))
        return (*events, *self.carried(player, landing, self.rest(landing)))
