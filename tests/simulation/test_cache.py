"""A cached kernel is used only if it is whole, and was compiled from today's source."""

import importlib
import sys

import numba
import pytest

from boardrace.simulation import cache

STEP = "import numba\n@numba.njit(inline='always')\ndef step(): return {}\n"
KERNEL = "from cached_step import step\ndef play(): return step()\n"


@pytest.fixture
def package(tmp_path, monkeypatch):
    """A kernel that inlines a step from another file."""
    (tmp_path / "cached_step.py").write_text(STEP.format(1))
    (tmp_path / "cached_kernel.py").write_text(KERNEL)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(cache, "_PACKAGE", tmp_path)
    return tmp_path


def run_afresh():
    """The kernel's answer, and whether it came from the cache."""
    kernel = numba.njit(importlib.import_module("cached_kernel").play)
    cache.keep_between_runs(kernel)
    answer = kernel()
    del sys.modules["cached_kernel"], sys.modules["cached_step"]
    return answer, bool(kernel.stats.cache_hits)


def test_a_change_to_an_inlined_function_is_noticed(package):
    assert [run_afresh(), run_afresh()] == [(1, False), (1, True)]
    (package / "cached_step.py").write_text(STEP.format(2))
    assert [run_afresh(), run_afresh()] == [(2, False), (2, True)]
    assert len(list(package.rglob("*.nbc"))) == 1


def test_an_upgrade_of_numba_is_noticed(package, monkeypatch):
    run_afresh()
    monkeypatch.setattr(numba, "__version__", "99.0")
    assert run_afresh() == (1, False)


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda whole: whole[:-100], lambda whole: whole[:200] + b"????" + whole[204:]],
    ids=["empty", "cut short", "overwritten"],
)
def test_a_damaged_file_is_replaced(package, damage):
    run_afresh()
    [file] = package.rglob("*.nbc")
    file.write_bytes(damage(file.read_bytes()))
    assert [run_afresh(), run_afresh()] == [(1, False), (1, True)]


def test_a_file_that_cannot_be_read_or_written_is_done_without(package):
    run_afresh()
    [file] = package.rglob("*.nbc")
    file.unlink()
    file.mkdir()
    assert run_afresh() == (1, False)
    assert list(file.parent.iterdir()) == [file]


def test_the_real_package_is_the_one_watched():
    assert (cache._PACKAGE / "core" / "splitmix.py").exists()
