"""The processes behind `simulate --workers`, which end when the command does.

`ProcessPoolExecutor` cannot stop a running task, outlives a killed parent, prints tracebacks when
it breaks, and refuses more than 61 workers on Windows. Here each worker has a pipe of its own and
a thread that waits on it, so workers share nothing that one of them could leave broken.
"""

import contextlib
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.process import BaseProcess
from typing import Any

import click

# Forking a process that has threads, as NumPy's has, can hang.
_SPAWN = multiprocessing.get_context("spawn")


class _WorkerLost(click.ClickException):
    def __init__(self) -> None:
        super().__init__("A worker was killed or crashed. If memory ran out, use fewer --workers.")


@contextlib.contextmanager
def worker_pool(workers: int) -> Iterator[Executor]:
    pool = _Pool(workers)

    def terminate(number: int, _frame: object) -> None:
        pool.kill()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    with contextlib.ExitStack() as on_exit:
        if threading.current_thread() is threading.main_thread():
            before = signal.signal(signal.SIGTERM, terminate)
            on_exit.callback(signal.signal, signal.SIGTERM, before)
        on_exit.callback(pool.shutdown, cancel_futures=True)
        on_exit.callback(pool.kill)
        yield pool


class _Pool(ThreadPoolExecutor):
    """Each thread passes its tasks to a process, which it starts when it first has one."""

    def __init__(self, workers: int) -> None:
        super().__init__(workers)
        self._processes: list[BaseProcess] = []
        self._mine = threading.local()
        self._lock = threading.RLock()
        self._killed = False

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return super().submit(self._pass_on, partial(fn, *args, **kwargs))

    def kill(self) -> None:
        self._killed = True
        with self._lock:
            for process in self._processes:
                process.kill()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        super().shutdown(wait, cancel_futures=cancel_futures)
        for process in self._processes:
            process.join()

    def _pass_on(self, task: Callable[[], Any]) -> Any:
        if not hasattr(self._mine, "pipe"):
            self._mine.pipe = self._start_worker()
        try:
            self._mine.pipe.send(task)
            result, error = self._mine.pipe.recv()
        except (EOFError, OSError):
            self.kill()  # The run is lost, so do not wait for the others' games.
            raise _WorkerLost from None
        if error is not None:
            raise error
        return result

    def _start_worker(self) -> Any:
        with self._lock:
            if self._killed:
                raise _WorkerLost
            try:
                _hold_back_ctrl_c()
                ours, theirs = _SPAWN.Pipe()
                with theirs:
                    process = _SPAWN.Process(target=_work, args=(theirs,))
                    process.start()
            except OSError as error:
                message = f"A worker could not start ({error.strerror}). Use fewer --workers."
                raise click.ClickException(message) from None
            self._processes.append(process)
        return ours


def _hold_back_ctrl_c() -> None:
    """A worker inherits this thread's mask, so it is deaf even while its Python starts."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # Starting it later would clear the mask.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _work(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):  # The parent has gone.
        while True:
            pipe.send(_outcome(pipe.recv_bytes()))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _outcome(task: bytes) -> tuple[Any, BaseException | None]:
    try:
        return pickle.loads(task)(), None
    except BaseException as error:
        where = f"In a worker:\n{traceback.format_exc()}"
        try:
            sendable = pickle.loads(pickle.dumps(error))
        except Exception:
            sendable = RuntimeError(repr(error))
        sendable.add_note(where)
        return None, sendable
    finally:
        # A worker is killed, not asked to leave, so what a bot printed must go out now.
        with contextlib.suppress(OSError, AttributeError):
            sys.stdout.flush()
