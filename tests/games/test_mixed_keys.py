"""Worked positions in which keys of different games meet."""

import pytest

import boardrace
from boardrace import ConfigError
from tests.games.test_every_key import CAPTURE, every_game, load, play, seen, set_up
from tests.support import LUDO, RACE

BUMP = {"landing": "bump"}
capture_or_bump = pytest.mark.parametrize("landing", [CAPTURE, BUMP], ids=["capture", "bump"])


def outcome(rules, mine, theirs, roll):
    """Where all stand after a roll, or else why the first piece cannot move."""
    after = play(rules, set_up(rules, mine, theirs), roll)
    if isinstance(after, str):
        return after
    rules.validate(after)
    return seen(rules, after)


@every_game
@capture_or_bump
@pytest.mark.parametrize("safe_landing", ["barred", "sent_back"])
def test_safe_landing_stops_no_rescuer(game, landing, safe_landing):
    rules = load(game, landing | {"safe_landing": safe_landing}, {5: {"trap": True}})
    assert outcome(rules, (3, 0), (5, 0), 2) == ((5, 0), (5, 0))


@pytest.mark.parametrize(
    ("seat", "positions"), [(2, ((5, 0), (5, 0), (0, 0))), (3, ((5, 0), (0, 0), (5, 0)))]
)
def test_a_trap_shelters_only_the_seats_that_it_holds(seat, positions):
    rules = load(RACE, CAPTURE, {5: {"trap": True, "seats": [seat]}})
    assert play(rules, rules.setup([(3, 0), (5, 0), (5, 0)]), 2).positions == positions


def test_the_sheet_bars_no_rescue():
    keys, trap = CAPTURE | {"safe_landing": "barred"}, {5: {"trap": True}}
    assert "who is safe, you share the square." in load(RACE, keys, trap).rule_sheet()
    assert (
        "You cannot land on an opponent who is safe. But on square 5, you share the square."
        in load(RACE, keys, trap | {9: {"safe": True}}).rule_sheet()
    )


VIA = {4: {"via": [6], "go_to": 9}}
COMING_ON = {"entry_stops": True, "entry_rolls": [2]}
# The keys, the special squares, my pieces, theirs, the roll, and where all stand or else why not.
CAPTURES = {
    "a capture makes room": ({"square_limit": 1}, {}, (3, 0), (5, 0), 2, ((5, 0), (0, 0))),
    "so does that of a pair": ({"square_limit": 2}, {}, (3, 0), (5, 5), 2, ((5, 0), (0, 0))),
    "the safe make none": (
        {"square_limit": 1}, {5: {"safe": True}}, (3, 0), (5, 0), 2, "square_full"
    ),
    "a strong block on a stop": ({"blocks": "strong"}, VIA, (3, 0), (6, 6), 1, ((9, 0), (6, 6))),
}  # fmt: skip


@every_game
@capture_or_bump
@pytest.mark.parametrize("case", CAPTURES)
def test_a_bump_is_a_capture_where_nothing_is_asked(game, landing, case):
    keys, special, mine, theirs, roll, expected = CAPTURES[case]
    assert outcome(load(game, landing | keys, special), mine, theirs, roll) == expected


@capture_or_bump
def test_a_piece_that_is_sent_back_captures_nothing_where_it_is_put(landing):
    keys = {"safe_landing": "sent_back", "captured_to": 2}
    rules = load(RACE, landing | keys, {5: {"safe": True}})
    assert outcome(rules, (3, 0), (5, 2), 2) == ((2, 0), (5, 2))


@capture_or_bump
def test_coming_on_to_a_full_square_captures_only_the_last_to_arrive(landing):
    rules = load(LUDO, landing | COMING_ON | {"entry_capture": "when_full", "square_limit": 2})
    assert outcome(rules, (0, 0), (1, 1), 2) == ((1, 0), (1, 0))


@capture_or_bump
@pytest.mark.parametrize("safe_landing", ["barred", "sent_back"])
def test_coming_on_always_captures_the_safe(landing, safe_landing):
    keys = {"entry_capture": "always", "safe_landing": safe_landing}
    rules = load(LUDO, landing | COMING_ON | keys, {1: {"safe": True}})
    assert outcome(rules, (0, 0), (1, 0), 2) == ((1, 0), (0, 0))


@every_game
def test_a_bump_makes_no_room_at_a_question(game):
    rules = load(game, BUMP | {"square_limit": 1}, {5: {"question": "Why?", "move": 3}})
    assert outcome(rules, (3, 0), (5, 0), 2) == "square_full"


@every_game
@pytest.mark.parametrize(
    ("special", "theirs", "expected"),
    [
        (VIA, (6, 0), ((9, 0), (3, 0))),
        (VIA, (6, 9), "square_full"),
        (VIA, (4, 6), "square_full"),
        ({4: {"via": [6], "go_to": 3}}, (6, 0), "square_full"),
    ],
)
def test_swaps_at_stops_keep_to_the_square_limit(game, special, theirs, expected):
    rules = load(game, {"landing": "swap", "square_limit": 1}, special)
    assert outcome(rules, (3, 0), theirs, 1) == expected


@every_game
@pytest.mark.parametrize(("theirs", "expected"), [(5, ((7, 0), (0, 0))), (6, "no_passing")])
def test_a_piece_does_not_pass_one_that_it_captures_on_a_stop(game, theirs, expected):
    keys = {"no_passing": "any", "capture_at_every_stop": True}
    rules = load(game, CAPTURE | keys, {5: {"move_again": True}})
    assert outcome(rules, (3, 0), (theirs, 0), 2) == expected


@every_game
@pytest.mark.parametrize(
    ("roll", "expected"),
    [((1, 4), ((1, 0), (0, 0))), ((2, 5), ((1, 0), (0, 0))), ((2, 4), "needs_six")],
)
def test_a_sum_brings_a_piece_on_as_well_as_either_die(game, roll, expected):
    keys = {"die": "2d6", "split_dice": True, "entry_rolls": [5]}
    rules = load(game, keys | {"entry_by_sum": True, "entry_on_either_die": True})
    assert outcome(rules, (0, 0), (0, 0), roll) == expected


@every_game
def test_a_list_of_dice_is_refused_with_what_to_write(game):
    with pytest.raises(ConfigError, match=r"cannot hold several dice; write a sum .* each total"):
        load(game, {"die": [[1, 2, 5, 6]] * 3})


@capture_or_bump
def test_a_captured_piece_is_not_captured_again_where_it_is_put(landing):
    rules = load(RACE, landing | {"captured_to": 2}, {5: {"via": [9], "go_to": 2}})
    assert outcome(rules, (3, 0), (9, 0), 2) == ((2, 0), (2, 0))


@every_game
@pytest.mark.parametrize(
    ("keys", "roll", "comes_on"),
    [
        ({"entry_on_doubles": True, "capture_bonus": 2}, (2, 2), False),
        ({"entry_on_doubles": True, "capture_bonus": 4}, (2, 2), False),
        ({"entry_on_either_die": True, "entry_rolls": [5], "capture_bonus": 5}, (2, 3), True),
        ({"entry_on_either_die": True, "entry_rolls": [3], "capture_bonus": 5}, (2, 3), False),
    ],
)
def test_a_bonus_is_no_part_of_the_dice_that_earned_it(game, keys, roll, comes_on):
    rules = load(game, CAPTURE | {"die": "2d6"} | keys)
    earned = play(rules, set_up(rules, (3, 0), (3 + sum(roll), 0)), roll)
    assert any(move.piece == 1 for move in rules.legal_moves(earned, roll)) == comes_on


def ends_from_base(rules, state, roll):
    """For each count in hand, where it takes my second piece."""
    return {
        move.count: seen(rules, rules.apply(state, move))[0][1]
        for move in rules.legal_moves(state, roll)
        if move.piece == 1
    }


@every_game
@pytest.mark.parametrize(
    ("keys", "roll", "bonus"),
    [
        ({"opening_rolls": {3: 10}}, 3, 4),
        ({"opening_rolls": {3: 10}}, 3, 3),
        ({"opening_rolls": {3: 10}}, 2, 3),
        ({"opening_rolls": {"1 2": 10}, "die": "2d6"}, (1, 2), 4),
        ({"opening_rolls": {"1 2": 10}, "die": "2d6"}, (1, 2), 3),
    ],
)
def test_a_bonus_is_no_opening_roll(game, keys, roll, bonus):
    rules = load(game, CAPTURE | keys | {"capture_bonus": bonus})
    steps = roll if isinstance(roll, int) else sum(roll)
    earned = play(rules, set_up(rules, (3, 0), (3 + steps, 0)), roll)
    assert ends_from_base(rules, earned, roll) == {bonus: bonus}


@every_game
@pytest.mark.parametrize(("opening", "ends"), [(3, {3: 10, 4: 4}), (4, {3: 3, 4: 10})])
def test_of_a_kept_roll_and_the_next_only_the_opening_roll_opens(game, opening, ends):
    tenth = 9 if game == LUDO else 10  # Ludo's squares count from 0.
    rules = load(game, {"opening_rolls": {opening: tenth}, "keep_rolls": [4]})
    state = set_up(rules, (1, 0), (0, 0))
    kept = rules.apply(state, *rules.legal_moves(state, 4))
    assert ends_from_base(rules, kept, 3) == ends


def test_a_move_that_lands_on_a_square_twice_captures_there_once():
    keys = {"landing": "capture", "captured_to": 2, "capture_at_every_stop": True}
    board = {"game": "race", "pieces": 2, "special": {38: {"move_again": True}}}
    rules = boardrace.load(board | keys | {"overshoot": "bounce"})
    state = rules.setup([(34, 0), (38, 0)])
    move = rules.legal_moves(state, 4)[0]
    assert rules.apply(state, move).positions == ((38, 0), (2, 0))
    assert rules.captures(state, move) == ((1, 0),)
