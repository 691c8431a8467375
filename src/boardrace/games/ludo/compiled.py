"""What the kernel covers, and the way in to it."""

from typing import Any

from boardrace.core.abilities import Totals
from boardrace.games.ludo.config import LudoConfig
from boardrace.simulation.coverage import ANY, EITHER, Coverage
from boardrace.simulation.waiting import import_in_background

COVERAGE = Coverage(
    LudoConfig(),
    covered={
        "name": ANY,
        "look.square_colours": ANY,
        "look.player_colours": ANY,
        "look.start_word": ANY,
        "look.finish_word": ANY,
        "board.seats": range(3, 9),  # A square has a byte for each player, in 64 bits.
        "board.home_column": ANY,
        "board.pieces": range(1, 9),
        "board.safe_squares": ANY,
        "rules.die": ANY,
        "rules.extra_roll_on": ANY,
        "rules.three_sixes": ("undo", "skip", "allow"),
        "rules.entry_rolls": ANY,
        "rules.overshoot": ("stay", "bounce"),
        "rules.play_on": EITHER,
        "rules.blocks": ("wall", "safe", "none"),
        "rules.extra_roll_on_capture": EITHER,
        "rules.extra_roll_on_home": EITHER,
        "rules.entry_tries": range(1, 101),
        "rules.teams": EITHER,
    },
    declined=(
        "house_rules",
        *("board.track_per_seat", "board.skipped_squares", "board.finish", "board.pieces_out"),
        *("board.stars", "rules.split_dice", "rules.extra_roll_on_doubles", "rules.entry_by_sum"),
        *("rules.doubles_use_bottoms", "rules.six_counts_when_all_out", "rules.capture_bonus"),
        *("rules.home_bonus", "rules.safe_start", "rules.safe_landing", "rules.entry_capture"),
        *("rules.square_limit", "rules.must", "rules.blocks_move_together"),
        *("rules.capture_before_home", "rules.pieces_to_win"),
    ),
)


def play(rules: Any, players: int, seed: int, numbers: range, max_rolls: int) -> Totals:
    COVERAGE.require(rules, players, numbers, max_rolls)
    import_in_background("boardrace.simulation.compiled")
    from boardrace.games.ludo.kernel import kernel_for
    from boardrace.simulation.compiled import play_batch, totals

    return totals(play_batch(kernel_for(rules.config), players, seed, numbers, max_rolls))
