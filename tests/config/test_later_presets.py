"""A name that a user's plugin took stays theirs."""

import attrs
import pytest

import boardrace
from boardrace import PluginError
from boardrace.config import registry
from boardrace.games import ludo
from boardrace.plugins import Plugin, register
from tests.toy import Toy, ToyConfig

LATER = {
    "newer": {"pieces": 2},
    "ludo-newer": {"pieces": 3},
    "newest": {"extends": "newer", "seats": 5},
}
CODE = (
    "from boardrace.plugins import Plugin\n"
    "from tests.toy import Toy, ToyConfig\n"
    "plugin = Plugin(name={name!r}, config=ToyConfig, ruleset=Toy, presets={{'ludo-newer': {{}}}})"
)


@pytest.fixture(autouse=True)
def later_release(own_registry, monkeypatch):
    plugin = attrs.evolve(ludo.plugin, presets={**ludo.plugin.presets, **LATER})
    monkeypatch.setitem(registry.BUILT_IN, "ludo", lambda: plugin)


def test_a_later_preset_loads_when_nobody_has_its_name():
    assert boardrace.load("ludo-newer").config.board.pieces == 3
    assert boardrace.presets()["newer"] == "ludo"


def test_a_registered_game_keeps_its_name_and_its_presets(cli):
    register(Plugin(name="newer", config=ToyConfig, ruleset=Toy, presets={"ludo-newer": {}}))
    for source in ("newer", "ludo-newer", {"game": "newer"}, {"extends": "newer"}):
        assert boardrace.load(source) == Toy()
    assert boardrace.presets()["ludo-newer"] == "newer"
    listed = cli("list")
    assert (listed.stdout.count("ludo-newer"), listed.stderr) == (1, "")
    assert boardrace.load("newest").config.board.pieces == 2


@pytest.mark.parametrize("game", ["newer", "toy"])
def test_an_installed_game_keeps_them(install, game):
    install("early_game", game, CODE)
    assert boardrace.load(game) == boardrace.load("ludo-newer") == Toy()


def test_a_broken_game_is_not_quietly_replaced_by_a_preset(install):
    install("early_game", "newer", "import not_there")
    with pytest.raises(PluginError, match="early_game is broken"):
        boardrace.load("newer")
    assert boardrace.load("ludo-newer").config.board.pieces == 3


def test_two_plugins_still_clash_over_it():
    register(Plugin(name="newer", config=ToyConfig, ruleset=Toy))
    with pytest.raises(PluginError, match="is claimed by"):
        register(Plugin(name="toy", config=ToyConfig, ruleset=Toy, presets={"newer": {}}))
