from pathlib import Path

import pytest

import boardrace

SECRET = "ab" * 32


@pytest.fixture
def game(cli):
    (dice := boardrace.FairDice(SECRET)).add_text("Ada")
    game = boardrace.Game(boardrace.load("ludo"), dice=dice)
    game.roll()
    game.play(game.legal_moves[0])
    Path("game.json").write_text(game.to_json())
    return game


def test_verify_says_what_it_checked_and_what_it_trusted(cli, game):
    assert "the save's own" in cli("verify", "game.json", SECRET).stdout
    published = boardrace.FairDice(SECRET).commitment
    result = cli("verify", "game.json", SECRET, "--commitment", published, "--text", "Ada")
    assert result.stdout == "Every roll fits the secret: 1 checked.\n"


def test_a_failed_check_has_status_1(cli, game):
    assert (
        "published" in cli("verify", "game.json", SECRET, "--commitment", "0" * 64, code=1).stderr
    )
    assert "'Bo'" in cli("verify", "game.json", SECRET, "--text", "Bo", code=1).stderr
    game.roll(6)
    Path("game.json").write_text(game.to_json())
    assert "Roll 2 is 6, and was given by hand" in cli("verify", "game.json", SECRET, code=1).stderr


def test_bad_input_has_status_2(cli, game):
    assert "64 hexadecimal digits" in cli("verify", "game.json", "abc", code=2).stderr
    assert "lost.json" in cli("verify", "lost.json", SECRET, code=2).stderr
    Path("game.json").write_text("{")
    assert "cut short" in cli("verify", "game.json", SECRET, code=2).stderr


def test_the_save_can_be_shown_without_the_secret_but_not_played(cli, game):
    assert " rolls " in cli("replay", "game.json").stdout
    assert "<svg" in cli("draw", "game.json").stdout
    assert "only their secret" in cli("play", "--save", "game.json", code=2).stderr
