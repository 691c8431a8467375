"""The chain on graphs of no game, with steps of any chance and any cost."""

import random
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from boardrace.analysis.markov import exact
from boardrace.analysis.markov.chain import Chain
from boardrace.analysis.markov.graph import Graph

HALF = Fraction(1, 2)


def graph_of(nodes):
    """Each node is a list of steps: (target, chance, turns, rolls)."""
    steps = [(source, *step) for source, own in enumerate(nodes) for step in own]
    sources, targets, chances, turns, rolls = zip(*steps, strict=True)
    return Graph(
        places=np.arange(len(nodes) + 1),
        sources=np.array(sources),
        targets=np.array(targets),
        chances=chances,
        which_chance=np.arange(len(steps)),
        turns=np.array(turns),
        rolls=np.array(rolls),
    )


def random_nodes(seed):
    rng = random.Random(seed)
    finish, nodes = rng.randint(1, 6), []
    for node in range(finish):
        targets = [node + 1, *(rng.randint(0, finish) for _ in range(rng.randint(0, 3)))]
        ways = [rng.randint(20, 30), *(rng.randint(1, 3) for _ in targets[1:])]
        nodes.append([])
        for to, way in zip(targets, ways, strict=True):
            turns = max(rng.choice([0, 0, 1, 1, 2, 4]), int(to == finish))
            nodes[-1].append((to, Fraction(way, sum(ways)), turns, rng.choice([0, 1, 1, 3])))
    return nodes


def followed(nodes, start=0):
    """By following every path: chances by turns and by rolls, rolls by turn, and steps taken."""
    by_turn, by_roll, rolled, taken = Counter(), Counter(), Counter(), Counter()
    for in_turns, lengths in ((True, by_turn), (False, by_roll)):
        racing = {(start, 0): 1.0}
        while sum(racing.values()) > 1e-14:
            before, racing = racing, Counter()
            for (node, length), weight in filter(lambda path: path[1] > 1e-18, before.items()):
                for number, (to, chance, turns, rolls) in enumerate(nodes[node]):
                    share, total = weight * float(chance), length + (turns if in_turns else rolls)
                    if in_turns:
                        rolled[length + 1] += share * rolls
                        taken[node, number] += share
                    if to == len(nodes):
                        lengths[total] += share
                    else:
                        racing[to, total] += share
    return by_turn, by_roll, rolled, [taken[step] for step in sorted(taken)]


def listed(by_length, like):
    return pytest.approx([by_length[length] for length in range(len(like))], abs=1e-10)


@pytest.mark.parametrize("seed", range(30))
def test_every_figure_is_what_following_each_path_gives(seed):
    nodes = random_nodes(seed)
    graph, (by_turn, by_roll, rolled, taken) = graph_of(nodes), followed(nodes)
    chain = Chain(graph)
    for spell, lengths in ((chain.by_turn(), by_turn), (chain.by_roll(), by_roll)):
        assert spell.finishing == listed(lengths, spell.finishing)
        assert spell.racing == pytest.approx(1 - spell.finishing.cumsum(), abs=1e-10)
        assert spell.finishing.sum() == pytest.approx(1)
    rolls = chain.by_turn().rolls
    assert rolls == listed(rolled, rolls)
    mean = pytest.approx(sum(length * chance for length, chance in by_turn.items()))
    assert chain.turns_left[0] == mean
    assert float(exact.expected_turns(graph, np.ones(len(nodes), int))) == mean
    assert chain.expected_rolls == pytest.approx(sum(rolled.values()))
    assert chain.times_taken() == pytest.approx(taken)
    assert graph.fewest(in_turns=True) == min(by_turn)
    assert graph.fewest(in_turns=False) == min(by_roll)
    from_last = chain.by_turn(len(nodes) - 1).finishing
    assert from_last == listed(followed(nodes, len(nodes) - 1)[0], from_last)


def test_a_missed_turn_is_a_turn_and_an_answer_is_not_a_roll():
    # A roll leads to a question. A right answer wins. A wrong one goes back, and misses two turns.
    graph = graph_of([[(1, Fraction(1), 0, 1)], [(2, HALF, 1, 0), (0, HALF, 3, 0)]])
    chain = Chain(graph)
    assert chain.by_turn().finishing[:8].tolist() == [0, 0.5, 0, 0, 0.25, 0, 0, 0.125]
    assert chain.by_roll().finishing[:4].tolist() == [0, 0.5, 0.25, 0.125]
    assert (exact.expected_turns(graph, np.array([2, 0])), chain.expected_rolls) == (4, 2)
