"""Finds the weights of the `expert` bot, and prints them for games/ludo/bots.py.

A learner picks moves by a softmax over the weighted features, and improves by natural policy
gradient. A logistic critic takes some of the dice's noise out of each game's result. Its games use
seeds from 10**9 up, and never ludo-king-engine, so `strength.py` measures on unseen ground.
"""

import random

import numpy as np

import boardrace
from boardrace.games.ludo import greedy
from boardrace.games.ludo.features import Features, features

ROUNDS = 60
LAMBDA = 0.85
FIRST_SEED = 10**9
# A preset, the players, the opponent (None plays at random), and the games in each round.
TABLES = [
    ("ludo", 4, None, 700),
    ("ludo", 4, greedy, 200),
    ("ludo-stars", 2, greedy, 500),
    ("ludo-teams", 4, greedy, 100),
]
START = {"progress": 8, "out_of_base": 3, "progress_in_danger": -8, "their_progress": -8}


def play(rules, players, opponent, weights, seed):
    """The learner's decisions as (options, chances, choice), and whether it won."""
    rng, state, seat, decisions = random.Random(seed), rules.start(players), seed % players, []
    while not state.winners:
        moves = rules.legal_moves(state, rng.randint(1, 6))
        if state.player != seat:
            move = opponent(rules, state, moves, rng) if opponent else rng.choice(moves)
        elif len(moves := list({move.start: move for move in moves}.values())) == 1:
            move = moves[0]
        else:
            options = np.array([features(rules, rules.apply(state, m), seat) for m in moves])
            scores = options @ weights
            chances = np.exp(scores - scores.max())
            chances /= chances.sum()
            (choice,) = rng.choices(range(len(moves)), chances)
            decisions.append((options, chances, choice))
            move = moves[choice]
        state = rules.apply(state, move)
    return decisions, float(seat in state.winners)


def fit_critic(games):
    seen = np.array([[*options[choice], 1] for game, _ in games for options, _, choice in game])
    won = np.array([won for game, won in games for _ in game])
    fit = np.zeros(seen.shape[1])
    for _ in range(6):
        guess = 1 / (1 + np.exp(-seen @ fit))
        curve = (seen.T * (guess * (1 - guess))) @ seen + np.eye(len(fit))
        fit += np.linalg.solve(curve, seen.T @ (won - guess) - fit)
    return lambda options: 1 / (1 + np.exp(-options @ fit[:-1] - fit[-1]))


def lessons(games):
    """For each decision: how the choice differed from the usual one, and how much better it did."""
    critic = fit_critic(games)
    for decisions, outlook in games:
        for options, chances, choice in reversed(decisions):
            values = critic(options)
            yield options[choice] - chances @ options, outlook - chances @ values
            outlook = LAMBDA * outlook + (1 - LAMBDA) * values[choice]


def main():
    weights = np.array([START.get(name, 0.0) for name in Features._fields], float)
    seed, recent = FIRST_SEED, []
    for number in range(ROUNDS):
        learnt, rates = [], []
        for preset, players, opponent, count in TABLES:
            rules = boardrace.load(preset)
            games = [play(rules, players, opponent, weights, seed + at) for at in range(count)]
            seed += count
            learnt += lessons(games)
            rates.append(f"{np.mean([won for _, won in games]):.1%}")
        differences, gains = map(np.array, zip(*learnt, strict=True))
        fisher = differences.T @ differences / len(gains)
        damped = fisher + 0.01 * np.diag(fisher.diagonal()) + 1e-7 * np.eye(len(weights))
        step = np.linalg.solve(damped, differences.T @ gains / len(gains))
        size = 0.3 - 0.2 * number / ROUNDS
        weights = weights + step * size / np.sqrt(step @ fisher @ step)
        recent = [*recent[-9:], weights]
        print(f"# round {number + 1}: won {', '.join(rates)}", flush=True)
    final = np.mean(recent, axis=0)
    print(Features(*np.round(final / abs(final).max(), 4).tolist()))


if __name__ == "__main__":
    main()
