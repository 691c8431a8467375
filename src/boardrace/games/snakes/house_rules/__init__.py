"""The house rules that the keys of Snakes and Ladders stand for, one to a file."""

from collections.abc import Iterator

from boardrace.engine.house_rule import HouseRule
from boardrace.games.snakes.config import SnakesConfig
from boardrace.games.snakes.house_rules.bump import Bump
from boardrace.games.snakes.house_rules.restart import Restart
from boardrace.games.snakes.house_rules.turn_effects import TurnEffects
from boardrace.games.snakes.track import Track


def house_rules_of(config: SnakesConfig, track: Track) -> Iterator[HouseRule]:
    """In the order in which they are asked."""
    if config.rules.three_sixes == "restart":
        yield Restart()
    if any(entry.miss_turns or entry.roll_again for entry in config.board.special.values()):
        yield TurnEffects(track)

    yield from config.house_rules

    # This comes last, so that it applies wherever any other rule has left the token.
    if config.rules.bump:
        yield Bump(config.board.squares)
