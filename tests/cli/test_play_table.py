"""Starting, leaving and keeping a game in the terminal."""

from pathlib import Path

import pytest

import boardrace
from boardrace import Game
from tests.support import LUDO, SNAKES, play_on

SAVE = ("--save", "game.json")


def saved():
    return Game.from_json(Path("game.json").read_text())


def save(preset=SNAKES, **options):
    Path("game.json").write_text(Game(boardrace.load(preset), seed=1, **options).to_json())


def test_one_player_races_alone(cli):
    assert "1st: Player 1 wins" in cli("play", SNAKES, "--players", 1, "--auto").stdout


def test_the_first_player_and_colours_are_chosen_and_last_into_a_new_race(cli):
    options = ["play", LUDO, "--colours", "Blue,green", "--first", 2, *SAVE]
    shown = cli(*options, keys="gy\n\n").stdout
    assert shown.count("Player 2: Space") == 2
    assert "A is Player 1 (blue), B is Player 2 (green)." in shown
    assert (saved().history, saved().state.seats, saved().state.player) == ((), (3, 1), 1)
    cli(*options)
    assert "Player 2 first" in cli("play", "--first", 1, *SAVE, code=2).stderr
    assert "other colours" in cli("play", "--colours", "red,blue", *SAVE, code=2).stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("ludo --first 0", "from 1 to 2, not 0"),
        ("ludo --first 3", "from 1 to 2, not 3"),
        ("ludo --colours red,cyan", "Use red, green, yellow or blue"),
        ("ludo --colours red,red", "red twice"),
        ("ludo --colours red,blue --players 3", "each of 3"),
        (f"{SNAKES} --colours red,blue", "no seats to choose"),
    ],
)
def test_a_bad_start_names_its_cause(cli, options, cause):
    assert cause in cli("play", *options.split(), code=2).stderr


def test_a_save_remembers_its_bots_until_others_are_given(cli):
    save(metadata={"bots": "mine"})
    cli("play", "--bots", "random", *SAVE)
    assert "human,random, as saved" in cli("play", *SAVE, keys="r").stderr
    assert saved().history[-1].player == 1
    cli("play", "--bots", "human", *SAVE)
    assert "Player 2: Space" in cli("play", *SAVE, keys="rrr").stdout
    assert saved().metadata["bots"] == "mine"


@pytest.mark.parametrize(
    "bots", [["human", "marker:bot"], ["human", "clever"], ["random"] * 3, [[], {}]]
)
def test_a_save_never_names_code_to_run(cli, bots):
    Path("marker.py").write_text("open('ran', 'w').close()")
    save(metadata={"boardrace_bots": bots})
    assert "Say who plays with --bots" in cli("play", *SAVE, code=2).stderr
    assert not Path("ran").exists()
    cli("play", "--bots", "human", *SAVE)


@pytest.mark.parametrize(("keys", "resigned"), [("gy", (0,)), ("gn", ()), ("gr", ()), ("gyu", ())])
def test_giving_up_needs_a_yes_and_can_be_undone(cli, keys, resigned):
    cli("play", LUDO, "--players", 3, *SAVE, keys=keys)
    assert saved().state.resigned == resigned


def test_a_player_gives_up_while_picking_a_piece_and_takes_a_partner_out(cli):
    game = Game(boardrace.load("ludo-teams"), seed=1)
    game.roll(6)
    Path("game.json").write_text(game.to_json())
    shown = cli("play", *SAVE, keys="gy").stdout
    assert "Player 1 and Player 3 will leave the game. Give up?" in shown
    assert "The team of Player 2 and Player 4 wins." in shown


def test_bots_play_on_without_one_who_gave_up(cli):
    shown = cli("play", SNAKES, "--bots", "human,random,random", "--seed", 1, keys="gy").stdout
    assert "A has left" in shown
    assert " wins\n" in shown


def test_replay_and_draw_tell_of_leavers_by_name(cli):
    game = Game(boardrace.load(LUDO), 3, seed=1, metadata={"names": ["Ann", "<Bo>\x1b", 7]})
    play_on(game, 3)
    skipped = ["Ann", "<Bo>\\x1b", "Player 3"][game.state.player]
    game.skip()
    game.resign(0)
    play_on(game, 2)
    Path("game.json").write_text(game.to_json())
    told = cli("replay", "game.json").stdout
    assert told.index(f"{skipped}'s turn is skipped.") < told.index("Ann leaves the game.")
    assert "B is <Bo>\\x1b (green), C is Player 3 (yellow)." in told
    assert "&lt;Bo&gt;" in cli("draw", "game.json").stdout
    cli("play", *SAVE, keys="uuuu")
    assert saved().state.resigned == ()


@pytest.mark.parametrize("names", ["Ann", {"0": "Ann"}, ["Ann", "Ann"], ["Player 2"], [None, " "]])
def test_names_that_tell_nobody_apart_are_left_out(cli, names):
    save(metadata={"names": names})
    assert "A is Player 1 (red), B is Player 2" in cli("replay", "game.json").stdout
