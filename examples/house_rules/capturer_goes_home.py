"""A Ludo rule that follows a move."""

import attrs

from boardrace.games.ludo import Ludo
from boardrace.race import HouseRule, Outcome


@attrs.frozen
class CapturerGoesHome(HouseRule[Ludo]):
    """A piece that captures goes straight home."""

    name = "capturer-goes-home"
    games = ("ludo",)

    def follow(self, rules: Ludo, outcome: Outcome) -> None:
        player, piece, board = outcome.player, outcome.move.piece, rules.config.board
        if not outcome.captured or piece is None:
            return
        home: int | None = board.home
        if board.finish == "column":  # There, home is the furthest free square of the column.
            home = max(set(board.column) - set(outcome.pieces(player)), default=None)
        if home is not None:
            outcome.send(player, piece, home)
