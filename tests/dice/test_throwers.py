import random
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import chisquare

import boardrace
from boardrace import Game, IllegalMove, SetupError
from boardrace.dice import splitmix
from boardrace.dice.splitmix import Stream
from boardrace.dice.throwers import SeededDice
from boardrace.plugins import Die
from boardrace.testing import ScriptedDice
from tests.support import LUDO, play_on

ludo = boardrace.load(LUDO)


def test_the_generator_is_splitmix64():
    # The reference implementation's first outputs for the state 1234567.
    assert [splitmix.word(1234567, n) for n in range(3)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


@pytest.mark.parametrize(
    ("seed", "rolls"),
    [
        (0, "21252163632544624315"),
        (1, "14216111211212236553"),
        (7, "22366111355655221411"),
        (-1, "31421626654116262111"),
        (9007199254740992, "44532323455335563264"),
    ],
)
def test_stored_seeds_keep_their_rolls(seed, rolls):
    assert "".join(map(str, play_on(Game(ludo, seed=seed), 20))) == rolls


@pytest.mark.parametrize("die", [Die(range(1, 7)), Die({1: 1, 2: 4, 3: Fraction(1, 2)})])
def test_seeded_dice_are_fair_along_a_game_and_across_seeds(die):
    along = [SeededDice(7).throw(die, n) for n in range(30_000)]
    across = [SeededDice(seed).throw(die, 0) for seed in range(30_000)]
    for rolls in (along, across):
        pairs = Counter(zip(rolls[::2], rolls[1::2], strict=True))
        expected = {(a, b): float(die[a] * die[b] * 15_000) for a in die for b in die}
        assert chisquare([pairs[pair] for pair in expected], list(expected.values())).pvalue > 0.001


def test_tickets_are_unbiased_where_a_plain_remainder_would_not_be():
    tickets = 3 * 2**61  # The remainder alone would give the lowest two thirds 3 chances in 4.
    low = sum(splitmix.ticket(1, n, tickets) < 2**62 for n in range(6000))
    assert low / 6000 == pytest.approx(2 / 3, abs=0.02)


@pytest.mark.parametrize("source", [random.Random, np.random.default_rng])
def test_injected_generators_repeat_with_their_seed(source):
    first, second = (play_on(Game(ludo, dice=source(3)), 100) for _ in range(2))
    assert first == second
    assert {(type(roll), roll) for roll in first} == {(int, face) for face in range(1, 7)}


def test_system_dice_play():
    assert len(play_on(Game(ludo, dice=random.SystemRandom()), 30)) == 30


def test_scripted_dice_run_out_clearly_and_can_be_topped_up():
    dice = ScriptedDice([2])
    game = Game(ludo, dice=dice)
    assert play_on(game, 1) == [2]
    with pytest.raises(IllegalMove, match="no rolls left"):
        game.roll()
    dice.extend([6, 1])
    assert (game.roll(), dice.remaining) == (6, (1,))


def test_a_physical_roll_does_not_shift_the_seeded_ones():
    game = Game(ludo, seed=7)
    assert game.roll(np.int8(3)) == 3
    assert play_on(game, 9)[1:] == play_on(Game(ludo, seed=7), 9)[1:]


def test_two_games_never_affect_each_other_or_the_global_generator():
    alone, before = play_on(Game(ludo, 4, seed=1), 300), random.getstate()
    first, second = Game(ludo, 4, seed=1), Game(ludo, 3)
    assert [(play_on(first, 1), play_on(second, 1))[0][0] for _ in range(300)] == alone
    assert random.getstate() == before


@pytest.mark.parametrize(
    "options",
    [
        {"seed": 1.5},
        {"seed": "7"},
        {"dice": 7},
        {"dice": "66"},
        {"dice": Die([1, 2])},
        {"seed": 1, "dice": [1]},
    ],
)
def test_bad_dice_are_refused(options):
    with pytest.raises(SetupError, match="seed"):
        Game(ludo, **options)


@pytest.mark.parametrize("faces", [[], {1: 0}, {1: 0.5}, {1: -1, 2: 2}, [1.5]])
def test_a_bad_die_is_refused(faces):
    with pytest.raises(SetupError):
        Die(faces)


def test_a_bots_stream_is_a_whole_random_generator():
    rng = Stream(5)
    saved = rng.getstate()
    drawn = rng.choice("abc"), rng.sample(range(99), 5), rng.gauss(), rng.getrandbits(100)
    rng.setstate(saved)
    assert (rng.choice("abc"), rng.sample(range(99), 5), rng.gauss(), rng.getrandbits(100)) == drawn


def test_a_ticket_comes_from_the_word_at_its_position():
    positions, tickets = range(200), 2**32
    words = [splitmix.word(99, n) % tickets for n in positions]
    assert [splitmix.ticket(99, n, tickets) for n in positions] == words
