"""A player's name may come from a stranger."""

import pytest

import boardrace
from boardrace import Game, IllegalMove
from boardrace.events import NextTurn, name_of

NAMES = ["Ada\x1b[2J\nBo wins.", "Bo\r\u2028\u202e\ud83d\x9b"]
SAFE = [r"Ada\x1b[2J Bo wins.", r"Bo \u202e\ud83d\x9b"]


@pytest.mark.parametrize("language", [None, "es"])
@pytest.mark.parametrize("preset", ["ludo-quick", "game-of-the-goose", "chutes-and-ladders"])
def test_no_event_passes_on_an_escape_code_or_a_new_line(preset, language):
    game = Game(boardrace.load(preset), 2, seed=1)
    while not game.state.is_over:
        game.roll()
        for event in game.play(game.legal_moves[0]):
            told = event.describe(NAMES, language)
            assert told.isprintable()
            assert told == event.describe(SAFE, language)


def test_nor_does_a_refusal():
    refusal = IllegalMove("blocked", "{by} stops {player}.", player=0, by=1)
    assert refusal.describe(NAMES) == f"{SAFE[1]} stops {SAFE[0]}."


@pytest.mark.parametrize("name", ["Zoë O'Neil", "\u0645\u06cc\u200c\u0646\u0627", "👩\u200d🚀"])
def test_an_ordinary_name_is_left_alone(name):
    assert name_of(0, [name]) == name


def test_a_name_that_is_ours_is_still_translated():
    assert NextTurn(0).describe([name_of(0)], "es") == NextTurn(0).describe(language="es")
