"""Trains a small Ludo agent by policy gradient, and shows it beating `random`.

The agent has one weight for each of five facts about a move, which the observation gives for
every piece. It starts knowing nothing, and learns only from wins and losses. It plays a thousand
games at once, which takes the `rl` and `fast` extras.
"""

import numpy as np

from boardrace.rl import GymnasiumVectorEnv

FACTS = ["goes far", "enters", "captures", "reaches the column", "reaches home"]
GAMES, PIECES, ROUNDS = 1000, 4, 6


def play(envs, weights, rng):
    """For each game, whether the agent won, and the direction that makes its choices likelier."""
    seen, info = envs.reset()
    won, directions = np.zeros(GAMES), np.zeros((GAMES, len(FACTS)))
    playing = np.ones(GAMES, bool)  # A game that ends is dealt again, but only its first counts.
    while playing.any():
        facts = seen[:, 4 : 4 + 6 * PIECES].reshape(GAMES, PIECES, 6)[:, :, 1:]
        appeal = np.where(info["action_mask"], facts @ weights, -100)
        chances = np.exp(appeal) / np.exp(appeal).sum(axis=1, keepdims=True)
        actions = (appeal + rng.gumbel(size=appeal.shape)).argmax(axis=1)  # A draw by `chances`.
        usual = (chances[:, :, None] * facts).sum(axis=1)
        directions[playing] += (facts[np.arange(GAMES), actions] - usual)[playing]
        seen, rewards, ended, truncated, info = envs.step(actions)
        won[playing] = rewards[playing] > 0
        playing &= ~(ended | truncated)
    return won, directions


def train(envs, rng):
    weights = np.zeros(len(FACTS))
    for _ in range(ROUNDS):
        won, directions = play(envs, weights, rng)
        # Regressing wins on directions gives the natural gradient.
        curve = directions.T @ directions + 10 * np.eye(len(FACTS))
        weights += 6 * np.linalg.solve(curve, directions.T @ (won - won.mean()))
    return weights


def main():
    envs = GymnasiumVectorEnv("ludo", GAMES, players=2, skip_forced=True)
    rng = np.random.default_rng(1)
    envs.reset(seed=1)
    weights = train(envs, rng)
    print("Learnt:", ", ".join(f"{f} {w:+.1f}" for f, w in zip(FACTS, weights, strict=True)))
    won, _ = play(envs, 10 * weights, rng)
    print(f"It wins {won.mean():.0%} of {GAMES} new games against random.")


if __name__ == "__main__":
    main()
