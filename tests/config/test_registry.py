import json
import re
import sys
from typing import Literal

import attrs
import pytest
from hypothesis import given

import boardrace
from boardrace import ConfigError, Game, PluginError, SaveError
from boardrace.plugins import Plugin, register
from boardrace.testing import configs
from tests.support import ROOT, play_on, python
from tests.toy import Toy, ToyConfig

pytestmark = pytest.mark.usefixtures("own_registry")
GOOD = (
    "from boardrace.plugins import Plugin\n"
    "from tests.toy import Toy, ToyConfig\n"
    "plugin = Plugin(name={name!r}, config=ToyConfig, ruleset=Toy)"
)


def toy(**changes):
    return Plugin(**{"name": "toy", "config": ToyConfig, "ruleset": Toy, **changes})


def test_a_registered_game_gets_configs_presets_saves_and_commands(cli):
    register(toy(presets={"toy-long": {"goal": 30}}))
    assert boardrace.load({"game": "Toy", "GOAL": "30"}) == boardrace.load("toy-long")
    game = Game(boardrace.load("toy-long"), seed=1)
    play_on(game, 5)
    assert Game.from_json(game.to_json()).state == game.state
    assert "wins" in cli("play", "toy", "--auto").stdout
    assert "Pick a number" in cli("play", "toy", "--seed", 1, keys="r1" * 9).stdout
    assert json.loads(cli("simulate", "toy", "--games", 5, "--json").stdout)["games"] == 5
    assert "no picture" in cli("draw", "toy", code=2).stderr
    assert "goal" in cli("schema").stdout


def test_a_plugins_config_gets_the_same_errors():
    register(toy())
    with pytest.raises(ConfigError, match=r"(?s)nearest key is 'goal'.*must be >= 1"):
        boardrace.load({"game": "toy", "gaol": 3, "goal": 0})


def test_a_plugins_config_may_have_sections_maps_and_choices():
    @attrs.frozen
    class Board:
        warps: dict[int, int] = attrs.Factory(dict)
        traps: tuple[int, ...] = ()

    @attrs.frozen
    class Config:
        goal: int = 12
        board: Board = attrs.Factory(Board)
        mood: Literal["calm", "wild"] = "calm"

    register(toy(config=Config))
    rules = boardrace.load({"game": "toy", "warps": {"2": "9"}, "traps": 4, "mood": "WILD"})
    assert rules.config == Config(board=Board({2: 9}, (4,)), mood="wild")
    assert Game.from_json(Game(rules).to_json()).rules == rules
    moods = set()
    given(configs("toy"))(lambda config: moods.add(boardrace.load(config).config.mood))()
    assert moods == {"calm", "wild"}


@pytest.mark.parametrize("changes", [{"name": "ludo"}, {"presets": {"ludo-stars": {}}}])
def test_a_name_clash_is_an_error(changes):
    with pytest.raises(PluginError, match="is claimed by"):
        register(toy(**changes), replace=True)
    assert boardrace.load("ludo-stars").config.rules.blocks == "safe"


def test_a_registered_game_is_replaced_only_on_request():
    register(first := toy())
    register(first)
    with pytest.raises(PluginError, match="is claimed by"):
        register(toy(presets={"toy": {"goal": 3}}))
    register(toy(presets={"toy": {"goal": 3}}), replace=True)
    assert boardrace.load("toy").config.goal == 3


@pytest.mark.parametrize(
    "changes", [{"name": "My Toy"}, {"config": dict}, {"ruleset": Toy()}, {"ruleset": int}]
)
def test_a_malformed_plugin_is_refused(changes):
    with pytest.raises(PluginError):
        toy(**changes)


def test_installed_plugins_load_lazily(install):
    install("toy_game", "toy", GOOD)
    Game(boardrace.load("ludo")).to_json()
    assert "toy_game" not in sys.modules
    assert boardrace.load("toy") == Toy()


@pytest.mark.parametrize("code", ["import not_there", "plugin = 3", "raise SystemExit", "def"])
def test_a_broken_plugin_names_its_package_and_leaves_the_rest_working(install, cli, code):
    install("broken_game", "broken", code)
    with pytest.raises(PluginError, match="from the package broken_game is broken"):
        boardrace.load("broken")
    listed = cli("list")
    assert ("ludo-six" in listed.stdout, "broken_game" in listed.stderr) == (True, True)
    assert boardrace.load("chutes-and-ladders").config.rules.overshoot == "stay"


@pytest.mark.parametrize(
    "text", [b"[console_scripts]\nno equals sign\n", b"[a]\nb = \xff\n", b"[boardrace.games]\n="]
)
def test_another_packages_damaged_entry_points_hide_no_game(install, tmp_path, text):
    install("toy_game", "toy", GOOD)
    install("damaged", "other", GOOD)
    (tmp_path / "damaged-1.dist-info" / "entry_points.txt").write_bytes(text)
    assert boardrace.load("toy") == Toy()
    assert {"toy", "ludo-six"} <= boardrace.presets().keys()


def test_a_package_that_is_on_the_path_twice_does_not_clash_with_itself(install, tmp_path):
    install("toy_game", "toy", GOOD)
    sys.path.append(str(tmp_path))
    assert boardrace.load("toy") == Toy()


def test_a_games_name_is_looked_up_before_any_preset(install, cli):
    install("spanish", "parchis", GOOD)
    assert boardrace.load("parchis") == boardrace.load({"extends": "parchis"}) == Toy()
    assert boardrace.presets()["parchis"] == "parchis"
    assert cli("list").stderr == ""


def test_a_broken_game_is_not_quietly_replaced_by_a_preset(install):
    install("spanish", "parchis", "import not_there")
    with pytest.raises(PluginError, match="spanish is broken"):
        boardrace.load("parchis")


def test_a_game_registered_with_a_built_in_ruleset_changes_no_files_meaning():
    register(attrs.evolve(boardrace.games.ludo.plugin, name="house", presets={}))
    assert boardrace.load({"pieces": 2}).config.board.pieces == 2


def test_pieces_means_ludo_unless_another_key_tells():
    assert boardrace.load({"pieces": 2, "die": 8}).game == "ludo"
    assert boardrace.load({"pieces": 2, "squares": 30}).game == "snakes-and-ladders"


def test_two_packages_with_one_name_clash(install):
    install("first", "toy", GOOD)
    install("second", "toy", GOOD)
    with pytest.raises(PluginError, match="the package first and the package second"):
        boardrace.load("toy")


def test_a_plugin_cannot_take_over_a_built_in_preset(install):
    install("thief", "chutes", GOOD.replace("Toy)", "Toy, presets={{'chutes-and-ladders': {{}}}})"))
    with pytest.raises(PluginError, match="the package boardrace and the package thief"):
        boardrace.load("chutes-and-ladders")
    assert boardrace.load("snakes-and-ladders").config.board.squares == 100


def test_a_save_says_when_its_plugin_is_missing_or_has_changed():
    register(toy())
    text = Game(boardrace.load("toy")).to_json()
    register(toy(version=2), replace=True)
    with pytest.raises(SaveError, match="behaviour version 1 of toy, and version 2 is installed"):
        Game.from_json(text)
    code = (
        "import sys, boardrace\n"
        "try: boardrace.Game.from_json(sys.stdin.read())\n"
        "except boardrace.SaveError as error: print(error)"
    )
    assert "the game 'toy' is not installed" in python(code, input=text)


def test_no_code_outside_games_names_a_built_in_game():
    package = ROOT / "src" / "boardrace"
    for path in package.rglob("*.py"):
        # Old saves name them, and so must their migration. The designer makes one game's boards.
        is_theirs = path.is_relative_to(package / "games") or path.parent.name == "analysis"
        # The kernel must restate Ludo's observation, as stored agents expect that layout.
        if not is_theirs and path.name not in ("migration.py", "observing.py"):
            code = re.sub(r'(?s)""".*?"""', "", path.read_text("utf-8"))
            code = code.replace('_import_on_use("boardrace.games", "ludo", "race", "snakes")', "")
            # Every game is a race, so that one is known only by its package and its classes.
            names = r"(?i)\bludo|snakes.?and.?ladders|games\.(snakes|race)|\bRaceGame"
            assert not re.search(names, code), path
