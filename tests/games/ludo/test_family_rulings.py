"""Where two keys of the Ludo family meet.

Two players sit opposite on the standard board, so player 1's progress 1 is player 0's 27.
"""

import pytest

import boardrace
from boardrace import ConfigError, Game, events
from tests.support import FAMILY, roll_through

SPLIT = {"die": "2d6", "split_dice": True}
COLUMN = {"finish": "column", "square_limit": 1}


def ludo(**keys):
    return boardrace.load({"game": "ludo", "pieces": 2, **keys})


def test_a_partners_barrier_bars_too():
    rules = ludo(blocks="barrier", teams=True)
    state = rules.setup([(25, 0), (0, 0), (1, 1), (0, 0)])
    assert rules.why_not(state, 3, 0).reason == "blocked"


def test_where_any_count_enters_so_does_the_sum():
    rules = ludo(**SPLIT, entry_by_sum=True, entry_rolls=[], pieces=1)
    assert [move.counts for move in rules.legal_moves(rules.start(), (2, 3))] == [
        *((2,), (3,), (2, 3))
    ]


def test_a_move_that_is_sent_back_ends_where_it_landed():
    rules = ludo(blocks="strong")
    state = rules.setup([(25, 0), (1, 1)])
    (move,) = rules.legal_moves(state, 2)
    assert (move.end, rules.apply(state, move).positions) == (27, ((0, 0), (1, 1)))
    assert events.SentBack(0, 0, 27, 0) in rules.events(state, move)


def test_a_pair_that_must_part_leaves_the_second_piece_on_the_first_star():
    rules = ludo(**SPLIT, stars=[4, 11], blocks_move_together=False)
    state = roll_through(rules, rules.setup([(3, 3), (0, 0)]), (2, 2))
    assert state.positions[0] == (12, 3)
    assert [(m.piece, m.end) for m in rules.legal_moves(state, (2, 2))] == [(0, 14), (1, 5)]


def test_a_piece_on_a_skipped_square_is_not_the_leader():
    rules = ludo(capture_before_home=True, three_sixes="leader_to_base")
    state = roll_through(rules, rules.setup([(2, -1), (0, 0)]), 6, 6, 6)
    assert state.positions[0] == (0, -1)


def test_undoing_three_sixes_closes_the_column_again():
    rules = ludo(capture_before_home=True)
    start = rules.setup([(22, 50), (2, 0)])
    captured = roll_through(rules, start, 6)
    assert [move.end for move in rules.legal_moves(captured, 3)] == [31, 53]
    undone = roll_through(rules, captured, 6, 6, 1)
    assert [move.end for move in rules.legal_moves(undone, 3)] == [25, 1]


@pytest.mark.parametrize(
    ("keys", "one", "other"),
    [
        ({"finish": "column"}, "finish", "square_limit"),
        ({**COLUMN, "square_limit": 2}, "finish", "square_limit"),
        ({**COLUMN, "overshoot": "bounce"}, "finish", "overshoot"),
        ({**COLUMN, "pieces": 6}, "finish", "pieces"),
        ({**COLUMN, "stars": [4]}, "finish", "stars"),
        ({**COLUMN, "home_bonus": 10}, "finish", "home_bonus"),
        ({**COLUMN, "extra_roll_on_home": True}, "finish", "extra_roll_on_home"),
        ({**COLUMN, "pieces_to_win": 1}, "finish", "pieces_to_win"),
        ({"stars": [4], "capture_before_home": True}, "stars", "capture_before_home"),
        ({"split_dice": True}, "split_dice", "die ="),
        ({"extra_roll_on_doubles": True, "die": "3d6"}, "extra_roll_on_doubles", "die ="),
        ({"entry_by_sum": True}, "entry_by_sum", "split_dice"),
        ({"doubles_use_bottoms": True}, "doubles_use_bottoms", "split_dice"),
        ({**SPLIT, "six_counts_when_all_out": 7}, "split_dice", "six_counts_when_all_out"),
        ({"entry_capture": "when_full"}, "entry_capture", "square_limit"),
        ({"pieces_out": 2, "square_limit": 1}, "pieces_out", "square_limit"),
        ({"pieces_out": 3}, "pieces_out", "pieces is"),
        ({"pieces_to_win": 3}, "pieces_to_win", "pieces is"),
    ],
)
def test_a_refused_combination_names_both_keys(keys, one, other):
    with pytest.raises(ConfigError) as error:
        ludo(**keys)
    (problem,) = error.value.problems
    assert one in problem.message
    assert other in problem.message


@pytest.mark.parametrize("preset", FAMILY)
def test_a_game_saves_and_undoes_at_any_point_of_a_roll(preset):
    rules, states, mid_roll = boardrace.load(preset), [], 0
    game = Game(rules, 4, seed=3)
    while len(states) < 300 and not game.state.is_over:
        states.append(game.state)
        if game.pending_roll is None:
            game.roll()
        is_mid_roll = not rules.needs_roll(game.state)
        mid_roll += is_mid_roll
        if (is_mid_roll and mid_roll <= 3) or len(states) == 100:
            opened = Game.from_json(game.to_json())
            assert (opened.state, opened.legal_moves) == (game.state, game.legal_moves)
            opened.undo()
            assert opened.state == states[-2]
            opened.redo()
            assert opened.state == game.state
        game.play(game.legal_moves[-1])
    assert bool(mid_roll) == (preset in ("ludo-two-dice", "parcheesi", "parchis"))
    for state in reversed(states):
        game.undo()
        assert game.state == state
