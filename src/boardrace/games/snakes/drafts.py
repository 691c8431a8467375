"""Drafts of configs, for `boardrace.testing.configs`."""

from typing import Any

from hypothesis import strategies as st

from boardrace.games.drafts import shared_rules


@st.composite
def classic_drafts(draw: st.DrawFn) -> dict[str, Any]:
    """Jumps alone, with no special squares and no doubles."""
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


@st.composite
def drafts(draw: st.DrawFn) -> dict[str, Any]:
    """Every key."""
    config = draw(classic_drafts())
    board, rules = config["board"], config["rules"]
    special: dict[int, dict[str, Any]] = {}
    for _ in range(draw(st.integers(0, min(10, board["squares"] // 2)))):
        # Often where a jump starts, to guard it, or where one ends, and must not chain.
        marked = sorted({*board["jumps"], *board["jumps"].values(), *special})
        anywhere = st.integers(1, board["squares"])
        square = draw(st.sampled_from(marked) | anywhere if marked else anywhere)
        special[square] = draw(_special_square(board, square, marked))
    if special:
        board["special"] = special
        rules["right_answer_percent"] = draw(st.sampled_from([50, 80, 1, 99, 33]))
    if draw(st.integers(0, 4)) == 4:
        board["pieces"] = draw(st.integers(2, 3))
    if draw(st.integers(0, 3)) == 3:
        rules |= {"die": draw(st.sampled_from(["2d2", "2d3"])), "extra_roll_on_doubles": True}
        for key in ("extra_roll_on", "entry_rolls"):
            rules[key] = draw(st.lists(st.integers(2, 4), max_size=1))
    return config


@st.composite
def _special_square(
    draw: st.DrawFn, board: dict[str, Any], square: int, marked: list[int]
) -> dict[str, Any]:
    keys = dict(draw(st.sampled_from([{}, {"label": "Rain & <wind>"}, {"colour": "#cde4f5"}])))
    if square == board["squares"]:
        return keys
    if draw(st.booleans()):
        keys["question"] = "Is 7 < 8?"
    turns: list[dict[str, Any]] = [{}, {"roll_again": True}]
    keys |= draw(st.sampled_from([*turns, {"miss_turns": draw(st.sampled_from([1, 2, 9]))}]))
    if square in board["jumps"]:
        return keys
    end = draw(st.sampled_from([*marked, 0, board["squares"]]) | st.integers(0, board["squares"]))
    moves = [{"go_to": end}, {"move": end - square}] if end != square else []
    return keys | draw(st.sampled_from([{}, *moves]))
