"""The worked examples of the Ludo family."""

import json

import pytest

import boardrace
from tests.support import DATA

CASES = json.loads((DATA / "cases" / "family.json").read_text("utf-8"))


def ends_of(rules, state, roll):
    """Every state in which this roll can end."""
    found = set()
    for move in rules.legal_moves(state, roll):
        after = rules.apply(state, move)
        found |= {after} if rules.needs_roll(after) else ends_of(rules, after, roll)
    return found


def as_written(state):
    player = None if state.is_over else state.player
    return {"positions": boardrace.to_data(state.positions), "player": player}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_every_way_in_which_the_roll_can_end(case):
    rules = boardrace.load(case["config"])
    state = rules.setup(case["positions"])
    for step in case["steps"]:
        ends = ends_of(rules, state, step["roll"])
        assert {str(as_written(end)) for end in ends} == {str(end) for end in step["ends"]}
        taken = step["ends"][step.get("take", 0)]
        state = min((end for end in ends if as_written(end) == taken), key=repr)
