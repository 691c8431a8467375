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

import click

_SECONDS_TO_TIDY_UP = 0.6
_CLOSED_PIPE = {errno.EPIPE, errno.EINVAL} if sys.platform == "win32" else {errno.EPIPE}
DISK_FAULTS = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO}

unbroken = threading.RLock()
"""Held during a short step that Ctrl-C should wait for."""

_pressed = threading.Event()


def run_as_process(command: Callable[[], object]) -> None:
    """Run a command that has the process to itself, so that Ctrl-C may end it by force.

    A `KeyboardInterrupt` would wait for a long native call, and a library could swallow it. So a
    thread hears Ctrl-C and ends the process. `finally` blocks do not run: hold `unbroken` around a
    step that must not be cut in two.
    """
    # A shell starts a background job with Ctrl-C ignored, and that must stay so.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        ear, bell = socket.socketpair()
        bell.setblocking(False)
        threading.Thread(target=_watch, args=(ear,), daemon=True).start()
        signal.set_wakeup_fd(bell.detach())
        signal.signal(signal.SIGINT, _leave_to_the_watcher)
    try:
        command()
    finally:
        while _pressed.is_set():  # The signal may have cut the output short, so do not exit with 0.
            time.sleep(1)
        for stream in filter(None, (sys.stdout, sys.stderr)):
            try:
                stream.flush()
            except OSError:  # Python would try again as it exits, and complain.
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def raise_on_ctrl_c() -> None:
    """From now on Ctrl-C raises `KeyboardInterrupt`, and the command has a moment to end itself."""
    if signal.getsignal(signal.SIGINT) is _leave_to_the_watcher:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def _leave_to_the_watcher(*_: object) -> None:
    _pressed.set()


def _watch(ear: socket.socket) -> None:
    while ear.recv(1)[0] != signal.SIGINT:
        pass
    if signal.getsignal(signal.SIGINT) is not _leave_to_the_watcher:
        time.sleep(_SECONDS_TO_TIDY_UP)
    unbroken.acquire(timeout=_SECONDS_TO_TIDY_UP)
    try:
        # A terminal has echoed ^C, and a progress bar may have hidden its cursor.
        tidy = "\x1b[?25h\n" if sys.stderr.isatty() else ""
        click.echo(f"{tidy}Stopped.", err=True)
    finally:
        os._exit(1)


@contextlib.contextmanager
def naming_failed_output() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in _CLOSED_PIPE:  # The reader has had all that it wants, as `head` has.
            raise click.exceptions.Exit(1) from None
        if error.errno not in {*DISK_FAULTS, errno.EBADF}:
            raise
        raise click.ClickException(f"The output cannot be written: {error.strerror}") from None
