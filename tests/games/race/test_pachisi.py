"""Pachisi, rule by rule, as docs/games/pachisi.md has it."""

from fractions import Fraction

import pytest

import boardrace
from boardrace import Game
from tests.engine.tables import checked, play
from tests.support import player_counts

pachisi = boardrace.load("pachisi")
GRACES, PLAIN = (6, 10, 25), (2, 3, 4, 5)
CASTLES = [8, 12, 21, 25, 29, 38, 42, 46, 55, 59, 63, 72, 76]
HOME = 84
WAITING, FINISHED = (0,) * 4, (HOME,) * 4


def at(*hands, player=0):
    """Four players, whose pieces are waiting unless they are named."""
    hands = [*hands, *[()] * (4 - len(hands))]
    return pachisi.setup([(*hand, *WAITING)[:4] for hand in hands], player)


def seen_by(seat, position):
    """A cell of the edge on the first seat's route, as another seat numbers it."""
    return (position - 8 - 17 * seat) % 68 + 8


def ends(state, roll):
    return [move.end for move in pachisi.legal_moves(state, roll) if move.piece is not None]


def after(state, *rolls):
    return play(pachisi, state, *rolls, piece=0)[0]


def passing(state, roll):
    (move,) = (move for move in pachisi.legal_moves(state, roll) if move.piece is None)
    return checked(pachisi, state, move)[0]


def test_four_play_as_partners_and_two_play_alone():
    assert player_counts(pachisi) == [2, 4]
    four, two = pachisi.start(4), pachisi.start(2)
    assert [pachisi.partners(four, player) for player in range(4)] == [(2,), (3,), (0,), (1,)]
    assert (two.positions, pachisi.partners(two, 0)) == ((WAITING, WAITING), ())


def test_two_players_sit_opposite_and_capture_each_other():
    state = pachisi.setup(((8, 0, 0, 0), (seen_by(2, 10), 0, 0, 0)))
    assert after(state, 2).positions[1] == WAITING


def test_a_roll_comes_from_six_cowries():
    ways = {25: 1, 10: 6, 2: 15, 3: 20, 4: 15, 5: 6, 6: 1}
    assert dict(pachisi.die(at())) == {roll: Fraction(n, 64) for roll, n in ways.items()}


@pytest.mark.parametrize("roll", [*PLAIN, *GRACES])
def test_a_grace_gives_another_throw(roll):
    state = after(at((9,)), roll)
    assert (state.positions[0][0], state.player) == (9 + roll, 0 if roll in GRACES else 1)


def test_there_is_no_limit_to_graces_in_a_row():
    state = after(at(), 6, 6, 6, 10, 25)
    assert (state.positions[0][0], state.player) == (53, 0)


@pytest.mark.parametrize("roll", [2, 6])
def test_a_capture_gives_another_throw_and_with_a_grace_still_only_one(roll):
    state = after(at((9,), (seen_by(1, 9 + roll),)), roll)
    assert (state.positions[1], state.player) == (WAITING, 0)
    assert after(state, 2).player == 1


@pytest.mark.parametrize("roll", [*PLAIN, *GRACES])
def test_a_piece_enters_by_its_count_with_a_grace_or_while_all_four_wait(roll):
    assert ends(at(), roll) == [roll]
    assert ends(at((30,)), roll) == [30 + roll, *[roll] * (roll in GRACES)]


def test_the_last_piece_needs_a_grace_when_three_are_home():
    state = at((0, HOME, HOME, HOME))
    assert (ends(state, 3), ends(state, 6)) == ([], [6])


def test_pieces_that_stand_together_give_one_move_and_go_one_at_a_time():
    state = at((9, 9, 9))
    assert (ends(state, 2), after(state, 2).positions[0]) == ([11], (11, 9, 9, 0))


@pytest.mark.parametrize("seat", [1, 3])
def test_an_opponent_bars_a_castle_and_is_captured_anywhere_else(seat):
    barred = []
    for end in range(8, 77):
        hands = [(end - 2,), (), (), ()]
        hands[seat] = (seen_by(seat, end),)
        if ends(state := at(*hands), 2):
            assert after(state, 2).positions[seat] == WAITING
        else:
            barred.append(end)
    assert barred == CASTLES


def test_entering_captures_and_is_barred_like_any_move():
    assert after(at((), (seen_by(1, 10),)), 10).positions[1] == WAITING
    assert ends(at((), (76,)), 25) == []  # Their 76 is the cell of our 25.


def test_landing_captures_every_opponent_there():
    state = after(at((9,), (seen_by(1, 11),) * 2, (), (seen_by(3, 11),)), 2)
    assert state.positions == ((11, 0, 0, 0), WAITING, WAITING, WAITING)


@pytest.mark.parametrize("end", [11, 12])
def test_partners_share_a_square_or_a_castle(end):
    state = after(at((end - 2, end), (), (seen_by(2, end),)), 2)
    assert state.positions[::2] == ((end, end, 0, 0), (seen_by(2, end), 0, 0, 0))
    assert state.player == 1


def test_nothing_blocks():
    state = at((9,), (seen_by(1, 11), seen_by(1, 11), seen_by(1, 12), seen_by(1, 12)))
    assert after(state, 4).positions[:2] == ((13, 0, 0, 0), state.positions[1])


@pytest.mark.parametrize("end", [5, 79])
def test_the_middle_of_an_arm_is_its_owners_alone(end):
    state = at((end - 2,), (5, 79), (5, 79), (5, 79))
    assert after(state, 2).positions == ((end, 0, 0, 0), *state.positions[1:])


@pytest.mark.parametrize(
    ("start", "rolls"), [(59, [25]), (74, [10]), (78, [6]), (81, [3]), (82, [2]), (83, [6, 10, 25])]
)
def test_home_needs_the_exact_count_but_from_83_any_grace_will_do(start, rolls):
    state = at((start, HOME, HOME, HOME))
    assert [roll for roll in (*PLAIN, *GRACES) if ends(state, roll) == [HOME]] == rolls


def test_a_count_that_is_too_large_moves_nothing():
    assert ends(at((81, HOME, HOME, HOME)), 4) == ends(at((82, HOME, HOME, HOME)), 6) == []


def test_bringing_a_piece_home_earns_no_throw():
    assert after(at((82,)), 2).player == 1


@pytest.mark.parametrize("roll", [*PLAIN, *GRACES])
def test_a_player_may_always_pass_and_a_grace_still_gives_its_throw(roll):
    state = passing(at((9,)), roll)
    assert (state.positions, state.player) == (at((9,)).positions, 0 if roll in GRACES else 1)


def test_a_player_who_has_finished_is_skipped_and_does_not_throw_for_the_partner():
    state, players = after(at((78, HOME, HOME, HOME)), 6), []
    for _ in range(4):
        players.append(state.player)
        state = passing(state, 2)
    assert (players, state.is_over) == ([1, 2, 3, 1], False)


def test_a_team_wins_with_all_eight_home_though_an_opponent_finished_first():
    state = after(at(FINISHED, (82, *FINISHED), (9,), (82, *FINISHED), player=1), 2)
    assert not state.is_over
    state = after(state, 2, 2)
    assert (state.is_over, state.winners) == (True, (1, 3))


def test_of_two_players_the_first_home_wins():
    state = after(pachisi.setup(((82, HOME, HOME, HOME), WAITING)), 2)
    assert (state.is_over, state.winners) == (True, (0,))


def test_a_finished_player_loses_when_the_partner_resigns():
    game = Game(pachisi, state=at(FINISHED, player=3), seed=1)
    game.skip()
    assert game.state.player == 1
    game.resign(2)
    assert Game.from_json(game.to_json()).state.winners == (1, 3)
