"""The house rules that the keys of Snakes and Ladders stand for, one to a file."""

from collections.abc import Iterator

from boardrace.engine.house_rule import HouseRule
from boardrace.games.snakes.config import SnakesConfig
from boardrace.games.snakes.house_rules.bump import Bump
from boardrace.games.snakes.house_rules.restart import Restart


def house_rules_of(config: SnakesConfig) -> Iterator[HouseRule]:
    """In the order in which they are asked."""
    if config.rules.three_sixes == "restart":
        yield Restart()

    yield from config.house_rules

    # This comes last, so that it applies wherever any other rule has left the token.
    if config.rules.bump:
        yield Bump(config.board.squares)
