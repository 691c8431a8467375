"""The rules of Snakes and Ladders."""

from functools import cached_property
from typing import final

from boardrace.games.configured import ConfiguredRace, require_config
from boardrace.games.snakes.config import SnakesConfig
from boardrace.games.snakes.course import SnakesCourse
from boardrace.games.snakes.geometry import SnakesGeometry
from boardrace.games.snakes.state import SnakesState
from boardrace.languages.sentences import say_as
from boardrace.race import Squares


@final
class SnakesAndLadders(ConfiguredRace[SnakesState]):
    """Snakes and Ladders under one config: a `Ruleset[SnakesState, Move]`.

    Args:
        config: The board and house rules. By default, the standard game.

    Attributes:
        config: The whole config, as in `rules.config.board.ladders` or `rules.config.rules.die`.

    Raises:
        ConfigError: Some position that play can reach has no way to the finish.

    Examples:
        >>> rules = SnakesAndLadders()
        >>> rules.legal_moves(rules.start(), 5)
        (Move(player=0, roll=5, piece=0, start=0, end=27),)
    """

    game, called, state_class, ends_early = (
        "snakes-and-ladders",
        say_as("title", "Snakes and Ladders"),
        SnakesState,
        False,
    )
    config: SnakesConfig

    def __init__(self, config: SnakesConfig | None = None) -> None:
        config = require_config(config, SnakesConfig)
        super().__init__(config, SnakesCourse(config.board), tokens=config.board.pieces == 1)

    @cached_property
    def squares(self) -> Squares:
        """The rule of its snakes, ladders and special squares, as the first player meets them."""
        return next((rule for rule in self.rules if isinstance(rule, Squares)), None) or Squares()

    @cached_property
    def geometry(self) -> SnakesGeometry:
        """Where everything is on the board."""
        return SnakesGeometry(self.config, self)
