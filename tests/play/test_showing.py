"""`print(game)`, and a game in a notebook."""

import boardrace
from boardrace import Game
from tests.asking import at_the_toll
from tests.support import play_on
from tests.toy import Toy


def test_a_game_prints_its_board_and_the_turn_or_the_roll():
    game = Game(boardrace.load("ludo"), 2, dice=[4])
    board = game.rules.to_text(game.state)
    assert str(game) == f"{board}\nA is Player 1, B is Player 2.\nIt is Player 1's turn."
    game.roll()
    assert str(game).endswith("\nPlayer 1 has rolled 4.")
    assert "Player 1 has rolled 4." in game._repr_svg_()
    assert "\n" not in repr(game)


def test_a_question_is_shown_with_who_is_asked_and_stays_text():
    game = at_the_toll(text="Stay\x1b?", refusal="{no}\x1b")
    assert str(game).splitlines()[-2:] == [
        r"A question for Player 2: Stay\x1b? (yes / {no}\x1b)",
        "Player 2 is to answer.",
    ]
    assert "Player 2 is to answer." in game._repr_svg_()


def test_it_is_in_the_language_of_the_look():
    game = Game(boardrace.load({"squares": 12, "look": {"language": "es"}}))
    turn = str(game).splitlines()[-1]
    assert turn.startswith("Ahora juega")
    assert turn in game._repr_svg_()


def test_a_game_with_no_board_lists_its_positions_and_has_no_picture():
    game = Game(Toy(), seed=1)
    assert str(game) == "A  0\nB  0\nA is Player 1, B is Player 2.\nIt is Player 1's turn."
    assert game._repr_svg_() is None
    play_on(game)
    assert f"Player {game.state.winners[0] + 1} wins." in str(game)


def test_a_picture_that_takes_no_options_is_still_shown():
    class Drawn(Toy):
        def to_svg(self, state=None):
            return f"<svg>{state.positions}</svg>"

    assert Game(Drawn())._repr_svg_() == "<svg>(0, 0)</svg>"
