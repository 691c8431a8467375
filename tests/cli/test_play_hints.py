import re
from pathlib import Path

import pytest

import boardrace
from boardrace import Game
from boardrace.analysis import analyze
from boardrace.bots import hints
from tests.support import LUDO


def shown(cli, preset, positions, roll, keys):
    rules = boardrace.load(preset)
    game = Game(rules, state=rules.setup(positions), seed=1)
    if roll:
        game.roll(roll)
    Path("game.json").write_text(game.to_json())
    return game, cli("play", "--save", "game.json", keys=keys).stdout


def test_a_hint_names_a_piece_says_about_and_plays_nothing(cli):
    game, text = shown(cli, LUDO, ((2, 21, 0, 0), (50, 57, 57, 57)), 3, "h")
    assert re.search(r"Hint: piece 2\. Your chance to win is then about \d+%\.", text)
    assert Path("game.json").read_text() == game.to_json()


def test_a_hint_names_the_count_where_there_are_several(cli):
    game, text = shown(cli, "parcheesi", ((5, 9, 0, 0), (7, 0, 0, 0)), (1, 2), "h")
    move = hints(game.rules, game.state, (1, 2))[0].move
    assert f"Hint: piece {move.piece + 1}, count {move.count}." in text


@pytest.mark.parametrize(
    ("preset", "players", "has_number"),
    [(LUDO, 2, True), (LUDO, 4, True), (LUDO, 3, False), ("ludo-indian", 2, False)],
)
@pytest.mark.parametrize("roll", [None, 3])
def test_only_a_calibrated_chance_is_shown(cli, preset, players, has_number, roll):
    game, text = shown(cli, preset, [(2, 7, 0, 0)] * players, roll, "h")
    assert ("%" in text) == game.rules.is_calibrated(game.state) == has_number
    assert ("Hint: piece" in text) == bool(roll)
    assert ("There is no hint until" in text) == (not roll and not has_number)


@pytest.mark.parametrize("roll", [None, 2])
def test_a_chance_from_playouts_is_not_shown(cli, roll):
    _, text = shown(cli, {"squares": 20, "pieces": 2}, ((3, 8), (5, 0)), roll, "h")
    assert "%" not in text
    assert ("Hint: piece" if roll else "There is no hint until") in text


def test_before_the_roll_a_game_with_exact_odds_gives_those(cli):
    game, text = shown(cli, "snakes-and-ladders", (40, 62), None, "h")
    assert f"wins is about {analyze(game.rules).win_chances(game.state)[0]:.0%}." in text


def test_a_sure_win_is_not_called_an_estimate(cli):
    home = 72
    _, text = shown(cli, "parcheesi", ((home - 1, home - 2, home, home), (7, 0, 0, 0)), (1, 2), "h")
    assert "Your chance to win is then 100%." in text


def test_before_the_roll_it_gives_the_chance_and_never_a_certainty(cli):
    _, text = shown(cli, {"squares": 100}, (99, 0), None, "h")
    assert "H hints" in text
    assert re.search(r"the chance that Player 1 wins is about 9\d%", text)
    for positions, chance in (((99, 0), 99), ((0, 99), 1)):
        _, text = shown(cli, {"squares": 100, "overshoot": "win"}, positions, None, "h")
        assert f"wins is about {chance}%" in text
