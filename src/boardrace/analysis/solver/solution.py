import random
from collections.abc import Callable, Sequence
from typing import Any, Generic

import attrs
import numpy as np

from boardrace.analysis.solver.exploring import (
    Chances,
    Explorer,
    decided_chances,
    is_decided,
    sides_of,
)
from boardrace.analysis.solver.following import PlannedPlay
from boardrace.analysis.solver.graph import Floats, Wholes
from boardrace.analysis.solver.planning import best_plan
from boardrace.core.die import Roll, as_die
from boardrace.core.errors import SetupError
from boardrace.core.ruleset import (
    M,
    Ruleset,
    S,
    game_over,
    require_moves,
    require_ruleset,
    require_state,
    start_state,
)
from boardrace.languages.text import brief


def solve(
    rules: Ruleset[S, M],
    players: int | None = None,
    *,
    state: S | None = None,
    progress: Callable[[int], object] | None = None,
) -> "Solution[S, M]":
    """Work out perfect play for a small game, and everyone's chances under it.

    It covers two players or two teams with choices, and any number of players without. It uses
    Hoffman and Karp's policy iteration over every state, counts a draw as half a win, and stops at
    the winner.

    Args:
        rules: Any ruleset.
        players: How many play. By default, as many as `rules.start()` seats.
        state: A position to start from. An ending can be solved where the whole game is too large.
        progress: Called now and then with the number of states found so far.

    Raises:
        SetupError: The game is not for this many players, or more than two sides have choices.
        LimitError: The game has more than 500,000 states, or is past another limit for solving.

    Examples:
        >>> import boardrace
        >>> rules = boardrace.load({"squares": 20, "bump": True})
        >>> [round(chance, 2) for chance in solve(rules, 2).win_chances(rules.start(2))]
        [0.53, 0.47]
    """
    return Solution(rules, players, state=state, progress=progress)


@attrs.frozen(eq=False)
class _Table:
    """What is kept of a solved graph."""

    numbers: dict[Any, int]
    chances: Floats
    first_roll: Wholes
    best: Wholes
    """For each roll, the place of its best move among the legal ones."""


class Solution(Generic[S, M]):
    """A solved game. Get it from `solve`. It is also a bot, and it can be pickled.

    Each side plays for its own chance to win less the other's, so a draw counts as half a win.
    The chances are those when both sides play `best_move`. A state that play cannot reach from
    the start, such as one from `setup`, is solved when it is asked about.

    A method that is given a state of another game, or of another number of players, raises
    `SetupError`.

    Examples:
        >>> rules = boardrace.load({"squares": 6, "bump": True, "extra_roll_on": []})
        >>> solution = solve(rules, players=2)
        >>> [round(chance, 2) for chance in solution.win_chances(rules.setup((5, 0)))]
        [0.55, 0.45]
    """

    def __init__(
        self,
        rules: Ruleset[S, M],
        players: int | None = None,
        *,
        state: S | None = None,
        progress: Callable[[int], object] | None = None,
    ) -> None:
        require_ruleset(rules)
        start = start_state(rules, players) if state is None else state
        require_state(rules, start, players)
        self._rules, self._players, self._state_class = rules, len(start.positions), type(start)
        if is_decided(start):
            raise SetupError("This game is decided before it starts, so there is nothing to solve.")
        explorer = Explorer(rules, start)
        self._table = self._solve(explorer, progress or _quietly)
        self._results = frozenset(explorer.results)
        self._aside = self._table  # The latest solved from a state that the start cannot reach.

    @property
    def states(self) -> int:
        """How many states play can reach from the start before there is a winner."""
        return len(self._table.numbers)

    def win_chances(self, state: S) -> tuple[float, ...]:
        """Each seat's chance to win, before the roll. Partners each have their team's chance."""
        return self._chances_in(state)[:-1]

    def draw_chance(self, state: S) -> float:
        """The chance that nobody wins, because the game ends in a draw or never ends."""
        return self._chances_in(state)[-1]

    def chances(self, state: S, roll: Roll) -> tuple[float, ...]:
        """The mover's chance to win after each of `rules.legal_moves(state, roll)`, in that order.

        Raises:
            IllegalMove: The die cannot show `roll`.
        """
        self._chances_in(state)  # Solves every state that follows it at one go, if need be.
        moves = self._rules.legal_moves(state, as_die(self._rules.die(state)).check(roll))
        afters = (self._rules.apply(state, move) for move in moves)
        return tuple(self._chances_in(after)[state.player] for after in afters)

    def best_move(self, state: S, roll: Roll) -> M:
        """The best of the legal moves. Among equally good ones, it brings the end nearer.

        If the others play on after there is a winner, it is the first legal move.

        Raises:
            IllegalMove: The game is over, or the die cannot show `roll`.
        """
        self._chances_in(state)
        if state.is_over:
            raise game_over()
        die = as_die(self._rules.die(state))
        roll = die.check(roll)
        moves = self._rules.legal_moves(state, roll)
        if state.winners:
            return moves[0]
        table, number = self._find(state)
        return moves[int(table.best[table.first_roll[number] + list(die).index(roll)])]

    def __call__(self, rules: Ruleset[S, M], state: S, moves: Sequence[M], rng: random.Random) -> M:
        """Play `best_move`, as a bot. Once there is a winner, it plays for places at random."""
        require_moves(moves)
        if getattr(rules, "config", None) != getattr(self._rules, "config", None):
            raise SetupError("This solution is for another config. Call solve with these rules.")
        if state.winners:
            return rng.choice(moves)
        if (best := self.best_move(state, moves[0].roll)) in moves:
            return best

        def score(move: M) -> float:
            chances = self._chances_in(self._rules.apply(state, move))
            return chances[state.player] + chances[-1] / 2

        return max(moves, key=score)  # The caller has ruled the best one out.

    def __repr__(self) -> str:
        return f"<Solution: {self._players} players, {self.states:,} states>"

    def _chances_in(self, state: S) -> Chances:
        if not hasattr(state, "positions"):
            raise SetupError(f"{brief(state)} is not a state. A Game has one, as game.state.")
        if (players := len(state.positions)) != self._players:
            raise SetupError(f"This solution is for {self._players} players, not {players}.")
        if is_decided(state):
            self._validate(state)
            return decided_chances(state)
        table, number = self._find(state)
        return tuple(table.chances[number].tolist())

    def _find(self, state: S) -> tuple[_Table, int]:
        for table in (self._table, self._aside):
            if (number := table.numbers.get(state)) is not None:
                return table, number
        self._validate(state)
        explorer = Explorer(self._rules, state, self._known, self._results)
        self._aside = table = self._solve(explorer, _quietly)
        return table, 0

    def _known(self, state: S) -> Chances | None:
        number = self._table.numbers.get(state)
        return None if number is None else tuple(self._table.chances[number].tolist())

    def _validate(self, state: S) -> None:
        if not isinstance(state, self._state_class):
            raise SetupError(f"{brief(state)} is not a state of the game that was solved.")
        if validate := getattr(self._rules, "validate", None):
            validate(state)

    def _solve(self, explorer: Explorer, progress: Callable[[int], object]) -> _Table:
        graph = explorer.explore(progress)
        plan = graph.first_move
        if explorer.has_choices:
            plan = best_plan(graph, sides_of(self._players, explorer.results))
        _, first_roll = np.unique(graph.state_of, return_index=True)
        chances = PlannedPlay(graph, plan).chances()
        return _Table(explorer.numbers, chances, first_roll, (plan - graph.first_move).astype("i"))


def _quietly(states: int) -> None:
    pass
