from collections import Counter

import pytest

import boardrace
from boardrace import simulate
from boardrace.simulation import choice
from tests.support import SNAKES, python

snakes = boardrace.load(SNAKES)


@pytest.fixture(autouse=True)
def as_in_a_new_process(monkeypatch):
    monkeypatch.setattr(choice, "_rolls_played", Counter())


def test_a_small_run_does_not_even_import_numba():
    code = "import sys, boardrace as b; b.simulate(b.load('ludo'), games=10); print(*sys.modules)"
    assert "numba" not in python(code).split()


def test_many_games_are_compiled_and_so_is_every_run_after_them():
    runs = [simulate(snakes, games=games, seed=1) for games in (10, 20_000, 10)]
    assert [run.compiled for run in runs] == [False, True, True]
    assert runs[0] == runs[2]


def test_a_few_long_games_are_compiled_unless_they_are_cut_short():
    long = boardrace.load({"squares": 20_000})
    assert not simulate(long, games=50, seed=1, max_rolls=10).compiled
    assert simulate(long, games=50, seed=1).compiled


def test_small_runs_add_up(monkeypatch):
    monkeypatch.setattr(choice, "WORTH_COMPILING", 2500)
    long = boardrace.load({"squares": 1000})
    runs = [simulate(long, games=10, seed=1, max_rolls=100) for _ in range(4)]
    assert [run.compiled for run in runs] == [False, False, True, True]
