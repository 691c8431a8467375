"""The compiled path plays what it lists, and nothing else."""

import attrs
import pytest

import boardrace
from boardrace import SetupError, simulate
from boardrace.games.ludo import Ludo, LudoConfig, LudoRules
from boardrace.games.snakes import SnakesAndLadders, SnakesConfig, SnakesRules
from boardrace.plugins import Compiles, HouseRule


@attrs.frozen
class Encore(HouseRule):
    """A one earns another roll."""

    name = "encore"

    def follow(self, rules, outcome):
        if outcome.move.roll == 1:
            outcome.roll_again("one")


@pytest.fixture(autouse=True)
def always_worth_compiling():
    """Once a game has been compiled, every run of it that can be is."""
    for game in (Ludo, SnakesAndLadders):
        simulate(game(), games=1, compiled=True)


@pytest.mark.parametrize(
    ("game", "config", "rules"),
    [(Ludo, LudoConfig, LudoRules), (SnakesAndLadders, SnakesConfig, SnakesRules)],
)
def test_a_key_that_is_not_listed_is_declined_unless_at_its_default(game, config, rules):
    @attrs.frozen(kw_only=True)
    class Newer(rules):
        backwards: bool = False

    assert game(config(rules=Newer())).why_not_compiled() is None
    assert "rules.backwards = True" in game(config(rules=Newer(backwards=True))).why_not_compiled()


def test_a_default_that_a_subclass_changed_is_declined():
    @attrs.frozen(kw_only=True)
    class Strict(LudoRules):
        capture_before_home: bool = True

    assert "capture_before_home" in Ludo(LudoConfig(rules=Strict())).why_not_compiled()


def test_a_value_that_is_not_listed_is_declined():
    rules = boardrace.load({"extends": "ludo", "blocks": "barrier"})
    assert "rules.blocks = 'barrier'" in rules.why_not_compiled()


@pytest.mark.parametrize(("game", "config"), [(Ludo, LudoConfig), (SnakesAndLadders, SnakesConfig)])
def test_a_house_rule_is_played_by_the_plain_path(game, config):
    rules = game(config(house_rules=[Encore()]))
    ruled, standard = simulate(rules, games=4, seed=1), simulate(game(), games=4, seed=1)
    assert (ruled.compiled, standard.compiled) == (False, True)
    assert ruled != standard
    with pytest.raises(SetupError, match="encore"):
        simulate(rules, games=4, compiled=True)
    with pytest.raises(SetupError, match="encore"):
        rules.play_compiled(2, 1, range(4), 100)


@pytest.mark.parametrize(
    "arguments", [(9, 1, range(1), 9), (2, "1", range(1), 9), (2, 1, [0], 9), (2, 1, range(1), 0)]
)
def test_a_kernel_is_never_handed_bad_arguments(arguments):
    with pytest.raises(SetupError):
        Ludo().play_compiled(*arguments)


class Forwards:
    inner = boardrace.load("ludo")

    def __getattr__(self, name):
        return getattr(self.inner, name)


class Inherits(Ludo):
    pass


@pytest.mark.parametrize("kind", [Forwards, Inherits])
def test_a_wrapper_or_a_subclass_does_not_get_the_path_of_its_game(kind):
    assert isinstance(Ludo(), Compiles)
    assert not simulate(kind(), games=1).compiled
    with pytest.raises(SetupError, match=kind.__name__):
        simulate(kind(), games=1, compiled=True)
