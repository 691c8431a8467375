"""The Royal Game of Ur, rule by rule, as docs/games/royal-game-of-ur.md has it."""

from fractions import Fraction

import pytest

import boardrace
from boardrace import IllegalMove, Move, SetupError
from boardrace.analysis import solve
from tests.engine.tables import play
from tests.support import player_counts

ur = boardrace.load("royal-game-of-ur")
OFF = 15


def at(mine, theirs=(0,)):
    """The pieces that are not named are off."""
    return ur.setup([(*hand, *[OFF] * (7 - len(hand))) for hand in (mine, theirs)])


def ends(state, roll):
    return [move.end for move in ur.legal_moves(state, roll)]


def test_two_play_with_seven_pieces_each():
    assert (player_counts(ur), ur.start().positions) == ([2], ((0,) * 7,) * 2)


def test_a_roll_is_the_marked_tips_of_four_dice():
    assert dict(ur.die(ur.start())) == {
        roll: Fraction(ways, 16) for roll, ways in enumerate([1, 4, 6, 4, 1])
    }


@pytest.mark.parametrize("roll", [1, 2, 3, 4])
def test_a_piece_enters_and_moves_by_the_roll(roll):
    assert ends(ur.start(), roll) == [roll]
    assert ends(at((0, 0, 6)), roll) == [roll, 6 + roll]


def test_a_zero_moves_nothing_even_from_a_rosette():
    state = at((0, 4, 9))
    after, _ = play(ur, state, 0)
    assert (ends(state, 0), after.positions, after.player) == ([None], state.positions, 1)


def test_a_player_who_can_move_must():
    with pytest.raises(IllegalMove):
        ur.apply(ur.start(), Move(0, 2))


@pytest.mark.parametrize("square", [2, 4, 7, 8, 14])
def test_a_piece_cannot_join_another_of_its_own(square):
    assert ends(at((square - 1, square)), 1) == [square + 1]


@pytest.mark.parametrize("hands", [((6, 6), (0,)), ((6,), (6,)), ((8,), (8,))])
def test_two_pieces_on_a_square_cannot_be_set_up(hands):
    with pytest.raises(SetupError):
        at(*hands)


@pytest.mark.parametrize("square", [5, 6, 7, 9, 10, 11, 12])
def test_landing_on_an_opponent_sends_it_back_and_earns_no_roll(square):
    after, _ = play(ur, at((square - 1,), (square,)), 1)
    assert (after.positions[0][0], after.positions[1][0], after.player) == (square, 0, 1)


@pytest.mark.parametrize("square", [1, 2, 3, 4, 13, 14])
def test_each_player_has_their_own_side(square):
    after, _ = play(ur, at((square - 1,), (square,)), 1)
    assert (after.positions[0][0], after.positions[1][0]) == (square, square)


def test_pieces_pass_each_other():
    after, _ = play(ur, at((5, 6), (7, 8)), 4, piece=0)
    assert [hand[:2] for hand in after.positions] == [(9, 6), (7, 8)]


@pytest.mark.parametrize("player", [0, 1])
def test_only_the_rosettes_give_another_roll(player):
    def rolls_again(end):
        hand = (end - 1, *[0] * 6)
        state = ur.setup([hand if each == player else (0,) * 7 for each in (0, 1)], player)
        return play(ur, state, 1, piece=0)[0].player == player

    assert [end for end in range(1, 16) if rolls_again(end)] == [4, 8, 14]


def test_three_rosettes_in_a_row_cost_nothing():
    after, _ = play(ur, at((0, 10)), 4, 4, piece=0)
    after, _ = play(ur, after, 4, piece=1)
    assert (after.positions[0][:2], after.player) == ((8, 14), 0)


def test_nobody_lands_on_a_piece_on_the_middle_rosette():
    state = at((6,), (8,))
    assert (ends(state, 2), play(ur, state, 2)[0].player) == ([None], 1)


def test_leaving_needs_the_exact_roll():
    assert [ends(at((13,)), roll) for roll in (1, 2, 3, 4)] == [[14], [OFF], [None], [None]]


def test_the_first_with_all_seven_off_wins():
    assert not play(ur, at((14, 0)), 1)[0].is_over
    after, _ = play(ur, at((14,)), 1)
    assert (after.is_over, after.winners) == (True, (0,))


@pytest.mark.slow
def test_with_two_pieces_the_first_player_wins_as_often_as_royalur_net_found():
    small = boardrace.load({"extends": "royal-game-of-ur", "board": {"pieces": 2}})
    assert solve(small).win_chances(small.start())[0] == pytest.approx(0.5185729, abs=1e-7)
