"""Games in which one roll feeds several moves."""

from fractions import Fraction
from itertools import combinations_with_replacement

import attrs

from boardrace import Move, State
from boardrace.events import CountSpent, Rolled
from boardrace.games.ludo import Ludo, LudoConfig
from boardrace.games.snakes import SnakesAndLadders, SnakesConfig
from boardrace.plugins import HouseRule, Turns, require_legal

TURNS = Turns()


@attrs.frozen
class Tip(HouseRule):
    """A move with a 3 earns a 2 and a 10 to play."""

    name = "tip"

    def follow(self, rules, outcome):
        if outcome.move.piece is not None and outcome.move.count == 3:
            outcome.add_count(2, "three")
            outcome.add_count(10, "three")


def tipped_ludo(*others):
    return Ludo(LudoConfig(house_rules=[Tip(), *others]))


def tipped_snakes():
    return SnakesAndLadders(SnakesConfig(house_rules=[Tip()]))


@attrs.frozen
class PairState(State):
    roll: tuple[int, int] | None = None
    counts: tuple[int, ...] = ()


class Pairs:
    """An outside game with one token, and two dice that are played one after the other."""

    def start(self, players=2):
        return PairState((0,) * players)

    def needs_roll(self, state):
        return not state.counts

    def die(self, state):
        rolls = [state.roll] if state.counts else [*combinations_with_replacement((1, 2, 3), 2)]
        return dict.fromkeys(rolls, Fraction(1, len(rolls)))

    def legal_moves(self, state, roll):
        at, counts = state.positions[state.player], sorted({*(state.counts or roll)})
        moves = (Move(state.player, roll, 0, at, at + n, counts=(n,)) for n in counts)
        return () if state.is_over else tuple(moves)

    def apply(self, state, move):
        require_legal(self, state, move)
        positions, left = list(state.positions), list(state.counts or move.roll)
        positions[state.player] = move.end
        left.remove(move.count)
        if left and move.end < 40:
            return attrs.evolve(state, positions=(*positions,), roll=move.roll, counts=(*left,))
        state = attrs.evolve(state, roll=None, counts=())
        return TURNS.advance(state, tuple(positions), move.roll, finished=move.end >= 40)

    def events(self, state, move):
        self.apply(state, move)
        rolled = () if state.counts else (Rolled(state.player, move.roll),)
        return *rolled, CountSpent(state.player, 0, move.counts)
