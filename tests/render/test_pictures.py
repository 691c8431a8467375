from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

import boardrace
from tests.support import LUDO, SNAKES, hands, races


def marked(picture, kind):
    return ElementTree.fromstring(picture).findall(f".//*[@class='{kind}']")


def words(picture):
    return [text.text for text in ElementTree.fromstring(picture).findall(".//{*}text")]


@given(races(SNAKES, LUDO))
@settings(max_examples=settings().max_examples // 2)
def test_any_state_can_be_drawn_with_every_piece(race):
    rules, steps = race
    state = steps[len(steps) // 2].after
    assert len(marked(rules.to_svg(state), "piece")) == sum(map(len, hands(state)))
    assert "A" in rules.to_text(state)


def test_the_standard_board_has_every_jump_and_number():
    picture = boardrace.load(SNAKES).to_svg()
    assert (len(marked(picture, "ladder")), len(marked(picture, "snake"))) == (7, 8)
    assert {str(number) for number in range(1, 101)} <= set(words(picture))


def test_safe_squares_and_blocks_are_marked():
    rules = boardrace.load("ludo-stars")
    picture = rules.to_svg(rules.setup(((3, 3, 9, 9), (53, 53, 0, 0))))
    assert (len(marked(picture, "safe")), len(marked(picture, "block"))) == (8, 1)


def test_players_differ_by_more_than_colour():
    rules = boardrace.load({"max_players": 12})
    pieces = marked(rules.to_svg(rules.start(12)), "piece")
    assert len({piece[0].get("points") for piece in pieces}) == 12


@pytest.mark.parametrize("game", [SNAKES, LUDO])
def test_a_name_stays_text(game):
    name = '</text><script>x("&")</script>'
    picture = boardrace.load({"game": game, "name": name + "\x1b\0\ud800"}).to_svg()
    assert name + r"\x1b\x00" + "\ufffd" in words(picture.encode())
    assert "<script" not in picture


@pytest.mark.parametrize("game", [SNAKES, LUDO])
def test_jupyter_shows_a_ruleset_and_a_picture_inline(game):
    rules = boardrace.load(game)
    assert rules._repr_svg_() == rules.to_svg()
    assert len(marked(rules.to_svg(rules.start())._repr_svg_(), "piece")) >= 2
