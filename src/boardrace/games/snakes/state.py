import attrs

from boardrace.core.added import ADDED
from boardrace.engine.state import RaceState


@attrs.frozen(weakref_slot=False)
class SnakesState(RaceState[int]):
    """A Snakes and Ladders state. `positions` has each player's square; 0 is off the board.

    Attributes:
        asked: Whether the mover's token is waiting on a question for the answer.
    """

    asked: bool = attrs.field(default=False, kw_only=True, metadata=ADDED)
