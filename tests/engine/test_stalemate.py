"""A position in which nobody can ever move is a draw."""

import attrs
import pytest

import boardrace
from boardrace import events
from boardrace.engine import stalemate
from boardrace.race import HouseRule
from tests.support import DATA, walk

HEAD_ON = DATA / "boards" / "stuck" / "head-on.toml"
# The three leaders of each side stand nose to nose, and the last piece closes up behind them.
ALMOST = [(5, 4, 3, 1), (5, 4, 3, 2)]
FROZEN = ((5, 4, 3, 2), (5, 4, 3, 2))


def head_on(**keys):
    return boardrace.load({"extends": str(HEAD_ON), **keys}, files=True)


def can_move(rules, state):
    turns = (attrs.evolve(state, player=player, is_over=False) for player in (0, 1))
    moves = (m for turn in turns for roll in (1, 2, 3) for m in rules.legal_moves(turn, roll))
    return any(move.piece is not None for move in moves)


def test_the_move_that_brings_it_about_ends_the_game_and_says_why():
    rules = head_on()
    state = rules.setup(ALMOST)
    (move,) = rules.legal_moves(state, 1)
    after, told = rules.apply(state, move), rules.events(state, move)
    assert (after.positions, after.is_over, after.winners) == (FROZEN, True, ())
    assert [type(event) for event in told[2:]] == [events.Stalemate, events.GameOver]
    assert told[2].describe(language="de") == "Niemand kann je wieder ziehen."
    assert boardrace.state_from_data(rules, boardrace.to_data(after)) == after


def test_a_game_is_drawn_exactly_when_nobody_can_move():
    rules, draws = head_on(), 0
    for seed in range(40):
        states = [step.after for step in walk(rules, 2, seed, rolls=5000)]
        assert all(can_move(rules, state) for state in states[:-1])
        assert states[-1].is_over
        if not states[-1].winners:
            assert not can_move(rules, states[-1])
            draws += 1
    assert 5 < draws < 35


def test_a_position_that_is_set_up_is_drawn_by_the_first_pass_or_skip():
    rules = head_on()
    state = rules.setup(FROZEN)
    assert rules.apply(state, rules.legal_moves(state, 2)[0]).is_over
    assert rules.skip(state).is_over
    assert events.Stalemate() in rules.skip_events(state)


@pytest.mark.parametrize(
    "keys",
    [
        {"keep_rolls": [3]},
        {"extra_roll_on": [3], "three_sixes": "undo"},
        {"extra_roll_on": [1, 2, 3]},
        {"may_pass": True},
    ],
)
def test_rolls_that_are_kept_or_earn_another_do_not_hide_it(keys):
    rules = head_on(**keys)
    state = rules.setup(ALMOST)
    after = rules.apply(state, rules.legal_moves(state, 1)[0])
    assert after.is_over
    rules.validate(after)


def test_a_resignation_can_bring_it_about():
    rules = boardrace.load("game-of-the-goose")
    state = rules.setup([31, 52, 10], player=2)
    assert rules.resign(state, 2).is_over
    assert rules.resign_events(state, 2)[-2] == events.Stalemate()


@attrs.frozen
class Relents(HouseRule):
    name = "relents"

    def allow(self, rules, state, move, reason):
        return self.recall(state) == 3

    def end_turn(self, rules, outcome):
        self.remember(outcome, min(self.recall(outcome) + 1, 3))


def test_it_is_no_draw_if_a_rule_will_relent():
    rules = head_on(house_rules=[Relents()])
    assert not rules.skip(rules.setup(FROZEN)).is_over


def test_a_drawn_state_of_ludo_is_valid_only_if_nobody_can_move():
    ring = {"game": "ludo", "seats": 3, "track_per_seat": 4, "square_limit": 1}
    ring |= {"die": [1, 2], "entry_rolls": [], "extra_roll_on": []}
    rules = boardrace.load(ring)
    state = rules.skip(rules.setup([(1, 2, 3, 4)] * 3))
    assert not state.is_over  # Each leader can capture.
    with pytest.raises(boardrace.SetupError, match="is_over=False"):
        rules.validate(attrs.evolve(state, player=0, is_over=True))
    rules = boardrace.load(ring | {"safe_squares": [0, 1, 2, 3]})
    drawn = rules.skip(rules.setup([(1, 2, 3, 4)] * 3))
    assert (drawn.is_over, drawn.winners) == (True, ())
    rules.validate(drawn)


def test_a_draw_in_which_all_are_trapped_is_valid_though_three_sixes_would_free_them():
    traps = {"special": {2: {"trap": True}, 5: {"trap": True}}}
    sixes = {"extra_roll_on": [6], "three_sixes": "restart"}
    rules = boardrace.load({"game": "snakes-and-ladders", "squares": 30} | traps | sixes)
    state = rules.setup([3, 2])
    drawn = rules.apply(state, *rules.legal_moves(state, 2))
    assert (drawn.is_over, drawn.winners) == (True, ())
    assert rules.from_notation(rules.to_notation(drawn)) == drawn
    with pytest.raises(boardrace.SetupError, match="is_over=False"):
        rules.validate(attrs.evolve(state, player=1, is_over=True))


def test_a_position_is_searched_once_however_often_it_is_reached(monkeypatch):
    rules, searched, search = head_on(), [], stalemate._only_passes_follow
    monkeypatch.setattr(
        stalemate, "_only_passes_follow", lambda *args: searched.append(args[1]) or search(*args)
    )
    rules._referee.stalemates.clear()
    state = rules.setup(ALMOST)
    (move,) = rules.legal_moves(state, 1)
    assert [rules.apply(state, move).is_over for _ in range(3)] == [True] * 3
    assert len(searched) == len({*searched}) > 0
