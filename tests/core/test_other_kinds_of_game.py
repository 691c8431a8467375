"""The protocol has room for games unlike the built-in two."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product

import attrs
import pytest

import boardrace
from boardrace import Game, Move, State
from boardrace.events import Event
from boardrace.plugins import Die, Turns
from boardrace.testing import check_ruleset
from tests.support import play_on
from tests.toy import TURNS, Toy, ToyConfig


class CatchUp(Toy):
    """Whoever is behind rolls a weighted die."""

    def die(self, state):
        behind = state.positions[state.player] < max(state.positions)
        return {1: Fraction(1, 10), 3: Fraction(9, 10)} if behind else Die([1, 2])


class PairOfDice(Toy):
    def die(self, state):
        return Die(product((1, 2, 3), repeat=2))

    def legal_moves(self, state, roll):
        at = state.positions[state.player]
        ends = () if state.is_over else sorted({at + pips for pips in roll})
        return tuple(Move(state.player, roll, 0, at, end) for end in ends)


class Blank(Toy):
    def die(self, state):
        return Die([0, 1])

    def legal_moves(self, state, roll):
        if roll or state.is_over:
            return super().legal_moves(state, roll)
        return (Move(state.player, 0),)

    def moved(self, state, move):
        return super().moved(state, move) if move.roll else TURNS.end_turn(state)


@attrs.frozen
class MissesTurn(Event):
    player: int


class Skipping(Toy):
    """A three makes the next player miss a turn."""

    def moved(self, state, move):
        after = super().moved(state, move)
        return TURNS.end_turn(after) if move.roll == 3 and not after.is_over else after

    def events(self, state, move):
        missed = [MissesTurn((state.player + 1) % len(state.positions))] * (move.roll == 3)
        return (*super().events(state, move), *missed)


class Drawn(Toy):
    """Meeting on a square is a draw."""

    def moved(self, state, move):
        after = super().moved(state, move)
        return attrs.evolve(after, is_over=True) if move.end in state.positions else after


@pytest.mark.parametrize("kind", [Toy, CatchUp, PairOfDice, Blank, Skipping, Drawn])
def test_it_passes_the_kit_and_resumes_from_a_save(kind):
    check_ruleset(kind())
    game = Game(kind(), seed=2)
    play_on(game, 1)
    game.roll()
    resumed = Game.from_json(game.to_json(), rules=kind())
    assert play_on(resumed) == play_on(game)


def test_a_die_that_depends_on_the_state_is_rolled_by_its_weights():
    rolls = Counter(Game(CatchUp(), seed=n, state=State((0, 5))).roll() for n in range(2000))
    assert rolls[3] / 2000 == pytest.approx(0.9, abs=0.03)
    assert {Game(CatchUp(), seed=n).roll() for n in range(50)} == {1, 2}


def test_a_roll_may_be_a_pair():
    game = Game(PairOfDice())
    assert game.roll([1, 3]) == (1, 3)
    assert [move.end for move in game.legal_moves] == [1, 3]


def test_a_roll_of_zero_is_a_roll():
    game = Game(Blank(), dice=[1])
    assert (game.roll(0), game.pending_roll, game.legal_moves) == (0, 0, (Move(0, 0),))
    assert Game.from_json(game.to_json(), rules=Blank(), dice=[]).pending_roll == 0


def test_a_missed_turn_with_an_event_of_the_games_own():
    game = Game(Skipping(), 3, dice=[3])
    game.roll()
    last = game.play(game.legal_moves[0])[-1]
    assert game.state.player == 2
    assert json.dumps(boardrace.to_data(last)) == '{"type": "misses_turn", "player": 1}'


def test_a_draw_is_over_with_no_winners():
    game = Game(Drawn(), dice=[1, 1])
    play_on(game)
    assert (game.state.is_over, game.state.winners) == (True, ())
    result = boardrace.simulate(Drawn(ToyConfig(goal=5)), games=100, seed=1)
    assert 0 < result.draws == 100 - sum(result.wins)


def test_the_building_blocks_give_sixes_and_places():
    turns, state = Turns(extra_roll_on=["x"], three_sixes="undo", play_on=True), State((0, 0, 0))
    state = turns.advance(turns.advance(state, (1, 0, 0), "x"), (2, 0, 0), "x")
    assert turns.must_forfeit(state, "x")
    state = turns.forfeit(state)
    assert state == State((0, 0, 0), player=1)
    for _ in range(2):
        state = turns.advance(state, state.positions, "y", finished=True)
    assert (state.ranking, state.winners, state.is_over) == ((1, 2, 0), (1,), True)
