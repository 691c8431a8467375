"""The rules of Snakes and Ladders."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import final

from boardrace.core.abilities import Totals
from boardrace.games import common, dice
from boardrace.games.snakes import keys
from boardrace.games.snakes.config import SnakesConfig, SnakesRules
from boardrace.games.snakes.geometry import SnakesGeometry
from boardrace.games.snakes.state import SnakesState
from boardrace.languages.sentences import say_as
from boardrace.race import Board, Race, Route, Rule, Squares
from boardrace.render.style import Style


@final
class SnakesAndLadders(Race[SnakesState]):
    """Snakes and Ladders under one config: a `Ruleset[SnakesState, Move]`.

    Args:
        config: The board and house rules. By default, the standard game.

    Attributes:
        squares: The rule of its snakes, ladders and special squares.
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
    squares: Squares

    def __init__(self, config: SnakesConfig | None = None) -> None:
        config = common.require_config(config, SnakesConfig)
        board, rules = config.board, config.rules
        jumps = {**board.ladders, **board.snakes}
        self.squares = Squares(
            board.special, jumps=jumps, right_answer_percent=rules.right_answer_percent
        )
        super().__init__(
            config,
            Board({}, Route(range(1, board.squares)), numbered=True),
            dice.dice_of(rules),
            [*rules_of(rules), self.squares],
            pieces=board.pieces,
            players=range(1, rules.max_players + 1),
            play_on=rules.play_on,
            tokens=board.pieces == 1,
        )

    @cached_property
    def geometry(self) -> SnakesGeometry:
        """Where everything is on the board."""
        return SnakesGeometry(self.config)

    def draw(self, state: SnakesState | None, style: Style) -> str:
        from boardrace.games.snakes.pictures.drawing import draw

        return draw(self.config, self.squares, state, style)

    def draw_text(
        self, state: SnakesState, paint: Callable[[str, int], str], language: str | None
    ) -> str:
        from boardrace.games.snakes.pictures.text import draw

        return draw(self.config, state, paint, language)

    def sentences(self) -> Iterator[tuple[str, str]]:
        from boardrace.games.snakes.rule_sheet import sentences

        return sentences(self.config)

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


def rules_of(rules: SnakesRules) -> Iterator[Rule]:
    """The rule that each key stands for, in the order in which they are asked."""
    if rules.three_sixes == "restart":
        yield keys.Restart()
    if rules.entry_rolls:
        yield keys.EnterTheBoard(rules.entry_rolls)
    yield keys.OvershootTheEnd(rules.overshoot)
    if rules.bump:
        yield keys.Bump(rules.play_on)
