"""A Snakes and Ladders rule that moves two tokens."""

import attrs

from boardrace.games.snakes import SnakesConfig
from boardrace.race import (
    HouseRule,
    Outcome,
    Rulebook,
)


@attrs.frozen
class SwapWithLeader(HouseRule):
    """Landing on the swap square swaps you with the leader."""

    name = "swap-with-leader"
    games = ("snakes-and-ladders",)

    square: int = 50

    def check(self, config: SnakesConfig) -> None:
        if not 0 < self.square < config.board.squares:
            raise ValueError(f"square must be from 1 to {config.board.squares - 1}")
        if config.board.pieces > 1:
            raise ValueError("it is for one token each")

    def follow(self, rules: Rulebook, outcome: Outcome) -> None:
        if outcome.landed != self.square:
            return
        squares = [outcome.pieces(player)[0] for player in range(len(outcome.positions))]
        last = rules.board.routes[0].finish
        mine = squares[outcome.player]
        furthest = max((square for square in squares if square != last), default=0)
        if furthest > mine:
            outcome.send(outcome.player, 0, furthest)
            outcome.send(squares.index(furthest), 0, mine)
