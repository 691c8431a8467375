"""Questions, missed turns and doubles in the terminal."""

from pathlib import Path

import pytest

import boardrace
from boardrace import Game

QUESTION = "What is 7 x 8?"
BOARD = {
    "squares": 20,
    "ladders": {3: 16},
    "special": {3: {"question": QUESTION}, 4: {"label": "Rain", "miss_turns": 1}},
}


def save(*rolls, pending=None, **rules):
    game = Game(boardrace.load(BOARD | rules), seed=1)
    for roll in rolls:
        game.roll(roll)
        game.play(game.legal_moves[0])
    if pending:
        game.roll(pending)
    Path("game.json").write_text(game.to_json())


def positions():
    return Game.from_json(Path("game.json").read_text()).state.positions


@pytest.fixture
def play(cli):
    return lambda keys, *more: cli("play", "--save", "game.json", *more, keys=keys).stdout


@pytest.mark.parametrize(("keys", "square"), [("ry", 16), ("rN", 3), ("rr \nxy", 16)])
def test_only_y_or_n_answers(play, keys, square):
    save(pending=3)
    assert play(keys).count(QUESTION) == 1
    assert positions() == (square, 0)


def test_a_resumed_game_asks_again(play):
    save(3)
    assert QUESTION in play("y")
    assert positions() == (16, 0)


def test_an_answer_that_was_saved_unplayed_stands(play):
    save(3, pending="right")
    play("")
    assert positions() == (16, 0)


@pytest.mark.parametrize("sittings", [["yun"], ["yu", "n"], ["y", "u", "n"], ["yuurn"]])
def test_an_undone_answer_can_be_changed(play, sittings):
    save(3)
    assert "".join(map(play, sittings)).count(QUESTION) > 1
    game = Game.from_json(Path("game.json").read_text())
    assert [move.roll for move in game.history] == [3, "wrong"]


def test_undo_at_a_question_takes_back_the_roll(play):
    save(3)
    play("u")
    assert positions() == (0, 0)


def test_bots_draw_their_answers(play):
    save(3)
    told = play("", "--auto")
    assert told.count("Player 1 is right") + told.count("Player 1 is wrong") > 0
    assert "Y or N" not in told
    assert " wins" in told


def test_replay_stops_at_the_question(cli):
    save(3)
    told = cli("replay", "game.json").stdout
    assert f"A question for Player 1: {QUESTION}" in told.splitlines()
    assert told.endswith("Player 1 is to answer.\nPosition: 3/0 1 roll=3 asked=1\n")


def test_a_label_and_a_missed_turn_are_told(cli):
    save(4, 1)
    told = cli("replay", "game.json").stdout
    assert "lands on 4: Rain. Player 1" in told
    assert "Player 1 must miss a turn." in told
    assert "Player 1 misses this turn." in told
    assert told.endswith("Player 2 is to roll.\nPosition: 4/1 2\n")


def test_doubles_show_both_dice(play):
    save(pending=(1, 1), die="2d6", extra_roll_on_doubles=True)
    told = play("r")
    assert "rolls 1 and 1" in told
    assert "rolls again" in told


def test_a_save_that_starts_on_a_question_shows_it(cli, play):
    save(3)
    asked = Game.from_json(Path("game.json").read_text())
    Path("game.json").write_text(Game(asked.rules, state=asked.state, seed=1).to_json())
    assert QUESTION in cli("replay", "game.json").stdout
    assert QUESTION in play("y")


@pytest.mark.parametrize(
    ("keys", "shown", "square"), [("", 0, 3), (" ", 1, 3), (" y", 1, 16), ("y", 1, 16)]
)
def test_the_answer_is_shown_once_the_player_has_tried(play, keys, shown, square):
    save(3, special={3: {"question": QUESTION, "answer": "fifty\x1bsix"}})
    assert play(keys).count(r"The answer: fifty\x1bsix") == shown
    assert positions() == (square, 0)


def test_a_bot_gives_no_answer_away(play):
    save(3, special={3: {"question": QUESTION, "answer": "fifty-six"}})
    assert "fifty-six" not in play("", "--auto")


@pytest.mark.parametrize("is_right", [True, False])
def test_a_choice_from_a_bank_is_picked_by_letter_and_marked(play, is_right):
    card = {"question": QUESTION, "answer": "56", "choices": ["56", "\x1b[2J54"]}
    save(3, special={}, questions=[card])
    options = Game.from_json(Path("game.json").read_text()).state.question.options
    shown = play("y12" + "aB"[(options[0] == "56") != is_right])
    assert f"  {'AB'[options.index('56')]}  56\n" in shown
    assert shown.count("Pick one of A, B.") == 3
    assert "\x1b[2J" not in shown
    assert ('The right answer is "56".' in shown) != is_right
    assert positions() == (16 if is_right else 3, 0)


def test_a_card_with_no_choices_is_answered_aloud(play):
    save(3, special={}, questions=[[QUESTION, "56"]])
    assert "The answer: 56" in play(" y")
    assert positions() == (16, 0)
