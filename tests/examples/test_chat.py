import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import boardrace
from tests.support import ROOT, example, run

# With no texts, its first rolls are 6, then 1.
SECRET = "06" * 32


class Chat:
    def __init__(self, database):
        self.database, self.now, self.files, self.language = database, 0, {}, None
        self.handle = example("chat.py").handle

    def __call__(self, user, message, room="one"):
        text, self.files = self.handle(
            self.database, room, user, message, self.language, lambda: self.now
        )
        return text


@pytest.fixture
def say(tmp_path, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda size: SECRET)
    return Chat(tmp_path / "games.db")


def test_a_bad_start_is_refused_and_opens_no_file(say, tmp_path):
    assert "Say: new" in say("al", "roll")
    assert "Say: new" in say("al", "new")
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
    assert "not on the menu" in say("al", "pick 1-0-1")
    assert say("al", "roll").splitlines()[:2] == ["To play: 6", "pick 1-1-1: Bring piece 1 on."]
    assert "before rolling" in say("al", "roll")
    assert "Say: new" in say("al", "pick two")
    assert "not on the menu" in say("al", "pick 1-1-9")
    assert "al rolls 6" in run(
        sys.executable, ROOT / "examples/chat.py", say.database, "one", "al", "pick 1-1-2"
    )
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: say("cy", "roll", "two'"), range(4)))
    assert replies.count("It is di's turn.") == 2  # The 6 earns a second roll, and no third.


def test_a_slow_player_is_skipped_and_their_menu_is_good_no_more(say):
    say("al", "new ludo al bo")
    say.now = 59
    assert "pick 1-1-1" in say("al", "roll")
    assert say("bo", "skip") == "al still has time."
    say.now = 60
    assert "It is bo's turn." in say("bo", "skip")
    assert say("al", "skip") == "bo still has time."
    while "pick" not in say("al", "roll"):
        if "pick" in say("bo", "roll"):
            say.now += 60
            say("al", "skip")
    assert "out of date" in say("al", "pick 1-1-1")


def test_a_menu_of_the_last_game_is_no_good_in_the_next(say):
    say("al", "new ludo al bo")
    assert "pick 1-1-1" in say("al", "roll")
    say("bo", "quit")
    say("al", "new ludo al bo")
    assert "pick 2-1-1" in say("al", "roll")
    assert say("al", "pick 1-1-1") == "That is not on the menu."


def test_a_game_with_a_quitter_and_bots_ends_with_dice_that_verify(say):
    told = [say("al", "new ludo al bo cy"), say("cy", "quit"), say("al", "bot")]
    assert "no seat" in say("al", "roll")
    assert SECRET not in "".join(told)
    secret = re.search(r"verify game.json (\w+)", say("bo", "bot"))[1]
    save, published = say.files["game.json"], re.search(r"commitment: (\w+)", told[0])[1]
    assert secret.encode() not in save
    assert boardrace.verify_dice(save, secret, commitment=published) > 50
    assert boardrace.Game.from_json(save, spectator=True).state.winners in [(0,), (1,)]
    assert "rolls first" in say("al", "new ludo al bo")


def test_the_terminal_keeps_each_finished_game_in_a_file_of_its_own(say, tmp_path):
    for names in ("al bo", "al cy"):
        say("al", f"new ludo {names}")
        run(sys.executable, ROOT / "examples/chat.py", say.database, "one", "al", "quit")
    saves = [(tmp_path / f"games.db-{name}.json").read_text() for name in ("game", "game-2")]
    games = [boardrace.Game.from_json(save, spectator=True) for save in saves]
    assert [game.metadata["names"][1] for game in games] == ["bo", "cy"]


@pytest.mark.parametrize("preset", ["parcheesi", "yut-nori"])
def test_any_game_is_played_from_its_menus_in_the_readers_language(say, preset):
    say.language, reply, picks = "es", say("al", f"new {preset} al bo"), 0
    say("bo", "bot")
    for _ in range(12):
        offered = re.findall(r"(pick \S+): .*ficha", reply)
        reply, picks = say("al", offered[-1] if offered else "roll"), picks + bool(offered)
        assert re.search("ficha|al saca", reply)
    assert picks


def test_the_board_is_a_png(say):
    say("al", "new snakes-and-ladders al bo")
    say("anyone", "board")
    assert say.files["board.png"].startswith(b"\x89PNG")
