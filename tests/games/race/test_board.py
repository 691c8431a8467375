"""The keys of a race's `[board]`."""

import pytest

import boardrace
from tests.support import roll_through

FORKED = {"map": "a1 a2 a3 a4 a5\n. f1 f2 . .", "routes": ["a1-a5"], "forks": ["a2 f1 f2 a5"]}


def race(**keys):
    return boardrace.load({"game": "race", **keys})


def cells_after(rules, at, roll):
    state = rules.setup([(at,), (0,)])
    cells = rules.routes(state)[0].cells
    return [cells.get(move.end, move.end) for move in rules.legal_moves(state, roll)]


def test_by_default_the_first_to_pass_square_40_wins():
    rules = race()
    assert rules.players == [1, 2, 3, 4]
    assert roll_through(rules, rules.setup([(38,), (0,)]), 6).winners == (0,)


def test_a_numbered_map_needs_no_route():
    assert cells_after(race(map="1 2 3\n6 5 4"), 2, 3) == [5]


def test_pieces_meet_where_their_routes_name_one_cell():
    rules = race(map="a b c d e", routes=["a b c d e", "e d c b a"], landing="capture")
    assert roll_through(rules, rules.setup([(1,), (2,)]), 3).positions == ((4,), (0,))


def test_a_fork_is_open_only_to_a_move_that_starts_on_it():
    rules = race(**FORKED)
    assert cells_after(rules, 2, 2) == ["a4", "f2"]
    assert cells_after(rules, 1, 3) == ["a4"]
    assert cells_after(rules, 7, 1) == ["a5"]


def test_step_back_says_where_a_backward_step_leads():
    assert cells_after(race(**FORKED, die=[-1, 1, 2]), 5, -1) == ["a4"]
    assert cells_after(race(**FORKED, die=[-1, 1, 2], step_back={"a5": "f2"}), 5, -1) == ["f2"]


@pytest.mark.parametrize(
    ("keys", "steps"),
    [
        ({"squares": 3}, 3),
        ({"squares": 3, "home_squares": 0}, 4),
        ({"map": "a b c", "routes": "a b c"}, 4),
        ({"map": "a b c", "routes": "a b c", "home_squares": 1}, 3),
        ({"map": "a b home", "routes": "a b home"}, 3),
        ({"map": "a b", "routes": "a b home"}, 3),
    ],
)
def test_where_the_finish_is(keys, steps):
    rules = race(**keys, players=1)
    assert not roll_through(rules, rules.start(), steps - 1).is_over
    assert roll_through(rules, rules.start(), steps).is_over


def test_pieces_and_pieces_out():
    assert race(pieces=3, pieces_out=1).start().positions == ((1, 0, 0), (1, 0, 0))


@pytest.mark.parametrize(
    ("keys", "end"),
    [
        ({"ladders": {3: 9}}, 9),
        ({"snakes": {3: 1}}, 1),
        ({"special": {3: {"go_to": 7}}}, 7),
        ({"special": {3: {"go_to": "home"}}}, 40),
        ({"special": {3: {"go_to": "Start"}}}, 0),
        ({"special": {"2-4": {"move": -1}}}, 2),
        ({"special": {3: {"move_again": True}}}, 6),
        ({"ladders": {3: 9}, "snakes": {9: 5}}, 9),
        ({"ladders": {3: 9}, "snakes": {9: 5}, "chain_effects": True}, 5),
        ({"ladders": {3: 9}, "snakes": {9: 3}, "chain_effects": True}, 3),
        (
            {
                "ladders": {3: 9},
                "special": {9: {"question": "?", "move": 1}},
                "chain_effects": True,
            },
            9,
        ),
        ({"squares": 5, "overshoot": "stay", "special": {3: {"move_again": True}}}, 3),
    ],
)
def test_where_square_3_leads(keys, end):
    rules = race(**keys)
    state = roll_through(rules, rules.start(), 3)
    assert state.positions[0] == (end,)
    assert not state.asked


def test_go_to_start_means_the_cell_of_that_name():
    rules = race(map="start a b c", routes="start a b c", special={"b": {"go_to": "start"}})
    assert cells_after(rules, 0, 3) == ["start"]


def test_a_question_decides_the_effect():
    special = {3: {"question": "2 + 2?", "answer": "4", "move": 2}}
    rules = race(special=special, right_answer_percent=75)
    asked = roll_through(rules, rules.start(), 3)
    assert dict(rules.die(asked)) == {"right": 0.75, "wrong": 0.25}
    assert roll_through(rules, asked, "right").positions[0] == (5,)
    assert roll_through(rules, asked, "wrong").positions[0] == (3,)
    assert "4" in rules.answer_key()


def test_a_trap_holds_a_piece_until_another_comes():
    rules = race(special={3: {"trap": True}}, landing="capture")
    held = roll_through(rules, rules.start(), 3, 1)
    assert held.player == 1
    assert roll_through(rules, held, 2, 1).positions == ((4,), (3,))


@pytest.mark.parametrize("game", ["race", "snakes-and-ladders"])
@pytest.mark.parametrize(("turn", "player", "missed"), [("roll_again", 0, 0), ("miss_turns", 1, 1)])
@pytest.mark.parametrize(
    ("jumps", "way", "end"),
    [
        ({"ladders": {3: 9}}, {}, 9),
        ({"snakes": {3: 1}}, {}, 1),
        ({}, {"go_to": 7}, 7),
        ({}, {"move": -1}, 2),
    ],
)
def test_a_square_can_both_lead_somewhere_and_change_the_turn(
    game, turn, player, missed, jumps, way, end
):
    special = {3: {**way, turn: True}}
    rules = boardrace.load({"game": game, "squares": 20, **jumps, "special": special})
    state = roll_through(rules, rules.start(), 3)
    assert state.positions[0] in (end, (end,))
    assert (state.player, state.missed_turns[0]) == (player, missed)
