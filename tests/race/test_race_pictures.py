"""A race as SVG and as text."""

import math
import re
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest

import boardrace
from boardrace.render.maps import shaped, squares_of


def race(**keys):
    return boardrace.load({"game": "race", **keys})


def words_in(svg):
    return " ".join(" ".join(ElementTree.fromstring(str(svg)).itertext()).split())


def numbers_in(rules):
    rows = (re.findall(r"\d+", line) for line in rules.to_text(rules.start()).splitlines())
    return [" ".join(row) for row in rows if row]


@pytest.mark.parametrize("shape", ["serpentine", "spiral", "loop", "line"])
@pytest.mark.parametrize("columns", [None, 1, 2, 3, 7, 100])
def test_a_shape_has_each_square_beside_the_next(shape, columns):
    for squares in range(2, 66):
        rows = shaped(shape, squares, columns)
        assert sorted(squares_of(rows)) == list(range(1, squares + 1))
        assert all(map(any, rows))
        lines = [*rows, *zip(*rows, strict=True)]
        touching = {frozenset(pair) for line in lines for pair in pairwise(line)}
        assert all({n, n + 1} in touching for n in range(1, squares))


@pytest.mark.parametrize(
    ("shape", "rows"),
    [("serpentine", ["7 8", "6 5 4", "1 2 3"]), ("loop", ["7 6 5", "8 4", "1 2 3"])],
)
def test_shapes_are_numbered_from_the_bottom_left(shape, rows):
    assert numbers_in(race(squares=8, shape=shape, columns=3)) == rows


def test_a_long_line_is_folded_to_fit_a_terminal():
    rows = numbers_in(race(squares=40, shape="line"))
    assert len(rows) > 1
    assert " ".join(rows).split() == [str(n) for n in range(1, 41)]


def test_a_named_cell_shows_just_its_name():
    rules = race(map="a b c d", routes="a b c d", special={"a": {"go_to": "c"}})
    assert rules.to_text(rules.start()).splitlines()[1].replace(" ", "") == "|a>c|.|c|.|"


def test_the_words_and_colours_of_a_file_are_shown():
    special = {3: {"label": "<Mud> & co", "colour": "#123456"}, 5: {"question": "Why?"}}
    look = {"start_word": "Go", "finish_word": "Yay", "square_colours": ["#abcdef"]}
    svg = race(name="Trail", squares=9, special=special, look=look).to_svg()
    for word in ("Trail", "<Mud>", "Why?", "Go", "Yay"):
        assert word in words_in(svg)
    assert "#123456" in svg
    assert "#abcdef" in svg


def test_an_icon_and_points_change_the_picture():
    plain = race(squares=9).to_svg()
    assert race(squares=9, special={3: {"icon": "goose"}}).to_svg().count("<path") > plain.count(
        "<path"
    )
    assert (
        race(squares=9, drawn_as="points").to_svg().count("<circle") >= plain.count("<circle") + 9
    )


def test_no_seat_hides_the_arrows_of_another():
    svg = ElementTree.fromstring(str(race(map="a b c", routes=["a b c", "c b a"]).to_svg()))
    arrows = [part for part in svg.iter() if part.get("class") in ("start", "finish")]
    places = [tuple(map(float, re.findall(r"-?[\d.]+", a.get("transform"))[:2])) for a in arrows]
    cell = (max(x for x, _ in places) - min(x for x, _ in places)) / 3
    assert len(places) == 4
    assert min(math.dist(*pair) for pair in combinations(places, 2)) > cell / 4


@pytest.mark.parametrize("game", ["race", "snakes-and-ladders"])
def test_a_square_that_leads_somewhere_and_changes_the_turn_shows_both(game):
    special = {3: {"roll_again": True}, 17: {"miss_turns": 1}, 9: {"go_to": 1, "roll_again": True}}
    keys = {"squares": 20, "ladders": {3: 12}, "snakes": {17: 6}, "special": special}
    rules = boardrace.load({"game": game, **keys})
    for sign in ("3^12@", "17v6z1", "9>1@"):
        assert sign in rules.to_text(rules.start())
    assert words_in(rules.to_svg()).count("+1") == 2
    assert (
        "If you land on square 3, roll again. If you land on square 9, go back to square 1. "
        "Then roll again. If you land on square 17, miss one turn."
    ) in rules.rule_sheet()
