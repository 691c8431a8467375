"""The part of a ruleset that both built-in games share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, Generic, TypeVar

import attrs

from boardrace.core.die import Die, Roll, certain, is_doubles
from boardrace.core.errors import IllegalMove
from boardrace.core.events import (
    CountEarned,
    CountsLost,
    CountSpent,
    Event,
    Rolled,
)
from boardrace.core.move import Move
from boardrace.core.ruleset import game_over, require_legal
from boardrace.core.turns import Turns
from boardrace.engine import leaving, refusals
from boardrace.engine.house_rule import HouseRule
from boardrace.engine.outcome import Course, Outcome
from boardrace.engine.referee import Option, Referee, check_options
from boardrace.engine.settling import closing_events, forfeit, settle
from boardrace.engine.state import RaceState

R = TypeVar("R", bound=RaceState[Any])


class Latest:
    """The last answers given, since the next call usually needs them again.

    Each is one value that stays true for ever, so threads may overwrite each other's.
    """

    __slots__ = ("listed", "told")

    def __init__(self) -> None:
        # A state and its legal moves, which `apply` then need not check.
        self.listed: tuple[object, tuple[Move, ...]] = None, ()
        # A move that `events` has played, between its two states.
        self.told: tuple[object, Move | None, Any] = None, None, None


class Race(ABC, Generic[R]):
    """A board says what each piece could do, and house rules say the rest."""

    config: Any = None

    def __init__(
        self, die: Die, turns: Turns, course: Course, house_rules: Sequence[HouseRule]
    ) -> None:
        check_options(self.config)
        self._die, self._turns, self._course = die, turns, course
        self._referee = Referee(house_rules)
        self._latest = Latest()

    def needs_roll(self, state: R) -> bool:
        """Whether the dice are to be thrown. False while a roll has counts left to play."""
        # A wrapper that forwards what it lacks may ask with a state of its own.
        return not getattr(state, "counts", ())

    def die(self, state: R) -> Die:
        """Each roll with its exact probability. While a roll goes on, it is the only one."""
        return certain(state.roll) if state.counts else self._die

    def legal_moves(self, state: R, roll: Roll) -> tuple[Move, ...]:
        """The pieces' moves, in order of piece and then count; or else a pass, or the forfeit.

        Raises:
            IllegalMove: The die cannot show `roll`.
        """
        try:
            roll = self.die(state).check(roll)
            if state.is_over:
                return ()
            if (state.sixes or state.roll) and (forced := self._forced(state, roll)):
                moves = [forced]
            else:
                moves = self._referee.permitted(self, state, self._options(state, roll))
                if self._referee.prefers:
                    moves, _ = self._referee.preferred(self, state, moves)
        except (AttributeError, IndexError, TypeError):
            self.validate(state)  # Says so, if the cause is a state of another game.
            raise
        listed = tuple(moves) or passing(state.player, roll)
        self._latest.listed = state, listed
        return listed

    def apply(self, state: R, move: Move) -> R:
        """The state after `move`.

        Raises:
            IllegalMove: `move` is not legal in `state`.
        """
        listed_in, listed = self._latest.listed
        if listed_in is state:
            for legal in listed:
                if legal is move:
                    return self._after(state, move)
        told_in, told, after = self._latest.told
        if told is move and told_in is state:
            return after  # type: ignore[no-any-return]
        return self._after(state, require_legal(self, state, move))

    def events(self, state: R, move: Move) -> tuple[Event, ...]:
        """What `move` does, in order.

        Raises:
            IllegalMove: `move` is not legal in `state`.
        """
        listed_in, listed = self._latest.listed
        for legal in listed:
            if legal is move and listed_in is state:
                break
        else:
            move = require_legal(self, state, move)
        if self._is_plain(state, move):
            after = self._after(state, move)
            done = self._pass_events if move.piece is None else self._walk_events
            closing = self._turns.events(state, after, move.roll)
            events = (_rolled(move.player, move.roll), *done(state, move), *closing)
        else:
            outcome, after = self._play(state, move)
            closing = (*closing_events(self._turns, outcome, after, self._why_six),)
            events = (*self._move_events(outcome), *closing)
        # Without the listing, `apply` goes on to find that this move has been played already.
        self._latest.listed, self._latest.told = (None, ()), (state, move, after)
        return events

    def why_not(
        self, state: R, roll: Roll, piece: int = 0, *, count: int | None = None
    ) -> IllegalMove | None:
        """The error that moving `piece` would raise, or `None` if it can move.

        Args:
            state: The position.
            roll: The roll to be played.
            piece: Which of the mover's pieces.
            count: Ask about this one count, where the roll has several.

        Raises:
            IllegalMove: The die cannot show `roll`.
        """
        legal = self.legal_moves(state, roll)
        if not legal:
            return game_over()
        return refusals.refusal(self, self._referee, state, legal, piece, count)

    def resign(self, state: R, player: int) -> R:
        """The state after `player` leaves the game, in or out of turn, with any partner.

        Raises:
            IllegalMove: The game is over, or this player is not racing in it.
        """
        after: R = leaving.resign(self, self._turns, self._course, state, player)[0]
        return after

    def resign_events(self, state: R, player: int) -> tuple[Event, ...]:
        """What `resign` does, in order. It raises as `resign` does."""
        return leaving.resign(self, self._turns, self._course, state, player)[1]

    def skip(self, state: R) -> R:
        """The state after the current turn is ended, with whatever was left of it.

        Raises:
            IllegalMove: The game is over.
        """
        after: R = leaving.skip(self, self._turns, self._course, self._referee, state)[0]
        return after

    def skip_events(self, state: R) -> tuple[Event, ...]:
        """What `skip` does, in order. It raises as `skip` does."""
        return leaving.skip(self, self._turns, self._course, self._referee, state)[1]

    @abstractmethod
    def start(self, players: int | None = None) -> R: ...

    @abstractmethod
    def validate(self, state: R) -> None: ...

    @abstractmethod
    def _options(self, state: R, roll: Roll) -> Iterable[Option | None]:
        """What each piece could do with each count. `None` stands for a piece that is home."""

    @abstractmethod
    def _move_piece(self, outcome: Outcome) -> None:
        """Do what the board alone says of a piece's move."""

    @abstractmethod
    def _walk_events(self, state: R, move: Move) -> Iterable[Event]:
        """How the piece got to where it landed."""

    @abstractmethod
    def _is_plain(self, state: R, move: Move) -> bool:
        """Whether a move is only a walk or a pass, as most are, and so can do without `_play`."""

    def _forced(self, state: R, roll: Roll) -> Move | None:
        """The one move of a roll in which no house rule has a say. It is never a turn's first."""
        is_third_six = self._turns.must_forfeit(state, roll)
        return Move(state.player, roll, forfeit=True) if is_third_six else None

    def _counts(self, state: R, roll: Roll) -> tuple[int, ...]:
        """What there is to spend, for a game whose moves can name their counts."""
        return state.counts

    def _roll_events(self, state: R, roll: Roll) -> list[Event]:
        return [_rolled(state.player, roll)]

    def _pass_events(self, state: R, move: Move) -> Iterable[Event]:
        passed = refusals.passed(self, self._referee, state, self._options(state, move.roll))
        return (passed, CountsLost(move.player, state.counts)) if state.counts else (passed,)

    def _move_events(self, outcome: Outcome) -> list[Event]:
        state, move = outcome.state, outcome.move
        events = self._roll_events(state, move.roll) if self.needs_roll(state) else []
        if move.piece is not None:
            if move.counts:
                events.append(CountSpent(move.player, move.piece, move.counts))
            events += self._walk_events(state, move)
        elif not move.forfeit:
            events += self._pass_events(state, move)
        events += outcome._told
        for arrival in self._arrival_events(outcome):
            # A count that the arrival earned is told after it.
            is_rewarded = type(last := events[-1]) is CountEarned and last.reason == "home"
            events.insert(len(events) - is_rewarded, arrival)
        return events

    def _why_six(self, roll: Roll) -> str | None:
        if roll not in self._turns.extra_roll_on:
            return None
        return "doubles" if is_doubles(roll) and self.config.rules.extra_roll_on_doubles else "six"

    def _arrival_events(self, outcome: Outcome) -> Iterable[Event]:
        return ()

    def _after(self, state: R, move: Move) -> R:
        """The state after a move that is known to be legal. A game may know a quicker way."""
        return self._play(state, move)[1]

    def _play(self, state: R, move: Move) -> tuple[Outcome, R]:
        outcome = Outcome(state, move, self._course)
        if state.earned_roll:
            outcome.roll_again(state.earned_roll)
        if move.forfeit:
            forfeit(outcome, self.config.rules.three_sixes)
        elif move.piece is not None:
            if move.counts or state.counts:
                outcome.counts = _less(self._counts(state, move.roll), move.counts)
            self._move_piece(outcome)
        if not outcome._waiting:
            for follow in self._referee.follows:
                follow(self, outcome)
        return outcome, settle(self, self._turns, self._referee.end_turns, outcome)

    # A ruleset is a value, and its config is the whole of it.

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other.config == self.config

    def __hash__(self) -> int:
        return hash(self.config)

    def __repr__(self) -> str:
        return f"{type(self).__name__}(config={self.config!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.config,)

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_") and (name != "config" or self.config is not None):
            raise attrs.exceptions.FrozenInstanceError
        super().__setattr__(name, value)


@lru_cache(maxsize=4096)
def passing(player: int, roll: Roll) -> tuple[Move]:
    return (Move(player, roll),)


_rolled = lru_cache(maxsize=4096)(Rolled)


def _less(counts: tuple[int, ...], spent: tuple[int, ...]) -> tuple[int, ...]:
    left = list(counts)
    for count in spent:
        left.remove(count)
    return tuple(left)
