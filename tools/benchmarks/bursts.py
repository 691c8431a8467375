"""Engines take turns in short bursts, so that a busy machine slows them all alike.

An engine is a function that is given a source of random numbers, and says how much it played.
"""

import os
import random
import statistics
import time

ROUNDS = 15
BURST = 0.25


def keep_to_one_core():
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


def burst(engine, rand):
    played, started = 0, time.perf_counter()
    while (spent := time.perf_counter() - started) < BURST:
        played += engine(rand)
    return played / spent


def compare(engines, ratios, unit="rolls"):
    """Print each engine's speed, and for each `(ours, theirs, target)` the median of the rounds."""
    rand = random.Random(1).random
    for engine in engines.values():
        for _ in range(8):
            burst(engine, rand)  # Compiles, and fills the tables.
    rounds = [{name: burst(each, rand) for name, each in engines.items()} for _ in range(ROUNDS)]
    for name in engines:
        print(f"{name:<36}{statistics.median(rates[name] for rates in rounds):>14,.0f} {unit}/s")
    for ours, theirs, target in ratios:
        each = [rates[ours] / rates[theirs] for rates in rounds]
        ratio, (low, _, high) = statistics.median(each), statistics.quantiles(each)
        verdict = f", target {target}x {'met' if ratio >= target else 'MISSED'}" if target else ""
        print(f"{ours} / {theirs}: {ratio:.2f}x (quartiles {low:.2f} to {high:.2f}){verdict}")
