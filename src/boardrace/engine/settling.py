"""From the outcome of a move to the next state: the roll goes on, or another begins."""

from collections.abc import Callable, Sequence
from typing import Any

import attrs

from boardrace.core.copying import Copiers
from boardrace.core.die import Roll
from boardrace.core.events import (
    CountsLost,
    Event,
    Forfeited,
    Restored,
)
from boardrace.core.turns import Turns
from boardrace.engine.outcome import Outcome, pieces_of
from boardrace.engine.state import MISSED_TURNS, Memory, between_turns, recalled, remembering

_within_roll = Copiers(
    "positions", "before_sixes", "roll", "counts", "earned_roll", "memory", "memory_before_sixes"
)


def settle(
    rules: object, turns: Turns, end_turns: Sequence[Callable[..., None]], outcome: Outcome
) -> Any:
    state, roll = outcome.state, _roll_of(outcome)
    if _has_finished(outcome):
        outcome._turn_over = True
    elif not outcome._turn_over:
        if outcome.counts or outcome._waiting:
            return _go_on(turns, outcome, roll)
        if roll in turns.extra_roll_on or outcome._earned_roll:
            return _between_rolls(outcome, turns.advance(state, outcome.positions, roll, True))
        outcome._turn_over = True
    elif outcome.counts:
        outcome.tell(CountsLost(outcome.player, outcome.counts))
    positions = outcome.positions
    for end_turn in end_turns:
        end_turn(rules, outcome)
    finished = outcome._finished or (outcome.positions is not positions and _has_finished(outcome))
    after = turns.advance(state, outcome.positions, None, False, finished)
    if finished and not after.is_over:
        after = _without_stragglers(outcome, after)
    if outcome._memory:
        outcome._memory = between_turns(outcome._memory)
        after = pass_missed_turns(turns, outcome, after)
    return _between_rolls(outcome, after)


def pass_missed_turns(turns: Turns, outcome: Outcome, after: Any) -> Any:
    while not after.is_over and (owed := recalled(outcome._memory, MISSED_TURNS, after.player)):
        outcome._memory = remembering(outcome._memory, MISSED_TURNS, after.player, owed - 1)
        outcome._missed += (after.player,)
        after = turns.end_turn(after)
    return after


def forfeit(outcome: Outcome, rule: Any) -> None:
    state, by_piece = outcome.state, outcome._course.by_piece
    outcome._turn_over = True
    outcome.tell(Forfeited(state.player, rule))
    if state.before_sixes is None:
        return
    outcome.positions, outcome._memory = state.before_sixes, state.memory_before_sixes
    for player, before in enumerate(state.before_sixes):
        now = pieces_of(state.positions[player])
        for piece, (start, end) in enumerate(zip(now, pieces_of(before), strict=True)):
            if start != end:
                outcome.tell(Restored(player, piece, start, end, by_piece=by_piece))


def closing_events(
    turns: Turns, outcome: Outcome, after: Any, why_six: Callable[[Roll], str | None]
) -> tuple[Event, ...]:
    """The mover's finish, and who rolls next."""
    if not outcome._turn_over and after.roll is not None:
        return ()
    again = None if outcome._turn_over else why_six(_roll_of(outcome)) or outcome._earned_roll
    mover = outcome.player if outcome._finished or again else None
    return turns._closing(after, mover, again, outcome._missed)


def _roll_of(outcome: Outcome) -> Roll:
    """The roll under way. A move's own may be the answer to a question."""
    return outcome.move.roll if outcome.state.roll is None else outcome.state.roll


def _has_finished(outcome: Outcome) -> bool:
    if not outcome._finished:
        outcome._finished = outcome._course.is_done(outcome.positions[outcome.player])
    return outcome._finished


def _without_stragglers(outcome: Outcome, after: Any) -> Any:
    for piece, at in enumerate(pieces_of(outcome.positions[outcome.player])):
        if not outcome._course.is_home(at):
            outcome.send(outcome.player, piece, 0)
    return attrs.evolve(after, positions=outcome.positions)


def _go_on(turns: Turns, outcome: Outcome, roll: Roll) -> Any:
    """The sixes are counted when the roll ends, but what they would undo is noted now."""
    state = outcome.state
    before = turns.advance(state, state.positions, roll, again=True).before_sixes
    return _carrying(outcome, state, before, roll, outcome.counts, outcome._earned_roll)


def _between_rolls(outcome: Outcome, after: Any) -> Any:
    if after.roll is None and not (after.memory or after.memory_before_sixes or outcome._memory):
        return after
    return _carrying(outcome, after, after.before_sixes, None, (), None)


def _carrying(outcome: Outcome, state: Any, before_sixes: object, *roll: object) -> Any:
    old = outcome.state
    if before_sixes is None:
        memory_before: Memory = ()
    else:
        is_first = old.before_sixes is None
        memory_before = between_turns(old.memory) if is_first else old.memory_before_sixes
    return _within_roll[type(state)](
        state, outcome.positions, before_sixes, *roll, outcome._memory, memory_before
    )
