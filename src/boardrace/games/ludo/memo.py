"""What a Ludo ruleset remembers so as not to work it out again. It never changes an answer."""

from functools import lru_cache

from boardrace.core.move import Move
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.routes import Lane
from boardrace.games.ludo.state import Hand, LudoState

_SEATINGS_KEPT = 32


class Memo:
    """Each entry is one value that stays true for ever, so threads may overwrite each other's."""

    __slots__ = ("_config", "_track", "blockless", "listed", "seatings")

    def __init__(self, config: LudoConfig) -> None:
        self._config, self._track = config, config.board.track
        self.seatings: dict[tuple[int, ...], list[Lane]] = {}
        # The last state asked about, its legal moves and its lane: `apply` usually comes next.
        self.listed: tuple[LudoState | None, tuple[Move, ...], Lane]
        self.listed = None, (), Lane(config, (0,), 0)
        # The last positions known to hold no block, as nine in ten do.
        self.blockless: tuple[Hand, ...] = ()

    def lanes(self, seats: tuple[int, ...]) -> list[Lane]:
        if (lanes := self.seatings.get(seats)) is None:
            if len(self.seatings) >= _SEATINGS_KEPT:
                self.seatings.clear()
            lanes = [Lane(self._config, seats, player) for player in range(len(seats))]
            self.seatings[seats] = lanes
        return lanes

    def blocks_in(self, lane: Lane, positions: tuple[Hand, ...]) -> list[int]:
        """The points of `lane` at which an opponent has a block."""
        blocks = []
        for owner, hand in enumerate(positions):
            for progress in _blocks_of(hand, self._track):
                blocks.append((owner, progress))
        if not blocks:
            self.blockless = positions
            return []
        return [lane.meeting_points[block] for block in blocks if block in lane.meeting_points]


@lru_cache(maxsize=256)
def _blocks_of(hand: Hand, track: int) -> frozenset[int]:
    return frozenset([at for at in hand if 0 < at < track and hand.count(at) > 1])
