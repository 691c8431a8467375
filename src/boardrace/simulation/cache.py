"""Keeps compiled kernels between runs, and never loads one that is stale or damaged.

Numba's own cache watches only the kernel's file, not the functions and constants that it takes
from others, and it runs whatever machine code it finds. So Numba still chooses the folder and
packs the code, but the file is written and read here.
"""

import contextlib
import hashlib
import pickle
import sys
import uuid
from pathlib import Path
from typing import Any

import attrs
import numba
from numba.core.serialize import dumps

_PACKAGE = Path(__file__).parent.parent
_SEAL_SIZE = hashlib.sha256().digest_size


def keep_between_runs(kernel: Any) -> None:
    """Cache a Numba function. If that cannot be done safely, each process compiles it."""
    uncached, function = getattr(kernel, "_cache", None), kernel.py_func
    try:
        kernel.enable_caching()  # A RuntimeError if there is nowhere to write.
        cache = kernel._cache
        # Numba's stamp stands for the source where there is none, as in a frozen app.
        stamp = repr((numba.__version__, cache._cache_file._source_stamp, _source_digest()))
        name = f"{function.__module__}.{function.__name__}.{sys.implementation.cache_tag}"
        cache._cache_file = _SealedFiles(Path(cache.cache_path), name, stamp)
    except (RuntimeError, OSError, AttributeError):
        kernel._cache = uncached


def _source_digest() -> str:
    digest = hashlib.sha256()
    for path in sorted(_PACKAGE.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()


@attrs.frozen
class _SealedFiles:
    """Stands in for Numba's `IndexDataCacheFile`.

    A file starts with a seal: one digest of its content and of all that it was compiled from.
    """

    folder: Path
    name: str
    stamp: str

    def load(self, key: tuple[Any, ...]) -> Any:
        try:
            stored = self._path(key).read_bytes()
        except OSError:
            return None
        seal, content = stored[:_SEAL_SIZE], stored[_SEAL_SIZE:]
        return pickle.loads(content) if seal == self._seal(key, content) else None

    def save(self, key: tuple[Any, ...], code: Any) -> None:
        content, draft = dumps(code), self.folder / f"{uuid.uuid4().hex}.tmp"
        with contextlib.suppress(OSError):  # A full disk costs only the next run's time.
            try:
                draft.write_bytes(self._seal(key, content) + content)
                draft.replace(self._path(key))
            finally:
                draft.unlink(missing_ok=True)

    def _seal(self, key: tuple[Any, ...], content: bytes) -> bytes:
        return hashlib.sha256(f"{self.stamp}{key!r}".encode() + content).digest()

    def _path(self, key: tuple[Any, ...]) -> Path:
        """One file for each kind of processor, since machines may share a folder."""
        processor = hashlib.sha256(repr(key[1]).encode()).hexdigest()[:8]
        return self.folder / f"{self.name}.{processor}.nbc"
