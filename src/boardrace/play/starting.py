"""The state that a new game starts from."""

import dataclasses
import inspect
from collections.abc import Callable, Sequence
from typing import Any

import attrs

from boardrace.core.errors import SetupError
from boardrace.core.numbers import require_whole
from boardrace.core.ruleset import Ruleset, S, start_state


def first_state(
    rules: Ruleset[S, Any], players: int | None, first: int | None, seats: Sequence[int] | None
) -> S:
    state: S = start_state(rules, players) if seats is None else _seated(rules, players, seats)
    if first is None:
        return state
    first = require_whole("first", first, 0, len(state.positions) - 1)
    if first != state.player:
        state = _with_player(rules, state, first)
        if hasattr(rules, "validate"):
            rules.validate(state)
    return state


def takes(method: Callable[..., Any], keyword: str) -> bool:
    try:
        inspect.signature(method).bind_partial(**{keyword: None})
    except (TypeError, ValueError):
        return False
    return True


def _seated(rules: Ruleset[S, Any], players: int | None, seats: Sequence[int]) -> S:
    start: Callable[..., S] = rules.start
    if not takes(start, "seats"):
        raise SetupError(
            f"{type(rules).__name__} has no seats to choose from: its start takes no seats=."
        )
    return start(seats=seats) if players is None else start(players, seats=seats)


def _with_player(rules: object, state: Any, player: int) -> Any:
    try:
        if attrs.has(type(state)):
            return attrs.evolve(state, player=player)
        if isinstance(state, tuple):
            return state._replace(player=player)  # type: ignore[attr-defined]
        return dataclasses.replace(state, player=player)
    except (AttributeError, TypeError, ValueError) as error:
        raise SetupError(
            f"first= cannot set the player in a state of {type(rules).__name__}. "
            "Pass the state to start from as state=."
        ) from error
