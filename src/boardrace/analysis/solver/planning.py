"""The best plan for two sides, by improving each side's moves until neither can do better.

A node's *lead* is the first side's chance to win less the second's. A draw, and a game that never
ends, have a lead of 0. A roll's *sign* is 1 if the first side moves, and -1 if the second does.
"""

from functools import cached_property

import numpy as np
from scipy.sparse.csgraph import connected_components

from boardrace.analysis.solver.following import PlannedPlay, too_long
from boardrace.analysis.solver.graph import Flags, Floats, GameGraph, Wholes

TIE = 1e-11
"""Leads that are closer than this count as equal."""

_PLANS_FROM_A_QUICK_GUESS = 12
_MOST_PLANS = 1_000
_SWEEPS_FOR_LEAD = 40
_SWEEPS_FOR_LENGTH = 15


def best_plan(graph: GameGraph, sides: list[list[int]]) -> Wholes:
    return _Planner(graph, sides).plan()


class _Planner:
    def __init__(self, graph: GameGraph, sides: list[list[int]]) -> None:
        self._graph = graph
        self._sign = np.where(np.isin(graph.mover, sides[0]), 1, -1).astype(np.int8)
        self._move_sign = self._sign[graph.roll_of]
        self._at_endings = graph.endings[:, sides[0][0]].copy()
        for side in sides[1:]:
            self._at_endings -= graph.endings[:, side[0]]

    def plan(self) -> Wholes:
        """Any first guess gives the same answer, but a good one saves most of the work."""
        lead = self._settle(self._quick_guess(), _PLANS_FROM_A_QUICK_GUESS)
        if lead is None:
            lead = self._settle(self._guess_from_the_end(), _MOST_PLANS)
        if lead is None:
            raise too_long()
        return self._pressing_on(lead)

    def _settle(self, lead: Floats, most_plans: int) -> Floats | None:
        """The lead under perfect play, if so many plans are enough to find it."""
        plan = self._graph.first_best(self._gain(lead))
        for _ in range(most_plans):
            lead = PlannedPlay(self._graph, plan).worth(self._at_endings, guess=lead)
            # The first side changes its moves only once the second has its best reply to them.
            # If both changed at once, they could chase each other for ever.
            if not (self._improve(plan, lead, -1) or self._improve(plan, lead, 1)):
                return lead
        return None

    def _gain(self, lead: Floats) -> Floats:
        """For each move, the lead that it gives to whoever makes it."""
        return np.asarray(lead[self._graph.target] * self._move_sign)

    def _as_good_as_any(self, lead: Floats) -> Flags:
        gain = self._gain(lead)
        return np.asarray(gain >= self._graph.most(gain)[self._graph.roll_of] - TIE)

    def _quick_guess(self) -> Floats:
        graph = self._graph
        lead = np.append(np.zeros(graph.states), self._at_endings)
        for _ in range(_SWEEPS_FOR_LEAD):
            lead[: graph.states] = graph.average(graph.most(self._gain(lead)) * self._sign)
        return lead

    def _guess_from_the_end(self) -> Floats:
        """One pass backwards, which settles a game without loops however deep it is."""
        graph = self._graph
        lead = np.append(np.zeros(graph.states), self._at_endings)
        _, loop_of = connected_components(graph.links, connection="strong")
        rolls = np.lexsort(
            (graph.state_of, graph.distance[graph.state_of], loop_of[graph.state_of])
        )
        leads, target = lead.data, graph.target.data
        columns = graph.state_of, graph.chance, self._sign, graph.first_move, graph.move_counts
        in_order = zip(*(column[rolls].data for column in columns), strict=True)
        for state, chance, sign, first, count in in_order:
            options = [leads[node] for node in target[first : first + count]]
            leads[state] += chance * (max(options) if sign > 0 else min(options))
        return lead

    def _improve(self, plan: Wholes, lead: Floats, sign: int) -> bool:
        """Change one side's moves in `plan` for better ones, and say whether there were any."""
        graph, ours, good = self._graph, self._sign == sign, self._as_good_as_any(lead)
        better = ours & ~good[plan]
        if better.any():
            plan[better] = graph.first_best(self._gain(lead))[better]
            return True
        if not self._can_circle:
            return False
        # A side that is behind does better to keep the game going for ever, if it can. No single
        # move shows that, since each is worth only as much as the state that it comes back to.
        allowed = good if sign > 0 else np.where(ours[graph.roll_of], good, graph.played(plan))
        driven_out, _ = graph.forced(graph.is_ending | (lead * sign >= -TIE), allowed, ours)
        stays = good & ~driven_out[graph.target]
        better = ours & ~driven_out[graph.state_of] & ~stays[plan]
        plan[better] = graph.first_best(stays.astype(float))[better]
        return bool(better.any())

    @cached_property
    def _can_circle(self) -> bool:
        """Whether the players, if they all tried, could make sure that some game never ends."""
        graph = self._graph
        every_move, every_roll = np.ones(len(graph.target), bool), np.ones(len(graph.chance), bool)
        return not graph.forced(graph.is_ending, every_move, every_roll)[0].all()

    def _pressing_on(self, lead: Floats) -> Wholes:
        """Of the equally good moves, those that bring the end nearer."""
        graph, good = self._graph, self._as_good_as_any(lead)
        plan = self._quickest(good)
        if not self._can_circle:
            return plan
        ahead = lead[graph.state_of] * self._sign > TIE
        # A side that is ahead must get on even if the other stalls, or its lead is worth nothing.
        for sign in (1, -1):
            ours = self._sign == sign
            self._steer(plan, ours, graph.is_ending | (lead * sign <= TIE), good, ~ours)
        allowed = np.where(ahead[graph.roll_of], graph.played(plan), good)
        self._steer(plan, ~ahead, graph.is_ending, allowed, np.zeros_like(ahead))
        return plan

    def _quickest(self, good: Flags) -> Wholes:
        """The good moves after which the game looks shortest."""
        graph = self._graph
        length = np.minimum(graph.distance, graph.nodes)
        for _ in range(_SWEEPS_FOR_LENGTH):
            haste = np.where(good, -length[graph.target], -np.inf)
            length[: graph.states] = 1 - graph.average(graph.most(haste))
        return graph.first_best(haste)

    def _steer(
        self, plan: Wholes, ours: Flags, goal: Flags, allowed: Flags, resists: Flags
    ) -> None:
        """Change our rolls in `plan`, but only in the states where it may never reach `goal`."""
        graph = self._graph
        as_planned = np.where(ours[graph.roll_of], graph.played(plan), allowed)
        arrives, _ = graph.forced(goal, as_planned, resists)
        _, leads_on = graph.forced(arrives, allowed, resists)
        changed = ours & (leads_on >= 0)
        plan[changed] = leads_on[changed]
