"""Commands that start from a line of notation."""

import json
from pathlib import Path

import pytest

import boardrace
from boardrace import Game
from boardrace.analysis import analyze, solve
from boardrace.plugins import Plugin, register
from tests.asking import ARCADE
from tests.support import SNAKES
from tests.toy import Toy, ToyConfig

LINE = "14,0,0,0/3,0,0,0 2"
COMMANDS = ["play", "draw", "simulate", "analyze"]


def saved(name="game.json"):
    return Game.from_json(Path(name).read_text())


def test_play_starts_there_and_the_same_command_resumes(cli):
    command = ["play", "ludo", "--position", LINE, "--save", "game.json", "--seed", 1]
    assert "Player 2: Space" in cli(*command, "--players", 2, "--first", 2).stdout
    assert saved().rules.to_notation(saved().start_state) == LINE
    assert cli("replay", "game.json").stdout.endswith(f"Position: {LINE}\n")
    cli(*command, keys="r")
    assert "after 1 move" in cli(*command).stderr
    other = cli("play", "--save", "game.json", "--position", "1,0,0,0/3,0,0,0", code=2)
    assert "another start than --position" in other.stderr


def test_a_rematch_starts_there_again(cli):
    cli("play", SNAKES, "--position", "99/99", "--seed", 1, "--save", "game.json", keys="\n" * 90)
    assert saved("game-2.json").start_state.positions == (99, 99)


def test_play_starts_in_mid_roll(cli):
    line = "10,4,0,0/0,0,0,0 1 roll=2,3 counts=3"
    shown = cli("play", "ludo-two-dice", "--position", line).stdout
    assert "Player 1 rolled 2 and 3, and has 3 left to play. Pick a piece:" in shown


def test_every_command_starts_at_a_squares_question(cli):
    Path("quiz.toml").write_text('squares = 9\nladders = { 3 = 9 }\nspecial.3.question = "Why?"')
    there = ["quiz.toml", "--position", "3/0 1 roll=3 asked=1"]
    assert "Player 1 wins" in cli("play", *there, keys="y").stdout
    assert "Player 1 is to answer." in cli("draw", *there).stdout
    exact = json.loads(cli("analyze", *there, "--json").stdout)["win_chances"]
    played = json.loads(cli("simulate", *there, "--seed", 1, "--json").stdout)["win_rates"]
    assert played == pytest.approx(exact, abs=0.05)


@pytest.mark.usefixtures("own_registry")
def test_the_line_that_replay_gives_keeps_a_rules_question(cli):
    own = [f"--rule={ARCADE}:Duel"]
    Path("small.toml").write_text("squares = 12\ndie = [1]")
    cli("play", "small.toml", *own, "--position", "4/5", "--save", "game.json", keys="r")
    line = cli("replay", "game.json", *own).stdout.rpartition("Position: ")[2]
    there = ["small.toml", *own, "--position", line]
    assert 'Player 1 answers "lost".' in cli("play", *there, keys="2").stdout
    assert json.loads(cli("analyze", *there, "--json").stdout)["win_chances"] == [0.5, 0.5]


def test_draw_shows_the_pieces_and_the_turn(cli):
    rules = boardrace.load("ludo")
    picture = rules.to_svg(rules.from_notation(LINE), turn=True)
    assert cli("draw", "ludo", "--position", LINE).stdout == picture


def test_simulate_plays_from_there(cli):
    there = ["--position", "0/99/0 2", "--games", 50, "--seed", 1]
    result = json.loads(cli("simulate", SNAKES, *there, "--json").stdout)
    assert result["wins"][1] > 40


@pytest.mark.slow
@pytest.mark.usefixtures("own_registry")
def test_workers_play_the_same_games(cli):
    there = [SNAKES, f"--rule={ARCADE}:Boots", "--position", "80/90 1 boots.1=20"]
    command = ["simulate", *there, "--games", 50, "--seed", 1, "--json", "--workers"]
    alone, shared = (json.loads(cli(*command, workers).stdout) for workers in (1, 2))
    assert alone["lengths"] == shared["lengths"]


def test_analyze_gives_the_exact_chances(cli):
    rules = boardrace.load(SNAKES)
    wins = analyze(rules).win_chances(rules.setup((22, 9, 50), player=1))
    there = ["analyze", SNAKES, "--position", "22/9/50 2"]
    assert json.loads(cli(*there, "--json").stdout) == {"win_chances": list(wins)}
    assert f"wins by player {wins[0]:.4%}" in cli(*there).stdout


def test_analyze_solves_from_there(cli):
    Path("bump.toml").write_text("squares = 12\nbump = true")
    rules = boardrace.load("bump.toml")
    found = json.loads(cli("analyze", "bump.toml", "--position", "9/4 2", "--json").stdout)
    wins = solve(rules, 2).win_chances(rules.setup((9, 4), player=1))
    assert found["win_chances"] == pytest.approx(wins)


def test_an_ending_is_solved_where_the_whole_game_is_too_large(cli):
    shown = cli("analyze", "ludo", "--position", "57,57,53,54/57,57,57,52 1").stdout
    assert shown.startswith("2 players, from this position, with perfect play\n")


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("14,0,0/3,0,0,0", "Player 1 needs a number for each piece"),
        (f"{LINE} sixs=1", "'sixs=1' is wrong. Did you mean sixes?"),
        (f"{LINE} \x1b[2J", r"\x1b[2J"),
        ("", "Player 1 needs a number"),
    ],
)
def test_a_bad_line_is_refused_by_its_part(cli, command, line, told):
    assert told in cli(command, "ludo", "--position", line, code=2).stderr


@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("play --players 3", "--players 3 contradicts --position"),
        ("simulate --players 3", "--players 3 contradicts --position"),
        ("analyze --players 3", "--players 3 contradicts --position"),
        ("play --first 1", "--first 1 contradicts --position, which gives Player 2 the turn"),
        ("play --colours blue,green", "--colours contradicts --position"),
        ("play --bots random,random,random", "3 seats, and there are 2 players"),
        ("simulate --bots random,random,random", "each of 2, not 3"),
        ("analyze --exact", "--exact is about a whole game"),
        ("analyze --plot odds.png", "--plot is about a whole game"),
    ],
)
def test_an_option_that_contradicts_the_line_is_refused(cli, command, told):
    assert told in cli(*command.split(), "ludo", "--position", LINE, code=2).stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_a_save_takes_no_position(cli, command):
    Path("game.json").write_text(Game(boardrace.load("ludo"), 2).to_json())
    assert "game.json is a save" in cli(command, "game.json", "--position", LINE, code=2).stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_a_finished_game_can_only_be_drawn(cli, command):
    result = cli(command, SNAKES, "--position", "100/4", code=0 if command == "draw" else 2)
    assert ("Player 1 wins." if command == "draw" else "can only be drawn") in result.output


@pytest.mark.usefixtures("own_registry")
def test_a_game_with_no_notation_takes_no_line_and_shows_none(cli):
    register(Plugin(name="toy", config=ToyConfig, ruleset=Toy))
    Path("toy.toml").write_text('game = "toy"')
    for command in ("play", "simulate", "analyze"):
        assert "has no notation" in cli(command, "toy.toml", "--position", "1/2", code=2).stderr
    cli("play", "toy.toml", "--save", "game.json")
    assert cli("replay", "game.json").stdout.endswith("Player 1 is to roll.\n")
