import copy
import random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import boardrace
from boardrace import Game, IllegalMove, SetupError
from tests.support import LUDO, SNAKES, play_on, tables
from tests.toy import Toy

ludo = boardrace.load(LUDO)


def refused(game, call, *args):
    before = game.to_json()
    with pytest.raises(IllegalMove) as error:
        call(*args)
    assert game.to_json() == before
    return error.value.reason


def test_acting_out_of_order_changes_nothing():
    game = Game(ludo, seed=1)
    six = ludo.legal_moves(game.state, 6)[0]
    assert refused(game, game.play, six) == "not_rolled"
    assert refused(game, game.roll, 7) == "bad_roll"
    assert refused(game, game.undo) == "nothing_to_undo"
    assert refused(game, game.redo) == "nothing_to_redo"
    game.roll(2)
    assert refused(game, game.roll) == "already_rolled"
    assert refused(game, game.play, six) == "wrong_roll"
    play_on(game)
    assert refused(game, game.roll) == refused(game, game.play, six) == "game_over"


def test_a_preset_name_is_not_a_ruleset():
    with pytest.raises(SetupError, match="boardrace.load"):
        Game("ludo")


def test_undo_and_redo_go_to_any_depth():
    game = Game(ludo, 4, dice=random.SystemRandom())
    play_on(game)
    end, history = game.state, game.history
    assert [game.undo() for _ in history] == list(reversed(history))
    assert game.state == ludo.start(4)
    while game.can_redo:
        game.redo()
    assert (game.state, game.history) == (end, history)


def test_a_plain_loop_goes_on_after_an_undo_with_the_same_roll():
    game = Game(ludo, dice=[3, 4, 5])
    play_on(game, 2)
    game.undo()
    assert game.roll() == game.roll() == game.pending_roll == 4
    assert game.can_redo


def test_a_mistyped_physical_roll_can_be_corrected_after_an_undo():
    game = Game(ludo, seed=1)
    game.roll(3)
    game.play(game.legal_moves[0])
    game.undo()
    assert (game.roll(6), game.can_redo) == (6, False)
    assert Game.from_json(game.to_json()).pending_roll == 6


def test_a_copy_goes_its_own_way():
    game = Game(ludo, seed=1)
    play_on(game, 5)
    rolls = play_on(copy.copy(game), 5)
    assert len(game.history) == 5
    assert play_on(game, 5) == rolls


class AnyOrder(RuleBasedStateMachine):
    """Rolls, moves, undos and saves in any order, against a plain model."""

    # Each resume loads the config again, which with bump searches every number of players.
    @initialize(table=tables(SNAKES, max_players=3) | tables(LUDO), seeded=st.booleans())
    def begin(self, table, seeded):
        self.rules, players, seed = table
        self.dice = None if seeded else random.Random(seed)
        self.game = Game(self.rules, players, seed=seed if seeded else None, dice=self.dice)
        self.states, self.shown, self.undone = [self.game.state], [], []

    @precondition(lambda self: self.game.pending_roll is None and not self.game.state.is_over)
    @rule(by_hand=st.booleans())
    def roll(self, by_hand):
        is_new = len(self.shown) <= self.throws()
        roll = self.game.roll(max(self.rules.die(self.game.state)) if by_hand and is_new else None)
        self.shown += [roll] * is_new

    @precondition(lambda self: self.game.legal_moves)
    @rule(choice=st.integers(0, 7))
    def play(self, choice):
        move = self.game.legal_moves[choice % len(self.game.legal_moves)]
        assert self.game.play(move) == self.rules.events(self.states[-1], move)
        self.states.append(self.rules.apply(self.states[-1], move))
        self.undone = []

    @precondition(lambda self: self.game.can_undo)
    @rule()
    def undo(self):
        self.game.undo()
        self.undone.append(self.states.pop())

    @precondition(lambda self: self.undone)
    @rule()
    def redo(self):
        self.game.redo()
        self.states.append(self.undone.pop())

    @rule()
    def save_and_resume(self):
        text = self.game.to_json()
        self.game = Game.from_json(text, dice=self.dice)
        assert self.game.to_json() == text

    @invariant()
    def the_state_is_the_models(self):
        assert (self.game.state, self.game.can_redo) == (self.states[-1], bool(self.undone))

    @invariant()
    def undo_never_rerolls(self):
        throw = self.throws() - (not self.rules.needs_roll(self.game.state))
        assert self.game.pending_roll in (None, *self.shown[throw:][:1])

    def throws(self):
        return sum(map(self.rules.needs_roll, self.states[:-1]))


AnyOrder.TestCase.settings = settings(stateful_step_count=60)
TestAnyOrder = AnyOrder.TestCase


def test_saving_after_each_move_does_not_replay_the_game():
    applied = []

    class Counting(Toy):
        def apply(self, state, move):
            applied.append(move)
            return super().apply(state, move)

    game = Game(Counting(), dice=[1] * 20)
    for _ in range(20):
        play_on(game, 1)
        applied.clear()
        game.to_json()
        assert len(applied) <= 1


def test_an_earlier_save_leaves_no_trace_in_a_later_one():
    def other_choice(save_first):
        game = Game(Toy(), dice=[3, 3, 2])
        play_on(game, 2)
        if save_first:
            game.to_json()
        twin = copy.copy(game)
        game.undo()
        game.play(game.legal_moves[0])
        return game.to_json(), twin.to_json()

    changed, unchanged = other_choice(save_first=True)
    assert (changed, unchanged) == other_choice(save_first=False)
    assert changed != unchanged


def test_a_wrapper_is_asked_each_thing_once_for_a_move():
    asked = []

    class Wrapper:
        def __getattr__(self, name):
            method = getattr(ludo, name)
            return lambda *args: asked.append(name) or method(*args)

    game = Game(Wrapper(), dice=[6, 6])
    for own_copy in (lambda move: move, copy.copy):
        asked.clear()
        game.roll()
        game.play(own_copy(game.legal_moves[len(game.legal_moves) - 1]))
        assert asked == ["die", "legal_moves", "events", "apply", "needs_roll"]
