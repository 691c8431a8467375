"""The example rules do what they say, and need nothing more to work with the whole library."""

import json
import multiprocessing
import random
from concurrent.futures import ProcessPoolExecutor

import pytest

import boardrace
from boardrace.events import Captured, ExtraRoll, ReachedHome, Sent
from boardrace.plugins import register
from boardrace.testing import check_ruleset
from tests.engine.tables import play
from tests.support import LUDO, PRESETS, ROOT, SNAKES, example, forget_plugins, play_on

HOME, MERCY, PATIENCE, SWAP = "capturer-goes-home", "mercy", "patience", "swap-with-leader"
KINDS = {
    HOME: example("house_rules/capturer_goes_home.py").CapturerGoesHome,
    MERCY: example("boardrace-mercy/boardrace_mercy.py").Mercy,
    PATIENCE: example("house_rules/patience.py").Patience,
    SWAP: example("house_rules/swap.py").SwapWithLeader,
}
OPTIONS = {HOME: True, MERCY: {"spare_last": 2}, PATIENCE: {"turns": 1}, SWAP: {"square": 12}}
each_rule = pytest.mark.parametrize("name", KINDS)


@pytest.fixture(autouse=True)
def registered(own_registry):
    for kind in KINDS.values():
        register(kind)


def load(preset, *names):
    return boardrace.load({"extends": preset, "house_rules": dict.fromkeys(names, True)})


def config(name):
    """A short game in which the rule often matters."""
    game = {"extends": SNAKES} if name == SWAP else {"extends": "ludo-quick", "home_column": 2}
    return game | {"house_rules": {name: OPTIONS[name]}}


def test_a_capturer_goes_home_and_no_other_piece_does():
    rules = load(LUDO, HOME)
    state = rules.setup(((25, 3, 0, 0), (1, 0, 0, 0)))
    after, told = play(rules, state, 2, piece=0)
    assert after.positions == ((57, 3, 0, 0), (0, 0, 0, 0))
    assert told[2:5] == (Captured(1, 0, 1, 0, by=0), Sent(0, 0, 27, 57), ReachedHome(0, 0))
    assert play(rules, state, 2, piece=1)[0].positions == ((25, 5, 0, 0), (1, 0, 0, 0))


def test_a_capture_can_win_or_earn_its_roll_and_a_star_prevents_it():
    rules = load("ludo-stars", HOME)
    assert play(rules, rules.setup(((25, 57, 57, 57), (2, 0, 0, 0))), 3)[0].winners == (0,)
    state = rules.setup(((25, 0, 0, 0), (1, 2, 0, 0)))
    assert play(rules, state, 3)[1][-1] == ExtraRoll(0, "capture")
    assert play(rules, state, 2)[0].positions == ((27, 0, 0, 0), (1, 2, 0, 0))


def test_three_sixes_bring_back_the_capturer_and_its_victim():
    rules = load("ludo-quick", HOME)
    state = rules.setup(((21, 3), (1, 0)))
    assert play(rules, state, 6, 6)[0].positions == ((57, 9), (0, 0))
    assert play(rules, state, 6, 6, 6)[0] == rules.setup(state.positions, player=1)


@pytest.mark.parametrize(
    ("theirs", "spare_last", "spared"),
    [
        ((1, 0, 0, 0), 1, True),
        ((1, 53, 57, 0), 1, True),  # The home column is not the track.
        ((1, 51, 0, 0), 1, False),
        ((1, 51, 0, 0), 2, True),
        ((1, 1, 0, 0), 1, True),  # Without blocks, one move would take both.
        ((2, 0, 0, 0), 1, False),
    ],
)
def test_mercy_spares_the_last_pieces_on_the_track(theirs, spare_last, spared):
    options = {MERCY: {"spare_last": spare_last}}
    rules = boardrace.load({"game": LUDO, "blocks": "none", "house_rules": options})
    state = rules.setup(((25, 0, 0, 0), theirs))
    assert [move.end for move in rules.legal_moves(state, 2)] == [None if spared else 27]
    if spared:
        refusal = rules.why_not(state, 2, 0)
        assert refusal.reason == "mercy"
        assert str(refusal) == "A player's last piece on the track is spared."


@pytest.mark.parametrize(("preset", "rolls_a_turn"), [(LUDO, 1), ("ludo-quick", 3)])
def test_patience_lets_any_roll_enter_after_five_turns_and_not_before(preset, rolls_a_turn):
    rules = load(preset, PATIENCE)
    state, _ = play(rules, rules.start(), *[1] * (8 * rolls_a_turn))
    assert rules.why_not(state, 2, 0).reason == "needs_six"
    state, _ = play(rules, state, *[1] * (2 * rolls_a_turn))
    state, _ = play(rules, state, 2, 3)
    assert [hand[:2] for hand in state.positions] == [(1, 0), (1, 0)]
    assert rules.why_not(state, 2, 1).reason == "needs_six"


def test_a_move_starts_the_count_of_patience_again_unless_three_sixes_undo_it():
    rules, patience = load(LUDO, PATIENCE), KINDS[PATIENCE]()
    state, _ = play(rules, rules.start(), 1, 1, 1, 1)
    assert patience.recall(play(rules, state, 6, 1)[0], 0) == 0
    assert patience.recall(play(rules, state, 6, 6, 6)[0], 0) == 3


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ((47, 60, 80), (80, 60, 50)),
        ((47, 80, 80), (80, 50, 80)),
        ((47, 10, 50), (50, 10, 50)),
        ((48, 60, 80), (51, 60, 80)),
        ((47, 60, 100), (60, 50, 100)),
    ],
)
def test_the_swap_is_with_the_leader_who_is_still_racing(before, after):
    rules = boardrace.load({"game": SNAKES, "jumps": {}, "play_on": True, "house_rules": [SWAP]})
    assert play(rules, rules.setup(before), 3)[0].positions == after


def test_three_sixes_take_back_a_swap():
    rules = boardrace.load({"game": SNAKES, "jumps": {}, "house_rules": [SWAP]})
    assert play(rules, rules.setup((44, 70)), 6, 6)[0].positions == (76, 50)
    assert play(rules, rules.setup((44, 70)), 6, 6, 6)[0].positions == (44, 70)


def test_the_ludo_rules_together():
    rules = load(LUDO, HOME, MERCY, PATIENCE)
    # In five turns player 1 walks to 27, which is player 0's start square.
    waited, _ = play(rules, rules.setup(((0, 0, 0, 0), (22, 9, 0, 0))), *[1] * 10)
    assert play(rules, waited, 2)[0].positions == ((57, 0, 0, 0), (0, 9, 0, 0))
    waited, _ = play(rules, rules.setup(((0, 0, 0, 0), (22, 0, 0, 0))), *[1] * 10)
    assert rules.why_not(waited, 2, 0).reason == "mercy"


@pytest.mark.parametrize("preset", PRESETS)
def test_the_rules_play_on_every_preset_alone_and_together(preset):
    names = [HOME, MERCY, PATIENCE] if boardrace.presets()[preset] == LUDO else [SWAP]
    for chosen in {*zip(names), tuple(names)}:
        game = boardrace.Game(load(preset, *chosen), 4, seed=1)
        play_on(game)
        game.rules.validate(game.state)
        assert game.state.winners


@each_rule
def test_the_kit(name):
    check_ruleset(boardrace.load(config(name)), players=[3], games=1)


@each_rule
def test_undo_saves_and_pictures(name):
    rules = boardrace.load(config(name))
    game, states = boardrace.Game(rules, 4, seed=2), []
    while len(states) < 120 and not game.state.is_over:
        states.append(game.state)
        play_on(game, 1)
    assert rules.to_svg(game.state) != rules.to_svg(states[0])
    save = game.to_json()
    opened = boardrace.Game.from_json(save)
    assert (opened.rules, opened.state) == (rules, game.state)
    for state in reversed(states):
        opened.undo()
        assert opened.state == state
    forget_plugins()
    with pytest.raises(boardrace.SaveError, match=f"'{name}' is not installed"):
        boardrace.Game.from_json(save)


@each_rule
def test_the_commands(name, cli, tmp_path):
    (tmp_path / "ours.json").write_text(json.dumps(config(name)))
    checked = json.loads(cli("check", "ours.json", "--json").stdout)
    assert checked["house_rules"] == {name: OPTIONS[name]}
    assert name in cli("list").stdout
    assert KINDS[name].__doc__ in cli("schema").stdout
    bots = "random,random" if name == SWAP else "expert,greedy"
    assert (
        " wins" in cli("play", "ours.json", "--bots", bots, "--seed", 1, "--save", "g.json").stdout
    )
    assert " wins" in cli("replay", "g.json").stdout
    assert "<svg" in cli("draw", "g.json").stdout


def test_workers_play_the_rule_without_registering_it(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples" / "house_rules")
    monkeypatch.syspath_prepend(ROOT / "examples" / "boardrace-mercy")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for name in KINDS:
            ruled, plain = config(name), config(name) | {"house_rules": {}}
            run = {
                "players": 3,
                "games": 8,
                "seed": 1,
                "bots": "random" if name == SWAP else "expert",
            }
            here = boardrace.simulate(boardrace.load(ruled), **run)
            there = boardrace.simulate(boardrace.load(ruled), **run, executor=pool, chunk=3)
            assert (there.wins, there.rolls) == (here.wins, here.rolls)
            assert here.rolls != boardrace.simulate(boardrace.load(plain), **run).rolls


@pytest.mark.parametrize("name", [HOME, MERCY, PATIENCE])
def test_an_environment_plays_the_rule_and_has_true_masks(name):
    from boardrace.rl import PettingZooEnv

    rules, rng = boardrace.load(config(name)), random.Random(1)
    plain, env = boardrace.load(config(name) | {"house_rules": {}}), PettingZooEnv(rules, 4)
    env.reset(seed=1)
    rule_mattered = False
    while not env.game_state.winners:
        seen, state = env.last()[0], env.game_state
        roll, offered = round(seen["observation"][0] * 6), list(seen["action_mask"].nonzero()[0])
        assert offered == [move.piece for move in rules.legal_moves(state, roll)]
        move = rng.choice(rules.legal_moves(state, roll))
        env.step(move.piece)
        rule_mattered |= offered != [move.piece for move in plain.legal_moves(state, roll)]
        if name == HOME and rules.captures(state, move):
            hand = env.game_state.positions[state.player]
            rule_mattered |= hand[move.piece] == rules.config.board.home
    assert rule_mattered
