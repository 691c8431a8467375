"""All that has happened in a game, which `Game` adds to, and saves are made from."""

import copy
from collections.abc import Callable, Iterator
from typing import Any, Generic, NamedTuple, Self

from boardrace.core.dice import GeneratorDice, Script, Thrower
from boardrace.core.die import Die, Roll, as_die, spoken
from boardrace.core.errors import IllegalMove, SetupError, with_facts
from boardrace.core.numbers import as_whole
from boardrace.core.ruleset import M, Ruleset, S, game_over
from boardrace.core.text import brief
from boardrace.play.rolls import RollLog
from boardrace.play.steps import Leave, require_leaves, state_after


class Throw(NamedTuple):
    number: int
    die: Die
    roll: Roll
    by_hand: bool


class Record(Generic[S, M]):
    """The actions so far, the pending roll and the undone actions. It trusts the moves it is given.

    An action is a move or a `Leave`.

    A throw is a roll that came from the dice or was passed in. A roll that goes on is pending for
    each of its moves, and is one throw.
    """

    def __init__(self, rules: Ruleset[S, M], start: S, thrower: Thrower) -> None:
        self.rules, self.rolls = rules, RollLog(thrower)
        self._needs_roll: Callable[[S], bool] = getattr(rules, "needs_roll", None) or _always
        self.start = self.state = start
        self.actions: list[M | Leave] = []
        # The state before each of the first actions. Only `undo` fills it: states are most of the
        # memory that a game could take.
        self._earlier = [start]
        # How the first actions are written in a save, and where they lead, for the next save.
        self.save_entries: list[str] = []
        self.saved_state = start
        self.metadata: dict[str, Any] = {}
        self.goes_on = not (self._needs_roll(start) or start.is_over)
        self.pending: Roll | None = self._only_roll(start) if self.goes_on else None
        # How many throws there have been, a pending one included.
        self.throws = 0
        # Whether `roll` has given the pending roll. It gives any once, so that plain loops go on.
        self._is_shown = False
        # What `legal_moves` gave for the pending roll, once it has been asked.
        self.listed: tuple[M, ...] | None = None
        # The next to redo is last.
        self.undone: list[M | Leave] = []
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
        # The last state has no action yet, but may have a throw pending.
        pairs = zip(whole.states(), [*whole.actions, None], strict=True)
        asking = [state for state, action in pairs if self._spends_a_throw(state, action)]
        del asking[whole.throws :]
        seen, by_hand = self.rolls.seen, self.rolls.by_hand
        return [
            Throw(number, as_die(self.rules.die(state)), seen[number], number in by_hand)
            for number, state in enumerate(asking)
        ]

    def states(self) -> Iterator[S]:
        """The state before each action, and after the last."""
        yield (state := self.start)
        for action in self.actions:
            yield (state := state_after(self.rules, state, action))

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
            raise self._already_rolled("rolling")
        if value is not None:
            self._take(value)
        elif self.pending is None:
            die = self.rules.die(self.state)
            if type(die) is not Die:
                die = as_die(die)
            if self.throws < len(self.rolls.seen):
                self.pending = self._throw_again(die)
            else:
                self.pending = self.rolls.throw(die, self.throws)
            self.throws += 1
            if self.undone:  # They began with a skip or a resignation that came before any throw.
                self.undone.clear()
        self._is_shown = True
        return self.pending

    def add(self, move: M) -> None:
        """Play a legal move. `undone` is left for the caller to keep or forget."""
        after = self.rules.apply(self.state, move)
        if self._needs_roll(after) or after.is_over:
            self.pending, self.goes_on = None, False
        else:
            self.pending, self.goes_on = self._only_roll(after), True
        self.state, self.listed, self._is_shown = after, None, False
        self.actions.append(move)

    def leaving(self, player: object, skips: bool = False) -> Leave:
        """The action by which `player` would resign now, or the turn would be skipped."""
        before = self.state
        require_leaves(self.rules, before)
        if before.is_over:
            raise game_over()
        thrown = None if self.goes_on else self.pending
        if skips:
            return Leave(None, thrown)
        players = len(before.positions)
        if (number := as_whole(player)) is None or number not in range(players):
            sentence = f"There is no player {brief(player)}: they are numbered 0 to {players - 1}."
            raise IllegalMove("no_such_player", sentence, players=players)
        after = state_after(self.rules, before, Leave(number))
        if after.is_over or before.player == number or before.player != after.player:
            return Leave(number, thrown)
        if self.rules.die(after) == self.rules.die(before):
            return Leave(number, is_aside=True)
        if thrown is not None:  # It could be neither kept nor fairly thrown again.
            raise self._already_rolled("a resignation that changes the die")
        return Leave(number)

    def leave(self, action: Leave) -> None:
        """As `add`, for what `leaving` gave."""
        after = state_after(self.rules, self.state, action)
        if not action.is_aside:
            goes_on = not (self._needs_roll(after) or after.is_over)
            self.pending = self._only_roll(after) if goes_on else None
            self.goes_on, self._is_shown = goes_on, False
        self.state, self.listed = after, None
        self.actions.append(action)

    def undo(self) -> M | Leave:
        earlier = self._earlier
        for action in self.actions[len(earlier) - 1 : -1]:
            earlier.append(state_after(self.rules, earlier[-1], action))
        thrown = None if self.goes_on else self.pending
        if not self.undone:
            self.waiting, self._throws_before_undo = thrown, self.throws
        self.undone.append(action := self.actions.pop())
        del earlier[len(self.actions) + 1 :]
        self.state, self.listed, self._is_shown = earlier[-1], None, False
        if len(self.save_entries) > len(self.actions):
            self.save_entries.pop()
            self.saved_state = self.state
        if isinstance(action, Leave) and action.is_aside:
            return action
        if thrown is not None:
            self.throws -= 1
        self.goes_on = not self._needs_roll(self.state)
        if self.goes_on:
            self.pending = self._only_roll(self.state)
        elif self._spends_a_throw(self.state, action):
            self.pending = self.rolls.seen[self.throws - 1]
        else:
            self.pending = None
        return action

    def redo(self) -> None:
        if isinstance(action := self.undone[-1], Leave):
            self.leave(action)
        else:
            self.add(action)
        self.undone.pop()
        if self.pending is None and self._was_thrown_here():
            self.pending = self.rolls.seen[self.throws]
            self.throws += 1
        self._is_shown = not (self.undone or self.goes_on or self.pending is None)

    def copy(self) -> Self:
        other = copy.copy(self)
        other.rolls, other.metadata = self.rolls.copy(), copy.deepcopy(self.metadata)
        other.actions, other._earlier = self.actions[:], self._earlier[:]
        other.undone, other.save_entries = self.undone[:], self.save_entries[:]
        return other

    def _spends_a_throw(self, state: S, action: object) -> bool:
        return action.roll is not None if isinstance(action, Leave) else self._needs_roll(state)

    def _was_thrown_here(self) -> bool:
        """Whether the die had been thrown in this state, before the undo."""
        for action in reversed(self.undone):
            if not (isinstance(action, Leave) and action.is_aside):
                return self._spends_a_throw(self.state, action)
        return self.waiting is not None

    def _already_rolled(self, before: str) -> IllegalMove:
        sentence = f"Play the {spoken(self.pending)} before {before}."
        return IllegalMove("already_rolled", sentence, player=self.state.player, roll=self.pending)

    def _throw_again(self, die: Die) -> Roll:
        """The throw whose number was seen before an undo."""
        seen = self.rolls.seen[:]
        self._bring_forward(die)
        try:
            return self.rolls.throw(die, self.throws)
        except IllegalMove:
            self.rolls.seen = seen
            raise

    def _bring_forward(self, die: Die) -> None:
        """Keep the throws of another die, such as a question's, for when that die comes again.

        Dice that go by the throw's number need no such care, as they repeat themselves.
        """
        seen, number = self.rolls.seen, self.throws
        if number < len(seen) and isinstance(self.rolls.thrower, GeneratorDice | Script):
            fitting = next((at for at in range(number, len(seen)) if seen[at] in die), None)
            # With none that fits, a copy holds the place until the new throw replaces it.
            seen.insert(number, seen[number] if fitting is None else seen.pop(fitting))

    def _take(self, value: Roll) -> None:
        """A physical die's roll: a new throw, or the correction of one that undo brought back."""
        die = as_die(self.rules.die(self.state))
        try:
            given = die.check(value)
        except IllegalMove as error:
            if not self.goes_on:
                raise with_facts(error, player=self.state.player, rolls=tuple(die)) from None
            sentence = f"The roll of {self.pending} goes on, so it cannot be {brief(value)}."
            raise IllegalMove(
                "bad_roll", sentence, player=self.state.player, rolls=tuple(die)
            ) from None
        if self.pending is None:
            self._bring_forward(die)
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
