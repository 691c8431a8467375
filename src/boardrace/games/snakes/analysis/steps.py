"""One token's race as a graph, for the Markov chain.

This restates the run of sixes, since `apply` is too slow for millions of steps. A test holds the
two equal.
"""

from array import array
from functools import cached_property
from operator import add
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardrace.core.errors import LimitError
from boardrace.games.snakes.analysis.covered import require_covered
from boardrace.games.snakes.rules import SnakesAndLadders
from boardrace.games.snakes.state import SnakesState
from boardrace.markov.chain import Chain
from boardrace.markov.graph import Graph
from boardrace.markov.linear import Floats

MOST_JUMPS = 5_000
MOST_STEPS = 2_000_000

_RUNS = 3


class Node(NamedTuple):
    """All that one token's future depends on."""

    square: int
    sixes: int = 0
    before_sixes: int | None = None


START = Node(0)


def node_of(state: SnakesState, player: int) -> Node:
    if player != state.player or state.before_sixes is None:
        return Node(state.positions[player], state.sixes if player == state.player else 0)
    return Node(state.positions[player], state.sixes, state.before_sixes[player])


class Steps:
    """Each node that play can reach, numbered from the root, with a step for each face of the die.

    All odds start here, so this is where a config that they do not cover is refused.

    Attributes:
        graph: The steps.
        chain: Their figures.
        squares: Each node's square.
        sixes: Each node's sixes in a row.
        landings: Where each step's walk ends, before any jump. 0 for a pass or a forfeit.
    """

    def __init__(self, rules: SnakesAndLadders, root: Node = START) -> None:
        require_covered(rules.config)
        board, die = rules.config.board, rules.die(rules.start())
        if (jumps := len(board.ladders) + len(board.snakes)) > MOST_JUMPS:
            raise LimitError(
                f"{jumps:,} snakes and ladders are past the limit of {MOST_JUMPS:,} for odds. "
                "Use simulate."
            )
        house, self._track = rules.config.rules, rules._track
        self._rolls = list(die)
        self._rule, self._width = house.three_sixes, self._track.last + 1
        self._open_road = range(1, self._width - max(self._rolls))
        again = [roll in house.extra_roll_on for roll in self._rolls]
        self._counted = [six and self._rule != "allow" for six in again]
        self._rests = list(range(self._width))
        for start, end in (*board.ladders.items(), *board.snakes.items()):
            self._rests[start] = end

        keys, targets = self._explore(self._key(*root))
        self._by_key = np.argsort(keys)
        self._sorted_keys = keys[self._by_key]
        runs, self.squares = np.divmod(keys, self._width)
        self.sixes = runs % _RUNS
        finishes = targets % self._width == self._track.last
        found = self._by_key.take(np.searchsorted(self._sorted_keys, targets), mode="clip")
        forfeits = np.outer(self.sixes == 2, self._counted)
        self.landings = (self._landings() * ~forfeits).ravel()
        self.graph = Graph(
            places=np.append(self.squares, board.squares),
            sources=np.repeat(np.arange(len(keys)), len(die)),
            targets=np.where(finishes, len(keys), found).ravel(),
            chances=list(die.values()),
            which_chance=np.tile(np.arange(len(die), dtype=np.int16), len(keys)),
            turns=(finishes | forfeits | ~np.array(again)).ravel().astype(np.int8),
            rolls=np.ones(targets.size, np.int8),
        )
        self.chain = Chain(self.graph)

    @cached_property
    def times_landed(self) -> Floats:
        """For each square, the walks expected to end on it."""
        return np.bincount(self.landings, self.chain.times_taken(), self._width).astype(float)

    @property
    def turn_lengths(self) -> NDArray[np.int64]:
        """For each node, the rolls in a full run of sixes if a turn starts there, or else 0."""
        return np.where(self.sixes == 0, _RUNS, 0)

    def number(self, node: Node) -> int | None:
        """The node's number, if play can reach it."""
        key = self._key(*node)
        at = np.searchsorted(self._sorted_keys, key)
        return int(self._by_key[at]) if key in self._sorted_keys[at : at + 1] else None

    def _key(self, square: int, sixes: int, before_sixes: int | None) -> int:
        """A node as one number. At the start of a turn, that is its square."""
        return square + self._width * (sixes + _RUNS * (before_sixes or 0))

    def _explore(self, root: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The keys of the nodes, and of where each roll leads from them."""
        keys, targets, seen = array("q"), array("q"), set()
        waiting = [root]
        while waiting:
            if (key := waiting.pop()) in seen or key % self._width == self._track.last:
                continue
            seen.add(key)
            keys.append(key)
            row = self._after(key)
            targets.fromlist(row)
            waiting += [target for target in row if target not in seen]
            if len(targets) > MOST_STEPS:
                raise LimitError(
                    f"The odds of this game take more than the limit of {MOST_STEPS:,} steps "
                    "(positions times faces). Use fewer squares or faces, or use simulate."
                )
        return np.asarray(keys), np.asarray(targets).reshape(len(keys), -1)

    def _after(self, key: int) -> list[int]:
        run, square = divmod(key, self._width)
        before, sixes = divmod(run, _RUNS)
        if square in self._open_road:
            ends = [self._rests[square + roll] for roll in self._rolls]
        else:
            ends = [self._track.end(square, roll) or square for roll in self._rolls]
        if sixes == 2:
            back = square if self._rule == "skip" else before if self._rule == "undo" else 0
            return [back if six else end for end, six in zip(ends, self._counted, strict=True)]
        if sixes == 0 and self._rule == "undo":
            before = square
        one_more = self._key(0, sixes + 1, before)
        return list(map(add, ends, map(one_more.__mul__, self._counted)))

    def _landings(self) -> NDArray[np.int64]:
        landings = self.squares[:, None] + np.array(self._rolls)
        (edges,) = np.nonzero((self.squares == 0) | (self.squares >= self._open_road.stop))
        squares, which = np.unique(self.squares[edges], return_inverse=True)
        walks = [[self._track.landing(at, roll) for roll in self._rolls] for at in squares.tolist()]
        rows = [[0 if against else landing for landing, against in row] for row in walks]
        if rows:
            landings[edges] = np.array(rows)[which]
        return np.asarray(landings)
