"""The example rules that offer moves or mark a square, as each part of the library tells them."""

from fractions import Fraction

import pytest

import boardrace
from boardrace import Game, IllegalMove, SetupError
from boardrace.analysis import analyze, solve
from boardrace.bots import bots_for
from boardrace.events import Captured, CountSpent, Slid, Walked, WalkedBack
from boardrace.plugins import register
from boardrace.rl import PettingZooEnv
from boardrace.testing import check_ruleset
from tests.engine.tables import checked
from tests.support import LUDO, SNAKES, example, play_on

Pair = example("house_rules/pair.py").Pair
BackwardCapture = example("house_rules/backward_capture.py").BackwardCapture
Shield, Shielded = (getattr(example("house_rules/shield.py"), n) for n in ("Shield", "Shielded"))
Mud = example("house_rules/mud.py").Mud
BASE = (0, 0, 0, 0)
TABLES = [
    *((game, rule) for game in ("ludo-quick", "parcheesi") for rule in (Pair(), BackwardCapture())),
    *((SNAKES, rule) for rule in (Shield(), Mud())),
]
each_table = pytest.mark.parametrize(("preset", "rule"), TABLES, ids=str)


def load(preset, rule, **keys):
    return boardrace.load({"extends": preset, "house_rules": [rule], **keys})


def offered(rules, state, roll):
    return [move for move in rules.legal_moves(state, roll) if move.kind]


def test_a_pair_moves_by_half_of_an_even_roll():
    rules = load(LUDO, Pair())
    state = rules.setup(((0, 9, 4, 9), BASE))
    (move,) = offered(rules, state, 4)
    after, told = checked(rules, state, move)
    assert after.positions[0] == (0, 11, 4, 11)
    assert told[1:3] == (Walked(0, 1, 9, 11, (10, 11)), Walked(0, 3, 9, 11, (10, 11)))
    assert [move.piece for move in rules.legal_moves(state, 4) if not move.kind] == [1, 2, 3]
    assert not offered(rules, state, 3)
    assert not offered(rules, rules.setup(((0, 0, 57, 57), BASE)), 6)


def test_a_pair_is_bound_by_the_other_rules():
    rules = load(LUDO, Pair())
    assert not offered(rules, rules.setup(((25, 25, 0, 0), (1, 1, 0, 0))), 6)
    assert not offered(rules, rules.setup(((56, 56, 0, 0), BASE)), 4)
    state = rules.setup(((56, 56, 57, 57), BASE))
    assert checked(rules, state, offered(rules, state, 2)[0])[0].winners == (0,)
    state = rules.setup(((25, 25, 0, 0), (1, 0, 0, 0)))
    assert Captured(1, 0, 1, 0, by=0) in checked(rules, state, offered(rules, state, 4)[0])[1]


def test_a_pair_spends_the_whole_of_one_die():
    rules = load("parcheesi", Pair())
    state = rules.setup(((9, 9, 0, 0), BASE))
    (move,) = offered(rules, state, (3, 4))
    after, told = checked(rules, state, move)
    assert (after.positions[0], after.counts) == ((11, 11, 0, 0), (3,))
    assert CountSpent(0, 0, (4,)) in told


def test_a_piece_goes_backward_only_to_capture():
    rules = load(LUDO, BackwardCapture())
    state = rules.setup(((30, 10, 0, 0), (1, 0, 0, 0)))
    (move,) = offered(rules, state, 3)
    after, told = checked(rules, state, move)
    assert after.positions == ((27, 10, 0, 0), BASE)
    assert told[1:3] == (WalkedBack(0, 0, 30, 27, (29, 28, 27)), Captured(1, 0, 1, 0, by=0))
    assert not offered(rules, state, 2)


def test_a_block_stops_a_move_backward():
    rules = load(LUDO, BackwardCapture())
    assert not offered(rules, rules.setup(((30, 0, 0, 0), (1, 2, 2, 0))), 3)


def test_a_backward_capture_counts_as_a_capture_that_must_be_made():
    rules = load(LUDO, BackwardCapture(), must=["capture"])
    state = rules.setup(((30, 10, 0, 0), (1, 0, 0, 0)))
    assert [move.end for move in rules.legal_moves(state, 3)] == [27]
    assert rules.why_not(state, 3, 1).reason == "must_capture"


def test_a_shield_is_a_choice_that_is_spent_once_and_undo_gives_it_back():
    rules = load(SNAKES, Shield())
    game = Game(rules, state=rules.setup((20, 20)), dice=[2, 2, 1, 1, 5])
    game.roll()
    slide, shield = game.legal_moves
    assert Slid(0, 0, 22, 3) in rules.events(game.state, slide)
    with pytest.raises(IllegalMove, match="could be 2 moves"):
        game.find_move(0)
    assert game.find_move({"piece": 0, "kind": "shield"}) == shield
    assert game.play(shield)[1:3] == (Walked(0, 0, 20, 22, (21, 22)), Shielded(0))
    game.undo()
    assert game.legal_moves == (slide, shield)
    game.play(shield)
    game.roll()
    assert len(game.legal_moves) == 2
    play_on(game, 3)
    game.roll()
    assert [move.end for move in game.legal_moves] == [10]


@pytest.mark.parametrize("bot", ["greedy", "expert"])
def test_bots_take_an_offer_that_is_better(bot):
    rules = load(SNAKES, Shield())
    state = rules.setup((93, 90))
    assert bots_for(rules)[bot](rules, state, rules.legal_moves(state, 2), None).kind == "shield"


def test_the_terminal_tells_each_choice(cli, own_registry, tmp_path):
    register(Shield)
    rules = load(SNAKES, Shield())
    game = Game(rules, state=rules.setup((20, 0)), seed=1)
    game.roll(2)
    (tmp_path / "game.json").write_text(game.to_json())
    told = cli("play", "--save", "game.json", keys="2\nq\n").stdout
    menu, _, played = told.partition("Pick a number:")[2].partition("misses.")
    assert "slides" in menu
    assert "spends their shield" in played
    assert Game.from_json((tmp_path / "game.json").read_text()).state.positions[0] == 22


def test_mud_holds_a_token_on_an_odd_roll_and_is_marked():
    rules = load(SNAKES, Mud(square=12))
    state = rules.setup((12, 0))
    assert [rules.legal_moves(state, roll)[0].end for roll in (1, 2, 3, 4)] == [None, 35, None, 16]
    assert rules.why_not(state, 3).reason == "mud"
    assert ">Mud<" in rules.to_svg()
    assert "12: Mud" in rules.to_text(state)


def test_the_odds_under_mud_are_exact():
    keys = {"squares": 4, "die": 2, "overshoot": "win", "extra_roll_on": []}
    rules = boardrace.load({**keys, "house_rules": [Mud(square=2)]})
    # Turns left: 1 from 3; 2 from the mud; 1 + 3/2 from 1; and 1 + (5/2 + 2) / 2 from the start.
    assert analyze(rules).expected_turns_exact == Fraction(13, 4)
    chances = solve(rules).win_chances(rules.start())
    assert analyze(rules).win_chances(rules.start()) == pytest.approx(chances)


def test_there_are_no_odds_where_a_player_chooses():
    with pytest.raises(SetupError, match="shield.*Use simulate"):
        analyze(load(SNAKES, Shield()))


@pytest.mark.slow
@pytest.mark.parametrize(("preset", "rule"), [*TABLES[:2], *TABLES[4:]], ids=str)
def test_the_kit(preset, rule):
    check_ruleset(load(preset, rule), players=[2], games=1)


@each_table
def test_a_game_is_saved_and_undone(preset, rule):
    rules = load(preset, rule)
    game, states = Game(rules, 4, seed=2), []
    while len(states) < 150 and not game.state.is_over:
        states.append(game.state)
        play_on(game, 1)
    opened = Game.from_json(game.to_json(), rules=rules)
    assert opened.state == game.state
    for state in reversed(states):
        opened.undo()
        assert opened.state == state


def test_an_agent_has_an_action_for_an_offer():
    rules = load(LUDO, Pair())
    state = rules.setup(((9, 9, 0, 0), BASE))
    assert [rules.action_of(move) for move in rules.legal_moves(state, 4)] == [0, 4, 1]
    env = PettingZooEnv(rules, 2)
    env.reset(seed=1)
    for _ in range(200):
        env.step(env.last()[0]["action_mask"].nonzero()[0][-1] if not env.last()[2] else None)
        if not env.agents:
            break
    assert env.game_state != rules.start(2)


def test_an_offered_move_stays_on_a_star_if_the_next_is_blocked():
    rules = load(LUDO, Pair(), stars=[5, 11])
    state = rules.setup(((4, 4, 0, 0), (38, 38, 0, 0)))
    assert [(move.end, move.carries) for move in offered(rules, state, 4)] == [(6, (1,))]
    rules = load(LUDO, BackwardCapture(), stars=[5, 11])
    assert [m.end for m in offered(rules, rules.setup(((8, 0, 0, 0), (32, 38, 38, 0))), 2)] == [6]
    assert not offered(rules, rules.setup(((8, 0, 0, 0), (38, 38, 0, 0))), 2)


def test_a_shield_after_a_bounce_back_to_the_start_tells_the_whole_way():
    rules = boardrace.load({"squares": 20, "snakes": {19: 3}, "house_rules": [Shield()]})
    state = rules.setup((19, 0))
    told = rules.events(state, offered(rules, state, 2)[0])
    assert [type(event).__name__ for event in told[1:4]] == ["Walked", "Bounced", "Shielded"]
