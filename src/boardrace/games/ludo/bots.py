"""Bots that know Ludo. They see house rules and teams through the ruleset and its config."""

import math
import random
from collections.abc import Iterable, Sequence
from functools import cache
from operator import mul

from boardrace.core.abilities import restated_as
from boardrace.core.die import Roll
from boardrace.core.move import Move
from boardrace.core.ruleset import require_moves
from boardrace.games.ludo.features import Features, features, race_behind
from boardrace.games.ludo.reach import reach_of
from boardrace.games.ludo.rules import Ludo
from boardrace.games.ludo.state import LudoState
from boardrace.games.ludo.trained.judge import judge_for

# From tools/benchmarks/tune_expert.py.
WEIGHTS = Features(
    progress=0.3498,
    progress_squared=0.3864,
    out_of_base=0.2081,
    in_column=-0.0067,
    home=0.0655,
    sheltered_progress=0.0185,
    danger=-0.0049,
    progress_in_danger=-0.5187,
    progress_pursued=-0.0221,
    bases_to_pass=-0.0102,
    attack=0.0859,
    progress_under_attack=0.0594,
    pursuit=0.4965,
    blocks=-0.0373,
    held_by_walls=0.1764,
    no_runner=0.1016,
    lone_runner=0.0163,
    rolls_again=0.0237,
    their_progress=-1.0,
    their_leader=-0.2908,
    their_out_of_base=-0.2355,
)


@restated_as("captures first")
def greedy(rules: Ludo, state: LudoState, moves: Sequence[Move], rng: random.Random) -> Move:
    """Capture the furthest piece it can; else go home; else enter; else run the leading piece.

    Examples:
        >>> import random
        >>> rules = boardrace.load("ludo")
        >>> state = rules.setup([(40, 27, 0, 0), (3, 0, 0, 0)])
        >>> greedy(rules, state, rules.legal_moves(state, 2), random.Random(1))
        Move(player=0, roll=2, piece=1, start=27, end=29)
    """
    require_moves(moves)
    reach = reach_of(rules.config)
    steps, is_home = reach.steps, race_behind(rules).board.routes[0].home.__contains__

    def appeal(move: Move) -> tuple[int, ...]:
        after = rules.apply(state, move).positions
        taken = sum(
            sum(map(steps, was)) - sum(map(steps, now))
            for owner, (was, now) in enumerate(zip(state.positions, after, strict=True))
            if was != now and owner != move.player
        )
        start, end = move.start or 0, after[move.player][move.piece or 0]
        goes_home, enters = is_home(end) and not is_home(start), start == 0 and end != 0
        # Of two counts that do as well, the smaller is spent and the larger kept.
        return taken, goes_home, enters, steps(end) > steps(start), steps(end), -move.count

    return max([move for move in moves if move.piece is not None] or moves, key=appeal)


def expert(rules: Ludo, state: LudoState, moves: Sequence[Move], rng: random.Random) -> Move:
    """Weigh progress, danger, attack and blocks after each move, and take the best.

    If a move leaves counts to play, it is judged by the best move that can follow it.

    Examples:
        >>> import random
        >>> rules = boardrace.load("ludo")
        >>> state = rules.setup([(10, 27, 0, 0), (3, 0, 0, 0)])
        >>> expert(rules, state, rules.legal_moves(state, 2), random.Random(1))
        Move(player=0, roll=2, piece=1, start=27, end=29)
    """
    require_moves(moves)
    player = state.player

    @cache  # Two counts played in either order mostly come to the same state.
    def weigh(after: LudoState) -> float:
        if player in after.winners and not state.winners:
            return math.inf
        return float(sum(map(mul, WEIGHTS, features(rules, after, player))))

    def worth(move: Move) -> float:
        after = rules.apply(state, move)
        if after.roll is None or after.asked:
            return weigh(after)
        following = _distinct(rules.legal_moves(after, after.roll))
        return max(weigh(rules.apply(after, then)) for then in following)

    return max(_distinct(moves), key=lambda move: (worth(move), -move.count))


def master(rules: Ludo, state: LudoState, moves: Sequence[Move], rng: random.Random) -> Move:
    """Look one roll ahead, and take the move that a trained network gives the best chance.

    It plays as `expert` while more than two are racing, and under rules or a seating that no
    network was trained for.

    Examples:
        >>> import random
        >>> rules = boardrace.load("ludo")
        >>> state = rules.setup([(10, 27, 0, 0), (20, 0, 0, 0)])
        >>> master(rules, state, rules.legal_moves(state, 2), random.Random(1)).piece
        1
    """
    require_moves(moves)
    judge = judge_for(rules.config, state)
    # The network for four can tell who is winning, but chooses no better than `expert`.
    if judge is None or len(state.positions) - len(state.ranking + state.resigned) > 2:
        return expert(rules, state, moves, rng)
    player, place, choices = state.player, len(state.ranking), list(_distinct(moves))
    if len(choices) == 1:
        return choices[0]

    def chances(after: LudoState) -> dict[int, float]:
        return {after.ranking[place]: 1.0} if len(after.ranking) > place else judge(after)

    def chance_with(after: LudoState, roll: Roll) -> float:
        """The player's chance, once whoever has this roll has done their best with it."""
        replies = _distinct(rules.legal_moves(after, roll))
        options = [chances(rules.apply(after, reply)) for reply in replies]
        return max(options, key=lambda option: option.get(after.player, 0.0)).get(player, 0.0)

    def worth(move: Move) -> float:
        after = rules.apply(state, move)
        if len(after.ranking) > place:
            return math.inf
        rolls = rules.die(after).items()
        return sum(float(odds) * chance_with(after, roll) for roll, odds in rolls)

    return max(choices, key=worth)


def _distinct(moves: Sequence[Move]) -> Iterable[Move]:
    """Pieces that stand together make the same move with the same counts."""
    return {(move.start, move.counts, move.kind): move for move in reversed(moves)}.values()
