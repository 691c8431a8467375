"""Yut Nori and its back do, rule by rule, as docs/games/yut-nori.md has them."""

from fractions import Fraction

import pytest

import boardrace
from boardrace import Game
from tests.engine.tables import checked, play
from tests.support import player_counts

yut, back_do = boardrace.load("yut-nori"), boardrace.load("yut-nori-back-do")
OFF, WAITING = 30, (0, 0, 0, 0)


def alone_on(station, theirs=WAITING, rules=yut):
    return rules.setup(((station, OFF, OFF, OFF), theirs))


def ends(state, roll, rules=yut):
    return [move.end for move in rules.legal_moves(state, roll)]


def ends_by(station, count):
    """A 4 or a 5 is played only after another throw."""
    state, roll = alone_on(station), count
    if count > 3:
        state, roll = play(yut, state, count)[0], 1
    return sorted(move.end for move in yut.legal_moves(state, roll) if move.count == count)


def spend(state, roll, count, start, rules=yut):
    moves = rules.legal_moves(state, roll)
    (move,) = (move for move in moves if (move.count, move.start) == (count, start))
    return checked(rules, state, move)[0]


def turn(state, rules=yut):
    """Who is to play, the counts that they have left, and whether they throw first."""
    return state.player, state.counts, rules.needs_roll(state)


@pytest.mark.parametrize("rules", [yut, back_do], ids=["plain", "back do"])
def test_two_to_four_play_with_four_pieces_each(rules):
    assert (player_counts(rules), rules.start(3).positions) == ([2, 3, 4], (WAITING,) * 3)


@pytest.mark.parametrize(
    ("rules", "ways"),
    [(yut, {1: 4, 2: 6, 3: 4, 4: 1, 5: 1}), (back_do, {-1: 1, 1: 3, 2: 6, 3: 4, 4: 1, 5: 1})],
    ids=["plain", "back do"],
)
def test_a_roll_is_the_flat_sides_of_four_sticks_and_none_counts_five(rules, ways):
    assert dict(rules.die(rules.start())) == {roll: Fraction(n, 16) for roll, n in ways.items()}


def test_a_four_or_a_five_is_kept_and_the_player_throws_again():
    state = yut.setup(((7, 0, 0, 0), WAITING))
    assert ends(state, 4) == ends(state, 5) == [None]
    after, _ = play(yut, state, 5, 4, 4, 4)
    assert (after.positions, turn(after)) == (state.positions, (0, (4, 4, 4, 5), True))


@pytest.mark.parametrize("order", [(2, 4, 5), (4, 5, 2), (5, 2, 4)])
def test_the_counts_are_spent_one_to_a_move_in_any_order(order):
    state, _ = play(yut, yut.start(), 4, 5)
    for spent, count in enumerate(order):
        assert {move.count for move in yut.legal_moves(state, 2)} == {*order[spent:]}
        assert (state.player, yut.needs_roll(state)) == (0, spent == 0)
        state = spend(state, 2, count, start=0)
    assert (state.positions[0], turn(state)) == ((*order, 0), (1, (), True))


@pytest.mark.parametrize("count", [1, 2, 3, 4, 5])
def test_a_piece_enters_by_its_count(count):
    assert ends_by(0, count) == [count]


@pytest.mark.parametrize(
    ("start", "count", "ways"),
    [
        *((5, 1, [6, 21]), (5, 3, [8, 23]), (5, 5, [10, 25])),
        *((10, 1, [11, 26]), (10, 3, [13, 23]), (10, 5, [15, 29])),
        *((23, 1, [24, 28]), (23, 3, [15, 20]), (23, 4, [16, OFF])),
    ],
)
def test_a_move_that_starts_on_a_fork_may_take_either_way(start, count, ways):
    assert ends_by(start, count) == ways


@pytest.mark.parametrize(
    ("start", "count", "end"),
    [(4, 3, 7), (9, 2, 11), (22, 2, 24), (27, 2, 28), (25, 3, 17), (29, 1, 20), (15, 1, 16)],
)
def test_any_other_move_goes_straight(start, count, end):
    assert ends_by(start, count) == [end]


@pytest.mark.parametrize(
    ("start", "count", "end"), [(19, 1, 20), (20, 1, OFF), (19, 5, OFF), (29, 3, OFF)]
)
def test_a_piece_is_off_once_it_passes_20_by_any_count(start, count, end):
    assert ends_by(start, count) == [end]


def test_pieces_on_one_station_move_together():
    state = yut.setup(((3, 3, 1, 0), WAITING))
    assert ends(state, 2) == [5, 3, 2]
    assert spend(state, 2, 2, start=3).positions[0] == (5, 5, 1, 0)


def test_pieces_that_meet_in_the_centre_go_on_together():
    state, _ = play(yut, yut.setup(((23, 27, 0, 0), WAITING)), 4)
    state = spend(state, 1, 1, start=27)
    ways = [move for move in yut.legal_moves(state, 1) if move.start == 23]
    assert {yut.apply(state, move).positions[0] for move in ways} == {
        (16, 16, 0, 0),
        (OFF, OFF, 0, 0),
    }


def test_waiting_pieces_enter_one_at_a_time():
    assert play(yut, yut.start(), 2)[0].positions[0] == (2, 0, 0, 0)


@pytest.mark.parametrize(("start", "end"), [(3, 6), (21, 24), (26, 28), (24, 16), (27, 29)])
def test_pieces_on_one_station_are_captured_together_for_one_throw(start, end):
    state, _ = play(yut, alone_on(start, (end, end, 1, end)), 3)
    assert (state.positions[1], turn(state)) == ((0, 0, 1, 0), (0, (), True))
    assert play(yut, state, 1)[0].player == 1


@pytest.mark.parametrize(("start", "end"), [(22, 23), (27, 23), (25, 15), (29, 20), (4, 5)])
def test_no_corner_is_safe_whichever_way_a_piece_comes(start, end):
    assert play(yut, alone_on(start, (end, 0, 0, 0)), 1)[0].positions[1] == WAITING


def test_a_piece_that_is_passed_is_not_captured():
    assert play(yut, alone_on(1, (2, 3, 0, 0)), 3)[0].positions[1] == (2, 3, 0, 0)


def test_the_throw_for_a_capture_is_made_at_once_and_joins_the_counts_left():
    state, _ = play(yut, yut.setup((WAITING, (2, 0, 0, 0))), 4)
    state = spend(state, 2, 2, start=0)
    assert turn(state) == (0, (4,), True)
    state, _ = play(yut, state, 5)
    assert turn(state) == (0, (4, 5), True)
    assert {move.count for move in yut.legal_moves(state, 1)} == {1, 4, 5}


def test_a_capture_with_a_kept_four_earns_one_throw():
    state, _ = play(yut, yut.setup((WAITING, (4, 0, 0, 0))), 4)
    state = spend(state, 1, 4, start=0)
    assert turn(state) == (0, (1,), True)
    state = spend(spend(state, 2, 2, start=0), 2, 1, start=0)
    assert turn(state) == (1, (), True)


def test_the_first_with_all_four_off_wins_whatever_counts_are_left():
    state, _ = play(yut, yut.setup(((20, 20, OFF, OFF), WAITING, WAITING)), 4)
    state = spend(state, 1, 1, start=20)
    assert (state.is_over, state.winners, state.counts) == (True, (0,), ())


def test_kept_throws_outlast_a_save_and_another_players_leaving_but_not_a_skip():
    game = Game(yut, state=play(yut, yut.start(3), 4, 5)[0], seed=1)
    game.resign(1)
    game = Game.from_json(game.to_json())
    assert turn(game.state) == (0, (4, 5), True)
    game.skip()
    assert turn(game.state) == (2, (), True)
    game.undo()
    assert turn(game.state) == (0, (4, 5), True)


def test_back_do_steps_back_one_station():
    odd = {1: 20, 21: 5, 26: 10, 28: 23}
    for station in range(1, OFF):
        state = alone_on(station, rules=back_do)
        assert ends(state, -1, back_do) == [odd.get(station, station - 1)]


def test_back_do_takes_a_stack_along_and_captures():
    state, _ = play(back_do, back_do.setup(((1, 1, 0, 0), (20, 0, 0, 0))), -1)
    assert (state.positions, turn(state, back_do)) == (((20, 20, 0, 0), WAITING), (0, (), True))


def test_back_do_is_lost_with_no_piece_on_the_board():
    state = alone_on(0, rules=back_do)
    after, _ = play(back_do, state, -1)
    assert (after.positions, turn(after, back_do)) == (state.positions, (1, (), True))


def test_back_do_is_played_by_a_piece_that_a_kept_throw_brings_on():
    state, _ = play(back_do, back_do.start(), 4)
    assert ends(state, -1, back_do) == [4]
    assert ends(spend(state, -1, 4, 0, back_do), -1, back_do) == [3]
