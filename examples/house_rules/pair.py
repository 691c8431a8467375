"""A Ludo rule that offers a move of two pieces."""

from collections.abc import Iterator

import attrs

from boardrace import Move, Roll
from boardrace.race import (
    HouseRule,
    RaceState,
    Rulebook,
)


@attrs.frozen
class Pair(HouseRule):
    """Two of your pieces on one square may move together on an even roll, by half of it."""

    name = "pair"
    games = ("ludo",)

    def offer(self, rules: Rulebook, state: RaceState, roll: Roll) -> Iterator[Move]:
        hand = state.pieces(state.player)
        for piece, at in enumerate(hand):
            if at == 0 or hand.count(at) < 2 or hand.index(at) != piece:
                continue
            for move in rules.moves_of(state, roll, piece, lambda count: count // 2):
                if move.count % 2 == 0:
                    yield move.carrying([hand.index(at, piece + 1)])
