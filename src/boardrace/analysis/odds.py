import math
import os
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, cast

import attrs

from boardrace.analysis.markov import exact
from boardrace.analysis.markov.chain import Chain, Spell
from boardrace.analysis.markov.distribution import Distribution
from boardrace.analysis.markov.table import TableOdds, first_home, table_odds
from boardrace.analysis.played import Played, require_solitary
from boardrace.analysis.snakes_graph import Steps, not_covered
from boardrace.config.cells import Cell
from boardrace.config.special import SpecialSquare, effects_of
from boardrace.core.errors import ConfigError, LimitError, SetupError
from boardrace.core.frozen_map import FrozenMap
from boardrace.core.ruleset import require_ruleset
from boardrace.engine.state import EXTRA_TURNS, recalled
from boardrace.games.snakes.rules import SnakesAndLadders
from boardrace.languages.text import brief
from boardrace.race import Race, Squares

MOST_EXACT_SQUARES = 1000

_SPELLS_KEPT = 512


def analyze(rules: object) -> "Odds":
    """The exact odds of a game in which one token's moves do not depend on the others.

    That is Snakes and Ladders without `bump`, and any other `Race` of one piece each whose rules
    are all solitary: see `Rule.is_solitary`.

    Nothing is sampled. It follows every roll from every position of one token, and solves that
    absorbing Markov chain with SciPy, or by Dixon's method for an exact fraction. The chances of
    several players are products of one token's.

    Raises:
        SetupError: Its tokens interact, or its players choose. Use `solve` or `simulate`.
        LimitError: The board is past the limits for odds.

    Examples:
        >>> import boardrace
        >>> odds = analyze(boardrace.load("snakes-and-ladders"))
        >>> round(odds.expected_turns, 2), odds.turns.median
        (33.67, 30)
    """
    return Odds(rules)  # type: ignore[arg-type]  # It checks.


class Odds:
    """The odds of one board under its rules. Get it from `analyze`.

    Figures are for one token unless they say otherwise. Each is worked out when first asked for,
    and raises `LimitError` if that is past a limit.

    Examples:
        >>> odds = analyze(boardrace.load({"squares": 20, "ladders": {3: 15}}))
        >>> round(odds.expected_turns, 1), round(odds.jump_hits[3], 2)
        (8.2, 0.23)
    """

    def __init__(self, rules: Race[Any]) -> None:
        if not isinstance(rules, Race) or _has_rules_of_its_own(type(rules)):
            require_ruleset(rules)
            raise SetupError(
                "Exact odds are for a Race in which tokens never meet and nobody chooses. For "
                f"{type(rules).__name__}, use simulate, or solve if it is small."
            )
        require_solitary(rules)
        is_covered = type(rules) is SnakesAndLadders and not any(not_covered(rules.config))
        self._rules = rules
        self._steps: Any = Steps(rules) if is_covered else Played(rules)  # type: ignore[arg-type]
        self._start = self._steps.node_of(rules.start(), 0)
        self._jumps = {
            at: end for r in rules.rules if isinstance(r, Squares) for at, end in r.jumps.items()
        }
        self._chain: Chain = self._steps.chain
        self._spell = lru_cache(_SPELLS_KEPT)(self._spell_from)

    @property
    def expected_turns(self) -> float:
        """The average turns to finish. A turn includes its extra rolls; a missed turn counts."""
        return float(self._chain.turns_left[0])

    @property
    def expected_rolls(self) -> float:
        """The average rolls to finish. An answer is not a roll."""
        return self._chain.expected_rolls

    @cached_property
    def expected_turns_exact(self) -> Fraction:
        """`expected_turns` with no rounding at all."""
        if (squares := self._rules.board.routes[0].finish) > MOST_EXACT_SQUARES:
            raise LimitError(
                f"{squares:,} squares are past the limit of {MOST_EXACT_SQUARES:,} for an "
                "exact fraction. Use the decimal figure."
            )
        return exact.expected_turns(self._steps.graph, self._steps.turn_lengths)

    @cached_property
    def shortest_turns(self) -> int:
        """The fewest turns in which a token can finish."""
        return int(self._steps.graph.fewest(in_turns=True))

    @cached_property
    def turns(self) -> Distribution:
        """The whole distribution of the turns to finish."""
        return Distribution(tuple(self._spell(self._start).finishing.tolist()), self.shortest_turns)

    @cached_property
    def rolls(self) -> Distribution:
        """The whole distribution of the rolls to finish."""
        chances = tuple(self._chain.by_roll().finishing.tolist())
        return Distribution(chances, self._steps.graph.fewest(in_turns=False))

    @cached_property
    def jump_hits(self) -> Mapping[int, float]:
        """By its start square, how many times in a game a token takes each snake and ladder."""
        return FrozenMap(
            (at, self._steps.hits.get((at, end), 0.0)) for at, end in sorted(self._jumps.items())
        )

    @cached_property
    def square_hits(self) -> Mapping[int, float]:
        """By square, how many times in a game a walk, jump or effect ends there, undone or not."""
        hits = dict.fromkeys(sorted(self._rules.board.routes[0].places - {0}), 0.0)
        for (_, end), times in self._steps.hits.items():
            if end:
                hits[end] += times
        return FrozenMap(hits)

    def turns_added_by_jump(self, start: int) -> float:
        """The expected turns with the jump that starts on this square, minus those without it.

        It is negative for a jump that saves turns, and minus infinity if a game could not end
        without it.

        Raises:
            SetupError: No snake or ladder starts there.
        """
        if start not in self._jumps:
            raise SetupError(f"No snake or ladder starts on {brief(start)}.")
        config = self._snakes_config()
        ladders, snakes = (
            {at: end for at, end in jumps.items() if at != start}
            for jumps in (config.board.ladders, config.board.snakes)
        )
        return self._turns_more_than(ladders=ladders, snakes=snakes)

    def turns_added_by_square(self, square: int) -> float:
        """The expected turns with this special square, minus those without its effect and question.

        A snake or ladder that starts there stays. The figure is negative for a square that saves
        turns, and minus infinity if a game could not end without it.

        Raises:
            SetupError: It is not a special square.
        """
        special = self._special_as_played()
        if square not in special:
            raise SetupError(f"{brief(square)} is not a special square.")
        guards_a_jump = special[square].question and square in self._jumps
        if not (guards_a_jump or effects_of(special[square])):
            return 0.0
        return self._turns_more_than(special={at: special[at] for at in special if at != square})

    def table(self, players: int) -> TableOdds:
        """The odds of a game between this many players, from the start.

        Raises:
            SetupError: The game is not for this many players.
        """
        seats = len(self._rules.start(players).positions)
        play_on = self._rules.play_on
        return table_odds(self._spell(self._start), seats, play_on, self.shortest_turns)

    def win_chances(self, state: Any) -> tuple[float, ...]:
        """Each player's chance to win from any state: mid-turn, at a question or missing turns.

        Raises:
            SetupError: It is not a state of this game.
        """
        self._rules.validate(state)
        if isinstance(self._steps, Steps) and state.earned_roll:
            raise SetupError("Without house rules, no count or roll is ever left to play.")
        players = range(len(state.positions))
        if state.winners or state.is_over:
            return tuple(float(player in state.winners) for player in players)
        in_turn = [*players[state.player :], *players[: state.player]]
        order = [player for player in in_turn if player not in state.resigned]
        chances = first_home([self._spell_of(state, player) for player in order])
        return tuple(chances[order.index(player)] if player in order else 0.0 for player in players)

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Draw the distribution of turns and a heat map of `square_hits` into a picture file.

        Raises:
            SetupError: Matplotlib writes no format with the file's suffix.
            OSError: The file cannot be written.
        """
        from boardrace.analysis.plot import save_plot

        save_plot(self._rules, self.turns, self.square_hits, path)

    def _snakes_config(self) -> Any:
        if not isinstance(self._rules, SnakesAndLadders):
            raise SetupError("This figure is for boards of Snakes and Ladders.")
        return self._rules.config

    def _special_as_played(self) -> Mapping[Cell, SpecialSquare]:
        """With the squares that a bank of questions has picked."""
        self._snakes_config()
        return cast("SnakesAndLadders", self._rules)._course.special

    def _turns_more_than(self, **other_board: Any) -> float:
        config = self._rules.config
        board = attrs.evolve(config.board, **{"special": self._special_as_played(), **other_board})
        # With no square left to draw from it, a bank would pick others.
        draws = any(square.question is True for square in board.special.values())
        config = attrs.evolve(config, board=board, questions=config.questions if draws else ())
        try:
            other = Odds(SnakesAndLadders(config))
        except (ConfigError, SetupError):
            return -math.inf
        return self.expected_turns - other.expected_turns

    def _spell_of(self, state: Any, player: int) -> Spell:
        spell = self._spell(self._steps.node_of(state, player))
        missed, extra = state.missed_turns[player], recalled(state.memory, EXTRA_TURNS, player)
        if player == state.player:  # Their turn has begun, so an extra one makes up for a missed.
            return spell.missing(missed, after=1).gaining(extra)
        return spell.gaining(extra).missing(missed, after=0)

    def _spell_from(self, node: object) -> Spell:
        if (number := self._steps.number(node)) is None:
            # `setup` can put a token where play never leaves one.
            chain: Chain = type(self._steps)(self._rules, node).chain
            return chain.by_turn()
        return self._chain.by_turn(number)

    def __reduce__(self) -> tuple[Any, ...]:
        # SciPy's factors cannot be pickled, so the copy works its figures out again.
        return analyze, (self._rules,)


def _has_rules_of_its_own(kind: type[Any]) -> bool:
    methods = ("die", "legal_moves", "apply")
    return any(getattr(kind, name) is not getattr(Race, name) for name in methods)
