"""The cards of a bank, in play."""

import copy
import json
import random

import attrs
import pytest

import boardrace
from boardrace import Game, IllegalMove, SetupError, to_data
from boardrace.analysis import analyze
from boardrace.events import Asked
from boardrace.testing import check_ruleset


def bank(size, choices=3):
    return [
        {"question": f"Q{n}?", "answer": f"yes{n}", "wrong": [f"no{n}.{k}" for k in range(choices)]}
        for n in range(size)
    ]


def quiz(cards, **keys):
    special = {"1-40": {"question": True, "if_right": 1}}
    return boardrace.load({"squares": 60, "special": special, "questions": cards, **keys})


RULES = quiz(bank(5))


def step(game):
    if game.pending_roll is None:
        game.roll()
    return game.play(game.legal_moves[0])


def asked(game, count):
    found = []
    while len(found) < count:
        found += [event for event in step(game) if isinstance(event, Asked)]
    return found


@pytest.mark.parametrize("size", [2, 3, 5])
@pytest.mark.parametrize("seed", range(8))
def test_no_card_comes_twice_until_all_have(size, seed):
    game = Game(quiz(bank(size) + bank(1)), 4, seed=seed)
    texts = [event.question for event in asked(game, 4 * size)]
    assert all(len({*texts[at : at + size]}) == size for at in range(0, len(texts), size))
    assert all(map(str.__ne__, texts, texts[1:]))


def test_a_seed_always_deals_alike():
    # Saves and seeds depend on these.
    dealt = [(event.question, event.options[0]) for event in asked(Game(RULES, seed=7), 3)]
    assert dealt == [("Q1?", "no1.1"), ("Q3?", "no3.1"), ("Q0?", "no0.2")]


def test_cards_and_choices_are_shuffled_for_each_game():
    firsts = [asked(Game(RULES, seed=seed), 1)[0] for seed in range(60)]
    assert len({event.question for event in firsts}) == 5
    assert len({max(range(4), key=event.options.__getitem__) for event in firsts}) == 4
    unseeded = (asked(Game(RULES, dice=[1]), 1)[0] for _ in range(30))
    assert len({(event.question, event.options) for event in unseeded}) > 1


def test_all_of_the_above_stays_last():
    rules = quiz([{"question": "Q", "answer": "All of the above", "wrong": ["x", "y"]}])
    events = asked(Game(rules, seed=1), 10)
    assert {event.options[-1] for event in events} == {"All of the above"}


def test_the_rolls_and_the_odds_do_not_depend_on_the_bank():
    games = [Game(quiz(cards), seed=3) for cards in (bank(1, 0), bank(9, 1), bank(4, 6))]
    for game in games:
        asked(game, 12)
    assert len({game.history for game in games}) == 1
    assert len({analyze(game.rules).win_chances(game.state) for game in games}) == 1


@pytest.mark.parametrize(("word", "square"), [("yes", 4), ("no", 3)])
def test_the_game_marks_a_choice(word, square):
    game = Game(RULES, dice=[3])
    step(game)
    for other in ("right", "yes", 1, ["yes0"]):
        with pytest.raises(IllegalMove, match="is not one of the answers"):
            game.answer(other)
    events = game.answer(next(each for each in game.state.question.options if word in each))
    assert (events[0].is_right, game.state.positions[0]) == (word == "yes", square)


def test_a_choice_may_be_a_number_or_the_word_right():
    game = Game(quiz([{"question": "Q", "answer": 5, "choices": [5, "right"]}]), dice=[3, 3])
    step(game)
    assert not game.answer("right")[0].is_right
    step(game)
    assert game.roll("5") == "right"


def test_nothing_that_a_client_is_sent_says_which_is_right():
    def sent(answer, *wrong):
        game = Game(quiz([{"question": "Q", "answer": answer, "wrong": wrong}]), seed=1)
        events, state = step(game), game.state
        line = game.rules.to_notation(state)
        return to_data(events), to_data(state), line, str(game), game.to_json(spectator=True)

    assert sent("x", "y", "z") == sent("z", "y", "x")
    assert sorted(sent("x", "y", "z")[0][-1]["options"]) == ["x", "y", "z"]


def test_a_spectator_sees_the_same_cards_and_cannot_mark_them():
    game = Game(RULES, seed=1)
    asked(game, 7)
    save = game.to_json(spectator=True)
    assert Game.from_json(save).state == Game.from_json(save, rules=RULES).state == game.state
    with pytest.raises(SetupError, match="has no answers"):
        Game.from_json(save, dice=[1]).answer(game.state.question.options[0])


@pytest.mark.parametrize("seed", range(6))
def test_undo_saves_and_replay_give_the_same_cards(seed):
    rng, told, states = random.Random(seed), [], []
    game = Game(quiz(bank(4), pieces=2), 3, seed=seed if seed % 2 else None)
    for _ in range(60):
        before, does = game.state, rng.random()
        if does < 0.15 and game.can_undo:
            game.undo()
            assert game.state == states[-1]
            if rng.random() < 0.5:
                assert to_data(game.redo()) == told[-1]
            else:
                del told[-1], states[-1]
            continue
        if does < 0.25:
            game = rng.choice([copy.copy, lambda each: Game.from_json(each.to_json())])(game)
            assert game.state == before
            continue
        if does < 0.35:
            events = game.give_turn(2) if does < 0.3 or game.pending_roll else game.skip()
        elif question := before.question:
            assert game.rules.from_notation(game.rules.to_notation(before)) == before
            events = game.answer(rng.choice(question.options))
        else:
            if game.pending_roll is None:
                game.roll()
            events = game.play(rng.choice(game.legal_moves))
        told.append(to_data(events))
        states.append(before)
    assert [to_data(each.events) for each in game.replay()] == told
    assert [each.before for each in game.replay()] == states


def test_another_move_after_an_undo_meets_the_same_card():
    game = Game(RULES, seed=5)
    asked(game, 3)
    question = game.state.question
    game.undo()
    game.roll(game.pending_roll % 5 + 1)
    step(game)
    assert game.state.question.square != question.square
    assert game.state.question.options == question.options


def test_a_save_holds_its_bank_and_a_state_its_card():
    game = Game(RULES, seed=1)
    step(game)
    assert len(json.loads(game.to_json())["config"]["questions"]) == 5
    assert Game(RULES, state=game.state, seed=2).state == game.state
    for change in ({"card": 5}, {"text": "Another?"}):
        question = attrs.evolve(game.state.question, **change)
        with pytest.raises(SetupError, match="card"):
            RULES.validate(attrs.evolve(game.state, questions=(question,)))


def test_a_game_with_a_bank_passes_the_kit():
    check_ruleset(boardrace.load({"squares": 20, "questions": bank(3)}), players=[2], games=2)
