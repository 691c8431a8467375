from xml.etree import ElementTree

import pytest

import boardrace
from tests.support import roll_through


def words(rules, state, **options):
    picture = ElementTree.fromstring(rules.to_svg(state, names=["Ana", "<Ben>"], **options))
    return " ".join(" ".join(picture.itertext()).split())


@pytest.mark.parametrize("preset", ["ludo", "snakes-and-ladders", "royal-game-of-ur"])
def test_a_picture_shows_the_turn_and_the_roll_when_asked(preset):
    rules = boardrace.load(preset)
    state = roll_through(rules, rules.start(), 2)
    assert "turn" not in words(rules, state)
    assert "It is <Ben>'s turn." in words(rules, state, turn=True)
    assert "<Ben> has rolled 3." in words(rules, state, roll=3)
    assert "Ahora juega <Ben>." in words(rules, state, turn=True, language="es")
    with pytest.raises(boardrace.SetupError, match="needs a state"):
        rules.to_svg(turn=True)


def test_it_shows_a_bonus_that_is_owed_and_not_the_old_roll():
    rules = boardrace.load("parchis")
    state = roll_through(rules, rules.setup([(6, 0, 0, 0), (43, 0, 0, 0)]), 3)
    assert "Ana has 20 left to play." in words(rules, state, roll=3)


def test_it_shows_kept_throws_before_and_after_the_next_one():
    rules = boardrace.load("yut-nori")
    state = roll_through(rules, rules.start(), 4)
    assert "It is Ana's turn. Ana keeps the 4." in words(rules, state, turn=True)
    assert "Ana has rolled 2. Ana keeps the 4." in words(rules, state, roll=2)


@pytest.mark.parametrize("roll", [7, "six", (1, 2), 2.5])
def test_a_roll_that_the_die_cannot_show_is_refused(roll):
    rules = boardrace.load("ludo")
    with pytest.raises(boardrace.SetupError, match="roll: "):
        rules.to_svg(rules.start(), roll=roll)


def test_it_shows_the_winner_of_a_game_that_is_over():
    rules = boardrace.load("snakes-and-ladders")
    assert "Ana wins." in words(rules, roll_through(rules, rules.setup([99, 0]), 1), turn=True)


@pytest.mark.parametrize("preset", ["parchis", "parcheesi"])
def test_the_board_of_68_squares_has_their_numbers(preset):
    shown = {
        text.strip() for text in ElementTree.fromstring(boardrace.load(preset).to_svg()).itertext()
    }
    assert {text for text in shown if text.isdigit()} == set(map(str, range(1, 69)))
