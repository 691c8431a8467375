"""The Game of the Goose, rule by rule, as docs/games/game-of-the-goose.md has it."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import boardrace
from boardrace import Game, SetupError
from boardrace.analysis import solve
from boardrace.events import MissedTurn
from tests.engine.tables import play
from tests.support import player_counts

goose = boardrace.load("game-of-the-goose")
GEESE = (5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59)
INN, WELL, PRISON = 19, 31, 52


def at(*squares, player=0):
    return goose.setup([(square,) for square in squares], player)


def squares(state):
    return tuple(square for (square,) in state.positions)


def after(state, *rolls):
    return play(goose, state, *rolls)[0]


def end_of(start, roll):
    return squares(after(at(start, 62), roll))[0]


def test_two_to_six_play_with_one_piece_each():
    assert player_counts(goose) == [2, 3, 4, 5, 6]
    assert goose.start(3).positions == ((0,), (0,), (0,))
    with pytest.raises(SetupError):
        goose.start(1)


def test_a_roll_is_a_pair_of_dice_with_the_smaller_first():
    ways = Counter(tuple(sorted(pair)) for pair in product(range(1, 7), repeat=2))
    assert dict(goose.die(goose.start())) == {pair: Fraction(n, 36) for pair, n in ways.items()}


@pytest.mark.parametrize(
    ("start", "roll", "end"),
    [(0, (3, 6), 26), (0, (4, 5), 53), (0, (3, 4), 7), (1, (3, 6), 10), (1, (4, 5), 10)],
)
def test_a_piece_moves_by_the_sum_but_for_the_two_nines_from_the_start(start, roll, end):
    assert end_of(start, roll) == end


def test_doubles_earn_nothing():
    assert after(goose.start(), (6, 6)).player == 1


@pytest.mark.parametrize(("start", "roll"), [(60, (1, 2)), (55, (2, 2))])
def test_the_first_on_63_wins_and_ends_the_game(start, roll):
    state = after(at(1, start, 2, player=1), roll)
    assert (squares(state), state.is_over, state.winners) == ((1, 63, 2), True, (1,))


@pytest.mark.parametrize(
    ("start", "roll", "end"), [(61, (2, 2), 61), (60, (4, 6), 56), (55, (5, 6), 60)]
)
def test_a_piece_that_would_pass_63_counts_the_rest_backward(start, roll, end):
    assert end_of(start, roll) == end


def test_only_the_geese_the_bridge_the_maze_and_death_move_a_piece_on():
    starts = [start for start in range(60) if start not in (*GEESE, 6, 42, 58, WELL, PRISON)]
    moved_on = {
        start + sum(roll)
        for start, roll in product(starts, [(1, 1), (1, 2), (2, 2)])
        if start + sum(roll) < 62 and end_of(start, roll) != start + sum(roll)
    }
    assert moved_on == {*GEESE, 6, 42, 58}


@pytest.mark.parametrize(
    ("start", "roll", "end"),
    [
        pytest.param(2, (1, 2), 8, id="one goose"),
        pytest.param(1, (1, 3), 13, id="two geese"),
        pytest.param(30, (3, 3), 30, id="a goose, then the maze"),
        pytest.param(46, (2, 2), 0, id="two geese, then death"),
        pytest.param(53, (3, 3), 61, id="a goose, then past the end"),
        pytest.param(60, (3, 4), 52, id="backward"),
        pytest.param(60, (6, 6), 30, id="backward, then the maze"),
    ],
)
def test_a_goose_repeats_the_sum_in_the_same_direction_and_effects_chain(start, roll, end):
    assert end_of(start, roll) == end


def test_geese_can_carry_a_piece_a_long_way_back():
    assert squares(after(at(62, 1), (1, 4)))[0] == 49  # By way of 59 and 54.


@pytest.mark.parametrize(
    ("start", "roll", "end"), [(0, (2, 4), 12), (40, (1, 1), 30), (56, (1, 1), 0), (60, (4, 4), 0)]
)
def test_the_bridge_the_maze_and_death_lead_elsewhere(start, roll, end):
    assert end_of(start, roll) == end


def test_the_inn_costs_one_turn():
    state, told = play(goose, at(16, 1), (1, 2), (1, 1))
    assert (squares(state), state.player) == ((INN, 3), 1)
    assert MissedTurn(0) in told
    assert after(state, (2, 2)).player == 0


def test_two_who_are_held_up_do_not_draw_while_one_is_only_at_the_inn():
    state = after(at(16, WELL), (1, 2))
    assert (state.is_over, state.player, state.missed_turns) == (False, 0, (0, 0))


@pytest.mark.parametrize("trap", [WELL, PRISON])
def test_a_piece_alone_in_the_well_or_the_prison_has_no_turn(trap):
    state = after(at(trap - 3, 1), (1, 2))
    for roll in [(1, 1), (2, 2), (1, 2)]:
        assert state.player == 1
        state = after(state, roll)
    assert goose.why_not(at(trap, 1), (1, 2)).reason == "trapped"


@pytest.mark.parametrize("trap", [WELL, PRISON])
def test_of_two_in_a_trap_the_first_to_have_a_turn_leaves_and_the_other_is_stuck(trap):
    state = after(at(trap - 3, trap), (1, 2))
    assert (squares(state), state.player) == ((trap, trap), 1)
    state = after(state, (1, 2))
    assert (squares(state), state.player) == ((trap, trap + 3), 1)


def test_a_piece_that_cannot_leave_the_well_keeps_the_other_company():
    state = after(at(WELL, WELL, 33), (1, 1))
    assert (squares(state), state.player) == ((WELL, WELL, 33), 1)


@pytest.mark.parametrize(
    ("start", "roll", "taken"),
    [(1, (1, 2), 4), (2, (1, 2), 8), (4, (1, 1), 12), (0, (3, 6), 26), (16, (1, 2), INN)],
)
def test_a_piece_that_would_end_on_an_occupied_square_stays(start, roll, taken):
    state = after(at(start, taken), roll)
    assert (squares(state), state.player, state.missed_turns) == ((start, taken), 1, (0, 0))


def test_death_leaves_a_piece_where_it_was_if_someone_waits_at_the_start():
    assert squares(after(at(56, 0), (1, 1))) == (56, 0)


def test_the_inn_does_not_act_again_on_a_piece_that_stays():
    state = after(at(INN, 21), (1, 1), (1, 2))
    assert (squares(state), state.player) == ((INN, 24), 0)


def test_the_opening_rolls_work_again_after_death():
    assert squares(after(at(56, 1), (1, 1), (1, 1), (3, 6))) == (26, 3)


@pytest.mark.parametrize(("start", "other"), [(WELL - 3, PRISON), (PRISON - 3, WELL)])
def test_it_is_a_draw_when_nobody_can_ever_move_again(start, other):
    state = after(at(start, other), (1, 2))
    assert (state.is_over, state.winners) == (True, ())


def test_a_third_player_goes_on_alone_and_leaves_a_draw_by_resigning():
    game = Game(goose, state=after(at(WELL - 3, PRISON, 1), (1, 2)), seed=1)
    game.skip()
    assert (game.state.player, game.state.is_over) == (2, False)
    game.resign(2)
    assert (game.state.is_over, game.state.winners) == (True, ())
    assert Game.from_json(game.to_json()).state == game.state
    game.undo()
    assert (game.state.player, game.state.is_over) == (2, False)


def test_a_player_who_has_resigned_does_not_occupy_the_start():
    assert squares(after(goose.resign(at(56, 1, 2), 2), (1, 1))) == (0, 1, 0)


def test_the_chances_are_those_of_the_model_of_groote_wiedijk_and_zantema():
    solution, start = solve(goose, 2), goose.start(2)
    assert solution.win_chances(start) == pytest.approx((0.3936251, 0.3799853), abs=1e-7)
    assert solution.draw_chance(start) == pytest.approx(0.2263896, abs=1e-7)
