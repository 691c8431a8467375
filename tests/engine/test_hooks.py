"""When each hook is asked, and what its answer does."""

import pytest

from boardrace import IllegalMove, Move
from boardrace.events import Entered, ExtraRoll, NextTurn, Passed, Rolled, Sent, Walked
from tests.engine.tables import at, ludo, on, places, play, rule, snakes


def barring(place, code="barred"):
    def forbid(self, rules, state, move):
        return IllegalMove(code, f"Not on {place}.") if move.end == place else None

    return rule(code, forbid=forbid)


def allowing(*codes):
    return rule("lenient", allow=lambda self, rules, state, move, reason: reason in codes)


def preferring(piece, code="duty"):
    def prefer(self, rules, state, move):
        return IllegalMove(code, "Another comes first.") if move.piece == piece else None

    return rule(code, prefer=prefer)


def pieces(rules, state, roll):
    return [move.piece for move in rules.legal_moves(state, roll)]


def test_a_forbidden_move_leaves_a_pass_and_a_reason(game):
    rules = game(barring(13))
    state = at(rules, 10, 0)
    assert rules.legal_moves(state, 3) == (Move(0, 3),)
    refusal = rules.why_not(state, 3, 0)
    assert (refusal.reason, str(refusal)) == ("barred", "Not on 13.")
    after, told = play(rules, state, 3)
    assert (places(after), told) == ((10, 0), (Rolled(0, 3), Passed(0), NextTurn(1)))
    assert places(play(rules, state, 4)[0]) == (14, 0)


@pytest.mark.parametrize("method", ["apply", "events"])
def test_a_forbidden_move_cannot_be_played(game, method):
    rules = game(barring(13))
    with pytest.raises(IllegalMove) as refused:
        getattr(rules, method)(at(rules, 10, 0), Move(0, 3, 0, 10, 13))
    assert refused.value.reason == "barred"


def test_forbidding_one_piece_leaves_the_other():
    rules = ludo(barring(13))
    assert pieces(rules, rules.setup(((10, 20), (0, 0))), 3) == [1]


def test_the_end_of_a_move_is_after_its_jump_and_landed_before():
    rules = snakes(barring(40))
    assert pieces(rules, at(rules, 27, 0), 3) == [None]
    rules = snakes(on(30, lambda outcome: outcome.send(0, 0, outcome.positions[0] + 1)))
    assert places(play(rules, at(rules, 27, 0), 3)[0]) == (41, 0)


def test_allowing_an_entry(game):
    rules = game(allowing("needs_six"), entry_rolls=[6])
    after, told = play(rules, at(rules, 0, 0), 4)
    assert (places(after), told) == ((1, 0), (Rolled(0, 4), Entered(0, 0, 0, 1), NextTurn(1)))
    assert rules.why_not(at(rules, 55, 0), 4, 0).reason == "overshoots"


def test_an_allowed_overshoot_stops_at_the_finish(game):
    rules = game(allowing("overshoots"))
    after, told = play(rules, at(rules, 55, 0), 5)
    assert (told[1], after.winners) == (Walked(0, 0, 55, 57, (56, 57)), (0,))


def test_allowing_a_move_past_a_block():
    position = ((25, 0), (1, 1))
    assert ludo().why_not(ludo().setup(position), 4, 0).reason == "blocked"
    rules = ludo(allowing("blocked"))
    assert play(rules, rules.setup(position), 4)[0].positions == ((29, 0), (1, 1))


def test_one_reason_set_aside_leaves_the_others(game):
    rules = game(allowing("needs_six", "first"), barring(1, "first"), entry_rolls=[6])
    assert pieces(rules, at(rules, 0, 0), 2) == [0]
    rules = game(*rules.config.house_rules, barring(1, "second"), entry_rolls=[6])
    assert rules.why_not(at(rules, 0, 0), 2, 0).reason == "second"


def test_no_rule_moves_a_piece_that_is_home_or_saves_a_third_six(game):
    rules = game(rule(allow=lambda *_: True))
    state, _ = play(rules, at(rules, 1, 0), 6, 6)
    assert pieces(rules, state, 1) == [0]
    assert rules.legal_moves(state, 6) == (Move(0, 6, forfeit=True),)


def test_reasons_come_from_the_board_then_the_keys_then_the_rules_by_name():
    rules = ludo(barring(29, "b"), barring(29, "a"), barring(1, "c"))
    assert rules.why_not(rules.setup(((25, 0), (0, 0))), 4, 0).reason == "a"
    assert rules.why_not(rules.setup(((25, 0), (1, 1))), 4, 0).reason == "blocked"
    assert rules.why_not(rules.setup(((25, 0), (0, 0))), 4, 1).reason == "needs_six"


def test_a_preferred_move_shuts_out_the_others_only_while_it_is_legal():
    rules = ludo(preferring(1), barring(24))
    state = rules.setup(((10, 20), (0, 0)))
    assert (pieces(rules, state, 3), rules.why_not(state, 3, 0).reason) == ([1], "duty")
    with pytest.raises(IllegalMove, match="Another comes first"):
        rules.apply(state, Move(0, 3, 0, 10, 13))
    assert (pieces(rules, state, 4), rules.why_not(state, 4, 1).reason) == ([0], "barred")


def test_the_first_rule_that_prefers_anything_decides():
    rules = ludo(preferring(0, "c"), preferring(1, "b"), preferring(None, "a"))
    state = rules.setup(((10, 20), (0, 0)))
    assert (pieces(rules, state, 3), rules.why_not(state, 3, 0).reason) == ([1], "b")


def test_preferring_one_count_to_another(game):
    def largest(self, rules, state, move):
        return IllegalMove("largest", "Play the 9 first.") if move.count == 9 else None

    two = on(13, lambda outcome: [outcome.add_count(count, "gift") for count in (9, 2)])
    rules = game(two, rule("largest", prefer=largest))
    state, _ = play(rules, at(rules, 10, 0), 3)
    assert [move.end for move in rules.legal_moves(state, 3)] == [22]
    assert rules.why_not(state, 3, 0, count=2).reason == "largest"


def test_follow_hears_every_move_and_end_turn_only_the_last(game):
    heard = []

    def listener(hook):
        return lambda self, rules, outcome: heard.append((hook, outcome.landed))

    rules = game(barring(18), rule(follow=listener("follow"), end_turn=listener("end")))
    for rolls, expected in [
        ((6, 1), [("follow", 16), ("follow", 17), ("end", 17)]),
        ((6, 2), [("follow", 16), ("follow", None), ("end", None)]),
        ((6, 6, 6), [("follow", 16), ("follow", 22), ("follow", None), ("end", None)]),
    ]:
        state = at(rules, 10, 0)
        heard.clear()
        for roll in rolls:
            state = rules.apply(state, rules.legal_moves(state, roll)[0])
        assert heard == expected


def test_a_later_rule_sees_what_an_earlier_one_did(game):
    double = on(13, lambda outcome: outcome.send(0, 0, 2 * places(outcome)[0]), "b")
    rules = game(double, on(13, lambda outcome: outcome.send(0, 0, 5), "a"))
    after, told = play(rules, at(rules, 10, 0), 3)
    assert (places(after), told[2:4]) == ((10, 0), (Sent(0, 0, 13, 5), Sent(0, 0, 5, 10)))


def test_the_rewards_of_ludo_see_what_a_rule_did():
    rules = ludo(on(13, lambda outcome: outcome.capture(1, 0)), extra_roll_on_capture=True)
    assert play(rules, at(rules, 10, 5), 3)[1][-1] == ExtraRoll(0, "capture")
    rules = ludo(on(13, lambda outcome: outcome.send(0, 0, 57)), extra_roll_on_home=True)
    assert play(rules, rules.setup(((10, 0), (0, 0))), 3)[1][-1] == ExtraRoll(0, "home")


def test_a_bump_is_where_a_rule_left_the_token():
    rules = snakes(on(13, lambda outcome: outcome.send(0, 0, 20)), bump=True)
    assert places(play(rules, at(rules, 10, 13, 20), 3)[0]) == (20, 13, 0)


def test_the_end_of_a_turn_is_too_late_for_a_count_or_a_roll(game):
    def end_turn(self, rules, outcome):
        outcome.add_count(5, "late")
        outcome.roll_again("late")
        outcome.send(0, 0, 2)

    rules = game(rule(end_turn=end_turn))
    after, told = play(rules, at(rules, 10, 0), 3)
    assert (after, told[2:]) == (
        rules.setup(after.positions, 1),
        (Sent(0, 0, 13, 2), NextTurn(1)),
    )


def test_the_end_of_a_turn_can_still_finish_the_mover(game):
    rules = game(rule(end_turn=lambda self, rules, outcome: outcome.send(0, 0, 57)))
    assert play(rules, at(rules, 10, 0), 3)[0].winners == (0,)
