"""What can happen in a game: a move, a skip or a resignation."""

from typing import Any, Generic, cast

import attrs

from boardrace.core.abilities import Leaves
from boardrace.core.die import Roll
from boardrace.core.errors import SetupError
from boardrace.core.events import Event
from boardrace.core.ruleset import M, Ruleset, S

_LEAVES = ("resign", "resign_events", "skip", "skip_events")


@attrs.frozen
class Step(Generic[S, M]):
    """A move, a skip or a resignation, as `Game.replay` gives it. One `undo` takes back one.

    Attributes:
        before: The state before it.
        move: The move, or `None` for a skip or a resignation.
        events: What it did, in order.
        after: The state after it.

    Examples:
        >>> game = boardrace.Game(boardrace.load({"squares": 30}), dice=[4])
        >>> roll, events = game.roll(), game.play(game.legal_moves[0])
        >>> [(step.before.positions, step.after.positions) for step in game.replay()]
        [((0, 0), (4, 0))]
    """

    before: S
    move: M | None
    events: tuple[Event, ...]
    after: S


@attrs.frozen
class Leave:
    """A player's resignation or, with no player, a skip. A record keeps it among the moves.

    Attributes:
        player: Who resigns.
        roll: The throw that it spent, unplayed.
        is_aside: It left the turn alone, so it is all the same whether the die was yet thrown.
        passes_over: It spent the number of a throw that was not yet made, such as an answer. So
            the next die has the same number, and the same roll, whether or not this is undone.
    """

    player: int | None
    roll: Roll | None = None
    is_aside: bool = False
    passes_over: bool = False


def state_after(rules: Ruleset[S, M], state: S, action: M | Leave) -> S:
    if not isinstance(action, Leave):
        return rules.apply(state, action)
    if action.player is None:
        return _as_leaves(rules).skip(state)
    return _as_leaves(rules).resign(state, action.player)


def events_of(rules: Ruleset[S, M], state: S, action: M | Leave) -> tuple[Event, ...]:
    if not isinstance(action, Leave):
        return tuple(rules.events(state, action))
    if action.player is None:
        return tuple(_as_leaves(rules).skip_events(state))
    return tuple(_as_leaves(rules).resign_events(state, action.player))


def _as_leaves(rules: Ruleset[S, Any]) -> Leaves[S]:
    # No `Leave` is made until `require_leaves` has passed.
    return cast("Leaves[S]", rules)


def require_leaves(rules: Ruleset[Any, Any], state: object) -> None:
    # All four are asked for, since a `skip` or a `resign` alone may mean something else.
    missing = [name for name in _LEAVES if not _offers(rules, name, state)]
    if missing:
        raise SetupError(
            f"{type(rules).__name__} does not let players resign or be skipped. It lacks "
            f"{', '.join(missing)}: see boardrace.plugins.Leaves."
        )


def _offers(rules: object, name: str, state: object) -> bool:
    method = getattr(rules, name, None)
    inner: Any = getattr(method, "__self__", rules)
    if inner is not rules and hasattr(inner, "start"):
        # A wrapper may forward what it lacks to a ruleset that cannot read its states.
        return isinstance(state, type(inner.start()))
    return callable(method)
