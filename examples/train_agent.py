"""Trains a small Ludo agent by policy gradient, and shows it beating `random`.

The agent has one weight for each of five facts about a move, which the observation gives for
every piece. It starts knowing nothing, and learns only from wins and losses.
"""

import numpy as np

import boardrace
from boardrace.rl import GymnasiumEnv

FACTS = ["goes far", "enters", "captures", "reaches the column", "reaches home"]
ROUNDS, GAMES_A_ROUND, TEST_GAMES = 4, 60, 200


def play(env, weights, rng):
    """Whether the agent won, and the direction that would make its choices likelier."""
    (seen, info), direction, done = env.reset(), np.zeros(len(FACTS)), False
    while not done:
        legal = np.flatnonzero(info["action_mask"])
        action = legal[0]
        if len(legal) > 1:
            facts = seen[4 : 4 + 6 * env.action_space.n].reshape(-1, 6)[legal, 1:]
            chances = np.exp(facts @ weights)
            chances /= chances.sum()
            choice = rng.choice(len(legal), p=chances)
            direction += facts[choice] - chances @ facts
            action = legal[choice]
        seen, reward, ended, truncated, info = env.step(action)
        done = ended or truncated
    return reward > 0, direction


def train(env, rng):
    weights = np.zeros(len(FACTS))
    for _ in range(ROUNDS):
        games = [play(env, weights, rng) for _ in range(GAMES_A_ROUND)]
        won, directions = (np.array(column, float) for column in zip(*games, strict=True))
        # Regressing wins on directions gives the natural gradient.
        curve = directions.T @ directions + 10 * np.eye(len(FACTS))
        weights += 6 * np.linalg.solve(curve, directions.T @ (won - won.mean()))
    return weights


def main():
    env, rng = GymnasiumEnv(boardrace.load("ludo"), players=2), np.random.default_rng(1)
    env.reset(seed=1)
    weights = train(env, rng)
    print("Learnt:", ", ".join(f"{f} {w:+.1f}" for f, w in zip(FACTS, weights, strict=True)))
    env.reset(seed=2)
    wins = sum(play(env, 10 * weights, rng)[0] for _ in range(TEST_GAMES))
    print(f"It wins {wins / TEST_GAMES:.0%} of {TEST_GAMES} new games against random.")


if __name__ == "__main__":
    main()
