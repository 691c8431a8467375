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
