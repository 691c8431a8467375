"""Starting the table as a user does, and the cookies that keep its games apart."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from http.cookies import SimpleCookie
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest

from tests.support import ROOT

APP = [sys.executable, ROOT / "examples" / "web" / "app.py"]
BOARD = "squares = 10\ncolumns = 5\n"

pytestmark = pytest.mark.xdist_group("web server")


@contextmanager
def serving(*command):
    """The address that a command prints. The command is stopped afterwards."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, process_group=0) as server:
        try:
            line = server.stdout.readline()
            assert line.startswith("The table is at ")
            yield re.search(r"http://\S+", line)[0]
        finally:
            os.killpg(server.pid, signal.SIGTERM)


def client(*handlers):
    return build_opener(ProxyHandler({}), *handlers)


def ask(opener, address, action="table", headers=(), **asked):
    body = json.dumps(asked).encode() if asked else None
    with opener.open(Request(f"{address}api/{action}", body, dict(headers)), timeout=60) as reply:
        return json.load(reply)


@pytest.fixture(scope="module")
def addresses():
    with ExitStack() as stack:
        yield [stack.enter_context(serving(*APP, "--port", "0")) for _ in range(2)]


def test_two_tables_on_two_ports_keep_two_games_in_one_cookie_jar(addresses):
    browser, games = client(HTTPCookieProcessor()), {}
    for address, players in zip(addresses, (3, 4), strict=True):
        version = ask(browser, address)["version"]
        games[address] = ask(
            browser, address, "new", version=version, board="ludo", players=players
        )
    for address in addresses * 2:
        assert ask(browser, address)["version"] == games[address]["version"]


def test_a_client_that_sends_only_the_plain_cookie_keeps_its_game(addresses):
    with client().open(f"{addresses[0]}api/table", timeout=60) as reply:
        cookies = SimpleCookie("; ".join(reply.headers.get_all("Set-Cookie")))
        version = json.load(reply)["version"]
    headers = {"Cookie": f"table={cookies['table'].value}"}
    rolled = ask(client(), addresses[0], "roll", headers, version=version)
    assert ask(client(), addresses[0], headers=headers)["version"] == rolled["version"] != version


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
@pytest.mark.parametrize("names", [["Ann's own board.toml"], ["a.toml", "b.toml"], []])
def test_make_web_takes_one_board_of_any_name_or_several_or_none(names, tmp_path):
    boards = [tmp_path / name for name in names]
    for board in boards:
        board.write_text(BOARD)
    # This environment stands in for the one that make would build.
    make = ["make", "-s", "--no-print-directory", "-C", ROOT]
    make += [f"VENV={sys.prefix}", "-o", f"{sys.prefix}/.web"]
    chosen = [f"BOARD={' '.join(map(str, boards))}"] if boards else []
    with serving(*make, "web", "PORT=0", *chosen) as address:
        menu = ask(client(), address)["boards"]
    assert menu[: len(boards) + 1] == [*map(str, boards), "snakes-and-ladders"]


def test_a_busy_or_impossible_port_gives_one_error_and_no_address():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for port, cause in [(taken.getsockname()[1], "already in use"), (70000, "no port")]:
            command = [*APP, "--port", str(port)]
            done = subprocess.run(command, capture_output=True, text=True, timeout=60)
            (error,) = done.stderr.splitlines()
            assert (done.returncode != 0, done.stdout) == (True, "")
            assert cause in error
            assert str(port) in error
