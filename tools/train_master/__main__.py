"""Train the networks: `python -m tools.train_master [NAME[=BATCHES] ...]`. It needs Numba."""

import argparse
import time
from pathlib import Path

import numpy as np

from boardrace.games.ludo import trained
from boardrace.games.ludo.trained.catalogue import TRAINED
from boardrace.games.ludo.trained.network import HIDDEN, SCALE
from tools.train_master.game import PIECES, game_for
from tools.train_master.learning import net_for, seed, train_batch

BATCHES = {
    "two-pieces-2": 1500,
    "ludo-2": 2000,
    "ludo-stars-2": 2000,
    "ludo-4": 1000,
    "ludo-3": 600,
}
FIRST_RATE, LAST_RATE = 0.03, 0.002
FIRST_TRACE, LAST_TRACE = 0.95, 0.7
SEED = 1


def train(name, batches, folder):
    game, started = game_for(*TRAINED[name]), time.process_time()
    weights = np.random.default_rng(SEED).normal(0, 0.02, (game.size + game.players, HIDDEN))
    weights[game.size :] *= 10
    net = net_for(weights.astype(np.float32))
    position = np.zeros(PIECES + 2 * game.players * game.pieces, np.int64)  # A game that is won.
    seed(SEED)
    for batch in range(1, batches + 1):
        done = batch / batches
        rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * done
        trace = FIRST_TRACE + (LAST_TRACE - FIRST_TRACE) * done
        error = train_batch(game, net, position, rate, trace)
        if batch % 100 == 0 or batch == batches:
            save(net.weights, folder / f"{name}.bin")
            spent = time.process_time() - started
            print(f"{name}: batch {batch}, error {error**0.5:.4f}, {spent:.0f} s", flush=True)


def save(weights, path):
    whole = np.rint(weights * SCALE)
    if not np.abs(whole).max() < 2**15:
        raise SystemExit(f"Training diverged: the weights of {path.stem} do not fit in 16 bits.")
    path.write_bytes(whole.astype("<i2").tobytes())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("networks", nargs="*", default=list(BATCHES), help=", ".join(BATCHES))
    parser.add_argument("--into", type=Path, default=Path(trained.__file__).parent)
    arguments = parser.parse_args()
    for network in arguments.networks:
        name, _, batches = network.partition("=")
        if name not in BATCHES:
            parser.error(f"There is no network {name}. Choose from {', '.join(BATCHES)}.")
        train(name, int(batches or BATCHES[name]), arguments.into)


if __name__ == "__main__":
    main()
