"""Yut Nori: a route that forks, throws that are kept, and pieces that travel together."""

import attrs

from boardrace.plugins import Plugin
from boardrace.race import Board, Capture, Dice, Overshoot, Race, RaceConfig, Reward, Route

STATIONS = """
    10  9  8  .  7  6  5
    11 26  .  .  . 21  4
    12  . 27  . 22  .  3
     .  .  . 23  .  .  .
    13  . 24  . 28  .  2
    14 25  .  .  . 29  1
    15 16 17  . 18 19 20
"""
EDGE = [*range(21), 30]
DIAGONALS = [5, 21, 22, 23, 24, 25, 15], [10, 26, 27, 23, 28, 29, 20]
ROUTE = Route(map(str, range(1, 30)), lines=[EDGE, *DIAGONALS], back={1: 20})
STICKS = {1: 4, 2: 6, 3: 4, 4: 1, 5: 1}


@attrs.frozen(kw_only=True)
class YutConfig(RaceConfig):
    back_do: bool = False  # One stick is marked, and steps back when it alone is flat.


class YutNori(Race):
    game, called = "yut-nori", "Yut Nori"

    def __init__(self, config=None):
        config = config or YutConfig()
        throws = {-1: 1, **STICKS, 1: 3} if config.back_do else STICKS
        super().__init__(
            config,
            Board(STATIONS, ROUTE),
            Dice(throws, words="the four sticks", kept=[4, 5]),
            [Overshoot("win"), Capture(), Reward("capture")],
            pieces=4,
            players=range(2, 5),
            stacking="together",
        )


plugin = Plugin(
    name="yut-nori",
    config=YutConfig,
    ruleset=YutNori,
    presets={"yut-nori-back-do": {"back_do": True}},
)
