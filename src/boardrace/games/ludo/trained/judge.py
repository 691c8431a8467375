"""Finds the network for a state, if there is one, and asks it."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from boardrace.games.ludo.board import LudoBoard
from boardrace.games.ludo.config import LudoConfig, LudoRules
from boardrace.games.ludo.state import LudoState
from boardrace.games.ludo.trained.inputs import Inputs
from boardrace.games.ludo.trained.network import Network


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


Judge: TypeAlias = Callable[[LudoState], dict[int, float]]
"""Given a state, each racing player's chance to be the next to finish."""


def judge_for(config: LudoConfig, state: LudoState) -> Judge | None:
    """A judge of this state and those that follow, until somebody finishes or resigns."""
    return _judge(config, state.seats, state.ranking + state.resigned)


@lru_cache(maxsize=128)
def _judge(config: LudoConfig, seats: tuple[int, ...], out: tuple[int, ...]) -> Judge | None:
    # Whoever is out has no piece on the track and no turn, so the rest play a smaller game.
    racing = [player for player in range(len(seats)) if player not in out]
    for name, trained in TRAINED.items():
        theirs = trained.config
        is_changed = config.house_rules or config.questions
        if is_changed or (theirs.board, theirs.rules) != (config.board, config.rules):
            continue
        # The board looks the same from every seat, so any player may be counted first.
        for turn, first in enumerate(racing):
            order = racing[turn:] + racing[:turn]
            apart = tuple((seats[player] - seats[first]) % config.board.seats for player in order)
            if apart == trained.seats:
                return _seated(network_named(name), order)
    return None


def _seated(network: Network, order: list[int]) -> Judge:
    def judge(state: LudoState) -> dict[int, float]:
        hands = [state.positions[each] for each in order]
        chances = network.chances(hands, order.index(state.player), state.sixes)
        return dict(zip(order, chances, strict=True))

    return judge


@cache
def network_named(name: str) -> Network:
    from importlib.resources import files  # Slow to import, and seldom needed.

    config, seats = TRAINED[name]
    weights = files("boardrace.games.ludo.trained") / f"{name}.bin"
    return Network(Inputs(config.board, seats), weights.read_bytes())
