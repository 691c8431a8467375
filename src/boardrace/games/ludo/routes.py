"""Where a roll takes a piece, and where opponents could bar it or be captured.

None of this depends on where the other pieces stand, so it is worked out once and kept.
"""

from functools import cache
from typing import TypeAlias

from boardrace.core.move import Move
from boardrace.core.turns import partner_of
from boardrace.games.ludo.config import LudoConfig

Options: TypeAlias = tuple[list[list[Move | None]], tuple[Move]]
"""For one roll: each piece's move from each progress on an empty board, and the pass."""


def destination(config: LudoConfig, progress: int, roll: int) -> int | None:
    """Where `roll` takes a piece on an empty board. `None` if it cannot move."""
    board, rules = config.board, config.rules
    if progress == 0:
        return 1 if roll in rules.entry_rolls or not rules.entry_rolls else None
    excess = progress + roll - board.home
    if excess <= 0:
        return progress + roll
    if rules.overshoot == "bounce" and progress != board.home and excess <= board.home_column:
        return board.home - excess
    return None


def opponents(config: LudoConfig, player: int, players: int) -> list[int]:
    friends = (player, partner_of(player, players)) if config.rules.teams else (player,)
    return [other for other in range(players) if other not in friends]


def unbarred(config: LudoConfig, moves: tuple[Move, ...], blocks: list[int]) -> tuple[Move, ...]:
    """The moves that are not stopped by opponents' blocks at these points of the mover's lane."""
    if config.rules.blocks == "none":
        return moves
    if config.rules.blocks == "safe":
        return tuple([move for move in moves if move.end not in blocks])
    for block in blocks:
        moves = tuple([move for move in moves if not (move.start or 0) < block <= (move.end or 0)])
    return moves


@cache
def _pair(player: int, progress: int) -> tuple[int, int]:
    """Shared between lanes, so that the tables stay in the processor's cache."""
    return player, progress


class Lane:
    """One player's way round the board, in one seating."""

    __slots__ = ("_config", "_player", "by_roll", "meeting_points", "targets")

    def __init__(self, config: LudoConfig, seats: tuple[int, ...], player: int) -> None:
        self._config, self._player = config, player
        board = config.board
        # Each opponent and progress of theirs that contests a square of this lane, with that
        # square's progress here. Nothing is captured or blocks on a safe square.
        self.meeting_points: dict[tuple[int, int], int] = {}
        # The reverse: at each progress here, who would be captured.
        targets: list[list[tuple[int, int]]] = [[] for _ in range(board.home + 1)]
        mine = {board.track_square(seats[player], at): at for at in range(1, board.track)}
        for other in opponents(config, player, len(seats)):
            for theirs in range(1, board.track):
                square = board.track_square(seats[other], theirs)
                if square is not None and square in mine and not board.is_safe(square):
                    self.meeting_points[other, theirs] = mine[square]
                    targets[mine[square]].append(_pair(other, theirs))
        self.targets = tuple(map(tuple, targets))
        self.by_roll: dict[int, Options] = {}

    def options(self, roll: int) -> Options:
        board, player = self._config.board, self._player
        ends = [destination(self._config, start, roll) for start in range(board.home + 1)]
        moves = [
            [
                Move(player, roll, piece, start, end) if end else None
                for start, end in enumerate(ends)
            ]
            for piece in range(board.pieces)
        ]
        return self.by_roll.setdefault(roll, (moves, (Move(player, roll),)))
