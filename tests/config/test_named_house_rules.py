import json
import pickle
import sys
import tomllib

import attrs
import jsonschema
import pytest

import boardrace
from boardrace import ConfigError, Game, PluginError, SaveError
from boardrace.games.ludo import Ludo, LudoConfig
from boardrace.plugins import HouseRule, Plugin, register
from tests.support import ROOT, play_on
from tests.toy import Toy

pytestmark = pytest.mark.usefixtures("own_registry")
MERCY = ROOT / "examples" / "boardrace-mercy"
CODE = (MERCY / "boardrace_mercy.py").read_text("utf-8") + "\nplugin = Mercy\n"


@attrs.frozen
class Lucky(HouseRule):
    """Landing on a lucky square earns another roll."""

    name = "lucky-square"

    square: int = attrs.field(default=13, validator=attrs.validators.ge(1))
    others: tuple[int, ...] = ()

    def follow(self, rules, outcome):
        if outcome.landed in (self.square, *self.others):
            outcome.roll_again("lucky square")


@attrs.frozen
class Again(HouseRule):
    name = "again"
    games = ("ludo",)

    def follow(self, rules, outcome):
        if outcome.captured:
            outcome.roll_again("capture")


@pytest.fixture
def registered():
    register(Lucky)
    register(Again)


def ludo(house_rules):
    return boardrace.load({"game": "ludo", "house_rules": house_rules})


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("toml", 'game = "ludo"\n[house_rules]\nlucky-square = { square = 7 }\nagain = true'),
        ("yaml", "game: ludo\nHouse Rules:\n  Again: yes\n  LUCKY_SQUARE: {Square: '7'}"),
        ("yaml", "game: ludo\nhouse-rules:\n- again\n- lucky square: {square: 7.0}"),
        ("json", '{"game": "ludo", "houseRules": {"again": {}, "luckySquare": {"square": 7}}}'),
    ],
)
def test_rules_are_named_in_any_spelling_and_sorted(registered, load_text, suffix, text):
    assert load_text(suffix, text).config.house_rules == (Again(), Lucky(7))


def test_under_extends_each_rule_is_one_key(registered, tmp_path):
    base = tmp_path / "base.toml"
    base.write_text('extends = "ludo-stars"\n[house_rules]\nlucky-square = { square = 7 }')

    def extended(changes):
        return boardrace.load(
            {"extends": base, "house_rules": changes}, files=True
        ).config.house_rules

    assert extended({"again": True}) == extended([Again()]) == (Again(), Lucky(7))
    assert extended({"Lucky Square": {"others": 3}}) == (Lucky(13, (3,)),)
    assert extended({"lucky-square": False, "again": False}) == ()


def test_the_canonical_config_has_every_option(registered):
    rules = ludo(["lucky-square", "again"])
    config = boardrace.to_config(rules)
    assert config["house_rules"] == {"again": True, "lucky-square": {"square": 13, "others": []}}
    assert boardrace.load(config) == rules == pickle.loads(pickle.dumps(rules))
    assert boardrace.to_config(ludo({"again": False}))["house_rules"] == {}


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ({"agian": True}, "house_rules.agian: .* not installed; the nearest is 'again'"),
        ({"agian": False}, "'agian' is not installed"),
        ({"os:system": True}, "not installed; .* here are again, lucky-square"),
        ({"again": "maybe"}, "house_rules.again: 'maybe' is neither true nor false"),
        ({"again": None}, "neither true nor false"),
        ({"lucky-square": 1}, "1 does not say which option"),
        ({"lucky-square": {"sqare": 1}}, "lucky-square.sqare: .* nearest key is 'square'"),
        ({"lucky-square": {"square": 0}}, "house_rules.lucky-square.square: .*>= 1"),
        ({"lucky-square": {"square": "x"}, "y": 1}, "(?s)not a whole number.*'y' is not"),
        ({"again": True, "AGAIN": False}, "house_rules.AGAIN: this rule is given twice"),
        (3, "house_rules: expected rules by name"),
    ],
)
def test_a_slip_is_named_where_it_was_written(registered, written, message):
    with pytest.raises(ConfigError, match=message):
        ludo(written)


def test_a_rule_in_the_wrong_place_or_game_is_refused(registered):
    with pytest.raises(ConfigError, match=r"'again' belongs in \[house_rules\]"):
        boardrace.load({"game": "ludo", "rules": {"again": True}})
    with pytest.raises(ConfigError, match="rule of ludo, not of snakes-and-ladders"):
        boardrace.load({"game": "snakes-and-ladders", "house_rules": "again"})


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ([Lucky(1), Lucky(2)], "'lucky-square' is given twice"),
        ([Lucky], r"write Lucky\(\)"),
        (["again"], "only `load` takes rules by name"),
        ([Lucky(others=[1])], "not frozen data"),
    ],
)
def test_a_config_class_checks_its_rules(given, message):
    with pytest.raises(ConfigError, match=message):
        LudoConfig(house_rules=given)


@pytest.mark.parametrize(
    ("decorate", "body", "message"),
    [
        (attrs.define, {}, "@attrs.frozen"),
        (lambda kind: kind, {}, "@attrs.frozen"),
        (attrs.frozen, {"name": "entry_tries"}, "joined by hyphens"),
        (attrs.frozen, {"__annotations__": {"name": str}}, "remove its annotation"),
        (attrs.frozen, {"games": "ludo"}, "not a tuple"),
        (attrs.frozen, {"forbids": lambda *_: None}, "rename it `forbid`"),
        (attrs.frozen, {"folow": lambda self, rules, outcome: None}, "rename it `follow`"),
        (attrs.frozen, {"abuot": lambda self, rules, move: True}, "rename it `about`"),
        (attrs.frozen, {"after_move": lambda *_: None}, "`after_move`, but no hook"),
        (attrs.frozen, {"follow": lambda self, outcome: None}, r"follow\(self, rules, outcome\)"),
    ],
)
def test_a_malformed_class_is_refused_registered_or_not(decorate, body, message):
    kind = decorate(type("Odd", (HouseRule,), {"name": "odd", **body}))
    with pytest.raises(PluginError, match=message):
        register(kind)
    with pytest.raises(ConfigError, match=message):
        LudoConfig(house_rules=[kind()])


def test_a_helper_that_the_rule_calls_may_have_nearly_a_hooks_name():
    @attrs.frozen
    class Tidy(HouseRule):
        name = "tidy"

        def valid(self, rules, state):
            return state.player == 0

        def follow(self, rules, outcome):
            if any(self.valid(rules, state) for state in [outcome.state]):
                outcome.roll_again("luck")

    rules = Ludo(LudoConfig(house_rules=[Tidy()]))
    assert rules.apply(rules.start(), rules.legal_moves(rules.start(), 1)[0]).player == 0


def test_a_rule_is_replaced_only_on_request(registered):
    register(Again)
    other = attrs.frozen(type("Other", (Again,), {}))
    with pytest.raises(PluginError, match="'again' is claimed by"):
        register(other)
    register(other, replace=True)
    assert ludo("again").config.house_rules == (other(),)


def test_an_installed_rule_is_imported_when_it_is_named(install):
    points = tomllib.loads((MERCY / "pyproject.toml").read_text())["project"]["entry-points"]
    assert points == {"boardrace.house_rules": {"mercy": "boardrace_mercy:Mercy"}}
    install("kind_rule", "mercy", CODE, "house_rules")
    Game(Ludo(LudoConfig(house_rules=[Again()]))).to_json()
    assert "kind_rule" not in sys.modules
    assert ludo({"mercy": {"spare last": 2}}).config.house_rules[0].spare_last == 2
    with pytest.raises(PluginError, match="the package kind_rule"):
        register(attrs.frozen(type("Mine", (Again,), {"name": "mercy"})), replace=True)


@pytest.mark.parametrize(
    "code", ["import not_there", "plugin = 3", CODE.replace('name = "mercy"', 'name = "pity"')]
)
def test_a_broken_rule_names_its_package_and_leaves_the_rest_working(install, cli, code):
    install("broken_rule", "mercy", code, "house_rules")
    register(Again)
    with pytest.raises(PluginError, match="house_rules.mercy: .* package broken_rule is broken"):
        ludo("mercy")
    listed = cli("list")
    assert ("again" in listed.stdout, "broken_rule" in listed.stderr) == (True, True)
    assert '"again"' in cli("schema").stdout


def test_two_packages_with_one_rule_clash(install):
    install("first_rule", "mercy", CODE, "house_rules")
    install("second_rule", "mercy", CODE, "house_rules")
    with pytest.raises(PluginError, match="package first_rule and the package second_rule"):
        ludo("mercy")


def test_a_save_holds_its_rules_and_is_refused_by_name_without_them():
    game = Game(Ludo(LudoConfig(house_rules=[Lucky(3)])), seed=1)
    play_on(game, 40)
    text = game.to_json()
    with pytest.raises(SaveError, match="house rule 'lucky-square' is not installed"):
        Game.from_json(text)
    assert Game.from_json(text, rules=game.rules).state == game.state
    register(Lucky)
    assert Game.from_json(text).rules == game.rules
    with pytest.raises(SaveError, match="other rules"):
        Game.from_json(text, rules=ludo("lucky-square"))


def test_check_list_and_schema_show_house_rules(registered, cli, tmp_path):
    (tmp_path / "a.toml").write_text('game = "ludo"\nhouse_rules = ["lucky-square"]')
    assert (
        'house_rules.lucky-square = {"square": 13, "others": []}' in cli("check", "a.toml").stdout
    )
    assert "Landing on a lucky square earns another roll. (any game)" in cli("list").stdout
    fits = jsonschema.Draft7Validator(json.loads(cli("schema").stdout)).is_valid
    assert fits(boardrace.to_config(ludo(["again", "lucky-square"])))
    assert not fits({"game": "ludo", "house_rules": {"lucky-square": {"sqare": 1}}})
    assert not fits({"game": "snakes-and-ladders", "house_rules": {"again": True}})


def test_a_plugins_own_key_named_house_rules_keeps_its_meaning():
    config = attrs.make_class("Config", {"house_rules": attrs.field(type=tuple[str, ...])})
    register(Plugin(name="toy", config=config, ruleset=Toy))
    written = {"game": "toy", "house_rules": ["no shouting"]}
    assert boardrace.to_config(boardrace.load(written)) == written
