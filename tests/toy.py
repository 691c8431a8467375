"""The smallest outside game: first to the goal. Tests bend it, one way at a time."""

from fractions import Fraction

import attrs

from boardrace import Game, Move, State
from boardrace.events import Rolled
from boardrace.plugins import Die, Turns, require_legal, require_players
from tests.support import play_on

TURNS = Turns()


@attrs.frozen(kw_only=True)
class ToyConfig:
    goal: int = attrs.field(default=12, validator=attrs.validators.ge(1))


@attrs.frozen
class Toy:
    config: ToyConfig = attrs.Factory(ToyConfig)

    def start(self, players=2):
        return State((0,) * require_players(players, 2, 3))

    def die(self, state):
        return dict.fromkeys((1, 2, 3), Fraction(1, 3))

    def legal_moves(self, state, roll):
        """A full step, or a step of one."""
        if state.is_over:
            return ()
        at = state.positions[state.player]
        return tuple(Move(state.player, roll, 0, at, at + step) for step in sorted({1, roll}))

    def apply(self, state, move):
        return self.moved(state, require_legal(self, state, move))

    def moved(self, state, move):
        positions = list(state.positions)
        positions[state.player] = move.end
        finished = move.end >= self.config.goal
        return TURNS.advance(state, tuple(positions), move.roll, finished=finished)

    def events(self, state, move):
        after = self.apply(state, move)
        return Rolled(state.player, move.roll), *TURNS.events(state, after, move.roll)


def rolls_of(faces, count, **dice):
    """The first throws of a die, in a game where nothing else happens."""
    die = Die(faces)

    class Idle(Toy):
        def die(self, state):
            return die

        def legal_moves(self, state, roll):
            return (Move(state.player, roll, 0, 0, 0),)

    return play_on(Game(Idle(), **dice), count)
