import hashlib
import pickle
import re
from pathlib import Path

import pytest

import boardrace
from boardrace import FairDice, Game, SetupError
from tests.support import LUDO, SNAKES, play_on

ludo = boardrace.load(LUDO)


def test_a_game_with_no_seed_picks_a_text_of_128_bits_that_replays_it():
    game = Game(ludo)
    assert re.fullmatch("seed-[0-9a-f]{32}", game.seed)
    assert game.seed != Game(ludo).seed
    twins = [Game(ludo, seed=game.seed), Game.from_json(game.to_json())]
    twins.append(pickle.loads(pickle.dumps(game)))
    assert [play_on(twin, 60) for twin in twins] == [play_on(game, 60)] * 3


@pytest.mark.parametrize("text", ["class 4b", "7 up", "蛇と梯子"])
def test_a_text_rolls_as_the_fair_dice_of_its_hash(text):
    dice = FairDice(hashlib.sha256(text.encode()).hexdigest())
    assert play_on(Game(ludo, seed=text), 60) == play_on(Game(ludo, dice=dice), 60)


@pytest.mark.parametrize("text", ["7", " -7\n", "1_000", "\u0667", "9" * 5000, "", " "])
def test_a_text_that_spells_a_number_or_nothing_is_refused(text):
    with pytest.raises(SetupError, match="Pass the number itself"):
        Game(ludo, seed=text)


def seed_in(name="game.json"):
    return Game.from_json(Path(name).read_text()).seed


@pytest.mark.parametrize(("written", "seed"), [("7", 7), ("-1", 2**64 - 1), ("class 4b",) * 2])
def test_play_takes_a_number_or_a_text(cli, written, seed):
    first = cli("play", "ludo-quick", "--auto", "--seed", written, "--save", "game.json")
    assert seed_in() == seed
    assert first.stdout == cli("play", "ludo-quick", "--auto", "--seed", written).stdout
    assert "not used" not in cli("play", "--save", "game.json", "--seed", written).stderr


def test_an_unseeded_play_is_repeated_bots_and_all_by_the_seed_in_its_save(cli):
    first = cli("play", "ludo-quick", "--auto", "--save", "game.json")
    assert first.stdout == cli("play", "ludo-quick", "--auto", "--seed", seed_in()).stdout


@pytest.mark.parametrize(
    ("seed", "options", "following"),
    [(1, ["--seed", 1], "2"), ("a", ["--seed", "a"], r"a\+"), (1, [], "seed-[0-9a-f]{32}")],
)
def test_the_next_race_follows_from_the_last_only_with_a_seed_given(cli, seed, options, following):
    game = Game(boardrace.load(SNAKES), seed=seed)
    play_on(game)
    Path("game.json").write_text(game.to_json())
    cli("play", "--save", "game.json", *options, keys="\n")
    assert re.fullmatch(following, str(seed_in()))
