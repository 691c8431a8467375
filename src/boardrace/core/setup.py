"""Checking positions that come from outside: a `setup` call, or plain data."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

import attrs

from boardrace.core.errors import SetupError
from boardrace.core.numbers import as_whole, require_whole
from boardrace.core.state import State
from boardrace.core.text import brief
from boardrace.core.turns import T, Turns, partner_of


def require_sequence(what: str, value: object) -> tuple[Any, ...]:
    if isinstance(value, str | bytes | Mapping | Set) or not isinstance(value, Iterable):
        raise SetupError(f"{what} must be a list or a tuple, not {brief(value)}.")
    return tuple(value)


def with_places(
    turns: Turns, state: T, finished: Sequence[int], player: int, ranking: Iterable[int] | None
) -> T:
    """Give the finished players their places, by finishing them one by one as play would."""
    players = len(state.positions)
    player = require_whole("player", player, 0, players - 1)
    if ranking is None:
        # A team's finish ends the game, so it comes last.
        order = sorted(finished, key=lambda p: turns.teams and partner_of(p, players) in finished)
    else:
        given = [as_whole(entry) for entry in require_sequence("ranking", ranking)]
        order = [entry for entry in given[: len(finished)] if entry is not None]
        if sorted(order) != list(finished):
            raise _wrong_ranking(finished, given)
    for finisher in order:
        if state.is_over:
            raise SetupError(
                f"Players {order} cannot all have finished: the game is over before the last does."
            )
        state = turns.advance(
            attrs.evolve(state, player=finisher), state.positions, None, finished=True
        )
    if ranking is not None and given not in (order, list(state.ranking)):
        raise _wrong_ranking(finished, given)
    if state.is_over:
        return state
    if player in finished:
        raise SetupError(f"player is {player}, who has finished and rolls no more.")
    return attrs.evolve(state, player=player)


def _wrong_ranking(finished: Sequence[int], given: object) -> SetupError:
    return SetupError(
        f"ranking must order the players who have finished, {list(finished)}, not {brief(given)}."
    )


def check_turn(turns: Turns, state: State[Any], fresh: State[Any]) -> None:
    """Compare a state with `fresh`, which `setup` made from its positions, player and ranking."""
    for key in ("player", "ranking", "winners", "is_over"):
        if getattr(state, key) != getattr(fresh, key):
            raise SetupError(f"{key} should be {getattr(fresh, key)} in this position.")
    counted = turns.three_sixes != "allow" and turns.extra_roll_on and not state.is_over
    require_whole("sixes", state.sixes, 0, 2 if counted else 0)
    if (state.before_sixes is not None) != (state.sixes > 0 and turns.three_sixes == "undo"):
        raise SetupError("before_sixes is set when, and only when, a third six would undo a run.")
    if state.before_sixes is not None and len(state.before_sixes) != len(state.positions):
        raise SetupError("before_sixes must have an entry for each player.")
