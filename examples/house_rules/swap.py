"""A Snakes and Ladders rule that moves two tokens."""

import attrs

from boardrace.plugins import HouseRule


@attrs.frozen
class SwapWithLeader(HouseRule):
    """Landing on the swap square swaps you with the leader."""

    name = "swap-with-leader"
    games = ("snakes-and-ladders",)

    square: int = 50

    def check(self, config):
        if not 0 < self.square < config.board.squares:
            raise ValueError(f"square must be from 1 to {config.board.squares - 1}")
        if config.board.pieces > 1:
            raise ValueError("it is for one token each")

    def follow(self, rules, outcome):
        if outcome.landed != self.square:
            return
        squares, last = outcome.positions, rules.config.board.squares
        mine = squares[outcome.player]
        furthest = max((square for square in squares if square != last), default=0)
        if furthest > mine:
            outcome.send(outcome.player, 0, furthest)
            outcome.send(squares.index(furthest), 0, mine)
