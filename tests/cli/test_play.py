import os
import pty
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import boardrace
from boardrace import Game
from tests.support import COMMAND, DATA, LUDO, PRESETS, SNAKES


def saved(name="game.json"):
    return Game.from_json(Path(name).read_text())


def save_pending(positions, roll):
    rules = boardrace.load(LUDO)
    game = Game(rules, state=rules.setup(positions), seed=1)
    game.roll(roll)
    Path("game.json").write_text(game.to_json())


@pytest.mark.parametrize("preset", PRESETS)
def test_auto_plays_to_the_end_with_no_input(cli, preset):
    first, again = (cli("play", preset, "--auto", "--seed", 3).stdout for _ in range(2))
    assert first == again
    assert (" win\n" if preset == "ludo-teams" else " wins\n") in first
    assert "\x1b" not in first


@pytest.mark.parametrize(("keys", "rolls"), [(" \n", 1), ("\n", 1), ("R\nr\n", 2), ("xr qr", 2)])
def test_space_enter_and_r_roll(cli, keys, rolls):
    cli("play", SNAKES, "--save", "game.json", keys=keys)
    assert len(saved().history) == rolls


def test_a_number_picks_a_piece_and_one_that_cannot_move_says_why(cli):
    save_pending(((3, 0, 9, 0), (0, 0, 0, 0)), 2)
    assert "Piece 2 needs a 6" in cli("play", "--save", "game.json", keys="2\n3\n").stdout
    assert saved().state.positions[0] == (3, 0, 11, 0)


def test_enter_starts_a_new_race_after_a_finish(cli):
    save_pending(((56, 57, 57, 57), (0, 0, 0, 0)), 1)
    assert "Player 1 wins" in cli("play", "--save", "game.json", keys="rr\n").stdout
    assert saved().state.is_over
    finished = Path("game.json").read_text()
    told = cli("play", "--save", "game.json", keys="\nr\n").stderr
    assert told.endswith("This one is saved in game-2.json.\nSaved in game-2.json.\n")
    assert Path("game.json").read_text() == finished
    rematch = saved("game-2.json")
    assert rematch.start_state == boardrace.load(LUDO).start()
    assert len(rematch.history) == 1 or rematch.pending_roll == 6


def test_no_number_of_enters_overwrites_a_finished_game(cli):
    Path("short.toml").write_text('squares = 2\ndie = [2]\novershoot = "win"')
    Path("game-3.json").write_text("my notes")
    cli("play", "short.toml", "--save", "game.json", keys="\n" * 5)
    names = ["game-2.json", "game-3.json", "game-4.json", "game.json", "short.toml"]
    assert sorted(path.name for path in Path().iterdir()) == names
    assert all(saved(name).state.is_over for name in ("game.json", "game-2.json", "game-4.json"))
    assert Path("game-3.json").read_text() == "my notes"


@pytest.mark.parametrize("options", [[], ["--auto"], ["--bots", "random,random"]])
def test_opening_a_finished_game_leaves_its_file_alone(cli, options):
    finished = (DATA / "saves" / "1-snakes-finished.json").read_bytes()
    Path("game.json").write_bytes(finished)
    assert "wins" in cli("play", "--save", "game.json", *options).stdout
    assert Path("game.json").read_bytes() == finished


def test_bots_sit_beside_people_and_undo_goes_back_to_the_person(cli):
    options = ["play", SNAKES, "--seed", 1, "--bots", "human,random,random", "--save", "game.json"]
    cli(*options, keys="r")
    assert [move.player for move in saved().history] == [0, 1, 2]
    first = saved().history[0]
    cli(*options, keys="u")
    assert (saved().history, saved().pending_roll) == ((), first.roll)


def test_a_resumed_game_ends_as_an_unbroken_one_does_and_replay_retells_it(cli):
    options = ["play", "ludo-quick", "--auto", "--seed", 1]
    whole = cli(*options).stdout
    stopped = cli(*options, "--save", "game.json", "--max-rolls", 20, code=1)
    assert "limit of 20 rolls" in stopped.stderr
    assert "is to roll" in cli("replay", "game.json").stdout
    cli(*options, "--save", "game.json")
    assert whole.endswith(cli("replay", "game.json").stdout.removeprefix("Quick Ludo\n"))


@pytest.mark.parametrize("options", [[SNAKES], [LUDO, "--players", 3]])
def test_a_save_of_another_game_is_not_overwritten(cli, options):
    cli("play", LUDO, "--save", "game.json", keys="r")
    before = Path("game.json").read_text()
    assert "holds a game with" in cli("play", *options, "--save", "game.json", code=2).stderr
    assert Path("game.json").read_text() == before


def test_a_file_that_is_no_save_is_not_overwritten(cli):
    Path("notes.json").write_text("my notes")
    assert "notes.json" in cli("play", LUDO, "--auto", "--save", "notes.json", code=2).stderr
    assert Path("notes.json").read_text() == "my notes"


def test_a_failed_write_leaves_the_last_save(cli, monkeypatch):
    cli("play", SNAKES, "--save", "game.json", keys="r")

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "No space" in cli("play", "--save", "game.json", keys="r", code=1).stderr
    assert (len(saved().history), list(Path().iterdir())) == (1, [Path("game.json")])


@pytest.mark.slow
def test_killed_at_any_moment_it_leaves_a_save_that_opens(tmp_path):
    save, played = tmp_path / "game.json", 0
    for _ in range(4):
        options = ["play", "ludo-six", "--players", "6", "--auto", "--seed", "1", "--save", save]
        with subprocess.Popen([*COMMAND, *options], stdout=subprocess.DEVNULL) as process:
            while not save.exists() or len(saved(save).history) < played + 10:
                assert process.poll() is None
            process.kill()
        played = len(saved(save).history)
    assert played >= 40


class Terminal:
    def __init__(self, *args, **environment):
        self.fd, other = pty.openpty()
        # It becomes the program's controlling terminal, as a real one would be.
        code = "import os, runpy; os.login_tty(0); runpy.run_module('boardrace', None, '__main__')"
        self.process = subprocess.Popen(
            [sys.executable, "-c", code, *args],
            **dict.fromkeys(("stdin", "stdout", "stderr"), other),
            env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment},
        )
        os.close(other)
        self.shown = ""

    def until(self, text, keys=b""):
        deadline = time.monotonic() + 60
        while text not in self.shown:
            assert time.monotonic() < deadline, self.shown
            if select.select([self.fd], [], [], 0.3)[0]:
                self.shown += os.read(self.fd, 65536).decode()
            else:
                os.write(self.fd, keys)


@pytest.mark.parametrize(("leave", "no_colour"), [(b"\x03", ""), (b"\x04", "1")])
def test_a_terminal_has_colour_needs_no_enter_and_exits_cleanly(leave, no_colour):
    terminal = Terminal("play", SNAKES, NO_COLOR=no_colour)
    terminal.until("Q quits")
    terminal.until("moves from", b"r")
    terminal.until("Goodbye", leave)
    assert terminal.process.wait(30) == 0
    assert ("\x1b[31m" in terminal.shown) != bool(no_colour)
    os.close(terminal.fd)


def test_simulate_shows_a_progress_bar_in_a_terminal():
    terminal = Terminal("simulate", "ludo-quick", "--games", "20", "--bots", "greedy")
    terminal.until("wins")
    assert (terminal.process.wait(30), "100%" in terminal.shown) == (0, True)
    os.close(terminal.fd)


def test_ctrl_c_while_waiting_on_a_pipe_exits_cleanly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)

    def default_ctrl_c():  # A test run in the background has it ignored.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command = [*COMMAND, "play", SNAKES]
    with subprocess.Popen(command, text=True, preexec_fn=default_ctrl_c, **pipes) as process:
        while "Q quits" not in process.stdout.readline():
            assert process.poll() is None
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (0, "Goodbye.\n")


def test_a_team_game_ends_with_the_places_of_teams(cli):
    game = Game(boardrace.load("ludo-teams"), seed=3)
    while not game.state.is_over:
        game.roll()
        game.play(game.legal_moves[0])
    Path("game.json").write_text(game.to_json())
    assert cli("replay", "game.json").stdout.splitlines()[-2:] == [
        "1st: Player 1 and Player 3 win",
        "2nd: Player 2 and Player 4",
    ]


@pytest.mark.parametrize(
    ("language", "last"),
    [
        ("en", "2nd: Player 2 (left the game) and Player 4"),
        ("es", "2.ª posición: Jugador 2 (dejó la partida) y Jugador 4"),
    ],
)
def test_only_the_partner_who_left_is_said_to_have_left(cli, language, last):
    game = Game(boardrace.load("pachisi"), 4, seed=3)
    while 3 not in game.state.ranking:
        game.roll()
        game.play(game.legal_moves[0])
    game.resign(1)
    Path("game.json").write_text(game.to_json())
    assert cli("replay", "game.json", "--language", language).stdout.splitlines()[-1] == last
