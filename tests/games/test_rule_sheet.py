"""The rule sheet tells every key, and nothing that does not apply."""

from typing import Literal, get_args, get_origin

import attrs
import pytest

import boardrace
from boardrace.games.keys import Rules
from boardrace.games.ludo import LudoBoard
from boardrace.games.snakes import SnakesBoard, SpecialSquare
from boardrace.languages import say
from boardrace.plugins import HasRuleSheet, HouseRule
from tests.support import EVERY_PRESET, LUDO, RACE, SNAKES

GAMES = [SNAKES, LUDO, RACE]

# With these, most keys have something to do, in any game.
BUSY = {"pieces": 3, "landing": "capture", "entry_rolls": [6], "extra_roll_on": [6]}
TWO = {"die": "2d6", "overshoot": "bounce"}
SPLIT = TWO | {"split_dice": True}
ASKS = {"special": {2: {"question": "Why?"}}}
SAFE = {"special": {8: {"safe": True}}}
LEADS = {"special": {2: {"go_to": 4}, 4: {"go_to": 7}}}

# For each key: the other keys that it needs, and values that must each give another sheet.
# Flags and choices are tried with every value, so they are listed only if they need other keys.
RULES = {
    "players": ({}, [[], 2, [2, 4], "2-4", [3, 4]]),
    "start_on": ({}, [0, 1, [1], [2], [1, 2], [2, 2], [[1], [3], [5], [7]]]),
    "die": ({"overshoot": "bounce"}, [6, 8, [1, 2, 6], [1, 2, 2, 6], "2d6", "2d4", "6 cowries"]),
    "scores": ({}, [{}, {2: 5}, {2: 7}]),
    "marked_score": ({"die": "5 sticks"}, [None, -1, 7]),
    "split_dice": (TWO, None),
    "doubles_use_bottoms": (SPLIT, None),
    "six_counts_when_all_out": ({}, [None, 7, 8]),
    "extra_roll_on": ({}, [[], [6], [1], [1, 6]]),
    "extra_roll_on_doubles": (TWO, None),
    "extra_roll_on_either_die": (TWO, None),
    "keep_rolls": ({"extra_roll_on": []}, [[], [4], [4, 5]]),
    "entry_rolls": ({}, [[], [6], [1], [1, 6]]),
    "entry_on_doubles": (TWO, None),
    "entry_on_either_die": (TWO, None),
    "entry_by_sum": (SPLIT, None),
    "entry_stops": ({"entry_rolls": []}, None),
    "entry_tries": ({}, [1, 2, 3]),
    "opening_rolls": ({}, [{}, {2: 7}, {2: 8}, {3: 7}]),
    "opening_on_any_count": ({"opening_rolls": {2: 7}, "home_bonus": 3}, None),
    "landing": (ASKS, None),
    "captured_to": ({}, [0, 1, 3]),
    "safe_landing": (SAFE, None),
    "entry_capture": ({"special": {0: {"safe": True}}, "square_limit": 2}, None),
    "square_limit": ({}, [None, 1, 2, 3]),
    "blocks_move_together": (SPLIT, None),
    "must": (
        {},
        [
            *([], ["enter"], ["capture"], ["clear_start"], ["open_block"]),
            *(["enter", "capture"], ["capture", "enter"]),
        ],
    ),
    "chain_effects": (LEADS, None),
    "capture_at_every_stop": (LEADS, None),
    "right_answer_percent": (ASKS, [50, 80]),
    "capture_bonus": ({}, [0, 10, 20]),
    "home_bonus": ({}, [0, 10, 20]),
    "rewards_at_questions": (ASKS | {"capture_bonus": 5}, None),
    "capture_before_home": ({"players": 2}, None),
    "finish_rolls": ({"overshoot": "stay"}, [[], [6], [5, 6]]),
    "pieces_to_win": ({}, [None, 1, 2]),
}
# It changes how moves are listed, and not what a player may do.
UNTOLD = {"each_piece_moves"}
BOARDS = {
    SNAKES: {
        "squares": ({}, [100, 120]),
        "columns": ({}, [10, 8]),
        "pieces": ({}, [1, 2, 3]),
        "ladders": ({}, [{}, {2: 12}, {2: 13}, {3: 13}]),
        "snakes": ({}, [{}, {12: 2}, {13: 2}, {13: 3}]),
        "special": ({}, [{}, ASKS["special"]]),
    },
    LUDO: {
        "seats": ({}, [3, 4, 6]),
        "home_column": ({"track_per_seat": 13}, [1, 5]),
        "pieces": ({}, [1, 2, 4]),
        "safe_squares": ({}, [[], [0], [8], [0, 8], [7]]),
        "track_per_seat": ({}, [10, 13]),
        "skipped_squares": ({}, [0, 1, 4]),
        "finish": ({"square_limit": 1}, None),
        "pieces_out": ({}, [0, 1, 2, 4]),
        "stars": ({}, [[], [4], [4, 11]]),
        "special": ({}, [{}, ASKS["special"]]),
    },
}


def sheet(game, **keys):
    return boardrace.load({"game": game, **keys}).rule_sheet()


def every_value(field):
    if field.type is bool:
        return [False, True]
    assert get_origin(field.type) is Literal, (
        f"add {field.name} to the rule sheet, and to this test"
    )
    return get_args(field.type)


def assert_told(game, field, needs, values):
    values = values or every_value(field)
    # A title may change with the keys, and tells no rule.
    sheets = {sheet(game, name="Ours", **needs | {field.name: value}) for value in values}
    assert len(sheets) == len(values)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "field",
    [
        field
        for field in attrs.fields(Rules)
        if field.name not in UNTOLD and "doc" in field.metadata
    ],
    ids=lambda field: field.name,
)
def test_each_value_of_each_rule_gives_another_sheet(game, field):
    needs, values = RULES.get(field.name, ({}, None))
    if field.name == "entry_capture" and game != LUDO:
        needs = needs | {"special": {1: {"safe": True}}}  # Only Ludo calls its start square 0.
    assert_told(game, field, BUSY | needs, values)


@pytest.mark.parametrize(
    ("game", "field"),
    [
        pytest.param(game, field, id=f"{game}-{field.name}")
        for game, board in ((SNAKES, SnakesBoard), (LUDO, LudoBoard))
        for field in attrs.fields(board)
    ],
)
def test_each_value_of_each_key_of_a_board_gives_another_sheet(game, field):
    assert_told(game, field, *BOARDS[game][field.name])


@pytest.mark.parametrize("game", GAMES)
def test_each_key_of_a_special_square_but_its_colour_and_answer_is_told(game):
    squares = [
        *({"go_to": square} for square in (0, 1, 12)),
        *({"move": steps} for steps in (-2, 2, 3)),
        *({"miss_turns": turns} for turns in (1, 2)),
        *({"via": via, "go_to": 12} for via in ([8], [10], [8, 10])),
        *({"roll_again": True} | more for more in ({}, {"label": "A lift"}, {"seats": [1]})),
    ]
    squares += [{}, *({"question": "Why?", **square} for square in [{}, *squares])]
    effects = (2, -2, {"go_to": 0}, {"go_to": 12}, "miss a turn", "roll again")
    squares += [{"question": "Why?", "if_right": 1, "if_wrong": each} for each in effects]
    squares += [{"question": "Why?", "if_right": each, "if_wrong": 3} for each in effects]
    squares += [{key: True} for key in ("move_again", "safe", "trap", "freed_by_passing")]
    squares += [{"must_stop": True}, {"exits": {1: "next"}}, {"exits": {2: "next", 3: 12}}]
    assert {"colour", "icon", "answer", "data"}.union(*squares) == set(
        attrs.fields_dict(SpecialSquare)
    )
    sheets = {sheet(game, landing="capture", special={7: square}) for square in squares}
    assert len(sheets) == len(squares)


GOOSE = {"icon": "goose", "move": 4}
SHORT = {"squares": 30}


@pytest.mark.parametrize(
    ("special", "sentences"),
    [
        ({"3 8 20": {"miss_turns": 1}}, "If you land on square 3, 8 or 20, miss one turn."),
        (
            {3: {"move": 2}, 8: {"move": 3}, 20: {"move": 2}},
            "If you land on square 3 or 20, go forward 2 squares. "
            "If you land on square 8, go forward 3 squares.",
        ),
        (
            {"3 8": {"label": "Mud", "miss_turns": 1}, 20: {"miss_turns": 1}},
            'If you land on "Mud" (square 3 or 8) or on square 20, miss one turn.',
        ),
        ({"3 8": {"icon": "star", "roll_again": True}}, "If you land on a star, roll again."),
        (
            {"3 8": {"icon": "star", "roll_again": True}, 9: {"icon": "star"}},
            "If you land on square 3 or 8, roll again.",
        ),
        (
            {3: {"seats": [1, 3], "move": 2}, 8: {"move": 2}},
            "If you land on square 3 (only for seat 1 or 3) or on square 8, go forward 2 squares.",
        ),
        (
            {"3 7 11": GOOSE},
            "If you land on a goose, go forward to the next square like it, or from the last to "
            "square 15.",
        ),
        ({"3 8 13": GOOSE}, "If you land on a goose, go forward 4 squares."),
        (
            {3: {"via": [7, 9], "go_to": 12}},
            "If you land on square 3, jump to square 7, 9 and then 12.",
        ),
    ],
)
@pytest.mark.parametrize("game", [SNAKES, RACE])
def test_squares_with_one_effect_share_a_sentence(game, special, sentences):
    assert sentences in sheet(game, **SHORT, special=special).split("\n\n")


@pytest.mark.parametrize(
    ("preset", "cell", "label", "called"),
    [
        (LUDO, 3, "Mud", '"Mud"'),
        (LUDO, 3, None, "any square that is 3 steps after a start square"),
        ("royal-game-of-ur", "m3", "Mud", '"Mud"'),
        ("royal-game-of-ur", "m3", "7", "a square marked 7"),
        ("royal-game-of-ur", "m3", "{on_square}\n\x1b", r'"{on_square} \x1b"'),
        (SNAKES, 4, "Mud", '"Mud" (square 4)'),
    ],
)
def test_a_square_is_called_by_its_label(preset, cell, label, called):
    square = {"miss_turns": 2} | ({"label": label} if label else {})
    rules = boardrace.load({"extends": preset, "special": {cell: square}})
    assert f"If you land on {called}, miss 2 turns." in rules.rule_sheet()


@pytest.mark.parametrize(
    ("preset", "keys", "sentences"),
    [
        (LUDO, {"start_on": [1, 5]}, "Put one piece on each of squares 1 and 5 of your way."),
        (LUDO, {"captured_to": 5}, "count your start square as 1."),
        (
            SNAKES,
            {"players": 2, "start_on": [[1], [3]]},
            "Seat 1: Your piece starts on square 1. Seat 2: Your piece starts on square 3.",
        ),
        (LUDO, {"landing": "swap"}, "it goes to the square that yours came from."),
        (LUDO, TWO | {"entry_on_either_die": True}, "you need a 6 on one die."),
        (LUDO, TWO | {"entry_on_doubles": True, "entry_rolls": []}, "you need doubles."),
        (LUDO, TWO | {"extra_roll_on_either_die": True}, "If you roll a 6 on one die, make"),
        (
            "yut-nori",
            {"must": ["short_cut"]},
            "\n\nA move that starts where ways part must take the shortest way that is open. "
            "A move that only passes there goes straight on.",
        ),
    ],
)
def test_a_key_is_told_in_a_players_words(preset, keys, sentences):
    assert sentences in boardrace.load({"extends": preset, **keys}).rule_sheet()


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
        (LUDO, {}, ["of your way", "wherever"]),
        (LUDO, {"landing": "stay"}, ["captur", "take you off the board"]),
        (LUDO, {"landing": "swap", "stars": [4]}, ["captur"]),
        (SNAKES, {"squares": 30, "special": {3: {"move": 2}}}, ["base", "counts as usual"]),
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


@pytest.mark.parametrize("game", GAMES)
def test_a_house_rule_is_told_by_its_first_paragraph_and_its_options(game):
    assert sheet(game, house_rules=[Lucky()]).endswith(
        "\n\nHouse rule: A lucky square earns a cheer. "
        "In this game, lucky squares is 7 and 13; loud is on."
    )


def correcting(corrections):
    @attrs.frozen
    class Pushy(HouseRule):
        """Pieces push."""

        name = "pushy"

        def corrections(self, rules):
            return corrections

    return {
        "squares": 30,
        "special": {3: {"move": 2, "roll_again": True}},
        "house_rules": [Pushy()],
    }


@pytest.mark.parametrize("game", [SNAKES, RACE])
@pytest.mark.parametrize(
    ("untrue", "gone"),
    [
        ("Pieces can share a square.", "Pieces can share a square.\n\n"),
        ("Pieces can share a square", "Pieces can share a square.\n\n"),
        ("You must move if you can.", "You must move if you can. "),
        ("Then roll again.", " Then roll again."),
    ],
)
def test_a_house_rule_withdraws_one_sentence_and_leaves_the_rest(game, untrue, gone):
    before = sheet(game, **correcting({}))
    assert gone in before
    assert sheet(game, **correcting({untrue: None})) == before.replace(gone, "")


def test_a_house_rule_withdraws_one_sentence_about_a_throw():
    keys = correcting({"A throw with no flat side up counts as 5.": None})
    assert "flat sides that are up. Move your piece" in sheet(RACE, die="4 sticks", **keys)


def test_a_house_rule_replaces_a_sentence_in_its_place_and_in_any_language():
    untrue, true = "Follow the numbers.", say("Follow the arrows.")
    before, after = (boardrace.load(correcting(each)) for each in ({}, {untrue: true}))
    assert after.rule_sheet() == before.rule_sheet().replace(untrue, true) != before.rule_sheet()
    assert after.rule_sheet("es") == before.rule_sheet("es").replace("los números", "las flechas")


def test_a_correction_of_what_is_not_said_changes_nothing():
    keys = correcting({"Partners never capture each other.": "They do."})
    assert sheet(SNAKES, **keys) == sheet(SNAKES, **correcting({}))


@pytest.mark.parametrize("game", GAMES)
def test_notes_are_the_last_paragraphs_and_are_never_translated(game):
    notes = ["The youngest\nstarts.\x1b", "Take turns."]
    rules = boardrace.load({"game": game, "notes": notes, "house_rules": [Lucky()]})
    for language in ("en", "es"):
        paragraphs = rules.rule_sheet(language).split("\n\n")
        assert paragraphs[-2:] == [r"The youngest starts.\x1b", "Take turns."]


def test_notes_come_before_the_questions():
    assert "\n\nNo peeking.\n\nQuestions\n\n" in sheet(SNAKES, notes="No peeking.", **ASKS)


@pytest.mark.parametrize("preset", EVERY_PRESET)
def test_the_command_prints_the_sheet_under_the_games_title(cli, preset):
    rules = boardrace.load(preset)
    assert isinstance(rules, HasRuleSheet)
    assert rules.rule_sheet().startswith(f"{rules.title}\n\n")
    assert cli("rules", preset).stdout == rules.rule_sheet() + "\n"


def test_a_finish_off_the_board_is_home_and_has_no_number():
    special = {5: {"exits": {3: "home"}}, 7: {"go_to": "home"}}
    sheet = boardrace.load({"game": "race", "home_squares": 0, "special": special}).rule_sheet()
    assert "With a 3, it goes home." in sheet
    assert "If you land on square 7, go straight home." in sheet
