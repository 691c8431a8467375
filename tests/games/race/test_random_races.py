"""What holds for any race."""

import json

import jsonschema
import pytest
from hypothesis import given, settings

import boardrace
from boardrace.analysis import analyze
from boardrace.testing import check_ruleset, configs
from tests.support import schema

TRAIL = {
    "squares": 16,
    "shape": "spiral",
    "die": "3 sticks",
    "overshoot": "bounce",
    "chain_effects": True,
    "ladders": {2: 6},
    "special": {
        4: {"move": 3},
        6: {"move_again": True},
        9: {"go_to": 3, "roll_again": True},
        13: {"move": -1, "miss_turns": 1},
    },
}


@pytest.fixture(scope="module")
def validator():
    return jsonschema.Draft202012Validator(schema())


@settings(max_examples=settings().max_examples // 3)
@given(config=configs("race"))
def test_any_race_survives_its_config_and_keeps_the_protocol(validator, config):
    rules = boardrace.load(json.loads(json.dumps(config)))
    assert boardrace.to_config(rules) == config
    validator.validate(json.loads(json.dumps(config)))
    assert rules.title in rules.to_svg(rules.start())
    check_ruleset(rules, games=1, players=[len(rules.start().positions)])


def test_the_schema_takes_one_route_as_a_text(validator):
    config = {"game": "race", "board": {"map": "a b", "routes": "a b"}}
    assert validator.is_valid(config)
    assert not validator.is_valid(config | {"board": {"shape": "circle"}})


def test_a_save_holds_the_whole_game():
    game = boardrace.Game(boardrace.load(TRAIL), seed=1)
    game.roll()
    game.play(game.legal_moves[0])
    opened = boardrace.Game.from_json(game.to_json())
    assert (opened.rules, opened.state) == (game.rules, game.state)


def test_the_odds_agree_with_play():
    rules = boardrace.load(TRAIL)
    played = boardrace.simulate(rules, 1, games=1000, seed=1)
    assert played.mean_length == pytest.approx(analyze(rules).expected_rolls, rel=0.06)
