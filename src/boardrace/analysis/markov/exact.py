"""The expected turns as a fraction, by Dixon's method.

The chain's equations are solved modulo a prime, which gives one digit of the answer in that base,
and then again for each further digit. Enough digits fix the fraction. No number grows on the way,
so the work can be foreseen before any of it is done.

Plain elimination is as fast on a small board. On 1,000 squares with long jumps, its rows fill with
numbers of thousands of digits, and it takes minutes where this takes seconds.
"""

import heapq
import math
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from graphlib import TopologicalSorter
from operator import mul
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from boardrace.analysis.markov.graph import Graph, Wholes
from boardrace.core.errors import LimitError

MOST_MULTIPLICATIONS = 20_000_000

_BITS = 521
_PRIME = 2**_BITS - 1


class _Removal(NamedTuple):
    """Taking one node out of the equations, in terms of the nodes that are left."""

    node: int
    inverse: int
    row: dict[int, int]
    shares: dict[int, int]
    """The multiples of earlier nodes' rows that were taken from this one."""


def expected_turns(graph: Graph, turn_lengths: Wholes) -> Fraction:
    """The turns expected from node 0.

    `turn_lengths` has, for each node, about the most steps in a turn that starts there, or 0 if
    none does. It only helps to foresee the work: a wrong guess gives the same fraction.
    """
    scale = math.lcm(*(chance.denominator for chance in graph.chances))
    ways = np.array([int(chance * scale) for chance in graph.chances], object)
    digits = math.ceil(2 * _depth(graph, turn_lengths) * math.log2(scale) / _BITS) + 2
    order = _plan(graph, digits)

    # Row n says: the sum of row[m] times the turns from m is owed[n].
    rows, owed = [], []
    for node, own in enumerate(graph.steps_from):
        row, counts = Counter({node: scale}), ways[graph.which_chance[own]].tolist()
        for target, count in zip(graph.targets[own].tolist(), counts, strict=True):
            row[target] -= count
        del row[graph.finish]
        rows.append(row)
        owed.append(sum(map(mul, counts, graph.turns[own].tolist())))

    removals = _remove(rows, order)
    answer, modulus = 0, 1
    while True:
        for _ in range(digits):
            digit = _solve(removals, owed)
            answer, modulus = answer + digit[0] * modulus, modulus * _PRIME
            owed = [(due - _dot(row, digit)) // _PRIME for due, row in zip(owed, rows, strict=True)]
        # A wrong fraction would fit a further digit only once in 10**156 times.
        found = _fraction(answer, modulus // _PRIME)
        if (found.denominator * answer - found.numerator) % modulus == 0:
            return found
        digits = max(1, modulus.bit_length() // _BITS // 4)


def _depth(graph: Graph, turn_lengths: Wholes) -> int:
    """About how many steps' chances multiply in the answer: the most on a way through its loops."""
    size, sources, targets = graph.finish, graph.sources, graph.targets
    steps = sparse.csr_array((np.ones(len(targets), bool), (sources, targets)), (size + 1,) * 2)
    count, loop_of = connected_components(steps, connection="strong")
    # A loop counts each of its nodes, but no more than the steps of the turns that start in it.
    in_turns = np.bincount(loop_of[:-1], turn_lengths, count)
    depths = np.minimum(np.bincount(loop_of), np.maximum(in_turns, 1)).tolist()
    after = sparse.csr_array(
        (np.ones(len(targets), bool), (loop_of[sources], loop_of[targets])), (count, count)
    )
    later = {loop: set(row) - {loop} for loop, row in enumerate(after.tolil().rows)}
    for loop in TopologicalSorter(later).static_order():
        depths[loop] += max((depths[other] for other in later[loop]), default=0)
    return int(depths[loop_of[0]])


def _plan(graph: Graph, digits: int) -> list[int]:
    """The order in which to remove the nodes. The cheapest first keeps the rows short."""
    size = graph.finish
    work = _spend(0, digits * graph.targets.size // 4)  # One factor of these is small.
    rows = [set(graph.targets[own].tolist()) - {size} for own in graph.steps_from]
    users: list[set[int]] = [set() for _ in rows]
    for node, row in enumerate(rows):
        for target in row:
            users[target].add(node)

    def cost(node: int) -> int:
        return (len(rows[node]) + 1) * len(users[node])

    order = []
    waiting = [(cost(node), node) for node in range(1, size)]
    heapq.heapify(waiting)
    while waiting:
        listed, node = heapq.heappop(waiting)
        if listed < cost(node):
            heapq.heappush(waiting, (cost(node), node))
            continue
        order.append(node)
        below, above = rows[node] - {node}, users[node] - {node}
        work = _spend(work, cost(node) + digits * (len(below) + len(above)))
        for target in below:
            users[target].discard(node)
            users[target] |= above
        for user in above:
            rows[user].discard(node)
            rows[user] |= below
    return [*order, 0]


def _spend(work: int, more: int) -> int:
    if work + more > MOST_MULTIPLICATIONS:
        raise LimitError(
            f"The exact fraction for this game is past the limit of {MOST_MULTIPLICATIONS:,} "
            "multiplications. Use fewer squares, jumps or faces, or the decimal figure."
        )
    return work + more


def _remove(rows: list[Counter[int]], order: list[int]) -> list[_Removal]:
    rank = {node: place for place, node in enumerate(order)}
    removals: list[_Removal] = []
    for place, node in enumerate(order):
        row, shares = dict(rows[node]), {}
        earlier = sorted(rank[other] for other in row if rank[other] < place)
        while earlier:
            gone = removals[heapq.heappop(earlier)]
            share = shares[gone.node] = row.pop(gone.node) * gone.inverse % _PRIME
            for other, value in gone.row.items():
                if other not in row and rank[other] < place:
                    heapq.heappush(earlier, rank[other])
                row[other] = row.get(other, 0) - share * value
        inverse = pow(row.pop(node), -1, _PRIME)
        row = {other: value % _PRIME for other, value in row.items()}
        removals.append(_Removal(node, inverse, row, shares))
    return removals


def _solve(removals: list[_Removal], owed: list[int]) -> list[int]:
    found = list(owed)
    for node, _, _, shares in removals:
        found[node] = (found[node] - _dot(shares, found)) % _PRIME
    for node, inverse, row, _ in reversed(removals):
        found[node] = (found[node] - _dot(row, found)) * inverse % _PRIME
    return found


def _dot(row: Mapping[int, int], values: list[int]) -> int:
    return int(sum(map(mul, row.values(), map(values.__getitem__, row))))


def _fraction(residue: int, modulus: int) -> Fraction:
    """The one small fraction that leaves this residue, by Euclid's algorithm."""
    earlier, numerator, earlier_denominator, denominator = modulus, residue % modulus, 0, 1
    largest = math.isqrt(modulus // 2)
    while numerator > largest:
        times, left = divmod(earlier, numerator)
        earlier, numerator = numerator, left
        earlier_denominator, denominator = denominator, earlier_denominator - times * denominator
    return Fraction(numerator, denominator)
