"""An event says which square acts, what holds a piece, and what frees it."""

import pickle

import pytest

import boardrace
from boardrace.events import ExtraRoll, MissedTurn, MovesAgain, MustMissTurns, Sent
from boardrace.languages import say
from tests.engine.tables import rule

WELL = 'The piece is held on "Well" (square 31) until another lands there'


def race(special, **keys):
    return boardrace.load({"game": "race", "squares": 30, "special": special, **keys})


def events_of(rules, positions, roll):
    rules = boardrace.load(rules) if isinstance(rules, str) else rules
    state = rules.setup(positions)
    return rules.events(state, rules.legal_moves(state, roll)[0])


def after_the_walk(rules, positions, roll):
    return " ".join(map(str, events_of(rules, positions, roll)[2:]))


@pytest.mark.parametrize(
    ("preset", "trap", "roll", "why"),
    [
        ("game-of-the-goose", 31, (1, 2), f"{WELL}."),
        (
            "game-of-the-goose",
            52,
            (1, 2),
            WELL.replace('Well" (square 31', 'Prison" (square 52') + ".",
        ),
        ("juego-de-la-oca", 31, 3, f"{WELL} or passes it."),
    ],
)
def test_a_missed_turn_says_what_holds_the_piece_and_what_frees_it(preset, trap, roll, why):
    missed = events_of(preset, [(1,), (trap,)], roll)[2]
    assert missed.describe(["Ada", "Bo"]) == f"Bo misses this turn. {why}"


def test_a_trap_is_translated_only_if_its_label_is_ours():
    own = boardrace.load(
        {"extends": "game-of-the-goose", "special": {31: {"label": "Well", "trap": True}}}
    )
    for rules, label in (("game-of-the-goose", "Pozo"), (own, "Well")):
        missed = pickle.loads(pickle.dumps(events_of(rules, [(1,), (31,)], (1, 2))[2]))
        assert missed.describe(["Ana", "Hugo"], "es") == (
            f"Hugo pierde este turno. La ficha queda atrapada en la casilla 31 («{label}») "
            "hasta que otra caiga allí."
        )


def test_each_of_several_held_pieces_is_explained():
    rules = race({5: {"trap": True}, 9: {"icon": "well", "freed_by_passing": True}}, pieces=3)
    first = "The piece is held on square 5 until another lands there."
    second = "The piece is held on a well until another lands there or passes it."
    assert str(events_of(rules, [(11, 0, 0), (5, 9, 9)], 1)[2]) == (
        f"Player 2 misses this turn. {first} {second}"
    )
    state = rules.setup([(5, 9, 0), (0, 0, 0)])
    assert [str(rules.why_not(state, 1, piece)) for piece in (0, 1)] == [first, second]


def test_missed_turns_are_counted_down():
    game = boardrace.Game(race({4: {"miss_turns": 3}}), players=2, dice=[4, 1, 1, 1])
    told = []
    for _ in range(4):
        game.roll()
        told += [str(each) for each in game.play(game.legal_moves[0]) if each == MissedTurn(0)]
    assert told == [
        "Player 1 misses this turn, and must miss 2 more.",
        "Player 1 misses this turn, and must miss one more.",
        "Player 1 misses this turn.",
    ]


@pytest.mark.parametrize(("verdict", "why"), [(True, ""), (say("It is dark."), " It is dark.")])
def test_a_house_rule_may_say_why_a_player_sits_out(verdict, why):
    rules = race({}, house_rules=[rule(sits_out=lambda *args: args[-1].player == 1 and verdict)])
    assert str(events_of(rules, [(1,), (0,)], 1)[2]) == f"Player 2 misses this turn.{why}"


@pytest.mark.parametrize(
    ("preset", "mine", "roll", "told"),
    [
        ("game-of-the-goose", (2,), (1, 2), "Player 1 lands on a goose, and goes as far again."),
        ("juego-de-la-oca", (2,), 3, "Player 1 lands on a goose. Player 1's piece is sent to 9."),
        ("royal-game-of-ur", (0,) * 7, 4, "Player 1 rolls again for landing on a rosette."),
        ("petits-chevaux", (56, 0), 1, "Player 1 lands on a square marked 1."),
        (
            "aeroplane-chess",
            (14, 0, 0, 0),
            1,
            "Player 1 lands on a square of their own colour. Player 1's piece 1 is sent forward 4 "
            "squares. Player 1's piece 1 is sent forward 12 squares.",
        ),
    ],
)
def test_a_presets_square_with_no_name_is_told_by_its_look(preset, mine, roll, told):
    theirs = boardrace.load(preset).start().positions[1]
    assert after_the_walk(preset, [mine, theirs], roll).startswith(told)


@pytest.mark.parametrize(
    "effect",
    [
        {"go_to": 9},
        {"miss_turns": 1},
        {"move_again": True},
        {"roll_again": True},
        {"move": -2, "miss_turns": 1},
    ],
)
@pytest.mark.parametrize(
    ("look", "name"),
    [
        ({}, "on a special square"),
        ({"icon": "inn"}, "on an inn"),
        ({"icon": "inn", "data": 1}, "on an inn"),
        ({"icon": "inn", "label": "Pub"}, "Pub"),
    ],
)
def test_a_square_that_acts_is_named_once(effect, look, name):
    told = after_the_walk(race({4: effect | look}), [(1,), (0,)], 3)
    assert (told.count(name), told.count(" land")) == (1, 1)


def test_a_jump_back_says_how_far():
    told = after_the_walk(
        boardrace.load({"game": "ludo", "special": {5: {"move": -3}}}), [(4, 0, 0, 0), (0,) * 4], 2
    )
    assert "Player 1's piece 1 is sent back 3 squares." in told


@pytest.mark.parametrize(
    ("preset", "positions", "roll", "plain"),
    [
        ("game-of-the-goose", [(1,), (31,)], (1, 2), MissedTurn(1)),
        ("game-of-the-goose", [(2,), (0,)], (1, 2), MovesAgain(0, 5)),
        ("juego-de-la-oca", [(2,), (1,)], 3, Sent(0, 0, 5, 9)),
        ("royal-game-of-ur", [(0,) * 7] * 2, 4, ExtraRoll(0, "square")),
        (race({4: {"miss_turns": 2}}), [(1,), (0,)], 3, MustMissTurns(0, 2)),
    ],
)
def test_the_words_are_neither_compared_nor_stored(preset, positions, roll, plain):
    event = events_of(preset, positions, roll)[2]
    assert str(event) != str(plain)
    assert (event, hash(event), repr(event)) == (plain, hash(plain), repr(plain))
    assert boardrace.to_data(event) == boardrace.to_data(plain)
