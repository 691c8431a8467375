import json

import attrs
import pytest

import boardrace
from boardrace import Game, PluginError, SaveError
from boardrace.games import ludo
from boardrace.games.ludo import Ludo, LudoConfig
from boardrace.plugins import HouseRule, Plugin, register, require_legal
from tests.support import play_on, resealed

pytestmark = pytest.mark.usefixtures("own_registry")
QUICK, STARS = boardrace.load("ludo-quick"), boardrace.load("ludo-stars")


class MustEnter:
    """As the manual of 0.1.0 has it."""

    def __init__(self, ludo):
        self.ludo, self.start, self.die = ludo, ludo.start, ludo.die
        self.config, self.geometry, self.to_svg = ludo.config, ludo.geometry, ludo.to_svg

    def legal_moves(self, state, roll):
        moves = self.ludo.legal_moves(state, roll)
        return tuple(move for move in moves if move.start == 0) or moves

    def apply(self, state, move):
        return self.ludo.apply(state, require_legal(self, state, move))

    def events(self, state, move):
        return self.ludo.events(state, require_legal(self, state, move))


class Terse(MustEnter):
    """As the example of 0.1.0, it hands on no config."""

    def __init__(self, ludo):
        self.ludo, self.start, self.die = ludo, ludo.start, ludo.die


@attrs.frozen
class Slotted:
    inner: object

    def __getattr__(self, name):
        return getattr(self.inner, name)


def wrapper(kind, **more):
    return Plugin(name="must-enter", config=LudoConfig, ruleset=kind, wraps=ludo.plugin, **more)


@pytest.mark.parametrize("kind", [MustEnter, Terse, Slotted])
def test_a_registered_wrapper_gets_configs_and_saves(kind):
    register(wrapper(kind))
    rules = boardrace.load({"game": "must-enter", "extends": "ludo-quick"})
    assert boardrace.to_config(rules) == boardrace.to_config(QUICK) | {"game": "must-enter"}
    game = Game(rules, seed=1)
    play_on(game, 30)
    resumed = Game.from_json(game.to_json())
    assert (type(resumed.rules), resumed.state) == (kind, game.state)


def test_a_registered_wrapper_gets_bots_and_commands(cli):
    register(wrapper(MustEnter, bots=ludo.plugin.bots, presets={"must-enter": {"pieces": 1}}))
    played = cli("simulate", "must-enter", "--games", 2, "--bots", "expert", "--json")
    assert json.loads(played.stdout)["games"] == 2


def test_a_wrapper_that_builds_its_own_game_can_be_registered():
    class FromConfig(MustEnter):
        def __init__(self, config):
            super().__init__(Ludo(config))

    register(Plugin(name="must-enter", config=LudoConfig, ruleset=FromConfig))
    assert type(Game.from_json(Game(boardrace.load("must-enter")).to_json()).rules) is FromConfig


def test_a_wrapper_without_wraps_or_a_method_is_told_so():
    register(Plugin(name="must-enter", config=LudoConfig, ruleset=MustEnter))
    with pytest.raises(PluginError, match="give its Plugin wraps="):
        boardrace.load("must-enter")
    register(wrapper(attrs.make_class("Empty", ["inner"])), replace=True)
    with pytest.raises(PluginError, match="lacks start, die"):
        boardrace.load("must-enter")


@pytest.mark.parametrize("registered", [False, True])
@pytest.mark.parametrize("kind", [MustEnter, Terse, Slotted])
def test_a_wrappers_save_is_refused_under_any_other_rules(kind, registered):
    if registered:
        register(wrapper(kind))
    text = Game(kind(QUICK), seed=1).to_json()  # With no move, so the replay can catch nothing.
    assert type(Game.from_json(text, rules=kind(QUICK)).rules) is kind
    another = type("Another", (Terse,), {})
    for other in (QUICK, kind(STARS), another(QUICK), another(kind(QUICK)), kind(Slotted(QUICK))):
        with pytest.raises(SaveError, match="other rules"):
            Game.from_json(text, rules=other)


def test_a_wrappers_save_asks_for_it_by_name_and_outlives_its_registration():
    text = Game(Terse(QUICK), seed=1).to_json()
    with pytest.raises(SaveError, match=r"'Terse'.* was not registered"):
        Game.from_json(text)
    register(wrapper(Terse))
    assert Game.from_json(text, rules=Terse(QUICK)).state == QUICK.start()


def test_a_subclasss_save_is_refused_under_the_bare_game_or_another_config():
    mine = type("Mine", (Ludo,), {})
    text = Game(mine(QUICK.config), seed=1).to_json()
    assert type(Game.from_json(text, rules=mine(QUICK.config)).rules) is mine
    for other in (QUICK, mine(STARS.config)):
        with pytest.raises(SaveError, match="other rules"):
            Game.from_json(text, rules=other)


def test_a_wrappers_save_from_the_first_release_still_opens():
    game = Game(Terse(QUICK), seed=1)
    play_on(game, 30)
    save = json.loads(game.to_json()) | {"config": None, "behaviour": None}
    text = resealed(save)
    assert Game.from_json(text, rules=Terse(QUICK)).state == game.state


def test_a_rule_with_a_registered_rules_name_is_not_saved_as_that_rule():
    theirs = attrs.frozen(type("Theirs", (HouseRule,), {"name": "rule"}))
    mine = attrs.frozen(type("Mine", (theirs,), {}))
    register(theirs)
    rules = Ludo(LudoConfig(house_rules=[mine()]))
    with pytest.raises(PluginError, match="Mine is not the house rule that is registered"):
        boardrace.to_config(rules)
    text = Game(rules, seed=1).to_json()
    assert Game.from_json(text, rules=rules).rules is rules
    for other in (None, Ludo(LudoConfig(house_rules=[theirs()]))):
        with pytest.raises(SaveError, match="Mine"):
            Game.from_json(text, rules=other)
