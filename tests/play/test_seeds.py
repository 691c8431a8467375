import copy
import hashlib
import json
import pickle
import re
from pathlib import Path

import pytest

import boardrace
from boardrace import FairDice, Game, SetupError
from tests.support import LUDO, SNAKES, play_on, resealed

ludo = boardrace.load(LUDO)


def test_a_game_with_no_seed_picks_a_text_of_128_bits_that_replays_it():
    game = Game(ludo)
    assert re.fullmatch("seed-[0-9a-f]{32}", game.seed)
    assert game.seed != Game(ludo).seed
    twins = [Game(ludo, seed=game.seed), copy.copy(game), pickle.loads(pickle.dumps(game))]
    assert [play_on(twin, 60) for twin in twins] == [play_on(game, 60)] * 3


def test_the_save_of_a_game_with_no_seed_foretells_nothing_however_often_it_is_reopened():
    game = Game(ludo)
    for _ in range(3):
        play_on(game, 5)
        save = game.to_json()
        assert json.loads(save)["seed"] is None
        assert "seed-" not in save
        game, twin = Game.from_json(save), Game.from_json(save)
        assert (game.seed, game.state) == (None, twin.state)
        assert play_on(game, 40) != play_on(twin, 40)


def test_a_picked_seed_is_saved_once_somebody_gives_it():
    game = Game(ludo, seed=Game(ludo).seed)
    resumed = Game.from_json(Game.from_json(game.to_json()).to_json())
    assert (resumed.seed, play_on(resumed, 40)) == (game.seed, play_on(game, 40))


def test_an_older_save_goes_on_with_the_seed_that_was_picked_but_does_not_pass_it_on():
    seed = "seed-" + "5a" * 16
    game = Game(ludo, seed=seed)
    play_on(game, 5)
    older = json.loads(game.to_json()) | {"version": 3}
    resumed = Game.from_json(resealed(older))
    assert (resumed.seed, play_on(resumed, 40)) == (seed, play_on(game, 40))
    assert seed not in resumed.to_json()
    assert Game.from_json(resumed.to_json()).state == game.state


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


def test_an_unseeded_play_saves_no_seed_and_is_resumed(cli):
    for source in (["ludo-quick"], []):
        cli("play", *source, "--auto", "--save", "game.json", "--max-rolls", 5, code=1)
        assert json.loads(Path("game.json").read_text())["seed"] is None
    assert len(Game.from_json(Path("game.json").read_text()).history) == 10


@pytest.mark.parametrize(
    ("seed", "options", "following"),
    [(1, ["--seed", 1], "2"), ("a", ["--seed", "a"], r"a\+"), (1, [], "None")],
)
def test_the_next_race_follows_from_the_last_only_with_a_seed_given(cli, seed, options, following):
    game = Game(boardrace.load(SNAKES), seed=seed)
    play_on(game)
    Path("game.json").write_text(game.to_json())
    cli("play", "--save", "game.json", *options, keys="\n")
    assert re.fullmatch(following, str(seed_in("game-2.json")))
