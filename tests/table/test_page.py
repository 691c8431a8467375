"""The table, in a real browser."""

import json
import mimetypes

import pytest
from playwright.sync_api import expect

from tests.table.visiting import record_motion, seat, serving, visits

NAME = "<img src=x onerror=alert(1)>"

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    board = tmp_path_factory.mktemp("table") / "mine.json"
    board.write_text(json.dumps({"name": NAME, "squares": 10, "columns": 5, "snakes": {8: 2}}))
    with serving([board]) as running:
        yield running


@pytest.fixture
def visit(browser, server):
    with visits(browser, server) as open_table:
        yield open_table


def test_a_name_stays_text_and_every_seat_can_be_a_bot(visit):
    you = visit()
    assert you.page.text_content("#board text") == NAME
    you.click("text=3P")
    you.page.check("#fast")
    for player in (2, 1, 0):
        you.page.select_option(f"{seat(player)} select", "random")
    expect(you.page.locator("#places")).to_contain_text("wins", timeout=60_000)


def test_the_die_and_each_key_roll_and_a_double_click_rolls_once(visit):
    you = visit("snakes-and-ladders", [1, 2, 3, 4], fast=True)
    assert you.page.locator(".chance span").all_inner_texts() == ["51%", "49%"]
    die = you.middle("#die")
    you.hold_the_timers()
    you.page.mouse.click(*die)
    expect(you.page.locator("#prompt")).to_contain_text("Player 2")
    you.page.clock.run_for(300)
    you.page.mouse.click(*die)
    you.page.clock.resume()
    you.settle()
    assert (you.count("#die .pip"), you.text("#message")) == (
        1,
        "Player 1 rolls 1. Player 1 moves from 0 to 1.",
    )
    you.press("Space", "Enter", "R")
    assert you.positions() == [4, 6]


def test_a_designer_edits_the_file_and_plays_side_by_side(browser, tmp_path):
    (file := tmp_path / "draft.toml").write_text("squares = 10\ncolumns = 5\n")
    with serving([file]) as server, visits(browser, server) as visit:
        you = visit(None, [2, 1, 2], fast=True)
        you.press("r")
        file.write_text('squares = 10\n"<b>" = 5\n')
        expect(you.page.locator("#file-error")).to_contain_text("<b>")
        assert not you.page.is_visible("#take")
        you.press("r")
        file.write_text("squares = 10\ncolumns = 5\nladders = { 2 = 9 }\n")
        expect(you.page.locator("#file-news")).to_have_text("The board's file has changed.")
        assert (you.positions(), you.count("#board .ladder")) == ([2, 1], 0)
        you.click("#take")
        you.press("r")
        assert (you.positions(), you.page.is_visible("#file")) == ([9, 0], False)
        you.click("#back")
        assert you.positions() == [2, 1]


def test_the_page_starts_where_the_system_calls_its_files_plain_text(browser, monkeypatch):
    mimetypes.init()
    for suffix in (".js", ".css", ".html"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    with serving([]) as server, visits(browser, server) as visit:
        you = visit(extra_http_headers={"Accept-Language": "de;q=0,en"})
        assert you.text("#new") == "New race"
        expect(you.page.locator("main")).to_have_css("display", "flex")


def test_pieces_are_marked_picked_by_click_or_key_and_say_why_not(visit):
    you = visit("ludo", [6, 6, 2])
    legs = record_motion(you)
    you.press("r")
    assert you.count("#board .movable") == 4
    assert you.page.evaluate("document.getAnimations().length") == 0  # Motion is reduced.
    you.click('#board .piece[data-player="0"][data-piece="2"]')
    you.press("r", "1", "r")
    assert you.count("#board .movable") == 2
    you.click('#board .piece[data-player="0"][data-piece="1"]')
    assert you.text("#notice-text") == "Piece 2 needs a 6 to come on."
    you.click("#pieces button:text('3')")
    assert (you.positions()[0], legs()) == ([1, 0, 3, 0], [])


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


def test_a_reload_keeps_the_game_and_two_browsers_have_their_own(visit):
    you, other = visit("ludo", [6]), visit("ludo", [])
    you.press("r")
    you.page.reload()
    you.settle()
    you.press("2")
    assert (you.positions()[0], other.positions()[0]) == ([0, 1, 0, 0], [0, 0, 0, 0])
