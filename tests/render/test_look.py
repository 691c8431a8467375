"""The `[look]` of a config, and the options of `to_svg`."""

import re
from itertools import combinations
from xml.etree import ElementTree

import attrs
import pytest
from hypothesis import given, settings

import boardrace
from boardrace import ConfigError, Point, SetupError
from boardrace.plugins import Look
from tests.render.test_pictures import marked, words
from tests.support import LUDO, SNAKES, hands, races

LOOK = {"player_colours": ["teal"], "square_colours": ["#abc"], "start_word": "Go"}
LONG = "Maximiliana Wolfe of the Upper Fourth Form"
ludo = boardrace.load(LUDO)
STATE = ludo.setup(((4, 0, 0, 0), (32, 0, 0, 0)))


def box(element):
    x, y, width, height = (float(element.get(key)) for key in ("x", "y", "width", "height"))
    return x, y, x + width, y + height


def fills(picture):
    return [piece.findall("{*}polygon")[1].get("fill") for piece in marked(picture, "piece")]


@pytest.mark.parametrize("game", [SNAKES, LUDO])
def test_a_look_changes_no_rule(game):
    plain, dressed = boardrace.load(game), boardrace.load({"extends": game, "look": LOOK})
    assert boardrace.load(boardrace.to_config(dressed)) == dressed != plain
    assert dressed.config.look == Look(**LOOK)
    assert dressed.why_not_compiled() is None
    assert attrs.evolve(dressed.config, look=Look()) == plain.config


def test_a_config_keeps_the_look_of_the_one_it_extends(tmp_path):
    (tmp_path / "base.toml").write_text('game = "ludo"\n[look]\nstart_word = "Go"\n')
    (tmp_path / "top.toml").write_text('extends = "base.toml"\n[look]\nfinish_word = "End"\n')
    look = boardrace.load(tmp_path / "top.toml").config.look
    assert look == Look(start_word="Go", finish_word="End")


@pytest.mark.parametrize("key", ["square_colours", "player_colours"])
def test_a_config_refuses_what_is_not_a_colour(key):
    with pytest.raises(ConfigError, match=f"look.{key}.*not a colour"):
        boardrace.load({"game": LUDO, "look": {key: ['red" onload="x']}})


@pytest.mark.parametrize(
    ("config", "title"),
    [
        ({"extends": "ludo-quick", "entry_tries": 2}, "Quick Ludo"),
        ({"extends": "chutes-and-ladders", "ladders": {3: 22}}, "Chutes and Ladders"),
        ({"extends": "ludo-quick", "name": "Ours"}, "Ours"),
        ({"game": "ludo", "teams": True}, "Ludo"),
    ],
)
def test_the_title_follows_extends(config, title):
    assert boardrace.load(config).title == title


def test_every_preset_has_a_title_of_its_own():
    presets = [name for name, game in boardrace.presets().items() if game in (SNAKES, LUDO)]
    titles = {name: boardrace.load(name).title for name in presets}
    assert len(set(titles.values())) == len(presets) >= 14
    assert titles["chutes-and-ladders"] == "Chutes and Ladders"
    assert "Team Ludo" in words(boardrace.load({"extends": "ludo-teams", "look": LOOK}).to_svg())


@pytest.mark.parametrize("name", ["A very long name " * 11 + "indeed", "蛇" * 200])
def test_a_long_title_wraps_whole_and_stays_readable(name):
    heading = ElementTree.fromstring(boardrace.load({"game": LUDO, "name": name}).to_svg())[2][0]
    assert "".join(heading.itertext()).replace(" ", "") == name.replace(" ", "")
    assert float(heading.get("font-size")) > 50


def test_colours_go_by_player_before_the_configs_by_seat():
    rules = boardrace.load({"game": LUDO, "look": {"player_colours": ["red", "lime", "navy"]}})
    assert fills(rules.to_svg(STATE))[::4] == ["#ff0000", "#000080"]
    assert fills(rules.to_svg(STATE, colours=["teal"]))[::4] == ["#008080", "#000080"]
    assert "#000080" not in rules.to_svg(STATE, colours=["teal", "pink"])


def test_ludo_shows_the_words_and_colours_of_its_look():
    picture = boardrace.load({"game": LUDO, "look": LOOK | {"finish_word": "<End>"}}).to_svg()
    assert (words(picture).count("Go"), words(picture).count("<End>")) == (4, 1)
    assert picture.count('fill="#aabbcc"') == 48


def test_a_name_is_text_beside_its_players_base():
    first, second = marked(ludo.to_svg(STATE, names=["<b>&", "Ben"]), "name")
    assert ["".join(plate.itertext()) for plate in (first, second)] == ["<b>&", "Ben"]
    for plate, seat in zip((first, second), STATE.seats, strict=True):
        left, top, right, _ = box(plate[0])
        x, y = ludo.geometry.base(seat)
        assert left < 100 * x < right
        assert abs(top - 100 * y) < 450


@pytest.mark.parametrize("seats", range(3, 9))
@pytest.mark.parametrize("column", [1, 5])
def test_long_names_are_whole_apart_and_on_the_page(seats, column):
    rules = boardrace.load({"game": LUDO, "seats": seats, "home_column": column})
    picture = rules.to_svg(names=[LONG] * seats)
    plates = marked(picture, "name")
    assert [" ".join(plate.itertext()) for plate in plates] == [LONG] * seats
    x, y, width, height = map(float, ElementTree.fromstring(picture).get("viewBox").split())
    boxes = [box(plate[0]) for plate in plates]
    assert all(x < a < c < x + width and y < b < d < y + height for a, b, c, d in boxes)
    for one, two in combinations(boxes, 2):
        assert one[2] < two[0] or two[2] < one[0] or one[3] < two[1] or two[3] < one[1]


def test_squares_points_and_pieces_are_highlighted():
    picture = ludo.to_svg(STATE, highlight=[0, ludo.geometry.point(0, 52), [1, 2]])
    rings = [ring.get("transform") for ring in marked(picture, "highlight")]
    assert rings == ["translate(150 650)", "translate(150 750)", None]
    (lit,) = (piece for piece in marked(picture, "piece") if piece[0].get("class"))
    assert (lit.get("data-player"), lit.get("data-piece")) == ("1", "2")


def test_the_last_move_shows_the_walk_and_the_capture():
    (move,) = ludo.legal_moves(STATE, 2)
    after = ludo.apply(STATE, move)
    walk, capture = marked(ludo.to_svg(after, last_move=ludo.events(STATE, move)), "last-move")
    assert walk[0].get("points").startswith("450,650 550,650 ")
    assert capture[0].get("points").startswith("650,550 ")
    (straight,) = marked(ludo.to_svg(after, last_move=move), "last-move")
    assert len(straight[0].get("points").split()) == 2


@given(races(SNAKES, LUDO))
@settings(max_examples=settings().max_examples // 4)
def test_any_move_can_be_shown(race):
    rules, steps = race
    for step in steps[:: len(steps) // 3 + 1]:
        picture = rules.to_svg(step.after, last_move=rules.events(step.before, step.move))
        assert len(marked(picture, "piece")) == sum(map(len, hands(step.after)))


def test_low_ink_leaves_a_ludo_board_pale():
    def darkest(picture):
        areas = re.findall(r'<(?:rect|polygon|circle)[^>]* fill="#(\w{6})"', picture)
        return min(min(bytes.fromhex(fill)) for fill in areas)

    assert darkest(ludo.to_svg()) < 50 < 190 < darkest(ludo.to_svg(low_ink=True))


@pytest.mark.parametrize(
    ("state", "options", "problem"),
    [
        (STATE, {"names": "Asha"}, "names must be a list"),
        (STATE, {"names": [3]}, "not text"),
        (STATE, {"colours": ["red", "blue", "url(#x)"]}, "not a colour"),
        (STATE, {"highlight": 5}, "highlight must be a list"),
        (STATE, {"highlight": [52]}, "The square"),
        (STATE, {"highlight": [(2, 0)]}, "highlight: player"),
        (STATE, {"highlight": [(0, 4)]}, "highlight: piece"),
        (STATE, {"highlight": [Point(99, 0)]}, "off the board"),
        (STATE, {"last_move": 3}, "a Move or a move's events"),
        (STATE, {"last_move": [3]}, "not an event"),
        (None, {"highlight": [(0, 0)]}, "needs a state"),
        (None, {"last_move": ludo.legal_moves(STATE, 2)[0]}, "needs a state"),
    ],
)
def test_a_bad_option_is_named(state, options, problem):
    with pytest.raises(SetupError, match=problem):
        ludo.to_svg(state, **options)
