import json
import random

import pytest

import boardrace
from boardrace import Game
from boardrace.events import Rolled
from tests.support import LUDO, play_on

ludo = boardrace.load(LUDO)


@pytest.mark.parametrize("dice", [{"dice": boardrace.FairDice()}, {"seed": 1}, {"dice": [6] * 9}])
def test_a_spectator_sees_the_whole_game_and_can_neither_roll_nor_save(dice):
    game = Game(ludo, metadata={"names": ["Ana", "Ben"]}, **dice)
    play_on(game, 8)
    seen = Game.from_json(game.to_json(), spectator=True)
    assert (seen.state, seen.metadata, seen.revision) == (game.state, game.metadata, game.revision)
    assert list(seen.replay()) == list(game.replay())
    with pytest.raises(boardrace.IllegalMove, match="spectator"):
        seen.roll()
    with pytest.raises(boardrace.SaveError, match="without its dice"):
        seen.to_json()


def test_a_save_with_fair_dice_says_how_to_look_at_it():
    dice = boardrace.FairDice()
    save = Game(ludo, dice=dice).to_json()
    with pytest.raises(boardrace.SaveError, match="spectator=True"):
        Game.from_json(save)
    with pytest.raises(boardrace.SetupError, match="one or the other"):
        Game.from_json(save, dice=dice, spectator=True)


def test_a_replay_has_the_rolls_that_were_skipped_or_given_up():
    game = Game(ludo, 3, dice=[6, 4])
    game.roll()
    game.skip()
    game.roll()
    game.resign(2)  # Not the mover's, whose roll stays.
    game.resign(1)
    events = [event for step in game.replay() for event in step.events]
    assert [event for event in events if type(event) is Rolled] == [Rolled(0, 6), Rolled(1, 4)]


ASKING = {n: {"question": "Capital of Peru?", "answer": "Lima", "move": 1} for n in range(1, 20, 2)}
QUIZZES = [{"squares": 60, "special": ASKING}, {"game": "race", "special": ASKING}]
SECRET = "ab" * 32
DICE = [
    dict,
    lambda: {"seed": 424242},
    lambda: {"seed": "class 4b"},
    lambda: {"dice": boardrace.FairDice(SECRET)},
    lambda: {"dice": random.Random(1)},
]


@pytest.mark.parametrize("config", QUIZZES)
@pytest.mark.parametrize("dice", DICE)
def test_a_save_for_spectators_replays_with_no_seed_no_answer_and_no_roll_to_come(config, dice):
    game = Game(rules := boardrace.load(config), **dice())
    play_on(game, 8)
    for _ in range(3):
        game.undo()
    save = game.to_json(spectator=True)
    assert [json.loads(save)[key] for key in ("seed", "undone", "ahead")] == [None, [], []]
    assert "Peru" in save
    assert "Lima" not in save
    assert "Lima" in game.to_json()
    for options in ({}, {"spectator": True}, {"rules": rules}):
        seen = Game.from_json(save, **options)
        assert (seen.seed, seen.state, seen.pending_roll) == (None, game.state, game.pending_roll)
        assert list(seen.replay()) == list(game.replay())
        with pytest.raises(boardrace.SaveError, match="without its dice"):
            seen.to_json()


def test_a_spectator_can_pass_a_save_on_to_spectators_and_fair_dice_are_still_checked():
    game = Game(boardrace.load(QUIZZES[0]), dice=boardrace.FairDice(SECRET))
    play_on(game, 8)
    assert boardrace.verify_dice(game.to_json(spectator=True), SECRET) == 8
    save = Game.from_json(game.to_json(), spectator=True).to_json(spectator=True)
    assert "Lima" not in save
    assert Game.from_json(save).state == game.state


def test_the_game_inside_a_wrapper_loses_its_answers_too():
    class Wrapper:
        def __init__(self, inner):
            self.inner = inner

        def __getattr__(self, name):
            return getattr(self.inner, name)

    game = Game(rules := Wrapper(boardrace.load(QUIZZES[0])))
    play_on(game, 4)
    save = game.to_json(spectator=True)
    assert ("Peru" in save, "Lima" in save) == (True, False)
    assert Game.from_json(save, rules=rules).state == game.state
