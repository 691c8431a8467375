"""A whole game as arrays: states have rolls, rolls have moves, and a move leads to a node."""

from functools import cached_property
from typing import Any, TypeAlias

import attrs
import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

Floats: TypeAlias = NDArray[np.float64]
Wholes: TypeAlias = NDArray[np.integer[Any]]
Flags: TypeAlias = NDArray[np.bool_]


@attrs.frozen(kw_only=True, slots=False, eq=False)
class GameGraph:
    """The nodes are the undecided states, from 0, and then the endings.

    A *plan* is an array that has, for each roll, the number of the move to play.
    """

    states: int
    endings: Floats
    """For each ending, each seat's chance to win, and then the chance of a draw."""

    # One entry for each roll. The rolls of a state are together, as are the moves of a roll.
    state_of: Wholes
    chance: Floats
    mover: Wholes
    first_move: Wholes

    target: Wholes
    """For each move, the node that it leads to."""

    @property
    def nodes(self) -> int:
        return self.states + len(self.endings)

    @cached_property
    def is_ending(self) -> Flags:
        return np.arange(self.nodes) >= self.states

    @cached_property
    def move_counts(self) -> Wholes:
        return np.diff(self.first_move, append=len(self.target))

    @cached_property
    def roll_of(self) -> Wholes:
        return np.repeat(np.arange(len(self.chance), dtype=np.int32), self.move_counts)

    @cached_property
    def links(self) -> Any:
        """A matrix that says which nodes are one move from each node."""
        places = self.state_of[self.roll_of], self.target.astype(np.int32)
        return sparse.csr_array((np.ones(len(self.target), bool), places), (self.nodes,) * 2)

    @cached_property
    def distance(self) -> Floats:
        """The fewest moves from each node to an ending. It is infinite if there is no way."""
        if not len(self.endings):
            return np.full(self.nodes, np.inf)
        ends = np.flatnonzero(self.is_ending)
        return np.asarray(dijkstra(self.links.T, indices=ends, unweighted=True, min_only=True))

    def average(self, by_roll: Floats) -> Floats:
        """For each state, the mean over its rolls."""
        return np.asarray(np.bincount(self.state_of, self.chance * by_roll, self.states), float)

    def most(self, by_move: Floats) -> Floats:
        """For each roll, the greatest over its moves."""
        most = by_move[self.first_move]
        np.maximum.at(most, self.roll_of, by_move)  # Quicker than `reduceat` for such short runs.
        return most

    def first_best(self, by_move: Floats) -> Wholes:
        """The plan that plays, for each roll, the first move with the greatest figure."""
        is_best = by_move == self.most(by_move)[self.roll_of]
        numbers = np.where(is_best, np.arange(len(by_move)), len(by_move))
        return np.minimum.reduceat(numbers, self.first_move)

    def played(self, plan: Wholes) -> Flags:
        """For each move, whether the plan plays it."""
        played = np.zeros(len(self.target), bool)
        played[plan] = True
        return played

    def forced(self, goal: Flags, allowed: Flags, resists: Flags) -> tuple[Flags, Wholes]:
        """The nodes from which play can be given some chance of reaching a `goal` node.

        Only `allowed` moves are played. At a roll that `resists`, every one of them must lead on
        towards the goal; at any other, one is enough. Also returns, for each roll, the move that
        leads on, or -1.
        """
        open_moves = np.flatnonzero(allowed & ~goal[self.state_of][self.roll_of])
        targets = self.target[open_moves]
        moves_into = open_moves[np.argsort(targets, kind="stable")].data
        starts = np.append(0, np.cumsum(np.bincount(targets, minlength=self.nodes))).data
        lacking = np.where(resists, np.add.reduceat(allowed, self.first_move, dtype=int), 1).data
        reached, leads_on = goal.copy(), np.full(len(self.chance), -1)
        # One item of a memoryview is much quicker to get at than one of an array.
        is_reached, roll_of, state_of = reached.data, self.roll_of.data, self.state_of.data
        queue = np.flatnonzero(goal).tolist()
        for node in queue:
            for move in moves_into[starts[node] : starts[node + 1]]:
                roll = roll_of[move]
                lacking[roll] -= 1
                if lacking[roll] == 0:
                    leads_on[roll] = move
                    if not is_reached[state := state_of[roll]]:
                        is_reached[state] = True
                        queue.append(state)
        return reached, leads_on
