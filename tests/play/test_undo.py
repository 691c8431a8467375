"""A roll once seen comes again, though an undo leads to other questions."""

import json
import random
from pathlib import Path

import pytest

import boardrace
from boardrace import FairDice, Game, SaveError
from tests.support import LUDO, play_on, resealed

SECRET = "ab" * 32
# Whatever the roll, the first player's piece 0 lands on a question, and piece 1 does not.
ASKING = {square: {"question": "Why?"} for square in range(11, 17)}
QUIZ = boardrace.load({"squares": 200, "pieces": 2, "extra_roll_on": [], "special": ASKING})
START = QUIZ.setup(((10, 30), (40, 41)))
DICE = {
    "unseeded": lambda n: {},
    "number": lambda n: {"seed": n},
    "text": lambda n: {"seed": f"class {n}b"},
    "fair": lambda n: {"dice": FairDice(f"{n:064x}")},
    "generator": lambda n: {"dice": random.Random(n)},
}


def move_and_watch(game, piece):
    """Move a piece, answer any question, and give the next three rolls. Then take it all back."""
    game.play(game.find_move(piece))
    if game.state.asked:
        game.roll("right")
        game.play(game.legal_moves[0])
    seen = play_on(game, 3)
    while game.can_undo:
        game.undo()
    return seen


@pytest.mark.parametrize("kind", DICE)
@pytest.mark.parametrize("pieces", [(0, 1, 0), (1, 0, 1)])
@pytest.mark.parametrize("reopened", [False, True])
def test_the_same_rolls_come_with_a_question_and_without(kind, pieces, reopened):
    for n in range(10):
        game, seen = Game(QUIZ, state=START, **(options := DICE[kind](n))), []
        game.roll()
        for piece in pieces:
            seen.append(move_and_watch(game, piece))
            if reopened:
                game = Game.from_json(game.to_json(), dice=options.get("dice"))
        assert seen == [seen[0]] * 3


def test_a_seed_goes_on_with_its_own_rolls_after_those_that_were_seen():
    unbroken, game = Game(QUIZ, state=START, seed=5), Game(QUIZ, state=START, seed=5)
    for each in (unbroken, game):
        each.roll()
    move_and_watch(game, 0)
    game.play(game.find_move(1))
    unbroken.play(unbroken.find_move(0))
    play_on(unbroken, 1)
    assert play_on(game, 20) == play_on(unbroken, 20)


def test_an_answer_that_was_taken_back_is_not_another_players():
    game = Game(QUIZ, state=QUIZ.setup(((10, 30), (10, 41))), dice=[1, 2, "right"])
    game.roll()
    game.play(game.find_move(0))
    game.roll("wrong")
    game.undo()
    game.play(game.find_move(1))
    game.roll()
    game.play(game.find_move(0))
    assert game.roll() == "right"


def fair_save_after_an_undo():
    game = Game(QUIZ, state=START, dice=FairDice(SECRET))
    game.roll()
    move_and_watch(game, 0)
    game.play(game.find_move(1))
    play_on(game, 3)
    return game.to_json()


def test_fair_dice_pass_the_check_after_it_and_the_command_tells_of_the_undo(cli):
    Path("game.json").write_text(save := fair_save_after_an_undo())
    assert json.loads(save)["numbers"] == [0, 2, 3, 4, 1]
    told = cli("verify", "game.json", SECRET).stdout
    assert "4 checked" in told
    assert "An undo moved answers" in told


def forged(rules, order, **start):
    """A save whose first rolls are those of the fair dice, in another order."""
    fair = Game(boardrace.load(LUDO), dice=FairDice(SECRET))
    rolls = play_on(fair, len(order))
    game = Game(rules, dice=[rolls[number] for number in order], **start)
    play_on(game, len(order) - 1)
    mark = {"dice": json.loads(fair.to_json())["dice"], "numbers": order}
    return resealed(json.loads(game.to_json()) | mark)


def test_rolls_that_no_undo_could_have_moved_fail_the_check():
    with pytest.raises(SaveError, match="changed places"):
        boardrace.verify_dice(forged(boardrace.load(LUDO), [0, 2, 1]), SECRET)
    with pytest.raises(SaveError, match="Roll 2 comes after a later roll"):
        boardrace.verify_dice(forged(QUIZ, [0, 2, 1, 3], state=START), SECRET)


@pytest.mark.parametrize(
    "change",
    [
        {"numbers": [0, 2, 2, 4, 1]},
        {"numbers": [0, 2, 3, 9]},
        {"numbers": ["0"]},
        {"ahead_for": []},
        {"ahead_for": [7]},
    ],
)
def test_a_damaged_order_of_throws_is_refused(change):
    save = resealed(json.loads(fair_save_after_an_undo()) | change)
    with pytest.raises(SaveError, match=f"^{next(iter(change))}: "):
        Game.from_json(save, dice=FairDice(SECRET))
