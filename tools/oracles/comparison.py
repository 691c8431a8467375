"""What the comparisons share."""

from collections import Counter
from dataclasses import dataclass, field


class Disagreement(Exception):
    """A difference that no known cause explains."""

    def __init__(self, what, state, roll, ours, theirs):
        super().__init__(
            f"{what}\n"
            f"  positions {state.positions}, seats {state.seats}, "
            f"player {state.player}, roll {roll}\n"
            f"  boardrace: {ours}\n"
            f"  the other: {theirs}"
        )


@dataclass
class Tally:
    """How much was compared, and how often each known cause made a difference."""

    compared: Counter = field(default_factory=Counter)
    explained: Counter = field(default_factory=Counter)


def placed(positions, pieces, progress):
    """`positions`, with each (player, piece) of `pieces` put at `progress`."""
    return tuple(
        tuple(progress if (player, piece) in pieces else old for piece, old in enumerate(hand))
        for player, hand in enumerate(positions)
    )


def sorted_hands(positions):
    """`positions` without the pieces' numbers."""
    return tuple(tuple(sorted(hand)) for hand in positions)
