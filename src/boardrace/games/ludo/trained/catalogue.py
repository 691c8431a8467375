"""The rules and seatings that have a network."""

from typing import NamedTuple

from boardrace.games.ludo.board import LudoBoard
from boardrace.games.ludo.config import LudoConfig, LudoRules


class Trained(NamedTuple):
    config: LudoConfig
    seats: tuple[int, ...]


_STANDARD = LudoConfig()
_TWO_PIECES = LudoConfig(board=LudoBoard(pieces=2), rules=LudoRules(three_sixes="skip"))
_STARS = LudoConfig(
    board=LudoBoard(safe_squares=(0, 8)),
    rules=LudoRules(
        blocks="safe", extra_roll_on_capture=True, extra_roll_on_home=True, three_sixes="skip"
    ),
)

# By the name of the file of weights.
TRAINED = {
    "two-pieces-2": Trained(_TWO_PIECES, (0, 2)),
    "ludo-2": Trained(_STANDARD, (0, 2)),
    "ludo-4": Trained(_STANDARD, (0, 1, 2, 3)),
    "ludo-stars-2": Trained(_STARS, (0, 2)),
}
