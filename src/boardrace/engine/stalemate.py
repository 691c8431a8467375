"""A position in which nobody can ever move again. It is a draw."""

from typing import TypeVar

import attrs

from boardrace.core.events import Asked, Event, ExtraRoll, GameOver, MissedTurn, NextTurn, Stalemate
from boardrace.engine.candidate import Candidate
from boardrace.engine.occupancy import ALWAYS
from boardrace.engine.playing import Play
from boardrace.engine.referee import Referee
from boardrace.engine.state import RaceState, pieces_of

S = TypeVar("S", bound=RaceState)

# A rule that counts turns never lets a state come round again, so the search must stop somewhere.
_MOST_STATES = 1000
_MOST_KEPT = 4000


def follows(referee: Referee, played: Candidate, state: RaceState, occupancy: int) -> bool:
    """Whether a move has led to a stalemate. It is `is_stalemate`, with what the move knows."""
    move, held_when = played.move, played.held_when
    if held_when and move.piece is not None and played.stalemate_when == ALWAYS:
        # From now on, this is asked only when that piece might be held where the move leaves it.
        played.stalemate_when = held_when[move.piece][move.end or 0]
    if held_when and move.player not in state.ranking:
        # Fast path: one of that player's pieces has a move in which no rule has a say.
        for piece, at in enumerate(pieces_of(state.positions[move.player])):
            if not held_when[piece][at] & occupancy:
                return False
    return is_stalemate(referee, state, occupancy)


def is_stalemate(referee: Referee, state: RaceState, occupancy: int) -> bool:
    if state.is_over or _has_a_way_on(referee, state, occupancy):
        return False
    # Every roll that must pass leads to the same few states, and a search meets each many times.
    known = referee.stalemates
    if (verdict := known.get(state)) is None:
        if len(known) >= _MOST_KEPT:
            known.clear()
        verdict = known[state] = _only_passes_follow(referee, state, occupancy)
    return verdict


def drawn(referee: Referee, state: S) -> S:
    """The game ends as it stands, and what was left of the turn lapses."""
    return attrs.evolve(
        state,
        is_over=True,
        sixes=0,
        before_sixes=None,
        roll=None,
        counts=(),
        earned_roll=None,
        memory=referee.hooks.between_turns(state.memory),
        memory_before_sixes=(),
        questions=(),
    )


def drawn_and_told(
    referee: Referee, state: S, events: tuple[Event, ...]
) -> tuple[S, tuple[Event, ...]]:
    """With the events that led to it, and the end of the game in place of the next turn."""
    of_what_is_next = Asked | ExtraRoll | MissedTurn | NextTurn
    kept = [event for event in events if not isinstance(event, of_what_is_next)]
    return drawn(referee, state), (*kept, Stalemate(), GameOver(state.ranking, state.winners))


def _has_a_way_on(referee: Referee, state: RaceState, occupancy: int) -> bool:
    """Fast path: nearly always, the first move that is tried for the mover is legal."""
    lane = referee.seatings.of(state).lane_of_mover(state)
    situation = referee.hooks.situation(occupancy, state.memory, state.player)
    for piece, at in enumerate(pieces_of(state.positions[state.player])):
        if (way_on := lane.way_on[piece][at]) is None:
            continue
        if not way_on.judged_when & situation or not referee.objection(state, way_on.move):
            return True
    return False


def _only_passes_follow(referee: Referee, state: RaceState, occupancy: int) -> bool:
    """Play on with every roll, since a rule may relent after some passes."""
    seen, waiting = {state}, [state]
    while waiting and len(seen) < _MOST_STATES:
        before = waiting.pop()
        moves = []
        for roll in referee.die(before):
            moves += [each.move for each in referee.legal(before, roll, occupancy)]
            if any(move.end != move.start for move in moves):
                return False
        for move in moves:
            play = Play.played(referee, before, move)
            after = play.after
            if after.positions != state.positions or (after.is_over and not play.all_sit_out):
                return False
            if after.roll is None:  # Kept throws pile up, but a second of a kind frees nobody.
                after = attrs.evolve(after, counts=tuple(sorted({*after.counts})))
            if after not in seen:
                seen.add(after)
                waiting.append(after)
    return not waiting
