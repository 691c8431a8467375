from collections.abc import Hashable
from typing import Generic, TypeVar

import attrs

P = TypeVar("P", bound=Hashable, covariant=True)


@attrs.frozen(weakref_slot=False)
class State(Generic[P]):
    """A position, whose turn it is, and the places so far. Generic in one player's position.

    Get states from a ruleset's `start`, `setup` and `apply`: the constructor checks nothing.

    Attributes:
        positions: One entry for each player.
        player: Who rolls next. Once the game is over, who moved last.
        sixes: Sixes in a row so far, where a third would be a forfeit.
        before_sixes: The positions that a third six would restore, if it would restore any.
        ranking: The players who have a place, best first.
        winners: The first finisher, or both partners of the winning team.
        is_over: Whether nobody rolls again.
        resigned: The players who have left the game, in the order in which they left.

    Examples:
        >>> state = State(positions=(4, 0), player=1)
        >>> state.positions[state.player], state.is_over
        (0, False)
    """

    positions: tuple[P, ...]
    player: int = 0
    sixes: int = 0
    before_sixes: tuple[P, ...] | None = None
    ranking: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    is_over: bool = False
    resigned: tuple[int, ...] = attrs.field(default=(), kw_only=True)
