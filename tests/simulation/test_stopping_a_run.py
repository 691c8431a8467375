"""Each run here would take for ever, so ending at all shows that it was stopped."""

import contextlib
import os
import signal
import subprocess
import sys
import time

import pytest

import boardrace
from tests.support import COMMAND

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals"),
]

# Only a run of forty 6s in a row gets past these snakes.
ENDLESS = {
    "squares": 241,
    "snakes": {square: 1 for square in range(2, 241) if square % 6 != 1},
    "three_sixes": "allow",
}

STUCK_BOT = """
import os, time
def stuck(rules, state, moves, rng):
    os.write(1, b"%d\\n" % os.getpid())
    time.sleep(1000)

def faulty(rules, state, moves, rng):
    if rng.random() == float(os.environ["FIRST_NUMBER"]):
        return 1 / 0
    time.sleep(1000)
"""


@contextlib.contextmanager
def started(*args, **options):
    def hear_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        args, start_new_session=True, preexec_fn=hear_ctrl_c, **pipes, **options
    ) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)


def last_words(process):
    """Children share the pipes, so this returns only when all of them have ended too."""
    return process.communicate(timeout=30)[1].strip().splitlines()


def test_ctrl_c_stops_one_endless_compiled_game():
    code = f"""
import boardrace
rules = boardrace.load({ENDLESS})
boardrace.simulate(rules, games=1, max_rolls=1, compiled=True)
print(flush=True)
boardrace.simulate(rules, games=1, max_rolls=2**62, compiled=True)
"""
    with started(sys.executable, "-c", code) as process:
        process.stdout.readline()
        time.sleep(0.3)
        process.send_signal(signal.SIGINT)
        assert last_words(process)[-1] == "KeyboardInterrupt"


def test_ctrl_c_is_heard_while_loading_the_kernel_and_the_next_run_works():
    code = """
import os, signal, threading, boardrace
from numba.core import event

heard = threading.Event()

class Interrupt(event.Listener):
    def on_start(self, _):
        if not heard.is_set():
            os.kill(os.getpid(), signal.SIGINT)
            heard.wait()
    def on_end(self, _): pass

event.register("numba:compiler_lock", Interrupt())
rules = boardrace.load("snakes-and-ladders")
try:
    boardrace.simulate(rules, compiled=True)
except KeyboardInterrupt:
    heard.set()
    print(*{boardrace.simulate(rules, games=9, seed=1, compiled=c) for c in (True, False)})
"""
    with started(sys.executable, "-c", code) as process:
        output, errors = process.communicate(timeout=120)
    assert (output.count("Simulation("), errors) == (1, "")


@pytest.fixture
def busy(tmp_path):
    """The command, and the ids of its two workers, both in the middle of a game."""
    (tmp_path / "mine.py").write_text(STUCK_BOT)
    options = ["simulate", "ludo", "--bots", "mine:stuck", "--workers", "2"]
    with started(*COMMAND, *options, cwd=tmp_path) as process:
        yield process, [int(process.stdout.readline()) for _ in range(2)]


def test_ctrl_c_with_workers_gives_one_line(busy):
    process, _ = busy
    os.killpg(process.pid, signal.SIGINT)
    assert (last_words(process), process.returncode) == (["Stopped."], 1)


@pytest.mark.parametrize("delay", [0, 0.02, 0.2])
def test_ctrl_c_while_workers_start_gives_one_line(delay):
    code = f"""
import os, runpy, signal, sys, threading
ctrl_c = threading.Timer({delay}, os.killpg, (0, signal.SIGINT))
def hook(event, args):
    if event == "import" and args[0].endswith("popen_spawn_posix"):
        ctrl_c.start()
sys.addaudithook(hook)
runpy.run_module("boardrace", None, "__main__")
"""
    options = ["simulate", "ludo", "--bots", "expert", "--games", "1000000", "--workers", "4"]
    with started(sys.executable, "-c", code, *options) as process:
        assert (last_words(process), process.returncode) == (["Stopped."], 1)


def test_an_error_in_a_worker_shows_where_it_was_and_ends_the_others(tmp_path):
    # The bot fails in the first game, which it knows by its random numbers, and sticks in the rest.
    numbers = []

    def note(rules, state, moves, rng):
        numbers.append(rng.random())
        return moves[0]

    boardrace.simulate(boardrace.load("ludo"), games=1, seed=1, bots=note)
    env = os.environ | {"FIRST_NUMBER": repr(numbers[0])}
    (tmp_path / "mine.py").write_text(STUCK_BOT)
    options = ["simulate", "ludo", "--bots", "mine:faulty", "--workers", "2", "--seed", "1"]
    with started(*COMMAND, *options, cwd=tmp_path, env=env) as process:
        lines = last_words(process)
    assert any(line.endswith("in faulty") for line in lines)
    assert lines[-1].startswith("ZeroDivisionError")


@pytest.mark.parametrize("which", [0, 1])
def test_a_killed_worker_gives_one_line(busy, which):
    process, workers = busy
    os.kill(workers[which], signal.SIGKILL)
    [line] = last_words(process)
    assert ("A worker was killed" in line, process.returncode) == (True, 1)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_workers_do_not_outlive_the_command(busy, name):
    process, _ = busy
    process.send_signal(signal.Signals[name])
    assert (last_words(process), process.returncode) == ([], -signal.Signals[name])
