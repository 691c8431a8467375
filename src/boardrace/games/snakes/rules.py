"""The rules of Snakes and Ladders."""

from collections.abc import Callable, Iterable, Sequence
from typing import final

from boardrace.core.abilities import Totals
from boardrace.core.errors import SetupError
from boardrace.core.numbers import require_players, require_whole
from boardrace.engine.setup import (
    require_sequence,
)
from boardrace.engine.state import ASKED, MISSED_TURNS
from boardrace.games import common
from boardrace.games.snakes.config import SnakesConfig
from boardrace.games.snakes.endless import refuse_endless
from boardrace.games.snakes.geometry import SnakesGeometry
from boardrace.games.snakes.moves import SnakesMoves
from boardrace.games.snakes.state import SnakesState
from boardrace.render.style import Style
from boardrace.render.terminal import unpainted


@final
class SnakesAndLadders(SnakesMoves):
    """Snakes and Ladders under one config: a `Ruleset[SnakesState, Move]`.

    Args:
        config: The board and house rules. By default, the standard game.

    Raises:
        ConfigError: Some position that play can reach has no way to the finish.

    Examples:
        >>> rules = SnakesAndLadders()
        >>> rules.legal_moves(rules.start(), 5)
        (Move(player=0, roll=5, piece=0, start=0, end=27),)
    """

    config: SnakesConfig
    _GAME, _STATE = "Snakes and Ladders", SnakesState

    def __init__(self, config: SnakesConfig | None = None) -> None:
        super().__init__(common.require_config(config, SnakesConfig))
        refuse_endless(self, self.config, self._track)

    def start(self, players: int | None = None) -> SnakesState:
        """Every token off the board, and player 0 to roll. By default two play.

        Raises:
            SetupError: `players` is not from 1 to the config's `max_players`.
        """
        most = self.config.rules.max_players
        return SnakesState((0,) * (2 if players is None else require_players(players, 1, most)))

    def setup(
        self, positions: Sequence[int], player: int = 0, *, ranking: Iterable[int] | None = None
    ) -> SnakesState:
        """Any position, at the start of `player`'s turn.

        Args:
            positions: Each player's square.
            player: Who rolls next.
            ranking: The order of the players on the last square. By default, by their numbers.

        Raises:
            SetupError: The position is impossible.
        """
        squares = self._read_positions(positions)
        return self._set_up(self.start(len(squares)), squares, player, ranking)

    @property
    def geometry(self) -> SnakesGeometry:
        """Where everything is on the board."""
        return SnakesGeometry(self.config)

    def rule_sheet(self) -> str:
        """This config's rules in plain sentences, as `boardrace.plugins.HasRuleSheet` describes."""
        from boardrace.games.snakes.rule_sheet import rule_sheet

        return rule_sheet(self.config)

    def answer_key(self) -> str:
        """A title, and a line for each square that has an `answer`. Empty if none has."""
        from boardrace.games.snakes.rule_sheet import answer_key

        return answer_key(self.config.board)

    def to_text(self, state: SnakesState, paint: Callable[[str, int], str] | None = None) -> str:
        """The board for a terminal. `paint(text, player)` colours a token."""
        from boardrace.games.snakes.pictures.text import draw

        return draw(self.config, state, paint or unpainted)

    def _read_positions(self, positions: Sequence[int]) -> tuple[int, ...]:
        return tuple(
            require_whole(f"positions[{owner}]", square, 0, self._track.last)
            for owner, square in enumerate(require_sequence("positions", positions))
        )

    @property
    def _seats(self) -> int:
        return self.config.rules.max_players

    def _check_own(self, state: SnakesState) -> set[str]:
        self.start(len(state.positions))
        if state.asked and state.positions[state.player] not in self._track.questions:
            raise SetupError("asked is set, but the mover's square has no question.")
        if state.counts and not self.config.house_rules:
            raise SetupError("Under this config there are no counts.")
        return {ASKED, MISSED_TURNS} if self._track.special else set()

    def _draw(self, state: SnakesState | None, style: Style) -> str:
        from boardrace.games.snakes.pictures.drawing import draw

        return draw(self.config, state, style)

    def why_not_compiled(self) -> str | None:
        """The setting that keeps `simulate` off the compiled path, or `None` if there is none."""
        from boardrace.games.snakes.compiled import COVERAGE

        return COVERAGE.why_not(self.config)

    def play_compiled(self, players: int, seed: int, numbers: range, max_rolls: int) -> Totals:
        """Play random games for `simulate`, as `boardrace.plugins.Compiles` describes.

        Raises:
            SetupError: The compiled path declines this config, or an argument is out of range.
            MissingExtra: The `fast` extra is not installed.
        """
        from boardrace.games.snakes.compiled import play

        return play(self, players, seed, numbers, max_rolls)
