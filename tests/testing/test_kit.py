import itertools
import random
from fractions import Fraction

import attrs
import pytest
from hypothesis import find, given, settings

import boardrace
from boardrace import Move, State
from boardrace.events import NextTurn, Walked
from boardrace.plugins import require_legal
from boardrace.testing import check_ruleset, configs, states
from tests.support import FAMILY, LUDO, PRESETS, SNAKES, player_counts
from tests.toy import Toy


@pytest.mark.parametrize("preset", ["snakes-and-ladders", "ludo-quick"])
def test_each_game_passes(preset):
    check_ruleset(boardrace.load(preset), players=[3], games=1)


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_passes(preset):
    rules = boardrace.load(preset)
    counts = player_counts(rules)
    # The presets take turns at the counts, so that each of the usual counts is tried.
    check_ruleset(rules, players=[counts[PRESETS.index(preset) % len(counts)]], games=1)


@pytest.mark.full_count
@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_passes_for_any_number_of_players(preset):
    # The kit tries every roll in every state, which takes long with two dice or barriers.
    check_ruleset(boardrace.load(preset), games=1 if preset in FAMILY else 3)


@attrs.define(unsafe_hash=True)
class SoftState:
    positions: tuple
    player: int = 0
    ranking: tuple = ()
    winners: tuple = ()
    is_over: bool = False


@attrs.frozen
class Noted(State[int]):
    notes: list = attrs.field(factory=list, eq=False)


class ChangesItsState(Toy):
    def start(self, players=2):
        return Noted(super().start(players).positions)

    def moved(self, state, move):
        state.notes.append(1)
        return super().moved(state, move)


class Thawed(Toy):
    def start(self, players=2):
        return SoftState(super().start(players).positions)


class Remembers(Toy):
    calls = itertools.count()

    def moved(self, state, move):
        return super().moved(state, attrs.evolve(move, end=move.end + next(self.calls) % 2))


class RollsItsOwn(Toy):
    def moved(self, state, move):
        random.random()
        return super().moved(state, move)


class Unhashable(Toy):
    def start(self, players=2):
        return State(tuple([] for _ in super().start(players).positions))


class ByIdentity(Toy):
    def start(self, players=2):
        return State(tuple(object() for _ in super().start(players).positions))

    def legal_moves(self, state, roll):
        return (Move(0, roll),)


class Shuffles(Toy):
    rng = random.Random(1)

    def legal_moves(self, state, roll):
        moves = super().legal_moves(state, roll)
        return tuple(self.rng.sample(moves, len(moves)))


class NoMoveAtSeven(Toy):
    def legal_moves(self, state, roll):
        stuck = state.positions[state.player] == 7 and roll == 2
        return () if stuck else super().legal_moves(state, roll)


class MovesAfterTheEnd(Toy):
    def legal_moves(self, state, roll):
        return super().legal_moves(attrs.evolve(state, is_over=False), roll)


class Trusting(Toy):
    def apply(self, state, move):
        return self.moved(state, move)


class WrongError(Toy):
    def apply(self, state, move):
        if move not in self.legal_moves(state, move.roll):
            raise ValueError(move)
        return self.moved(state, require_legal(self, state, move))


class ShortDie(Toy):
    def die(self, state):
        return {1: Fraction(1, 3), 2: Fraction(1, 3)}


class FloatDie(Toy):
    def die(self, state):
        return {1: 0.5, 2: 0.5}


class RanksTwice(Toy):
    def moved(self, state, move):
        after = super().moved(state, move)
        return attrs.evolve(after, ranking=after.ranking * 2)


class WrongWinner(Toy):
    def moved(self, state, move):
        after = super().moved(state, move)
        return attrs.evolve(after, winners=tuple(int(not player) for player in after.winners))


@attrs.frozen
class Tagged(State[int]):
    tags: tuple = frozenset("a")


class LosesData(Toy):
    def start(self, players=2):
        return Tagged(super().start(players).positions)


class SilentEvents(Toy):
    def events(self, state, move):
        return [self.apply(state, move)]


class WalksTooFar(Toy):
    def events(self, state, move):
        return (Walked(move.player, 0, move.start, move.end + 1, ()), *super().events(state, move))


class WrongTurn(Toy):
    def events(self, state, move):
        return (*super().events(state, move), NextTurn(0))


class NobodyAtTheEnd(Toy):
    def moved(self, state, move):
        after = super().moved(state, move)
        return attrs.evolve(after, player=None) if after.is_over else after


class NeverEnds(Toy):
    def moved(self, state, move):
        return super().moved(state, attrs.evolve(move, end=move.end % 5))


class NoDefault(Toy):
    def start(self, players):
        return super().start(players)


@pytest.mark.parametrize(
    ("broken", "check"),
    [
        (object, "protocol: object lacks start"),
        (NoDefault, "protocol: start"),
        (ChangesItsState, "purity: applying"),
        (Thawed, "purity: a state can be assigned"),
        (Remembers, "purity: apply"),
        (RollsItsOwn, "purity: the rules use the global"),
        (Unhashable, "hashing: hash"),
        (ByIdentity, "hashing: a copy"),
        (Shuffles, "move order"),
        (NoMoveAtSeven, "legal moves: .* is empty"),
        (MovesAfterTheEnd, "legal moves: the game is over"),
        (Trusting, "illegal moves"),
        (WrongError, "illegal moves: .* raised ValueError"),
        (ShortDie, "probabilities: .* sum is 2/3"),
        (FloatDie, "probabilities: .* Fractions"),
        (RanksTwice, "ranking: .* at most once"),
        (WrongWinner, "ranking: a winner"),
        (LosesData, "plain data"),
        (SilentEvents, "events"),
        (WalksTooFar, "events: .* belies Walked"),
        (WrongTurn, "events: .* belies NextTurn"),
        (NobodyAtTheEnd, "state: player=None"),
        (NeverEnds, "games end"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_each_check_catches_a_broken_ruleset(broken, check):
    with pytest.raises(AssertionError, match=f"^{check}") as error:
        check_ruleset(broken(), max_rolls=500)
    assert len(str(error.value)) < 600


def test_the_counterexample_is_short_and_replays():
    with pytest.raises(AssertionError) as error:
        check_ruleset(NoMoveAtSeven(), players=[2])
    code = str(error.value).splitlines()[1].strip()
    names = {"boardrace": boardrace, "rules": NoMoveAtSeven()}
    exec(code, names)
    assert NoMoveAtSeven().legal_moves(names["state"], 2) == ()
    assert code.count("(") == 1 + 6  # Three moves each is the shortest way to 7.


@given(states(ludo := boardrace.load("ludo-quick"), players=3))
def test_the_states_strategy_gives_valid_states(state):
    assert boardrace.state_from_data(ludo, boardrace.to_data(state)) == state


def test_the_strategies_reach_the_corners():
    search = settings(max_examples=500, phases=["generate"])

    def chains(config):
        jumps = config["board"]["ladders"] | config["board"]["snakes"]
        return any(str(end) in jumps for end in jumps.values())

    assert find(states(Toy()), lambda state: state.is_over, settings=search).winners
    assert find(configs(SNAKES), chains, settings=search)["game"] == SNAKES
    assert find(configs(LUDO), lambda c: c["rules"]["teams"], settings=search)["game"] == LUDO
