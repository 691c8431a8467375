"""Drafts of configs, for `boardrace.testing.configs`."""

from typing import Any

from hypothesis import strategies as st

from boardrace.games.drafts import shared_rules


@st.composite
def drafts(draw: st.DrawFn) -> dict[str, Any]:
    seats, column = draw(st.just(4) | st.integers(3, 8)), draw(st.integers(1, 5))
    board = {
        "seats": seats,
        "home_column": column,
        "pieces": draw(st.sampled_from([2, 4, 3, 1, 5])),
        "safe_squares": draw(st.lists(st.integers(0, 2 * column + 2), max_size=2)),
    }
    rules = {
        "three_sixes": draw(st.sampled_from(["undo", "skip", "allow"])),
        "overshoot": draw(st.sampled_from(["stay", "bounce"])),
        "blocks": draw(st.sampled_from(["wall", "safe", "none"])),
        "extra_roll_on_capture": draw(st.booleans()),
        "extra_roll_on_home": draw(st.booleans()),
        "entry_tries": draw(st.integers(1, 3)),
        "teams": seats >= 4 and draw(st.booleans()),
    }
    return {"game": "ludo", "board": board, "rules": draw(shared_rules()) | rules}
