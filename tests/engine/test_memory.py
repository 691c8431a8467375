"""What rules remember, and which states with a memory or a roll under way are believed."""

import attrs
import pytest

import boardrace
from boardrace import SaveError, SetupError
from tests.engine.tables import at, on, places, play, rule


def count_moves(self, rules, outcome):
    if outcome.move.piece is not None:
        self.remember(outcome, self.recall(outcome) + 1)


TALLY = rule("tally", follow=count_moves)


def keeping(value, player=None):
    return rule(follow=lambda self, rules, outcome: self.remember(outcome, value, player))


def test_each_rule_remembers_each_player_apart(game):
    other = keeping("seen", player=1)
    rules = game(TALLY, other)
    assert TALLY.recall(rules.start()) == 0
    state, _ = play(rules, at(rules, 1, 1), 6, 1, 2)
    assert (TALLY.recall(state), TALLY.recall(state, 1)) == (2, 1)
    assert (other.recall(state), other.recall(state, 1)) == (0, "seen")


@pytest.mark.parametrize("value", [-3, True, "", "text", (), (1, ("a", 2))])
def test_plain_values_are_kept_through_plain_data(game, value):
    keeper = keeping(value)
    rules = game(keeper)
    assert keeper.recall(play(rules, at(rules, 1, 1), 1)[0], 0) == value


@pytest.mark.parametrize("value", [None, 0.5, [1], {1}, (1, [2])])
def test_other_values_are_refused(game, value):
    rules = game(keeping(value))
    with pytest.raises(SetupError, match="'trial' can remember"):
        play(rules, at(rules, 1, 1), 1)


def test_forgetting_leaves_no_trace(game):
    def flip(self, rules, outcome):
        self.remember(outcome, 1 - self.recall(outcome))

    rules = game(rule(follow=flip))
    assert play(rules, at(rules, 1, 1), 1, 1, 1, 1)[0] == at(rules, 3, 3)


@pytest.mark.parametrize(("three_sixes", "moves", "place"), [("undo", 1, 2), ("skip", 3, 14)])
def test_a_third_six_takes_back_the_memory_with_the_moves(game, three_sixes, moves, place):
    rules = game(TALLY, three_sixes=three_sixes)
    state, _ = play(rules, at(rules, 1, 1), 1, 1, 6, 6, 6)
    assert (TALLY.recall(state, 0), TALLY.recall(state, 1)) == (moves, 1)
    assert (places(state), state.memory_before_sixes) == ((place, 2), ())


def test_a_third_six_goes_back_to_before_the_first_move_of_the_first_roll(game):
    def gifts(outcome):
        outcome.add_count(1, "gift")
        outcome.capture(1, 0)
        outcome.miss_turns(1)

    rules = game(TALLY, on(8, gifts), on(15, lambda o: o.add_count(2, "gift"), "second"))
    before, _ = play(rules, at(rules, 1, 1), 1, 1)
    state, _ = play(rules, before, 6, 6, 6)  # Two rolls, and the second has a count left.
    assert (places(state), state.sixes, state.counts) == ((15, 0), 1, (2,))
    state, _ = play(rules, state, 6)
    assert (places(state), state.sixes, TALLY.recall(state)) == ((17, 0), 2, 5)
    assert play(rules, state, 6)[0] == attrs.evolve(before, player=1)


def test_a_third_six_keeps_what_came_before_the_run(game):
    rules = game(TALLY, on(4, lambda outcome: outcome.roll_again("luck")))
    state, _ = play(rules, at(rules, 1, 1), 3, 6, 6, 6)
    assert (places(state), TALLY.recall(state, 0)) == ((4, 1), 1)


def test_a_rule_may_remember_the_forfeit_itself(game):
    def note(self, rules, outcome):
        self.remember(outcome, self.recall(outcome) + (10 if outcome.move.forfeit else 1))

    noter = rule(follow=note)
    rules = game(noter)
    assert noter.recall(play(rules, at(rules, 1, 1), 6, 6, 6)[0], 0) == 10


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"memory": (("other", 0, 1),)}, "'other'"),
        ({"memory": (("tally", 2, 1),)}, "a player in memory"),
        ({"memory": (("tally", 1, 1), ("tally", 0, 1))}, "in order"),
        ({"memory": (("tally", 0, 1), ("tally", 0, 2))}, "one value"),
        ({"memory": (("_missed_turns", 1, -1),)}, "The turns to miss"),
        ({"memory_before_sixes": (("tally", 0, 1),)}, "only with before_sixes"),
        ({"counts": (2,)}, "roll is set when"),
        ({"roll": 3}, "roll is set when"),
        ({"roll": 7, "counts": (2,)}, "cannot be under way"),
        ({"roll": 3, "counts": (0,)}, "A count"),
        ({"roll": 6, "counts": (2,)}, "before_sixes is set when"),
        ({"earned_roll": "luck"}, "only while a roll is under way"),
    ],
)
def test_impossible_states_are_refused(game, fields, message):
    rules = game(TALLY)
    state = attrs.evolve(at(rules, 1, 1), **fields)
    with pytest.raises(SetupError, match=message):
        rules.validate(state)
    with pytest.raises(SaveError, match=message):
        boardrace.state_from_data(rules, boardrace.to_data(state))


def test_only_a_house_rule_can_explain_a_finish_short_of_the_end(game):
    rules = game(on(13, lambda outcome: outcome.finish()))
    over, _ = play(rules, at(rules, 10, 1), 3)
    with pytest.raises(SetupError, match="ranking"):
        game().validate(over)
