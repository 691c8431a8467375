"""The worked examples of the rules."""

import json

import pytest

import boardrace
from tests.support import DATA

CASES = json.loads((DATA / "cases" / "positions.json").read_text())
CASES += json.loads((DATA / "cases" / "special.json").read_text("utf-8"))["cases"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_example(case):
    rules = boardrace.load(case["config"])
    state = rules.setup(case["positions"], player=case["player"])
    for step in case["steps"]:
        moves = rules.legal_moves(state, step["roll"])
        if "legal" in step:
            assert [move.piece for move in moves] == step["legal"]
        (move,) = [move for move in moves if move.piece == step.get("piece", move.piece)]
        state = rules.apply(state, move)
    data = boardrace.to_data(state)
    assert {key: data[key] for key in case["expect"]} == case["expect"]
