import random

import pytest

import boardrace
from boardrace.games.ludo import expert, greedy
from boardrace.games.ludo.features import features

BASE = (0, 0, 0, 0)
both_bots = pytest.mark.parametrize("bot", [greedy, expert])


def choice(bot, preset, positions, roll):
    rules = boardrace.load(preset)
    state = rules.setup(positions)
    moves = rules.legal_moves(state, roll)
    assert len({move.piece for move in moves}) > 1
    return bot(rules, state, moves, random.Random(1))


def seen(preset, positions):
    rules = boardrace.load(preset)
    return features(rules, rules.setup(positions), 0)


@both_bots
def test_a_bot_does_not_land_where_it_is_sent_back(bot):
    # The opponent stands on the globe at the mover's 35.
    assert choice(bot, "ludo-danish", ((32, 3, 0, 0), (9, 0, 0, 0)), 3).piece == 1


@both_bots
def test_a_bot_captures_a_piece_that_is_going_round_again(bot):
    assert choice(bot, "ludo-indian", ((40, 23, 0, 0), (-1, 0, 0, 0)), 3).piece == 1


@both_bots
def test_a_bot_takes_the_one_piece_home_that_wins(bot):
    assert choice(bot, "ludo-rush", ((10, 54, 0, 0), (1, 1, 0, 0)), 3).piece == 1


def test_the_expert_captures_with_both_dice():
    # The opponent stands at the mover's 14.
    assert choice(expert, "ludo-two-dice", ((30, 7, 0, 0), (40, 0, 0, 0)), (3, 4)).piece == 1


def test_the_column_starts_where_the_board_says():
    assert seen("ludo-german", ((40, 0, 0, 0), BASE)).lone_runner
    assert seen("parchis", ((64, 65, 0, 0), BASE)).in_column == 1


def test_without_a_home_the_far_end_of_the_column_is_best():
    near, far = (seen("ludo-german", ((at, 0, 0, 0), BASE)).home for at in (41, 44))
    assert 0 < near < far == 1


def test_an_opponent_who_must_go_round_again_is_a_danger_past_the_turn_off():
    positions = ((29, 0, 0, 0), (51, 57, 57, 57)), ((29, 0, 0, 0), (51, 0, 0, 0))
    done, lapping = (seen("ludo-indian", hands) for hands in positions)
    assert done.progress_pursued == 0 < lapping.progress_pursued


def test_a_star_brings_an_opponent_within_reach():
    # A 2 takes the piece to the star at 5, and on to the opponent at 12.
    positions = ((3, 0, 0, 0), (38, 0, 0, 0))
    assert seen("ludo-danish", positions).attack == pytest.approx(
        seen("ludo", positions).attack + 1 / 6
    )


def test_evaluate_counts_the_leader_when_one_piece_wins():
    hands = ((55, 1, 0, 0), (52, 5, 0, 0))
    rush, indian = boardrace.load("ludo-rush"), boardrace.load("ludo-indian")
    assert rush.evaluate(rush.setup(hands), 0) > 0.5 > indian.evaluate(indian.setup(hands), 0)
