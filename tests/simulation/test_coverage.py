"""The kernel plays the rules that it restates or that only steer, and declines the rest."""

import importlib
import pkgutil

import attrs
import pytest

import boardrace
import boardrace.race.rules
from boardrace import SetupError, simulate
from boardrace.engine.rule import HOOKS, is_built_in, writes
from boardrace.events import Sent
from boardrace.games.ludo import Ludo, LudoConfig
from boardrace.games.snakes import SnakesAndLadders, SnakesConfig
from boardrace.plugins import Compiles, HouseRule
from boardrace.race import (
    Board,
    Capture,
    Dice,
    Overshoot,
    Race,
    RaceConfig,
    Route,
    Rule,
    SquareLimit,
    Squares,
)
from boardrace.race.kernel import coverage, layout, records
from boardrace.race.kernel.sight import MEMORIES
from boardrace.race.kernel.tables import Tables
from tests.support import EVERY_PRESET


@attrs.frozen
class Encore(HouseRule):
    """A one earns another roll."""

    name = "encore"

    def follow(self, rules, outcome):
        if outcome.move.roll == 1:
            outcome.roll_again("one")


def rule_classes():
    for module in pkgutil.iter_modules(boardrace.race.rules.__path__, "boardrace.race.rules."):
        for kind in vars(importlib.import_module(module.name)).values():
            if isinstance(kind, type) and issubclass(kind, Rule) and kind.__module__ == module.name:
                yield kind


def test_each_of_our_rules_is_restated_or_only_steers():
    restated = {kind for line in (*coverage.ALTERNATIVES, coverage.ANY_NUMBER) for kind in line}
    acts = [hook for hook in HOOKS if hook != "steer"]
    doing_more = {kind for kind in rule_classes() if any(writes(kind, hook) for hook in acts)}
    assert doing_more == restated
    assert {kind for kind in rule_classes() if writes(kind, "memory_seen")} == set(MEMORIES)


@pytest.mark.parametrize("preset", EVERY_PRESET)
def test_every_preset_is_covered(preset):
    rules = boardrace.load(preset)
    assert isinstance(rules, Compiles)
    assert rules.why_not_compiled() is None


@pytest.mark.parametrize(("game", "config"), [(Ludo, LudoConfig), (SnakesAndLadders, SnakesConfig)])
def test_a_rule_that_does_more_than_steer_is_played_by_the_plain_path(game, config):
    rules = game(config(house_rules=[Encore()]))
    ruled = simulate(rules, games=4, seed=1)
    assert ruled.why_not_compiled == "the rule 'encore' does more than steer: it has follow"
    assert ruled != simulate(game(), games=4, seed=1)
    with pytest.raises(SetupError, match="encore"):
        simulate(rules, games=4, compiled=True)
    with pytest.raises(SetupError, match="encore"):
        rules.play_compiled(2, 1, range(4), 100)


class Dash(Race):
    def __init__(self, *rules, pieces=2, die=3, home=(10,), **options):
        cells = " ".join("abcdefghij")
        board = Board(cells, Route(cells, home=home))
        super().__init__(RaceConfig(), board, Dice(die), rules, pieces=pieces, **options)


def test_a_plugin_of_built_in_rules_is_covered_whatever_its_config():
    runs = [
        [simulate(rules, games=20, seed=1, compiled=path) for path in (True, False)]
        for rules in (Dash(Capture(), SquareLimit(1)), Dash())
    ]
    assert runs[0][0] == runs[0][1] != runs[1][0] == runs[1][1]


def test_play_compiled_gives_the_totals_of_simulate():
    totals, run = Dash().play_compiled(2, 1, range(30), 99), simulate(Dash(), games=30, seed=1)
    assert (totals.wins, totals.lengths) == (run.wins, run.lengths)


class Fussy(Capture):
    def land(self, rules, state, move, landing):
        return landing


class Wind(Rule):
    def steer(self, rules, route, move):
        return move.then(Sent, 5) if move.end == 3 else move


class Backward(Dash):
    def legal_moves(self, state, roll):
        return super().legal_moves(state, roll)[::-1]


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (Dash(Fussy()), "'Fussy' is a subclass of Capture"),
        (Backward(), "Backward has its own legal_moves"),
        (Dash(SquareLimit(1), SquareLimit(2)), "both SquareLimit and SquareLimit"),
        (Dash(pieces=65), "65 pieces"),
        (Dash(players=[13]), "13 players"),
        (Dash(Overshoot("win"), die={1: 10**6, 40_000: 1}), "too large"),
        (Dash(Squares({3: {"question": "Why?"}}), Wind()), "at position 3"),
        (Dash(Capture(), players=[3], home=[9, 10], play_on=True), "captured at home"),
    ],
)
def test_what_it_does_not_restate_is_declined(rules, cause):
    assert not is_built_in(Fussy())
    assert cause in rules.why_not_compiled()
    with pytest.raises(SetupError, match=cause):
        simulate(rules, rules.players[0], games=1, compiled=True)


def test_so_is_a_run_with_more_players_than_it_takes():
    rules = Dash(players=range(2, 14))
    assert rules.why_not_compiled() is None
    with pytest.raises(SetupError, match="13 players"):
        simulate(rules, 13, games=1, compiled=True)


@pytest.mark.parametrize("percent", [0, 100])
def test_a_question_may_have_only_one_answer(percent):
    special = {3: {"question": "Why?", "if_right": 2, "if_wrong": -1}}
    rules = Dash(Squares(special, right_answer_percent=percent))
    fast, plain = (simulate(rules, games=30, seed=1, compiled=path) for path in (True, False))
    assert fast == plain


@pytest.mark.parametrize("compiled", [0, "no"])
def test_compiled_is_a_flag(compiled):
    with pytest.raises(SetupError, match="True, False or None"):
        simulate(Dash(), compiled=compiled)


def test_tables_past_the_limit_are_declined_before_they_are_made():
    rules = boardrace.load({"squares": 100_000, "die": 100})
    assert rules.why_not_compiled() == "its tables would take more than 200 MB"


def test_tables_that_outgrow_the_limit_leave_the_run_to_the_plain_path(monkeypatch):
    monkeypatch.setattr("boardrace.simulation.choice.WORTH_COMPILING", 0)
    monkeypatch.setattr(coverage, "MOST_BYTES", 40_000)
    rules = boardrace.load({"game": "ludo", "name": "With no tables yet"})
    assert rules.why_not_compiled() is None
    assert "tables would take more" in simulate(rules, 4, games=1).why_not_compiled


def test_the_limit_counts_all_that_the_tables_hold():
    assert layout.dtype_of(records.Move).itemsize == coverage.MOVE_BYTES
    rules = boardrace.load({"squares": 3000, "die": "2d6"})
    held = sum(table.nbytes for table in Tables(rules, rules.start()).record.targets.values())
    assert 0.9 * held < coverage.least_bytes(rules) < 1.1 * held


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


def test_a_wrapper_does_not_get_the_path_of_its_game():
    assert not simulate(Forwards(), games=1).compiled
    with pytest.raises(SetupError, match="Forwards"):
        simulate(Forwards(), games=1, compiled=True)
