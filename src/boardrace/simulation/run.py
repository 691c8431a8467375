import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from boardrace.bots.base import Bot, seat_bots
from boardrace.core.errors import SetupError
from boardrace.core.frozen_map import FrozenMap
from boardrace.core.numbers import require_whole
from boardrace.core.ruleset import M, Ruleset, S, require_ruleset, require_state, start_state
from boardrace.dice.throwers import fresh_seed, require_seed
from boardrace.languages.text import brief
from boardrace.simulation.choice import note, on_its_best_path
from boardrace.simulation.job import Job, Tally
from boardrace.simulation.result import Simulation

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

MAX_ROLLS = 1_000_000

_CHUNKS = 64
_CHUNKS_IN_FLIGHT = 256
_LONG_RUN = 3.0
"""After so many seconds, a run on the plain path says why it is not compiled."""

_rules_of_the_run: dict[int, Ruleset[Any, Any]] = {}


def simulate(
    rules: Ruleset[S, M],
    players: int | None = None,
    *,
    state: S | None = None,
    games: int = 1000,
    seed: int | None = None,
    bots: Bot | str | Sequence[Bot | str] = "random",
    rotate: bool = False,
    max_rolls: int = MAX_ROLLS,
    executor: "Executor | None" = None,
    chunk: int | None = None,
    compiled: bool | None = None,
    progress: Callable[[int], object] | None = None,
) -> Simulation[S, M]:
    """Play many games between bots, and count the results.

    One seed gives one result, whatever the executor, the chunk or the path.

    The compiled path is compiled once for all games, and kept in `__pycache__` or
    `NUMBA_CACHE_DIR`. A long run that cannot use it says why to the logger `boardrace`, at the
    level `INFO`.

    Args:
        rules: Any ruleset.
        players: How many play. By default, one for each listed bot, or the game's usual number.
        state: A position to play every game from, in place of the start. It says how many play,
            and rolls are counted from it.
        games: How many games.
        seed: Any whole number. By default a fresh one, which the result gives.
        bots: A bot or a bot's name for each player, or one for all.
        rotate: Move every bot on one seat with each game, and count wins by bot.
        max_rolls: Stop a game after this many rolls, and count it as `unfinished`.
        executor: Any `concurrent.futures.Executor`. With processes, rules and bots must pickle.
        chunk: The games in one task.
        compiled: Whether to use the compiled path. It plays `random` and `greedy` in any `Race`
            of built-in rules, and needs the `fast` extra. By default it is used when it can be,
            and the run is long enough to gain.
        progress: Called with the number of games in each chunk as it finishes.

    Raises:
        SetupError: An argument is out of range, a bot is unknown, `compiled` cannot be met, or
            `state` is not one of this game's or is for another number of players.
        MissingExtra: `compiled` is true, and the `fast` extra is not installed.
        IllegalMove: A bot returned something other than one of its moves.

    Examples:
        >>> rules = boardrace.load({"squares": 20})
        >>> simulate(rules, players=2, games=10, seed=1).wins
        (5, 5)
    """
    require_ruleset(rules)
    seated = seat_bots(rules, bots, _how_many_play(rules, players, state, bots))
    games = require_whole("games", games, 1)
    job = Job(
        rules,
        seated,
        fresh_seed() if seed is None else require_seed(seed),
        rotate,
        require_whole("max_rolls", max_rolls, 1, 2**62),
        state=state,
    )
    if not isinstance(compiled, bool | None):
        raise SetupError(f"compiled must be True, False or None, not {brief(compiled)}.")
    job, why_not = on_its_best_path(job, games, compiled)
    size = _usual_chunk(job, games, executor) if chunk is None else require_whole("chunk", chunk, 1)
    chunks = (range(first, min(first + size, games)) for first in range(0, games, size))
    total, started, is_to_be_told = Tally([0] * len(seated)), time.monotonic(), why_not
    for tally in map(job.play, chunks) if executor is None else _farm_out(job, chunks, executor):
        total.add(tally)
        if is_to_be_told and time.monotonic() - started > _LONG_RUN:
            note(f"This run is not compiled: {why_not}.")
            is_to_be_told = None
        if progress:
            progress(tally.lengths.total() + tally.unfinished)
    return Simulation(
        games=games,
        rolls=total.rolls,
        wins=tuple(total.wins),
        draws=total.draws,
        unfinished=total.unfinished,
        lengths=FrozenMap(sorted(total.lengths.items())),
        seed=job.seed,
        seconds=max(total.seconds.values()),
        why_not_compiled=why_not,
        job=job,
    )


def _how_many_play(rules: Ruleset[Any, Any], players: int | None, state: Any, bots: object) -> int:
    if state is None:
        if players is None and isinstance(bots, list | tuple) and len(bots) > 1:
            players = len(bots)
        return len(start_state(rules, players).positions)
    require_state(rules, state, players)
    return len(state.positions)


def _usual_chunk(job: Job, games: int, executor: "Executor | None") -> int:
    """Small enough to share out and to show progress, and large enough to cost little."""
    share = -(-games // _CHUNKS)
    if executor is None:
        return 5_000 if job.path else min(share, 5)
    return min(share, 20_000 if job.path else 200)


def _play_in_a_worker(run: int, job: Job, numbers: range) -> Tally:
    """Each task brings a copy of the rules whose tables are empty, so a worker keeps its first."""
    if run not in _rules_of_the_run:
        _rules_of_the_run.clear()
    return attrs.evolve(job, rules=_rules_of_the_run.setdefault(run, job.rules)).play(numbers)


def _farm_out(job: Job, chunks: Iterable[range], executor: "Executor") -> Iterator[Tally]:
    """Unlike `Executor.map`, this submits as it goes, so memory does not grow with the games."""
    from concurrent.futures import BrokenExecutor  # It would slow `import boardrace`.

    waiting: deque[Future[Tally]] = deque()
    run = fresh_seed()  # It only tells this run's tasks from another's.
    try:
        for numbers in chunks:
            waiting.append(executor.submit(_play_in_a_worker, run, job, numbers))
            if len(waiting) >= _CHUNKS_IN_FLIGHT:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenExecutor:
        waiting.clear()  # The pool is failing them, and in Python 3.11 trips over a cancelled one.
        raise
    finally:
        for future in waiting:
            future.cancel()
