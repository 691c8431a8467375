"""What the games' compiled kernels share: dice, seeds, and counting up.

All of it restates Python code elsewhere. Tests hold the two equal, roll for roll.
"""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from boardrace.core import splitmix
from boardrace.core.die import Die, ticket_bounds
from boardrace.core.errors import missing_extra
from boardrace.simulation.job import Job, Tally

try:
    import numba
    import numpy as np
except ImportError as error:
    raise missing_extra("fast", "Compiled play", error) from None

if TYPE_CHECKING:
    from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])

UNDO, SKIP, RESTART, ALLOW = range(4)
THREE_SIXES = {"undo": UNDO, "skip": SKIP, "restart": RESTART, "allow": ALLOW}

_GAMMA, _MIX_1, _MIX_2 = map(np.uint64, (splitmix.GAMMA, splitmix.MIX_1, splitmix.MIX_2))
_MASK = np.uint64(splitmix.MASK)
_FACE_TABLE_SIZE = 4096

Kernel = Callable[["Batch"], None]


class Batch(NamedTuple):
    """Games for a kernel to play, and where it writes their results."""

    seeds: "NDArray[np.uint64]"
    players: int
    max_rolls: int
    rolls: "NDArray[np.int64]"
    winners: "NDArray[np.int64]"
    """For each game, a bit for each winning seat."""

    over: "NDArray[np.bool_]"
    trace: "NDArray[np.int64]"
    """The roll, the player and every position after each roll, for as many rows as it has."""


def kernel(function: F) -> F:
    try:
        return numba.njit(cache=True, nogil=True, error_model="numpy")(function)  # type: ignore[no-any-return]
    except RuntimeError:  # Nowhere to write the cache.
        return numba.njit(nogil=True, error_model="numpy")(function)  # type: ignore[no-any-return]


def inlined(function: F) -> F:
    return numba.njit(inline="always", error_model="numpy")(function)  # type: ignore[no-any-return]


@inlined
def mix(x: Any) -> Any:
    x = (x ^ (x >> np.uint64(30))) * _MIX_1
    x = (x ^ (x >> np.uint64(27))) * _MIX_2
    return x ^ (x >> np.uint64(31))


@inlined
def word(key: Any, position: Any) -> Any:
    return mix(key + np.uint64(position + 1) * _GAMMA)


@inlined
def fair_limit(tickets: Any) -> Any:
    return _MASK - _MASK % tickets


@kernel
def _redraw(x: Any, limit: Any) -> Any:
    while x >= limit:
        x = word(x, 0)
    return x


@inlined
def draw_ticket(key: Any, number: Any, tickets: Any, limit: Any) -> Any:
    x = word(key, number)
    if x >= limit:
        x = _redraw(x, limit)
    return x % tickets


@kernel
def face_of(bounds: Any, ticket: Any) -> Any:
    return np.searchsorted(bounds, ticket, side="right")


@inlined
def stream_key(seed: Any, seat: Any) -> Any:
    return word(mix(~seed), seat)


@inlined
def random_index(key: Any, position: Any, count: Any) -> Any:
    return np.int64(np.float64(np.int64(word(key, position) >> np.uint64(11))) * 2.0**-53 * count)


@kernel
def game_seeds(key: Any, first: int, count: int) -> Any:
    seeds = np.empty(count, np.uint64)
    for index in range(count):
        seeds[index] = word(key, first + index) >> np.uint64(64 - splitmix.SEED_BITS)
    return seeds


class DieTables(NamedTuple):
    """A die by the index of each face."""

    rolls: "NDArray[np.int64]"
    is_six: "NDArray[np.bool_]"
    bounds: "NDArray[np.uint64]"
    faces: "NDArray[np.uint8]"
    """The face of each of the first tickets, which for most dice is all of them."""


def die_tables(die: Die, extra_roll_on: tuple[int, ...]) -> DieTables:
    rolls, bounds = np.array(list(die), np.int64), np.array(ticket_bounds(die), np.uint64)
    tickets = np.arange(min(int(bounds[-1]), _FACE_TABLE_SIZE), dtype=np.uint64)
    faces = np.searchsorted(bounds, tickets, side="right").astype(np.uint8)
    return DieTables(rolls, np.isin(rolls, extra_roll_on), bounds, faces)


@lru_cache(maxsize=4)
def _kernel_of(rules: Any) -> Kernel:
    return rules._kernel()  # type: ignore[no-any-return]


def play_batch(job: Job, numbers: range, trace_shape: tuple[int, int] = (0, 0)) -> Batch:
    count = len(numbers)
    batch = Batch(
        game_seeds(np.uint64(splitmix.mix(job.seed)), numbers.start, count),
        len(job.bots),
        job.max_rolls,
        np.zeros(count, np.int64),
        np.zeros(count, np.int64),
        np.zeros(count, np.bool_),
        np.zeros(trace_shape, np.int64),
    )
    rules: Any = job.rules
    _kernel_of(rules)(batch)
    return batch


def prepare(job: Job) -> Callable[[range], Tally]:
    play_batch(job, range(0))

    def play(numbers: range) -> Tally:
        batch, players = play_batch(job, numbers), len(job.bots)
        shift = np.arange(numbers.start, numbers.stop) if job.rotate else 0
        lengths, games = np.unique(batch.rolls[batch.over], return_counts=True)
        return Tally(
            [int((batch.winners >> (bot + shift) % players & 1).sum()) for bot in range(players)],
            rolls=int(batch.rolls.sum()),
            unfinished=int((~batch.over).sum()),
            lengths=Counter(dict(zip(lengths.tolist(), games.tolist(), strict=True))),
        )

    return play
