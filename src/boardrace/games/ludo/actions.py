"""How a learning agent names a Ludo move. The layout is documented, so it is fixed."""

from functools import lru_cache

from boardrace.core.errors import SetupError
from boardrace.core.move import Move
from boardrace.core.text import brief
from boardrace.engine.house_rule import HouseRule
from boardrace.engine.outcome import LARGEST_COUNT
from boardrace.games.ludo.config import LudoConfig


@lru_cache(maxsize=32)
def spends(config: LudoConfig) -> dict[tuple[int, ...], int]:
    """Each `Move.counts` that this config can have, numbered. The whole roll is number 0."""
    found: list[tuple[int, ...]] = [(), *((count,) for count in possible_counts(config))]
    return {counts: number for number, counts in enumerate(found)}


def possible_counts(config: LudoConfig) -> list[int]:
    """Every count that can be left to play, smallest first."""
    # Only `follow` can add a count, and nothing says beforehand which it will add.
    if any(type(rule).follow is not HouseRule.follow for rule in config.house_rules):
        return list(range(1, LARGEST_COUNT + 1))
    return []


def how_many(config: LudoConfig) -> int:
    return len(spends(config)) * config.board.pieces


def action_of(config: LudoConfig, move: Move) -> int:
    spend = spends(config).get(move.counts)
    if move.piece is None or spend is None:
        raise SetupError(f"No action of this game stands for {brief(move)}.")
    return spend * config.board.pieces + move.piece
