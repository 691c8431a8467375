"""A special square acts whole or not at all, wherever a house rule steers a piece."""

import pytest

import boardrace
from tests.engine.tables import rule

ONE_MORE = rule(steer=lambda _, rules, route, move: move.walking(route.paths(move.end, 1)[0]))
STOP_SHORT = rule(steer=lambda _, rules, route, move: move.stopping_at(move.landed))


def after_a_four(square, keys, house_rule, game):
    config = {"game": game, "squares": 30, "special": {square: keys}, "house_rules": [house_rule]}
    rules = boardrace.load(config)
    (move,) = rules.legal_moves(rules.start(), 4)
    return move.end, rules.apply(rules.start(), move).player == 0


@pytest.mark.parametrize("game", ["race", "snakes-and-ladders"])
@pytest.mark.parametrize(
    ("square", "keys", "house_rule", "end", "rolls_again"),
    [
        (5, {"go_to": 15, "roll_again": True}, ONE_MORE, 5, False),
        (4, {"go_to": 15, "roll_again": True}, ONE_MORE, 16, True),
        (4, {"go_to": 15, "roll_again": True}, STOP_SHORT, 4, False),
        (5, {"roll_again": True}, ONE_MORE, 5, True),
    ],
)
def test_the_roll_goes_with_the_jump(game, square, keys, house_rule, end, rolls_again):
    assert after_a_four(square, keys, house_rule, game) == (end, rolls_again)


def test_the_roll_goes_with_moving_again():
    assert after_a_four(5, {"move_again": True, "roll_again": True}, ONE_MORE, "race") == (5, False)
