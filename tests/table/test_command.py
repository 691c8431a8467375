"""`boardrace table` as a user starts it, and what its server answers."""

import json
import os
import re
import signal
import socket
import subprocess
import time
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest
from click.testing import CliRunner

from boardrace.cli import main
from tests.support import COMMAND, python

BOARD = "squares = 10\ncolumns = 5\n"
DUTCH = 'msgid ""\nmsgstr "Language: nl\\n"\n\nmsgid "New race"\nmsgstr "Nieuwe race"\n'

pytestmark = pytest.mark.xdist_group("table command")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("table")
    (folder / "Ann's board.toml").write_text(BOARD)
    (folder / "nl.po").write_text(DUTCH)
    (folder / "browser").write_text('#!/bin/sh\necho "$1" > opening && mv opening opened\n')
    (folder / "browser").chmod(0o755)
    return folder


@pytest.fixture(scope="module")
def address(folder):
    command = [*COMMAND, "table", "ludo", "Ann's board.toml", "--language", "nl.po"]
    env = {**os.environ, "BROWSER": str(folder / "browser")}
    with (
        (folder / "errors").open("w") as errors,
        subprocess.Popen(
            command, cwd=folder, env=env, stdout=subprocess.PIPE, stderr=errors, text=True
        ) as table,
    ):
        try:
            yield re.match(r"The table is at (http://127.0.0.1:\d+/)", table.stdout.readline())[1]
        finally:
            table.send_signal(signal.SIGTERM)


@pytest.fixture
def ask(address):
    """Gives the status, the headers and the JSON, if any, for one browser's requests."""
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def ask(path="api/table", body=None, headers=()):
        sent = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        try:
            reply = browser.open(Request(address + path, sent, dict(headers)), timeout=60)
        except HTTPError as error:
            reply = error
        with reply:
            is_json = reply.headers.get_content_type() == "application/json"
            return reply.status, reply.headers, json.load(reply) if is_json else None

    return ask


def test_it_opens_the_browser_at_its_boards_in_its_language(folder, address, ask):
    table = ask(headers={"Accept-Language": "de"})[2]
    assert table["boards"][:2] == [
        ["Ann's board.toml", "Snakes and Ladders (Ann's board.toml)"],
        ["aeroplane-chess", "Aeroplane Chess"],
    ]
    assert (table["board"], table["words"]["New race"]) == ("ludo", "Nieuwe race")
    assert ask("api/table?language=de")[2]["words"]["New race"] == "Neues Spiel"
    deadline = time.monotonic() + 30
    while not (folder / "opened").exists() and time.monotonic() < deadline:
        time.sleep(0.02)
    assert (folder / "opened").read_text().strip() == address


def test_a_browser_keeps_a_cookie_for_each_port(address, ask):
    assert ask()[1]["Set-Cookie"].startswith(f"table-{address.split(':')[2][:-1]}=")


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.com"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "example.com"},
    ],
    ids=str,
)
def test_another_site_can_neither_act_nor_look_nor_change_the_cookie(ask, headers):
    before = ask()[2]
    roll = {"version": before["version"]}
    for request in (["api/roll", roll], ["api/table"], ["api/file?board=ludo"]):
        status, sent, _ = ask(*request, headers=headers)
        assert (status, sent["Set-Cookie"]) == (400 if "Host" in headers else 403, None)
    assert ask()[2] == before


def test_another_site_cannot_frame_the_page(ask):
    assert "frame-ancestors 'none'" in ask("")[1]["Content-Security-Policy"]
    assert ask("static/index.html")[0] == 404


def test_a_stale_or_bad_request_changes_nothing(ask):
    stale = {"version": ask()[2]["version"]}
    assert ask("api/roll", stale)[0] == 200
    before = ask()[2]
    assert ask("api/roll", stale)[0] == 409
    for action, asked in [
        ("reveal", {}),
        ("move", {"option": [9]}),
        ("new", {"board": "nl.po"}),
        ("new", {"board": "ludo", "players": 9}),
        ("seat", {"player": 7, "who": "random"}),
        ("name", {"player": 7, "name": "Ann"}),
        ("name", {"player": 0, "name": ["Ann"]}),
        ("name", {"player": 0, "name": "n" * 25}),
    ]:
        assert ask(f"api/{action}", {"version": before["version"], **asked})[0] == 400
    assert (ask("api/roll", b"[1")[0], ask("api/file?board=nl.po")[0]) == (400, 404)
    assert ask()[2] == before


def begin_request(address, header):
    """A connection that has sent a request's head, and none of its body."""
    connection = socket.create_connection(("127.0.0.1", urlsplit(address).port), timeout=30)
    connection.sendall(f"POST /api/roll HTTP/1.1\r\nHost: localhost\r\n{header}\r\n\r\n".encode())
    return connection


def test_a_huge_request_is_refused_before_it_has_been_sent(address):
    with begin_request(address, "Content-Length: 30000000") as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"
    with begin_request(address, "Transfer-Encoding: chunked") as connection:
        connection.sendall(b"%x\r\n" % 30_000_000 + b"[" * 100_001)
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_the_server_is_quiet_when_a_client_hangs_up(folder, address, ask):
    with begin_request(address, "Content-Length: 100") as connection:
        connection.sendall(b"{")
        ask()  # By now the server is waiting for the rest.
    assert (ask()[0], ask()[0], (folder / "errors").read_text()) == (200, 200, "")


def test_bad_input_gives_an_error_and_no_address():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        for words, cause in [
            ([], f"Port {port} cannot be used: Address already in use"),
            (["--port", "70000"], "70000 is not in the range"),
            (["--language", "xx"], "There is no language 'xx'"),
            (["lodo"], "the nearest is 'ludo'"),
        ]:
            done = CliRunner().invoke(main, ["table", "--no-browser", "--port", port, *words])
            assert (done.exit_code, done.stdout, cause in done.stderr) == (2, "", True)


def test_a_missing_extra_is_named():
    code = """import sys; sys.modules["uvicorn"] = None
from click.testing import CliRunner; from boardrace.cli import main
print(CliRunner().invoke(main, ["table"]).stderr)"""
    assert "Install boardrace[table]" in python(code)
