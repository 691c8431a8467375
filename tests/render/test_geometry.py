import math
import re
from itertools import combinations, pairwise

import pytest
from hypothesis import example, given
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


@st.composite
def ludo_boards(draw):
    """Any proportions at all, and often those that follow from home_column."""
    column, finish = draw(st.integers(1, 20)), draw(st.sampled_from(["home", "column"]))
    arm = draw(st.just(2 * column + 3) | st.integers(4, 50))
    config = {
        "seats": draw(st.just(4) | st.integers(3, 8)),
        "home_column": column,
        "track_per_seat": arm,
        "skipped_squares": draw(st.integers(0, arm - 1)),
        "pieces": draw(st.integers(1, 8)),
        "blocks": "none",
    }
    if finish == "column":  # Pieces that could fill the track would make an endless game.
        pieces = draw(st.integers(1, min(8, column, arm - 1)))
        config |= {"finish": finish, "square_limit": 1, "pieces": pieces}
    return boardrace.load(config)


def touch(a, b):
    """A corner of one outline lies on an edge of the other."""
    return any(
        math.dist(p, corner) + math.dist(corner, q) - math.dist(p, q) < 1e-6
        for first, second in ((a, b), (b, a))
        for p, q in pairwise([*first, first[0]])
        for corner in second
    )


@given(ludo_boards())
@example(boardrace.load("ludo-german"))
@example(boardrace.load({"extends": "ludo-german", "seats": 3}))
@example(boardrace.load("parchis"))
def test_ludo_squares_never_overlap_and_follow_each_other(rules):
    geometry, board = rules.geometry, rules.config.board
    seats, last = range(board.seats), board.home - (board.finish == "column")
    own = [*range(1, board.arm + 1), *range(board.column.start, last + 1)]
    outlines = [geometry.outline(seat, at) for seat in seats for at in own]
    centres = [geometry.point(seat, at) for seat in seats for at in own]
    cells = [
        (p, max(math.dist(p, q) for q in a), a) for p, a in zip(centres, outlines, strict=True)
    ]
    for index, (p, reach, a) in enumerate(cells[: len(own)]):  # The other seats are the same.
        for q, other_reach, b in cells[index + 1 :]:
            assert math.dist(p, q) > reach + other_reach or not overlap(a, b)
    slots = [geometry.point(seat, 0, piece) for seat in seats for piece in range(board.pieces)]
    assert all(math.dist(a, b) > NEARLY_ONE for a, b in combinations(slots, 2))
    assert all(math.dist(slot, centre) > NEARLY_ONE for slot in slots for centre in centres)
    assert min(math.dist(geometry.base(0), p) for p in centres) > geometry.base_radius + 0.49
    assert inside(geometry, slots + centres)
    assert inside(geometry, [corner for outline in outlines for corner in outline], margin=0)
    for seat in (0, board.seats - 1):
        way = [geometry.outline(seat, at) for at in range(1, last + 1)]
        assert all(touch(a, b) for a, b in pairwise(way))


@given(ludo_boards())
def test_every_ludo_board_is_drawn_with_every_piece(rules):
    board = rules.config.board
    state = rules.start(board.seats)
    assert rules.to_svg(state).count('class="piece"') == board.seats * board.pieces
    text = rules.to_text(state)
    assert text.count(" :") == board.seats * board.home_column
    assert text.count(" .") + text.count(" o") == board.track
    if "column" not in text:  # The flat form lists the bases and does not draw them.
        assert len(re.findall(r"[A-H]\d", text)) == board.seats * board.pieces


@pytest.mark.parametrize("seats", range(4, 9))
def test_a_walk_home_ends_where_the_piece_is_drawn(seats):
    rules = boardrace.load({"game": LUDO, "seats": seats, "pieces": 1})
    before = rules.setup([(rules.config.board.home - 1,), (0,)])
    (move,) = rules.legal_moves(before, 1)
    (drawn,), _ = rules.geometry.pieces(rules.apply(before, move))
    assert rules.geometry.path(before, move.legs[0])[-1] == pytest.approx(drawn[:2])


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
