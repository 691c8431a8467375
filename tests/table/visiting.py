"""A table on a port of its own, and a visitor to it in Chromium."""

import importlib
import json
import os
import random
import re
import shutil
import socket
import threading
import time
from contextlib import contextmanager, nullcontext
from unittest.mock import patch

import pytest
import uvicorn
from playwright.sync_api import sync_playwright

from boardrace import Game
from boardrace.table.app import create_app
from boardrace.testing import ScriptedDice

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
UNUSED_FEATURES = [
    # Each new window would load the address bar's menus, at more cost than most tests have.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),
    # This list replaces Playwright's. These, from that one, keep it steady and off the network.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"),
    *("AimEnabled", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades", "LensOverlay"),
    *("MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch"),
]
QUIET = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--no-first-run", "--disable-quic", "--disable-gpu"),
    f"--disable-features={','.join(UNUSED_FEATURES)}",
]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
# Playwright's own waits look ever less often, which would add seconds to each test.
SETTLED = """new Promise((settled, stuck) => {
    const look = () => document.body.ariaBusy === "false" && settled();
    new MutationObserver(look).observe(document.body, { attributes: true });
    setTimeout(() => stuck(new Error("The table stayed busy.")), 30000);
    look();
})"""


@contextmanager
def chromium():
    if not CHROMIUM:
        outcome = pytest.fail if os.environ.get("CI") else pytest.skip
        outcome("Chromium is not installed, so the browser tests cannot run")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


class Server:
    """`dice` holds the dice for the next new table, and `stand_ins` an app for the next roll.

    A fault is staged here, as a request can slip past a route that Playwright has just set.
    """

    def __init__(self, files):
        self.files, self.dice, self.stand_ins = [str(file) for file in files], [], []
        self.restart()

    def restart(self):
        self.app = create_app(self.files, make_dice=self.dice.pop)

    async def __call__(self, scope, receive, send):
        is_roll = scope.get("path") == "/api/roll"
        app = self.stand_ins.pop() if is_roll and self.stand_ins else self.app
        await app(scope, receive, send)


def board_files(folder, boards):
    files = [folder / f"{name}.json" for name in boards]
    for file in files:
        file.write_text(json.dumps(boards[file.stem]))
    return files


@contextmanager
def serving(files):
    importlib.import_module("boardrace.analysis")  # Too slow to leave to a page's first request.
    server = Server(files)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        server.address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        running = uvicorn.Server(uvicorn.Config(server, log_level="warning"))
        thread = threading.Thread(target=running.run, args=[[listener]])
        thread.start()
        while thread.is_alive() and not running.started:
            time.sleep(0.01)
        try:
            yield server
        finally:
            running.should_exit = True
            thread.join()


class Visitor:
    def __init__(self, page):
        self.page = page

    def settle(self):
        self.page.evaluate(SETTLED)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def click(self, selector):
        self.page.click(selector)
        self.settle()

    def tap(self, selector):
        self.page.tap(selector)
        self.settle()

    def choose(self, selector, value):
        self.page.select_option(selector, value)
        self.settle()

    def stop_the_clock(self):
        """The page reads this clock for a key or a tap, so that a slow machine makes no pause."""
        self.page.evaluate(
            """() => {
                window.now = performance.now();
                Object.defineProperty(UIEvent.prototype, "timeStamp", { get: () => now });
            }"""
        )

    def hold_the_timers(self):
        """They then run only as `page.clock` says, so that a slow machine ends no wait early."""
        self.page.clock.install(time=0)
        self.page.clock.pause_at(60)

    def pause(self):
        """As if the person took a minute to read."""
        self.page.evaluate("now += 60000")

    def rename(self, player, name):
        self.page.fill(f"{seat(player)} input", name)
        self.press("Enter")

    def middle(self, selector):
        box = self.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click_at(self, spot):
        """Unlike `click`, this takes whatever is on top there."""
        self.page.mouse.click(*spot)
        self.settle()

    def text(self, selector):
        return self.page.inner_text(selector)

    def count(self, selector):
        return self.page.locator(selector).count()

    def table(self):
        return self.page.evaluate("fetch('/api/table').then((reply) => reply.json())")

    def positions(self):
        return self.table()["state"]["positions"]


def piece(player, number):
    return f'#board .piece[data-player="{player}"][data-piece="{number}"]'


def seat(player):
    return f'#seats li[data-player="{player}"]'


def record_motion(you):
    """Gives a function that lists the player, x and y of each leg since it was last called."""
    you.page.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            window.legs = [];
            Element.prototype.animate = function (frames) {
                legs.push([this.dataset.player, frames.at(-1).transform]);
                return animate.call(this, frames, 5);
            };
        }"""
    )
    return lambda: [
        (int(player), *(float(n) / 100 for n in re.findall(r"[\d.]+", to)))
        for player, to in you.page.evaluate("legs.splice(0)")
    ]


def starting_at(positions):
    def game(rules, players, dice):
        return Game(rules, state=rules.setup(positions), dice=dice)

    return patch("boardrace.Game", game)


@contextmanager
def visits(browser, server):
    """Gives a function that opens the table. No page may raise, or ask another address."""
    address, contexts, troubles = server.address, [], []

    def open_table(board=None, rolls=None, fast=False, at=None, **options):
        server.dice.append(random.Random(1) if rolls is None else ScriptedDice(rolls))
        contexts.append(browser.new_context(**{"reduced_motion": "reduce", **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("dialog", lambda dialog: troubles.append(dialog))
        page.on("request", lambda asked: asked.url.startswith(address) or troubles.append(asked))
        page.goto(address)
        visitor = Visitor(page)
        visitor.settle()
        if fast:
            page.evaluate("document.getElementById('fast').checked = true")
        if board:
            with starting_at(at) if at else nullcontext():
                visitor.choose("#boards", board)
        return visitor

    yield open_table
    for context in contexts:
        context.close()
    assert not troubles
