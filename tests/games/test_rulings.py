"""Errors, reasons and events, as a program sees them."""

import attrs
import numpy as np
import pytest

import boardrace
from boardrace import IllegalMove, Move, SetupError
from boardrace import events as ev
from tests.support import LUDO, SNAKES, roll_through

snakes, ludo = boardrace.load(SNAKES), boardrace.load(LUDO)
both = pytest.mark.parametrize("rules", [snakes, ludo], ids=[SNAKES, LUDO])
BASE = (0, 0, 0, 0)


def told(rules, state, roll, piece=0):
    return list(rules.events(state, rules.legal_moves(state, roll)[piece]))


def reason(call, *args):
    with pytest.raises(IllegalMove) as error:
        call(*args)
    assert str(error.value).endswith(".")
    return error.value.reason


@both
@pytest.mark.parametrize("roll", [0, 7, -1, 2.5, 2.0, True, np.True_, "6", None, [6], {}])
def test_a_roll_the_die_cannot_show_is_refused(rules, roll):
    assert reason(rules.legal_moves, rules.start(), roll) == "bad_roll"
    assert reason(rules.apply, rules.start(), Move(0, roll)) == "bad_roll"


@both
def test_numpy_integers_are_accepted_and_not_kept(rules):
    state = rules.start(np.int64(3))
    move = rules.legal_moves(state, np.uint8(6))[0]
    assert type(move.roll) is int
    again = rules.setup(np.array(state.positions), player=np.int32(0))
    assert repr(again) == repr(state)


@both
@pytest.mark.parametrize("players", [0, 5, 2.0, True, "2"])
def test_a_wrong_player_count_is_refused(rules, players):
    with pytest.raises(SetupError, match="number of players must be a whole number from 1 to 4"):
        rules.start(players)


@pytest.mark.parametrize(
    ("rules", "positions", "options", "cause"),
    [
        (snakes, (101, 0), {}, "from 0 to 100"),
        (snakes, (1.5, 0), {}, "whole number"),
        (snakes, (), {}, "number of players"),
        (snakes, "12", {}, "list or a tuple"),
        (snakes, (3, 4), {"player": 2}, "player must be"),
        (snakes, (100, 100), {}, "cannot all have finished"),
        (snakes, (3, 4), {"ranking": [0]}, "ranking must order"),
        (ludo, (BASE, (0, 0, 0)), {}, "4 pieces"),
        (ludo, (BASE, (58, 0, 0, 0)), {}, "from 0 to 57"),
        (ludo, ((27, 0, 0, 0), (1, 0, 0, 0)), {}, "both on track square 26"),
        (ludo, ((57,) * 4, BASE, BASE), {}, "has finished"),
        (ludo, (BASE, BASE), {"seats": (1, 1)}, "different seats"),
        (boardrace.load({"teams": True, "seats": 6}), (BASE,) * 5, {}, "even number"),
    ],
)
def test_an_impossible_setup_names_its_cause(rules, positions, options, cause):
    with pytest.raises(SetupError, match=cause):
        rules.setup(positions, **options)


@both
def test_stale_forged_and_late_moves_are_refused(rules):
    start = rules.start()
    move = rules.legal_moves(start, 6)[0]
    after = rules.apply(start, move)
    for method in (rules.apply, rules.events):
        assert reason(method, after, move) == "not_legal"
        assert reason(method, start, attrs.evolve(move, end=50)) == "not_legal"
        assert reason(method, start, attrs.evolve(move, player=1)) == "wrong_player"
        assert reason(method, start, attrs.evolve(move, piece=9)) == "no_such_piece"
        assert reason(method, start, Move(0, 6)) == "must_move"
        assert reason(method, start, "e4") == "not_legal"
        over = rules.setup((100, 0) if rules is snakes else ((57,) * 4, BASE))
        assert reason(method, over, move) == "game_over"


@pytest.mark.parametrize(
    ("rules", "state"),
    [
        (boardrace.load({"squares": 30}), snakes.setup((90, 0))),
        (snakes, ludo.start()),
        (ludo, snakes.start()),
        (ludo, boardrace.load("ludo-six").setup(((70, 0, 0, 0), BASE))),
    ],
)
def test_a_state_that_is_off_this_board_is_refused(rules, state):
    with pytest.raises(SetupError):
        rules.legal_moves(state, 3)


def test_a_piece_that_cannot_move_says_why_and_apply_gives_the_same_code():
    state = ludo.setup(((0, 25, 55, 57), (1, 1, 0, 0)))
    expected = ["needs_six", "blocked", "overshoots", "already_home"]
    assert [ludo.why_not(state, 4, piece).reason for piece in range(4)] == expected
    assert [reason(ludo.apply, state, Move(0, 4, piece)) for piece in range(4)] == expected
    assert ludo.why_not(roll_through(ludo, ludo.start(), 6, 6), 6, 0).reason == "third_six"


def test_a_token_that_cannot_move_says_why():
    rules = boardrace.load({"game": SNAKES, "overshoot": "stay", "entry_rolls": [1, 6]})
    assert str(rules.why_not(rules.start(), 3)) == "The token needs a 1 or 6 to come on."
    assert rules.why_not(rules.setup((99, 0)), 3).reason == "overshoots"


def test_events_of_a_bounce_onto_a_snake():
    assert told(snakes, snakes.setup((99, 0)), 6) == [
        ev.Rolled(0, 6),
        ev.Walked(0, 0, 99, 100, (100,)),
        ev.Bounced(0, 0, 100, 95, (99, 98, 97, 96, 95)),
        ev.Slid(0, 0, 95, 67),
        ev.ExtraRoll(0, "six"),
    ]


def test_events_of_an_entry_onto_a_ladder_that_bumps():
    rules = boardrace.load({"ladders": {1: 9}, "entry_rolls": [1], "bump": True})
    assert told(rules, rules.setup((0, 9)), 1)[1:] == [
        ev.Entered(0, 0, 0, 1),
        ev.Climbed(0, 0, 1, 9),
        ev.Captured(1, 0, 9, 0, by=0),
        ev.NextTurn(1),
    ]


def test_events_of_a_forfeit_say_what_it_restored():
    state = roll_through(ludo, ludo.setup(((21, 0, 0, 0), (1, 0, 0, 0))), 6, 6)
    assert told(ludo, state, 6)[1:] == [
        ev.Forfeited(0, "undo"),
        ev.Restored(0, 0, 33, 21),
        ev.Restored(1, 0, 0, 1),
        ev.NextTurn(1),
    ]


def test_events_of_the_last_piece_home():
    assert told(ludo, ludo.setup(((56, 57, 57, 57), BASE)), 1)[2:] == [
        ev.ReachedHome(0, 0),
        ev.Finished(0, 1),
        ev.GameOver((0, 1), (0,)),
    ]


@pytest.mark.parametrize(
    ("preset", "positions", "why"),
    [
        ("ludo-stars", ((27, 0, 0, 0), (2, 0, 0, 0)), "capture"),
        ("ludo-stars", ((56, 0, 0, 0), BASE), "home"),
        ("ludo-quick", ((0, 0), (0, 0)), "entry_try"),
    ],
)
def test_an_extra_roll_says_why(preset, positions, why):
    rules = boardrace.load(preset)
    assert told(rules, rules.setup(positions), 1)[-1] == ev.ExtraRoll(0, why)


def test_sentences_use_the_names_given():
    sentences = [event.describe(["Ann", "Bo"]) for event in told(snakes, snakes.start(), 5)]
    assert sentences[2:] == ["Ann climbs the ladder from 5 to 27.", "It is Bo's turn."]


def test_equal_positions_are_equal_however_they_came_about():
    assert roll_through(snakes, snakes.start(), 6, 1, 2) == snakes.setup((7, 2))
    assert roll_through(ludo, ludo.start(), 6, 6, 6, 1) == ludo.start()
