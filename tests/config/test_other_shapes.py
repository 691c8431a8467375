"""Configs shaped by other programs, editors and chat windows."""

import numpy as np
import pytest
import yaml

import boardrace
from boardrace import ConfigError

SMALL = boardrace.load({"ladders": {3: 22}, "snakes": {17: 4}})


def refusal(load, *source):
    with pytest.raises(ConfigError) as error:
        load(*source)
    return str(error.value)


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("json", '[{"start": 3, "end": 22}, {"start": 17, "end": 4}]'),
        ("json", "[[3, 22], [17, 4]]"),
        ("yaml", "- 3: 22\n- {head: 17, tail: 4}"),
        ("json", '{"total_cells": "100", "jumps": [[3, 22], [17, 4]]}'),
        ("yaml", "up: &up {3: 22}\njumps:\n  <<: *up\n  17: 4"),
        ("yaml", "jumps:\n- &a {from: 3, to: 22}\n- {<<: *a, from: 17, to: 4}"),
    ],
)
def test_these_are_one_board(load_text, suffix, text):
    assert load_text(suffix, text) == SMALL


@pytest.mark.parametrize(
    "rules",
    [
        "{<<: *a}",
        "{<<: [*a, *b]}",
        "{<<: [*b, *a]}",
        "{die: 8, <<: *a}",
        "{<<: [*a, *b], die: 8}",
        "{<<: {<<: [*b, *a], bump: false}}",
    ],
)
def test_a_merge_means_what_it_means_to_pyyaml(load_text, rules):
    text = "a: &a {die: 4, bump: true}\n"
    text += "b: &b {die: 5, overshoot: win}\n" if "*b" in rules else ""
    text += f"rules: {rules}"
    assert load_text("yaml", text) == boardrace.load({"rules": yaml.safe_load(text)["rules"]})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("squares: 30\nunused: &a {die: 4}", "'unused' is unknown"),
        ("ladders: {<<: 3}", "line 1: << takes a table"),
        ("ladders: {<<: {3: 9}, <<: {4: 9}}", "<< is given twice"),
        ("ladders: {<<: {3: 9, 3: 8}}", "square 3 starts two jumps"),
        ("ladders: {'<<': {3: 9}}", "'<<' is not a square"),
        ("a: &a {overshot: win}\nsquares: 30\nrules: {<<: *a}", "'overshot' is unknown"),
    ],
)
def test_a_merge_hides_no_mistake(load_text, text, cause):
    assert cause in refusal(load_text, "yaml", text)


def test_numpy_values_mean_what_plain_ones_do():
    plain = {"bump": True, "play_on": False, "die": [1, 2, 2], "ladders": [[3, 22]], "size": 30}
    from_numpy = {key: np.array(value)[()] for key, value in plain.items()}
    assert from_numpy["bump"] is np.True_
    assert boardrace.load(from_numpy) == boardrace.load(plain)
    assert boardrace.load({"bump": np.int64(1)}).config.rules.bump is True
    for wrong in (np.True_, np.array([30, 40])):
        assert "not a whole number" in refusal(boardrace.load, {"squares": wrong})


def test_wrapped_jumps_a_side_and_a_count_of_dice_are_all_explained(load_text):
    text = "board_size: 6\nsnakes:\n  count: 1\n  places: [[29, 8]]\ndice_count: 1"
    message = refusal(load_text, "yml", text)
    assert "snakes.count: 'count' seems to be a count of the jumps; remove it" in message
    assert "snakes.places: 'places' seems to hold the jumps" in message
    assert "write squares = 36" in message
    assert "write die = 6 for one" in message


@pytest.mark.parametrize(
    ("source", "near"),
    [
        ({"squares": 30, "colums": 6}, "columns"),
        ({"squares": 30, "sankes": {}}, "snakes"),
        ({"gmae": "ludo"}, "game"),
        ({"overshoot": "bounse", "squares": 30}, "bounce"),
        ({"jumps": [{"form": 3, "to": 9}]}, "from"),
        ("lodo", "ludo"),
        ({"squares": 30, "colours": 6}, None),
        ({"game": "ludo", "jumps": []}, None),
        ({"author": "me"}, None),
        ({"overshoot": "exact", "squares": 30}, None),
        ({"jumps": [{"source": 3, "to": 9}]}, None),
        ("monopoly", None),
        ("", None),
    ],
)
def test_the_nearest_is_offered_only_when_it_is_near(source, near):
    message = refusal(boardrace.load, source)
    assert ("nearest" in message) == bool(near)
    assert near is None or f"is {near!r}" in message


@pytest.mark.parametrize(
    ("suffix", "text", "line", "cause"),
    [
        ("json", '```json\n{"squares": 30}\n```', 1, "code fence"),
        ("toml", "Here it is:\n\n```toml\nsquares = 30\n```", 3, "code fence"),
        ("yaml", "```yaml\nsquares: 30\n```", 1, "code fence"),
        ("yaml", "squares: 30\n```", 2, "code fence"),
        ("json", '// mine\n{"squares": 30}', 1, "JSON has no comments"),
        ("json", '{\n"squares": 30 /* small */}', 2, "JSON has no comments"),
        ("json", '{"squares": 30}\n# end', 2, "JSON has no comments"),
        ("json", '{"name": "a // b" "squares": 30}', 1, "missing or extra comma"),
        ("yaml", "ladders:\n\t3: 22", 2, "has a tab"),
        ("yaml", "ladders:\n  3: 22\n\t4: 9", 3, "has a tab"),
        ("toml", "game = \u201cludo\u201d".encode("cp1252"), 1, "curly quotes"),
    ],
)
def test_the_cause_of_a_syntax_error_is_named(load_text, suffix, text, line, cause):
    message = refusal(load_text, suffix, text)
    assert f"line {line}: " in message
    assert cause in message
