"""The graph behind the odds restates the rules, and must agree with them."""

from hypothesis import given, settings

from boardrace.events import Climbed, Slid
from boardrace.games.snakes.analysis.steps import Node, Steps, node_of
from boardrace.games.snakes.state import SnakesState
from tests.support import SNAKES, tables


def played(rules, node):
    """For each roll: the next node, whether the turn ends, and where the walk does."""
    before = None if node.before_sixes is None else (node.before_sixes, 0)
    state = SnakesState((node.square, 0), 0, node.sixes, before)
    for roll in rules.die(state):
        (move,) = rules.legal_moves(state, roll)
        after = rules.apply(state, move)
        jumps = [e.start for e in rules.events(state, move) if isinstance(e, Climbed | Slid)]
        landing = jumps[0] if jumps else move.end or 0
        yield (
            None if after.is_over else node_of(after, 0),
            after.is_over or after.player != 0,
            landing,
        )


@given(tables(SNAKES, bump=False))
@settings(max_examples=100)
def test_the_graph_is_what_apply_gives(table):
    rules, steps, waiting = table[0], {}, [Node(0)]
    while waiting:
        if (node := waiting.pop()) and node not in steps:
            steps[node] = list(played(rules, node))
            waiting += [to for to, _, _ in steps[node]]
    built = Steps(rules)
    graph = built.graph
    chances = list(rules.die(rules.start()).values())
    # The order matters too: it sets the rounding, which a designed board could depend on.
    numbers = {node: number for number, node in enumerate([*steps, None])}
    assert len(built.squares) == len(steps)
    for node, row in steps.items():
        at = built.number(node)
        assert (at, built.squares[at], built.sixes[at]) == (numbers[node], *node[:2])
        own = graph.steps_from[at]
        assert [graph.chances[n] for n in graph.which_chance[own]] == chances
        found = zip(graph.targets[own], graph.turns[own], built.landings[own], strict=True)
        assert list(found) == [(numbers[to], *rest) for to, *rest in row]
