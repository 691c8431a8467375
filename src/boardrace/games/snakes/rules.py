"""The rules of Snakes and Ladders."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import final

from boardrace.config.options import rules_of
from boardrace.core.abilities import Totals
from boardrace.core.text import counted
from boardrace.games import common, dice
from boardrace.games.snakes.config import SnakesConfig
from boardrace.games.snakes.endless import refuse_endless
from boardrace.games.snakes.geometry import SnakesGeometry
from boardrace.games.snakes.state import SnakesState
from boardrace.race import Board, Race, Route, Squares
from boardrace.render.style import Style


@final
class SnakesAndLadders(Race[SnakesState]):
    """Snakes and Ladders under one config: a `Ruleset[SnakesState, Move]`.

    Args:
        config: The board and house rules. By default, the standard game.

    Attributes:
        squares: The rule of its snakes, ladders and special squares.

    Raises:
        ConfigError: Some position that play can reach has no way to the finish.

    Examples:
        >>> rules = SnakesAndLadders()
        >>> rules.legal_moves(rules.start(), 5)
        (Move(player=0, roll=5, piece=0, start=0, end=27),)
    """

    game, called, state_class, ends_early = (
        "snakes-and-ladders",
        "Snakes and Ladders",
        SnakesState,
        False,
    )
    config: SnakesConfig

    def __init__(self, config: SnakesConfig | None = None) -> None:
        config = common.require_config(config, SnakesConfig)
        board, keys = config.board, config.rules
        jumps = {**board.ladders, **board.snakes}
        self.squares = Squares(
            board.special, jumps=jumps, right_answer_percent=keys.right_answer_percent
        )
        super().__init__(
            config,
            Board({}, Route(range(1, board.squares)), numbered=True),
            dice.dice_of(keys),
            [*rules_of(config), self.squares],
            pieces=board.pieces,
            players=range(1, keys.max_players + 1),
            play_on=keys.play_on,
            tokens=board.pieces == 1,
        )

    def refuse_endless(self) -> None:
        refuse_endless(self)

    @cached_property
    def geometry(self) -> SnakesGeometry:
        """Where everything is on the board."""
        return SnakesGeometry(self.config)

    def draw(self, state: SnakesState | None, style: Style) -> str:
        from boardrace.games.snakes.pictures.drawing import draw

        return draw(self.config, self.squares, state, style)

    def draw_text(self, state: SnakesState, paint: Callable[[str, int], str]) -> str:
        from boardrace.games.snakes.pictures.text import draw

        return draw(self.config, state, paint)

    def sentences(self) -> Iterator[tuple[str, str]]:
        board, keys, is_one = self.config.board, self.config.rules, self.pieces == 1
        yield "setting up", f"Up to {keys.max_players} can play."
        starts = "starts" if is_one else "start"
        yield (
            "setting up",
            f"Each player has {counted(self.pieces, 'token')}, which {starts} off the board.",
        )
        rows = "one row" if board.columns >= board.squares else f"rows of {board.columns}"
        yield "setting up", f"The board has {counted(board.squares, 'square')}, in {rows}."
        yield "moving", dice.rolling(keys.die)
        token = "your token" if is_one else "one of your tokens"
        yield "moving", f"Move {token} forward that many squares, following the numbers."
        if not keys.bump:
            yield "moving", "Tokens can share a square."
        yield from (("sixes", sentence) for sentence in self._of_sixes())
        goal = "reach" if is_one else "get all their tokens to"
        yield "winning", f"The first player to {goal} square {board.squares} wins."
        if keys.play_on and keys.max_players > 2:
            yield "places", "The others play on for the next places, until only one is left."

    def _of_sixes(self) -> Iterator[str]:
        keys, special = self.config.rules, self.config.board.special.values()
        undo = {"undo": "Go back to where you were before the first of the three."}
        yield from dice.rolling_again(
            keys, undo, bool(keys.entry_rolls) or keys.overshoot == "stay"
        )
        if six := dice.sixes(keys):
            if keys.bump and keys.three_sixes == "undo":
                yield "Any token that those rolls sent off the board comes back too."
            if any(entry.miss_turns for entry in special):
                yield f"When you have to miss a turn, this turn ends too, even if you rolled {six}."
            if any(entry.roll_again for entry in special):
                yield f"If a square lets you roll again after {six}, you get just one more roll."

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
