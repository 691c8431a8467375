"""No game that cannot end."""

import json
import pickle
import random
import re
import tomllib
from functools import partial
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardrace
from boardrace import ConfigError
from boardrace.config.trust import trusting
from boardrace.race import Race
from tests.support import DATA, LUDO, SNAKES, alone

STUCK = DATA / "boards" / "stuck"
MUST_CAPTURE = {"game": LUDO, "pieces": 1, "capture_before_home": True}
OUT_OF_STEP = MUST_CAPTURE | {"die": [1, 5], "entry_rolls": [5]}
ONE_TURN = {"extra_roll_on": [1, 2, 3, 4, 5, 6], "three_sixes": "allow"}


def can_always_end(rules, start, follow=lambda state: state):
    """By brute force: from every state that play reaches, some play reaches a win."""
    sources, waiting, ends = {start: []}, [start], []
    while waiting:
        if (state := waiting.pop()).winners:
            ends.append(state)
        for roll in rules.die(state):
            for move in rules.legal_moves(state, roll):
                if (after := follow(rules.apply(state, move))) not in sources:
                    waiting.append(after)
                sources.setdefault(after, []).append(state)
    hopeful = set(ends)
    while ends:
        fresh = set(sources[ends.pop()]) - hopeful
        hopeful |= fresh
        ends += fresh
    return len(hopeful) == len(sources)


def judged(config):
    """The ruleset, even of a game that cannot end, and why it was refused, if it was."""
    try:
        with trusting():
            rules = boardrace.load(config)
    except ConfigError as error:
        return None, str(error)
    try:
        rules.refuse_endless()
    except ConfigError as error:
        return rules, str(error)
    return rules, ""


def board_of_jumps(seed):
    """Long enough for an open road between its ends, and with jumps that may lead onto others."""
    rng = random.Random(seed)
    last, pick = rng.randint(12, 40), rng.choice
    starts = rng.sample(range(1, last), rng.randint(0, last // 2))
    ends = {
        start: pick([rng.randint(1, start), rng.randint(1, last), pick(starts)]) for start in starts
    }
    jumps = {start: end for start, end in ends.items() if start != end}
    die = pick(
        [[1], [1, 2], [1, 2, 3], [2, 4], [1, 5], [3, 4, 8], [1, 2, 3, 4, 5, 6], "2d2", "2d3"]
    )
    faces = [2, 3, 4] if isinstance(die, str) else die
    return {
        **{"game": SNAKES, "squares": last, "jumps": jumps, "die": die},
        "special": {start: {"question": "?"} for start in jumps if rng.random() < 0.1},
        "extra_roll_on": pick([[], [pick(faces)], faces[:2]]),
        "extra_roll_on_doubles": die == "2d3",
        "entry_rolls": pick([[], [], [pick(faces)]]),
        "three_sixes": pick(["undo", "skip", "restart", "allow"]),
        "overshoot": pick(["bounce", "stay", "win"]),
    }


def crowded_board(seed):
    """Few faces and many effects, so that one square often decides whether a game can end."""
    pick = random.Random(seed).choice
    last, special = pick([6, 9, 13]), {}
    for square in range(1, last):
        back = {"go_to": pick(range(square))}
        on = {"go_to": pick(range(square + 1, last + 1))}
        effect = pick([{}, {}, back, back, on, *[{"miss_turns": 1}] * 2, {"roll_again": True}])
        special[square] = effect | pick([{}, {}, {"question": "?"}])
    die = pick([[1], [2], [1, 2], [1, 3], [2, 3], "2d2"])
    faces = [2, 3, 4] if die == "2d2" else die
    return {
        **{"game": SNAKES, "squares": last, "special": special, "die": die},
        "extra_roll_on": pick([[], [pick(faces)], faces]),
        "extra_roll_on_doubles": die == "2d2",
        "entry_rolls": pick([[], [], [pick(faces)]]),
        "three_sixes": pick(["undo", "undo", "skip", "restart", "allow"]),
        "overshoot": pick(["bounce", "stay", "win"]),
    }


@pytest.mark.parametrize("share", [1, pytest.param(10, marks=pytest.mark.full_count)])
@pytest.mark.parametrize(("board", "count"), [(board_of_jumps, 120), (crowded_board, 400)])
def test_a_board_is_refused_exactly_when_a_lone_token_can_be_stranded(board, count, share):
    seeds = count * share
    verdicts = [judged(board(seed)) for seed in range(seeds)]
    assert seeds // 5 < sum(not refusal for _, refusal in verdicts) < seeds * 4 // 5
    for rules, refusal in verdicts:
        assert can_always_end(rules, rules.start(2), partial(alone, rules)) != bool(refusal), rules


@given(
    st.fixed_dictionaries(
        {
            "die": st.lists(st.integers(1, 4), min_size=1, max_size=3),
            "extra_roll_on": st.lists(st.integers(1, 4), max_size=3),
            "entry_rolls": st.lists(st.integers(1, 4), max_size=2),
            "three_sixes": st.sampled_from(["undo", "skip", "allow"]),
            "overshoot": st.sampled_from(["stay", "bounce"]),
        }
    )
)
@settings(max_examples=settings().max_examples * 3)
def test_a_small_ludo_is_refused_only_when_it_can_get_stuck(house):
    rules, refusal = judged({"game": LUDO, "seats": 3, "home_column": 1, "pieces": 1, **house})
    if rules:
        assert can_always_end(rules, rules.start(1)) or refusal
        assert not (refusal and all(can_always_end(rules, rules.start(n)) for n in (1, 2)))


def tiny_family_game(seed):
    pick = random.Random(seed).choice
    config = {
        **{"game": LUDO, "seats": 3, "track_per_seat": 4, "pieces": 1},
        "home_column": pick([1, 2]),
        "skipped_squares": pick([0, 1, 3]),
        "safe_squares": pick([[], [0], [2]]),
        "pieces_out": pick([0, 1]),
        "die": pick([[1, 2], [1, 3], [1, 4], [2, 3], [2, 4], [3], "2d2"]),
        "entry_rolls": pick([[], [], [2]]),
        "extra_roll_on": pick([[], [], [2], [3]]),
        "three_sixes": pick(["skip", "allow", "last_to_base", "leader_to_base"]),
        "safe_start": pick([False, True]),
        "safe_landing": pick(["share", "barred", "sent_back"]),
        "capture_bonus": pick([0, 0, 3]),
    }
    return config | pick(
        [
            {"finish": "column", "square_limit": 1},
            {"stars": pick([[1], [2, 3]]), "overshoot": pick(["stay", "bounce"])},
            {"six_counts_when_all_out": pick([1, 4]), "overshoot": pick(["stay", "bounce"])},
            {"die": "2d2", "split_dice": True, "extra_roll_on_doubles": pick([False, True])},
            {"capture_before_home": True, "die": [1, 2], "extra_roll_on": []},
        ]
    )


@pytest.mark.parametrize("seeds", [20, pytest.param(400, marks=pytest.mark.full_count)])
def test_a_small_game_of_the_family_that_is_accepted_can_be_won(seeds):
    verdicts = [judged(tiny_family_game(seed)) for seed in range(seeds)]
    accepted = [rules for rules, refusal in verdicts if not refusal]
    assert len(accepted) > seeds // 3
    for rules in accepted:
        assert any(boardrace.simulate(rules, 2, games=20, seed=1, max_rolls=2000).wins), rules


@pytest.mark.parametrize("preset", boardrace.presets())
def test_every_preset_passes_the_checks_that_loading_it_skips(preset):
    with mock.patch.object(Race, "refuse_endless", side_effect=AssertionError):
        rules = boardrace.load(preset)
    assert boardrace.load(boardrace.to_config(rules)) == rules


NEVER_MEET = MUST_CAPTURE | {"die": [2, 4], "entry_rolls": [], "extra_roll_on": [], "seats": 3}
REFUSALS = [
    ({"extends": str(STUCK / "never-ends.toml")}, "landing", "no game can be won"),
    ({"extends": str(STUCK / "no-throw-of-one.toml")}, "overshoot", "s1 of route 1 can never"),
    ({"game": SNAKES, "extra_roll_on": [1, 2, 3, 4, 5, 6]}, "extra_roll_on", "can never finish"),
    ({"game": LUDO, "extra_roll_on": [1, 2, 3, 4, 5, 6]}, "extra_roll_on", "can never finish"),
    ({"game": SNAKES, "squares": 11, "die": [2, 4]}, "die", "a piece at 10"),
    ({"game": LUDO} | ONE_TURN | {"three_sixes": "last_to_base"}, "extra_roll_on", "never finish"),
    ({"game": LUDO, "die": "2d6"}, "die", "a piece at 56 can never finish"),
    ({"extends": "parchis", "die": "2d6"}, "die", "a piece at 71 can never finish"),
    ({"game": SNAKES, "squares": 9, "die": 1, "landing": "bump"}, "landing", "no game can be won"),
    (
        NEVER_MEET
        | {"home_column": 4, "track_per_seat": 6, "safe_squares": [0, 2, 4], "skipped_squares": 0},
        "capture_before_home",
        "no game can be won",
    ),
]


@pytest.mark.parametrize(("config", "key", "cause"), REFUSALS)
def test_a_refusal_names_a_key_and_following_its_advice_mends_the_game(config, key, cause):
    with pytest.raises(ConfigError, match=cause) as caught:
        boardrace.load(config, files=True)
    (problem,) = caught.value.problems
    assert problem.place.endswith(key)
    advice = re.findall(r"write (\w+ = (?:\[.*?\]|[^,]+))", problem.message)
    assert advice[0].startswith(key)
    for line in advice:
        mended = boardrace.load(config | tomllib.loads(line), files=True)
        assert any(boardrace.simulate(mended, games=2, seed=1).wins)


@pytest.mark.parametrize(
    ("config", "said"),
    [
        (
            {"ladders": {3: 60}, "snakes": dict.fromkeys(range(51, 57), 50)},
            "snakes.51: .* 51 to 56 cannot be passed",
        ),
        (
            {"squares": 9, "die": 1, "special": {4: {"go_to": 0}}},
            "special.4: .* 4 cannot be passed",
        ),
        ({"game": LUDO, "die": 4}, "never shows 6"),
        ({"extends": "ludo-german", "die": [2, 6]}, "unable to close up"),
    ],
)
def test_the_refusal_says_why(config, said):
    with pytest.raises(ConfigError, match=said):
        boardrace.load(config)


@pytest.mark.parametrize(
    "config",
    [
        {"ladders": {50: 60}, "snakes": dict.fromkeys(range(51, 57), 2), "die": 1},
        {"snakes": dict.fromkeys(range(51, 57), 2), "die": 7},
        {"game": LUDO, "die": "2d6", "overshoot": "bounce"},
        {"game": SNAKES, "extra_roll_on": [1, 2, 3, 4, 5, 6], "three_sixes": "skip"},
        {"extends": "parcheesi", "entry_rolls": [9]},  # Only an offer brings a piece on.
        MUST_CAPTURE | {"die": [1, 5], "entry_rolls": [5], "pieces": 2},
        MUST_CAPTURE | ONE_TURN | {"pieces_out": 1, "play_on": False},
    ],
)
def test_a_game_that_only_looks_endless_loads_and_ends(config):
    assert boardrace.simulate(boardrace.load(config), games=3, seed=1).unfinished == 0


def test_check_warns_of_a_game_that_only_sometimes_ends(cli):
    Path("laps.json").write_text(json.dumps(OUT_OF_STEP))
    assert "did not end within 50,000 rolls" in cli("check", "laps.json").stderr
    assert cli("check", STUCK / "head-on.toml").stderr == ""


def test_a_save_of_a_game_that_could_get_out_of_step_opens():
    game = boardrace.Game.from_json((DATA / "games" / "out-of-step-0.2.0.json").read_text("utf-8"))
    assert len(game.history) == 12


def test_a_save_opens_and_pickles_although_its_board_is_refused():
    game = boardrace.Game.from_json((DATA / "saves" / "refused" / "never-ends.json").read_bytes())
    assert len(game.history) == 6
    assert pickle.loads(pickle.dumps(game.rules)) == game.rules
    with pytest.raises(ConfigError, match="no game can be won"):
        boardrace.load(boardrace.to_config(game.rules))
