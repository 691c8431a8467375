"""The rule sheet tells every key, and nothing that does not apply."""

from typing import Literal, get_args, get_origin

import attrs
import pytest

import boardrace
from boardrace.games.ludo import LudoBoard, LudoRules
from boardrace.games.snakes import SnakesBoard, SnakesRules, SpecialSquare
from boardrace.plugins import HasRuleSheet, HouseRule
from tests.support import LUDO, PRESETS, SNAKES

TWO = {"die": "2d6", "overshoot": "bounce"}
SPLIT = TWO | {"split_dice": True}
ASKS = {"special": {2: {"question": "Why?"}}}

# For each key: the other keys that it needs, and values that must each give another sheet.
# Flags and choices are tried with every value, so they are listed only if they need other keys.
SHARED = {
    "die": ({"overshoot": "bounce"}, [6, 8, [1, 2, 6], [1, 2, 2, 6], "2d6", "2d4", "3d6"]),
    "extra_roll_on": ({}, [[], [6], [1], [1, 6]]),
    "entry_rolls": ({}, [[], [6], [1], [1, 6]]),
    "extra_roll_on_doubles": (TWO, None),
}
CASES = {
    SNAKES: SHARED
    | {
        "squares": ({}, [100, 120]),
        "columns": ({}, [10, 8]),
        "pieces": ({}, [1, 2, 3]),
        "ladders": ({}, [{}, {2: 12}, {2: 13}, {3: 13}]),
        "snakes": ({}, [{}, {12: 2}, {13: 2}, {13: 3}]),
        "special": ({}, [{}, ASKS["special"]]),
        "max_players": ({}, [2, 4, 12]),
        "right_answer_percent": (ASKS, [50, 80]),
    },
    LUDO: SHARED
    | {
        "seats": ({}, [3, 4, 6]),
        "home_column": ({"track_per_seat": 13}, [1, 5]),
        "pieces": ({}, [1, 2, 4]),
        "safe_squares": ({}, [[], [0], [8], [0, 8], [7]]),
        "track_per_seat": ({}, [10, 13]),
        "skipped_squares": ({}, [0, 1, 4]),
        "finish": ({"square_limit": 1}, None),
        "pieces_out": ({}, [0, 1, 2, 4]),
        "stars": ({}, [[], [4], [4, 11]]),
        "entry_tries": ({}, [1, 2, 3]),
        "split_dice": (TWO, None),
        "entry_by_sum": (SPLIT, None),
        "doubles_use_bottoms": (SPLIT, None),
        "six_counts_when_all_out": ({}, [None, 7, 8]),
        "capture_bonus": ({}, [0, 10, 20]),
        "home_bonus": ({}, [0, 10, 20]),
        "safe_landing": ({"safe_squares": [8]}, None),
        "entry_capture": ({"safe_squares": [0], "square_limit": 2}, None),
        "square_limit": ({}, [None, 1, 2, 3]),
        "must": (
            {},
            [
                [],
                ["enter"],
                ["capture"],
                ["clear_start"],
                ["open_block"],
                ["enter", "capture"],
                ["capture", "enter"],
            ],
        ),
        "blocks_move_together": (SPLIT, None),
        "pieces_to_win": ({}, [None, 1, 2]),
    },
}
SECTIONS = {SNAKES: (SnakesBoard, SnakesRules), LUDO: (LudoBoard, LudoRules)}
KEYS = [
    pytest.param(game, field, id=f"{game}-{field.name}")
    for game, sections in SECTIONS.items()
    for section in sections
    for field in attrs.fields(section)
]


def sheet(game, **keys):
    return boardrace.load({"game": game, **keys}).rule_sheet()


def every_value(field):
    if field.type is bool:
        return [False, True]
    assert get_origin(field.type) is Literal, f"add {field.name} to the rule sheet, and to CASES"
    return get_args(field.type)


@pytest.mark.parametrize(("game", "field"), KEYS)
def test_each_value_of_each_key_gives_another_sheet(game, field):
    needs, values = CASES[game].get(field.name, ({}, None))
    values = values or every_value(field)
    # A title may change with the keys, and tells no rule.
    sheets = {sheet(game, name="Ours", **needs | {field.name: value}) for value in values}
    assert len(sheets) == len(values)


def test_each_key_of_a_special_square_but_its_colour_and_answer_is_told():
    squares = [
        *({"go_to": square} for square in (0, 1, 20)),
        *({"move": steps} for steps in (-2, 2, 3)),
        *({"miss_turns": turns} for turns in (1, 2)),
        {"roll_again": True},
        {"roll_again": True, "label": "A lift"},
    ]
    squares += [{}, *({"question": "Why?", **square} for square in [{}, *squares])]
    assert {"colour", "answer"}.union(*squares) == set(attrs.fields_dict(SpecialSquare))
    assert len({sheet(SNAKES, special={7: square}) for square in squares}) == len(squares)


@pytest.mark.parametrize(
    ("game", "keys", "absent"),
    [
        (SNAKES, {}, ["question", "miss", "play on", "could not move", "House rule"]),
        (SNAKES, {"squares": 30}, ["ladder", "snake"]),
        (SNAKES, {"die": 4}, ["roll again", "three times"]),
        (SNAKES, {"right_answer_percent": 77}, ["77"]),
        (LUDO, {}, ["safe", "star ", "bonus", "partner", "doubles", "tries"]),
        (LUDO, {"pieces": 1, "must": ["open_block"]}, ["block", "together"]),
        (LUDO, {"safe_landing": "barred", "entry_capture": "always"}, ["safe"]),
        (LUDO, {"teams": True}, ["play on"]),
        (LUDO, {"blocks_move_together": False}, ["together"]),
        (LUDO, {"finish": "column", "square_limit": 1}, ["Home is", "block"]),
    ],
)
def test_what_does_not_apply_is_not_said(game, keys, absent):
    text = sheet(game, **keys)
    assert [words for words in absent if words in text] == []


def test_questions_come_last_with_one_line_each_and_what_the_answer_decides():
    special = {
        9: {"question": "Two\n\nlines\x1b?", "miss_turns": 2},
        3: {"question": "Up?", "label": "Sums"},
        5: {"question": "Down?"},
        7: {"question": "Well?"},
    }
    text = sheet(SNAKES, name="Ours", ladders={3: 16}, snakes={5: 1}, special=special)
    title, *_, heading, questions = text.split("\n\n")
    assert (title, heading) == ("Ours", "Questions")
    assert questions.split("\n") == [
        "Square 3 (Sums): Up? (If you are right, climb the ladder to square 16.)",
        "Square 5: Down? (If you are wrong, slide down the snake to square 1.)",
        "Square 7: Well?",
        r"Square 9: Two lines\x1b? (If you are wrong, miss 2 turns.)",
    ]


@attrs.frozen
class Lucky(HouseRule):
    """A lucky square
    earns a cheer.

    This is for programmers.
    """

    name = "lucky"
    lucky_squares: tuple[int, ...] = (7, 13)
    loud: bool = True


@pytest.mark.parametrize("game", [SNAKES, LUDO])
def test_a_house_rule_is_told_by_its_first_paragraph_and_its_options(game):
    assert sheet(game, house_rules=[Lucky()]).endswith(
        "\n\nHouse rule: A lucky square earns a cheer. "
        "In this game, lucky squares is 7 and 13; loud is on."
    )


@pytest.mark.parametrize("preset", PRESETS)
def test_the_command_prints_the_sheet_under_the_games_title(cli, preset):
    rules = boardrace.load(preset)
    assert isinstance(rules, HasRuleSheet)
    assert rules.rule_sheet().startswith(f"{rules.title}\n\n")
    assert cli("rules", preset).stdout == rules.rule_sheet() + "\n"
