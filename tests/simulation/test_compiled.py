"""The kernels restate the rules, the dice and the random bot. These hold them equal."""

from unittest.mock import patch

import pytest
from hypothesis import assume, example, given, settings

import boardrace
from boardrace.bots import random_bot
from boardrace.games.ludo import Ludo
from boardrace.games.ludo import kernel as ludo_kernel
from boardrace.games.snakes import kernel as snakes_kernel
from boardrace.simulation import compiled
from boardrace.simulation.job import Job
from tests.support import CLASSIC, PLAIN, PRESETS, hands, tables

MOST = 1200


@given(tables(PLAIN, CLASSIC))
@example((boardrace.load({"squares": 300, "die": "10d10", "extra_roll_on": [55]}), 3, 1))
@example((boardrace.load({"seats": 8, "pieces": 8, "home_column": 1, "teams": True}), 8, 1))
@settings(max_examples=settings().max_examples * 4)
def test_the_compiled_path_equals_the_object_rules_roll_for_roll(table):
    rules, players, seed = table
    assume(rules.why_not_compiled() is None)
    job = Job(rules, (random_bot,) * players, seed, rotate=False, max_rolls=MOST, compiled=True)
    steps = list(job.moves(1))
    rows = [[m.roll, m.player, *(at for hand in hands(s) for at in hand)] for m, s, _ in steps]
    game = ludo_kernel if isinstance(rules, Ludo) else snakes_kernel
    kernel, last = game.kernel_for(rules), steps[-1][1]
    # Game 0 goes first, so that anything it left behind in the kernel would show.
    # Short calls show anything that the kernel forgets when it stops to listen for Ctrl-C.
    with patch.object(compiled, "ROLLS_PER_CALL", 7):
        batch = compiled.play_batch(kernel, players, seed, range(2), MOST, (MOST, len(rows[0])))
    assert batch.trace[: batch.rolls[1]].tolist() == rows
    assert (batch.over[1], batch.winners[1]) == (last.is_over, sum(1 << w for w in last.winners))


@pytest.mark.parametrize("preset", PRESETS)
def test_both_paths_count_the_same(preset):
    rules = boardrace.load(preset)
    if reason := rules.why_not_compiled():
        pytest.skip(reason)
    fast, slow = (
        boardrace.simulate(
            rules, 4, games=30, seed=-1, rotate=True, max_rolls=450, chunk=13, compiled=flag
        )
        for flag in (True, False)
    )
    assert (fast.compiled, slow.compiled) == (True, False)
    assert fast == slow
