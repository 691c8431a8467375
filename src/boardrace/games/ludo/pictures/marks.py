"""The signs on a Ludo track."""

from typing import Literal

from boardrace.games.ludo.config import LudoConfig

Mark = Literal["safe", "star"]


def marks(config: LudoConfig, square: int) -> tuple[Mark, ...]:
    """What a track square is. A start square that protects only its owner counts as safe."""
    board, offset = config.board, square % config.board.arm
    found: list[Mark] = []
    if board.is_safe(square) or (offset == 0 and config.rules.safe_start):
        found.append("safe")
    if offset in board.stars:
        found.append("star")
    return tuple(found)
