"""Drafts of configs, for `boardrace.testing.configs`."""

from typing import Any

from hypothesis import strategies as st

from boardrace.games.drafts import shared_rules


@st.composite
def drafts(draw: st.DrawFn) -> dict[str, Any]:
    squares = draw(st.integers(6, 60))
    jumps: dict[int, int] = {}
    for _ in range(draw(st.integers(0, squares // 4))):
        start, anywhere = draw(st.integers(1, squares - 1)), st.integers(1, squares)
        # Often onto another jump's start, where it must not chain.
        end = draw(st.sampled_from(sorted(jumps)) | anywhere if jumps else anywhere)
        if start != end:
            jumps[start] = end
    rules = {
        "three_sixes": draw(st.sampled_from(["undo", "skip", "restart", "allow"])),
        "overshoot": draw(st.sampled_from(["bounce", "stay", "win"])),
        "bump": draw(st.booleans()),
        "max_players": draw(st.sampled_from([4, 2, 6, 12])),
    }
    return {
        "game": "snakes-and-ladders",
        "board": {"squares": squares, "columns": draw(st.integers(1, 12)), "jumps": jumps},
        "rules": draw(shared_rules(squares)) | rules,
    }
