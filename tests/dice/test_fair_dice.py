import copy
import hmac
import json
import random
import re
import struct
from collections import Counter

import pytest

import boardrace
from boardrace import FairDice, Game, IllegalMove, SaveError, SetupError, verify_dice
from tests.support import ROOT, resealed
from tests.toy import rolls_of

SECRET, OTHER = bytes(range(32)).hex(), "ab" * 32
LUDO, SNAKES = boardrace.load("ludo"), boardrace.load("snakes-and-ladders")
QUIZ = boardrace.load(
    {"board": {"squares": 30, "special": {str(n): {"question": "Why?"} for n in range(1, 7)}}}
)


def reference(texts, number, tickets):
    encoded = b"".join(struct.pack(">Q", len(text.encode())) + text.encode() for text in texts)
    key = hmac.new(bytes.fromhex(SECRET), b"rolls" + encoded, "sha256").digest()
    tries = 0
    while True:
        digest = hmac.new(key, struct.pack(">QQ", number, tries), "sha256").digest()
        whole_rounds, ticket = divmod(struct.unpack_from(">Q", digest)[0], tickets)
        if whole_rounds < 2**64 // tickets:
            return ticket
        tries += 1


def dice_with(*texts):
    dice = FairDice(SECRET)
    for text in texts:
        dice.add_text(text)
    return dice


def play(game, moves):
    for _ in range(moves):
        if game.pending_roll is None:
            game.roll()
        game.play(game.legal_moves[-1])
    return game


def resumed(game):
    return Game.from_json(game.to_json(), dice=FairDice(SECRET))


def rewritten(game, **changes):
    return resealed(json.loads(game.to_json()) | changes)


def test_the_guides_vectors_hold_for_the_dice_and_for_a_second_implementation():
    guide = (ROOT / "docs/guides/dice.md").read_text("utf-8")
    assert f"'{FairDice(SECRET).commitment}'" in guide
    vectors = re.findall(r">>> \[fair_ticket\(secret, (\[.*?\]), n, 6\).*\n(.*)", guide)
    assert len(vectors) == 4
    for written, rolls in vectors:
        texts = json.loads(written.replace("\\U0001f3b2", "\U0001f3b2"))
        game = play(Game(SNAKES, dice=dice_with(*texts)), 8)
        assert [move.roll for move in game.history] == json.loads(rolls)
        assert [reference(texts, n, 6) + 1 for n in range(8)] == json.loads(rolls)
    assert f"[], 3, 2**62 + 1)\n{reference([], 3, 2**62 + 1)}\n" in guide


def test_a_die_whose_tickets_do_not_divide_a_word_is_unbiased():
    # Without further tries, "low" would come three times in four, not two in three.
    rolls = rolls_of({"low": 2**62, "high": 2**61 + 1}, 3000, dice=dice_with())
    assert rolls == [
        "low" if reference([], n, 2**62 + 2**61 + 1) < 2**62 else "high" for n in range(3000)
    ]
    assert Counter(rolls)["low"] / 3000 == pytest.approx(2 / 3, abs=0.03)


@pytest.mark.parametrize("preset", ["ludo", "parcheesi", "snakes-and-ladders"])
def test_resuming_and_undoing_never_change_a_roll(preset):
    rules, rng = boardrace.load(preset), random.Random(1)
    straight = play(Game(rules, dice=dice_with("a", "b")), 25)
    game = Game(rules, dice=dice_with("a", "b"))
    while len(game.history) < 25:
        if game.can_undo and rng.random() < 0.25:
            game.undo()
        else:
            play(game, 1)
        game = resumed(game)
        assert verify_dice(game.to_json(), SECRET, texts=["b"]) > 0
    assert game.history == straight.history


def test_another_move_after_undo_may_lead_to_another_die():
    game = play(Game(QUIZ, dice=dice_with()), 2)
    game.undo()
    game.undo()
    game.roll(6 if game.pending_roll != 6 else 5)
    play(game, 2)
    assert resumed(game).history == game.history


def test_texts_are_taken_until_the_first_roll_even_across_saves():
    save = Game(LUDO, dice=dice_with("Ada")).to_json()
    game = Game.from_json(save, dice=(dice := FairDice(SECRET)))
    dice.add_text("Bo")
    assert dice.texts == ("Ada", "Bo")
    assert game.roll() == reference(["Ada", "Bo"], 0, 6) + 1
    Game.from_json(game.to_json(), dice=(again := FairDice(SECRET)))
    Game(LUDO, dice=(by_hand := FairDice())).roll(3)
    for late in (dice, again, by_hand):
        with pytest.raises(IllegalMove, match="before the first roll"):
            late.add_text("Cy")


@pytest.mark.parametrize("text", [b"bytes", 7, None, "\ud800"])
def test_a_bad_text_is_refused(text):
    with pytest.raises(SetupError, match="A text for the dice"):
        FairDice().add_text(text)


def test_dice_serve_one_game_and_its_copies():
    assert FairDice().reveal() != FairDice().reveal()
    game = play(Game(LUDO, dice=(dice := FairDice())), 1)
    assert copy.copy(game).roll() == game.roll()
    with pytest.raises(SetupError, match="another game"):
        Game(LUDO, dice=dice)


def test_resuming_needs_the_right_dice():
    game = play(Game(LUDO, dice=(dice := dice_with("Ada"))), 3)
    assert Game.from_json(game.to_json(), dice=dice).history == game.history
    for wrong, why in [
        (None, "only their secret"),
        (random.SystemRandom(), "only their secret"),
        (FairDice(OTHER), "does not fit"),
        (dice_with("Bo"), "other texts"),
        (dice_with("Ada", "Bo"), "other texts"),
    ]:
        with pytest.raises(SaveError, match=why):
            Game.from_json(game.to_json(), dice=wrong)
    with pytest.raises(SaveError, match="did not begin with FairDice"):
        Game.from_json(Game(LUDO).to_json(), dice=FairDice())


def test_nothing_shows_the_secret():
    game = Game(LUDO, dice=(dice := dice_with()))
    game.roll()
    shown = [game.play(game.legal_moves[0]), game, game.state, game.seed, game.to_json(), dice]
    for slip in [
        lambda: FairDice(SECRET + "0"),
        lambda: FairDice(SECRET.encode()),
        lambda: Game(LUDO, dice=SECRET),
        lambda: verify_dice(game.to_json(), dice.commitment, commitment=SECRET),
        lambda: verify_dice(SECRET, game.to_json()),
    ]:
        with pytest.raises(boardrace.BoardraceError) as error:
            slip()
        shown.append(error.value)
    assert SECRET[:10] not in repr(shown)


@pytest.mark.parametrize(("undos", "wrong"), [(0, 0), (0, 3), (0, 5), (3, 4), (3, 5)])
def test_the_first_roll_that_does_not_fit_is_named_be_it_played_pending_or_undone(undos, wrong):
    rolls = [reference([], n, 6) + 1 for n in range(6)]
    forged = [roll % 6 + 1 if n >= wrong else roll for n, roll in enumerate(rolls)]
    mark = json.loads(play(Game(SNAKES, dice=dice_with()), 1).to_json())["dice"]

    def save_of(script):
        game = play(Game(SNAKES, dice=script), 5)
        game.roll()
        for _ in range(undos):
            game.undo()
        return rewritten(game, dice=mark)

    assert verify_dice(save_of(rolls), SECRET) == 6
    told = f"Roll {wrong + 1} is {forged[wrong]}, but the dice give {rolls[wrong]}."
    with pytest.raises(SaveError, match=told):
        verify_dice(save_of(forged), SECRET)
    with pytest.raises(SaveError, match="the dice give"):
        Game.from_json(save_of(forged), dice=FairDice(SECRET))


@pytest.mark.parametrize("leave", [Game.skip, lambda game: game.resign(0)])
def test_a_roll_that_is_spent_by_leaving_is_checked_and_never_comes_again(leave):
    first, second = (reference([], n, 6) + 1 for n in range(2))
    game, forged = Game(LUDO, 3, dice=dice_with()), Game(LUDO, 3, dice=[first % 6 + 1, second])
    for each in (game, forged):
        each.roll()
        leave(each)
    assert resumed(game).roll() == game.roll() == forged.roll() == second != first
    assert verify_dice(game.to_json(), SECRET) == 2
    with pytest.raises(SaveError, match="Roll 1 is"):
        verify_dice(rewritten(forged, dice=json.loads(game.to_json())["dice"]), SECRET)


def test_a_roll_that_was_seen_and_left_no_move_still_closes_the_texts():
    game = Game(LUDO, 3, dice=dice_with())
    game.skip()
    roll = game.roll()
    game.undo()
    game.resign(2)
    game = Game.from_json(game.to_json(), dice=(dice := FairDice(SECRET)))
    with pytest.raises(IllegalMove, match="before the first roll"):
        dice.add_text("Again!")
    assert game.roll() == roll


def test_a_roll_by_hand_is_reported_and_an_answer_is_not():
    game = play(Game(QUIZ, dice=dice_with()), 1)
    game.roll("right")
    play(game, 1)
    assert verify_dice(game.to_json(), SECRET) == 1
    game.roll(reference([], 2, 6) + 1)
    with pytest.raises(SaveError, match="Roll 3 .* by hand"):
        verify_dice(resumed(game).to_json(), SECRET)


def test_what_was_published_is_checked():
    save = play(Game(LUDO, dice=(dice := dice_with("Ada"))), 2).to_json()
    assert verify_dice(save, f" {SECRET.upper()}\n", commitment=dice.commitment.upper()) == 2
    for secret, options, why in [
        (OTHER, {}, "secret does not fit"),
        (SECRET, {"commitment": FairDice(OTHER).commitment}, "not the one that was published"),
        (SECRET, {"texts": ["Ada", "Bo"]}, "'Bo' is not among"),
        (SECRET, {"rules": SNAKES}, "config"),
    ]:
        with pytest.raises(SaveError, match=why):
            verify_dice(save, secret, **options)
    with pytest.raises(SaveError, match="not played with FairDice"):
        verify_dice(Game(LUDO).to_json(), SECRET)


@pytest.mark.parametrize(
    "change",
    [{"scheme": "md5"}, {"texts": "ab"}, {"texts": [1]}, {"commitment": "x"}, {"more": 1}],
)
def test_a_damaged_entry_is_a_save_error(change):
    game = Game(LUDO, dice=dice_with())
    save = rewritten(game, dice=json.loads(game.to_json())["dice"] | change)
    with pytest.raises(SaveError, match="^dice: "):
        verify_dice(save, SECRET)
    with pytest.raises(SaveError, match="^dice: "):
        Game.from_json(save, dice=FairDice(SECRET))
