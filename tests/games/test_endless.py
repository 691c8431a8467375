"""No game that cannot end."""

import random
import re
from functools import partial
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardrace
from boardrace import ConfigError
from boardrace.games.ludo import Ludo
from boardrace.games.snakes import SnakesAndLadders
from tests.support import DATA, LUDO, SNAKES, alone

MUST_CAPTURE = {"game": LUDO, "pieces": 1, "capture_before_home": True}
IN_STEP = MUST_CAPTURE | {"track_per_seat": 12, "die": [1, 5], "entry_rolls": []}
ONE_TURN = {"extra_roll_on": [1, 2, 3, 4, 5, 6], "three_sixes": "allow"}


def can_always_end(rules, start, follow=lambda state: state):
    """By brute force: from every state that play reaches, some play reaches the end."""
    sources, waiting, ends = {start: []}, [start], []
    while waiting:
        if (state := waiting.pop()).is_over:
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


def judged(config, kind):
    """The ruleset, even of a game that cannot end, and why it was refused, if it was.

    A refused ruleset can still play, since looking for dead ends is its constructor's last step.
    """
    build, refusal = kind.__init__, []

    def build_anyway(rules, config):
        try:
            build(rules, config)
        except ConfigError as error:
            refusal.append(str(error))

    try:
        with mock.patch.object(kind, "__init__", build_anyway):
            return boardrace.load(config), "".join(refusal)
    except ConfigError as error:
        return None, str(error)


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
    verdicts = [judged(board(seed), SnakesAndLadders) for seed in range(seeds)]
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
def test_a_small_ludo_is_refused_exactly_when_it_can_get_stuck(house):
    rules, refusal = judged({"seats": 3, "home_column": 1, "pieces": 1, **house}, Ludo)
    if rules and not refusal:
        assert can_always_end(rules, rules.start(2))
    elif rules:
        assert not all(can_always_end(rules, rules.start(players)) for players in (2, 3))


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
def test_a_small_game_of_the_family_that_is_accepted_can_always_end(seeds):
    verdicts = [judged(tiny_family_game(seed), Ludo) for seed in range(seeds)]
    accepted = [rules for rules, refusal in verdicts if not refusal]
    assert len(accepted) > seeds // 3
    assert [rules.config for rules in accepted if not can_always_end(rules, rules.start(2))] == []


def lapping_game(seed):
    """One piece each, that must capture, and a die whose faces can keep it out of step."""
    pick = random.Random(seed).choice
    die = pick([[1, 2], [1, 3], [1, 4], [1, 5], [2, 5], [1, 4, 7], [2, 4], [3, 6]])
    return {
        **{"game": LUDO, "seats": 3, "pieces": 1, "home_column": 2, "capture_before_home": True},
        **pick([{}, {"finish": "column", "square_limit": 1}]),
        "die": die,
        "track_per_seat": pick([4, 5, 6]),
        "safe_squares": pick([[], [], [1], [0, 2]]),
        "pieces_out": pick([0, 1]),
        "entry_rolls": pick([[], [pick(die)]]),
        "extra_roll_on": pick([[], [], [pick(die)], die]),
        "three_sixes": pick(["undo", "skip", "allow", "last_to_base"]),
        "safe_landing": pick(["share", "barred", "sent_back"]),
        "play_on": pick([False, True]),
    }


@pytest.mark.parametrize("seeds", [25, pytest.param(200, marks=pytest.mark.full_count)])
def test_a_game_that_needs_a_capture_is_refused_exactly_when_it_can_get_stuck(seeds):
    verdicts = []
    for config in map(lapping_game, range(seeds)):
        rules, refusal = judged(config, Ludo)
        if refusal and not re.search("nobody to capture|out of step|each other for ever", refusal):
            continue  # Other refusals are for other tests.
        accepted = not refusal
        # A third player makes the search slow, so is seated only to bear out a refusal.
        seatings = [(0, 1), (0, 2)] if accepted else [(0, 1), (0, 2), (0, 1, 2), (0, 2, 1)]
        assert accepted == all(can_always_end(rules, rules.start(seats=s)) for s in seatings), (
            config
        )
        verdicts.append(accepted)
    assert min(verdicts.count(True), verdicts.count(False)) > seeds // 8


def test_squares_that_two_colours_fill_count_as_obstacles():
    config = {"game": LUDO, "seats": 8, "track_per_seat": 4, "home_column": 9, "pieces": 1}
    config |= {"die": [8, 9], "entry_rolls": [], "overshoot": "bounce", "safe_squares": [0]}
    boardrace.load(config)
    with pytest.raises(ConfigError, match="all round the track"):
        boardrace.load(config | {"square_limit": 2})


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ({"game": SNAKES, "extra_roll_on": [1, 2, 3, 4, 5, 6]}, "cancels every turn"),
        ({"game": LUDO, "extra_roll_on": [1, 2, 3, 4, 5, 6]}, "cancels every turn"),
        ({"squares": 11, "die": [2, 4]}, "exactly 11"),
        ({"ladders": {3: 60}, "snakes": dict.fromkeys(range(51, 57), 50)}, "from square 50"),
        ({"squares": 9, "die": 1, "special": {4: {"go_to": 0}}}, "4 cannot be passed.*ways back"),
        ({"game": LUDO, "die": 4}, "never shows 6"),
        ({"game": LUDO, "die": "2d6"}, "a piece at 56 can never finish"),
        ({"squares": 9, "die": 1, "bump": True}, "bump each other for ever"),
        (MUST_CAPTURE | {"die": [1, 5], "entry_rolls": [5]}, "out of step"),
        (IN_STEP | {"play_on": True}, "out of step"),  # Only once somebody has finished.
        (MUST_CAPTURE | ONE_TURN | {"pieces": 4}, "nobody to capture"),
        ({"game": LUDO, "pieces_out": 2} | ONE_TURN, "bar each other for ever"),
    ],
)
def test_the_refusal_says_why(config, cause):
    with pytest.raises(ConfigError, match=cause):
        boardrace.load(config)


@pytest.mark.parametrize(
    "config",
    [
        {"ladders": {50: 60}, "snakes": dict.fromkeys(range(51, 57), 2), "die": 1},
        {"snakes": dict.fromkeys(range(51, 57), 2), "die": 7},
        {"game": LUDO, "die": "2d6", "overshoot": "bounce"},
        {"game": SNAKES, "extra_roll_on": [1, 2, 3, 4, 5, 6], "three_sixes": "skip"},
        MUST_CAPTURE | {"die": [1, 5], "entry_rolls": [5], "pieces": 2},
        MUST_CAPTURE | {"die": [1, 5], "entry_rolls": [5], "extra_roll_on": [5]},
        IN_STEP | {"play_on": False},
        MUST_CAPTURE | ONE_TURN | {"pieces_out": 1, "play_on": False},
    ],
)
def test_a_game_that_only_looks_endless_loads_and_ends(config):
    assert boardrace.simulate(boardrace.load(config), games=3, seed=1).unfinished == 0


def test_a_save_opens_although_its_board_is_refused():
    text = (DATA / "games" / "out-of-step-0.2.0.json").read_text("utf-8")
    game = boardrace.Game.from_json(text)
    assert len(game.history) == 12
    with pytest.raises(ConfigError, match="out of step"):
        boardrace.load(boardrace.to_config(game.rules))
