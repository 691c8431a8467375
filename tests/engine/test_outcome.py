"""What a rule can add to a move."""

import attrs
import pytest

from boardrace import IllegalMove, Move, SetupError
from boardrace.events import (
    Captured,
    CountEarned,
    CountsLost,
    CountSpent,
    Event,
    ExtraRoll,
    Finished,
    GameOver,
    MissedTurn,
    MustMissTurns,
    NextTurn,
    Passed,
    PieceEvent,
    ReachedHome,
    Rolled,
    Sent,
    Walked,
)
from tests.engine.tables import at, ludo, on, places, play, rule


@attrs.frozen
class Flew(PieceEvent):
    pass


@attrs.frozen
class Cheered(Event):
    player: int


def test_an_outcome_says_what_the_board_did():
    seen = []
    rules = ludo(on(27, seen.append))
    state = rules.setup(((5, 25), (9, 1)))
    play(rules, state, 2, piece=1)
    outcome = seen[0]
    assert (outcome.state, outcome.move, outcome.player) == (state, Move(0, 2, 1, 25, 27), 0)
    assert (outcome.positions, outcome.captured) == (((5, 27), (9, 0)), ((1, 1),))


@pytest.mark.parametrize(
    ("act", "expected", "added"),
    [
        (lambda o: o.send(0, 0, 20), (20, 5), [Sent(0, 0, 13, 20)]),
        (lambda o: o.send(1, 0, 0), (13, 0), [Sent(1, 0, 5, 0)]),
        (lambda o: o.send(0, 0, 13), (13, 5), []),
        (lambda o: o.send(0, 0, 30), (30, 5), [Sent(0, 0, 13, 30)]),  # The foot of the ladder.
        (lambda o: o.send(0, 0, 20, Flew), (20, 5), [Flew(0, 0, 13, 20)]),
        (lambda o: o.capture(1, 0), (13, 0), [Captured(1, 0, 5, 0, by=0)]),
        (lambda o: [o.capture(1, 0), o.capture(1, 0)], (13, 0), [Captured(1, 0, 5, 0, by=0)]),
        (lambda o: o.tell(Cheered(1)), (13, 5), [Cheered(1)]),
    ],
)
def test_moving_pieces_and_telling(game, act, expected, added):
    rules = game(on(13, act))
    after, told = play(rules, at(rules, 10, 5), 3)
    assert places(after) == expected
    assert told == (Rolled(0, 3), Walked(0, 0, 10, 13, (11, 12, 13)), *added, NextTurn(1))


def test_a_mover_sent_to_the_finish_has_finished(game):
    rules = game(on(16, lambda outcome: outcome.send(0, 0, 57)), play_on=False)
    after, told = play(rules, at(rules, 10, 5), 6)
    assert (after.is_over, told[-2:]) == (True, (Finished(0, 1), GameOver((0,), (0,))))
    assert (ReachedHome(0, 0) in told) == (game is ludo)


def test_a_mover_sent_back_from_the_finish_has_not(game):
    rules = game(on(57, lambda outcome: outcome.send(0, 0, 50)))
    after, told = play(rules, at(rules, 55, 5), 2)
    assert (after.ranking, told[2:]) == ((), (Sent(0, 0, 57, 50), NextTurn(1)))


def test_another_roll_has_the_first_reason_and_comes_once(game):
    rules = game(on(13, lambda outcome: [outcome.roll_again(why) for why in ("luck", "more")]))
    state, told = play(rules, at(rules, 10, 0), 3)
    assert (state.player, state.sixes, told[-1]) == (0, 0, ExtraRoll(0, "luck"))
    assert play(rules, state, 1)[0].player == 1
    state, told = play(rules, at(rules, 7, 0), 6)
    assert (state.sixes, told[-1]) == (1, ExtraRoll(0, "six"))
    assert play(rules, state, 1)[0].player == 1


def test_a_count_is_played_within_the_roll(game):
    rules = game(on(13, lambda outcome: outcome.add_count(2, "gift")))
    state, told = play(rules, at(rules, 10, 0), 3)
    assert told[2:] == (CountEarned(0, 2, "gift"),)
    assert (state.player, state.roll, state.counts) == (0, 3, (2,))
    assert (rules.needs_roll(state), dict(rules.die(state))) == (False, {3: 1})
    assert rules.legal_moves(state, 3) == (Move(0, 3, 0, 13, 15, counts=(2,)),)
    assert rules.why_not(state, 3, 0, count=3).reason == "no_such_count"
    with pytest.raises(IllegalMove) as refused:
        rules.legal_moves(state, 2)
    assert refused.value.reason == "bad_roll"
    after, told = play(rules, state, 3)
    assert told == (CountSpent(0, 0, (2,)), Walked(0, 0, 13, 15, (14, 15)), NextTurn(1))
    assert after == attrs.evolve(at(rules, 15, 0), player=1)


def test_each_piece_may_take_each_count_and_equal_counts_are_one_choice():
    rules = ludo(on(13, lambda outcome: [outcome.add_count(n, "gift") for n in (7, 2, 7)]))
    state, _ = play(rules, rules.setup(((10, 30), (0, 0))), 3)
    assert [(m.piece, m.end) for m in rules.legal_moves(state, 3)] == [
        *((0, 15), (0, 20)),
        *((1, 32), (1, 37)),
    ]
    assert rules.apply(state, rules.legal_moves(state, 3)[3]).counts == (2, 7)


def test_a_count_that_cannot_be_played_is_lost(game):
    rules = game(on(13, lambda outcome: outcome.add_count(100, "gift")))
    after, told = play(rules, at(rules, 10, 0), 3, 3)
    assert (places(after), told) == ((13, 0), (Passed(0), CountsLost(0, (100,)), NextTurn(1)))


@pytest.mark.parametrize(("start", "roll", "reason"), [(10, 3, "luck"), (7, 6, "six")])
def test_another_roll_waits_for_the_counts(game, start, roll, reason):
    rules = game(on(13, lambda outcome: [outcome.roll_again("luck"), outcome.add_count(2, "x")]))
    after, told = play(rules, at(rules, start, 0), roll, roll)
    assert (places(after), told[-1]) == ((15, 0), ExtraRoll(0, reason))
    assert (after.sixes, after.earned_roll, rules.needs_roll(after)) == (roll == 6, None, True)


def test_a_player_who_finishes_earns_nothing(game):
    def act(outcome):
        outcome.add_count(2, "gift")
        outcome.roll_again("luck")

    rules = game(on(57, act), play_on=True)
    after, told = play(rules, at(rules, 55, 0, 0), 2)
    assert (after.counts, told[-2:]) == ((), (Finished(0, 1), NextTurn(1)))
    assert CountEarned(0, 2, "gift") not in told


def test_missing_turns_ends_this_one_even_on_a_six(game):
    rules = game(on(16, lambda outcome: [outcome.add_count(2, "gift"), outcome.miss_turns(0, 2)]))
    state, told = play(rules, at(rules, 10, 1), 6)
    assert told[3:] == (MustMissTurns(0, 2), CountsLost(0, (2,)), NextTurn(1))
    assert (state.missed_turns, state.sixes) == ((2, 0), 0)
    for left in (1, 0):
        state, told = play(rules, state, 1)
        assert (state.missed_turns, told[-2:]) == ((left, 0), (MissedTurn(0), NextTurn(1)))
    assert play(rules, state, 1)[0] == at(rules, 16, 4)


def test_another_players_missed_turn_waits_until_the_movers_ends(game):
    rules = game(on(16, lambda outcome: outcome.miss_turns(1)))
    state, told = play(rules, at(rules, 10, 1, 1), 6)
    assert (state.missed_turns, told[-1]) == ((0, 1, 0), ExtraRoll(0, "six"))
    assert play(rules, state, 1)[1][-2:] == (MissedTurn(1), NextTurn(2))


def test_when_everyone_misses_turns_they_go_by_in_order(game):
    rules = game(on(13, lambda o: [o.miss_turns(0), o.miss_turns(1), o.miss_turns(1)]))
    after, told = play(rules, at(rules, 10, 1), 3)
    assert told[-4:] == (MissedTurn(1), MissedTurn(0), MissedTurn(1), NextTurn(0))
    assert after == at(rules, 13, 1)


def test_finishing_short_of_the_finish(game):
    rules = game(on(13, lambda outcome: outcome.finish()), play_on=True)
    state, told = play(rules, at(rules, 10, 7, 1), 3)
    assert (places(state), told[2:]) == (
        (0, 7, 1),
        (Sent(0, 0, 13, 0), Finished(0, 1), NextTurn(1)),
    )
    assert play(rules, state, 1, 1)[0].player == 1
    after, told = play(rules, state, 6)
    assert told[2:] == (Finished(1, 2), GameOver((0, 1, 2), (0,)))
    assert places(after) == (0, 13, 1)  # The game is over, so this piece stays.
    assert rules.to_svg(after).startswith("<svg")


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda o: o.send(3, 0, 1), "player must"),
        (lambda o: o.send(-1, 0, 1), "player must"),
        (lambda o: o.send(0, 2, 1), "piece must"),
        (lambda o: o.send(0, None, 1), "piece must"),
        (lambda o: o.send(0, 0, 58), "The place"),
        (lambda o: o.send(0, 0, -1), "The place"),
        (lambda o: o.send(0, 0, 2.5), "The place"),
        (lambda o: o.send(1, 0, 57), "only the player who is moving"),
        (lambda o: o.send(2, 0, 1), "Player 3, who is out of the race"),
        (lambda o: o.capture(2, 0), "out of the race"),
        (lambda o: o.capture(1, 2), "piece must"),
        (lambda o: o.add_count(0, "gift"), "A count"),
        (lambda o: o.add_count(101, "gift"), "A count"),
        (lambda o: o.miss_turns(0, 0), "The turns to miss"),
        (lambda o: o.miss_turns(0, 101), "The turns to miss"),
        (lambda o: o.miss_turns(3), "player must"),
        (lambda o: o.miss_turns(2), "out of the race"),
    ],
)
def test_misuse_names_its_cause(game, act, message):
    rules = game(on(13, act), play_on=True)
    with pytest.raises(SetupError, match=message):
        play(rules, at(rules, 10, 5, 57), 3)


def test_a_ludo_piece_sent_onto_an_opponent_shares_the_square():
    rules = ludo(on(13, lambda outcome: outcome.send(0, 0, 27)))
    assert places(play(rules, at(rules, 10, 1), 3)[0]) == (27, 1)


def test_a_turn_that_a_rule_ends_takes_its_entry_tries_with_it():
    def follow(self, rules, outcome):
        if outcome.move.roll == 2:
            outcome.miss_turns(outcome.player)

    rules = ludo(rule(follow=follow), entry_tries=3)
    after, _ = play(rules, rules.start(), 1, 2)
    assert (after.player, after.tries) == (1, 0)
