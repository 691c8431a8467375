"""How often the bots win, with seats rotated, on seeds that they were not tuned on.

Name presets as arguments to play only their matches. `--help` lists the other options.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec

import boardrace
from boardrace.bots import bots_for

SEED = 2026
# A preset, the bots, the games, and the share that the first bot should win.
MATCHES = [
    ("ludo", ["expert", "random", "random", "random"], 20_000, 0.70),
    ("ludo", ["greedy", "random", "random", "random"], 4_000, None),
    ("ludo", ["expert", "greedy", "greedy", "greedy"], 4_000, None),
    ("ludo", ["monte-carlo", "random", "random", "random"], 100, None),
    ("ludo-stars", ["expert", "probabilistic"], 4_000, 0.55),
    # If the adapter misled their bot, it would show here.
    ("ludo-stars", ["probabilistic", "random"], 2_000, None),
    ("ludo", ["master", "expert"], 4_000, 0.54),
    ("ludo-stars", ["master", "expert"], 4_000, 0.54),
    ("ludo", ["master", "random", "random", "random"], 4_000, 0.75),
]
FAMILY = {
    "ludo-german": 1_000,
    "ludo-danish": 1_000,
    "ludo-indian": 1_000,
    "ludo-rush": 2_000,
    "ludo-two-dice": 500,
    "parchis": 1_000,
    "parcheesi": 400,
}
for name, count in FAMILY.items():
    MATCHES += [(name, ["expert", "greedy"], count, 0.5), (name, ["greedy", "random"], 400, 0.5)]
for name in ("royal-game-of-ur", "yut-nori", "pachisi"):
    MATCHES += [(name, ["expert", "random"], 400, 0.85), (name, ["expert", "greedy"], 400, None)]


def timing(preset, name, players):
    rules, spent = boardrace.load(preset), []
    bot = bots_for(rules)[name]

    def timed(*args):
        started = time.process_time()
        move = bot(*args)
        spent.append((time.process_time() - started) * 1000)
        return move

    boardrace.simulate(rules, players, games=10, seed=SEED, bots=timed)
    return (
        f"{preset}, {players} players: {name} takes {sum(spent) / len(spent):.2f} ms a choice, "
        f"{spent[0]:.1f} ms for the first, and at most {max(spent[1:]):.1f} ms after that"
    )


def play(pool, preset, names, games, target):
    title = f"{preset}: {names[0]} against {', '.join(names[1:])}"
    bots = names
    if "probabilistic" in names:
        if not find_spec("ludo_engine"):
            return f"{title}: skipped, as ludo-king-engine is not installed"
        from peer_bot import probabilistic

        bots = [probabilistic if name == "probabilistic" else name for name in names]
    rules = boardrace.load(preset)
    result = boardrace.simulate(
        rules, games=games, seed=SEED, bots=bots, rotate=True, executor=pool
    )
    rate, (low, high) = result.win_rates[0], result.intervals[0]
    verdict = f", target {target:.0%} {'met' if rate >= target else 'MISSED'}" if target else ""
    return f"{title}: {rate:.1%} of {games:,} (95%: {low:.1%} to {high:.1%}){verdict}"


def main():
    known = list(dict.fromkeys(preset for preset, *_ in MATCHES))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", default=known)
    parser.add_argument("--bot", choices=sorted({names[0] for _, names, *_ in MATCHES}))
    parser.add_argument("--games", type=int, help="for each match, in place of its own number")
    options = parser.parse_args()
    if unknown := [preset for preset in options.presets if preset not in known]:
        parser.error(f"There is no match for {unknown[0]}. Choose from {', '.join(known)}.")
    with ProcessPoolExecutor() as pool:
        for preset in options.presets:
            print(timing(preset, "expert", 2 if preset == "royal-game-of-ur" else 4))
            for name, bots, games, target in MATCHES:
                if name == preset and options.bot in (None, bots[0]):
                    if bots[0] == "master":
                        print(timing(preset, "master", len(bots)))
                    print(play(pool, preset, bots, options.games or games, target), flush=True)


if __name__ == "__main__":
    main()
