"""The engine on random boards, under a rule that does nothing and one that does everything."""

import random

import attrs
import pytest
from hypothesis import given, reject, settings

import boardrace
from boardrace import ConfigError, IllegalMove
from boardrace.engine.engine import always_asking
from boardrace.events import Answered, Asked, ExtraRoll, NextTurn, Rolled
from tests.engine.tables import checked, rule
from tests.support import LUDO, SNAKES, hands, races, tables, walk

# It has a say in every move, so that none takes the quiet path.
IDLE = rule(forbid=lambda *_: None, follow=lambda *_: None)


def under(rules, house_rule):
    try:
        return type(rules)(attrs.evolve(rules.config, house_rules=[house_rule]))
    except ConfigError:  # With this rule, the game could not end.
        reject()


def assert_asking_less_changes_nothing(race):
    quick, steps = race
    idle = under(quick, IDLE)
    engine = always_asking(idle, idle.rules)
    for state, played, _ in steps[:200]:
        moves = quick.legal_moves(state, played.roll)
        assert moves == engine.legal_moves(state, played.roll)
        for move in moves:
            assert quick.apply(state, move) == engine.apply(state, move)
            assert quick.events(state, move) == engine.events(state, move)


@given(races(LUDO))
def test_in_ludo_a_rule_that_is_not_asked_would_have_done_nothing(race):
    assert_asking_less_changes_nothing(race)


@given(races(SNAKES))
@settings(max_examples=settings().max_examples // 2)
def test_in_snakes_and_ladders_a_rule_that_is_not_asked_would_have_done_nothing(race):
    assert_asking_less_changes_nothing(race)


def meddle(self, rules, outcome):
    if outcome.landed is None:
        return
    self.remember(outcome, (self.recall(outcome) + outcome.landed) % 11)
    mover, piece = outcome.player, outcome.move.piece
    rival = (mover + 1) % len(outcome.positions)
    match self.recall(outcome):
        case 1 | 2:
            outcome.add_count(outcome.landed % 7 + 1, "gift")
        case 3:
            outcome.roll_again("luck")
        case 4:
            outcome.miss_turns(mover)
        case 5 if rival not in outcome.state.ranking:
            outcome.miss_turns(rival, 2)
        case 6 if rival not in outcome.state.ranking:
            outcome.capture(rival, piece)
        case 7:
            outcome.send(mover, piece, 0)


MEDDLER = rule(
    follow=meddle,
    forbid=lambda self, rules, state, move: IllegalMove("no", "No.") if move.end == 5 else None,
    allow=lambda self, rules, state, move, reason: self.recall(state) == 8 and reason != "blocked",
    prefer=lambda self, rules, state, move: IllegalMove("odd", "Odd.") if move.end % 2 else None,
)


@given(tables(LUDO, SNAKES))
@settings(max_examples=settings().max_examples // 2)
def test_events_reasons_and_states_stay_true_whatever_a_rule_does(table):
    plain, players, seed = table
    rules, rng = under(plain, MEDDLER), random.Random(seed)
    state = rules.start(players)
    for _ in range(80):
        faces = list(rules.die(state))
        roll = rng.choice(faces + 3 * [r for r in faces if r in rules.config.rules.extra_roll_on])
        moves = rules.legal_moves(state, roll)
        for piece in range(len(hands(state)[0])):
            assert (rules.why_not(state, roll, piece) is None) == any(
                move.piece == piece for move in moves
            )
        after, told = checked(rules, state, rng.choice(moves))
        assert isinstance(told[0], Rolled | Answered) == rules.needs_roll(state)
        if after.is_over:
            break
        assert isinstance(told[-1], NextTurn | ExtraRoll | Asked) == rules.needs_roll(after)
        assert after.player == (told[-1] if rules.needs_roll(after) else state).player
        state = after


@pytest.mark.parametrize("preset", ["parcheesi", "ludo-two-dice", "yut-nori-back-do"])
def test_rolls_that_share_a_count_have_the_moves_that_each_would_have_alone(preset):
    rules = boardrace.load(preset)
    steps = list(walk(rules, 4, seed=1, rolls=600))
    assert_asking_less_changes_nothing((rules, steps[-200:]))
    for state, played, _ in steps:
        assert {move.roll for move in rules.legal_moves(state, played.roll)} == {played.roll}
