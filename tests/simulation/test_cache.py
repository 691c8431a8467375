"""A kept kernel is used only if it was compiled from today's source.

Each test runs a copy of the library, with a kernel that is quick to compile.
"""

import os
import shutil
from pathlib import Path

import pytest

import boardrace
from tests.support import python

pytestmark = pytest.mark.slow

KERNEL = """
from boardrace.race.kernel import board, bulk, compiling

@compiling.Kernel
def play(result: bulk.Result):
    result.rolls = board.answer()
"""
RUN = """
from numba.core import event
from boardrace import tiny
from boardrace.race.kernel import bulk, layout
{before}
result, was_ready = layout.Record(bulk.Result), tiny.play.is_ready
with event.install_recorder("numba:compile") as compiling:
    tiny.play(result)
assert was_ready or compiling.buffer
print(result.fields["rolls"], "compiled" if compiling.buffer else "kept", end="")
"""


@pytest.fixture
def library(tmp_path):
    copy = tmp_path / "boardrace"
    shutil.copytree(Path(boardrace.__file__).parent, copy, ignore=lambda *_: ["__pycache__"])
    (copy / "tiny.py").write_text(KERNEL)
    with (copy / "race/kernel/board.py").open("a") as steps:
        steps.write("@step\ndef answer(): return 1\n")
    return copy


def run_afresh(library, before=""):
    # A test's user may be root, who can write anywhere but beneath a file.
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(library / "tiny.py"))
    env = os.environ | homes | {"PYTHONPATH": str(library.parent), "NUMBA_CACHE_DIR": ""}
    return python(RUN.format(before=before), env=env)


def test_a_change_to_a_step_in_another_file_is_noticed(library):
    assert [run_afresh(library), run_afresh(library)] == ["1 compiled", "1 kept"]
    steps = library / "race/kernel/board.py"
    steps.write_text(steps.read_text().replace("answer(): return 1", "answer(): return 1 + 1"))
    assert [run_afresh(library), run_afresh(library)] == ["2 compiled", "2 kept"]


@pytest.mark.parametrize(("ending", "left"), [("nbi", 0), ("nbc", 100)])
def test_a_file_that_was_cut_short_is_replaced(library, ending, left):
    run_afresh(library)
    [file] = library.rglob(f"*.{ending}")
    file.write_bytes(file.read_bytes()[:left])
    assert [run_afresh(library), run_afresh(library)] == ["1 compiled", "1 kept"]


def test_with_nowhere_to_write_each_process_compiles(library):
    (library / "__pycache__").touch()
    assert [run_afresh(library), run_afresh(library)] == ["1 compiled", "1 compiled"]


def test_a_full_disk_costs_only_time(library):
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))"
    assert [run_afresh(library, full), run_afresh(library)] == ["1 compiled", "1 compiled"]
