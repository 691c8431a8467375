import pytest

import boardrace
from boardrace.rl import GymnasiumEnv, PettingZooEnv

RULES = boardrace.load("ludo-quick")


@pytest.mark.parametrize("bots", ["random", []])
def test_a_learner_races_alone_to_the_win(bots):
    env, done = GymnasiumEnv(RULES, 1, bots=bots), False
    env.reset(seed=1)
    while not done:
        _, reward, done, truncated, _ = env.step(env.action_masks().argmax())
        assert not truncated
    assert reward == 1


def test_one_agent_races_alone_to_the_win():
    env = PettingZooEnv(RULES, 1)
    env.reset(seed=1)
    for _ in env.agent_iter():
        seen, reward, done, _, _ = env.last()
        env.step(None if done else seen["action_mask"].argmax())
    assert (reward, done) == (1, True)
