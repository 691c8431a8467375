"""Which path plays a run. Both give the same result, so this is a matter of time alone."""

import importlib
import sys
from collections import Counter

from boardrace.bots.base import random_bot
from boardrace.core.errors import MissingExtra, SetupError
from boardrace.simulation.job import Job

WORTH_COMPILING = 200_000
"""Plain rolls that take longer than loading a cached kernel, and less long than compiling one."""

_SAMPLE_ROLLS = 2_000
_SAMPLE_SHARE = 20

# By kind of ruleset, in this process, so that many small runs come to be compiled too.
_rolls_played: Counter[type] = Counter()


def use_compiled(job: Job, games: int, wanted: bool | None) -> bool:
    if wanted is False:
        return False
    kind = type(job.rules)
    # On the class itself: a subclass or a wrapper has rules that the kernel does not know.
    if "_kernel" not in vars(kind) or any(bot is not random_bot for bot in job.bots):
        if wanted:
            raise SetupError("The compiled path plays only built-in games, with random bots.")
        return False
    if not wanted:
        _rolls_played[kind] += _likely_rolls(job, games, WORTH_COMPILING - _rolls_played[kind])
        if _rolls_played[kind] < WORTH_COMPILING:
            return False
    try:
        _import_numba()
    except MissingExtra:
        if wanted:
            raise
        return False
    _rolls_played[kind] = WORTH_COMPILING
    return True


def _likely_rolls(job: Job, games: int, enough: int) -> int:
    """The rolls in the run, judged from its first games, and counted no further than `enough`."""
    if enough <= 0:
        return 0
    rolls = sampled = 0
    while sampled * _SAMPLE_SHARE < games and rolls < _SAMPLE_ROLLS:
        sampled += 1
        for _ in job.moves(sampled - 1):
            rolls += 1
            if rolls * games >= enough * sampled:
                return enough
    return rolls * games // sampled


def _import_numba() -> None:
    from boardrace.simulation.waiting import in_background

    module = "boardrace.simulation.compiled"
    if module not in sys.modules:
        in_background(lambda: importlib.import_module(module))
    importlib.import_module(module)  # Another run may be halfway through importing it.
