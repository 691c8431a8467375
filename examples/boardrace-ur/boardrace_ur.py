"""The Royal Game of Ur, under Irving Finkel's rules."""

import attrs

from boardrace.plugins import Plugin
from boardrace.race import Board, Capture, Dice, Race, RaceConfig, Route, SquareLimit, Squares

BOARD = Board(
    """
    a4 a3 a2 a1 .  .  a6 a5
    m1 m2 m3 m4 m5 m6 m7 m8
    b4 b3 b2 b1 .  .  b6 b5
    """,
    [
        Route("a1 a2 a3 a4 m1 m2 m3 m4 m5 m6 m7 m8 a5 a6"),
        Route("b1 b2 b3 b4 m1 m2 m3 m4 m5 m6 m7 m8 b5 b6"),
    ],
)
DICE = Dice({0: 1, 1: 4, 2: 6, 3: 4, 4: 1}, words="the four dice, and count the marked tips")
RULES = [
    Squares({rosette: {"roll_again": True} for rosette in (4, 8, 14)}),
    Capture(safe=[8], on_safe="barred"),
    SquareLimit(1),
]


@attrs.frozen(kw_only=True)
class UrConfig(RaceConfig):
    pieces: int = attrs.field(default=7, validator=[attrs.validators.ge(1), attrs.validators.le(9)])


class Ur(Race):
    game, called = "ur", "The Royal Game of Ur"

    def __init__(self, config: UrConfig | None = None) -> None:
        config = config or UrConfig()
        super().__init__(
            config, BOARD, DICE, RULES, pieces=config.pieces, players=2, stacking="alike"
        )


plugin = Plugin(name="ur", config=UrConfig, ruleset=Ur, version=1)
