import math
import re
from fractions import Fraction
from itertools import pairwise

import pytest

from boardrace import SetupError
from boardrace.analysis import solve
from boardrace.events import Captured, ExtraRoll, Walked
from boardrace.testing import check_ruleset
from tests.support import example, roll_through

boardrace_ur = example("boardrace-ur/boardrace_ur.py")
ur = boardrace_ur.Ur(boardrace_ur.UrConfig(pieces=2))


def test_it_passes_the_kit():
    check_ruleset(boardrace_ur.Ur(), games=4)


def test_with_both_last_pieces_one_step_from_leaving_the_mover_wins_four_in_seven():
    rules, last = boardrace_ur.Ur(), [(14, *[15] * 6)] * 2
    wins = passes = 0
    for roll, chance in rules.die(rules.setup(last)).items():
        after = roll_through(rules, rules.setup(last), roll)
        wins += chance * (after.winners == (0,))
        passes += chance * (after == rules.setup(last, player=1))
    # By symmetry, p = wins + passes * (1 - p).
    assert (wins + passes, (wins + passes) / (1 + passes)) == (1, Fraction(4, 7))


@pytest.mark.slow
def test_with_two_pieces_the_first_player_wins_as_often_as_royalur_net_found():
    assert solve(ur).win_chances(ur.start())[0] == pytest.approx(0.5185729, abs=1e-7)


@pytest.mark.parametrize(
    ("positions", "roll", "ends"),
    [
        (((3, 5), (0, 0)), 0, [None]),
        (((3, 5), (0, 0)), 2, [7]),
        (((6, 15), (8, 0)), 2, [None]),
        (((13, 14), (0, 0)), 2, [15]),
        (((0, 0), (1, 0)), 1, [1]),
    ],
)
def test_legal_moves(positions, roll, ends):
    assert [move.end for move in ur.legal_moves(ur.setup(positions), roll)] == ends


def test_captures_are_on_the_shared_row_only():
    state = ur.setup(((4, 12), (5, 13)))
    shared, private = ur.legal_moves(state, 1)
    assert Captured(1, 0, 5, 0, by=0) in ur.events(state, shared)
    assert ur.apply(state, shared).positions[1] == (0, 13)
    assert ur.apply(state, private).positions[1] == (5, 13)


def test_only_rosettes_earn_another_roll():
    def last_event(start):
        state = ur.setup(((start, 15), (0, 0)))
        return ur.events(state, ur.legal_moves(state, 1)[0])[-1]

    assert [at + 1 for at in range(15) if last_event(at) == ExtraRoll(0, "square")] == [4, 8, 14]


def test_an_impossible_position_is_refused():
    with pytest.raises(SetupError, match="both on"):
        ur.setup(((6, 0), (6, 0)))


@pytest.mark.parametrize("player", [0, 1])
def test_a_piece_walks_from_square_to_neighbouring_square(player):
    walk = Walked(player, 0, 0, 14, tuple(range(1, 15)))
    points = ur.geometry.path(ur.start(), walk)
    assert len(set(points)) == 14
    assert {math.dist(*pair) for pair in pairwise(points)} == {1}


def test_the_picture_has_twenty_squares_five_rosettes_and_takes_the_options():
    assert ur.to_svg().count('width="100"') == 20
    assert len(re.findall('class="star(-badge)?"', ur.to_svg())) == 5
    state = ur.setup(((4, 12), (5, 13)))
    move = ur.legal_moves(state, 1)[0]
    picture = ur.to_svg(ur.apply(state, move), names=["Puabi"], last_move=ur.events(state, move))
    assert (picture.count('class="piece"'), picture.count('class="last-move"')) == (4, 2)
    assert ">Puabi<" in picture
