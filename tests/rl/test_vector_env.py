"""The batched environment's games are those of Gymnasium's own vector of single environments."""

import copy
import pickle
import random
from functools import partial

import numpy as np
import pytest
from gymnasium.vector import SyncVectorEnv
from hypothesis import given

import boardrace
from boardrace import IllegalMove, SetupError
from boardrace.rl import GymnasiumEnv, GymnasiumVectorEnv
from tests.simulation.test_coverage import Encore
from tests.support import DATA, EVERY_PRESET, LUDO, RACE, SNAKES, shared_tables, walk
from tests.toy import Toy


def pair(rules, count=2, **options):
    singles = SyncVectorEnv([partial(GymnasiumEnv, rules, **options)] * count)
    return GymnasiumVectorEnv(rules, count, **options), singles


def assert_alike(ours, theirs):
    *arrays, info = ours
    *their_arrays, their_info = theirs
    for mine, its in zip(arrays, their_arrays, strict=True):
        np.testing.assert_array_equal(mine, its, strict=True)
    for key in ("action_mask", "seat"):
        np.testing.assert_array_equal(info[key], their_info[key], strict=True)
    assert (info["illegal"] == their_info.get("_illegal", False)).all()


def play_both(envs, singles, seed, steps, state=None):
    """Some actions are masked, or no actions at all. It gives the rewards of the ended episodes."""
    rng, ends = np.random.default_rng(seed), []
    options = None if state is None else {"state": state}
    ours = envs.reset(seed=seed, options=options)
    assert_alike(ours, singles.reset(seed=seed, options=options))
    for _ in range(steps):
        masks = ours[-1]["action_mask"]
        actions = (masks * rng.random(masks.shape)).argmax(axis=1)
        if rng.random() < 0.05:
            actions[0] = rng.integers(-1, masks.shape[1] + 1)
        assert_alike(ours := envs.step(actions), singles.step(actions))
        ends += ours[1][ours[2]].tolist()
    assert envs.game_states == singles.get_attr("game_state")
    return ends


def assert_plays_as_single_environments(rules, players, seed, steps=60):
    rng = random.Random(seed)
    options = {
        "players": players,
        "bots": rng.choices(["random", "random", "greedy"], k=players - 1),
        "max_rolls": rng.choice([60, 10_000]),
        "skip_forced": rules.pieces > 1 and rng.random() < 0.3,
        "memory": rng.random() < 0.8,
    }
    states = [step.before for step in walk(rules, players, seed) if not step.before.winners]
    envs, singles = pair(rules, **options)
    for state in (None, rng.choice(states)):
        try:
            singles.reset(seed=seed, options={"state": state})
        except SetupError:  # The learner never gets a move.
            with pytest.raises(SetupError, match="before a learner has a move"):
                envs.reset(seed=seed, options={"state": state})
        else:
            play_both(envs, singles, seed, steps // 2, state)


@given(shared_tables(SNAKES, LUDO, RACE))
def test_any_config_plays_as_single_environments_do(table):
    assert_plays_as_single_environments(*table)


@pytest.mark.parametrize("preset", EVERY_PRESET)
def test_so_does_every_preset(preset):
    rules = boardrace.load(preset)
    assert_plays_as_single_environments(rules, min(4, rules.players[-1]), 1)


def test_wins_and_losses_are_rewarded_and_the_next_step_deals_again():
    assert {*play_both(*pair({"game": LUDO, "pieces": 1}, 4), 1, 150)} == {-1, 1}


@pytest.mark.parametrize("board", ["game-of-the-goose", DATA / "boards/stuck/head-on.toml"])
def test_draws_end_an_episode_at_the_same_step(board):
    assert 0 in play_both(*pair(board, 4, memory=True), 2, 150)


def test_a_state_with_other_seats_starts_the_first_episodes():
    rules = boardrace.load("ludo-quick")
    assert play_both(*pair(rules, players=2), 1, 150, rules.start(seats=(0, 1)))


def test_some_games_can_be_reset_and_each_can_have_its_own_seed():
    envs, singles = pair(LUDO, 3)
    play_both(envs, singles, 1, 10)
    seeds, marks = [7, None, None], np.array([True, False, True])
    ours, theirs = (e.reset(seed=seeds, options={"reset_mask": marks}) for e in (envs, singles))
    assert (ours[0] == theirs[0]).all()
    actions = envs.action_masks().argmax(axis=1)
    assert_alike(envs.step(actions), singles.step(actions))


def test_what_a_step_gave_is_not_changed_by_the_next():
    envs = GymnasiumVectorEnv(LUDO, 8)
    seen, info = envs.reset(seed=1)
    before = seen.copy(), info["action_mask"].copy()
    envs.step(info["action_mask"].argmax(axis=1))
    assert (seen == before[0]).all()
    assert (info["action_mask"] == before[1]).all()
    assert seen in envs.observation_space


def test_each_game_is_rendered():
    envs, singles = pair(LUDO, render_mode="ansi")
    play_both(envs, singles, 1, 5)
    assert envs.render() == singles.render()


@pytest.mark.parametrize(
    ("rules", "options", "cause"),
    [
        ({"game": LUDO, "house_rules": [Encore()]}, {}, "'encore' does more than steer"),
        (LUDO, {"bots": "expert"}, "only the bots random and greedy. Use GymnasiumEnv"),
        (Toy(), {}, "Toy"),
        (LUDO, {"num_envs": 100_001}, "num_envs"),
        (LUDO, {"memory": "yes"}, "memory"),
    ],
)
def test_what_it_cannot_play_is_refused_with_the_cause(rules, options, cause):
    with pytest.raises(SetupError, match=cause):
        GymnasiumVectorEnv(rules, **{"num_envs": 2} | options)


@pytest.mark.parametrize("actions", [[0], [0.0, 1.0], 0, [[0], [1]], ["0", "1"], [True, False]])
def test_actions_of_the_wrong_shape_are_refused(actions):
    envs = GymnasiumVectorEnv(LUDO, 2)
    with pytest.raises(IllegalMove, match="Call reset"):
        envs.step([0, 0])
    envs.reset(seed=1)
    with pytest.raises(IllegalMove, match="a whole number for each of 2 games"):
        envs.step(actions)
    assert envs.step([2**32, -(2**32)])[-1]["illegal"].all()


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda envs: pickle.loads(pickle.dumps(envs))])
def test_a_copy_plays_on_by_itself(copied):
    envs, singles = pair("ludo-quick", 3, players=2, bots="greedy")
    play_both(envs, singles, seed=1, steps=20)
    masks, twin = envs.action_masks(), copied(envs)
    envs.reset(seed=2)
    del envs
    for _ in range(150):
        actions = masks.argmax(axis=1)
        assert_alike(twin.step(actions), singles.step(actions))
        masks = twin.action_masks()
    assert twin.game_states == singles.get_attr("game_state")


@pytest.mark.parametrize("seeds", [[5, 6], range(5, 7), np.arange(5, 7)])
def test_each_game_may_be_given_its_seed(seeds):
    envs = GymnasiumVectorEnv(LUDO, 2)
    seen, _ = envs.reset(seed=5)
    assert envs.np_random_seed == 5
    np.testing.assert_array_equal(envs.reset(seed=seeds)[0], seen)
