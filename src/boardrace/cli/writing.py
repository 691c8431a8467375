"""Writing a file so that neither a crash nor a second command can lose what it holds."""

import contextlib
import errno
import glob
import itertools
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from boardrace.cli.files import is_save
from boardrace.cli.stopping import unbroken
from boardrace.core.errors import SetupError

_NO_LOCKS_HERE = (errno.ENOLCK, errno.EOPNOTSUPP)
_MOST_NAME_BYTES = 200


def write_whole(path: Path, text: str | bytes) -> None:
    with unbroken, claim(path) as file:
        if is_save(str(path)):
            raise SetupError(f"{path} holds a saved game, and is left as is. Choose another file.")
        file.write(text)


@contextlib.contextmanager
def claim(path: Path) -> Iterator["ClaimedFile"]:
    """Keep other commands from writing to `path`, which need not exist yet."""
    from filelock import FileLock, Timeout

    target = Path(os.path.realpath(path))
    lock = _beside(target, "lock")  # Each write replaces the file itself, so lock another.
    with contextlib.ExitStack() as stack:
        with _blaming(path):
            _require_writable(path)
            target.parent.stat()  # filelock would make a missing folder.
            try:
                stack.enter_context(FileLock(lock, timeout=0))
            except Timeout:
                raise SetupError(
                    f"{path} is in use by another boardrace. Quit that one, or choose another file."
                ) from None
            except OSError as error:
                if error.errno not in _NO_LOCKS_HERE:
                    raise
        stack.callback(_remove, lock)
        # While we hold the lock, any draft is one that a killed process left.
        drafts = glob.escape(_beside(target, "").name) + "[0-9a-f]" * 8 + ".tmp"
        for draft in target.parent.glob(drafts):
            _remove(draft)
        yield ClaimedFile(path, target)


@contextlib.contextmanager
def claim_next(path: Path) -> Iterator["ClaimedFile"]:
    """Claim the first of game-2.json, game-3.json and so on that does not exist yet."""
    for number in itertools.count(2):
        numbered = path.with_name(f"{path.stem}-{number}{path.suffix}")
        if os.path.lexists(numbered):
            continue
        with claim(numbered) as file:
            if not numbered.exists():  # Another command may have got there first.
                yield file
                return


class ClaimedFile:
    def __init__(self, path: Path, target: Path) -> None:
        self.path, self._target = path, target
        self._written: bytes | None = None

    def write(self, text: str | bytes) -> None:
        """Whenever the process dies, the file holds either the old text or the new."""
        target, content = self._target, text.encode() if isinstance(text, str) else text
        draft = _beside(target, f"{os.urandom(4).hex()}.tmp")
        with _blaming(self.path):
            _require_writable(self.path)
            # Not every program heeds the lock, and not every disk has locks.
            if self._written and target.exists() and target.read_bytes() != self._written:
                raise SetupError(f"{self.path} was changed by another program, and is left as is.")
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


def _remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()
