"""Bots for any race. They know a game only by asking it."""

import math
import random
from collections.abc import Sequence

from boardrace.core.abilities import restated_as
from boardrace.core.move import Move
from boardrace.core.ruleset import require_moves
from boardrace.engine.state import RaceState
from boardrace.race.bare import AnyRace
from boardrace.race.dangers import Dangers
from boardrace.race.prospects import Prospects


@restated_as("greedy")
def greedy(rules: AnyRace, state: RaceState, moves: Sequence[Move], rng: random.Random) -> Move:
    """Take the move that gains the most at once, in its own progress and in captures."""
    require_moves(moves)
    lead = rules._for_the_seating(Prospects, state).lead
    return max(moves, key=lambda move: lead(rules.apply(state, move), state.player))


def expert(rules: AnyRace, state: RaceState, moves: Sequence[Move], rng: random.Random) -> Move:
    """As `greedy`, but it also weighs what the opponents could capture next.

    If a move leaves counts to play, it is judged by the best move that can follow it.
    """
    require_moves(moves)
    player, lead = state.player, rules._for_the_seating(Prospects, state).lead
    dangers = rules._for_the_seating(Dangers, state)
    choice, best = moves[0], -math.inf
    for move, after in [(move, rules.apply(state, move)) for move in moves]:
        for end in _one_move_on(rules, after):
            worth = lead(end, player)
            if worth > best and end.player != player and not end.is_over:
                worth -= dangers.to(end, player)
            if worth > best:
                choice, best = move, worth
    return choice


def _one_move_on(rules: AnyRace, state: RaceState) -> list[RaceState]:
    """Where the next count of the roll can lead, if one is left."""
    if state.roll is None or state.questions:
        return [state]
    return [rules.apply(state, move) for move in rules.legal_moves(state, state.roll)]
