"""Writing a file so that neither a crash nor a second command can lose what it holds."""

import contextlib
import errno
import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from boardrace.core.errors import SetupError

_NO_LOCKS_HERE = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP)
_MOST_NAME_BYTES = 200


def write_whole(path: Path, text: str | bytes) -> None:
    with claim(path) as file:
        file.write(text)


@contextlib.contextmanager
def claim(path: Path) -> Iterator["ClaimedFile"]:
    """Keep other commands from writing to `path`, which need not exist yet."""
    target = Path(os.path.realpath(path))
    with contextlib.ExitStack() as stack:
        with _blaming(path):
            _require_writable(path)
            # Each write replaces the file itself, so the lock must be on another.
            if not stack.enter_context(_locked(_beside(target, "lock"))):
                raise SetupError(
                    f"{path} is in use by another boardrace. Quit that one, or choose another file."
                )
            _clear_drafts(target)
        yield ClaimedFile(path, target)


class ClaimedFile:
    def __init__(self, path: Path, target: Path) -> None:
        self._path, self._target = path, target
        self._written: bytes | None = None

    def write(self, text: str | bytes) -> None:
        """Whenever the process dies, the file holds either the old text or the new."""
        target, content = self._target, text.encode() if isinstance(text, str) else text
        draft = _beside(target, f"{os.urandom(4).hex()}.tmp")
        with _blaming(self._path):
            _require_writable(self._path)
            # Not every program heeds the lock, and not every disk has locks.
            if self._written and target.exists() and target.read_bytes() != self._written:
                raise SetupError(f"{self._path} was changed by another program, and is left as is.")
            try:
                with draft.open("xb") as file:
                    if target.exists():
                        shutil.copymode(target, draft)
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(target)
            finally:
                _remove(draft)
        self._written = content


def _require_writable(path: Path) -> None:
    """Replacing a file needs only the right to write to its folder, so the system will not ask."""
    if not path.exists():
        return
    if not path.is_file():
        raise SetupError(f"{path}: this is not a file")
    if not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise SetupError(f"{path} is read-only. Make it writable, or choose another file.")


@contextlib.contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """Name the user's file in an error, and not a hidden one beside it."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _beside(target: Path, ending: str) -> Path:
    name = target.name[:100]
    while len(os.fsencode(name)) > _MOST_NAME_BYTES:
        name = name[:-1]
    return target.with_name(f".{name}.{ending}")


def _clear_drafts(target: Path) -> None:
    """While we hold the lock, any draft is one that a killed process left."""
    draft = re.compile(re.escape(_beside(target, "").name) + r"[0-9a-f]{8}\.tmp")
    with contextlib.suppress(OSError):
        for neighbour in target.parent.iterdir():
            if draft.fullmatch(neighbour.name):
                _remove(neighbour)


def _remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()


# Each gives whether the lock was free. The system frees it however its holder dies.
if sys.platform == "win32":
    import msvcrt

    @contextlib.contextmanager
    def _locked(lock: Path) -> Iterator[bool]:
        try:
            with lock.open("ab") as file:
                try:
                    msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
                    free = True
                except PermissionError:
                    free = False
                yield free
        finally:
            _remove(lock)  # Windows refuses while another process has it open.

else:
    import fcntl

    @contextlib.contextmanager
    def _locked(lock: Path) -> Iterator[bool]:
        while True:
            with os.fdopen(os.open(lock, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)) as file:
                if not _take(file.fileno()):
                    yield False
                    return
                # The last holder may have removed this file since we opened it.
                if _is_at(lock, file.fileno()):
                    try:
                        yield True
                    finally:
                        _remove(lock)
                    return

    def _take(descriptor: int) -> bool:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        except OSError as error:
            if error.errno not in _NO_LOCKS_HERE:
                raise
        return True

    def _is_at(path: Path, descriptor: int) -> bool:
        try:
            return os.path.samestat(path.stat(), os.fstat(descriptor))
        except FileNotFoundError:
            return False
