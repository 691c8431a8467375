"""A Snakes and Ladders rule that marks its square, and keeps the odds exact."""

import attrs

from boardrace import IllegalMove, Move
from boardrace.games.snakes import SnakesConfig
from boardrace.race import (
    HouseRule,
    Route,
    Rulebook,
)


@attrs.frozen
class Mud(HouseRule):
    """You can leave the muddy square only on an even roll."""

    name = "mud"
    games = ("snakes-and-ladders",)

    square: int = 30

    def check(self, config: SnakesConfig) -> None:
        if not 0 < self.square < config.board.squares:
            raise ValueError(f"square must be from 1 to {config.board.squares - 1}")

    def steer(self, rules: Rulebook, route: Route, move: Move) -> Move:
        if move.start == self.square and move.count % 2:
            return move.refused(IllegalMove("mud", "It takes an even roll to leave the mud."))
        return move

    def marks(self, rules: Rulebook) -> dict[int, str]:
        return {self.square: "Mud"}
