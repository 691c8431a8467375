"""A turn that is skipped, and a player who resigns."""

from typing import Any

import attrs

from boardrace.core.events import Event, Resigned, Sent, Skipped
from boardrace.core.move import Move
from boardrace.core.ruleset import game_over
from boardrace.core.turns import Turns
from boardrace.engine.outcome import Course, Outcome, pieces_of
from boardrace.engine.referee import Referee
from boardrace.engine.settling import closing_events, pass_missed_turns, settle
from boardrace.engine.state import between_turns


def skip(
    rules: Any, turns: Turns, course: Course, referee: Referee, state: Any
) -> tuple[Any, tuple[Event, ...]]:
    if state.is_over:
        raise game_over()
    outcome = Outcome(state, Move(state.player, state.roll), course)
    outcome.tell(Skipped(state.player))
    outcome._turn_over, outcome.counts = True, state.counts
    after = settle(rules, turns, referee.end_turns, outcome)
    return after, (*outcome._told, *closing_events(turns, outcome, after, rules._why_six))


def resign(
    rules: Any, turns: Turns, course: Course, state: Any, player: int
) -> tuple[Any, tuple[Event, ...]]:
    def cleared(position: Any) -> Any:
        kept = tuple(at if course.is_home(at) else 0 for at in pieces_of(position))
        return kept if isinstance(position, tuple) else kept[0]

    after = turns.resign(state, player, cleared)
    left = after.resigned[len(state.resigned) :]
    events: list[Event] = []
    for owner in left:
        events.append(Resigned(owner))
        for piece, start in enumerate(pieces_of(state.positions[owner])):
            if start and not course.is_home(start):
                events.append(Sent(owner, piece, start, 0, by_piece=course.by_piece))

    def kept(memory: Any) -> Any:
        return tuple(entry for entry in memory if entry[1] not in left)

    after = attrs.evolve(
        after, memory=kept(after.memory), memory_before_sixes=kept(after.memory_before_sixes)
    )
    if not after.is_over and state.player not in left:
        return after, tuple(events)
    unplayed = {"roll": None, "counts": (), "earned_roll": None, "memory_before_sixes": ()}
    after = attrs.evolve(after, **unplayed, memory=between_turns(after.memory))
    outcome = Outcome(attrs.evolve(after, player=state.player), Move(state.player, None), course)
    outcome._turn_over = True
    after = attrs.evolve(pass_missed_turns(turns, outcome, after), memory=outcome._memory)
    return after, (*events, *closing_events(turns, outcome, after, rules._why_six))
