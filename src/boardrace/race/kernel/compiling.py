"""Compiles a kernel once, and keeps it on disk."""

import contextlib
import hashlib
import threading
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import TypeVar, cast, get_type_hints

import numba
import numba.extending

from boardrace.race.kernel.layout import Record
from boardrace.race.kernel.pointers import Pointer

F = TypeVar("F", bound=Callable[..., object])

# Without its runtime and its check for division by zero, Numba adds nothing to a step.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
# The steps, and the files that they take constants from.
_SOURCES = ("race/kernel/*.py", "dice/splitmix.py", "config/limits.py", "engine/outcome.py")


_jitable = partial(numba.extending.register_jitable, **_OPTIONS)


def step(function: F) -> F:
    """Let a kernel call a function."""
    # Left unsaid, `forceinline` would be inherited from the caller.
    return cast("F", _jitable(forceinline=False)(function))


def quick_step(function: F) -> F:
    """The same, for one that is short or that every move takes. It is copied into its callers."""
    return cast("F", _jitable(forceinline=True)(function))


class Kernel:
    """A function of one record, for Python to call. It is compiled when it is first needed."""

    def __init__(self, function: Callable[..., None]) -> None:
        self._function = function
        self._compiled: Callable[[int], None] | None = None
        self._lock = threading.Lock()
        self._signature = (Pointer(next(iter(get_type_hints(function).values()))),)
        # Numba's cache watches only the kernel's own file. It names its files after the function,
        # so this gives each version of the steps files of its own.
        function.__qualname__ += f"_{_version()}"

    def __call__(self, record: Record) -> None:
        self.load()(record.address)

    @property
    def is_ready(self) -> bool:
        """Whether it can be had without compiling."""
        if self._compiled:
            return True
        with contextlib.suppress(RuntimeError):  # There is nowhere to keep it.
            folder = Path(self._jit(cache=True).stats.cache_path)
            return any(folder.glob(f"*{self._function.__qualname__}*.nbc"))
        return False

    def load(self) -> Callable[[int], None]:
        with self._lock:
            self._compiled = compiled = self._compiled or self._kept_or_compiled()
        return compiled

    def _kept_or_compiled(self) -> Callable[[int], None]:
        with contextlib.suppress(RuntimeError, OSError):  # Nowhere to keep it, or the disk is full.
            kept = self._jit(cache=True)
            try:
                return cast("Callable[[int], None]", kept.compile(self._signature))
            except Exception:  # A damaged file can raise anything as it is unpickled.
                kept.recompile()  # This empties the cache.
                return cast("Callable[[int], None]", kept.compile(self._signature))
        return cast("Callable[[int], None]", self._jit().compile(self._signature))

    @property
    def _jit(self) -> Callable[..., "numba.core.dispatcher.Dispatcher"]:
        return partial(numba.njit, self._function, nogil=True, **_OPTIONS)


@cache
def _version() -> str:
    digest = hashlib.sha256(numba.__version__.encode())
    package = Path(__file__).parents[2]
    for path in sorted(path for pattern in _SOURCES for path in package.glob(pattern)):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
