"""Every key works in every game. Each worked position is played in all three."""

import attrs
import pytest

import boardrace
from boardrace import ConfigError
from boardrace.config.options import section_of
from boardrace.games.drafts import values_of
from boardrace.games.keys import Rules
from boardrace.games.ludo import LudoRules
from boardrace.games.snakes import SnakesRules
from boardrace.race import SpecialSquare
from tests.support import LUDO, RACE, SNAKES, walk

every_game = pytest.mark.parametrize("game", [SNAKES, LUDO, RACE])
BOARDS = {SNAKES: {"squares": 40}, LUDO: {}, RACE: {}}
# With these, the three games differ only in their boards.
ALIKE = {
    "extra_roll_on": [],
    "entry_rolls": [],
    "entry_stops": False,
    "landing": "share",
    "blocks": "none",
    "overshoot": "bounce",
}
CAPTURE, TWO_DICE = {"landing": "capture"}, {"die": "2d6"}


def load(game, rules, special=None):
    """`special` is by the first player's positions. Ludo's squares count from the start, as 0."""

    def name(at):
        return at - 1 if game == LUDO and isinstance(at, int) else at

    def renamed(key, value):
        if key == "exits":
            return {roll: name(end) for roll, end in value.items()}
        return {"go_to": name, "via": lambda stops: [*map(name, stops)]}.get(key, lambda v: v)(
            value
        )

    squares = {
        name(at): {key: renamed(key, value) for key, value in square.items()}
        for at, square in (special or {}).items()
    }
    board = BOARDS[game] | {"pieces": 2, "special": squares}
    return boardrace.load({"game": game, "board": board, "rules": ALIKE | rules})


def set_up(rules, mine, theirs=(0, 0)):
    """Both players' pieces are given by the first player's positions."""
    first, second = rules.routes(rules.start(2))
    return rules.setup([mine, [at and second.positions_on(first.cells[at])[0] for at in theirs]])


def seen(rules, state):
    first, second = rules.routes(state)
    theirs = (at and first.positions_on(second.cells[at])[0] for at in state.pieces(1))
    return state.pieces(0), tuple(theirs)


def play(rules, state, roll):
    """The state once the first piece has moved, or else the reason that it cannot."""
    if refusal := rules.why_not(state, roll):
        return refusal.reason
    return rules.apply(state, next(m for m in rules.legal_moves(state, roll) if m.piece == 0))


# The keys, the special squares, my pieces, theirs, the roll, and where all stand or else why not.
WORKED = {
    "swap": ({"landing": "swap"}, {}, (3, 0), (5, 0), 2, ((5, 0), (3, 0))),
    "swap from base": ({"landing": "swap"}, {}, (0, 0), (5, 0), 5, ((5, 0), (0, 0))),
    "no swap with the safe": (
        {"landing": "swap"}, {5: {"safe": True}}, (3, 0), (5, 0), 2, ((5, 0), (5, 0))
    ),
    "stay": ({"landing": "stay"}, {}, (3, 0), (5, 0), 2, "square_full"),
    "capture": (CAPTURE, {}, (3, 0), (5, 5), 2, ((5, 0), (0, 0))),
    "wall": ({"blocks": "wall"}, {}, (3, 0), (5, 5), 4, "blocked"),
    "safe and barred": (
        CAPTURE | {"safe_landing": "barred"}, {5: {"safe": True}}, (3, 0), (5, 0), 2, "protected"
    ),
    "must capture": (CAPTURE | {"must": ["capture"]}, {}, (9, 3), (5, 0), 2, "must_capture"),
    "pass nobody": ({"no_passing": "any"}, {}, (3, 0), (5, 0), 3, "no_passing"),
    "landing is no passing": ({"no_passing": "any"}, {}, (3, 0), (5, 0), 2, ((5, 0), (5, 0))),
    "pass not your own": ({"no_passing": "own"}, {}, (3, 5), (0, 0), 3, "no_passing"),
    "but pass others": ({"no_passing": "own"}, {}, (3, 0), (5, 0), 3, ((6, 0), (5, 0))),
    "a jump passes nobody": (
        {"no_passing": "any"}, {4: {"go_to": 9}}, (3, 0), (5, 0), 1, ((9, 0), (5, 0))
    ),
    "too far for a stop": ({}, {5: {"must_stop": True}}, (3, 0), (0, 0), 3, "must_stop"),
    "stop": ({}, {5: {"must_stop": True}}, (3, 0), (0, 0), 2, ((5, 0), (0, 0))),
    "go on from a stop": ({}, {5: {"must_stop": True}}, (5, 0), (0, 0), 4, ((9, 0), (0, 0))),
    "no exit": ({}, {5: {"exits": {2: 11, 6: "next"}}}, (5, 0), (0, 0), 3, "needs_exit_roll"),
    "exit": ({}, {5: {"exits": {2: 11, 6: "next"}}}, (5, 0), (0, 0), 2, ((11, 0), (0, 0))),
    "next": ({}, {5: {"exits": {2: 11, 6: "next"}}}, (5, 0), (0, 0), 6, ((6, 0), (0, 0))),
    "for my seat": ({}, {5: {"move": 4, "seats": [1]}}, (3, 0), (0, 0), 2, ((9, 0), (0, 0))),
    "for another seat": ({}, {5: {"move": 4, "seats": [3]}}, (3, 0), (0, 0), 2, ((5, 0), (0, 0))),
    "every stop captures": (
        CAPTURE, {5: {"via": [8], "go_to": 12}}, (3, 0), (5, 8), 2, ((12, 0), (0, 0))
    ),
    "a plain jump only at its end": (
        CAPTURE, {5: {"go_to": 12}}, (3, 0), (5, 12), 2, ((12, 0), (5, 0))
    ),
    "unless the key says so": (
        CAPTURE | {"capture_at_every_stop": True},
        {5: {"go_to": 12}}, (3, 0), (5, 12), 2, ((12, 0), (0, 0)),
    ),
    "chain": (
        {"chain_effects": True}, {5: {"move": 2}, 7: {"move": 3}}, (3, 0), (0, 0), 2,
        ((10, 0), (0, 0)),
    ),
    "move again": ({}, {5: {"move_again": True}}, (3, 0), (0, 0), 2, ((7, 0), (0, 0))),
    "trap": ({}, {5: {"trap": True}}, (5, 9), (0, 0), 2, "trapped"),
    "together": ({"move_together": True}, {}, (3, 3), (0, 0), 2, ((5, 5), (0, 0))),
    "sticks": ({"die": "4 sticks"}, {}, (3, 0), (0, 0), 5, ((8, 0), (0, 0))),
    "a step back": ({"die": [-1, 1, 2]}, {}, (3, 0), (0, 0), -1, ((2, 0), (0, 0))),
    "doubles bring on": (
        TWO_DICE | {"entry_on_doubles": True}, {}, (0, 9), (0, 0), (2, 2), ((1, 9), (0, 0))
    ),
    "nothing else does": (
        TWO_DICE | {"entry_on_doubles": True}, {}, (0, 9), (0, 0), (2, 4), "needs_six"
    ),
    "either die brings on": (
        TWO_DICE | {"entry_rolls": [6], "entry_on_either_die": True},
        {}, (0, 9), (0, 0), (1, 6), ((1, 9), (0, 0)),
    ),
    "and their total does not": (
        TWO_DICE | {"entry_rolls": [6], "entry_on_either_die": True},
        {}, (0, 9), (0, 0), (2, 4), "needs_six",
    ),
}  # fmt: skip


@every_game
@pytest.mark.parametrize("case", WORKED)
def test_a_worked_position(game, case):
    keys, special, mine, theirs, roll, expected = WORKED[case]
    rules = load(game, keys, special)
    after = play(rules, set_up(rules, mine, theirs), roll)
    assert (after if isinstance(after, str) else seen(rules, after)) == expected


@every_game
@pytest.mark.parametrize(("roll", "next_player"), [((1, 6), 0), ((2, 4), 1)])
def test_a_number_on_either_die_earns_a_roll(game, roll, next_player):
    rules = load(game, TWO_DICE | {"extra_roll_on": [6], "extra_roll_on_either_die": True})
    assert play(rules, set_up(rules, (3, 0)), roll).player == next_player


@every_game
@pytest.mark.parametrize(
    ("start_on", "positions"),
    [
        (2, ((2, 2), (2, 2))),
        ([4], ((4, 0), (4, 0))),
        ([[1, 3], [2, 4], [5, 7], [6, 8]], None),
    ],
)
def test_where_pieces_begin(game, start_on, positions):
    state = load(game, {"start_on": start_on}).start(2)
    assert state.positions == (positions or ((1, 3), tuple(start_on[state.seat_of(1)])))


@every_game
@pytest.mark.parametrize(("captured_to", "end"), [(3, 3), (35, 0)])
def test_a_captured_piece_goes_back_and_never_forward(game, captured_to, end):
    rules = load(game, CAPTURE | {"captured_to": captured_to})
    assert play(rules, set_up(rules, (3, 0), (5, 0)), 2).pieces(1) == (end, 0)


@every_game
@pytest.mark.parametrize(("roll", "is_freed"), [(1, False), (2, True), (4, True)])
def test_a_piece_that_lands_on_a_trap_or_walks_over_it_opens_it(game, roll, is_freed):
    rules = load(game, CAPTURE, {5: {"freed_by_passing": True}})
    after = play(rules, set_up(rules, (3, 0), (5, 9)), roll)
    assert seen(rules, after)[1] == (5, 9)
    assert (play(rules, after, 1) != "trapped") == is_freed


@every_game
@pytest.mark.parametrize(("answer", "end"), [("right", 8), ("wrong", 5)])
def test_a_question(game, answer, end):
    rules = load(game, {}, {5: {"label": "Quiz", "question": "Why?", "move": 3}})
    asked = play(rules, set_up(rules, (3, 0)), 2)
    assert asked.asked
    assert play(rules, asked, answer).pieces(0) == (end, 0)


@pytest.mark.parametrize(("player", "start"), [(0, 2), (0, 15), (0, 41), (1, 2), (1, 28)])
def test_a_ludo_square_counts_from_every_start_square(player, start):
    rules = boardrace.load({"extends": LUDO, "special": {4: {"go_to": 9}}})
    positions = [(0, 0, 0, 0)] * 2
    positions[player] = (start, 0, 0, 0)
    state = rules.setup(positions, player)
    assert play(rules, state, 3).pieces(player)[0] == start + 8


def test_a_piece_at_a_fork_must_take_the_short_cut():
    keys = {"game": RACE, "squares": 14, "routes": ["1-11"], "forks": ["3 12-14 8"], "pieces": 2}
    rules = boardrace.load(keys | {"must": ["short_cut"]})
    moves = rules.legal_moves(rules.setup([(3, 5), (0, 0)]), 2)
    assert [(move.piece, move.end) for move in moves] == [(0, 13), (1, 7)]


def _values(kind):
    options = section_of(kind).options
    return [(key, value) for key, option in options.items() for value in values_of(option)]


# What a value needs beside it. Two dice never add up to 1, so a piece must be able to overshoot.
PAIR, SPLIT = TWO_DICE | {"overshoot": "win"}, TWO_DICE | {"split_dice": True}
NEEDS = {
    **{key: {"question": "Why?"} for key in ("if_right", "if_wrong")},
    "die": {"overshoot": "win"},
    "scores": {"die": "3 sticks", "overshoot": "win"},
    "marked_score": {"die": "3 sticks", "overshoot": "win"},
    "split_dice": TWO_DICE,
    "doubles_use_bottoms": SPLIT,
    "entry_by_sum": SPLIT,
    "extra_roll_on_doubles": PAIR,
    "extra_roll_on_either_die": PAIR,
    "entry_on_doubles": PAIR,
    "entry_on_either_die": PAIR,
    "opening_rolls": PAIR,
    "entry_capture": {"square_limit": 2},
    "capture_before_home": CAPTURE,
    "via": {"go_to": 12},
    "answer": {"question": "Why?"},
}


def assert_it_plays(rules):
    *_, last = walk(rules, rules.players[-1], seed=0, rolls=30)
    rules.validate(last.after)
    assert rules.rule_sheet()


@every_game
def test_every_value_of_every_rule_loads_and_plays(game):
    for key, value in _values(Rules):
        if (game, key, value) != (LUDO, "players", "2-6"):  # Its board has four seats.
            assert_it_plays(load(game, NEEDS.get(key, {}) | {key: value}))


@every_game
def test_every_value_of_every_key_of_a_square_loads_and_plays(game):
    for key, value in _values(SpecialSquare):
        board = BOARDS[game] | {"special": {11: NEEDS.get(key, {}) | {key: value}}}
        assert_it_plays(boardrace.load({"game": game, "board": board}))


@every_game
@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ({"entry_by_sum": True}, "split_dice"),
        ({"entry_on_doubles": True}, "two dice"),
        ({"move_together": True, "blocks_move_together": False}, "blocks_move_together"),
        ({"entry_capture": "when_full"}, "square_limit"),
        ({"capture_before_home": True}, "landing"),
        ({"start_on": 3, "square_limit": 1}, "square_limit"),
        ({"captured_to": 900}, "short of home"),
    ],
)
def test_keys_that_clash_are_refused_by_name(game, keys, named):
    with pytest.raises(ConfigError, match=named) as error:
        load(game, keys)
    assert error.value.problems[0].place.removeprefix("rules.") in keys


@pytest.mark.parametrize(
    "config",
    [
        {"extends": LUDO, "pieces": 1},  # Its blocks have nothing to do.
        {"extends": "parchis", "landing": "share"},
        {"extends": "parcheesi", "die": 6},
        {"extends": "yut-nori-back-do", "die": 6},
        {"game": SNAKES, "must": ["short_cut", "capture", "open_block"], "safe_start": True},
    ],
)
def test_a_key_with_nothing_to_do_is_no_error(config):
    assert_it_plays(boardrace.load(config))


@pytest.mark.parametrize(
    ("keys", "game"),
    [
        ({"blocks": "none"}, LUDO),
        ({"teams": True}, LUDO),
        ({"bump": True}, SNAKES),
        ({"max_players": 6}, SNAKES),
        ({"squares": 30, "blocks": "wall", "pieces": 2}, SNAKES),
        ({"seats": 6, "special": {3: "roll again"}}, LUDO),
    ],
)
def test_a_file_with_no_game_is_told_by_its_board_and_then_by_its_rules(keys, game):
    assert boardrace.load(keys).game == game


@every_game
def test_bump_and_max_players_are_spellings(game):
    spelt = boardrace.load({"game": game, "bump": False, "max_players": 3})
    assert spelt == boardrace.load({"game": game, "landing": "share", "players": "1-3"})
    with pytest.raises(ConfigError, match="landing says this too"):
        boardrace.load({"game": game, "bump": True, "landing": "swap"})


def test_a_program_may_give_and_read_the_spellings():
    keys = SnakesRules(bump=True, max_players=6)
    assert keys == SnakesRules(landing="bump", players=(1, 2, 3, 4, 5, 6))
    assert (keys.bump, keys.max_players) == (True, 6)
    assert attrs.evolve(keys, bump=False).landing == "share"
    assert LudoRules(bump=True).landing == "capture"


def test_a_spelling_may_be_added_to_a_whole_config():
    config = boardrace.to_config(boardrace.load(SNAKES))
    config["rules"]["bump"] = True
    assert boardrace.load(config).config.rules.landing == "bump"
