"""The rules of Ludo."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import final

from boardrace.core.abilities import restated_as
from boardrace.core.die import Roll
from boardrace.games.configured import ConfiguredRace, require_config
from boardrace.games.ludo.config import LudoConfig, course_of
from boardrace.games.ludo.evaluation import is_calibrated, win_guess
from boardrace.games.ludo.geometry import LudoGeometry
from boardrace.games.ludo.observation import observe, piece_seen, roll_seen
from boardrace.games.ludo.pictures.marks import Special, special_squares
from boardrace.games.ludo.state import LudoState
from boardrace.languages.sentences import say_as
from boardrace.race.rules.crowding import blocks_in
from boardrace.render.style import Style


@final
class Ludo(ConfiguredRace[LudoState]):
    """Ludo under one config: a `Ruleset[LudoState, Move]`.

    Args:
        config: The board and house rules. By default, the standard game.

    Attributes:
        config: The whole config, as in `rules.config.board.pieces` or `rules.config.rules.blocks`.

    Raises:
        ConfigError: With this die, a game might never end.

    Examples:
        >>> rules = Ludo()
        >>> state = rules.setup(((14, 0, 0, 0), (3, 0, 0, 0)))
        >>> rules.legal_moves(state, 2)
        (Move(player=0, roll=2, piece=0, start=14, end=16),)
        >>> print(rules.why_not(state, 2, piece=1))
        Piece 2 needs a 6 to come on.
    """

    game, called, state_class, ends_early = "ludo", say_as("title", "Ludo"), LudoState, False
    config: LudoConfig

    def __init__(self, config: LudoConfig | None = None) -> None:
        config = require_config(config, LudoConfig)
        super().__init__(config, course_of(config))

    @cached_property
    def geometry(self) -> LudoGeometry:
        """Where everything is on the board."""
        return LudoGeometry(self.config, self)

    @cached_property
    def _special_squares(self) -> dict[int, Special]:
        return special_squares(self)

    def draw(self, state: LudoState | None, style: Style) -> str:
        from boardrace.games.ludo.pictures.drawing import draw

        # A pair in its own column bars nobody, unless it is a barrier.
        is_barrier, column = self.config.rules.blocks == "barrier", self.config.board.column
        blocks = blocks_in(self, state) if state else []
        shown = [block for block in blocks if is_barrier or block[1] not in column]
        return draw(self.config, self._special_squares, state, style, shown)

    def draw_text(
        self, state: LudoState, paint: Callable[[str, int], str], language: str | None
    ) -> str:
        from boardrace.games.ludo.pictures.text import draw

        return draw(self.config, self._special_squares, state, paint, language)

    def evaluate(self, state: LudoState, player: int) -> float:
        """The chance, from 0 to 1, that `player` or their team wins.

        Where a network was trained for these rules and seats, it is that network's
        estimate, for good play by everyone. Elsewhere it is a rough guess from progress.
        """
        return win_guess(self, state, player)

    def is_calibrated(self, state: LudoState) -> bool:
        """Whether `evaluate` gives chances that are fit to show players in this state.

        If not, its numbers only rank positions, and so do those of hints that are not `exact`.

        Examples:
            >>> rules = Ludo()
            >>> [rules.is_calibrated(rules.start(players)) for players in (2, 3, 4)]
            [True, False, True]
        """
        return is_calibrated(self.config, state)

    @restated_as("Ludo's observation")
    def observe(self, state: LudoState, player: int, roll: Roll | None) -> list[float]:
        return observe(self, self.config, state, player, roll)

    def _roll_seen(self, roll: Roll | None) -> Sequence[float]:
        return roll_seen(self.dice, roll)

    def _piece_seen(self, state: LudoState, observer: int, owner: int, at: int) -> Sequence[float]:
        return piece_seen(self.config.board, state.seats[owner] - state.seats[observer], at)
