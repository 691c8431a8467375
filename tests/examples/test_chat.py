import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import boardrace
from boardrace.events import Captured
from tests.support import ROOT, example, run

# With no texts, its first rolls are 6, then 1.
SECRET = "06" * 32


class Chat:
    def __init__(self, database):
        self.database, self.now, self.files = database, 0, {}
        self.handle = example("chat.py").handle

    def __call__(self, user, message, room="one"):
        text, self.files = self.handle(self.database, room, user, message, lambda: self.now)
        return text


@pytest.fixture
def say(tmp_path, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda size: SECRET)
    return Chat(tmp_path / "games.db")


def test_a_bad_start_is_refused_and_opens_no_file(say, tmp_path):
    assert "Say: new" in say("al", "roll")
    (board := tmp_path / "board.toml").write_text("squares = 30")
    assert "is not a preset" in say("al", f"new {board} al bo")
    assert "not 5" in say("al", "new ludo a b c d e")
    assert "not 0" in say("al", "new ludo")
    assert "name of their own" in say("al", "new ludo al al")
    assert "Say: new" in say("al", "board")


def test_rooms_and_seats_are_kept_apart_between_messages(say):
    say("al", "new ludo al bo")
    say("cy", "new snakes-and-ladders cy di", "two'")
    assert say("bo", "roll") == "It is al's turn."
    assert "no seat" in say("cy", "quit")
    assert "still going on" in say("cy", "new ludo cy di")
    assert "Roll the die" in say("al", "move 1")
    assert "one of 1, 2, 3, 4" in say("al", "roll")
    assert "before rolling" in say("al", "roll")
    assert "before the first roll" in say("bo", "luck late")
    assert "Say: new" in say("al", "move two")
    assert "piece" in say("al", "move 9")
    assert "al rolls 6" in run(
        sys.executable, ROOT / "examples/chat.py", say.database, "one", "al", "move 2"
    )
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: say("cy", "roll", "two'"), range(4)))
    assert replies.count("It is di's turn.") == 2  # The 6 earns a second roll, and no third.


def test_a_slow_player_is_skipped_and_their_roll_is_spent(say):
    say("al", "new ludo al bo")
    say.now = 59
    say("al", "roll")
    assert say("bo", "skip") == "al still has time."
    say.now = 60
    assert "It is bo's turn." in say("bo", "skip")
    assert say("al", "skip") == "bo still has time."
    assert "bo rolls 1" in say("bo", "roll")
    assert "Rolls verified: 2." in say("al", "quit")


def test_a_game_with_a_quitter_and_bots_ends_with_figures_and_dice_that_verify(say):
    told = [say("al", "new ludo al bo cy"), say("bo", "luck a black cat"), say("cy", "quit")]
    told += [say("al", "bot")]
    assert "no seat" in say("al", "roll")
    assert SECRET not in "".join(told)
    end = say("bo", "bot")
    save, secret = say.files["game.json"], re.search(r"verify game.json (\w+)", end)[1]
    assert secret.encode() not in save
    published = re.search(r"commitment: (\w+)", told[0])[1]
    rolls = boardrace.verify_dice(save, secret, commitment=published, texts=["bo: a black cat"])
    figures = re.findall(r"(\w+): rolls (\d+), captures (\d+)", end)
    assert figures[2] == ("cy", "0", "0")
    assert sum(int(row[1]) for row in figures) == rolls > 50
    game = boardrace.Game.from_json(save, dice=boardrace.FairDice(secret))
    events = [event for step in game.replay() for event in step.events]
    assert int(figures[0][2]) == sum(type(event) is Captured and event.by == 0 for event in events)
    assert "rolls first" in say("al", "new ludo al bo")


def test_with_two_dice_a_player_names_the_count(say):
    say("al", "new parcheesi al bo")
    mover, reply, counted = "al", "", 0
    for _ in range(30):
        if offered := re.search(r"one of (\d)", reply):
            reply = say(mover, f"move {offered[1]}")
            if count := re.search(r"which count to play: (\d+)", reply):
                reply = say(mover, f"move {offered[1]} {count[1]}")
                assert f"plays the {count[1]}" in reply
                counted += 1
        else:
            reply = say(mover, "roll")
        mover = re.findall(r"It is (\w+)'s turn", f"It is {mover}'s turn {reply}")[-1]
    assert counted


def test_the_board_is_a_png_if_the_server_can_draw(say, monkeypatch):
    say("al", "new snakes-and-ladders al bo")
    say("anyone", "board")
    assert say.files["board.png"].startswith(b"\x89PNG")

    def without_the_extra(*args, **options):
        raise boardrace.MissingExtra("print")

    monkeypatch.setattr(boardrace, "to_png", without_the_extra)
    assert "cannot draw" in say("al", "board")
