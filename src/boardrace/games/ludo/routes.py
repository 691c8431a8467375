"""Where a count takes a piece on an empty board. It is the same from every seat."""

from functools import cache, lru_cache
from typing import NamedTuple

from boardrace.core.die import Roll, total
from boardrace.core.move import Move
from boardrace.engine.referee import Option
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.state import Hand


class Walk(NamedTuple):
    path: tuple[int, ...]
    """Each progress that the piece steps on, going forward."""

    back: tuple[int, ...] = ()
    """Each that it steps on after bouncing."""

    against: str | None = None

    @property
    def end(self) -> int:
        return (self.back or self.path)[-1]


def walk(config: LudoConfig, start: int, count: int) -> Walk | None:
    """`None` for a piece that is home."""
    board, rules = config.board, config.rules
    if start == board.home:
        return None
    if start == 0:
        enters = count in rules.entry_rolls or not rules.entry_rolls
        return Walk((1,), against=None if enters else "needs_six")
    path = tuple(range(start + 1, min(start + count, board.home) + 1))
    excess = count - len(path)
    if not excess:
        return Walk(path)
    if rules.overshoot == "bounce" and excess <= board.home_column:
        return Walk(path, tuple(range(board.home - 1, board.home - excess - 1, -1)))
    return Walk(path, against="overshoots")


def destination(config: LudoConfig, start: int, count: int) -> int | None:
    """Where a count takes a lone piece. `None` if it cannot move."""
    found = walk(config, start, count)
    return None if found is None or found.against else found.end


class Routes:
    """Walks and moves, each worked out once: building a `Move` takes as long as playing one."""

    def __init__(self, config: LudoConfig) -> None:
        self._config = config
        self.home = config.board.home
        self.places = range(self.home + 1)
        self.walk = cache(lambda start, count: walk(config, start, count))
        self.option = lru_cache(maxsize=50_000)(self._option)
        self.options = cache(self._options)

    def is_home(self, progress: int) -> bool:
        return progress == self.home

    def is_done(self, hand: Hand) -> bool:
        return hand.count(self.home) == len(hand)

    def _option(
        self, player: int, roll: Roll, counts: tuple[int, ...], piece: int, start: int
    ) -> Option | None:
        found = self.walk(start, sum(counts) or total(roll))
        if found is None:
            return None
        return Option(Move(player, roll, piece, start, found.end, counts=counts), found.against)

    def _options(self, player: int, roll: Roll) -> list[list[Option | None]]:
        """What a whole roll does, by piece and then by progress."""
        return [
            [self._option(player, roll, (), piece, start) for start in self.places]
            for piece in range(self._config.board.pieces)
        ]
