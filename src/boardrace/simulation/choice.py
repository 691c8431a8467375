"""Which path plays a run. Both give the same result, so this is a matter of time alone."""

import contextlib
import threading
from collections import Counter
from typing import cast

from boardrace.bots.base import random_bot
from boardrace.core.abilities import Compiles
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
    if reason := _why_not(job):
        if wanted:
            raise SetupError(f"The compiled path cannot play this run: {reason}.")
        return False
    if not wanted:
        _rolls_played[kind] += _likely_rolls(job, games, WORTH_COMPILING - _rolls_played[kind])
        if _rolls_played[kind] < WORTH_COMPILING:
            return False
    _compile_in_background(job)
    try:
        job.compile()
    except MissingExtra:
        if wanted:
            raise
        return False
    _rolls_played[kind] = WORTH_COMPILING
    return True


def _compile_in_background(job: Job) -> None:
    """Interrupted as it loads or compiles, Numba may lose the Ctrl-C, or be left half set up."""

    def attempt() -> None:
        with contextlib.suppress(Exception):  # The caller compiles again, and meets it there.
            job.compile()

    thread = threading.Thread(target=attempt, daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(0.1)  # On Windows, a wait with no end does not hear Ctrl-C.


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


def _why_not(job: Job) -> str | None:
    rules = job.rules
    # On the class itself: a subclass or a wrapper has rules that the compiled path does not know.
    if not {"why_not_compiled", "play_compiled"} <= vars(type(rules)).keys():
        return f"{type(rules).__name__} has none of its own, as the built-in games do"
    if job.state is not None:
        return "it plays only from the start, not from a given state"
    if any(bot is not random_bot for bot in job.bots):
        return "it plays only with random bots"
    return cast("Compiles", rules).why_not_compiled()
