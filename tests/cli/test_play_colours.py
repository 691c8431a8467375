"""A look's `player_colours` in the terminal."""

import json
import re
from pathlib import Path

import click
import pytest

from boardrace import Game
from tests.support import LUDO, SNAKES

UR = "royal-game-of-ur"


def coloured(game, *colours):
    return {"extends": game, "look": {"player_colours": colours}}


@pytest.fixture
def play(cli, tmp_path):
    def play(config, *options, code=0, **how):
        (tmp_path / "board.json").write_text(json.dumps(config))
        env = {"NO_COLOR": None, "TERM": "xterm"} | how.pop("env", {})
        return cli("play", "board.json", *options, code=code, color=True, env=env).output

    return play


@pytest.mark.parametrize("game", [SNAKES, LUDO, UR, "game-of-the-goose"])
def test_pieces_and_names_have_the_colours_of_the_look(play, game):
    shown = play(coloured(game, "teal"))
    for text in ("A", "A is Player 1", "Player 1"):
        assert click.style(text, fg=(0, 128, 128), bold=True) in shown
    assert "\x1b[31m" not in shown
    assert "A is Player 1, B is Player 2 (" in click.unstyle(shown)


def test_no_color_still_holds(play):
    assert "\x1b" not in play({"extends": UR}, env={"NO_COLOR": "1"})


def test_black_and_white_can_be_read_on_any_background(play):
    shown = play(coloured(SNAKES, "black", "white"))
    assert click.style("A", fg=(0, 0, 0), bg="bright_white", bold=True) in shown
    assert click.style("B", fg=(255, 255, 255), bg="black", bold=True) in shown


@pytest.mark.parametrize(
    ("colours", "words"),
    [
        (["#c8412f", "#27509b", "gold", "lime"], ["red", "blue", "yellow", "green"]),
        (["magenta", "turquoise", "navy", "#e01030"], ["magenta", "cyan", "blue", "red"]),
        (["orange", "purple", "brown", "pink"], []),
        (["grey", "beige", "maroon"], ["blue"]),
    ],
)
def test_the_key_names_a_colour_only_if_the_word_is_right(play, colours, words):
    shown = click.unstyle(play(coloured(SNAKES, *colours), "--players", 4))
    key = next(line for line in shown.splitlines() if line.startswith("A is Player 1"))
    assert re.findall(r"\((\w+)\)", key) == words


@pytest.mark.parametrize(
    ("config", "asked", "seats"),
    [
        ({"extends": UR}, "blue,red", (1, 0)),
        (coloured(LUDO, "blue", "teal", "#123", "red"), "red,blue,#112233,Teal", (3, 0, 2, 1)),
        (coloured(LUDO, "teal", "orange", "purple", "pink"), "blue,green", (3, 1)),
        (coloured(LUDO, "blue"), "blue,red", (3, 0)),
    ],
)
def test_colours_picks_seats_as_they_look_or_else_as_on_the_usual_board(play, config, asked, seats):
    play(config, "--colours", asked, "--save", "game.json")
    assert Game.from_json(Path("game.json").read_text()).state.seats == seats


def test_a_colour_that_no_seat_has_is_refused_with_those_that_they_have(play):
    assert "Use red or blue." in play({"extends": UR}, "--colours", "red,yellow", code=2)
    teal = coloured(LUDO, "teal")
    assert "Use teal, green, yellow or blue." in play(teal, "--colours", "red,pink", code=2)
    assert "teal twice" in play(teal, "--colours", "red,teal", code=2)
