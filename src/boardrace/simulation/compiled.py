"""Compiles a game's kernel, hands it batches of games, and counts up the results."""

import contextlib
import hashlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from boardrace.core.abilities import Totals
from boardrace.core.die import Die, ticket_bounds
from boardrace.core.errors import missing_extra
from boardrace.dice import splitmix
from boardrace.dice.throwers import require_seed

try:
    import numba.extending
    import numpy as np
except ImportError as error:
    raise missing_extra("fast", "Compiled play", error) from None

if TYPE_CHECKING:
    from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])
Kernel = Callable[["Batch"], None]

ROLLS_PER_CALL = 100_000
"""Compiled code cannot hear Ctrl-C, so a kernel returns after this many rolls, even in mid-game."""

_FACE_TABLE_SIZE = 4096

# Without Numba's runtime, a kernel cannot make arrays. With it, handing an array to a step counts
# references, which costs more than a whole roll.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}

TURN = np.dtype(
    [
        ("game", np.int64),  # Within the batch.
        ("seed", np.uint64),
        ("dice_key", np.uint64),
        ("rolls", np.int64),  # So far in this game.
        ("player", np.int64),
        ("sixes", np.int64),
        ("finished", np.int64),  # A bit for each seat.
        ("finishers", np.int64),
        ("winners", np.int64),  # A bit for each seat.
        ("is_over", np.bool_),
    ],
    align=True,
)


class Batch(NamedTuple):
    """Games for a kernel to play, and where it writes their results."""

    key: "np.uint64"
    """The run's seed, mixed."""

    first: int
    """The number of the batch's first game in the run."""

    stride: int
    """From one game's number to the next."""

    players: int
    max_rolls: int
    rolls_per_call: int
    turn: "NDArray[np.void]"
    """One `TURN`: how far the kernel has got."""

    rolls: "NDArray[np.int64]"
    winners: "NDArray[np.int64]"
    """For each game, a bit for each winning seat."""

    over: "NDArray[np.bool_]"
    trace: "NDArray[np.int64]"
    """The roll, the player and every position after each roll, for as many rows as it has."""


def kernel(function: Callable[..., None]) -> Callable[..., None]:
    """Compile a function that plays the next rolls of a `Batch`, into one that plays them all."""
    # Numba's cache watches only the kernel's file, and not the steps and constants that it takes
    # from others. It names its files after the function, so each version gets files of its own.
    function.__qualname__ += f"_{_version()}"
    play_on = None

    def play_all(batch: Batch, *tables: Any) -> None:
        nonlocal play_on
        play_on = play_on or _compile(function, batch._replace(rolls_per_call=0), *tables)
        while batch.turn["game"][0] < len(batch.rolls):
            play_on(batch, *tables)

    return play_all


def _version() -> str:
    digest = hashlib.sha256(numba.__version__.encode())
    for path in sorted(Path(__file__).parent.parent.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _compile(function: Callable[..., None], *idle_arguments: Any) -> Any:
    jit = partial(numba.njit, function, nogil=True, **_OPTIONS)
    with contextlib.suppress(RuntimeError, OSError):  # Nowhere to keep it, or the disk is full.
        kept = jit(cache=True)
        try:
            kept(*idle_arguments)
        except Exception:  # A damaged file can raise anything as it is unpickled.
            kept.recompile()  # This empties the cache.
            kept(*idle_arguments)
        return kept
    return jit()


def step(function: F) -> F:
    """Let kernels call a function, at no cost."""
    return numba.extending.register_jitable(forceinline=True, **_OPTIONS)(function)  # type: ignore[no-any-return]


class DieTables(NamedTuple):
    """A die by the index of each face."""

    rolls: "NDArray[np.int64]"
    is_six: "NDArray[np.bool_]"
    bounds: "NDArray[np.uint64]"
    faces: "NDArray[np.uint8]"
    """The face of each of the first tickets, which for most dice is all of them."""

    tickets: "np.uint64"
    fair_limit: "np.uint64"
    """A word from here up would favour low tickets, and is drawn again."""


def die_tables(die: Die, extra_roll_on: tuple[int, ...]) -> DieTables:
    rolls, bounds = np.array(list(die), np.int64), np.array(ticket_bounds(die), np.uint64)
    tickets = int(bounds[-1])
    first_tickets = np.arange(min(tickets, _FACE_TABLE_SIZE), dtype=np.uint64)
    return DieTables(
        rolls,
        np.isin(rolls, extra_roll_on),
        bounds,
        np.searchsorted(bounds, first_tickets, side="right").astype(np.uint8),
        np.uint64(tickets),
        np.uint64(splitmix.MASK - splitmix.MASK % tickets),
    )


def play_batch(
    play: Kernel,
    players: int,
    seed: int,
    numbers: range,
    max_rolls: int,
    trace_shape: tuple[int, int] = (0, 0),
) -> Batch:
    count = len(numbers)
    batch = Batch(
        np.uint64(splitmix.mix(require_seed(seed))),
        numbers.start,
        numbers.step,
        players,
        max_rolls,
        ROLLS_PER_CALL,
        np.zeros(1, TURN),
        np.zeros(count, np.int64),
        np.zeros(count, np.int64),
        np.zeros(count, np.bool_),
        np.zeros(trace_shape, np.int64),
    )
    play(batch)
    return batch


def totals(batch: Batch) -> Totals:
    lengths, games = np.unique(batch.rolls[batch.over], return_counts=True)
    return Totals(
        wins=tuple(int((batch.winners >> seat & 1).sum()) for seat in range(batch.players)),
        lengths=dict(zip(lengths.tolist(), games.tolist(), strict=True)),
    )
