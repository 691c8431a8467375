"""A line of a sheet that may carry meaning is never dropped, or taken for something else."""

import json
import re

import pytest

import boardrace
from boardrace import ConfigError
from boardrace.config import limits
from boardrace.config.sheet import MOST_CELLS, MOST_COLUMNS, MOST_LINES
from tests.support import DATA

REPORTED = DATA / "boards" / "reported"
EXPECTED = json.loads((REPORTED / "expected.json").read_text())
SMALL = boardrace.load({"ladders": {3: 22}, "snakes": {17: 4}})
BODIES = {
    "commas": "3,22\n17,4",
    "spaces": "3 22\n17 4",
    "colons": "3:22\n17:4",
    "keywords": "LADDER 3 22\nSNAKE 17 4",
    "header": "Type;From;To\nladder;3;22\nsnake;17;4",
    "sections": "Ladders\n3\t22\nSnakes\n17\t4",
}


@pytest.fixture
def load(tmp_path):
    def load_text(text):
        (path := tmp_path / "board.csv").write_text(text, encoding="utf-8")
        return boardrace.load(path)

    return load_text


def problems_of(load, source):
    with pytest.raises(ConfigError) as error:
        load(source)
    return {problem.place: problem.message for problem in error.value.problems}


def meaning(name):
    given = {key: EXPECTED[name][key] for key in ("squares", "ladders", "snakes")}
    return boardrace.load(given | EXPECTED[name].get("rules", {}))


def assert_same_but_for_columns(rules, other):
    configs = [boardrace.to_config(each) for each in (rules, other)]
    for config in configs:
        del config["board"]["columns"]
    assert configs[0] == configs[1]


def test_every_reported_file_has_its_meaning_recorded():
    assert {path.name for path in REPORTED.iterdir()} == {*EXPECTED, "expected.json"}


@pytest.mark.parametrize("name", [name for name in EXPECTED if EXPECTED[name]["must_load"]])
def test_a_reported_board_that_is_clear_loads(name):
    assert boardrace.load(REPORTED / name) == meaning(name)


@pytest.mark.parametrize(
    ("name", "seems"),
    [
        ("size-line-oblong.txt", {1: "size"}),
        ("size-then-pairs.txt", {1: "size"}),
        ("keywords.txt", {2: "size"}),
        ("count-then-pairs.txt", {1: "count"}),
        ("settings-ladders-only.txt", {2: "size", 3: "size", 4: "setting", 5: "setting"}),
    ],
)
def test_doing_what_a_refusal_says_gives_the_board_that_was_meant(tmp_path, name, seems):
    problems = problems_of(boardrace.load, REPORTED / name)
    assert list(problems) == [f"line {line}" for line in seems]
    lines = (REPORTED / name).read_text().splitlines()
    for line, what in seems.items():
        assert f"seems to be a {what}" in problems[f"line {line}"]
        lines[line - 1] = "# " + lines[line - 1]
    (tmp_path / name).write_text("\n".join(lines))
    shown = set(re.findall("`(.+?)`", " ".join(problems.values())))
    (tmp_path / "board.toml").write_text("\n".join(shown))
    mended = boardrace.load(tmp_path / ("board.toml" if shown else name))
    assert_same_but_for_columns(mended, meaning(name))


@pytest.mark.parametrize(
    ("name", "place", "cause"),
    [
        ("offsets.csv", "line 1", "'Offset' a distance, not a square"),
        ("open-quote.csv", "line 2", "an unclosed quote would swallow line 3"),
    ],
)
def test_a_reported_sheet_with_one_cause_gets_one_problem(name, place, cause):
    problems = problems_of(boardrace.load, REPORTED / name)
    assert list(problems) == [place]
    assert cause in problems[place]


def test_the_reported_side_in_yaml_is_not_taken_for_the_size():
    with pytest.raises(ConfigError, match="squares = 36"):
        boardrace.load(REPORTED / "nested-side.yml")


@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("30", "`squares = 30`"),
        ("6x5", "`squares = 30`"),
        ("Size: 6 x 5", "`squares = 30`"),
        ("BOARD 6 5", "`squares = 30`"),
        ("Board 30", "`squares = 30`"),
        ("30 squares", "`squares = 30`"),
        ("boardSize = 6", "`squares = 36`"),
        ("total_cells;30", "`squares = 30`"),
        ("ROWS=6 COLS=5", "`rows = 6` and `columns = 5`"),
        ("Dice 2d6", '`die = "2d6"`'),
        ("DIE 4", "`die = 4`"),
        ("overshoot: stay", '`overshoot = "stay"`'),
        ("Exact finish = yes", '`overshoot = "stay"`'),
        ("bump,true", "`bump = true`"),
        ("Players: 3", "when a game starts"),
        ("SNAKES=3", "a count"),
        ("2", "a count"),
        ("speed=fast", "a setting"),
        ("Felder: 30", "a setting"),
        ("MAX_TURNS 50", "a setting"),
    ],
)
def test_a_size_count_or_setting_is_refused_above_any_layout(load, line, says, body):
    problems = problems_of(load, f"{line}\n{body}")
    assert list(problems) == ["line 1"]
    assert says in problems["line 1"]
    assert load(f"# {line}\n{body}") == SMALL


@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
@pytest.mark.parametrize("line", ["ROWS=6", "Size: 30", "DIE 4", "overshoot = stay", "BOARD 6 5"])
def test_a_setting_is_refused_below_any_layout(load, line, body):
    (message,) = problems_of(load, f"{body}\n{line}").values()
    assert "a sheet holds only jumps" in message


@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
@pytest.mark.parametrize(
    "line",
    [
        "Our class board",
        "Snakes and Ladders",
        "Snakes & Ladders 2",
        "Board 2",
        "My 6x5 board",
        "My board 2",
        "Year 2",
        "Author: Sam",
        "Printed 2024-03-01",
        "The giant size board",
        "Großes Spiel",
        "SNAKES=1",
        "SIZE=100",
        "# 5,9",
        "#5 9",
        "#ladder,5,9",
        "#LADDER 5 9",
        "## ROWS=6",
        '# the "big one',
        "# each row goes from here to there",
    ],
)
def test_titles_comments_and_lines_that_change_nothing_pass(load, line, body):
    assert load(f"{line}\n{body}") == SMALL


@pytest.mark.parametrize(
    "text",
    [
        "3,22\n\n17,4",
        "3,22\n17,4,snake",
        "3,22\nsnake,17,4",
        "Alice,3,22\nBob,17,4",
        "X,3,22,extra roll\nGoal,17,4",
        'note;from;to\n"two\nlines";3;22\n;17;4',
        "```csv\n3,22\n17,4\n```",
        "A 3 22\nB 17 4",
        "Square 3 22\nSquare 17 4",
        "from 3 to 22\nfrom 17 to 4",
        "3 -> 22\n17 -> 4",
        "3,22,extra roll\n17,4,bump",
        "Ladder 3 22\nSlide 17 4",
        "Von;Nach\n3;22\n17;4",
        "Square,Move to\n3,22\n17,4",
        "3 22 # was 25\n17 4",
        "# to,from\n22,3\n4,17",
        "# to from\n22 3\n4 17",
        "from,to\n# to,from\n3,22\n17,4",
        "#,To,From\n1,22,3\n2,4,17",
        "No,From,To\n#1,3,22\n#2,17,4",
        "Square,From,To\n1,,\n2,3,22\n3,17,4",
        "Name,From,To,Points\nSam,,,3\nAl,3,22,1\nJo,17,4,2\nTotal: 2",
        "bottom,top\n# Ladders\n3,22\n# Snakes\n4,17",
        'from,to,note\n3,22,"two\n\nlines, 1 ""quote"""\n17,4,6" long',
        'from,to,note\n3,22,x\n17,4,"nothing follows\n',
        "2024\n01/03/2024\nfrom,to\n3,22\n17,4",
        "from,to\n3,22\n17,4\n" + ",\n" * (MOST_LINES + 1),
    ],
    ids=lambda text: text[:40],
)
def test_what_can_only_be_jumps_loads(load, text):
    assert load(text) == SMALL


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ("4 7\nS 25 6", 1, "`squares = 28`"),
        ("4 7\n3 12 L\n25 6 S", 1, "`squares = 28`"),
        ("4 7\nLadders\n3 12\nSnakes\n25 6", 1, "`squares = 28`"),
        ("4 7\n\n3 12\n25 6", 1, "`squares = 28`"),
        ("L 3 12\nS 25 6\n4 7", 3, "`squares = 28`"),
        ("4,7\nfrom,to\n3,12", 1, "`squares = 28`"),
        ("6 6\n3 12\n25 6", 1, "`squares = 36`"),
        ("30 2\n\n3 12\n25 6", 1, "`squares = 30`"),
        ("2 1\n3 12\n9 20\n25 6", 1, "a count"),
        ("100 6\nL 3 12\nS 25 6", 1, "other rows say snake or ladder"),
        ("LADDER 3 12\nPORTAL 5 40", 2, "other rows say snake or ladder"),
        ("Ladder 3 22\n17,4\n27,1", 1, "seems to be a jump"),
        ("Big one 3 22\nfrom,to\n17,4", 1, "seems to be a jump"),
        ("Page 1 of 2\n17 4 snake", 1, "other rows say snake or ladder"),
        ("from,to\nNaN,22\n17,4", 2, "'NaN' is not a square"),
        ('"Al,3,22\n"Jo",17,4', 1, "swallow line 2"),
        ("3->22\nfrom,to\n17,4", 1, "seems to be a jump"),
        ("Type,From,To\nladder,3,22\nl,5,9\nsnake;17;4", 4, "seems to be a jump"),
        ("Note,From,To\n,3,22\nROWS=6,,", 3, "`rows = 6`"),
        ("From,To\n3,22,17,4", 2, "17 and 4 seem to be another jump"),
        ("Ladder from,Ladder to,Slide from,Slide to\n3,22,17,4", 2, "another jump"),
        ("Start,Length\n3,5\n10,16", 1, "a distance"),
        ("Destination,Source\n22,3", 1, "the end, 'Destination', before the start"),
        ("Name,From,To\n#Al,3,22\nJo,17,4", 2, "a comment or a jump"),
        ('3,22,"Year 2\n17,4,x\n40,59,"y"', 1, "swallow line 2"),
        ('3,22,"\n17,4,"', 1, "swallow line 2"),
        ('"Title\n3;22\n17;4', 1, "swallow line 2"),
        ('3 22 "x\n\nROWS=6', 1, "swallow line 3"),
    ],
)
def test_a_line_that_could_be_misread_is_refused(load, text, line, says):
    assert says in problems_of(load, text)[f"line {line}"]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("1,2,3\n" * 800_000, f"{MOST_LINES:,} lines"),
        ("1," * (MOST_COLUMNS + 1), f"{MOST_COLUMNS:,} columns"),
        (("1," * 1000 + "\n") * 1001, f"{MOST_CELLS:,} cells"),
        ('3,22,"' + "x" * 200_000, "131,072 characters"),
    ],
    ids=["lines", "columns", "cells", "cell"],
)
def test_past_a_limit_a_sheet_gets_one_problem(load, text, limit):
    (message,) = problems_of(load, text).values()
    assert f"past the limit of {limit}" in message


@pytest.mark.parametrize("line", ["1,2,3\n", "ROWS=6\n"])
def test_the_list_of_problems_has_a_limit(load, line):
    problems = problems_of(load, line * 3000)
    assert len(problems) == limits.PROBLEMS + 1
    assert f"limit of {limits.PROBLEMS:,} problems" in problems[""]
