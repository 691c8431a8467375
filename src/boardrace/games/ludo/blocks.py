"""Which pieces make a block. The rules, the bots and the pictures all ask here."""

from functools import lru_cache

from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.lanes import is_protected
from boardrace.games.ludo.routes import places_of
from boardrace.games.ludo.state import Hand


def block_squares(config: LudoConfig) -> frozenset[int]:
    """Each progress at which two or more of one player's pieces are a block."""
    if config.rules.blocks == "none":
        return frozenset()
    board, places = config.board, places_of(config)
    track = [at for at in places if board.track_square(0, at) is not None]
    if config.rules.blocks == "barrier":
        return frozenset((*track, *board.column))
    return frozenset(at for at in track if not is_protected(config, at))


def blocks_in(positions: tuple[Hand, ...], squares: frozenset[int]) -> list[tuple[int, int]]:
    """The owner and the progress of every block."""
    found = []
    for owner, hand in enumerate(positions):
        for at in _stacks(hand):
            if at in squares:
                found.append((owner, at))
    return found


@lru_cache(maxsize=256)
def _stacks(hand: Hand) -> tuple[int, ...]:
    return tuple({at for at in hand if at and hand.count(at) > 1})


class BlockFinder:
    """`blocks_in`, which remembers its last answers. Threads may overwrite each other's.

    Attributes:
        none_in: The last positions known to hold no block, as nine in ten do. Whoever moves a
            piece from them to a square of its own may set this to the new positions.
    """

    __slots__ = ("_last", "none_in", "squares")

    def __init__(self, config: LudoConfig) -> None:
        self.squares = block_squares(config)
        self.none_in: object = None
        self._last: tuple[object, list[tuple[int, int]]] = None, []

    def find(self, positions: tuple[Hand, ...]) -> list[tuple[int, int]]:
        if positions is self.none_in:
            return []
        known, blocks = self._last
        if known is not positions:
            blocks = blocks_in(positions, self.squares)
            self._last = positions, blocks
            if not blocks:
                self.none_in = positions
        return blocks
