"""The table, in a real browser."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.examples.visiting import chromium, serving, visits
from tests.support import PRESETS

NAME = "<img src=x onerror=alert(1)>"

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    board = tmp_path_factory.mktemp("web") / "mine.json"
    board.write_text(json.dumps({"name": NAME, "squares": 10, "columns": 5, "snakes": {8: 2}}))
    with serving([board]) as running:
        yield running


@pytest.fixture
def visit(browser, server):
    with visits(browser, server) as open_table:
        yield open_table


def test_a_whole_game_of_snakes_and_ladders_and_enter_for_the_next(visit):
    you = visit("snakes-and-ladders", fast=True)
    assert (you.count("#board .ladder"), you.count("#board .snake")) == (7, 8)
    assert you.page.locator(".chance span").all_inner_texts() == ["51%", "49%"]
    while not you.count("#places li"):
        you.press("Space")
    assert 100 in you.positions()
    assert re.fullmatch(r"1\. Player \d wins", you.text("#places"))
    assert sorted(you.page.locator(".chance span").all_inner_texts()) == ["0%", "100%"]
    you.press("Space", "r")
    assert 100 in you.positions()
    you.page.wait_for_timeout(1600)
    you.press("Enter")
    assert (you.positions(), you.count("#places li")) == ([0, 0], 0)


def test_a_whole_game_of_ludo_against_a_bot(visit):
    you = visit("ludo")
    you.page.check("#fast")
    you.choose('#seats select[data-player="1"]', "expert")
    while True:
        you.page.wait_for_selector("[aria-busy=false] #prompt:not(:has-text('is playing'))")
        if "over" in (prompt := you.text("#prompt")):
            break
        you.page.keyboard.press(you.text("#pieces .movable >> nth=0") if "Pick" in prompt else "r")
    assert [57] * 4 in you.positions()
    assert you.count("#places li") == 2


def test_every_seat_can_be_a_bot(visit):
    you = visit()
    you.click("text=3P")
    you.page.check("#fast")
    for player in (2, 1, 0):
        you.page.select_option(f'#seats select[data-player="{player}"]', "random")
    expect(you.page.locator("#places")).to_contain_text("wins", timeout=60_000)


def test_the_die_and_each_key_roll(visit):
    you = visit("snakes-and-ladders", [1, 2, 3, 4])
    you.click("#die")
    assert (you.count("#die .pip"), you.text("#message")) == (
        1,
        "Player 1 rolls 1. Player 1 moves from 0 to 1.",
    )
    you.press("Space", "Enter", "R")
    assert you.positions() == [4, 6]


def test_the_player_control_and_space_after_it(visit):
    you = visit("snakes-and-ladders", [1])
    for count in (3, 2, 4):
        you.click(f"text={count}P")
        assert you.count("#board .piece") == you.count("#seats li") == count
    you.press("Space")
    assert you.positions() == [1, 0, 0, 0]
    you.click("#new")
    assert you.positions() == [0, 0, 0, 0]


def test_every_preset_and_a_file_whose_name_stays_text(visit, server):
    you = visit()
    assert you.page.text_content("#board text") == NAME
    assert {*server.files, *PRESETS} <= set(you.page.locator("#boards option").all_inner_texts())
    for preset in PRESETS:
        you.choose("#boards", preset)
        assert (you.table()["board"], you.count("#board .piece") >= 2) == (preset, True)
    you.choose("#boards", "ludo-teams")
    assert you.page.locator("#counts button:enabled").all_inner_texts() == ["4P"]


def test_pieces_are_marked_picked_by_click_or_key_and_say_why_not(visit):
    you = visit("ludo", [6, 6, 2])
    you.press("r")
    assert you.count("#board .movable") == 4
    you.click('#board .piece[data-player="0"][data-piece="2"]')
    you.press("r", "1", "r")
    assert you.count("#board .movable") == 2
    you.click('#board .piece[data-player="0"][data-piece="1"]')
    assert you.text("#message") == "Piece 2 needs a 6 to come on."
    you.click("#pieces button:text('3')")
    assert you.positions()[0] == [1, 0, 3, 0]


def record_motion(you):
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


def test_a_walk_a_bounce_a_slide_and_an_undo_are_animated(visit):
    you = visit(None, [6, 6, 6], reduced_motion="no-preference")
    legs = record_motion(you)
    you.press("r")
    assert [x for _, x, _ in legs()] == [0.5, 1.5, 2.5, 3.5, 4.5, 4.5]
    you.press("r")
    assert [x for _, x, _ in legs()] == [3.5, 2.5, 1.5, 0.5, 1.5, 2.5, 1.5]
    assert "bounces back to 8. Player 1 slides down" in you.text("#message")
    you.press("r")
    assert legs() == [(0, 0.5, 2.5)]
    assert "loses all three" in you.text("#message")


def test_a_capture_is_animated(visit):
    rolls = [6, 5, 6, 5, *[5, 1] * 5, 6]
    you = visit("ludo-quick", rolls, fast=True, reduced_motion="no-preference")
    legs = record_motion(you)
    you.press("r", "1", "r", "r", "1", "r", *"r" * 10, "r")
    you.page.uncheck("#fast")
    you.press("1")
    assert "sends Player 2's piece 1 back" in you.text("#message")
    assert [player for player, *_ in legs()] == [0] * 6 + [1]


def test_reduced_motion_is_respected(visit):
    you = visit("ludo", [6])
    legs = record_motion(you)
    you.press("r")
    assert you.page.evaluate("document.getAnimations().length") == 0
    you.press("1")
    assert (legs(), you.positions()[0][0]) == ([], 1)


def test_it_fits_a_phone(visit):
    you = visit("ludo-six", [6], viewport={"width": 320, "height": 640}, has_touch=True)
    you.page.tap("#die")
    you.settle()
    for board in ("ludo-six", "snakes-and-ladders"):
        assert you.page.evaluate("document.documentElement.scrollWidth") == 320
        expect(you.page.locator("#die")).to_be_in_viewport(ratio=1)
        you.choose("#boards", board)
    assert you.page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_reload_keeps_the_game_and_two_browsers_have_their_own(visit):
    you, other = visit("ludo", [6]), visit("ludo", [])
    you.press("r")
    you.page.reload()
    you.settle()
    you.press("2")
    assert (you.positions()[0], other.positions()[0]) == ([0, 1, 0, 0], [0, 0, 0, 0])


def test_a_double_click_rolls_once(visit):
    you = visit("snakes-and-ladders", [1, 2])
    you.page.dblclick("#die", delay=150)
    you.settle()
    assert you.positions() == [1, 0]


def test_a_stale_or_bad_request_changes_nothing(visit):
    you = visit("ludo", [1, 6])
    stale = json.dumps({"version": you.table()["version"]})
    you.press("r", "r")
    before = you.table()
    assert you.post("roll", stale) == 409
    for action, asked in [
        ("roll", {"roll": 3}),
        ("move", {"piece": [9]}),
        ("new", {"board": "pyproject.toml"}),
        ("new", {"board": "ludo", "players": 9}),
        ("seat", {"player": 7, "who": "random"}),
    ]:
        assert you.post(action, json.dumps({"version": before["version"], **asked})) == 400
    assert you.post("roll", "[1") == 400
    assert you.table() == before
