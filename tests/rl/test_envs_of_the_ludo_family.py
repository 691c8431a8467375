import random

import pytest
from gymnasium.utils.env_checker import check_env

import boardrace
from boardrace.rl import GymnasiumEnv, PettingZooEnv

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
# How many ways each preset has to spend a roll.
WAYS = {
    "ludo-german": 1,
    "ludo-danish": 1,
    "ludo-indian": 1,
    "ludo-rush": 1,
    "ludo-two-dice": 1 + 6,
    "parchis": 1 + 3,
    "parcheesi": 1 + 8 + 2,
}


@pytest.mark.parametrize("preset", WAYS)
def test_a_preset_plays_to_its_rewards(preset):
    rules, rng = boardrace.load(preset), random.Random(1)
    check_env(GymnasiumEnv(rules, bots="expert"), skip_render_check=True)
    env = PettingZooEnv(rules, 2)
    assert rules.actions == 4 * WAYS[preset]
    env.reset(seed=1)
    while not env.game_state.winners:
        seen = env.last()[0]
        assert env.observation_space("player_0").contains(seen)
        mask = seen["action_mask"]
        assert seen["observation"][4 : 4 + 6 * rules.actions : 6].tolist() == mask.tolist()
        env.step(rng.choice(mask.nonzero()[0].tolist()))
    assert sorted(env.rewards.values()) == [-1, 1]


def test_both_dice_are_seen_and_may_enter_together():
    rules = boardrace.load("parcheesi")
    state = rules.setup(((3, 0, 72, 72), (0, 0, 0, 0)))
    actions = [rules.action_of(move) for move in rules.legal_moves(state, (2, 3))]
    assert actions == [2 * 4, 3 * 4, 10 * 4 + 1]
    seen = rules.observe(state, 0, (2, 3))
    assert seen[-11:] == [2 / 12, 3 / 12, 0, 0, 0.5, 0.5, 0, 0, 0, 0, 0]
    assert rules.observe(state, 0, (3, 2)) == seen


def test_the_bottoms_of_doubles_are_seen_before_the_first_move():
    rules = boardrace.load("parcheesi")
    state = rules.setup(((3, 9, 72, 72), (0, 0, 0, 0)))
    assert rules.observe(state, 0, (2, 2))[-8:] == [0, 0.75, 0, 0, 0.75, 0, 0, 0]


def test_who_has_captured_and_a_piece_going_round_again_are_seen():
    rules = boardrace.load("ludo-indian")
    state = rules.setup(((-1, 0, 0, 0), (53, 0, 0, 0)))
    seen = rules.observe(state, 0, None)
    assert seen[28:32] == [0, 0, 0, 1]
    assert (seen[-2:], rules.observe(state, 1, None)[-2:]) == ([0, 1], [1, 0])


@pytest.mark.parametrize(("preset", "first"), [("ludo-german", 41), ("parchis", 65)])
def test_the_column_is_seen_where_it_starts(preset, first):
    rules = boardrace.load(preset)
    state = rules.setup(((first - 1, first + 1, 0, 0), (0, 0, 0, 0)))
    seen = rules.observe(state, 0, 1)
    pieces = seen[4 + 6 * rules.actions :]
    assert (pieces[2], pieces[6]) == (0, 1)
    assert (seen[4 + 4], seen[4 + 6 + 4]) == (1, 0)
