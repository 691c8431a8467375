"""How a command ends when it is cut short: by Ctrl-C, or by output that cannot be written."""

import contextlib
import errno
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

import click

_SECONDS_TO_TIDY_UP = 0.6
_CANNOT_WRITE = {errno.EPIPE, errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF}
if sys.platform == "win32":
    _CANNOT_WRITE.add(errno.EINVAL)  # What a closed pipe gives there.

_ctrl_c = threading.Event()
_last_word = threading.Lock()  # Taken by whichever thread says "Stopped."


@contextlib.contextmanager
def in_one_line() -> Iterator[None]:
    """End with one line and exit code 1, if Ctrl-C or a failed write stops what is inside."""
    try:
        yield
    except (KeyboardInterrupt, Exception) as error:
        # A library that is interrupted as it loads may raise some other error in its place.
        if isinstance(error, KeyboardInterrupt) or _ctrl_c.is_set():
            if not _ctrl_c.is_set() or _last_word.acquire(blocking=False):
                _say_stopped()
            raise click.exceptions.Exit(1) from None
        if isinstance(error, OSError) and error.errno in _CANNOT_WRITE:
            raise click.ClickException(f"The output cannot be written: {error.strerror}") from None
        raise


def run_as_process(command: Callable[[], object]) -> NoReturn:
    """Run a command that has the process to itself, so that Ctrl-C may end it by force."""
    exit_codes: list[Any] = []
    in_main_thread = threading.current_thread() is threading.main_thread()
    # A shell starts a background job with Ctrl-C ignored, and that must stay so.
    listening = in_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    with _watching_for_ctrl_c(exit_codes) if listening else contextlib.nullcontext():
        try:
            command()
            exit_codes.append(0)
        except SystemExit as end:
            exit_codes.append(end.code)
        except OSError as error:
            if error.errno not in _CANNOT_WRITE:
                raise
            exit_codes.append(1)  # Even the error message could not be written.
        _drop_unwritable_output()
    sys.exit(exit_codes[0])


@contextlib.contextmanager
def _watching_for_ctrl_c(exit_codes: list[Any]) -> Iterator[None]:
    """Python sees a signal only between native calls, but the wakeup socket hears it at once."""
    ear, bell = socket.socketpair()
    bell.setblocking(False)
    usual_hook = sys.unraisablehook

    def interrupt(*_: object) -> None:
        if not _ctrl_c.is_set():  # A second Ctrl-C must not break into the tidying up.
            _ctrl_c.set()
            raise KeyboardInterrupt

    def unraisable(details: Any) -> None:
        if not _ctrl_c.is_set():
            usual_hook(details)

    def watch() -> None:
        with ear:
            while (heard := ear.recv(1)) != bytes([signal.SIGINT]):
                if not heard:
                    return
        time.sleep(_SECONDS_TO_TIDY_UP)
        try:
            if not exit_codes and _last_word.acquire(blocking=False):
                _say_stopped()
            if multiprocessing := sys.modules.get("multiprocessing"):
                for worker in multiprocessing.active_children():
                    worker.terminate()
        finally:
            os._exit(exit_codes[0] if exit_codes else 1)

    threading.Thread(target=watch, daemon=True).start()
    usual_socket = signal.set_wakeup_fd(bell.fileno())
    sys.unraisablehook = unraisable
    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.set_wakeup_fd(usual_socket)
        bell.close()
        if not _ctrl_c.is_set():
            signal.signal(signal.SIGINT, signal.default_int_handler)
            sys.unraisablehook = usual_hook


def _say_stopped() -> None:
    after_the_echo = "\n" if sys.stderr and sys.stderr.isatty() else ""  # Of ^C.
    click.echo(f"{after_the_echo}Stopped.", err=True)


def _drop_unwritable_output() -> None:
    """Or Python would try it again as it exits, and complain."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
