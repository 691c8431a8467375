import copy
import json
import random
from unittest import mock

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardrace
from boardrace import Game, IllegalMove, SaveError, SetupError
from boardrace.events import NextTurn, Resigned, Skipped
from boardrace.play.saves.loading import Save
from tests.play.long_rolls import tipped_ludo
from tests.support import LUDO, SNAKES, play_on, tables

ludo = boardrace.load("ludo")
QUIZ = {
    "squares": 40,
    "special": {str(n): {"question": "Why?", "move": 1} for n in range(2, 30, 3)},
}


def test_a_skip_spends_the_pending_roll_and_undo_brings_it_back():
    game = Game(ludo, 3, dice=[6, 2])
    game.roll()
    assert game.skip() == (Skipped(0), NextTurn(1))
    assert (game.pending_roll, game.history, game.roll()) == (None, (), 2)
    assert (game.undo(), game.pending_roll, game.state.player) == (None, 6, 0)
    assert (game.redo(), game.pending_roll) == ((Skipped(0), NextTurn(1)), 2)


def test_a_skip_before_the_roll_spends_none():
    game = Game(ludo, 3, dice=[6, 2])
    game.skip()
    assert game.roll() == 6
    game.undo()
    assert (game.pending_roll, game.roll(), game.can_redo) == (None, 6, False)


def test_the_movers_resignation_spends_the_roll_and_anothers_does_not():
    game = Game(ludo, 4, dice=[6, 2])
    game.roll()
    assert game.resign(2) == (Resigned(2),)
    assert game.pending_roll == 6
    with pytest.raises(IllegalMove) as refused:
        game.roll()
    assert boardrace.to_data(refused.value) == {"reason": "already_rolled", "player": 0, "roll": 6}
    game.resign(0)
    assert (game.pending_roll, game.roll()) == (None, 2)
    assert json.loads(game.to_json())["history"] == [[None, "resign", 2], [6, "resign", 0]]


def test_a_partners_resignation_spends_the_roll():
    game = Game(boardrace.load({"game": "ludo", "teams": True, "seats": 6}), 6, dice=[6, 2])
    game.roll()
    game.resign(3)
    assert (game.state.player, game.roll()) == (1, 2)


@pytest.mark.parametrize("player", [None, -1, 3, True, "1", 1.0, [1]])
def test_only_a_player_can_resign(player):
    game = Game(ludo, 3)
    with pytest.raises(IllegalMove, match="no player 4: .* 1 to 3" if player == 3 else "no such"):
        game.resign(player)
    assert not game.can_undo


def test_injected_dice_keep_a_throw_that_a_question_displaces():
    game = Game(boardrace.load(QUIZ), dice=[2, 4, 1])
    play_on(game, 1)
    for _ in range(3):
        game.skip()
        assert game.roll() == 4
        game.undo()
        game.roll("right")
        game.play(game.legal_moves[0])
        assert game.roll() == 4
        game = Game.from_json(game.to_json(), dice=[1])
        game.undo()
        game.undo()
        game.play(game.legal_moves[0])


def rolls_between_answers(game, count):
    rolls = []
    while len(rolls) < count:
        if game.state.asked:
            game.roll("wrong")
        else:
            rolls.append(game.roll())
        game.play(game.legal_moves[0])
    return rolls


SECRET = "ab" * 32
DICE = {
    "number": lambda: {"seed": 3},
    "text": lambda: {"seed": "class 4b"},
    "fair": lambda: {"dice": boardrace.FairDice(SECRET)},
    "generator": lambda: {"dice": random.Random(1)},
    "script": lambda: {"dice": [2, 6, 1, 5, 3, 4] * 5},
}


@pytest.mark.parametrize("kind", DICE)
@pytest.mark.parametrize("leave", [Game.skip, lambda game: game.resign(0)])
@pytest.mark.parametrize("saved", [False, True])
def test_undoing_a_departure_at_a_question_shifts_no_roll(kind, leave, saved):
    special = {str(n): {"question": "Why?"} for n in range(1, 7)}
    rules = boardrace.load({"squares": 99, "special": special, "extra_roll_on": []})
    unbroken, game = Game(rules, 3, **DICE[kind]()), Game(rules, 3, **(options := DICE[kind]()))
    play_on(unbroken, 1), play_on(game, 1)
    assert game.state.asked
    leave(game)
    seen = rolls_between_answers(game, 2)
    if kind == "fair":
        assert boardrace.verify_dice(game.to_json(), SECRET) == 3
    while len(list(game.replay())) > 1:
        game.undo()
    if saved:
        dice = options["dice"][3:] if kind == "script" else options.get("dice")
        game = Game.from_json(game.to_json(), dice=dice)
    assert game.pending_roll is None
    rolls = rolls_between_answers(game, 12)
    assert (rolls[:2], rolls) == (seen, rolls_between_answers(unbroken, 12))


class Bare:
    def __init__(self):
        for name in ("start", "die", "legal_moves", "apply", "events"):
            setattr(self, name, getattr(ludo, name))

    def skip(self, state):
        raise AssertionError("This skip means something else.")

    resign = skip


@pytest.mark.parametrize("leave", [Game.skip, lambda game: game.resign(0)])
def test_a_ruleset_without_all_four_methods_gets_a_clear_error(leave):
    with pytest.raises(SetupError, match=r"Bare .* lacks resign_events, skip_events"):
        leave(Game(Bare()))


@pytest.mark.parametrize(
    "entry",
    [
        [None, "skip", 0],
        [None, "resign"],
        [None, "resign", 7],
        [9, "skip"],
        [False, "skip"],
        [2, "resign", 1],
    ],
)
def test_an_edited_departure_is_refused(entry):
    game = Game(ludo, 3, seed=7)
    game.skip()
    with pytest.raises(SaveError, match=r"history\[0\]"):
        Game.from_json(json.dumps(json.loads(game.to_json()) | {"history": [entry]}))


@attrs.frozen
class Moment:
    state: object
    dice: tuple  # The die of each throw so far, and for an answer whose it was.


RULES = {
    "ludo": ludo,
    "tipped": tipped_ludo(),
    "snakes": boardrace.load("snakes-and-ladders"),
    "parcheesi": boardrace.load("parcheesi"),
    "quiz": boardrace.load(QUIZ),
    "quiz with a choice": boardrace.load(QUIZ | {"pieces": 3}),
}
KINDS = ["seeded", "unseeded", "fair", "injected"]


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
@pytest.mark.parametrize("kind", KINDS)
def test_no_order_of_leaving_undoing_and_saving_changes_a_throw(rules, kind):
    leave_undo_and_save(rules, 4, 5, kind, steps=700)


@given(tables(LUDO) | tables(SNAKES) | tables(LUDO, teams=True), st.sampled_from(KINDS))
@settings(max_examples=settings().max_examples * 2 // 3)
def test_nor_does_any_order_change_a_throw_under_a_random_config(table, kind):
    leave_undo_and_save(*table, kind, steps=120)


def is_asked(state):
    return getattr(state, "asked", False)


def thrown_at(rules, state):
    return rules.die(state), state.player if is_asked(state) else None


def leave_undo_and_save(rules, players, seed, kind, steps):
    rng = random.Random(seed)
    dice = {"injected": random.Random(seed + 1), "fair": boardrace.FairDice(SECRET)}.get(kind)
    with mock.patch("secrets.token_hex", return_value=f"{seed:032x}"):
        game = Game(rules, players, seed=seed + 1 if kind == "seeded" else None, dice=dice)
    past, undone, shown = [Moment(game.state, ())], [], {}
    actions = ["go", "skip", "resign", "undo", "redo", "save"]
    for action in rng.choices(actions, [16, 2, 2, 8, 5, 1], k=steps):
        before, pending = game.state, game.pending_roll
        thrown = pending is not None and rules.needs_roll(before)
        racing = sorted({*range(players)} - {*before.ranking, *before.resigned})
        after = None
        if (action == "undo" or before.is_over) and game.can_undo:
            game.undo()
            undone.append(past.pop())
        elif action == "redo" and undone:
            game.redo()
            past.append(undone.pop())
        elif action == "save":
            with mock.patch("secrets.token_hex", return_value=f"{rng.getrandbits(128):032x}"):
                game = Game.from_json(text := game.to_json(), dice=dice, rules=rules)
            assert copy.copy(game).to_json() == text
        elif action == "skip":
            assert game.skip() == rules.skip_events(before)
            after = rules.skip(before)
        elif action == "resign":
            game.resign(player := rng.choice(racing))
            after = rules.resign(before, player)
            if before.player not in after.resigned and not after.is_over:
                assert game.pending_roll == pending
                thrown = False
        elif pending is None:
            game.roll()
            undone = []
        else:
            game.play(move := rng.choice(game.legal_moves))
            after = rules.apply(before, move)
        if after is not None:
            if action != "go" and is_asked(before) and not is_asked(after):
                # Leaving at a question may spend the answer's number, though it was not given.
                thrown |= json.loads(game.to_json())["history"][-1][0] is False
            spent = (thrown_at(rules, before),) if thrown else ()
            past, undone = [*past, Moment(after, past[-1].dice + spent)], []
        assert (game.state, game.can_redo) == (past[-1].state, bool(undone))
        if game.pending_roll is not None and rules.needs_roll(game.state):
            die = thrown_at(rules, game.state)
            number = past[-1].dice.count(die)  # Each die keeps the order of its own throws.
            assert shown.setdefault((number, die), game.pending_roll) == game.pending_roll
    assert [step.after for step in game.replay()] == [moment.state for moment in past[1:]]
    if kind == "fair":
        throws = Save(game.to_json(), rules).throws()
        assert boardrace.verify_dice(game.to_json(), SECRET, rules=rules) == len(throws)
