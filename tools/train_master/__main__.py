"""Train the networks: `python -m tools.train_master [NAME[=BATCHES] ...]`. It needs Numba."""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from boardrace.games.ludo import trained
from boardrace.games.ludo.trained.judge import TRAINED
from boardrace.games.ludo.trained.network import HIDDEN, SCALE
from tools.train_master.game import PIECES, game_for
from tools.train_master.learning import net_for, seed, train_batch

BATCHES = {"two-pieces-2": 400, "ludo-2": 1500, "ludo-stars-2": 300, "ludo-4": 3000}
FIRST_RATE, LAST_RATE = 0.03, 0.002
FIRST_TRACE, LAST_TRACE = 0.95, 0.7
RESUME_FROM = 0.6  # How far along the schedule a resumed run begins.
SEED = 1


def train(name, batches, path, resume, threads):
    game, started = game_for(*TRAINED[name]), time.process_time()
    if resume:
        weights = np.fromfile(path, "<i2").reshape(game.size + game.players, HIDDEN) / SCALE
    else:
        weights = np.random.default_rng(SEED).normal(0, 0.02, (game.size + game.players, HIDDEN))
        weights[game.size :] *= 10
    weights, begun = weights.astype(np.float32), RESUME_FROM if resume else 0.0
    queue = iter(range(1, batches + 1))

    def work(thread):
        # Threads share the weights without a lock. A lost update is only a little more noise.
        net = net_for(weights)
        position = np.zeros(PIECES + 2 * game.players * game.pieces, np.int64)  # A won game.
        seed(SEED + thread + resume * threads)
        for batch in queue:
            done = begun + (1 - begun) * batch / batches
            rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * done
            trace = FIRST_TRACE + (LAST_TRACE - FIRST_TRACE) * done
            error = train_batch(game, net, position, rate, trace)
            if batch % 100 == 0:
                save(weights, path)
                spent = time.process_time() - started
                print(f"{name}: batch {batch}, error {error**0.5:.4f}, {spent:.0f} s", flush=True)

    with ThreadPoolExecutor(threads) as pool:
        try:
            list(pool.map(work, range(threads)))
        finally:
            list(queue)  # After Ctrl-C, this leaves the threads nothing more to do.
    save(weights, path)


def save(weights, path):
    whole = np.rint(weights * SCALE)
    if not np.abs(whole).max() < 2**15:
        raise SystemExit(f"Training diverged: the weights of {path.stem} do not fit in 16 bits.")
    path.write_bytes(whole.astype("<i2").tobytes())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("networks", nargs="*", default=list(BATCHES), help=", ".join(BATCHES))
    parser.add_argument("--into", type=Path, default=Path(trained.__file__).parent)
    parser.add_argument("--resume", action="store_true", help="improve the weights that are there")
    parser.add_argument("--threads", type=int, default=1, help="only 1 gives repeatable weights")
    arguments = parser.parse_args()
    for network in arguments.networks:
        name, _, batches = network.partition("=")
        if name not in BATCHES:
            parser.error(f"There is no network {name}. Choose from {', '.join(BATCHES)}.")
        path = arguments.into / f"{name}.bin"
        train(name, int(batches or BATCHES[name]), path, arguments.resume, arguments.threads)


if __name__ == "__main__":
    main()
