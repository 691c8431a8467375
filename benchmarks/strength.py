"""How often the Ludo bots win, with seats rotated, on seeds that they were not tuned on.

Name presets as arguments to play only their matches.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec

import boardrace
from boardrace.games.ludo import expert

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


def seconds_a_choice(preset):
    spent = []

    def timed(*args):
        started = time.process_time()
        move = expert(*args)
        spent.append(time.process_time() - started)
        return move

    boardrace.simulate(boardrace.load(preset), 4, games=10, seed=SEED, bots=timed)
    return sum(spent) / len(spent)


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


def main(presets):
    known = list(dict.fromkeys(preset for preset, *_ in MATCHES))
    if unknown := [preset for preset in presets if preset not in known]:
        sys.exit(f"There is no match for {unknown[0]}. Choose from {', '.join(known)}.")
    with ProcessPoolExecutor() as pool:
        for preset in presets or known:
            print(f"{preset}: expert takes {seconds_a_choice(preset) * 1000:.2f} ms a choice")
            for match in MATCHES:
                if match[0] == preset:
                    print(play(pool, *match), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
