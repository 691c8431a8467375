"""Waiting that Ctrl-C can end."""

import importlib
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

T = TypeVar("T")


def result_of(future: Future[T]) -> T:
    while not future.done():
        wait([future], timeout=0.1)  # On Windows, a wait with no end does not hear Ctrl-C.
    return future.result()


def in_background(work: Callable[[], T]) -> T:
    """Call `work` where Ctrl-C cannot reach it, and wait for it where Ctrl-C can.

    Interrupted while it loads or compiles, Numba may answer late, lose the interrupt in a
    callback, or be left half set up for the next call.
    """
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, name="boardrace-compiling", daemon=True).start()
    return result_of(future)


def import_in_background(module: str) -> None:
    if module not in sys.modules:
        in_background(lambda: importlib.import_module(module))
    importlib.import_module(module)  # Another run may be halfway through importing it.
