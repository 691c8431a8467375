"""The compiled path plays what it lists, and nothing else."""

import attrs
import pytest

import boardrace
from boardrace import SetupError, simulate
from boardrace.games.ludo import Ludo, LudoConfig, LudoRules
from boardrace.games.ludo.compiled import COVERAGE as LUDO
from boardrace.games.snakes import SnakesAndLadders, SnakesConfig
from boardrace.games.snakes.compiled import COVERAGE as SNAKES
from boardrace.plugins import Compiles, HouseRule
from boardrace.simulation import choice
from boardrace.simulation.coverage import settings


@attrs.frozen
class Encore(HouseRule):
    """A one earns another roll."""

    name = "encore"

    def follow(self, rules, outcome):
        if outcome.move.roll == 1:
            outcome.roll_again("one")


@pytest.fixture(autouse=True)
def always_worth_compiling(monkeypatch):
    monkeypatch.setattr(choice, "WORTH_COMPILING", 0)


@pytest.mark.parametrize("coverage", [LUDO, SNAKES], ids=["ludo", "snakes"])
def test_every_key_is_either_covered_or_declined(coverage):
    keys = sorted(key for key, _ in settings(coverage.standard))
    assert sorted([*coverage.covered, *coverage.declined]) == keys
    assert coverage.why_not(coverage.standard) is None


def test_a_key_that_is_not_listed_is_declined_unless_at_its_default():
    covered = {key: values for key, values in LUDO.covered.items() if key != "rules.teams"}
    forgetful = attrs.evolve(LUDO, covered=covered)
    assert forgetful.why_not(LudoConfig()) is None
    assert "rules.teams" in forgetful.why_not(LudoConfig(rules=LudoRules(teams=True)))


def test_a_value_that_is_not_listed_is_declined():
    older = attrs.evolve(LUDO, covered={**LUDO.covered, "rules.blocks": ("wall", "none")})
    assert "rules.blocks" in older.why_not(LudoConfig(rules=LudoRules(blocks="safe")))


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
    def __getattr__(self, name):
        return getattr(boardrace.load("ludo"), name)


class Inherits(Ludo):
    pass


@pytest.mark.parametrize("kind", [Forwards, Inherits])
def test_a_wrapper_or_a_subclass_does_not_get_the_path_of_its_game(kind):
    assert isinstance(Ludo(), Compiles)
    assert not simulate(kind(), games=1).compiled
    with pytest.raises(SetupError, match=kind.__name__):
        simulate(kind(), games=1, compiled=True)
