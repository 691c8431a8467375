import pytest

from boardrace import Game, simulate
from boardrace.events import Rolled
from tests.counting import EndlessRoll, Pairs, Windfall, ludo_with


@pytest.mark.parametrize("rules", [ludo_with(Windfall()), Pairs()], ids=["ludo", "pairs"])
def test_rolls_are_throws_and_a_seed_gives_the_game_that_game_gives(rules):
    result = simulate(rules, games=1, seed=3)
    played = result.game(0)
    game, throws = Game(rules, seed=played.seed), 0
    for move in played.history:
        assert game.roll() == move.roll
        throws += sum(isinstance(event, Rolled) for event in game.play(move))
    assert game.state.is_over
    assert result.rolls == throws < len(game.history)
    assert dict(result.lengths) == {throws: 1}


def test_the_last_roll_is_played_out():
    result = simulate(Pairs(), games=1, seed=1, max_rolls=2)
    assert (result.rolls, result.unfinished, len(result.game(0).history)) == (2, 1, 4)


def test_a_roll_that_never_ends_leaves_the_game_unfinished():
    result = simulate(EndlessRoll(), games=1, seed=1)
    assert (result.rolls, result.unfinished) == (1, 1)
