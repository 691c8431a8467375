"""Saves by 0.3.0, in which a 4 took a piece to square 10, where only a 3 should have."""

import json

import pytest

import boardrace
from boardrace import Game
from boardrace.games.race import RaceGame, RaceGameConfig
from boardrace.plugins import Plugin, register
from tests.support import DATA, resealed

BOARD = {"game": "race", "squares": 30, "pieces": 3, "opening_rolls": {3: 10}}
KEYS = {"bonus": {"landing": "capture", "capture_bonus": 4}, "kept": {"keep_rolls": [4]}}
POSITIONS = {"bonus": ((9, 10, 10), (5, 0, 0)), "kept": ((6, 13, 0), (5, 5, 0))}
OLD_RULING = {"opening_on_any_count": True}


def kept(name):
    return (DATA / "saves" / "opening" / f"{name}.json").read_text("utf-8")


@pytest.mark.parametrize("name", KEYS)
def test_it_opens_as_it_was_played_and_again_once_saved(name):
    game = Game.from_json(kept(name))
    assert (game.history[3].count, game.history[3].end) == (4, 10)
    assert game.state.positions == POSITIONS[name]
    assert Game.from_json(game.to_json()).history == game.history


@pytest.mark.parametrize("name", KEYS)
def test_it_opens_with_rules_that_have_the_old_ruling(name):
    rules = boardrace.load(BOARD | KEYS[name] | OLD_RULING)
    assert Game.from_json(kept(name), rules=rules).state.positions == POSITIONS[name]


def test_it_resumes_beside_its_board_file(cli, tmp_path):
    (board := tmp_path / "board.json").write_text(json.dumps(BOARD | KEYS["bonus"]))
    (save := tmp_path / "game.json").write_text(kept("bonus"))
    cli("play", board, "--save", save, "--auto")
    assert Game.from_json(save.read_text()).state.is_over


def test_a_new_save_gains_nothing_and_nor_does_an_old_one_that_has_no_need():
    new = Game(boardrace.load(BOARD | KEYS["bonus"]), seed=1).to_json()
    for save in (new, (DATA / "saves" / "3-goose.json").read_text("utf-8")):
        assert not Game.from_json(save).rules.config.rules.opening_on_any_count


class Own(RaceGame):
    pass


def test_a_plugin_with_the_same_keys_gains_it_too(own_registry):
    register(Plugin(name="own", config=RaceGameConfig, ruleset=Own))
    save = json.loads(kept("bonus"))
    save["config"]["game"] = "own"
    assert Game.from_json(resealed(save)).state.positions == POSITIONS["bonus"]
