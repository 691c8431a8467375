"""The processes behind `simulate --workers`, which end when the command does."""

import contextlib
import io
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from typing import Any

import click

from boardrace.cli.stopping import unbroken

_MOST_ON_WINDOWS = 61


@contextlib.contextmanager
def worker_pool(workers: int) -> Iterator[Executor]:
    if sys.platform == "win32":
        workers = min(workers, _MOST_ON_WINDOWS)
    # The process that clears up after a stopped command would warn that it had to.
    sys.warnoptions.append("ignore:resource_tracker")
    # Forking a process that has threads, as NumPy's has, can hang.
    pool = _Pool(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield pool
    except BaseException as error:
        pool.shutdown(wait=False, cancel_futures=True)  # A second shutdown would undo the cancel.
        for worker in multiprocessing.active_children():
            worker.kill()  # The run is lost, so do not wait for their games.
        if isinstance(error, BrokenExecutor):
            message = "A worker was killed or crashed. If memory ran out, use fewer --workers."
            raise click.ClickException(message) from None
        raise
    pool.shutdown()


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        """This may start a worker, which would print a traceback if Ctrl-C came meanwhile."""
        with unbroken, contextlib.ExitStack() as afterwards:
            if sys.platform != "win32":  # A worker inherits the mask.
                mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
                afterwards.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
            try:
                return super().submit(fn, *args, **kwargs)
            except OSError as error:
                message = f"A worker could not start ({error.strerror}). Use fewer --workers."
                raise click.ClickException(message) from None


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)  # Or a kill would lose what a bot printed.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
