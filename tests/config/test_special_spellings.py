"""Special squares in a sheet's columns, and as people mistype them in other files."""

import csv
import io

import pytest

import boardrace
from boardrace import ConfigError


def board(special, **keys):
    return boardrace.load({"ladders": {}, "special": special, **keys})


def problems_of(load, *source):
    with pytest.raises(ConfigError) as error:
        load(*source)
    return {problem.place: problem.message for problem in error.value.problems}


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "question",
    ["What is 7 x 8 ?", 'Say "1, 2, 3, 4"', "Next?\n2, 4, 6, 8", "भारत की राजधानी?", "size = 30"],
)
def test_thirty_questions_with_answers(load_text, separator, question):
    text = io.StringIO()
    rows = [(square, question, 56) for square in range(1, 31)]
    csv.writer(text, delimiter=separator).writerows([("Square", "Question", "Answer"), *rows])
    expected = {square: {"question": question} for square in range(1, 31)}
    assert load_text("csv", text.getvalue()) == board(expected)


@pytest.mark.parametrize(
    ("text", "special", "ladders"),
    [
        (
            "From,To,Question\n3,22,A?\n5,,B?",
            {3: {"question": "A?"}, 5: {"question": "B?"}},
            {3: 22},
        ),
        ("From,To,Question\n3,22,A?\n1,,", {3: {"question": "A?"}}, {3: 22}),
        ("Square,From,To,Label\n5,,,A\n,3,22,\n,1,,", {5: {"label": "A"}}, {3: 22}),
        ("Square,To,Label\n3,22,\n5,,A\n6,,", {5: {"label": "A"}}, {3: 22}),
        ("From,To\n3,22\n\nSquare,Label\n5,A", {5: {"label": "A"}}, {3: 22}),
        ("Quiz\nColor,Square\n#ff0000,5\n# a note", {5: {"colour": "red"}}, {}),
        ("Square,Label\n5,A\nFrom,To\n3,22\n1", {5: {"label": "A"}}, {3: 22}),
        ("Square,Miss a turn\n8,1", {8: {"miss_turns": 1}}, {}),
        (
            "square,miss_turns,roll_again\n8,x,FALSE\n9,0,TRUE",
            {8: {"miss_turns": 1}, 9: {"roll_again": True}},
            {},
        ),
        ("Square,Go to\n27,start\n30,5", {27: {"go_to": 0}, 30: {"go_to": 5}}, {}),
        ("Square,Move\n20,-3\n5,2", {20: {"move": -3}, 5: {"move": 2}}, {}),
        ("Square,Move\n5,+2", {5: {"move": 2}}, {}),
    ],
)
def test_columns_named_for_the_keys(load_text, text, special, ladders):
    assert load_text("csv", text) == board(special, ladders=ladders)


@pytest.mark.parametrize(
    "text",
    [
        "From,To,Label\n3,22,Up\n17,4,Down",
        "From,To,Move,Colour\n3,22,19,mauve\n17,4,-13,",
        "From,To,Question\n3,22,Why?\n17,4,",
        "Square,From,To,Question\n,3,22,\n,17,4,\n5,,,Why?",
        "Square,Go to,Question\n3,22,Why?\n17,4,",
        "Question,Square,From,To\n,,3,22\n,,17,4\n7 x 8 = ?,5,,",
        "Square,Label\n5,Rain\nFrom,To\n3,22\n17,4",
        "From,To,Question\n3,22,\n17,4,\n,,7 x 8 = ?",
        "Square,Destination,Label\n3,22,Up\n17,4,Down",
    ],
)
def test_a_sheet_of_the_first_release_keeps_its_board_and_warns(load_text, caplog, text):
    assert load_text("csv", text) == boardrace.load({"jumps": {3: 22, 17: 4}})
    assert "is read as a list of jumps" in caplog.text


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ("Square,Question\n3,Red, or blue?", 2, "under no heading"),
        ("Square,Label,Qestion\n3,A,B?", 1, "head it 'question'"),
        ("Square,Label,Effect\n3,A,miss a turn", 1, "'Effect' is unknown"),
        ("Square,Question\n3,A?\n,B?", 3, "which square"),
        ("Square,Question\n3,A?\n3,B?", 3, "given twice"),
        ("Square,Question\n3,A?\n300,B?", 3, "from 1 to 100"),
        ("Square,Label,Label\n3,A,B", 1, "two columns give label"),
        ("Square,Roll again\n3,maybe", 2, "neither true nor false"),
        ("Type,From,To,Label\nladder,3,,A", 2, "where the jump ends"),
        ('Square,Question\n3,"A?\n5,B?"', 2, "unclosed quote"),
        ("Square,Move\n5,2", 1, "+5"),
        ("SIZE=30\nSquare,Label\n3,A", 1, "`squares = 30`"),
    ],
)
def test_a_cell_that_would_be_lost_is_refused(load_text, text, line, says):
    assert says in problems_of(load_text, "csv", text)[f"line {line}"]


def test_a_config_keeps_or_replaces_the_special_squares_of_its_sheet(tmp_path):
    (sheet := tmp_path / "quiz.csv").write_text("Square,Question\n3,Why?")
    keys = {"squares": 30, "ladders": {3: 9}}
    assert boardrace.load({"extends": sheet, **keys}) == board({3: {"question": "Why?"}}, **keys)
    assert boardrace.load({"extends": sheet, "special": {}}) == board({})


@pytest.mark.parametrize(
    ("line", "same", "other"),
    [
        ("SIZE=30", {"squares": 30}, {"squares": 40}),
        ("6x5", {"rows": 5, "columns": 6}, {"squares": 36}),
        ("ROWS=6\nCOLS=5", {"squares": 30}, {"squares": 36}),
        ("ROWS=6", {"squares": 60}, {"squares": 70}),
        ("DIE=4", {"die": 4}, {"die": 8}),
        ("Dice 2d6", {"die": "2d6"}, {}),
        ("overshoot: stay", {"overshoot": "STAY"}, {"overshoot": "win"}),
        ("bump=yes", {"bump": True}, {}),
        ("entry=6", {"entry_rolls": [6]}, {}),
    ],
)
def test_a_setting_in_a_sheet_passes_if_the_config_agrees(tmp_path, line, same, other):
    (sheet := tmp_path / "board.csv").write_text(f"{line}\nFrom,To\n3,22")
    assert boardrace.load({"extends": sheet, **same}) == board({}, ladders={3: 22}, **same)
    assert "line 1" in problems_of(boardrace.load, {"extends": sheet, **other})


@pytest.mark.parametrize(
    ("suffix", "text", "keys"),
    [
        ("toml", '[board.special]\n8 = "Miss a turn!"', {"miss_turns": 1}),
        ("toml", '[board.special]\n8 = { go_to = "Start" }', {"go_to": 0}),
        ("toml", "[[board.special]]\nsquare = 8\nskip_turn = true", {"miss_turns": 1}),
        ("json", '{"special": [{"Square": "8", "rollAgain": "yes"}]}', {"roll_again": True}),
        ("yaml", "special:\n  8:\n    miss a turn: yes", {"miss_turns": 1}),
        ("yaml", "special:\n  - 8: back to start", {"go_to": 0}),
    ],
)
def test_what_can_mean_one_thing_is_read(load_text, suffix, text, keys):
    assert load_text(suffix, text) == boardrace.load({"special": {8: keys}})


@pytest.mark.parametrize(
    ("suffix", "text", "place", "says"),
    [
        ("toml", '[board.special]\n8 = "Rain!"', "board.special.8", "label = "),
        ("toml", "[board.special]\n8 = { skip = 2 }", "board.special.8", "miss_turns = 1"),
        ("toml", '[board.special]\n8 = { lable = "A" }', "board.special.8", "'label'"),
        ("toml", '[[special]]\nlabel = "A"', "special, item 1", "which square"),
        ("json", '{"special": [{"square": 8, "move": -9}]}', "special, item 1", "leads to -1"),
        ("yaml", "special:\n  8:\n    colour: #ff0000", "special.8", "in quotes"),
    ],
)
def test_any_other_slip_is_shown_at_its_square(load_text, suffix, text, place, says):
    assert says in problems_of(load_text, suffix, text)[place]


@pytest.mark.parametrize("effect", ["miss_turns", "move", "roll_again"])
def test_an_effect_in_a_sheet_with_spaces_is_not_taken_for_a_snake(tmp_path, effect):
    sheet = tmp_path / "board.txt"
    sheet.write_text(f"Square {effect}\n8 1\n")
    with pytest.raises(boardrace.ConfigError, match="line 1: .*put commas"):
        boardrace.load(sheet)
