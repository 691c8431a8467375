"""The rules of Snakes and Ladders."""

from collections.abc import Callable, Iterable, Sequence
from typing import final

import attrs

from boardrace.core.abilities import Totals
from boardrace.core.errors import SetupError
from boardrace.core.numbers import require_players, require_whole
from boardrace.core.text import brief
from boardrace.engine.setup import (
    check_cleared,
    check_memory,
    check_places,
    check_turn,
    require_sequence,
    with_places,
)
from boardrace.games import common
from boardrace.games.snakes.config import SnakesConfig
from boardrace.games.snakes.endless import refuse_endless
from boardrace.games.snakes.geometry import SnakesGeometry
from boardrace.games.snakes.moves import SnakesMoves
from boardrace.games.snakes.state import SnakesState
from boardrace.render.style import Highlight, LastMove, style_of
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
        squares = self._read_squares(positions)
        state = attrs.evolve(self.start(len(squares)), positions=squares)
        return with_places(self._turns, state, self._finished(squares), player, ranking)

    def validate(self, state: SnakesState) -> None:
        """Check a state that came from elsewhere.

        Raises:
            SetupError: It is not a state of this game.
        """
        if not isinstance(state, SnakesState):
            raise SetupError(f"{brief(state)} is not a Snakes and Ladders state.")
        squares = self._read_squares(state.positions)
        self.start(len(squares))
        check_turn(self._turns, self._die, state, waiting=state.asked)
        for positions in filter(None, (squares, state.before_sixes)):
            finished = self._finished(self._read_squares(positions))
            check_places(self._turns, state, finished, bool(self.config.house_rules))
            check_cleared(self._track, state, positions)
        if state.asked and squares[state.player] not in self._track.questions:
            raise SetupError("asked is set, but the mover's square has no question.")
        check_memory(state, self.config, self._referee.house_rules)

    @property
    def geometry(self) -> SnakesGeometry:
        """Where everything is on the board."""
        return SnakesGeometry(self.config)

    @property
    def title(self) -> str:
        """What its picture is headed: the config's `name`, or else the game's."""
        return self.config.name or "Snakes and Ladders"

    def to_svg(
        self,
        state: SnakesState | None = None,
        *,
        names: Sequence[str] = (),
        colours: Sequence[str] = (),
        highlight: Iterable[Highlight] = (),
        last_move: LastMove = None,
        low_ink: bool = False,
    ) -> str:
        """The board as an SVG document, with the tokens of `state`. Jupyter shows it inline.

        Args:
            state: The position. Without one, the board is empty.
            names: The players' names, in order.
            colours: Their colours, such as `"teal"` or `"#cde4f5"`, in place of the config's.
            highlight: Any mix of squares' numbers, `(player, piece)` pairs, and points
                from `geometry`.
            last_move: The events of the move that led to `state`, to draw the way that each piece
                went; or the `Move`, for one straight arrow.
            low_ink: Whether to leave large areas white, for printing.

        Raises:
            SetupError: `state` is not a state of this game, or an option does not fit it.
        """
        from boardrace.games.snakes.pictures.drawing import draw

        if state is not None:
            self.validate(state)
        style = style_of(
            self.title,
            self.config.look,
            self.geometry,
            state,
            seats=self.config.rules.max_players,
            names=names,
            colours=colours,
            highlight=highlight,
            last_move=last_move,
            low_ink=low_ink,
        )
        return draw(self.config, state, style)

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

    def _read_squares(self, positions: Sequence[int]) -> tuple[int, ...]:
        return tuple(
            require_whole(f"positions[{owner}]", square, 0, self._track.last)
            for owner, square in enumerate(require_sequence("positions", positions))
        )

    def _finished(self, squares: Sequence[int]) -> list[int]:
        return [owner for owner, square in enumerate(squares) if self._track.is_done(square)]

    def _repr_svg_(self) -> str:
        return self.to_svg()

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
