"""The keys of a race's `[rules]`."""

import attrs
import pytest

import boardrace
from boardrace.plugins import HouseRule
from tests.support import roll_through

CAPTURE = {"landing": "capture"}
SAFE = CAPTURE | {"special": {5: {"safe": True}}}
SIX = {"entry_rolls": [6]}
TROUBLE = {
    "game": "race",
    "map": """
         8  9 10 11 12 13 14 15
         7 g1  .  .  .  . y1 16
         6 g2 g3 g4 y4 y3 y2 17
         5  .  .  .  .  .  . 18
         4  .  .  .  .  .  . 19
         3 r2 r3 r4 b4 b3 b2 20
         2 r1  .  .  .  . b1 21
         1 28 27 26 25 24 23 22
    """,
    "routes": ["1-28 r1-r4", "8-28 1-7 g1-g4", "15-28 1-14 y1-y4", "22-28 1-21 b1-b4"],
    "pieces": 4,
    "home_squares": 4,
    "players": "2-4",
    "entry_rolls": [6],
    "extra_roll_on": [6],
    "landing": "capture",
    "square_limit": 1,
    "overshoot": "stay",
}


def race(**keys):
    return boardrace.load({"game": "race", **keys})


@pytest.mark.parametrize(
    ("keys", "before", "roll", "after", "player"),
    [
        (SIX, [(0,), (0,)], 5, [(0,), (0,)], 1),
        (SIX, [(0,), (0,)], 6, [(1,), (0,)], 1),
        (SIX | {"entry_walks": True}, [(0,), (0,)], 6, [(6,), (0,)], 1),
        (SIX | {"first_piece_free": True}, [(0, 0), (0, 0)], 2, [(1, 0), (0, 0)], 1),
        (SIX | {"first_piece_free": True}, [(0, 40), (0, 0)], 2, [(0, 40), (0, 0)], 1),
        ({"overshoot": "stay"}, [(38,), (0,)], 5, [(38,), (0,)], 1),
        ({"overshoot": "bounce"}, [(38,), (0,)], 5, [(37,), (0,)], 1),
        (
            {"overshoot": "stay", "finish_rolls": [5]},
            [(39, 40, 40), (0, 0, 0)],
            4,
            [(39, 40, 40), (0, 0, 0)],
            1,
        ),
        ({"overshoot": "stay", "finish_rolls": [5]}, [(39, 1), (0, 0)], 5, [(40, 1), (0, 0)], 1),
        ({}, [(3,), (5,)], 2, [(5,), (5,)], 1),
        (CAPTURE, [(3, 0), (5, 5)], 2, [(5, 0), (0, 0)], 1),
        (CAPTURE | {"ladders": {4: 9}}, [(3,), (9,)], 1, [(9,), (0,)], 1),
        ({"landing": "stay"}, [(3,), (5,)], 2, [(3,), (5,)], 1),
        (SAFE | {"landing": "stay"}, [(3,), (5,)], 2, [(5,), (5,)], 1),
        (SAFE, [(3,), (5,)], 2, [(5,), (5,)], 1),
        (SAFE | {"safe_landing": "barred"}, [(3,), (5,)], 2, [(3,), (5,)], 1),
        (SAFE | {"safe_landing": "sent_back"}, [(3,), (5,)], 2, [(0,), (5,)], 1),
        ({"square_limit": 1}, [(3, 5), (0, 0)], 2, [(3, 7), (0, 0)], 1),
        ({}, [(3, 3), (0, 0)], 2, [(5, 3), (0, 0)], 1),
        ({"move_together": True}, [(3, 3), (0, 0)], 2, [(5, 5), (0, 0)], 1),
        (CAPTURE | {"extra_roll_on_capture": True}, [(3,), (5,)], 2, [(5,), (0,)], 0),
        ({"extra_roll_on_home": True}, [(39, 0), (0, 0)], 1, [(40, 0), (0, 0)], 0),
        (CAPTURE | {"teams": True}, [(3,), (0,), (5,), (0,)], 2, [(5,), (0,), (5,), (0,)], 1),
    ],
)
def test_one_move(keys, before, roll, after, player):
    rules = race(**keys, pieces=len(before[0]))
    state = roll_through(rules, rules.setup(before), roll)
    assert (list(state.positions), state.player) == (after, player)


def test_players():
    assert race(players=[2, 6]).players == [2, 6]
    assert race(squares=9, routes=["1-9", "9-1", "5-9 1-4"]).players == [1, 2, 3]


def test_may_pass():
    rules = race(may_pass=True)
    assert {move.piece for move in rules.legal_moves(rules.start(), 3)} == {0, None}


@pytest.mark.parametrize(
    ("keys", "at"), [(CAPTURE | {"capture_bonus": 7}, 3), ({"home_bonus": 7}, 38)]
)
def test_a_bonus_is_a_count_to_play(keys, at):
    rules = race(**keys, pieces=2)
    assert roll_through(rules, rules.setup([(at, 1), (5, 0)]), 2).counts == (7,)


def test_pieces_to_win():
    rules = race(pieces=2, pieces_to_win=1)
    assert roll_through(rules, rules.setup([(39, 1), (0, 0)]), 1).winners == (0,)


@pytest.mark.parametrize("play_on", [False, True])
def test_play_on(play_on):
    rules = race(play_on=play_on)
    state = roll_through(rules, rules.setup([(39,), (0,), (0,)]), 1)
    assert (state.winners, state.is_over) == ((0,), not play_on)


def test_partners_win_together():
    rules = race(teams=True)
    assert roll_through(rules, rules.setup([(39,), (0,), (40,), (0,)]), 1).winners == (0, 2)


def test_a_house_rule_joins_the_others():
    @attrs.frozen
    class Tired(HouseRule):
        """Every move costs a turn."""

        name = "tired"

        def follow(self, rules, outcome):
            outcome.miss_turns(outcome.player, 1)

    rules = race(house_rules=[Tired()])
    assert roll_through(rules, rules.start(), 1).missed_turns == (1, 0)


def test_trouble_needs_no_rule_of_its_own():
    rules = boardrace.load(TROUBLE)

    def ends(mine, roll):
        state = rules.setup([mine, (0, 0, 0, 0)])
        return [move.end for move in rules.legal_moves(state, roll) if move.piece is not None]

    assert (ends((0, 0, 0, 0), 5), ends((0, 0, 0, 0), 6)) == ([], [1])
    assert ends((1, 0, 0, 0), 6) == [7]
    assert ends((28, 30, 0, 0), 2) == [32]
    assert ends((28, 30, 0, 0), 5) == []
    captured = roll_through(rules, rules.setup([(13, 0, 0, 0), (1, 0, 0, 0)]), 2)
    assert captured.positions == ((15, 0, 0, 0), (0, 0, 0, 0))
    assert roll_through(rules, rules.setup([(28, 30, 31, 32), (0, 0, 0, 0)]), 1).winners == (0,)
