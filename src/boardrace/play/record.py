"""All that has happened in a game, which `Game` adds to, and saves are made from."""

import copy
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, Self

import attrs

from boardrace.core.die import Die, Roll, as_die, spoken
from boardrace.core.errors import IllegalMove, SetupError, with_facts
from boardrace.core.events import Event, NextTurn
from boardrace.core.json_values import Json, frozen_json
from boardrace.core.numbers import as_whole
from boardrace.core.question import RIGHT, WRONG, no_such_answer, question_in
from boardrace.core.ruleset import M, Ruleset, S, game_over
from boardrace.core.turns import no_such_player
from boardrace.dice.throwers import Thrower
from boardrace.engine.engine import Engine
from boardrace.languages.sentences import say
from boardrace.languages.text import brief
from boardrace.play.deck import Deck, cards_of, key_for, told_with_card
from boardrace.play.rolls import Rolls
from boardrace.play.steps import Act, require_leaves, result_of, state_after


class Undone(NamedTuple):
    """An action that was undone, and how the game stood just then. `redo` goes back there."""

    action: Any
    state: Any
    pending: Roll | None
    throws: int


class Record(Generic[S, M]):
    """The actions so far, the pending roll and the undone actions. It trusts the moves it is given.

    An action is a move or an `Act`. A roll that goes on is pending for each of its moves, and is
    thrown only for the first.
    """

    def __init__(self, rules: Ruleset[S, M], start: S, thrower: Thrower) -> None:
        self.rules, self.start, self.rolls = rules, start, Rolls(thrower)
        self.needs_roll: Callable[[S], bool] = getattr(rules, "needs_roll", None) or _always
        methods = (getattr(type(rules), name, None) for name in ("apply", "events"))
        self._tells_as_it_plays = tuple(methods) == (Engine.apply, Engine.events)
        self.actions: list[M | Act] = []
        self.undone: list[Undone] = []  # The next to redo is last.
        self.metadata: dict[str, Any] = {}
        self.revision = 0
        # The state before each of the first actions. Only `undo` fills it: states are most of the
        # memory that a game could take.
        self._earlier = [start]
        # How the first actions are written in a save, and where they lead, for the next save.
        self.save_entries: list[str] = []
        self.saved_state = start
        self._go_to(start)
        self.deck: Deck | None = None
        if cards_of(rules):
            self.shuffle(key_for(self.rolls.seed))

    def shuffle(self, key: int) -> None:
        """Set the order of the bank's cards, before anything is played."""
        self.deck = Deck(cards_of(self.rules), key)
        self.state = self.deck.draw_for(self.start, 0)

    def dealt(self, state: S, steps: int) -> S:
        """A state as the rules gave it after this many steps, with any card that was drawn."""
        return self.deck.dealt(state, steps) if self.deck else state

    def step(self, before: S, action: M | Act, steps: int) -> tuple[S, tuple[Event, ...]]:
        """What an action that has been done led to. With it, `steps` have been taken."""
        after, events = result_of(self.rules, before, action)
        after = self.dealt(after, steps)
        return after, told_with_card(events, after)

    def _go_to(self, state: S) -> None:
        """Stand at `state`, with nothing thrown there yet."""
        is_roll_done = self.needs_roll(state) or state.is_over
        self.pending: Roll | None = None if is_roll_done else self._only_roll(state)
        self.state = state
        # What `legal_moves` gave for the pending roll, once it has been asked.
        self.listed: tuple[M, ...] | None = None

    @property
    def die(self) -> Die:
        return as_die(self.rules.die(self.state))

    @property
    def thrown(self) -> Roll | None:
        """The pending roll, unless it goes on from an earlier move."""
        return None if self.goes_on else self.pending

    @property
    def goes_on(self) -> bool:
        return self.pending is not None and not self.needs_roll(self.state)

    def legal_moves(self) -> tuple[M, ...]:
        if self.listed is None:
            if self.pending is None:
                return ()
            self.listed = self.rules.legal_moves(self.state, self.pending)
        return self.listed

    def roll(self, value: object = None) -> Roll:
        if self.state.is_over:
            raise game_over()
        if self.thrown is not None and not self.undone:
            raise self._already_rolled(say("Play the {roll} before rolling."), self.thrown)
        if value is not None:
            return self._take(value if _is_a_verdict(value) else self._marked(value))
        if self.pending is None:
            self.pending = self.rolls.throw(as_die(self.rules.die(self.state)), self.state)
            self.undone.clear()
            self.revision += 1
        return self.pending

    def answer(self, value: Roll | None) -> None:
        """A person's answer takes the place of one that is pending, such as undo brings back."""
        if value is not None:
            self._take(self._marked(value))
        elif self.pending is None:
            self.roll()

    def _marked(self, value: object) -> object:
        question = question_in(self.state)
        return self.deck.mark(question, value) if self.deck and question else value

    def play(self, move: M) -> None:
        self._go_to(self.rules.apply(self.state, move))
        self._add(move)

    def play_and_tell(self, move: M) -> tuple[Event, ...]:
        if not self._tells_as_it_plays:
            events = self.rules.events(self.state, move)
            self.play(move)
            return told_with_card(events, self.state) if self.deck else events
        after, events = self.rules._apply_and_tell(self.state, move)  # type: ignore[attr-defined]
        self._go_to(after)
        self._add(move)
        return told_with_card(events, self.state) if self.deck else tuple(events)

    def try_act(self, name: str, *given: object) -> tuple[Act, S, tuple[Event, ...]]:
        """The act as it would be done now, the state after it, and its events. Nothing changes."""
        before = self.state
        if name in ("skip", "resign"):
            require_leaves(self.rules, before)
        if before.is_over:
            raise game_over()
        act = Act(name, _arguments_of(name, given, len(before.positions)))
        after, events = result_of(self.rules, before, act)
        return self._with_dice(act, after, events), after, events

    def _with_dice(self, act: Act, after: S, events: Sequence[Event]) -> Act:
        """The act, with what it does to the dice."""
        before = self.state
        if after.is_over:
            return attrs.evolve(act, roll=self.thrown)
        changes_die = self.rules.die(after) != self.rules.die(before)
        if self._ends_the_turn(act, after, events) or _lapses(before, after):
            passes_over = changes_die and self.pending is None
            return attrs.evolve(act, roll=self.thrown, passes_over=passes_over)
        if changes_die and self.thrown is not None:  # It can be neither kept nor thrown again.
            raise self._already_rolled(
                say("Play the {roll} first, as that would change the die."), self.thrown
            )
        return attrs.evolve(act, is_aside=not changes_die)

    def _ends_the_turn(self, act: Act, after: S, events: Sequence[Event]) -> bool:
        """The same player may have the next turn too."""
        if act.name == "skip" or after.player != self.state.player:
            return True
        if act.name == "resign":
            return act.arguments == (self.state.player,)
        return any(type(event) is NextTurn for event in events)

    def act(self, action: Act, after: S) -> None:
        """Do what `try_act` gave."""
        before, die = self.state, self.die
        if action.is_aside:
            self.state, self.listed = after, None
        else:
            self._go_to(after)
        if action.passes_over:
            self.rolls.pass_over(die, before)
        self._add(action)

    def _add(self, action: M | Act) -> None:
        self.actions.append(action)
        self.undone.clear()
        self.revision += 1
        if self.deck:
            self.state = self.deck.draw_for(self.state, len(self.actions))

    def undo(self) -> M | Act:
        before, action = self._state_before_last(), self.actions.pop()
        before = self.dealt(before, len(self.actions))
        self.revision += 1
        self.undone.append(Undone(action, self.state, self.pending, self.rolls.count))
        if len(self.save_entries) > len(self.actions):
            self.save_entries.pop()
            self.saved_state = before
        if isinstance(action, Act) and action.is_aside:
            self.state, self.listed = before, None
            return action
        if self.thrown is not None:
            self.rolls.take_back(self.thrown, self.die, self.state)
        self._go_to(before)
        if isinstance(action, Act) and action.passes_over:
            self.rolls.take_back(None, self.die, before)
        if self.pending is None:
            self.pending = action.roll
        return action

    def redo(self) -> None:
        action, self.state, self.pending, throws = self.undone.pop()
        self.actions.append(action)
        self.revision += 1
        self.rolls.redo_to(throws)
        self.listed = None

    def copy(self) -> Self:
        other = copy.copy(self)
        other.rolls, other.metadata = self.rolls.copy(), copy.deepcopy(self.metadata)
        other.actions, other._earlier = self.actions[:], self._earlier[:]
        other.undone, other.save_entries = self.undone[:], self.save_entries[:]
        other.deck = self.deck and Deck(self.deck.cards, self.deck.key, self.deck.drawn_at)
        return other

    def _state_before_last(self) -> S:
        earlier = self._earlier
        for action in self.actions[len(earlier) - 1 : -1]:
            earlier.append(state_after(self.rules, earlier[-1], action))
        del earlier[len(self.actions) :]
        return earlier[-1]

    def _take(self, value: object) -> Roll:
        """A physical die's roll: a new throw, or the correction of one that undo brought back."""
        die = self.die
        try:
            given = die.check(value)
        except IllegalMove as error:
            refusal = error
            if self.goes_on:
                sentence = say(
                    "The roll of {roll} goes on, so it cannot be {other}.",
                    roll=self.pending,
                    other=brief(value),
                )
                refusal = IllegalMove("bad_roll", sentence)
            elif getattr(self.state, "asked", False):
                refusal = no_such_answer(value, die, self.state.player)
            raise with_facts(refusal, player=self.state.player, rolls=tuple(die)) from None
        if given == self.pending:
            return given
        if self.pending is None:
            self.rolls.pass_over(die, self.state)
        self.rolls.mark_by_hand()
        self.pending, self.listed = given, None
        self.undone.clear()
        self.revision += 1
        return given

    def _only_roll(self, state: S) -> Roll:
        roll, *others = as_die(self.rules.die(state))
        if others:
            raise SetupError(
                "When needs_roll is false, the die must have one outcome. "
                f"It has {len(others) + 1} in {brief(state)}."
            )
        return roll

    def _already_rolled(self, message: str, roll: Roll) -> IllegalMove:
        sentence = say(message, roll=spoken(roll))
        return IllegalMove("already_rolled", sentence, player=self.state.player, roll=roll)


def _is_a_verdict(value: object) -> bool:
    return isinstance(value, str) and value in (RIGHT, WRONG)


def _lapses(before: object, after: object) -> bool:
    """Whether the question that was put is put no longer. Its answer, if pending, goes with it."""
    question = question_in(before)
    return question is not None and question_in(after) is not question


def _arguments_of(name: str, given: Sequence[object], players: int) -> tuple[Json, ...]:
    """As a save will give them back."""
    if name == "resign":
        return (_require_player(given[0], players),)
    if name == "hand":
        rule, value, player = given
        return frozen_json(rule, "rule"), frozen_json(value, "value"), _whole("player", player)
    return tuple(map(_whole, ("player", "piece", "end"), given))


def _whole(name: str, value: object) -> int:
    if (number := as_whole(value)) is None:
        raise SetupError(f"{name} must be a whole number, not {brief(value)}.")
    return number


def _require_player(player: object, players: int) -> int:
    if (number := as_whole(player)) is None or number not in range(players):
        raise no_such_player(player, players)
    return number


def _always(state: object) -> bool:
    return True
