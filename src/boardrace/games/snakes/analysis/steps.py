"""One token's race as a graph, found by playing every roll through the ruleset."""

from collections import deque
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from boardrace.core.errors import LimitError
from boardrace.games.snakes.rules import SnakesAndLadders
from boardrace.games.snakes.state import SnakesState

MOST_STEPS = 2_000_000


class Node(NamedTuple):
    """All that one token's future depends on."""

    square: int
    sixes: int = 0
    before_sixes: int | None = None


class Step(NamedTuple):
    """What one roll does."""

    to: Node | None
    """`None` for the finish."""

    ends_turn: bool
    landing: int
    """Where the walk ends, before any jump. 0 for a pass or a forfeit."""


Graph: TypeAlias = dict[Node, tuple[Step, ...]]
"""Each node that play can reach, the root first, with a step for each roll of the die."""


def node_of(state: SnakesState, player: int) -> Node:
    if player != state.player or state.before_sixes is None:
        return Node(state.positions[player], state.sixes if player == state.player else 0)
    return Node(state.positions[player], state.sixes, state.before_sixes[player])


def explore(rules: SnakesAndLadders, root: Node, known: Mapping[Node, tuple[Step, ...]]) -> Graph:
    """`known` has the steps already worked out, on a board that is the same around them."""
    rolls = list(rules.die(rules.start()))
    graph: Graph = {}
    waiting = [root]
    while waiting:
        if (node := waiting.pop()) in graph:
            continue
        graph[node] = known.get(node) or _steps(rules, node, rolls)
        waiting += [step.to for step in graph[node] if step.to and step.to not in graph]
        if len(graph) * len(rolls) > MOST_STEPS:
            raise LimitError(
                f"The odds of this game take more than the limit of {MOST_STEPS:,} steps "
                "(positions times faces). Use fewer squares or faces, or use simulate."
            )
    return graph


def _steps(rules: SnakesAndLadders, node: Node, rolls: list[int]) -> tuple[Step, ...]:
    # A second token stays off the board: a turn ends when it would be the one to roll.
    before = None if node.before_sixes is None else (node.before_sixes, 0)
    state = SnakesState((node.square, 0), 0, node.sixes, before)
    steps = []
    for roll in rolls:
        (move,) = rules.legal_moves(state, roll)
        after = rules.apply(state, move)
        landing = None if move.piece is None else rules._track.landing(node.square, roll)
        to = None if after.is_over else node_of(after, 0)
        steps.append(Step(to, after.is_over or after.player != 0, landing or 0))
    return tuple(steps)


def fewest(graph: Graph, in_turns: bool) -> int:
    """The fewest turns or rolls to the finish. Counted, as its chance may be too small to hold."""
    waiting: deque[tuple[Node | None, int]] = deque([(next(iter(graph)), 0)])
    done = set()
    while True:
        node, length = waiting.popleft()
        if node is None:
            return length
        if node not in done:
            done.add(node)
            for step in graph[node]:
                if step.ends_turn or not in_turns:
                    waiting.append((step.to, length + 1))
                else:
                    waiting.appendleft((step.to, length))
