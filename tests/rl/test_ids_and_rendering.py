import subprocess
import sys
from functools import partial

import gymnasium
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test

import boardrace
from boardrace.games.ludo import plugin
from boardrace.rl import GymnasiumEnv, PettingZooEnv


@pytest.mark.parametrize("preset", plugin.presets)
def test_each_preset_has_an_id_whose_spec_survives_json(preset):
    stored = gymnasium.make(f"boardrace/{preset}-v0", bots="greedy", seat=1).spec.to_json()
    made = gymnasium.make(EnvSpec.from_json(stored))
    direct = GymnasiumEnv(boardrace.load(preset), bots="greedy", seat=1)
    assert list(made.reset(seed=1)[0]) == list(direct.reset(seed=1)[0])
    assert made.unwrapped.game_state == direct.game_state


def test_a_config_as_plain_data_survives_json():
    config = boardrace.to_config(boardrace.load({"game": "ludo", "board": {"pieces": 2}}))
    stored = gymnasium.make("boardrace/ludo-v0", rules=config).spec.to_json()
    assert gymnasium.make(EnvSpec.from_json(stored)).action_space.n == 2


def test_gymnasium_can_import_the_ids_itself():
    code = "import gymnasium; print(gymnasium.make('boardrace.rl:boardrace/ludo-v0').action_space)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "Discrete(4)\n"


@pytest.mark.parametrize("kind", [GymnasiumEnv, PettingZooEnv])
@pytest.mark.parametrize("preset", ["ludo", "royal-game-of-ur"])
def test_frames_are_pixels_of_one_size_that_show_the_move(kind, preset):
    env = kind(preset, render_mode="rgb_array")
    env.reset(seed=1)
    before = env.render()
    env.step(env._episode.mask(env.game_state.player).argmax())
    after = env.render()
    assert (before.dtype, before.ndim, before.shape[2], max(before.shape)) == ("uint8", 3, 3, 512)
    assert before.shape == after.shape
    assert (before != after).any()


def test_an_id_makes_a_vector_of_environments():
    envs = gymnasium.make_vec("boardrace/ludo-v0", 2, skip_forced=True, max_rolls=40)
    _, info = envs.reset(seed=1)
    for _ in range(30):
        assert (info["action_mask"].sum(axis=1) > 1).all()
        *_, info = envs.step(info["action_mask"].argmax(axis=1))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_libraries_own_checks_pass():
    render_test(partial(PettingZooEnv, "ludo"))
    api_test(PettingZooEnv("ludo", skip_forced=True, max_rolls=60), num_cycles=100)
    check_env(gymnasium.make("boardrace/ludo-v0", skip_forced=True).unwrapped)


@pytest.mark.parametrize("kind", [GymnasiumEnv, PettingZooEnv])
def test_human_mode_prints_what_ansi_returns(kind, capsys):
    human, ansi = kind("ludo", render_mode="human"), kind("ludo", render_mode="ansi")
    for call in (lambda env: env.reset(seed=1), lambda env: env.step(0), kind.render):
        call(human)
        call(ansi)
        assert capsys.readouterr().out == ansi.render() + "\n"
    assert human.render() is None
