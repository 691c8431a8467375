"""Drafts of configs, for `boardrace.testing.configs`. Most are valid, and their boards crowded."""

import random
from typing import Any

from hypothesis import strategies as st

from boardrace.games.drafts import shared_rules

Keys = dict[str, Any]

_DUTIES = ("enter", "capture", "clear_start", "open_block")


def drafts() -> st.SearchStrategy[Keys]:
    return st.one_of(classic_drafts(), family_drafts(), family_drafts())


@st.composite
def classic_drafts(draw: st.DrawFn) -> Keys:
    """English Ludo and its usual house rules, which are what the faster paths play."""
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


@st.composite
def family_drafts(draw: st.DrawFn) -> Keys:
    draft = draw(classic_drafts())
    board, rules = draft["board"], draft["rules"]
    # Hypothesis repeats most of a large draft from one example to the next. A generator that it
    # only seeds meets every value, and many pairs of values, in a few dozen examples.
    rng = random.Random(f"{draft} {draw(st.integers(0, 2**32))}")

    def pick(*values: Any) -> Any:
        return rng.choice(values)

    board["track_per_seat"] = pick(None, 4, 5, 6, 8)
    offsets = range(board["track_per_seat"] or 2 * board["home_column"] + 3)
    board["safe_squares"] = rng.sample(offsets, pick(0, 1, 2))
    board["skipped_squares"] = pick(0, 1, 1, 2, 3)
    rules |= {
        "three_sixes": pick("undo", "skip", "allow", "last_to_base", "leader_to_base"),
        "blocks": pick("wall", "safe", "none", "barrier", "strong"),
        "safe_start": pick(False, True),
        "safe_landing": pick("share", "barred", "sent_back"),
        "square_limit": pick(None, None, 1, 2, 2, 3),
        "capture_bonus": pick(0, 0, 2, 7),
        "must": rng.sample(_DUTIES, pick(0, 0, 1, 2, 4)),
        "blocks_move_together": pick(True, False),
        "capture_before_home": pick(False, False, False, True),
    }

    if pick(False, False, True):
        sides = pick(2, 3, 6)
        rules |= {
            "die": f"2d{sides}",
            "split_dice": True,
            "entry_rolls": pick([], [sides], [sides - 1], [2, sides]),
            "extra_roll_on": pick([], [2 * sides], [sides + 1]),
            "entry_by_sum": pick(False, True),
            "doubles_use_bottoms": pick(False, True),
        }
    else:
        rules["six_counts_when_all_out"] = pick(None, None, 1, 7)
    rules["extra_roll_on_doubles"] = isinstance(rules["die"], str) and pick(False, True)

    if pick(False, False, False, True):
        board |= {"finish": "column", "pieces": min(board["pieces"], board["home_column"])}
        rules |= {"square_limit": 1, "overshoot": "stay", "extra_roll_on_home": False}
        if not rules.get("split_dice"):  # Pieces need a 1 to close up in the column.
            rules |= {"die": 6, "extra_roll_on_doubles": False, "entry_rolls": pick([], [6])}
    else:
        rules["home_bonus"] = pick(0, 0, 1, 5)
        rules["pieces_to_win"] = pick(None, None, 1, board["pieces"] // 2 + 1)
        if not rules["capture_before_home"]:
            board["stars"] = rng.sample(offsets[1:], pick(0, 1, 2))

    limit = rules["square_limit"]
    board["pieces_out"] = min(pick(0, 0, 1, 2), board["pieces"], limit or 2)
    rules["entry_capture"] = pick("normal", "always", "when_full" if limit else "normal")
    return {"game": "ludo", "board": board, "rules": rules}
