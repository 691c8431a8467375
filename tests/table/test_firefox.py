"""A whole game of each kind at the table in Firefox, by real clicks and keys."""

import json
import os
import shutil
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

from boardrace.testing import ScriptedDice
from tests.support import ROOT
from tests.table.visiting import seat, serving

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
DRIVER = shutil.which("geckodriver") or shutil.which(ROOT / ".cache/geckodriver/bin/geckodriver")
QUIET = {
    "network.dns.disabled": True,  # The table's address is a number, so only it can be reached.
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}
# Each process that Firefox starts costs about a second.
LEAN = {"fission.autostart": False, "dom.ipc.processPrelaunch.enabled": False}
SNAKES = {"squares": 20, "columns": 5, "snakes": {14: 6}, "ladders": {3: 12}}
# Every square is safe, so the bot's choices cannot change how the race ends.
LUDO = {
    "extends": "ludo-quick",
    "board": {"home_column": 2, "track_per_seat": 4, "pieces_out": 2, "safe_squares": [0, 1, 2, 3]},
}

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("firefox")]


@pytest.fixture(scope="module")
def firefox():
    if reason := os.environ.get("SKIP_FIREFOX"):
        pytest.skip(reason)
    if not (FIREFOX and DRIVER):
        outcome = pytest.fail if os.environ.get("CI") else pytest.skip
        missing = "geckodriver" if FIREFOX else "Firefox"
        outcome(f"{missing} is not installed, so the Firefox tests cannot run")
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("--headless")
    options.preferences.update(QUIET | LEAN)
    with pytest.MonkeyPatch.context() as patch:
        # Selenium would otherwise download drivers and report statistics.
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        patch.setenv("no_proxy", "localhost,127.0.0.1")
        with webdriver.Firefox(options, webdriver.FirefoxService(DRIVER)) as browser:
            yield browser


class Visitor:
    """Plays the first seat. It reads the server's view, but acts only through the page."""

    def __init__(self, browser):
        self.browser = browser

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def settle(self, before=None):
        """Wait until the table has changed, and it is a person's turn or the game is over."""
        look = """return fetch("/api/table").then((reply) => reply.json()).then((table) => {
            const { is_over, player } = table.state;
            const ready = table.version !== arguments[0] && document.body.ariaBusy === "false";
            return ready && (is_over || table.seats[player] === "person") && table;
        })"""
        self.table = WebDriverWait(self.browser, 30, poll_frequency=0.05).until(
            lambda browser: browser.execute_script(look, before), "The table stood still"
        )

    def click(self, selector):
        ActionChains(self.browser, duration=0).click(self.find(selector)).perform()

    def double_click(self, selector):
        ActionChains(self.browser, duration=0).double_click(self.find(selector)).perform()

    def press(self, key):
        ActionChains(self.browser).send_keys(key).perform()

    def act(self, gesture, target):
        """Make one gesture, which must change the table."""
        gesture(target)
        self.settle(before=self.table["version"])


@contextmanager
def seated(firefox, folder, config, rolls):
    """A visitor at a table with this board and these rolls, Fast on, and a bot to play against."""
    board = folder / "small.json"
    board.write_text(json.dumps(config))
    with serving([board]) as server:
        server.dice.append(ScriptedDice(rolls))
        firefox.get(server.address)
        you = Visitor(firefox)
        WebDriverWait(firefox, 30, 0.05).until(lambda _: you.find("#board .piece"))
        you.settle()
        you.find("#fast").click()
        you.act(Select(you.find(f"{seat(1)} select")).select_by_visible_text, "Easy bot")
        yield you


def test_a_whole_game_of_snakes_and_ladders(firefox, tmp_path):
    with seated(firefox, tmp_path, SNAKES, [3, 1, 2, 1, 5, 2, 4, 1, 5]) as you:
        assert all(you.find(f"#board .{kind}").is_displayed() for kind in ("snake", "ladder"))
        for gesture, target, positions in [
            (you.double_click, "#die", [12, 1]),
            (you.press, Keys.SPACE, [6, 2]),
            (you.press, "r", [11, 4]),
            (you.press, Keys.ENTER, [15, 5]),
            (you.click, "#die", [20, 5]),
        ]:
            you.act(gesture, target)
            assert you.table["state"]["positions"] == positions
        assert "Player 1 wins" in you.find("#places").text
        you.act(you.click, "#new")
        assert you.table["state"]["positions"] == [0, 0]


def test_a_whole_game_of_ludo(firefox, tmp_path):
    with seated(firefox, tmp_path, LUDO, [5, 1, 6, 4, 1, 6, 6, 5, 1, 2]) as you:
        for gesture, target, hand in [
            (you.click, '#board .piece[data-player="0"][data-piece="1"]', [1, 6]),
            (you.click, '#pieces [data-piece="0"]', [7, 6]),
            (you.press, "2", [7, 10]),
            (you.press, "1", [13, 10]),
        ]:
            you.act(you.press, Keys.SPACE)
            you.act(gesture, target)
            assert you.table["state"]["positions"][0] == hand
        for _ in range(3):  # From here only one piece can use each roll, so it moves unasked.
            you.act(you.click, "#die")
        assert you.table["state"]["positions"][0] == [18, 18]
        assert "Player 1 wins" in you.find("#places").text
