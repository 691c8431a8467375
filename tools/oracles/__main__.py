"""Play beside engines that others wrote, and fail on any difference without a known cause.

Each comparison is then repeated with one rule set wrongly, and must notice.
"""

import argparse
import random
import sys
from importlib import import_module

import boardrace
from tools.oracles.comparison import Disagreement, Tally

COMPARISONS = ("maedn", "parcheesi", "danish", "ur")


def attempt(comparison, config, rolls, seed):
    """What was compared, and the disagreement that stopped it, if one did."""
    tally = Tally()
    try:
        comparison.compare(boardrace.load(config), rolls, random.Random(seed), tally)
    except Disagreement as disagreement:
        return tally, disagreement
    return tally, None


def passes(comparison, rolls, seed):
    config = comparison.CONFIG
    print(f"{config['extends']} beside {comparison.engine()}", flush=True)
    tally, disagreement = attempt(comparison, config, rolls or comparison.ROLLS, seed)
    print("  " + ", ".join(f"{count:,} {what}" for what, count in tally.compared.items()))
    for cause, count in tally.explained.items():
        print(f"  {count:,} known differences: {cause}")
    if disagreement:
        print(f"FAILED. {disagreement}")
        return False
    print("  No unexplained difference")

    wrong = {**config, "rules": {**config.get("rules", {}), **comparison.WRONG}}
    tally, disagreement = attempt(comparison, wrong, comparison.ROLLS, seed)
    if not disagreement:
        print(f"FAILED. The wrong rule {comparison.WRONG} went unnoticed.")
        return False
    print(f"  The wrong rule {comparison.WRONG} is caught at roll {tally.compared['rolls']:,}")
    return True


def main():
    parser = argparse.ArgumentParser(prog="python -m tools.oracles", description=__doc__)
    parser.add_argument("--only", choices=COMPARISONS, help="run one comparison")
    parser.add_argument("--rolls", type=int, help="start no new game after this many rolls")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.rolls is not None and options.rolls < 1:
        parser.error("--rolls must be at least 1")
    names = [options.only] if options.only else COMPARISONS
    results = [
        passes(import_module(f"tools.oracles.{name}"), options.rolls, options.seed)
        for name in names
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
