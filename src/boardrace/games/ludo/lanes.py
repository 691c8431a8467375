"""Where the players' ways round the board meet. It depends on where they sit."""

from collections.abc import Sequence

from boardrace.core.turns import partner_of
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.state import Hand, Piece


def opponents(config: LudoConfig, player: int, players: int) -> list[int]:
    friends = (player, partner_of(player, players)) if config.rules.teams else (player,)
    return [other for other in range(players) if other not in friends]


def is_protected(config: LudoConfig, progress: int) -> bool:
    """Whether a piece on the track cannot be captured here. Every seat's squares are alike."""
    square = config.board.track_square(0, progress)
    return square is not None and config.board.is_safe(square)


class Lane:
    """One player's way round the board.

    Attributes:
        opponents: The players who are not this one or their partner.
        rivals: At each progress, each opponent who can stand on that square, with their progress.
        progress_of: The other way round: from a player and their progress to the progress here.
    """

    __slots__ = ("opponents", "progress_of", "rivals")

    def __init__(self, config: LudoConfig, seats: tuple[int, ...], player: int) -> None:
        board = config.board
        places = range(board.home + 1)
        self.opponents = opponents(config, player, len(seats))
        mine = {board.track_square(seats[player], at): at for at in places}
        self.progress_of: dict[tuple[int, int], int] = {}
        rivals: list[list[tuple[int, int]]] = [[] for _ in places]
        for other in self.opponents:
            for theirs in places:
                square = board.track_square(seats[other], theirs)
                if square is not None and square in mine:
                    self.progress_of[other, theirs] = mine[square]
                    rivals[mine[square]].append((other, theirs))
        self.rivals = tuple(map(tuple, rivals))

    def rivals_on(self, positions: Sequence[Hand], progress: int) -> list[Piece]:
        """The opponents' pieces that stand on this square."""
        found: list[Piece] = []
        for other, theirs in self.rivals[progress]:
            if theirs in positions[other]:
                found += [(other, p) for p, at in enumerate(positions[other]) if at == theirs]
        return found


class Lanes(dict[tuple[int, ...], list[Lane]]):
    """`lanes[seats][player]`, for the last few seatings."""

    def __init__(self, config: LudoConfig) -> None:
        self._config = config

    def __missing__(self, seats: tuple[int, ...]) -> list[Lane]:
        if len(self) >= 32:
            self.clear()
        lanes = self[seats] = [Lane(self._config, seats, player) for player in range(len(seats))]
        return lanes
