from types import SimpleNamespace

import pytest

from boardrace import Game, load, simulate
from boardrace.analysis import analyze
from boardrace.events import Answered, Rolled
from tests.counting import EndlessRoll, Pairs, Windfall, ludo_with
from tests.toy import Toy

QUIZ = load({"squares": 20, "special": {square: {"question": "7?"} for square in range(1, 20)}})


@pytest.mark.parametrize(
    "rules", [ludo_with(Windfall()), Pairs(), QUIZ], ids=["ludo", "pairs", "quiz"]
)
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


def test_a_quiz_takes_as_many_rolls_as_its_odds_say():
    result = simulate(QUIZ, players=1, games=1000, seed=1)
    assert result.mean_length == pytest.approx(analyze(QUIZ).expected_rolls, rel=0.05)


def test_the_last_rolls_question_is_answered_and_then_the_game_stops():
    result = simulate(QUIZ, games=1, seed=1, max_rolls=2)
    firsts = [type(step.events[0]) for step in result.game(0).replay()]
    assert (result.rolls, result.unfinished, firsts) == (2, 1, [Rolled, Answered] * 2)


def test_questions_that_never_end_leave_the_game_unfinished():
    class Pestering(Toy):
        def start(self, players=2):
            return SimpleNamespace(
                positions=(0, 0), player=0, winners=(), is_over=False, asked=True
            )

        def apply(self, state, move):
            return state

    result = simulate(Pestering(), games=1, seed=1)
    assert (result.rolls, result.unfinished) == (0, 1)
