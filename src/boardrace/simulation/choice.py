"""Which path plays a run. Both give the same result, so this is a matter of time alone."""

import contextlib
import threading
from collections import defaultdict
from collections.abc import Callable
from time import perf_counter
from typing import cast

import attrs

from boardrace.bots.base import random_bot
from boardrace.core.abilities import Compiles, Totals
from boardrace.core.errors import MissingExtra, SetupError
from boardrace.simulation.job import CompiledPath, Declined, Job

WORTH_LOADING = 1.0
"""Seconds of plain play that take longer than loading a kernel that has been kept."""
WORTH_COMPILING = 20.0
"""Those for which it is worth compiling one first."""
COMPILING = "Compiling the kernel. That takes about half a minute, and is done only once."

_SAMPLE_SECONDS = 0.25
_SAMPLE_SHARE = 20

# By kind of ruleset, in this process, so that many small runs come to be compiled too.
_seconds_played: defaultdict[type, float] = defaultdict(float)


def on_its_best_path(job: Job, games: int, wanted: bool | None) -> tuple[Job, str | None]:
    """The job, and why it is not compiled."""
    if wanted is False:
        return job, "compiled=False was asked for"
    try:
        compiled = attrs.evolve(job, path=_path_for(job, games, wanted))
        in_the_background(compiled.compile)
    except (Declined, MissingExtra) as error:
        if not wanted:
            return job, str(error)
        if isinstance(error, MissingExtra):
            raise
        raise SetupError(f"The compiled path cannot play this run: {error}.") from None
    _seconds_played[type(job.rules)] = WORTH_COMPILING
    return compiled, None


def note(message: str) -> None:
    """The command line shows these, and any program may ask `logging` for them."""
    import logging  # It would slow `import boardrace`.

    logging.getLogger("boardrace").info(message)


def _path_for(job: Job, games: int, wanted: bool | None) -> CompiledPath:
    kind = type(job.rules)
    # On the class itself: a subclass or a wrapper has rules that an inherited path does not know.
    if {"why_not_compiled", "play_compiled"} <= vars(kind).keys():
        path: CompiledPath = _OwnPath()
    elif not (path := getattr(kind, "_kernel_path", None)):  # type: ignore[assignment]
        raise Declined(f"{kind.__name__} is not a Race, and has no compiled path of its own")
    if reason := path.why_not(job):
        raise Declined(reason)
    if not wanted and _seconds_played[kind] < WORTH_COMPILING:
        _seconds_played[kind] += _likely_seconds(job, games)
        seconds = _seconds_played[kind]
        if seconds < WORTH_LOADING or (seconds < WORTH_COMPILING and not path.is_ready()):
            raise Declined("the run is too short to gain by it")
    if not path.is_ready():
        note(COMPILING)
    return path


class _OwnPath:
    """That of a ruleset which writes the methods of `Compiles`."""

    def why_not(self, job: Job) -> str | None:
        if job.state is not None:
            return "it plays only from the start, not from a given state"
        if any(bot is not random_bot for bot in job.bots):
            return "it plays only with random bots"
        return cast("Compiles", job.rules).why_not_compiled()

    def is_ready(self) -> bool:
        return True

    def totals(self, job: Job, numbers: range) -> tuple[Totals, list[int]]:
        rules = cast("Compiles", job.rules)
        return rules.play_compiled(len(job.bots), job.seed, numbers, job.max_rolls), []


def in_the_background(compiling: Callable[[], object]) -> None:
    """Interrupted as it loads or compiles, Numba may lose the Ctrl-C, or be left half set up."""

    def attempt() -> None:
        with contextlib.suppress(Exception):  # It is met again below, in the caller's thread.
            compiling()

    thread = threading.Thread(target=attempt, daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(0.1)  # On Windows, a wait with no end does not hear Ctrl-C.
    compiling()


def _likely_seconds(job: Job, games: int) -> float:
    """What the run would take on the plain path, judged from its first games."""
    sampled, started = 0, perf_counter()
    while sampled * _SAMPLE_SHARE < games:
        sampled += 1
        for _ in job.moves(sampled - 1):
            if perf_counter() - started > _SAMPLE_SECONDS:
                # A first game may have only begun, and then this is too low.
                return _SAMPLE_SECONDS * games / sampled
    return (perf_counter() - started) * games / sampled
