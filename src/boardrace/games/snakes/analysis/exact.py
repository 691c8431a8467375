"""The expected turns as a fraction, by removing the chain's nodes one at a time."""

import heapq
from collections import defaultdict
from fractions import Fraction

from boardrace.core.errors import LimitError
from boardrace.games.snakes.analysis.chain import Chain

MOST_SQUARES = 1000
# Counted in operations weighed by the size of their numbers, so a refusal is the same everywhere.
_MOST_WORK = 2_500_000
_TURNS = -1


def expected_turns(chain: Chain) -> Fraction:
    # Row n says: turns from n = row[_TURNS] + the sum of row[m] times the turns from m.
    rows: dict[int, defaultdict[int, Fraction]] = {}
    users: defaultdict[int, set[int]] = defaultdict(set)
    for number, steps in enumerate(chain.graph.values()):
        row = rows[number] = defaultdict(Fraction)
        for step, chance in zip(steps, chain.chances, strict=True):
            row[_TURNS] += chance * step.ends_turn
            if step.to:
                row[chain.index[step.to]] += chance
                users[chain.index[step.to]].add(number)

    def cost(number: int) -> int:
        return len(rows[number]) * len(users[number])

    work = 0.0
    waiting = [(cost(number), number) for number in rows if number]
    heapq.heapify(waiting)
    while waiting:
        listed, number = heapq.heappop(waiting)
        if listed < cost(number):  # The cheapest first keeps the rows short.
            heapq.heappush(waiting, (cost(number), number))
            continue
        row = rows.pop(number)
        leaves = 1 - row.pop(number, Fraction(0))
        above = users.pop(number) - {number}
        for target in row:
            users[target].discard(number)
            users[target] |= above
        for user in above:
            share = rows[user].pop(number) / leaves
            for target, chance in row.items():
                rows[user][target] += share * chance
            work += len(row) * (1 + share.denominator.bit_length() / 500) ** 1.6
            if work > _MOST_WORK:
                raise LimitError(
                    "The exact fraction for this game is past the limit of work. "
                    "Use fewer squares, jumps or faces, or the decimal figure."
                )
    return rows[0][_TURNS] / (1 - rows[0][0])
