"""What a game hands to the chain: the steps of one token's race."""

from collections import deque
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Any, TypeAlias

import attrs
import numpy as np
from numpy.typing import NDArray

Wholes: TypeAlias = NDArray[np.integer[Any]]


@attrs.frozen(kw_only=True, eq=False, slots=False)
class Graph:
    """Nodes, and the steps between them. The race starts at node 0, and the last is the finish.

    Every node but the finish has steps, as many as it likes, whose chances add up to 1. Each
    array but `places` has an entry for each step.

    Attributes:
        places: How far along the race each node lies. It changes no figure, only the speed.
        sources: The node that the step leaves, in rising order.
        targets: The node that it leads to.
        chances: The chances that steps have. Millions of steps share a few.
        which_chance: The step's own, as an index into `chances`.
        turns: The turns that it ends: 0 if the turn goes on, and more than 1 if some are then
            missed. A step to the finish ends its turn.
        rolls: The rolls that it takes, all in the turn under way.
    """

    places: Wholes
    sources: Wholes
    targets: Wholes
    chances: Sequence[Fraction]
    which_chance: Wholes
    turns: Wholes
    rolls: Wholes

    @property
    def finish(self) -> int:
        """The finish's number, which is also how many other nodes there are."""
        return len(self.places) - 1

    @cached_property
    def steps_from(self) -> list[slice]:
        """For each node, where its steps are in the arrays."""
        firsts = np.searchsorted(self.sources, np.arange(len(self.places)))
        return [slice(*ends) for ends in pairwise(firsts.tolist())]

    def fewest(self, in_turns: bool) -> int:
        """The fewest turns or rolls to the finish. Counted, as its chance may be too small."""
        graph = self.in_single_steps()
        costs, finish = graph.turns if in_turns else graph.rolls, graph.finish
        waiting, done = deque([(0, 0)]), set()
        while True:
            node, length = waiting.popleft()
            if node == finish:
                return length
            if node not in done:
                done.add(node)
                own = graph.steps_from[node]
                for to, cost in zip(graph.targets[own].tolist(), costs[own].tolist(), strict=True):
                    if cost:
                        waiting.append((to, length + 1))
                    else:
                        waiting.appendleft((to, length))

    def in_single_steps(self) -> "Graph":
        """The same race, with no step that costs more than one turn and one roll.

        A dearer step leads to a pause: a new node whose one step owes the rest. The other steps
        and nodes keep their numbers, except for the finish, which stays last.
        """
        graph = self
        while (dear := np.flatnonzero((graph.turns > 1) | (graph.rolls > 1))).size:
            graph = graph._pausing_after(dear)
        return graph

    def _pausing_after(self, dear: Wholes) -> "Graph":
        turns, rolls = self.turns.copy(), self.rolls.copy()
        turns[dear] = rolls[dear] <= 1  # The turn ends only with its last roll.
        rolls[dear] = rolls[dear] > 0
        owed = self.targets[dear], (self.turns - turns)[dear], (self.rolls - rolls)[dear]
        (onward, turns_owed, rolls_owed), pause = np.unique(owed, axis=1, return_inverse=True)
        pauses = self.finish + np.arange(len(onward))
        targets = np.append(self.targets, onward)
        targets[targets == self.finish] += len(pauses)
        targets[dear] = pauses[pause.ravel()]
        return Graph(
            places=np.insert(self.places, self.finish, self.places[onward]),
            sources=np.append(self.sources, pauses),
            targets=targets,
            chances=[*self.chances, Fraction(1)],
            which_chance=np.append(self.which_chance, [len(self.chances)] * len(pauses)),
            turns=np.append(turns, turns_owed),
            rolls=np.append(rolls, rolls_owed),
        )
