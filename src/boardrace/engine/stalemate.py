"""A position in which nobody can ever move again. It is a draw."""

from typing import Any

import attrs

from boardrace.core.events import Event, ExtraRoll, GameOver, MissedTurn, NextTurn, Stalemate
from boardrace.engine.state import RaceState, between_turns, pieces_of

# A rule that counts turns never lets a state come round again, so the search must stop somewhere.
_MOST_STATES = 1000


def is_stalemate(rules: Any, state: Any, crowd: int) -> bool:
    """`crowd` is the signs of the state's pieces."""
    if state.is_over or _has_a_way_on(rules, state, crowd):
        return False
    return _only_passes_follow(rules, state, crowd)


def drawn(state: Any) -> Any:
    """The game ends as it stands, and what was left of the turn lapses."""
    return attrs.evolve(
        state,
        is_over=True,
        sixes=0,
        before_sixes=None,
        roll=None,
        counts=(),
        earned_roll=None,
        memory=between_turns(state.memory),
        memory_before_sixes=(),
    )


def ending(events: tuple[Event, ...], state: RaceState[Any]) -> tuple[Event, ...]:
    """The events that led to a stalemate, with the end of the game in place of the next turn."""
    kept = [event for event in events if not isinstance(event, ExtraRoll | MissedTurn | NextTurn)]
    return (*kept, Stalemate(), GameOver(state.ranking, state.winners))


def _has_a_way_on(rules: Any, state: Any, crowd: int) -> bool:
    """Fast path: nearly always, the first move that is tried for one of the mover's is legal."""
    lane, hand = rules._lane(state), pieces_of(state.positions[state.player])
    signs = rules._hooks.with_memory(crowd, state) if state.memory else crowd
    for piece, at in enumerate(hand):
        move = lane.way_on[piece][at]
        if move is None or (rules.stacking == "together" and hand.count(at) > 1):
            continue
        if not move._say.judged & signs or not rules.objection(state, move):
            return True
    return False


def _only_passes_follow(rules: Any, state: Any, crowd: int) -> bool:
    """Play on with every roll, since a rule may relent after some passes."""
    seen, waiting = {state}, [state]
    while waiting and len(seen) < _MOST_STATES:
        before = waiting.pop()
        moves = [move for roll in rules.die(before) for move in rules.legal_moves(before, roll)]
        if any(move.end != move.start for move in moves):
            return False
        for move in moves:
            outcome, after = rules._play(before, move, crowd)
            if after.positions != state.positions or (after.is_over and not outcome._all_sit_out):
                return False
            if after.roll is None:  # Kept throws pile up, but a second of a kind frees nobody.
                after = attrs.evolve(after, counts=tuple(sorted({*after.counts})))
            if after not in seen:
                seen.add(after)
                waiting.append(after)
    return not waiting
