"""Drafts of configs, for `boardrace.testing.configs`."""

from typing import Any

from hypothesis import strategies as st

_CROSSING = {"map": ["a1 a2 m1 a3", ".  m3 m2 .", "b1 m4 m5 b2", "b0 .  m6 m7"]}
_BOARDS: list[dict[str, Any]] = [
    _CROSSING | {"routes": ["a1 a2 m1-m7 b2", "b0 b1 m7-m1 a3"], "forks": ["m2 m5"]},
    _CROSSING | {"routes": ["b0 b1 m1-m7 b2"], "forks": ["m1 a1-a3 m6"], "step_back": {"b0": "b2"}},
    {"squares": 12, "shape": "loop", "routes": ["1-12", "4-12 1-4", "7-12 1-6", "10-12 1-9"]},
    {"squares": 14, "shape": "spiral", "routes": ["1-11"], "forks": ["3 12-14 8"]},
    {"squares": 15, "ladders": {2: 9}, "snakes": {13: 5}},
]
_THROWS: list[dict[str, Any]] = [
    {"die": 3, "extra_roll_on": [3], "three_sixes": "undo"},
    {"die": 4, "entry_rolls": [1, 4], "first_piece_free": True},
    {"die": "3 binary", "entry_rolls": [2], "entry_walks": True},
    {"die": "3 sticks", "keep_rolls": [3, 4], "marked_score": -1},
    {"die": "2d2", "split_dice": True, "extra_roll_on_doubles": True},
    {"die": {1: 2, 2: 3, 5: 1}, "scores": {5: 3}},
    {"die": "2 cowries", "overshoot": "stay", "finish_rolls": [4]},
]
_LANDINGS: list[dict[str, Any]] = [
    {"landing": "capture", "extra_roll_on_capture": True},
    {"landing": "capture", "safe_landing": "barred", "square_limit": 1},
    {"landing": "capture", "safe_landing": "sent_back", "capture_bonus": 2},
    {"landing": "stay"},
    {"square_limit": 2, "extra_roll_on_home": True},
]
_FLAGS = ("move_together", "may_pass", "chain_effects", "play_on")


@st.composite
def drafts(draw: st.DrawFn) -> dict[str, Any]:
    board = dict(draw(st.sampled_from(_BOARDS)))
    cells: list[Any] = [f"m{n}" for n in range(1, 8)] if "map" in board else [3, 4, 6, 7, 8, 10]
    board["pieces"] = draw(st.integers(1, 3))
    board["special"] = draw(st.dictionaries(st.sampled_from(cells), _square(cells), max_size=4))
    rules = {key: draw(st.booleans()) for key in _FLAGS}
    overshoot = {"overshoot": draw(st.sampled_from(["win", "stay", "bounce"]))}
    teams = {"teams": len(board.get("routes", ())) != 2 and draw(st.booleans())}
    picked = draw(st.sampled_from(_THROWS)) | draw(st.sampled_from(_LANDINGS))
    return {"game": "race", "board": board, "rules": {**rules, **overshoot, **teams, **picked}}


@st.composite
def _square(draw: st.DrawFn, cells: list[Any]) -> dict[str, Any]:
    asked = {"question": "Is 7 < 8?"} if draw(st.booleans()) else {}
    ways: list[dict[str, Any]] = [
        asked | {"go_to": draw(st.sampled_from([*cells, 0]))},
        asked | {"move": draw(st.sampled_from([1, -1, -2]))},
        {"move_again": True},
        {"trap": True},
        {"safe": True, "label": "Rain & <wind>"},
        asked,
    ]
    turns: list[dict[str, Any]] = [{}, {"roll_again": True}, {"miss_turns": 1}]
    return draw(st.sampled_from(ways)) | draw(st.sampled_from(turns))
