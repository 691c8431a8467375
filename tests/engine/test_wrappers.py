"""A ruleset wrapped as the manual of 0.1.0 shows still plays."""

from collections import namedtuple

import pytest

import boardrace
from boardrace.events import Captured
from boardrace.games.ludo import expert, greedy, master
from boardrace.plugins import require_legal
from boardrace.testing import check_ruleset
from tests.support import play_on


class MustCapture:
    def __init__(self, ludo):
        self.ludo = ludo
        self.start, self.setup, self.die = ludo.start, ludo.setup, ludo.die

    def legal_moves(self, state, roll):
        moves = self.ludo.legal_moves(state, roll)
        return tuple(move for move in moves if self.captures(state, move)) or moves

    def apply(self, state, move):
        return self.ludo.apply(state, require_legal(self, state, move))

    def events(self, state, move):
        return self.ludo.events(state, require_legal(self, state, move))

    def captures(self, state, move):
        return any(isinstance(event, Captured) for event in self.ludo.events(state, move))


@pytest.mark.parametrize("bot", [greedy, expert, master])
def test_ludos_bots_play_a_wrapper_that_hands_on_the_config(bot):
    ludo = boardrace.load("ludo-quick")
    rules = MustCapture(ludo)
    rules.config = ludo.config
    wins = boardrace.simulate(rules, games=12, seed=1, bots=[bot, "random"], rotate=True).wins
    assert wins[0] > wins[1]


def test_the_wrapper_filters_the_moves():
    ludo = boardrace.load("ludo-quick")
    rules = MustCapture(ludo)
    state = rules.setup(((3, 25), (1, 0)))
    (capture,) = rules.legal_moves(state, 2)
    assert rules.apply(state, capture).positions == ((3, 27), (0, 0))
    assert [move.piece for move in rules.legal_moves(state, 1)] == [0, 1]
    with pytest.raises(boardrace.IllegalMove):
        rules.apply(state, ludo.legal_moves(state, 2)[0])


def test_the_wrapper_plays_whole_games():
    rules = MustCapture(boardrace.load("ludo-quick"))
    check_ruleset(rules, players=[2], games=1)
    game = boardrace.Game(rules, seed=1)
    play_on(game)
    assert len(game.state.winners) == 1
    assert sum(boardrace.simulate(rules, players=2, games=4, seed=1, compiled=False).wins) == 4


def test_a_wrapper_that_forwards_what_it_lacks_may_have_states_of_its_own():
    inner = boardrace.load("ludo")

    class Boxed(namedtuple("Boxed", "held")):
        def __getattr__(self, name):
            if name not in ("positions", "player", "is_over"):
                raise AttributeError(name)
            return getattr(self.held, name)

    class Wrapper:
        def __getattr__(self, name):
            return getattr(inner, name)

        def start(self, players=2):
            return Boxed(inner.start(players))

        def die(self, state):
            return inner.die(state.held)

        def legal_moves(self, state, roll):
            return inner.legal_moves(state.held, roll)

        def apply(self, state, move):
            return Boxed(inner.apply(state.held, move))

        def events(self, state, move):
            return inner.events(state.held, move)

    game = boardrace.Game(Wrapper(), dice=[6])
    game.roll()
    game.play(game.legal_moves[0])
    assert game.state.positions[0] == (1, 0, 0, 0)
    assert str(game).startswith("A  (1, 0, 0, 0)\n")
    assert game._repr_svg_() is None
