"""A Ludo rule that follows a move."""

import attrs

from boardrace.plugins import HouseRule


@attrs.frozen
class CapturerGoesHome(HouseRule):
    """A piece that captures goes straight home."""

    name = "capturer-goes-home"
    games = ("ludo",)

    def follow(self, rules, outcome):
        if outcome.captured and outcome.move.piece is not None:
            outcome.send(outcome.player, outcome.move.piece, rules.config.board.home)
