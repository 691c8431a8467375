"""Goose and Yut Nori each need something of the engine that Ludo does not."""

import pytest

import boardrace
from boardrace import Game
from boardrace.analysis import solve
from boardrace.events import Captured, ExtraRoll, MissedTurn, Walked
from boardrace.rl import PettingZooEnv
from boardrace.testing import check_ruleset
from tests.engine.tables import checked, play
from tests.support import example

goose = example("games/goose.py").Goose()
yut_nori, ur = example("games/yut_nori.py"), example("boardrace-ur/boardrace_ur.py").Ur()
yut, back_do = (yut_nori.YutNori(yut_nori.YutConfig(back_do=each)) for each in (False, True))
BASE = (0, 0, 0, 0)


@pytest.mark.parametrize("rules", [goose, yut, back_do], ids=str)
def test_the_kit(rules):
    check_ruleset(rules, games=1)


def test_goose_has_the_chances_that_groote_wiedijk_and_zantema_found():
    solution = solve(goose, 2)
    assert solution.win_chances(goose.start()) == pytest.approx((0.3936251, 0.3799853), abs=1e-7)
    assert solution.draw_chance(goose.start()) == pytest.approx(0.2263896, abs=1e-7)


@pytest.mark.parametrize(
    ("start", "roll", "end"),
    [(0, (3, 6), 26), (1, (3, 6), 10), (1, (1, 3), 13), (60, (3, 4), 30 + 22), (55, (5, 6), 60)],
)
def test_a_goose_sends_a_token_on_in_its_direction(start, roll, end):
    assert play(goose, goose.setup((start, 2)), roll)[0].positions == (end, 2)


def test_the_inn_the_well_and_a_draw():
    assert MissedTurn(0) in play(goose, goose.setup((16, 2)), (1, 2), (1, 1))[1]
    assert goose.why_not(goose.setup((31, 2)), (1, 1)).reason == "trapped"
    assert play(goose, goose.setup((31, 31)), (1, 1))[0].positions == (33, 31)
    after, _ = play(goose, goose.setup((29, 52)), (1, 1))
    assert (after.is_over, after.winners) == (True, ())


@pytest.mark.parametrize(
    ("start", "roll", "ends"),
    [
        *((5, 3, [8, 23]), (4, 3, [7]), (10, 2, [12, 27]), (23, 3, [15, 20]), (22, 2, [24])),
        *((27, 2, [28]), (25, 3, [17]), (29, 3, [30]), (20, 1, [30])),
        *((1, -1, [20]), (15, -1, [14]), (20, -1, [19]), (23, -1, [22]), (0, -1, [None])),
    ],
)
def test_the_ways_of_yut(start, roll, ends):
    state = back_do.setup(((start, 30, 30, 30), BASE))
    assert [move.end for move in back_do.legal_moves(state, roll)] == ends


def test_pieces_on_a_station_move_and_are_captured_together():
    state = yut.setup(((3, 3, 0, 0), (6, 6, 6, 0)))
    assert [(move.piece, move.carries) for move in yut.legal_moves(state, 3)] == [
        (0, (1,)),
        (2, ()),
    ]
    assert yut.why_not(state, 3, 1).reason == "stands_together"
    after, told = play(yut, state, 3)
    assert after.positions == ((6, 6, 0, 0), BASE)
    assert (sum(type(event) is Captured for event in told), told[-1]) == (
        3,
        ExtraRoll(0, "capture"),
    )


def test_a_throw_is_kept_and_one_that_a_capture_earns_joins_the_counts_left():
    state, _ = play(yut, yut.setup((BASE, (2, 0, 0, 0))), 4, 5)
    assert (state.counts, state.positions[0], yut.needs_roll(state)) == ((4, 5), BASE, True)
    assert [move.count for move in yut.legal_moves(state, 2)] == [2, 4, 5]
    state, _ = checked(yut, state, yut.legal_moves(state, 2)[0])
    assert (state.player, state.counts, yut.needs_roll(state)) == (0, (4, 5), True)
    assert {move.count for move in yut.legal_moves(state, 1)} == {1, 4, 5}


@pytest.mark.parametrize("rules", [ur, yut], ids=str)
@pytest.mark.parametrize("bot", ["greedy", "expert"])
def test_a_bot_that_knows_no_game_beats_random(rules, bot):
    result = boardrace.simulate(rules, 2, games=40, seed=1, bots=[bot, "random"])
    assert result.wins[0] >= 27


@pytest.mark.parametrize("rules", [ur, goose, back_do], ids=str)
def test_a_game_gets_a_sheet_a_print_leaving_and_an_environment(rules):
    assert rules.rule_sheet().startswith(rules.title)
    assert boardrace.to_pdf(rules).startswith(b"%PDF")
    game = Game(rules, 2, seed=1)
    game.skip()
    game.resign(1)
    assert game.state.winners == (0,)
    if rules is not goose:
        env = PettingZooEnv(rules, 2)
        env.reset(seed=1)
        while not env.game_state.is_over:
            env.step(env.last()[0]["action_mask"].nonzero()[0][-1])
        assert len(env.game_state.winners) == 1


def test_the_ways_at_a_fork_are_told_apart():
    state = yut.setup(((5, 30, 30, 30), BASE))
    straight, turning = (yut.events(state, move)[1] for move in yut.legal_moves(state, 2))
    assert (type(straight), str(turning)) == (Walked, "Player 1 takes the side way.")
