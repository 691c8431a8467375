"""One roll that feeds several moves, in a `Game` and its saves."""

import copy
import json
import random
from fractions import Fraction
from pathlib import Path

import pytest

from boardrace import Game, IllegalMove, SaveError, SetupError
from boardrace.testing import ScriptedDice
from tests.play.long_rolls import Pairs, tipped_ludo, tipped_snakes
from tests.support import play_on
from tests.toy import Toy, rolls_of

snakes = tipped_snakes()
every_game = pytest.mark.parametrize("rules", [snakes, tipped_ludo(), Pairs()], ids=type)


def mid_roll(**options):
    game = Game(snakes, **options or {"seed": 1})
    game.roll(None if options else 3)
    game.play(game.legal_moves[0])
    assert game.state.counts == (2, 10)
    return game


def throws(game):
    """Play to the end with the plainest loop, and return the rolls that needed the dice."""
    rolls = []
    while not game.state.is_over:
        is_thrown = game.rules.needs_roll(game.state)
        assert (game.pending_roll is None) == is_thrown
        rolls += [game.roll()] * is_thrown
        game.play(game.legal_moves[-1])
    assert len(rolls) < len(game.history)
    return rolls


@every_game
def test_roll_n_of_a_seed_is_the_nth_throw(rules):
    rolls, die = throws(Game(rules, seed=5)), rules.die(rules.start())
    assert rolls == rolls_of(die, len(rolls), seed=5)


def test_a_generator_is_drawn_from_once_for_each_throw():
    rolls, same = throws(Game(snakes, dice=random.Random(5))), random.Random(5)
    assert rolls == [same.randrange(6) + 1 for _ in rolls]


def test_a_script_holds_only_the_throws():
    dice = ScriptedDice([3, 1])
    game = mid_roll(dice=dice)
    assert play_on(game, 2) == [3, 3]
    assert (game.pending_roll, dice.remaining) == (None, (1,))


def test_roll_changes_nothing_while_a_roll_goes_on():
    game = mid_roll()
    before = game.to_json()
    with pytest.raises(IllegalMove, match="roll of 3 goes on, so it cannot be 4") as error:
        game.roll(4)
    assert error.value.reason == "bad_roll"
    assert (game.roll(3), game.roll(), game.roll()) == (3, 3, 3)
    assert game.to_json() == before


def test_a_physical_roll_is_corrected_at_its_first_move():
    game = mid_roll()
    play_on(game, 1)
    game.undo()
    with pytest.raises(IllegalMove, match="goes on"):
        game.roll(4)
    game.undo()
    assert (game.roll(4), game.can_redo, game.legal_moves[0].roll) == (4, False, 4)


def test_rolls_passed_in_are_saved_by_the_number_of_their_throw():
    game = mid_roll()
    play_on(game, 2)
    game.roll(5)
    assert json.loads(game.to_json())["by_hand"] == [0, 1]
    assert Game.from_json(game.to_json(), rules=snakes).pending_roll == 5


def test_undo_keeps_the_throws_when_another_choice_makes_fewer_moves():
    rules = tipped_ludo()
    game = Game(rules, state=rules.setup(((1, 54, 57, 57), (0, 0, 0, 0))), dice=[3, 5, 4])
    game.roll()
    game.play(game.legal_moves[0])
    game.play(game.legal_moves[0])
    assert play_on(game, 3) == [3, 5, 4]
    while game.can_undo:
        game.undo()
    game.play(game.legal_moves[1])
    game = Game.from_json(game.to_json(), dice=[], rules=rules)
    assert play_on(game, 4) == [3, 3, 5, 4]


def test_a_game_can_start_in_the_middle_of_a_roll():
    game = Game(snakes, state=mid_roll().state, seed=7)
    assert game.pending_roll == Game.from_json(game.to_json(), rules=snakes).pending_roll == 3
    assert play_on(game, 3) == [3, 3, Game(snakes, seed=7).roll()]


def test_a_copy_made_in_the_middle_of_a_roll_goes_its_own_way():
    game = mid_roll()
    before, rolls = game.to_json(), play_on(copy.copy(game), 6)
    assert (game.to_json(), play_on(game, 6)) == (before, rolls)


@pytest.mark.parametrize("pending", [None, 4])
def test_a_save_must_name_the_roll_that_goes_on(pending):
    with pytest.raises(SaveError, match="pending: it is not the roll that goes on"):
        Game.from_json(
            json.dumps(json.loads(mid_roll().to_json()) | {"pending": pending}), rules=snakes
        )


def test_a_roll_that_goes_on_must_be_certain():
    class Unsure(Pairs):
        def die(self, state):
            return super().die(self.start())

    game = Game(Unsure(), seed=1)
    game.roll()
    with pytest.raises(SetupError, match="must have one outcome"):
        game.play(game.legal_moves[0])
    assert game.history == ()


def test_a_one_faced_die_with_no_needs_roll_is_a_throw_as_it_was_in_the_first_release():
    class OneFaced(Toy):
        def die(self, state):
            return {1: Fraction(1)} if state.positions[state.player] % 2 else super().die(state)

    text = Path(__file__).with_name("one-faced-0.1.0.json").read_text()
    game = Game.from_json(text, rules=OneFaced())
    assert json.loads(game.to_json())["history"] == json.loads(text)["history"]
    assert any(move.start % 2 for move in game.history)


@every_game
@pytest.mark.parametrize("seeded", [True, False])
def test_no_order_of_undo_redo_and_saving_changes_a_throw(rules, seeded):
    rng = random.Random(3)
    dice = None if seeded else random.Random(4)
    game = Game(rules, seed=4 if seeded else None, dice=dice)
    states, undone, shown = [game.state], [], {}
    for action in rng.choices(["go", "undo", "redo", "save"], [16, 5, 4, 1], k=600):
        if action == "undo" and game.can_undo:
            game.undo()
            undone.append(states.pop())
        elif action == "redo" and undone:
            game.redo()
            states.append(undone.pop())
        elif action == "save":
            text = game.to_json()
            game = Game.from_json(text, dice=dice, rules=rules)
            assert game.to_json() == text
        elif game.legal_moves:
            game.play(move := rng.choice(game.legal_moves))
            states, undone = [*states, rules.apply(states[-1], move)], []
        elif not game.state.is_over:
            is_new = sum(map(rules.needs_roll, states)) not in shown
            game.roll(rng.choice([None, *rules.die(game.state)]) if is_new else None)
        assert (game.state, game.can_redo) == (states[-1], bool(undone))
        assert game.pending_roll is not None or rules.needs_roll(game.state)
        if game.pending_roll is not None:
            throw = sum(map(rules.needs_roll, states))
            assert shown.setdefault(throw, game.pending_roll) == game.pending_roll
            assert game.legal_moves == rules.legal_moves(game.state, game.pending_roll)
    assert len(shown) < len(states)
