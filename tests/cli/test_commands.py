import json
import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

import boardrace
from boardrace.config.options import section_of
from tests.support import COMMAND, DATA, EVERY_PRESET, LUDO, SNAKES, run


def test_check_gives_the_canonical_config(cli):
    config = json.loads(cli("check", DATA / "boards/same/pairs.yaml", "--json").stdout)
    assert list(config) == ["game", "notes", "questions", "board", "rules", "house_rules", "look"]
    assert boardrace.load(config) == boardrace.load(DATA / "boards/same/canonical.toml")
    assert 'rules.blocks = "safe"' in cli("check", "ludo-stars").stdout


@pytest.mark.parametrize("preset", EVERY_PRESET)
def test_check_shows_every_key(cli, preset):
    config, shown = boardrace.load(preset).config, cli("check", preset).stdout
    for section in ("board", "rules", "look"):
        for key in section_of(type(getattr(config, section))).options:
            assert f"  {section}.{key} " in shown


def test_list_and_schema(cli):
    assert all(f"  {preset} " in cli("list").stdout for preset in EVERY_PRESET)
    assert {SNAKES, LUDO} <= set(json.loads(cli("schema").stdout)["definitions"])


def test_draw_takes_a_board_or_a_save(cli):
    cli("draw", LUDO, "-o", "board.svg")
    assert (
        Path("board.svg").read_text() == cli("draw", LUDO).stdout == boardrace.load(LUDO).to_svg()
    )
    assert cli("draw", DATA / "saves/1-ludo-setup-injected.json").stdout.count('"piece"') == 16


@pytest.mark.parametrize("command", ["play", "check", "analyze", "simulate"])
def test_a_save_given_as_a_config_is_recognised(cli, command):
    assert "is a save" in cli(command, DATA / "saves/1-snakes-pending.json", code=2).stderr


def test_analyze(cli):
    options = ["analyze", SNAKES, "--players", 3, "--exact"]
    found = json.loads(cli(*options, "--json", "--plot", "odds.png").stdout)
    assert float(Fraction(found["expected_turns_exact"])) == pytest.approx(33.667463021)
    assert (found["expected_turns"], found["expected_rolls"]) == pytest.approx((33.66746, 40.15521))
    assert (found["median_turns"], found["shortest_turns"], len(found["win_chances"])) == (30, 3, 3)
    assert Path("odds.png").read_bytes().startswith(b"\x89PNG")
    assert "34.53%, 33.32%, 32.16%" in cli(*options).stdout


def test_analyze_still_gives_the_mean_of_a_game_too_long_for_the_rest(cli):
    Path("long.csv").write_text("".join(f"{at},1\n" for at in range(10, 90, 2)))
    result = cli("analyze", "long.csv", "--json")
    assert json.loads(result.stdout)["expected_turns"] > 200_000
    assert "no median" in result.stderr
    assert "shortest" in cli("analyze", "long.csv").stdout


@pytest.mark.parametrize("file", ["board.toml", "board.json"])
def test_design_writes_a_board_that_loads(cli, file):
    name = 'A "big"\nday'
    result = cli("design", "--squares", 30, "--turns", 12, "--seed", 1, "--name", name, "-o", file)
    assert (result.stdout, "Searching" in result.stderr) == ("", True)
    assert boardrace.load(file).config.name == name
    found = json.loads(cli("analyze", file, "--json").stdout)
    assert found["expected_turns"] == pytest.approx(12, rel=0.01)


def test_design_escapes_control_characters(cli):
    name = "Café \x1b[2J \x9b2J \\\x85 \t\u202e\u2028."
    text = cli("design", "--squares", 30, "--turns", 12, "--seed", 1, "--name", name).stdout
    assert text.replace("\n", "").isprintable()
    assert "Café" in text
    assert tomllib.loads(text)["name"] == name


def test_simulate_with_workers_and_a_users_own_bot(tmp_path):
    (tmp_path / "mine.py").write_text("last = lambda rules, state, moves, rng: moves[-1]")
    options = "simulate ludo-quick --games 30 --seed 1 --bots mine:last,expert --rotate --json"
    one, two = (
        json.loads(run(*COMMAND, *options.split(), "--workers", workers, cwd=tmp_path))
        for workers in (1, 2)
    )
    assert one.pop("seconds") > 0 < two.pop("seconds")
    assert one == two
    assert (one["games"], sum(one["wins"]), one["rolls"] > 1000) == (30, 30, True)


def test_simulate_reports_games_that_reach_the_limit(cli):
    result = cli("simulate", LUDO, "--games", 3, "--max-rolls", 5, "--bots", "greedy")
    assert "3 games were stopped" in result.stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("check nope.toml", "nope.toml: cannot be read"),
        ("check .", "not a file"),
        ("play chess", "not a preset"),
        ("play", "Name a preset"),
        ("play ludo --players 9", "from 1 to 4"),
        ("play ludo --auto --save no/game.json", "no/game.json: No such file"),
        ("play ludo --bots clever", "no bot 'clever'"),
        ("play ludo --players 2 --bots random,random,random", "names 3 seats"),
        ("replay nope.json", "nope.json: No such file"),
        ("draw ludo -o board.gif", "must end in .svg, .png or .pdf"),
        ("analyze ludo --exact", "--exact is for games in which tokens never meet"),
        ("analyze ludo --plot odds.png", "--plot is for games in which tokens never meet"),
        ("analyze ludo --players 9", "from 1 to 4"),
        ("analyze snakes-and-ladders --plot odds.doc", "End the plot's name"),
        ("analyze snakes-and-ladders --plot no/odds.png", "No such file"),
        ("design --turns 1 --squares 30", "the range is"),
        ("design --turns 20 --base a.toml -o a.toml", "overwrite the input"),
        ("design --turns 20 --name caf\udce9 -o a.toml", "--name has bytes that are not"),
        ("simulate ludo --bots nowhere:bot", "cannot be imported"),
        ("simulate ludo --bots math:sqrt", "function of (rules, state, moves, rng)"),
        ("simulate ludo --games 0", "--games"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(cli, line, cause):
    result = cli(*line.split(), code=2)
    assert cause in result.stderr
    assert result.stdout == ""
    assert not list(Path().iterdir())


def test_a_users_text_cannot_drive_the_terminal(cli):
    Path("good.json").write_text(json.dumps({"name": "\x1b]0;x\x07", "squares": 9}))
    Path("bad.json").write_text(json.dumps({"\x1b]0;x\x07": 1, "squares": 9}))
    shown = [
        cli("check", "good.json", color=True).output,
        cli("play", "good.json", "--auto", color=True).output,
        cli("check", "bad.json", color=True, code=2).output,
    ]
    assert all("]0;x" in text and "\x1b]" not in text and "\x07" not in text for text in shown)
