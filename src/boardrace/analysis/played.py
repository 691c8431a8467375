"""One token's race as a graph, found by playing every roll from every state that it can reach."""

import re
from collections import defaultdict
from fractions import Fraction
from functools import cached_property
from typing import Any

import attrs
import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from boardrace.analysis.markov.chain import Chain
from boardrace.analysis.markov.graph import Graph, Wholes
from boardrace.core.errors import LimitError, SetupError
from boardrace.core.events import Bounced, Entered, MissedTurn, NextTurn, PieceEvent, Walked
from boardrace.engine.rule import AnyRule, is_built_in
from boardrace.engine.state import EXTRA_TURNS, MISSED_TURNS, Memory, pieces_of
from boardrace.race import Question, Race, RaceState
from boardrace.race.rules.square_effects import all_squares

MOST_STEPS = 300_000
_INSTEAD = "so there are no odds for one token. Use simulate, or solve if the game is small."


def require_solitary(rules: Race[Any]) -> None:
    """Refuse a game in which one token's moves may depend on the others."""
    have_own_squares = any(squares.player is not None for squares in all_squares(rules))
    seats_differ = rules.board.routes[1:] or rules.start_on[1:] or have_own_squares
    if rules.pieces > 1 or rules.teams or seats_differ:
        why = "players choose between pieces" if rules.pieces > 1 else "seats or teams differ"
        raise SetupError(f"In {rules.title}, {why}, {_INSTEAD}")
    for rule in (rule for rule in rules.rules if not rule.is_solitary):
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", _name_of(rule))
        raise SetupError(f"With {name.lower()}, tokens may interact, {_INSTEAD}")


def _name_of(rule: AnyRule) -> str:
    return type(rule).__name__ if is_built_in(rule) else rule.offers_as


class Played:
    """The steps of any game whose rules are solitary, from a token's own view of a state.

    Attributes:
        graph: The steps.
        chain: Their figures.
    """

    def __init__(self, rules: Race[Any], root: Any = None) -> None:
        self._rules, self._nodes = rules, [root or self.node_of(rules.start(), 0)]
        self._numbers = {self._nodes[0]: 0}
        self._arrivals: dict[tuple[int | None, int], list[int]] = defaultdict(list)
        steps: list[tuple[int, int, int, int, int]] = []
        chances: dict[Fraction, int] = {}
        for source, state in enumerate(self._nodes):
            is_roll = rules.needs_roll(state) and not state.asked
            for roll, chance in rules.die(state).items():
                target, turns = self._play(state, roll, len(steps))
                steps.append(
                    (source, target, chances.setdefault(chance, len(chances)), turns, is_roll)
                )
            if len(steps) > MOST_STEPS:
                raise LimitError(
                    f"Under these rules, the odds take more than the limit of {MOST_STEPS:,} steps "
                    "(positions times faces). Use a smaller board, or use simulate."
                )
        sources, targets, which, turns_of, rolls = np.array(steps).T
        places = [max(0, *pieces_of(state.positions[0])) for state in self._nodes]
        self.graph = Graph(
            places=np.array([*places, rules.board.routes[0].finish]),
            sources=sources,
            targets=np.where(targets < 0, len(places), targets),
            chances=list(chances),
            which_chance=which,
            turns=turns_of,
            rolls=rolls,
        )
        self._require_an_end()
        self.chain = Chain(self.graph)

    def node_of(self, state: Any, player: int) -> Any:
        """The state as it would be with this player alone, but for turns that they have to miss."""

        def own(memory: Memory) -> Memory:
            return tuple(
                (name, 0, value)
                for name, who, value in memory
                if who == player and name not in (MISSED_TURNS, EXTRA_TURNS)
            )

        alone = type(state)(state.positions[player : player + 1], memory=own(state.memory))
        if player != state.player:
            return alone
        return attrs.evolve(
            alone,
            sixes=state.sixes,
            before_sixes=state.before_sixes and state.before_sixes[player : player + 1],
            roll=state.roll,
            counts=state.counts,
            earned_roll=state.earned_roll,
            memory_before_sixes=own(state.memory_before_sixes),
            questions=tuple(self._as_asked(state, question) for question in state.questions),
        )

    def _as_asked(self, state: RaceState, question: Question) -> Question:
        """The odds are the same whichever card has been drawn."""
        if question.card is not None:
            question = self._rules._question_for(state, (question.piece or 0) + 1)
        return attrs.evolve(question, player=0)

    def number(self, node: Any) -> int | None:
        """The node's number, if play can reach it."""
        return self._numbers.get(node)

    @property
    def turn_lengths(self) -> Wholes:
        """For each node, about the most steps in a turn that starts there, or else 0."""
        return np.array(
            [0 if each.sixes or each.roll is not None or each.asked else 6 for each in self._nodes]
        )

    @cached_property
    def hits(self) -> dict[tuple[int | None, int], float]:
        """How often a token comes to a position from another, or by a walk (from `None`)."""
        taken = self.chain.times_taken()
        return {way: float(taken[steps].sum()) for way, steps in self._arrivals.items()}

    def _play(self, state: Any, roll: Any, step: int) -> tuple[int, int]:
        """Where the roll leads, which is -1 for the finish, and the turns that it ends."""
        move, *others = self._rules.legal_moves(state, roll)
        if others:
            raise SetupError(f"In {self._rules.title}, players choose between moves, {_INSTEAD}")
        after, events = self._rules._apply_and_tell(state, move)
        legs = [leg for leg in events if isinstance(leg, PieceEvent) and not move.forfeit]
        if move.steps and move.landed is not None:
            self._arrivals[None, move.landed].append(step)
        for leg in legs:
            if not isinstance(leg, Walked | Bounced | Entered):
                self._arrivals[leg.start, leg.end].append(step)
        if after.is_over and not after.winners:
            raise SetupError(f"{self._rules.title} can end in a draw, {_INSTEAD}")
        if after.is_over:
            return -1, 1
        if after not in self._numbers:
            self._numbers[after] = len(self._nodes)
            self._nodes.append(after)
        return self._numbers[after], sum(type(event) in (NextTurn, MissedTurn) for event in events)

    def _require_an_end(self) -> None:
        """A rule that forbids can strand a token where the check on loading does not look."""
        graph, size = self.graph, len(self.graph.places)
        back = csr_array(
            (np.ones(len(graph.sources)), (graph.targets, graph.sources)), (size, size)
        )
        hopeful = np.zeros(size, bool)
        hopeful[breadth_first_order(back, graph.finish, return_predecessors=False)] = True
        if not hopeful.all():
            at = graph.places[~hopeful].max()
            raise SetupError(f"A token at position {at} can never finish, {_INSTEAD}")
