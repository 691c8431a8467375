import errno
import fcntl
import os
import subprocess
from pathlib import Path

import pytest

from boardrace import SetupError
from boardrace.cli.writing import claim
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


def test_a_save_is_claimed_before_it_exists(cli):
    with claim(Path("game.json")):
        assert "is in use" in cli("play", SNAKES, "--save", "game.json", code=2).stderr
        cli("play", SNAKES, "--save", "other.json")
    assert names() == ["other.json"]


def test_a_lock_removed_as_it_is_taken_is_taken_again(cli, monkeypatch):
    flock = fcntl.flock

    def as_the_holder_leaves(*args):
        monkeypatch.setattr(fcntl, "flock", flock)
        Path(".game.json.lock").unlink()
        flock(*args)

    monkeypatch.setattr(fcntl, "flock", as_the_holder_leaves)
    with claim(Path("game.json")):
        assert "is in use" in cli("play", SNAKES, "--save", "game.json", code=2).stderr


def test_on_a_disk_without_locks_a_changed_save_is_still_not_replaced(cli, monkeypatch):
    def no_locks(*args):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(fcntl, "flock", no_locks)
    with claim(Path("game.json")) as file:
        file.write("mine")
        Path("game.json").write_text("theirs")
        with pytest.raises(SetupError, match="changed by another program"):
            file.write("mine again")
    assert Path("game.json").read_text() == "theirs"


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
