from typing import Any

import attrs

from boardrace.race import RaceState


@attrs.frozen(weakref_slot=False)
class SnakesState(RaceState[Any]):
    """A Snakes and Ladders state. `positions` has each player's square; 0 is off the board.

    With several `pieces`, each player has a tuple of squares instead.
    """

    @property
    def tokens(self) -> list[tuple[int, int, int]]:
        """The player, the piece and the square of every token."""
        hands = (entry if isinstance(entry, tuple) else (entry,) for entry in self.positions)
        return [(player, *token) for player, hand in enumerate(hands) for token in enumerate(hand)]
