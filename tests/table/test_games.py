"""Every kind of game at the table, and the slips that people and servers make there."""

import json
import threading
from unittest.mock import AsyncMock

import attrs
import pytest
from playwright.sync_api import expect
from starlette.responses import PlainTextResponse

import boardrace
from boardrace.events import Rolled
from boardrace.plugins import Die, Plugin, register, require_players
from tests.asking import Toll
from tests.support import example, forget_plugins
from tests.table.visiting import PHONE, board_files, piece, record_motion, seat, serving

SHORT = {"home_column": 2, "track_per_seat": 4, "safe_squares": []}
BOARDS = {
    "thirty": {
        "squares": 30,
        "ladders": {3: 14},
        "special": {3: {"question": "Is <b> a tag?", "answer": "<b>Yes</b>"}},
    },
    "bank": {
        "ladders": {3: 14},
        "questions": [{"question": "Which is <b>?", "answer": "<b>bold", "wrong": ["<i>slanted"]}],
    },
    "yut": {"extends": "yut-nori-back-do", "board": {"pieces": 2}},
    "offers": {
        "extends": "ludo",
        "board": {**SHORT, "pieces": 2, "pieces_out": 2},
        "house_rules": {"pair": True, "backward-capture": True},
    },
    "toll": {"squares": 20, "house_rules": {"toll": {"refusal": "<b>no</b>"}}},
    "tiny": {"squares": 6, "columns": 3, "overshoot": "win"},
    "pairs": {
        "extends": "ludo-teams",
        "board": {**SHORT, "pieces": 1, "pieces_out": 1, "safe_squares": [0, 1, 2, 3]},
    },
}

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]


@attrs.frozen
class NoSettings:
    pass


@attrs.frozen
class Stride:
    roll: int
    steps: int
    piece: None = None


@attrs.frozen
class Bare:
    """A race to 4 with only the five methods. A player takes one step, or the whole roll."""

    config: NoSettings

    def start(self, players=2):
        return boardrace.State((0,) * require_players(players, 2, 2))

    def die(self, state):
        return Die({2: 1, 3: 1})

    def legal_moves(self, state, roll):
        return () if state.is_over else (Stride(roll, 1), Stride(roll, roll))

    def apply(self, state, move):
        at = list(state.positions)
        at[state.player] += move.steps
        won = (state.player,) if at[state.player] >= 4 else ()
        player = state.player if won else 1 - state.player
        return boardrace.State(tuple(at), player, ranking=won, winners=won, is_over=bool(won))

    def events(self, state, move):
        return (Rolled(state.player, move.roll),)


@attrs.frozen
class Written(Bare):
    def to_text(self, state, paint):
        return f"<i>{paint('A', 0)} is on {state.positions[0]}</i>"


@attrs.frozen
class Drawn(Bare):
    def to_svg(self, state=None):
        return '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/></svg>'


def broken_bot(rules, state, moves, rng):
    raise RuntimeError("out of ideas")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    register(Toll)
    register(example("house_rules/pair.py").Pair)
    register(example("house_rules/backward_capture.py").BackwardCapture)
    for game in (Bare, Written, Drawn):
        name = game.__name__.lower()
        register(Plugin(name=name, config=NoSettings, ruleset=game, bots={"broken": broken_bot}))
    try:
        with serving(board_files(tmp_path_factory.mktemp("table"), BOARDS)) as running:
            yield running
    finally:
        forget_plugins()


def test_a_whole_game_of_yut_nori_on_a_phone(visit):
    rolls = [5, 5, 1, 1, -1, 2, 3, 1, 4, 1]
    you = visit("yut", rolls, fast=False, reduced_motion="no-preference", **PHONE)
    legs = record_motion(you)
    assert (you.text("#prompt"), you.count("#die .sticks")) == ("Player 1: tap to throw.", 4)
    you.tap("#die")
    assert (you.count("#die .up"), you.text("#die")) == (0, "5")
    assert you.text("#prompt") == "Player 1 has 5 left to play. Player 1: tap to throw."
    you.press("r", "r")
    assert you.text("#prompt") == (
        "Player 1 has rolled 1, and has 1, 5 and 5 to play. Pick a piece."
    )
    assert (you.count("#die .up"), you.count("#die .up.marked")) == (1, 0)
    you.tap(piece(0, 1))  # Either waiting piece stands for both.
    you.tap('.target[data-index="1"]')
    you.tap("#pieces button >> nth=1")
    you.tap("#moves button:has-text('Play the 5')")
    assert you.positions()[0] == [5, 5]

    legs()
    you.tap(piece(0, 1))
    assert you.count(".target") == you.count("#moves button") == 2
    for control in ("#board > svg", "#die", "#moves"):
        expect(you.page.locator(control)).to_be_in_viewport(ratio=0.99)
    you.tap("#moves button:has-text('side way')")
    assert (you.positions()[0], len(legs())) == ([21, 21], 2)

    you.page.check("#fast")
    you.press("r", "r")
    assert (you.count("#die .up"), you.count("#die .up.marked"), you.text("#die")) == (1, 1, "-1")
    you.press("r", "1", "r", "1", "b", "r", "1", "r", "r", "1")
    you.tap("#moves button:has-text('wins')")
    assert you.text("#places").startswith("1. Player 1 wins")
    you.tap("#new")
    assert you.positions() == [[0, 0], [0, 0]]


def test_the_pieces_of_a_stack_walk_together_in_an_offered_move(visit):
    you = visit("offers", [4], fast=False, reduced_motion="no-preference")
    legs = record_motion(you)
    you.press("r")
    you.click(piece(0, 1))
    you.click("#moves button:has-text('pieces 1 and 2 forward 2')")
    one, other, *_ = walked = legs()
    assert (you.positions()[0], len(walked), one) == ([3, 3], 4, other)


def test_a_backward_capture_is_picked_on_the_board_and_animated(visit):
    you = visit("offers", [5, 1, 5, 5, 2], reduced_motion="no-preference")
    legs = record_motion(you)
    you.press(*"r1" * 4, "r", "1")
    you.page.uncheck("#fast")
    you.click('.target[data-index="1"]')
    assert "sends Player 2's piece 2 back" in you.text("#message")
    assert (you.positions()[0], [player for player, *_ in legs()]) == ([9, 1], [0, 0, 1])


def test_a_pass_may_be_chosen_and_no_number_plays_it(visit):
    you = visit("pachisi", [3, 25, 2])
    you.press("r")
    assert (you.count("#die .cowries"), you.count("#die .up")) == (6, 3)
    you.click("#passes button")
    assert you.text("#message") == "Player 1 rolls 3. Player 1 passes."
    you.press("r", "1", "r", "p")
    assert you.positions()[:2] == [[0, 0, 0, 0], [25, 0, 0, 0]]
    assert you.text("#message") == "Player 2 rolls 2. Player 2 passes."


def test_a_game_with_only_the_five_methods_is_text_and_a_list_of_moves(visit):
    you = visit("bare", [3, 2, 2])
    you.press("r")
    assert you.count("#moves button") == 2
    you.click("#moves button >> nth=1")
    assert you.text("#board") == "Player 1: 3\nPlayer 2: 0"
    you.press("r", "a", "r", "a")
    assert you.text("#places") == "1. Player 1 wins"


def test_a_plugin_may_draw_text_or_a_picture_that_takes_no_options(visit):
    you = visit("written", [2])
    assert you.text("#board").startswith("<i>A is on 0</i>")
    you.choose("#boards", "drawn")
    you.press("r", "b")
    assert (you.count("#board circle"), you.positions()) == (1, [2, 0])


def test_two_dice_one_pieces_several_moves_and_the_counts_left(visit):
    you = visit("parcheesi", [(5, 5), (3, 4)])
    you.press("r", "1", "2", "r")
    assert (you.count("#die .face"), you.count("#die .pip")) == (2, 7)
    you.press("1")
    assert you.count("#moves button") == 2
    you.click("#moves button:has-text('Play the 4')")
    assert you.text("#prompt") == "Player 1 rolled 3 and 4, and has 3 left to play. Pick a piece."
    you.press("2")
    assert you.positions()[0] == [5, 4, 0, 0]


def test_a_question_waits_and_its_answer_is_sent_once_the_player_has_tried(visit):
    you = visit("thirty", [3, 3])
    you.press("r", "r")
    assert you.text("#prompt") == "A question for Player 1: Is <b> a tag?"
    assert "Yes" not in json.dumps(you.table()) + you.page.content()
    you.click("text=Show the answer")
    assert you.text("#answer") == "The answer: <b>Yes</b>"
    you.click("text=The answer was right")
    you.press("r")
    assert "Yes" not in json.dumps(you.table()) + you.page.content()
    you.press("s", "b")
    assert you.positions() == [14, 3]


def test_a_choice_from_a_bank_is_marked_by_the_game(visit):
    you = visit("bank", [3, 3], fast=True)
    you.press("r")
    assert you.text("#prompt") == "A question for Player 1: Which is <b>?"
    you.click('#moves button:has-text("<i>slanted")')
    assert you.text("#message") == 'Player 1 is wrong. The right answer is "<b>bold".'
    you.press("r")
    you.press("1", "2")  # A digit could be taken for the answer itself, so it picks nothing.
    you.press(you.text('#moves button:has-text("<b>bold") kbd').lower())
    assert you.positions() == [3, 14]


def test_a_person_answers_a_rule_in_a_bots_turn(visit):
    you = visit("toll", [3, "prize 1"], fast=True)
    you.page.select_option(f"{seat(0)} select", "random")
    expect(you.page.locator("#prompt")).to_have_text("A question for Player 2: May they stay?")
    you.click('#moves button:has-text("<b>no</b>")')
    expect(you.page.locator("#message")).to_have_text('Player 1 answers "prize 1".')
    assert you.positions() == [0, 0]


def test_the_hint_the_meter_and_the_rule_sheet(visit):
    you, rules = visit("ludo", [6, 6]), boardrace.load("ludo")
    you.press("r", "1", "r", "h")
    state = boardrace.state_from_data(rules, you.table()["state"])
    best = boardrace.bots.hints(rules, state, 6)[0]
    assert you.text("#pieces .hinted") == str(best.move.piece + 1)
    assert you.count(f"{piece(0, best.move.piece)} .highlight") == you.count(".last-move") == 1
    assert f"about {best.chance:.0%}" in you.text("#notice")
    assert you.text("#chances") == "Chance to win (estimated)"
    assert you.text(".chance span >> nth=0") == f"{rules.evaluate(state, 0):.0%}"
    you.page.click("summary")
    assert you.text("#sheet").split() == rules.rule_sheet().split()


def test_a_rough_guess_is_shown_as_no_number(visit):
    you = visit("ludo-quick", [6, 6])
    you.press("r", "h")
    assert you.count("#pieces .hinted") == 1
    assert "%" not in you.text("#notice")
    assert you.text("#chances") == ""


def test_space_rolls_after_tabbing_to_3p_and_r_on_a_seat_menu_seats_nobody(visit):
    you = visit("snakes-and-ladders", [1, 2])
    you.page.focus("#counts button >> nth=0")
    you.press("Tab", "Enter", "Space")
    assert you.positions() == [1, 0, 0]
    you.page.focus(f"{seat(0)} input")
    you.press("Tab", "r")
    assert (you.table()["seats"], you.positions()) == (["person"] * 3, [1, 2, 0])


def test_a_pass_says_why_and_so_does_its_piece(visit):
    you = visit("ludo", [3])
    you.press("r")
    assert (you.text("#heading"), "It takes a 6" in you.text("#message")) == ("Last move", True)
    you.page.dispatch_event(piece(0, 0), "click")
    assert you.text("#notice-heading") == "Player 1's last roll"
    assert "Piece 1 needs a 6" in you.text("#notice-text")
    assert "It takes a 6" in you.text("#message")


def test_partners_are_shown_and_the_winning_pair_comes_first(visit):
    you = visit("pairs", [5, 5, 1, 5] * 3 + [2, 2, 1, 2])
    partners = you.page.locator(".partner").all_inner_texts()
    assert partners == [f"with Player {number}" for number in (3, 4, 1, 2)]
    you.press(*"r" * 13)
    assert you.text("#places") == "Player 1 has finished"
    you.press(*"rrr")
    assert you.text("#places") == "1. Player 2 and Player 4 win\n2. Player 1 and Player 3"


def test_there_is_a_way_back_from_3p_and_from_the_board_menu(visit):
    you = visit("ludo", [6])
    you.press("r")
    you.click("text=3P")
    you.click("#back")
    assert (you.count("#seats li"), you.count("#pieces .movable")) == (2, 4)
    you.press("3")
    you.page.focus("#boards")
    you.press("ArrowDown", "ArrowDown")
    assert you.table()["board"] != "ludo"
    you.click("#back")
    assert (you.table()["board"], you.positions()[0]) == ("ludo", [0, 0, 1, 0])


def test_the_result_stays_while_enter_is_pressed_again_and_again(visit):
    you = visit("tiny", [5, 1, 5])
    you.press("Enter", "n", *["Enter"] * 8)
    assert you.text("#places") == "1. Player 1 wins"
    you.press("n")
    assert you.positions() == [0, 0]


def test_a_phone_keeps_no_room_for_a_tray_that_is_not_there(visit):
    you = visit("chowka-bara", [1], **PHONE)
    assert you.page.evaluate("document.querySelector('#board svg').viewBox.baseVal.height") == 550


def test_a_double_tap_on_a_piece_is_one_action(visit):
    you = visit("ludo", [6, 1], **PHONE)
    assert you.text("#prompt") == "Player 1: tap the die."
    you.press("r")
    place = you.middle("#pieces button >> nth=3")
    you.hold_the_timers()
    you.page.touchscreen.tap(*place)
    expect(you.page.locator("#pieces button")).to_have_count(0)
    for spot in (place, you.middle("#die"), you.middle("#seats select >> nth=0")):
        you.page.touchscreen.tap(*spot)
    assert you.page.evaluate("document.activeElement.tagName") != "SELECT"
    assert you.positions()[0] == [0, 0, 0, 1]
    you.page.clock.resume()
    you.settle()
    you.page.tap("#die")
    you.settle()
    assert you.positions()[0] == [0, 0, 0, 2]


def test_space_twice_on_a_pass_does_not_roll_for_the_next_person(visit):
    you = visit("ludo", [3, 6])
    you.hold_the_timers()
    you.page.keyboard.press("Space")
    expect(you.page.locator("#prompt")).to_contain_text("Player 2")
    you.page.clock.run_for(300)
    you.page.keyboard.press("Space")
    you.page.clock.resume()
    you.settle()
    assert you.table()["faces"][0]["value"] == 3
    you.press("Space")
    assert you.table()["faces"][0]["value"] == 6


SMALLEST_NUMBER = """Math.min(...[
    ...document.querySelectorAll('#board .piece text, #board [pointer-events="none"] text')
].map((text) => text.getAttribute("font-size") * text.getScreenCTM().a))"""


@pytest.mark.parametrize(("width", "height"), [(390, 844), (768, 1024), (667, 320)])
def test_the_board_is_large_and_legible_and_the_controls_are_in_view(visit, server, width, height):
    you = visit("ludo", [6, 6, 2], viewport={"width": width, "height": height})
    you.press("r", "1", "r", "2", "r")
    for control in ("#pieces", "#hint", "#message"):
        expect(you.page.locator(control)).to_be_in_viewport(ratio=1)
    for board in (None, "snakes-and-ladders", "parcheesi", server.files[0]):
        if board:
            you.choose("#boards", board)
            you.page.evaluate("scrollTo(0, 0)")
        assert you.page.evaluate(SMALLEST_NUMBER) >= 11.5, board
        assert you.page.locator("#board > svg").bounding_box()["width"] > 0.85 * min(width, height)
        assert you.page.evaluate("document.documentElement.scrollWidth") == width
        for control in ("#board > svg", "#die"):
            expect(you.page.locator(control)).to_be_in_viewport(ratio=0.99)


def test_a_server_that_hangs_is_told_of_and_trying_again_rolls_once(visit, server):
    has_rolled = threading.Event()

    async def roll_and_hang(scope, receive, send):
        await server.app(scope, receive, send=AsyncMock())
        has_rolled.set()
        await receive()  # This returns when the page gives up.

    you = visit("snakes-and-ladders", [1, 2])
    server.stand_ins.append(roll_and_hang)
    # The test says when the page's patience runs out, so a slow machine changes nothing.
    you.page.evaluate(
        "() => { AbortSignal.timeout = () => (window.patience = new AbortController()).signal }"
    )
    you.page.keyboard.press("r")
    assert has_rolled.wait(30)
    you.page.evaluate("patience.abort()")
    you.settle()
    assert you.text("#notice-text") == "The server did not answer."
    you.click("#retry")
    assert (you.positions(), you.text("#prompt")[:8]) == ([1, 0], "Player 2")


def test_a_restart_is_told_as_one(visit, server):
    you = visit("snakes-and-ladders", [1])
    you.press("r")
    server.restart()
    server.dice.append([2])
    you.press("r")
    assert "no longer has your race" in you.text("#notice")
    you.press("r")
    assert you.positions() == [2, 0]


def test_a_bots_failed_request_can_be_tried_again(visit, server):
    you = visit("snakes-and-ladders", [1, 2])
    server.stand_ins.append(PlainTextResponse("No", 500))
    you.choose(f"{seat(0)} select", "random")
    expect(you.page.locator("#notice-text")).to_have_text("The server failed (error 500).")
    you.click("#retry")
    assert you.positions() == [1, 0]


def test_a_bot_that_raises_is_named_and_a_person_can_take_its_roll(visit):
    you = visit("bare", [3])
    you.choose(f"{seat(0)} select", "broken")
    expect(you.page.locator("#notice")).to_contain_text("out of ideas")
    expect(you.page.locator("#retry")).to_be_visible()
    you.choose(f"{seat(0)} select", "person")
    you.press("b")
    assert you.positions() == [3, 0]


def test_the_table_starts_in_the_browsers_language_and_the_menu_changes_it(visit):
    you = visit("ludo", [3, 6], locale="es-MX")
    you.press("r")
    assert you.text("#message").startswith("Jugador 1 saca 3. Jugador 1 no puede mover.")
    assert (you.text("#new"), you.page.get_attribute("html", "lang")) == ("Nueva partida", "es")
    you.choose("#language", "de")
    assert you.text("#message").startswith("Spieler 1 wirft 3.")
    you.press("r")
    assert you.text("#prompt") == "Spieler 2 hat 6 geworfen. Wähle eine Figur."
    assert "Uhrzeigersinn" in you.page.text_content("#sheet")
    you.page.reload()
    you.settle()
    assert you.text("#new") == "Neues Spiel"
