"""Starting a game, keeping it, and talking to clients."""

import copy
import functools
import json
import random

import pytest

import boardrace
from boardrace import Game, IllegalMove, SaveError, SetupError, to_data
from tests.play.long_rolls import tipped_ludo
from tests.support import play_on

ludo, snakes = boardrace.load("ludo"), boardrace.load("snakes-and-ladders")
ur = boardrace.load("royal-game-of-ur")
DEEP = functools.reduce(lambda inner, _: [inner], range(5000), [])
JUNK = [True, -1, 99, 10**5000, 1.5, float("nan"), "0", "{player}", b"", [], [0], {}, DEEP, object]


def refusal(game, *choice):
    with pytest.raises(IllegalMove) as refused:
        game.find_move(*choice)
    return refused.value


@pytest.mark.parametrize("rules", [ludo, snakes, ur])
def test_any_player_can_be_first(rules):
    game = Game(rules, first=1, seed=1)
    play_on(game, 5)
    assert Game.from_json(game.to_json(), rules=rules).start_state.player == 1


def test_seats_are_kept_in_the_order_given():
    assert Game(ludo, seats=[3, 0, 1]).state == ludo.start(3, seats=(3, 0, 1))


@pytest.mark.parametrize(
    ("rules", "options", "cause"),
    [
        (ludo, {"first": 2}, "first"),
        (ludo, {"seats": [0, 0]}, "different seats"),
        (snakes, {"seats": [0, 1]}, "no seats"),
        (ludo, {"state": ludo.start(), "first": 0}, "alone"),
        (ludo, {"metadata": [1]}, "must be a dict"),
        (ludo, {"metadata": {"names": {1: "Ana"}}}, "keys are strings"),
        (ludo, {"metadata": {"a": [float("inf")]}}, r"metadata\['a'\]\[0\]"),
        (ludo, {"metadata": {"a": DEEP}}, "nested"),
    ],
)
def test_a_bad_start_names_its_cause(rules, options, cause):
    with pytest.raises(SetupError, match=cause):
        Game(rules, **options)


def test_metadata_is_copied_changed_and_saved():
    names = ["Ana", "Bø"]
    game = Game(ludo, metadata={"names": names})
    twin = copy.copy(game)
    game.metadata["names"][0] = "A bot"
    assert Game.from_json(game.to_json()).metadata == {"names": ["A bot", "Bø"]}
    assert twin.metadata["names"] == names == ["Ana", "Bø"]
    game.metadata["when"] = object()
    with pytest.raises(SaveError, match="when"):
        game.to_json()


def test_saves_of_one_config_share_a_ruleset():
    first, second = (Game.from_json(Game(ludo).to_json()) for _ in range(2))
    assert first.rules is second.rules


@pytest.mark.parametrize("rules", [ludo, snakes, ur, boardrace.load("parcheesi")])
def test_every_legal_move_is_found_and_the_events_are_replayed(rules):
    rng, game, told = random.Random(1), Game(rules, seed=1), []
    while len(told) < 150 and not game.state.is_over:
        game.roll()
        for move in game.legal_moves:
            assert game.find_move(json.loads(json.dumps(to_data(move)))) is move
            count = getattr(move, "count", move.roll)
            assert game.find_move(move.piece, count) is move
            assert game.find_move({"piece": move.piece, "count": count}) is move
        told.append(game.play(rng.choice(game.legal_moves)))
    assert [step.events for step in game.replay()] == told
    assert tuple(step.move for step in game.replay()) == game.history


def test_a_choice_is_refused_with_the_true_reason():
    game = Game(ludo, state=ludo.setup(((5, 57, 0, 55), (0, 0, 0, 0))), dice=[3])
    assert to_data(refusal(game, 0)) == {"reason": "not_rolled", "player": 0}
    game.roll()
    data = to_data(game.find_move(0))
    for reason, *choice in [
        ("already_home", 1),
        ("needs_six", {"piece": 2}),
        ("overshoots", 3),
        ("no_such_piece", 4),
        ("no_such_count", 0, 2),
        ("must_move", None),
        ("wrong_player", data | {"player": 1}),
        ("wrong_roll", data | {"roll": 6}),
        ("not_legal", data | {"end": 57}),
    ]:
        assert refusal(game, *choice).reason == reason


def test_a_piece_with_several_counts_needs_one_named():
    rules = tipped_ludo()
    game = Game(rules, state=rules.setup(((5, 0, 0, 0), (0, 0, 0, 0))), dice=[3])
    play_on(game, 1)
    error = refusal(game, 0)
    assert (error.reason, error.facts["counts"]) == ("ambiguous", (2, 10))
    assert game.find_move(0, 10).end == 18


@pytest.mark.parametrize("rules", [ludo, snakes, ur])
def test_junk_is_refused_and_the_refusal_can_be_sent_back(rules):
    game = Game(rules)
    game.roll(max(rules.die(game.state)))
    data = to_data(game.legal_moves[0])
    for junk in JUNK:
        changed = [
            (data | {key: junk},)
            for key in (*data, "count", "extra")
            if data.get(key) != junk or junk is True
        ]
        for choice in [(junk,), (0, junk), *changed]:
            assert json.dumps(to_data(refusal(game, *choice)))
