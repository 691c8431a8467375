"""What the kernel covers, and the way in to it."""

from typing import Any

from boardrace.core.abilities import Totals
from boardrace.games.snakes.config import SnakesConfig
from boardrace.simulation.coverage import ANY, EITHER, Coverage
from boardrace.simulation.waiting import import_in_background

COVERAGE = Coverage(
    SnakesConfig(),
    covered={
        "name": ANY,
        "look.square_colours": ANY,
        "look.player_colours": ANY,
        "look.start_word": ANY,
        "look.finish_word": ANY,
        "board.squares": ANY,
        "board.columns": ANY,
        "board.ladders": ANY,
        "board.snakes": ANY,
        "rules.die": ANY,
        "rules.extra_roll_on": ANY,
        "rules.three_sixes": ("undo", "skip", "restart", "allow"),
        "rules.entry_rolls": ANY,
        "rules.overshoot": ("bounce", "stay", "win"),
        "rules.play_on": EITHER,
        "rules.bump": EITHER,
        "rules.max_players": range(2, 13),
    },
    declined=(
        "house_rules",
        "board.special",
        "rules.extra_roll_on_doubles",
        "rules.right_answer_percent",
    ),
)


def play(rules: Any, players: int, seed: int, numbers: range, max_rolls: int) -> Totals:
    COVERAGE.require(rules, players, numbers, max_rolls)
    import_in_background("boardrace.simulation.compiled")
    from boardrace.games.snakes.kernel import kernel_for
    from boardrace.simulation.compiled import play_batch, totals

    return totals(play_batch(kernel_for(rules.config), players, seed, numbers, max_rolls))
