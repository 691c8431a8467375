"""All that has happened in a game, which `Game` adds to, and saves are made from."""

import copy
from collections.abc import Callable
from typing import Generic, NamedTuple, Self

from boardrace.core.dice import Thrower
from boardrace.core.die import Die, Roll, as_die
from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.ruleset import M, Ruleset, S, game_over
from boardrace.core.text import brief
from boardrace.play.rolls import RollLog


class Throw(NamedTuple):
    number: int
    die: Die
    roll: Roll
    by_hand: bool


class Record(Generic[S, M]):
    """The moves so far, the pending roll and the undone moves. It trusts the moves it is given.

    A throw is a roll that came from the dice or was passed in. A roll that goes on is pending for
    each of its moves, and is one throw.
    """

    def __init__(self, rules: Ruleset[S, M], start: S, thrower: Thrower) -> None:
        self.rules, self.rolls = rules, RollLog(thrower)
        self._needs_roll: Callable[[S], bool] = getattr(rules, "needs_roll", None) or _always
        self.state, self.states = start, [start]
        self.moves: list[M] = []
        # How the first moves are written in a save, kept so that the next save need not redo it.
        self.save_entries: list[str] = []
        self.goes_on = not (self._needs_roll(start) or start.is_over)
        self.pending: Roll | None = self._only_roll(start) if self.goes_on else None
        # How many throws there have been, a pending one included.
        self.throws = 0
        # Whether `roll` has given the pending roll. It gives any once, so that plain loops go on.
        self._is_shown = False
        # What `legal_moves` gave for the pending roll, once it has been asked.
        self.listed: tuple[M, ...] | None = None
        # The next to redo is last.
        self.undone: list[M] = []
        # While moves are undone: the throw that was pending after them, and `throws` as it was.
        self.waiting: Roll | None = None
        self._throws_before_undo = 0

    @property
    def ahead(self) -> list[Roll]:
        """The throws that were seen before an undo, and belong to no move that can be redone."""
        return self.rolls.seen[self._throws_before_undo if self.undone else self.throws :]

    def throws_made(self) -> list[Throw]:
        """Each throw with its die, but for those `ahead`, which belong to no position."""
        whole = self.copy()
        while whole.undone:
            whole.redo()
        asking = [state for state in whole.states if self._needs_roll(state)][: whole.throws]
        seen, by_hand = self.rolls.seen, self.rolls.by_hand
        return [
            Throw(number, as_die(self.rules.die(state)), seen[number], number in by_hand)
            for number, state in enumerate(asking)
        ]

    def legal_moves(self) -> tuple[M, ...]:
        if self.listed is None:
            if self.pending is None:
                return ()
            self.listed = self.rules.legal_moves(self.state, self.pending)
        return self.listed

    def roll(self, value: Roll | None = None) -> Roll:
        if self.state.is_over:
            raise game_over()
        if self._is_shown:
            raise IllegalMove("already_rolled", f"Play the {self.pending} before rolling.")
        if value is not None:
            self._take(value)
        elif self.pending is None:
            die = self.rules.die(self.state)
            self.pending = self.rolls.throw(die if type(die) is Die else as_die(die), self.throws)
            self.throws += 1
        self._is_shown = True
        return self.pending

    def add(self, move: M) -> None:
        """Play a legal move. `undone` is left for the caller to keep or forget."""
        after = self.rules.apply(self.state, move)
        goes_on = not (self._needs_roll(after) or after.is_over)
        self.pending, self.goes_on = self._only_roll(after) if goes_on else None, goes_on
        self.state, self.listed, self._is_shown = after, None, False
        self.states.append(after)
        self.moves.append(move)

    def undo(self) -> M:
        thrown = None if self.goes_on else self.pending
        if not self.undone:
            self.waiting, self._throws_before_undo = thrown, self.throws
        if thrown is not None:
            self.throws -= 1
        self.states.pop()
        move = self.moves.pop()
        self.undone.append(move)
        del self.save_entries[len(self.moves) :]
        self.state, self.listed, self._is_shown = self.states[-1], None, False
        self.goes_on = not self._needs_roll(self.state)
        if self.goes_on:
            self.pending = self._only_roll(self.state)
        else:
            self.pending = self.rolls.seen[self.throws - 1]
        return move

    def redo(self) -> None:
        self.add(self.undone[-1])
        self.undone.pop()
        if not self.goes_on and (self.undone or self.waiting is not None):
            self.pending, self._is_shown = self.rolls.seen[self.throws], not self.undone
            self.throws += 1

    def copy(self) -> Self:
        other = copy.copy(self)
        other.rolls, other.states, other.moves = self.rolls.copy(), self.states[:], self.moves[:]
        other.undone, other.save_entries = self.undone[:], self.save_entries[:]
        return other

    def _take(self, value: Roll) -> None:
        """A physical die's roll: a new throw, or the correction of one that undo brought back."""
        try:
            given = as_die(self.rules.die(self.state)).check(value)
        except IllegalMove:
            if not self.goes_on:
                raise
            raise IllegalMove(
                "bad_roll", f"The roll of {self.pending} goes on, so it cannot be {brief(value)}."
            ) from None
        if self.pending is None:
            self.throws += 1
        if given != self.pending:
            self.rolls.take(self.throws - 1, given)
            self.pending, self.listed = given, None
            self.undone.clear()

    def _only_roll(self, state: S) -> Roll:
        roll, *others = as_die(self.rules.die(state))
        if others:
            raise SetupError(
                "When needs_roll is false, the die must have one outcome. "
                f"It has {len(others) + 1} in {brief(state)}."
            )
        return roll


def _always(state: object) -> bool:
    return True
