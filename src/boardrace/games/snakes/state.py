from typing import Any

import attrs

from boardrace.race import RaceState


@attrs.frozen(weakref_slot=False)
class SnakesState(RaceState[Any]):
    """A Snakes and Ladders state.

    Attributes:
        positions (tuple[int, ...] | tuple[tuple[int, ...], ...]): Each player's square, where 0 is
            off the board. With several `pieces`, each player has a tuple of squares instead.
        before_sixes (tuple[int, ...] | tuple[tuple[int, ...], ...] | None):

    Examples:
        >>> state = boardrace.load("snakes-and-ladders").setup((12, 3), player=1)
        >>> state.positions, state.player, state.tokens
        ((12, 3), 1, [(0, 0, 12), (1, 0, 3)])
    """

    @property
    def tokens(self) -> list[tuple[int, int, int]]:
        """The player, the piece and the square of every token."""
        hands = (entry if isinstance(entry, tuple) else (entry,) for entry in self.positions)
        return [(player, *token) for player, hand in enumerate(hands) for token in enumerate(hand)]
