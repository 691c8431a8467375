"""How well `evaluate` foretells the winner of a game of Ludo.

Every player's chance is noted before every tenth roll, and set beside what happened. Chances from
one game are not independent, so the intervals are taken over games.
"""

import argparse
import math
import random

import boardrace
from boardrace.bots import bots_for

SEED, BANDS = 2026, 10


def forecasts(rules, players, bot, number):
    """One game's chances, each with whether that player won."""
    game, rng = boardrace.Game(rules, players, seed=SEED + number), random.Random(number)
    noted, rolls = [], 0
    while not game.state.winners:
        if rolls % 10 == 0:
            noted += [(rules.evaluate(game.state, player), player) for player in range(players)]
        game.roll()
        moves = game.legal_moves
        game.play(bot(rules, game.state, moves, rng) if len(moves) > 1 else moves[0])
        rolls += 1
    return [(chance, player in game.state.winners) for chance, player in noted]


def report(games, players):
    for band in range(BANDS):
        by_game = [
            [(chance, won) for chance, won in game if min(int(chance * BANDS), BANDS - 1) == band]
            for game in games
        ]
        if noted := [pair for game in by_game for pair in game]:
            said, won = (sum(column) / len(noted) for column in zip(*noted, strict=True))
            spread = math.hypot(*(sum(wins - won for _, wins in game) for game in by_game))
            margin = 1.96 * spread / len(noted)
            print(f"Said {said:.1%}, won {won:.1%} ± {margin:.1%}, of {len(noted):,} chances")
    noted = [pair for game in games for pair in game]
    brier = sum((chance - won) ** 2 for chance, won in noted) / len(noted)
    print(f"Brier score {brier:.4f}; equal chances score {(players - 1) / players**2:.4f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("preset", nargs="?", default="ludo")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--bot", default="expert", help="plays every seat")
    parser.add_argument("--games", type=int, default=1000)
    options = parser.parse_args()
    rules, players = boardrace.load(options.preset), options.players
    bot = bots_for(rules)[options.bot]
    report([forecasts(rules, players, bot, number) for number in range(options.games)], players)


if __name__ == "__main__":
    main()
