"""What a race throws."""

from fractions import Fraction

import pytest

import boardrace
from tests.support import roll_through


def race(**keys):
    return boardrace.load({"game": "race", **keys})


@pytest.mark.parametrize(
    ("keys", "weights"),
    [
        ({"die": [1, 2, 2]}, {1: 1, 2: 2}),
        ({"die": "2d2"}, {2: 1, 3: 2, 4: 1}),
        ({"die": "4 binary"}, {0: 1, 1: 4, 2: 6, 3: 4, 4: 1}),
        ({"die": "2 coins"}, {0: 1, 1: 2, 2: 1}),
        ({"die": "4 sticks"}, {1: 4, 2: 6, 3: 4, 4: 1, 5: 1}),
        ({"die": "4 cowries"}, {1: 4, 2: 6, 3: 4, 4: 1, 8: 1}),
        ({"die": "6 cowries"}, {2: 15, 3: 20, 4: 15, 5: 6, 6: 1, 10: 6, 25: 1}),
        ({"die": {-1: 1, 0: 2, 5: 3}}, {-1: 1, 0: 2, 5: 3}),
        ({"die": "2 sticks", "scores": {0: 6}}, {1: 2, 2: 1, 6: 1}),
        ({"die": 3, "scores": {3: 1}}, {1: 2, 2: 1}),
        ({"die": "3 sticks", "marked_score": -1}, {-1: 1, 1: 2, 2: 3, 3: 1, 4: 1}),
    ],
)
def test_the_chances(keys, weights):
    rules, total = race(**keys), sum(weights.values())
    assert dict(rules.die(rules.start())) == {n: Fraction(w, total) for n, w in weights.items()}


@pytest.mark.parametrize(("at", "roll", "end"), [(3, 0, 3), (3, -1, 2), (1, -1, 1), (0, -1, 0)])
def test_a_roll_of_nothing_or_less(at, roll, end):
    rules = race(die=[-1, 0, 2])
    assert roll_through(rules, rules.setup([(at,), (0,)]), roll).positions[0] == (end,)


def test_split_dice_are_two_moves():
    rules = race(die="2d6", split_dice=True)
    assert {move.end for move in rules.legal_moves(rules.start(), (2, 5))} == {2, 5}
    state = roll_through(rules, rules.start(), (2, 5), (2, 5))
    assert (state.positions[0], state.player) == ((7,), 1)


def test_doubles_roll_again():
    rules = race(die="2d6", extra_roll_on_doubles=True)
    assert [roll_through(rules, rules.start(), roll).player for roll in [(2, 2), (1, 3)]] == [0, 1]


@pytest.mark.parametrize(
    ("third", "end", "player"), [("allow", 18, 0), ("skip", 12, 1), ("undo", 0, 1)]
)
def test_three_sixes(third, end, player):
    rules = race(extra_roll_on=[6], three_sixes=third)
    state = roll_through(rules, rules.start(), 6, 6, 6)
    assert (state.positions[0], state.player) == ((end,), player)


def test_a_kept_roll_is_played_after_the_next_in_any_order():
    rules = race(keep_rolls=[4])
    kept = roll_through(rules, rules.start(), 4)
    assert (kept.positions[0], kept.player) == ((0,), 0)
    assert {move.end for move in rules.legal_moves(kept, 1)} == {1, 4}


def test_opening_rolls_are_for_a_waiting_piece():
    rules = race(die="2d6", opening_rolls={"6 3": 26, 4: 20})
    ends = [rules.legal_moves(rules.start(), roll)[0].end for roll in [(3, 6), (4, 5), (1, 3)]]
    assert ends == [26, 9, 20]
    assert rules.legal_moves(rules.setup([(1,), (0,)]), (3, 6))[0].end == 10


@pytest.mark.parametrize(
    ("keys", "up"),
    [
        ({"die": "2 binary"}, {0: "..", 1: ".x", 2: "xx"}),
        ({"die": "2 sticks", "marked_score": -1}, {-1: "x.", 1: ".x", 2: "xx", 3: ".."}),
        ({"die": "2 cowries", "scores": {2: 1}}, {1: ".x", 4: ".."}),
        ({"die": "1 coins", "scores": {0: 1}, "marked_score": 2}, {1: ".", 2: "x"}),
    ],
)
def test_the_lots_say_which_are_up_for_each_roll(keys, up):
    lots = race(**keys).dice.lots
    assert (lots.kind, lots.is_marked) == (keys["die"].split()[1], "marked_score" in keys)
    assert lots.up == {roll: tuple(side == "x" for side in sides) for roll, sides in up.items()}


def test_a_die_has_no_lots_and_lots_must_cover_every_roll():
    assert race().dice.lots is None
    with pytest.raises(boardrace.SetupError, match="which are up for 2"):
        boardrace.race.Dice(2, lots=boardrace.race.Lots("coins", {1: (True,)}))
