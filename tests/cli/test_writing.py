import errno
import fcntl
import io
import os
import subprocess
from pathlib import Path

import pytest

from tests.support import COMMAND, LUDO, SNAKES


def names():
    return sorted(path.name for path in Path().iterdir())


def test_a_second_game_on_one_save_is_refused_until_the_first_has_died(cli):
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "play", SNAKES, "--save", "game.json"], **pipes) as first:
        while b"Q quits" not in first.stdout.readline():
            assert first.poll() is None
        before = Path("game.json").read_text()
        Path("link.json").symlink_to("game.json")
        for name in ("game.json", "link.json"):
            assert "is in use" in cli("play", "--auto", "--save", name, code=2).stderr
        assert Path("game.json").read_text() == before
        cli("replay", "game.json")
        first.kill()
    cli("play", "--save", "game.json", keys="r")
    assert names() == ["game.json", "link.json"]


def test_a_missing_folder_is_not_made(cli):
    assert "No such file" in cli("play", SNAKES, "--save", "typo/game.json", code=2).stderr
    assert names() == []


class Meddler(io.BytesIO):
    """Keys that are pressed only once another program has written over the save."""

    def read1(self, size):
        Path("game.json").write_text("theirs")
        return super().read1(size)


@pytest.mark.parametrize("disk_has_locks", [True, False])
def test_a_save_that_another_program_changed_is_not_replaced(cli, monkeypatch, disk_has_locks):
    def no_locks(*args):
        raise OSError(errno.ENOLCK, "No locks available")

    if not disk_has_locks:
        monkeypatch.setattr(fcntl, "flock", no_locks)
    result = cli("play", SNAKES, "--save", "game.json", keys=Meddler(b"r"), code=2)
    assert "changed by another program" in result.stderr
    assert (Path("game.json").read_text(), names()) == ("theirs", ["game.json"])


@pytest.mark.parametrize("line", [f"play {SNAKES} --save a.json", f"draw {LUDO} -o a.svg"])
def test_a_read_only_file_is_not_replaced(cli, line):
    *_, name = words = line.split()
    cli(*words)
    Path(name).chmod(0o444)
    before = Path(name).stat().st_ino, Path(name).read_text()
    assert f"{name} is read-only" in cli(*words, keys="r", code=2).stderr
    assert (Path(name).stat().st_ino, Path(name).read_text()) == before
    assert names() == [name]


def test_only_a_plain_file_is_replaced(cli):
    os.mkfifo("pipe.svg")
    assert "not a file" in cli("draw", LUDO, "-o", "pipe.svg", code=2).stderr
    assert Path("pipe.svg").is_fifo()


def test_stale_drafts_are_cleared_and_nothing_else(cli):
    others = [".g[1].json.backup.tmp", ".g[1].json.old.0123abcd.tmp", ".other.json.0123abcd.tmp"]
    for name in (".g[1].json.0123abcd.tmp", ".g[1].json.lock", *others):
        Path(name).touch()
    cli("play", SNAKES, "--save", "g[1].json")
    assert names() == [*others, "g[1].json"]


def test_a_name_as_long_as_the_disk_allows(cli):
    name = "棋" * 83 + ".json"
    cli("play", SNAKES, "--save", name, keys="r")
    assert names() == [name]


WRITERS = [
    f"play {SNAKES} --save a.json",
    f"draw {LUDO} -o a.svg",
    "design --turns 8 --squares 30 --seed 1 -o a.json",
]


@pytest.mark.parametrize("line", WRITERS)
@pytest.mark.parametrize("fault", [errno.ENOSPC, errno.EDQUOT])
def test_a_full_disk_is_no_bad_input(cli, monkeypatch, line, fault):
    def full(descriptor):
        raise OSError(fault, "No room")

    monkeypatch.setattr(os, "fsync", full)
    *_, name = words = line.split()
    assert f"Error: {name}: No room" in cli(*words, code=1).stderr
    assert names() == []


@pytest.mark.parametrize("line", WRITERS[1:])
def test_no_other_output_replaces_a_saved_game(cli, line):
    *_, name = words = line.split()
    cli("play", SNAKES, "--auto", "--save", name)
    before = Path(name).read_text()
    assert f"{name} holds a saved game" in cli(*words, code=2).stderr
    assert Path(name).read_text() == before
