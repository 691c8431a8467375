import math
from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardrace
from boardrace.events import PieceEvent
from tests.support import LUDO, SNAKES, races

NEARLY_ONE = 1 - 1e-6


def overlap(a, b):
    """Convex outlines overlap unless an edge of one has the other wholly beyond it."""
    for p, q in [*pairwise([*a, a[0]]), *pairwise([*b, b[0]])]:
        first, second = ([(q.y - p.y) * x - (q.x - p.x) * y for x, y in shape] for shape in (a, b))
        if max(first) <= min(second) + 1e-5 or max(second) <= min(first) + 1e-5:
            return False
    return True


def inside(geometry, points, margin=0.5):
    return all(
        margin - 1e-6 <= x <= geometry.width - margin + 1e-6
        and margin - 1e-6 <= y <= geometry.height - margin + 1e-6
        for x, y, *_ in points
    )


def test_snakes_and_ladders_winds_from_the_bottom_left():
    square = boardrace.load(SNAKES).geometry.square
    expected = [(0.5, 9.5), (9.5, 9.5), (9.5, 8.5), (0.5, 8.5), (0.5, 0.5)]
    assert [square(number) for number in (1, 10, 11, 20, 100)] == expected


@given(st.integers(6, 300), st.integers(1, 40))
def test_snakes_squares_never_overlap_and_follow_each_other(squares, columns):
    geometry = boardrace.load({"squares": squares, "columns": columns}).geometry
    points = [geometry.square(number) for number in range(squares + 1)]
    assert len({(int(x), int(y)) for x, y in points}) == len(points)
    assert {math.dist(a, b) for a, b in pairwise(points)} == {1}
    assert inside(geometry, points)


def test_four_seat_ludo_is_the_familiar_cross_running_clockwise():
    geometry = boardrace.load(LUDO).geometry
    assert (geometry.width, geometry.height, geometry.centre) == (15, 15, (7.5, 7.5))
    starts = [geometry.point(seat, 1) for seat in range(4)]
    assert starts == [(1.5, 6.5), (8.5, 1.5), (13.5, 8.5), (6.5, 13.5)]
    way = [geometry.point(0, progress) for progress in (5, 6, 51, 52, 57)]
    assert way == [(5.5, 6.5), (6.5, 5.5), (0.5, 7.5), (1.5, 7.5), (6.5, 7.5)]


@given(st.integers(3, 8), st.integers(1, 20), st.integers(1, 8))
def test_ludo_squares_never_overlap_and_follow_each_other(seats, column, pieces):
    config = {"seats": seats, "home_column": column, "pieces": pieces, "blocks": "none"}
    rules = boardrace.load(config)
    geometry, board = rules.geometry, rules.config.board
    own = [*range(1, board.arm + 1), *range(board.track, board.home + 1)]
    cells = [(geometry.point(s, at), geometry.outline(s, at)) for s in range(seats) for at in own]
    for (p, a), (q, b) in combinations(cells, 2):
        assert math.dist(p, q) > 4 or not overlap(a, b)
    slots = [geometry.point(seat, 0, piece) for seat in range(seats) for piece in range(pieces)]
    centres = [point for point, _ in cells]
    assert all(math.dist(a, b) > NEARLY_ONE for a, b in combinations(slots, 2))
    assert all(math.dist(slot, centre) > NEARLY_ONE for slot in slots for centre in centres)
    assert inside(geometry, slots + centres)
    for seat in range(seats):
        outlines = [geometry.outline(seat, at) for at in range(1, board.home + 1)]
        # Neighbours touch at a corner at least; home's edge is three squares long.
        for a, b in pairwise(outlines[:-1]):
            assert min(math.dist(p, q) for p in a for q in b) < 1e-5
        ends = (geometry.point(seat, at) for at in (board.home - 1, board.home))
        assert math.dist(*ends) == pytest.approx(1)


@given(races(SNAKES, LUDO))
def test_paths_end_where_pieces_are_drawn_and_no_piece_hides_another(race):
    rules, steps = race
    geometry = rules.geometry
    for before, move, after in steps[:60]:
        spots = geometry.pieces(after)
        assert len({spot for hand in spots for spot in hand}) == sum(map(len, spots))
        assert inside(geometry, [spot for hand in spots for spot in hand], margin=0)
        ends = {}
        for event in rules.events(before, move):
            path = geometry.path(before, event)
            assert bool(path) == isinstance(event, PieceEvent)
            assert len(path) == len(getattr(event, "path", path))
            ends |= {(event.player, event.piece): path[-1]} if path else {}
        assert all(math.dist(end, spots[p][n][:2]) < 0.6 for (p, n), end in ends.items())
