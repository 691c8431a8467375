"""From the outcome of a move, a skip or a resignation to the next state."""

from typing import Any

import attrs

from boardrace.core.copying import Copiers
from boardrace.core.die import Roll
from boardrace.core.events import (
    CountEarned,
    CountsLost,
    Event,
    Forfeited,
    Resigned,
    Restored,
    Sent,
    Skipped,
    Stalemate,
)
from boardrace.core.move import Move
from boardrace.core.ruleset import game_over
from boardrace.engine.outcome import Outcome
from boardrace.engine.state import (
    MISSED_TURNS,
    OF_THE_TURN,
    Memory,
    RaceState,
    between_turns,
    pieces_of,
    recalled,
    remembering,
)

_within_roll = Copiers(
    "positions", "before_sixes", "roll", "counts", "earned_roll", "memory", "memory_before_sixes"
)


def settle(rules: Any, outcome: Outcome) -> Any:
    """The roll goes on, the player rolls again, or the turn ends."""
    state, roll, turns = outcome.state, _roll_of(outcome), rules._turns
    if outcome._has_finished() or outcome._is_drawn:
        outcome._turn_over = True
    elif not outcome._turn_over:
        if outcome._earned_roll and rules.dice.kept and not outcome._waiting:
            after = turns.advance(state, outcome.positions, roll, True)
            return between_rolls(state, after, outcome._memory, outcome.counts)
        if outcome.counts or outcome._waiting:
            # The sixes are counted when the roll ends, but what they would undo is noted now.
            before = turns.advance(state, state.positions, roll, again=True).before_sixes
            under_way = roll, outcome.counts, outcome._earned_roll
            return _carrying(state, state, outcome.positions, before, under_way, outcome._memory)
        if roll in turns.extra_roll_on or outcome._earned_roll:
            after = turns.advance(state, outcome.positions, roll, True)
            return between_rolls(state, after, outcome._memory)
        outcome._turn_over = True
    elif outcome.counts:
        outcome.tell(CountsLost(outcome.player, outcome.counts))
    return _end_turn(rules, outcome)


def _end_turn(rules: Any, outcome: Outcome) -> Any:
    state, positions = outcome.state, outcome.positions
    for rule in rules._hooks.end_turn:
        rule.end_turn(rules, outcome)
    finished = outcome._finished or (outcome.positions is not positions and outcome._has_finished())
    after = rules._turns.advance(state, outcome.positions, None, False, finished)
    if finished and not after.is_over:
        home = rules.routes(state)[outcome.player].home
        for piece, at in enumerate(pieces_of(outcome.positions[outcome.player])):
            if at not in home:
                outcome.send(outcome.player, piece, 0)
        after = attrs.evolve(after, positions=outcome.positions)
    if outcome._is_drawn and not after.is_over:
        after = attrs.evolve(after, player=state.player, is_over=True)
    if outcome._memory or rules._hooks.sits_out:
        after = _pass_missed_turns(rules, outcome, after)
    return between_rolls(state, after, outcome._memory)


def between_rolls(old: Any, after: Any, memory: Memory, kept: tuple[int, ...] = ()) -> Any:
    if old.roll is None and not (
        kept or old.counts or memory or old.memory or old.memory_before_sixes
    ):
        return after
    return _carrying(old, after, after.positions, after.before_sixes, (None, kept, None), memory)


def has_turn_memory(state: RaceState[Any]) -> bool:
    """Whether ending this turn has more to do than to pass it on."""
    for name, _, _ in state.memory:  # noqa: SIM110  A generator would cost more than the move.
        if name == MISSED_TURNS or name in OF_THE_TURN:
            return True
    return False


def keep(outcome: Outcome, counts: tuple[int, ...]) -> None:
    outcome._is_kept, outcome.counts = True, counts
    for count in outcome._rules.dice.counts_of(outcome.move.roll):
        outcome.tell(CountEarned(outcome.player, count, "kept"))
    outcome.roll_again("kept")


def forfeit(outcome: Outcome, rule: Any) -> None:
    state = outcome.state
    outcome._turn_over = True
    outcome.tell(Forfeited(state.player, rule))
    if state.before_sixes is None:
        return
    outcome.positions, outcome._memory = state.before_sixes, state.memory_before_sixes
    for player, before in enumerate(state.before_sixes):
        now = pieces_of(state.positions[player])
        for piece, (start, end) in enumerate(zip(now, pieces_of(before), strict=True)):
            if start != end:
                outcome.tell(Restored(player, piece, start, end, by_piece=outcome._by_piece))


def skip(rules: Any, state: Any) -> tuple[Any, tuple[Event, ...]]:
    if state.is_over:
        raise game_over()
    outcome = Outcome(state, Move(state.player, state.roll), rules)
    outcome.tell(Skipped(state.player))
    outcome._turn_over, outcome.counts = True, state.counts
    after = settle(rules, outcome)
    return after, (*outcome._told, *closing_events(rules, outcome, after))


def resign(rules: Any, state: Any, player: int) -> tuple[Any, tuple[Event, ...]]:
    def cleared(position: Any) -> Any:
        kept = tuple(
            at if at in rules.routes(state)[player].home else 0 for at in pieces_of(position)
        )
        return kept if isinstance(position, tuple) else kept[0]

    def forgetting(memory: Memory) -> Memory:
        return tuple(entry for entry in memory if entry[1] not in left)

    after = rules._turns.resign(state, player, cleared)
    left = after.resigned[len(state.resigned) :]
    outcome = Outcome(state, Move(state.player, None), rules)
    for owner in left:
        outcome.tell(Resigned(owner))
        hands = pieces_of(state.positions[owner]), pieces_of(after.positions[owner])
        for piece, (start, end) in enumerate(zip(*hands, strict=True)):
            if start != end:
                outcome.tell(Sent(owner, piece, start, end, by_piece=outcome._by_piece))
    outcome._memory = forgetting(after.memory)
    if not after.is_over and state.player not in left:
        before = forgetting(after.memory_before_sixes)
        return attrs.evolve(
            after, memory=outcome._memory, memory_before_sixes=before
        ), outcome._told
    outcome._turn_over = True
    after = between_rolls(state, _pass_missed_turns(rules, outcome, after), outcome._memory)
    return after, (*outcome._told, *closing_events(rules, outcome, after))


def closing_events(rules: Any, outcome: Outcome, after: Any) -> tuple[Event, ...]:
    """The mover's finish, and who rolls next."""
    again = None
    if not outcome._turn_over:
        if after.roll is not None:
            return ()
        again = rules.dice.again.get(_roll_of(outcome)) or outcome._earned_roll
    mover = outcome.player if outcome._finished or again else None
    events: tuple[Event, ...] = rules._turns._closing(after, mover, again, outcome._missed)
    if outcome._all_sit_out:
        return (*events[:-1], Stalemate(), events[-1])
    return events


def _pass_missed_turns(rules: Any, outcome: Outcome, after: Any) -> Any:
    outcome._memory = between_turns(outcome._memory)
    idle: set[int] = set()
    while not after.is_over:
        if rules._hooks.sits_out and sits_out(
            rules, between_rolls(outcome.state, after, outcome._memory)
        ):
            idle.add(after.player)
            if len({*idle, *after.ranking, *after.resigned}) == len(after.positions):
                outcome._all_sit_out = True
                return attrs.evolve(after, is_over=True)
        if owed := recalled(outcome._memory, MISSED_TURNS, after.player):
            outcome._memory = remembering(outcome._memory, MISSED_TURNS, after.player, owed - 1)
        elif after.player not in idle:
            break
        outcome._missed += (after.player,)
        after = rules._turns.end_turn(after)
    return after


def sits_out(rules: Any, state: Any) -> bool:
    for rule in rules._hooks.sits_out:  # noqa: SIM110  A generator would cost more than the move.
        if rule.sits_out(rules, state):
            return True
    return False


def _roll_of(outcome: Outcome) -> Roll:
    """The roll under way. A move's own may be the answer to a question."""
    return outcome.move.roll if outcome.state.roll is None else outcome.state.roll


def _carrying(
    old: Any, state: Any, positions: object, before_sixes: object, roll: Any, memory: Memory
) -> Any:
    memory_before: Memory = ()
    if before_sixes is not None:
        is_first = old.before_sixes is None
        memory_before = between_turns(old.memory) if is_first else old.memory_before_sixes
    return _within_roll[type(state)](state, positions, before_sixes, *roll, memory, memory_before)
