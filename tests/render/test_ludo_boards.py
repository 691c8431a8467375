import math
import random
from itertools import combinations
from xml.etree import ElementTree

import pytest

import boardrace
from boardrace.events import Jumped, SentBack

# Seats, column and pieces; then the width, a base slot, a track square and a home, from 0.1.0.
RELEASED = [
    ((3, 5, 4), (16.0492, 11.9412, 3.1761, 7.0246, 3.5, 8.3416, 7.049)),
    ((4, 1, 8), (13.5966, 10.3874, 1.2972, 6.7983, 3.7983, 7.7983, 6.7983)),
    ((5, 20, 1), (52.0536, 36.5869, 8.9401, 25.0268, 18.9103, 27.5148, 22.9914)),
    ((6, 5, 4), (20.28, 13.4095, 1.6495, 9.14, 3.9916, 11.957, 8.0406)),
    ((8, 2, 7), (24.36, 15.662, 1.2591, 11.18, 6.0587, 14.3871, 9.9729)),
]


def marked(picture, kind):
    """Where the picture has things of this class, in squares."""
    found = ElementTree.fromstring(picture).findall(f".//*[@class='{kind}']")
    places = (part.get("transform").partition("(")[2].partition(")")[0].split() for part in found)
    return {(float(x) / 100, float(y) / 100) for x, y in places}


def paths(rules, state, roll):
    (move,) = rules.legal_moves(state, roll)
    return {type(event): rules.geometry.path(state, event) for event in rules.events(state, move)}


@pytest.mark.parametrize(("keys", "expected"), RELEASED)
def test_released_boards_keep_their_geometry(keys, expected):
    seats, column, pieces = keys
    rules = boardrace.load({"seats": seats, "home_column": column, "pieces": pieces})
    geometry, home = rules.geometry, rules.config.board.home
    points = (*geometry.point(1, 0, 0), *geometry.square(column + 2), *geometry.point(2, home))
    assert (geometry.width, *points) == pytest.approx(expected, abs=1e-4)


def test_the_german_board_is_an_eleven_by_eleven_cross_with_no_home():
    rules = boardrace.load("ludo-german")
    geometry = rules.geometry
    assert (geometry.width, geometry.height) == (11, 11)
    way = [geometry.point(0, at) for at in (1, 5, 9, 11, 40, 41, 44)]
    assert [(x - 0.5, y - 0.5) for x, y in way] == [
        *((0, 4), (4, 4), (4, 0), (6, 0)),
        *((0, 5), (1, 5), (4, 5)),
    ]
    base = {geometry.point(0, 0, piece) for piece in range(4)}
    assert base == {(0.5, 0.5), (1.5, 0.5), (0.5, 1.5), (1.5, 1.5)}
    assert rules.to_svg().count("<circle") == 40 + 16 + 16
    assert "#" not in rules.to_text(rules.start(4))
    for ask in (geometry.point, geometry.outline):
        with pytest.raises(boardrace.SetupError, match="44"):
            ask(0, 45)


@pytest.mark.parametrize("preset", ["parchis", "parcheesi"])
def test_the_68_square_board_runs_anticlockwise_with_its_safe_squares_in_place(preset):
    rules = boardrace.load(preset)
    geometry = rules.geometry
    printed = geometry.square  # A Spanish board's numbers have yellow, seat 2, start on 5.
    assert (geometry.width, geometry.height) == (19, 19)
    tips = [printed(number) for number in (68, 17, 34, 51)]
    assert tips == [(9.5, 18.5), (18.5, 9.5), (9.5, 0.5), (0.5, 9.5)]
    assert [printed(1), printed(5)] == [(10.5, 18.5), (10.5, 14.5)]
    assert [geometry.point(seat, 1) for seat in (2, 3, 0, 1)] == [*map(printed, (5, 22, 39, 56))]
    assert geometry.base(2) == (15, 15)
    safe = (5, 12, 17, 22, 29, 34, 39, 46, 51, 56, 63, 68)
    assert marked(rules.to_svg(), "safe") == set(map(printed, safe))


def test_the_danish_board_has_globes_and_stars():
    rules = boardrace.load("ludo-danish")
    picture, point = rules.to_svg(), rules.geometry.point
    assert marked(picture, "star") == {point(0, at) for at in (5, 12, 18, 25, 31, 38, 44, 51)}
    assert marked(picture, "safe") == {point(0, at) for at in (1, 9, 14, 22, 27, 35, 40, 48)}
    text = rules.to_text(rules.start(4))
    assert (text.count("@"), text.count("*")) == (9, 9)  # With one each in the key.


def test_a_piece_does_not_hide_a_globe_or_a_star():
    rules = boardrace.load("ludo-danish")
    state = rules.setup(((5, 9, 9, 2), (0, 0, 0, 0)))
    picture, text = rules.to_svg(state), rules.to_text(state)
    # A pair leaves the badge's corner free, and a larger stack's numbers come first.
    for kind, progress, is_on_top in (("star-badge", 5, True), ("safe-badge", 9, False)):
        (badge,) = marked(picture, kind)
        assert math.dist(badge, rules.geometry.point(0, progress)) < 0.6
        assert (picture.index(kind) > picture.rindex('class="piece"')) == is_on_top
    assert all(cell in text for cell in ("A1*", "A+@", "A4 "))


def test_a_jump_and_a_piece_sent_back_go_straight_to_their_ends():
    rules = boardrace.load("ludo-danish")
    point = rules.geometry.point
    assert paths(rules, rules.setup(((4, 0, 0, 0), (0,) * 4)), 1)[Jumped] == (point(0, 12),)
    assert paths(rules, rules.setup(((50, 0, 0, 0), (0,) * 4)), 1)[Jumped] == (point(0, 57),)
    guarded = rules.setup(((0, 0, 34, 0), (9, 0, 0, 0)))
    assert paths(rules, guarded, 1)[SentBack] == (point(0, 0, 2),)


def test_a_lap_crosses_the_skipped_squares():
    rules = boardrace.load({"extends": "ludo-indian", "skipped_squares": 2})
    geometry, state = rules.geometry, rules.setup(((49, 0, 0, 0), (0,) * 4))
    walked = [point for path in paths(rules, state, 4).values() for point in path]
    assert walked == [geometry.square(number) for number in (49, 50, 51, 0)]
    assert geometry.outline(1, -2) == geometry.outline(0, 12)
    lapping = rules.setup(((-2, -2, 0, 0), (0,) * 4))
    assert 'class="block"' in rules.to_svg(lapping)
    assert "A+" in rules.to_text(lapping)


@pytest.mark.parametrize(
    ("preset", "method", "progress"),
    [("ludo", "point", -1), ("ludo-indian", "point", -2), ("ludo-indian", "outline", 0)],
)
def test_a_progress_with_no_square_is_refused(preset, method, progress):
    with pytest.raises(boardrace.SetupError, match=r"[Pp]rogress"):
        getattr(boardrace.load(preset).geometry, method)(0, progress)


@pytest.mark.parametrize("keys", [{}, {"track_per_seat": 12}])
@pytest.mark.parametrize("seats", [3, 4, 5])
@pytest.mark.parametrize("at_home", range(1, 8))
def test_different_players_home_pieces_do_not_overlap(keys, seats, at_home):
    rules = boardrace.load({"seats": seats, "pieces": 8, **keys})
    home = rules.config.board.home
    hand = (home,) * at_home + (home - 1,) * (8 - at_home)
    spots = rules.geometry.pieces(rules.setup([hand] * seats))
    for mine, theirs in combinations(spots, 2):
        assert all(math.dist(a[:2], b[:2]) > (a.size + b.size) * 0.49 for a in mine for b in theirs)
    for a, b in combinations(spots[0], 2):
        assert math.dist(a[:2], b[:2]) > (a.size + b.size) * 0.35
    assert all(math.dist(a[:2], rules.geometry.point(0, home)) < 0.6 for a in spots[0][:at_home])


@pytest.mark.parametrize("preset", ["ludo-german", "ludo-danish", "parchis", "parcheesi"])
def test_a_board_has_its_own_name(preset):
    rules = boardrace.load(preset)
    assert f">{rules.config.name}</text>" in rules.to_svg()


@pytest.mark.parametrize("preset", ["ludo-german", "ludo-danish", "ludo-indian", "parcheesi"])
def test_paths_end_where_pieces_are_drawn_all_through_a_game(preset):
    rules = boardrace.load(preset)
    geometry, state, dice = rules.geometry, rules.start(4), random.Random(1)
    for _ in range(400):
        rolls = list(rules.die(state))
        move = dice.choice(rules.legal_moves(state, dice.choice(rolls)))
        ends = {
            (event.player, event.piece): path[-1]
            for event in rules.events(state, move)
            if (path := geometry.path(state, event))
        }
        state = rules.apply(state, move)
        spots = geometry.pieces(state)
        assert all(math.dist(end, spots[p][n][:2]) < 0.6 for (p, n), end in ends.items())
        if state.is_over:
            break


@pytest.mark.parametrize("seats", [4, 5, 6])
@pytest.mark.parametrize("at_home", [1, 2, 3, 4])
def test_pieces_at_home_keep_off_the_columns_last_square(seats, at_home):
    rules = boardrace.load({"game": "ludo", "seats": seats, "pieces": 5})
    geometry, home = rules.geometry, rules.config.board.home
    state = rules.setup([(home,) * at_home + (0,) * (5 - at_home)] * seats)
    for seat, spots in enumerate(geometry.pieces(state)):
        last, centre = geometry.point(seat, home - 1), geometry.centre
        hub = math.dist(last, centre) - 0.5
        for x, y, size in spots[:at_home]:
            out = (x - centre.x) * (last.x - centre.x) + (y - centre.y) * (last.y - centre.y)
            assert out / math.dist(last, centre) + 0.4 * size < hub
