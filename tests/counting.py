"""Games in which one roll feeds several moves."""

import itertools

import attrs

from boardrace import Move, State
from boardrace.events import Rolled
from boardrace.games.ludo import Ludo, LudoBoard, LudoConfig
from boardrace.plugins import Die, HouseRule, require_legal, require_players


@attrs.frozen
class Windfall(HouseRule):
    """A move with a four also earns these counts."""

    name = "windfall"
    counts: tuple[int, ...] = (1, 2, 2, 6, 20)

    def follow(self, rules, outcome):
        if outcome.move.roll == 4 and outcome.move.piece is not None and not outcome.move.counts:
            for count in self.counts:
                outcome.add_count(count, "four")


def ludo_with(*house_rules):
    return Ludo(LudoConfig(board=LudoBoard(pieces=2, home_column=2), house_rules=house_rules))


@attrs.frozen
class PairState(State[int]):
    roll: tuple[int, int] | None = None


@attrs.frozen
class Pairs:
    """First to 12. Each of two dice is a move of its own: a full step, or a step of one."""

    def start(self, players=2):
        return PairState((0,) * require_players(players, 2, 2))

    def needs_roll(self, state):
        return state.roll is None

    def die(self, state):
        return Die([state.roll] if state.roll else itertools.product((1, 2, 3), repeat=2))

    def legal_moves(self, state, roll):
        at, steps = state.positions[state.player], sorted({1, roll[bool(state.roll)]})
        return (
            () if state.is_over else tuple(Move(state.player, roll, 0, at, at + n) for n in steps)
        )

    def apply(self, state, move):
        move, me = require_legal(self, state, move), state.player
        positions = tuple(move.end if seat == me else at for seat, at in enumerate(state.positions))
        if move.end >= 12:
            return PairState(positions, me, ranking=(me,), winners=(me,), is_over=True)
        return (
            PairState(positions, 1 - me) if state.roll else PairState(positions, me, roll=move.roll)
        )

    def events(self, state, move):
        require_legal(self, state, move)
        return () if state.roll else (Rolled(state.player, move.roll),)


class EndlessRoll(Pairs):
    def apply(self, state, move):
        return attrs.evolve(state, roll=require_legal(self, state, move).roll)
