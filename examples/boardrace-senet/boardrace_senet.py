"""Senet, from ancient Egypt, in a short form of Timothy Kendall's rules."""

from collections.abc import Sequence

import attrs

from boardrace import IllegalMove, Move
from boardrace.plugins import Plugin
from boardrace.race import (
    Board,
    Dice,
    Outcome,
    Race,
    RaceConfig,
    RaceState,
    Route,
    Rule,
    Rulebook,
    Squares,
)

MAP = """
     1  2  3  4  5  6  7  8  9 10
    20 19 18 17 16 15 14 13 12 11
    21 22 23 24 25 26 27 28 29 30
"""
BOARD = Board(MAP, Route(map(str, range(1, 31))), numbered=True)
STICKS = Dice({1: 4, 2: 6, 3: 4, 4: 1, 5: 1}, sentence="On your turn, throw the four sticks.")


class Swap(Rule):
    """If you land on an opponent, you change places, unless a friend of theirs is beside them."""

    def forbid(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        end = move.end or 0
        for owner, _ in rules.pieces_on(state, move.player, end):
            if owner == move.player:
                return IllegalMove("own_piece", "One of your own pieces is there.")
            if {end - 1, end + 1} & set(state.pieces(owner)) - {31}:
                return IllegalMove("guarded", "That piece is guarded by its neighbour.")
        return None

    def follow(self, rules: Rulebook, outcome: Outcome) -> None:
        move = outcome.move
        if move.start is not None:
            for owner, piece in rules.pieces_on(outcome.state, move.player, move.end):
                outcome.send(owner, piece, move.start)


class HouseOfBeauty(Rule):
    """Every piece must stop on square 26."""

    def steer(self, rules: Rulebook, route: Route, move: Move) -> Move:
        if 26 in move.path[:-1]:
            return move.refused(IllegalMove("must_stop", "A piece must stop on square 26."))
        return move

    def marks(self, rules: Rulebook) -> dict[int, str]:
        return {26: "Stop"}


@attrs.frozen(kw_only=True)
class SenetConfig(RaceConfig):
    pieces: int = attrs.field(default=5, validator=[attrs.validators.ge(1), attrs.validators.le(7)])


class Senet(Race):
    game, called = "senet", "Senet"
    config: SenetConfig

    def __init__(self, config: SenetConfig | None = None) -> None:
        config = config or SenetConfig()
        rules = [HouseOfBeauty(), Squares({27: {"label": "Water", "go_to": 15}}), Swap()]
        super().__init__(config, BOARD, STICKS, rules, pieces=config.pieces, players=2)

    def start(self, players: int | None = None, *, seats: Sequence[int] | None = None) -> RaceState:
        """The pieces begin on the first squares, the two colours by turns."""
        rows = tuple(tuple(range(first, 2 * self.pieces + 1, 2)) for first in (2, 1))
        return attrs.evolve(super().start(players, seats=seats), positions=rows)


plugin = Plugin(name="senet", config=SenetConfig, ruleset=Senet, version=1)
