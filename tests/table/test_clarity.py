"""The table never misleads: a slip plays nothing or can be undone, and what happened is told."""

import re

import polib
import pytest
from playwright.sync_api import expect

import boardrace
from boardrace.languages import add_translations
from boardrace.plugins import register
from tests.asking import Toll
from tests.support import ROOT, forget_plugins
from tests.table.visiting import PHONE, board_files, piece, seat, serving, visits

BOARDS = {
    "aloud": {
        "name": "\u03b1",
        "squares": 30,
        "ladders": {3: 14},
        "special": {3: {"question": "7 \u00d7 8?", "answer": "56"}},
    },
    "toll": {"squares": 20, "house_rules": {"toll": True}},
    "narrow": {"name": "The long climb up the tower", "squares": 30, "columns": 2},
    "sprint": {"name": "\u03b2", "squares": 6, "columns": 3, "overshoot": "win"},
}
WAITING = (0, 0, 0, 0)

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("clarity")]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    register(Toll)
    try:
        with serving(board_files(tmp_path_factory.mktemp("table"), BOARDS)) as running:
            yield running
    finally:
        forget_plugins()


def wait_for_turn(you, name):
    expect(you.page.locator("#prompt")).to_contain_text(f"{name}:")
    you.settle()


def spent(you):
    return you.page.eval_on_selector_all(".face", "(all) => all.map((f) => f.matches('.spent'))")


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desktop", "phone"])
def test_a_marker_does_not_cover_the_piece_on_its_square(visit, screen):
    you = visit("parcheesi", [(2, 4)], at=[(10, 14, 0, 0), WAITING], **screen)
    you.press("r")
    you.click_at(you.middle(piece(0, 0)))
    assert (you.count(".target"), you.count(".leader")) == (2, 1)
    you.click_at(you.middle(piece(0, 1)))
    assert (you.positions()[0], you.text("#pieces .picked")) == ([10, 14, 0, 0], "2")
    you.click_at(you.middle(piece(0, 0)))
    you.click_at(you.middle(".target:has-text('B')"))
    assert you.positions()[0] == [14, 14, 0, 0]


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desktop", "phone"])
def test_pieces_at_home_leave_the_columns_last_square_clear(visit, screen):
    rules = boardrace.load("ludo-six")
    home = rules.config.board.home
    you = visit("ludo-six", [], at=[(home, home, home, 0)] * 6, **screen)
    points = []
    for arm in range(6):
        last, end = (rules.geometry.point(arm, at) for at in (home - 1, home))
        near_its_edge = (0.6 * last.x + 0.4 * end.x, 0.6 * last.y + 0.4 * end.y)
        points += [last, near_its_edge]
    on_top = """(points) => points.map(([x, y]) => {
        const toScreen = document.querySelector("#board svg").getScreenCTM();
        const at = new DOMPoint(x * 100, y * 100).matrixTransform(toScreen);
        return Boolean(document.elementFromPoint(at.x, at.y).closest(".piece"));
    })"""
    assert you.page.evaluate(on_top, points) == [False] * 12


def test_a_digit_only_ever_picks_a_piece(visit):
    you = visit("parcheesi", [(2, 4)], at=[(10, 14, 0, 0), WAITING])
    you.press("r", "1", "1", "2", "2")
    assert (you.positions()[0], you.text("#pieces .picked")) == ([10, 14, 0, 0], "2")


def test_no_key_or_tap_shows_an_answer_and_then_marks_it(visit):
    you = visit("aloud", [3, 3])
    you.press("Space", "Space", "1", "1", "a")
    assert you.text("#answer") == ""
    you.press("s", "s")
    assert (you.text("#answer"), you.positions()) == ("The answer: 56", [3, 0])
    you.press("a", "r")
    button = you.page.locator("#moves button").bounding_box()
    for depth in (1, button["height"] - 1, button["height"] / 2):
        you.click_at((button["x"] + 20, button["y"] + depth))
    assert (you.text("#answer"), you.positions()) == ("The answer: 56", [14, 3])


def test_a_letter_pressed_twice_answers_one_question(visit):
    you = visit("toll", [3])
    you.press("r")
    you.stop_the_clock()
    you.press("a", "a")
    assert you.text("#prompt") == "A question for Player 1: Which prize?"
    you.pause()
    you.press("a")
    assert you.text("#message") == 'Player 1 answers "prize 1".'


def test_a_digit_pressed_twice_does_not_spend_the_bonus_too(visit):
    you = visit("parchis", [3], at=[(11, 30, 0, 0), (48, 0, 0, 0)])
    you.stop_the_clock()
    you.press("r", "1", "1")
    assert you.positions()[0] == [14, 30, 0, 0]
    you.pause()
    you.press("1")
    assert you.positions()[0] == [34, 30, 0, 0]


def test_a_slow_second_tap_on_one_spot_picks_nothing_that_has_come_there(visit):
    you = visit("parcheesi", [(2, 4)], at=[(10, 20, 0, 0), WAITING], **PHONE)
    you.stop_the_clock()
    you.press("r", "1")
    marker = you.middle(".target:has-text('A')")
    you.click_at(marker), you.click_at(marker)
    assert you.positions()[0] == [12, 20, 0, 0]
    you.pause()
    you.click_at(marker)
    assert you.positions()[0] == [16, 20, 0, 0]

    you = visit("toll", [3], **PHONE)
    you.stop_the_clock()
    you.press("r")
    yes = you.middle("#moves button >> nth=0")
    you.click_at(yes), you.click_at(yes)
    assert you.text("#prompt") == "A question for Player 1: Which prize?"


def test_a_board_is_looked_up_by_letters_that_would_otherwise_undo(visit):
    you = visit("snakes-and-ladders", [1])
    you.press("r")
    you.page.focus("#new")
    you.press("Shift+Tab", "u")
    assert you.positions() == [1, 0]


def test_undo_takes_back_a_slip_and_the_bots_reply_and_the_same_rolls_come(visit):
    you = visit("ludo", [2, 3], at=[(5, 9, 0, 0), (4, 0, 0, 0)])
    assert you.page.is_disabled("#undo")
    you.choose(f"{seat(1)} select", "expert")
    you.press("r", "1")
    wait_for_turn(you, "Player 1")
    undo = you.middle("#undo")
    for _ in range(2):  # The second finds nothing to undo, and nothing else in its place.
        you.click_at(undo)
    assert you.positions() == [[5, 9, 0, 0], [4, 0, 0, 0]]
    assert you.text("#prompt") == "Player 1 has rolled 2. Pick a piece."
    assert you.text("#notice") == "Undone. The same rolls will come again."
    you.press("2")
    wait_for_turn(you, "Player 1")
    assert you.positions() == [[5, 11, 0, 0], [7, 0, 0, 0]]


def test_undo_takes_back_an_answer_and_then_the_roll(visit):
    you = visit("aloud", [3])
    you.press("r", "s", "b", "u")
    assert (you.text("#moves"), you.text("#answer")) == ("SShow the answer", "")
    you.press("u")
    assert (you.positions(), you.text("#die"), you.text("#message")) == ([0, 0], "Roll", "")
    you.press("r", "s", "a")
    assert you.positions() == [14, 0]


def test_the_offer_of_a_new_board_moves_no_control(browser, tmp_path):
    (file := tmp_path / "draft.toml").write_text("squares = 30")
    with serving([file]) as server, visits(browser, server) as visit:
        you = visit(None, [2])
        controls = ("#die", "#undo", "#new", "#boards", f"{seat(1)} select")
        before = [*map(you.middle, controls)]
        file.write_text("squares = 40\n")
        expect(you.page.locator("#take")).to_be_in_viewport()
        assert [*map(you.middle, controls)] == before


def test_a_notice_leaves_the_last_move_and_a_forced_move_keeps_its_reasons(visit):
    you = visit("ludo", [3, 6], at=[(5, 0, 0, 0), (4, 0, 0, 0)])
    you.press("r")
    last_move = "Player 1 rolls 3. Player 1 moves piece 1 forward 3 squares."
    you.click(piece(0, 1))
    assert you.text("#notice-text") == "Piece 2 needs a 6 to come on."
    assert (you.text("#heading"), you.text("#message")) == ("Last move", last_move)
    you.press("r", "h")
    assert (you.text("#notice-heading"), you.text("#message")) == ("Hint", last_move)


def test_a_capture_is_still_told_at_its_victims_turn(visit):
    # Player 1 captures, and the others then take seven rolls.
    you = visit(
        "ludo", [2, 6, 6, 1, 6, 6, 1, 1], at=[(2, 0, 0, 0), (1, 0, 0, 0), WAITING, (17, 0, 0, 0)]
    )
    for player in range(3):
        you.choose(f"{seat(2 - player)} select", "expert")
    wait_for_turn(you, "Player 4")
    capture = "Player 1 sends Player 4's piece 1 back."
    assert (you.count("#log li"), you.text("#news")) == (6, capture)
    assert capture in you.text("#log li >> nth=-1")
    expect(you.page.locator("#news")).to_be_in_viewport()
    you.press("r")
    assert not you.page.is_visible("#news")


def test_the_well_says_what_holds_a_piece_and_a_goose_and_a_rosette_are_named(visit):
    you = visit("game-of-the-goose", [(1, 2)], at=[(2,), (31,)])
    you.press("r")
    assert "lands on a goose" in you.text("#message")
    assert 'held on "Well" (square 31) until another lands there' in you.text("#message")
    you.click(piece(1, 0))
    assert "until another lands there" in you.text("#notice")
    you = visit("royal-game-of-ur", [4])
    you.press("r")
    assert "rolls again for landing on a rosette" in you.text("#message")
    you.click(piece(0, 1))  # It was not stuck: the waiting pieces are all alike.
    assert you.text("#notice") == you.text("#prompt")


def test_a_piece_that_was_just_freed_is_not_said_to_be_held_now(visit):
    you = visit("game-of-the-goose", [(1, 1), (1, 1), (1, 1)], at=[(27,), (2,), (31,)])
    you.press("r", "r", "r")
    assert you.positions() == [[31], [4], [31]]
    you.click(piece(2, 0))
    assert you.text("#notice-heading") == "Player 3's last turn"


def test_the_prompt_has_what_will_be_played_and_a_spent_die_looks_it(visit):
    you = visit("parchis", [6], at=[(2, 4, 7, 9), (1, 0, 0, 0)])
    you.press("r")
    assert you.text("#prompt") == "Player 1 has rolled 6, and has 7 to play. Pick a piece."
    you = visit("parcheesi", [(2, 2), (1, 4)], at=[(2, 10, 20, 30), WAITING])
    you.press("r")
    told = "Player 1 has rolled 2 and 2, and has 2, 2, 5 and 5 to play. Pick a piece."
    assert (you.text("#prompt"), spent(you)) == (told, [False, False])
    you.press("1", "a")
    told = "Player 1 rolled 2 and 2, and has 2, 5 and 5 left to play. Pick a piece."
    assert (you.text("#prompt"), spent(you)) == (told, [True, False])
    colours = "(all) => all.map((face) => getComputedStyle(face).backgroundColor)"
    assert len({*you.page.eval_on_selector_all(".face", colours)}) == 2
    you.press("2", "a")
    assert spent(you) == [True, True]


@pytest.mark.parametrize("language", ["en", "de", "es", "fr", "pt"])
def test_on_a_phone_each_choice_is_one_line_in_view_and_its_marker_has_its_letter(visit, language):
    at = [(23, 23, 23, 23), (7, 0, 0, 0)]
    you = visit("yut-nori", [5, 4, 3], at=at, locale=language, **PHONE)
    you.press("r", "r", "r", "1")
    buttons = you.page.locator("#moves button")
    lines = """(button) => {
        const words = document.createRange();
        words.selectNodeContents(button.lastChild);
        return words.getClientRects().length;
    }"""
    assert [button.evaluate(lines) for button in buttons.all()] == [1] * 6
    expect(you.page.locator("#moves")).to_be_in_viewport(ratio=0.99)
    keys = you.page.locator("#moves kbd").all_inner_texts()
    assert keys == you.page.locator(".target").all_text_contents() == [*"ABCDEF"]
    if language == "en":
        assert buttons.last.inner_text() == "FPlay the 5. Side way. Wins!"


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desktop", "phone"])
def test_a_narrow_board_keeps_its_name(visit, screen):
    you = visit("narrow", [], **screen)
    assert you.text("h1") == "The long climb up the tower"
    expect(you.page.locator("h1")).to_be_in_viewport(ratio=1)


def test_a_reload_keeps_fast(visit):
    you = visit(None, [], fast=False)
    you.page.check("#fast")
    you.page.reload()
    you.settle()
    assert you.page.is_checked("#fast")


def test_players_type_their_names_which_stay_text_and_play_no_keys(visit):
    you = visit("ludo", [3, 3])
    you.page.focus(f"{seat(0)} input")
    you.page.keyboard.type("<b>Ur 1 {player}")
    you.press("Enter")
    you.rename(1, "<B>ur 1 {player}")
    refused = you.page.evaluate("document.activeElement.validationMessage")
    assert refused == "Another player has that name."
    you.rename(1, "Undo")
    you.press("Space")
    assert you.text("#message").startswith("<b>Ur 1 {player} rolls 3.")
    assert you.page.text_content("#board .name").startswith("<b>Ur 1")
    you.choose("#language", "es")
    you.click("#new")
    assert you.table()["names"][1] == you.page.text_content("#board .name >> nth=1") == "Undo"
    you.rename(0, " ")
    assert you.text("#prompt").startswith("Jugador 1")


def test_a_tap_that_ends_a_name_still_rolls(visit):
    you = visit("snakes-and-ladders", [2], **PHONE)
    you.page.fill(f"{seat(0)} input", "Ann")
    you.tap("#die")
    assert you.text("#message").startswith("Ann rolls 2.")


@pytest.mark.parametrize(
    ("preset", "rolls"),
    [
        ("aeroplane-chess", [6, 6, 2, 6, 3, 4]),
        ("chowka-bara", [1, 2, 4, 3, 2, 1]),
        ("juego-de-la-oca", [4, 2, 5, 3, 1, 2]),
        ("petits-chevaux", [6, 3, 6, 2, 6, 1]),
    ],
)
def test_the_newer_presets_play_by_their_keys_as_they_do_in_the_library(visit, preset, rolls):
    you, game = visit(preset, rolls), boardrace.Game(boardrace.load(preset), 2, dice=rolls)
    for _ in rolls:
        game.roll()
        you.press("r")
        move = game.legal_moves[-1]
        if len(game.legal_moves) > 1:
            you.press(str(move.piece + 1))
        game.play(move)
        assert you.positions() == boardrace.to_data(game.state.positions)
    assert you.text("h1") == game.rules.title


# All that a person can read or hear, but for each language's own name and the letters of keys.
READ = """() => [document.title, ...[...document.querySelectorAll("main *")].flatMap((each) => {
    if (each.closest("#language option, kbd, .target")) return [];
    const own = [...each.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
    return [...own.map((node) => node.data), each.ariaLabel, each.title, each.placeholder];
})].join(" ")"""


@pytest.fixture
def greek(tmp_path):
    """A language that translates every sentence in the catalog, and has no Latin letter."""

    def translated(text):
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "\u03bb", text)

    catalog = polib.pofile(ROOT / "src/boardrace/locale/boardrace.pot")
    catalog.metadata = {"Language": "el"}
    for entry in catalog:
        entry.msgstr = translated(entry.msgid)
        if entry.msgid_plural:
            entry.msgstr_plural = {0: entry.msgstr, 1: translated(entry.msgid_plural)}
    catalog.save(tmp_path / "el.po")
    yield add_translations(tmp_path / "el.po")
    forget_plugins()
    register(Toll)


def test_no_english_is_left_in_another_language(browser, greek, tmp_path):
    files = board_files(tmp_path, {name: BOARDS[name] for name in ("aloud", "sprint")})
    plays = [
        (str(files[0]), [3], None, "rsau"),
        (str(files[1]), [5, 1, 5], None, "rrr"),
        ("ludo-teams", [3, 6], None, "rr2"),
        ("ludo", [2, 6], [(25, 0, 0, 0), (1, 0, 0, 0)], "r2rh"),
        ("parcheesi", [(2, 2)], [(2, 10, 20, 30), WAITING], "r1ah"),
        ("yut-nori", [5, 3], [(22, 22, 22, 22), (25, 0, 0, 0)], "rr1"),
        ("pachisi", [25], None, "r"),
        ("game-of-the-goose", [(4, 5), (3, 3)], None, "rr"),
    ]
    with serving(files) as server, visits(browser, server) as visit:
        for board, rolls, at, keys in plays:
            you = visit(board, rolls, at=at, fast=True, locale=greek)
            for key in keys:
                you.press(key)
                assert re.findall(r"\S*[A-Za-z]\S*", you.page.evaluate(READ)) == [], (board, key)
