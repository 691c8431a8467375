"""Where the players' ways round the board meet. It depends on where they sit."""

from collections.abc import Iterable, Sequence

from boardrace.core.turns import partner_of
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.routes import indexed, places_of
from boardrace.games.ludo.state import Hand, Piece

_SEATINGS_KEPT = 32


def opponents(config: LudoConfig, player: int, players: int) -> list[int]:
    friends = (player, partner_of(player, players)) if config.rules.teams else (player,)
    return [other for other in range(players) if other not in friends]


def is_protected(config: LudoConfig, progress: int) -> bool:
    """Whether a piece on the track cannot be captured here. Every seat's squares are alike."""
    square = config.board.track_square(0, progress)
    on_own_start = progress == 1 and config.rules.safe_start
    return on_own_start or (square is not None and config.board.is_safe(square))


class Lane:
    """One player's way round the board.

    Attributes:
        opponents: The players who are not this one or their partner.
        meets: At each progress, everyone who can stand on that square, with their progress there.
        rivals: Those of them who are opponents.
        progress_of: The other way round: from a player and their progress to the progress here.
    """

    __slots__ = ("meets", "opponents", "progress_of", "rivals")

    def __init__(self, config: LudoConfig, seats: tuple[int, ...], player: int) -> None:
        board, places = config.board, indexed(places_of(config))
        self.opponents = opponents(config, player, len(seats))
        mine = {board.track_square(seats[player], at): at for at in places}
        self.progress_of = {(player, at): at for at in board.column}
        for other, seat in enumerate(seats):
            for theirs in places:
                square = board.track_square(seat, theirs)
                if square is not None and square in mine:
                    self.progress_of[other, theirs] = mine[square]
        self.meets: list[list[tuple[int, int]]] = [[] for _ in places]
        for meeting, at in self.progress_of.items():
            self.meets[at].append(meeting)
        self.rivals = [tuple(m for m in here if m[0] in self.opponents) for here in self.meets]


def pieces_at(positions: Sequence[Hand], meetings: Iterable[tuple[int, int]]) -> list[Piece]:
    """The pieces that stand on a square, given its entry in `meets` or `rivals`."""
    found: list[Piece] = []
    for player, progress in meetings:
        if progress in positions[player]:
            found += [
                (player, piece) for piece, at in enumerate(positions[player]) if at == progress
            ]
    return found


class Lanes(dict[tuple[int, ...], list[Lane]]):
    """`lanes[seats][player]`, for the last few seatings."""

    def __init__(self, config: LudoConfig) -> None:
        self._config = config

    def __missing__(self, seats: tuple[int, ...]) -> list[Lane]:
        if len(self) >= _SEATINGS_KEPT:
            self.clear()
        lanes = self[seats] = [Lane(self._config, seats, player) for player in range(len(seats))]
        return lanes
