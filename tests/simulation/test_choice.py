import itertools
import logging
from collections import defaultdict

import pytest

import boardrace
from boardrace import simulate
from boardrace.race.compiled import KernelPath
from boardrace.simulation import choice, run
from tests.support import LUDO, SNAKES, python

snakes = boardrace.load(SNAKES)


@pytest.fixture(autouse=True)
def as_in_a_new_process_that_plays_a_roll_in_ten_microseconds(monkeypatch):
    monkeypatch.setattr(choice, "_seconds_played", defaultdict(float))
    monkeypatch.setattr(choice, "perf_counter", itertools.count(step=1e-5).__next__)
    monkeypatch.setattr(KernelPath, "is_ready", lambda _: True)


def test_a_small_run_does_not_even_import_numba():
    code = "import sys, boardrace as b; b.simulate(b.load('ludo'), games=3); print(*sys.modules)"
    assert "numba" not in python(code).split()


def test_many_games_are_compiled_and_so_is_every_run_after_them():
    runs = [simulate(snakes, games=games, seed=1) for games in (10, 20_000, 10)]
    assert [run.compiled for run in runs] == [False, True, True]
    assert runs[0] == runs[2]
    assert runs[0].why_not_compiled == "the run is too short to gain by it"


def test_a_few_long_games_are_compiled_unless_they_are_cut_short():
    long = boardrace.load({"squares": 20_000})
    assert not simulate(long, games=50, seed=1, max_rolls=10).compiled
    assert simulate(long, games=50, seed=1).compiled


def test_small_runs_add_up(monkeypatch):
    monkeypatch.setattr(choice, "WORTH_LOADING", 0.025)
    long = boardrace.load({"squares": 1000})
    runs = [simulate(long, games=10, seed=1, max_rolls=100) for _ in range(4)]
    assert [run.compiled for run in runs] == [False, False, True, True]


def test_only_a_longer_run_waits_for_the_first_compiling_and_it_says_so(monkeypatch, caplog):
    monkeypatch.setattr(KernelPath, "is_ready", lambda _: False)
    caplog.set_level(logging.INFO, "boardrace")
    assert not simulate(snakes, games=2_000, seed=1).compiled
    assert caplog.messages == []
    assert simulate(snakes, games=100_000, seed=1).compiled
    assert caplog.messages == [choice.COMPILING]


def test_a_long_plain_run_shows_progress_and_says_why_it_is_not_compiled(cli, monkeypatch):
    command = ["simulate", LUDO, "--bots", "expert", "--games", 3, "--json"]
    assert cli(*command).stderr == ""
    monkeypatch.setattr(run, "_LONG_RUN", -1)
    monkeypatch.setattr("boardrace.cli.progress.SECONDS_BETWEEN_LINES", -1)
    assert cli(*command).stderr.splitlines() == [
        "This run is not compiled: it plays only the bots random and greedy.",
        "1 of 3 games played",
        "2 of 3 games played",
    ]


def test_without_the_extra_a_long_run_names_it():
    code = """
import sys; sys.modules["numba"] = None
import boardrace
boardrace.simulation.choice.WORTH_LOADING = 0
print(boardrace.simulate(boardrace.load("ludo"), games=1).why_not_compiled)
"""
    assert "needs the 'fast' extra" in python(code)
