"""The rules of Ludo."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import final

import attrs

from boardrace.core.abilities import Totals
from boardrace.core.die import Roll
from boardrace.core.errors import SetupError
from boardrace.core.numbers import as_whole
from boardrace.games import common, dice
from boardrace.games.ludo import keys
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.course import course_of
from boardrace.games.ludo.evaluation import is_calibrated, win_guess
from boardrace.games.ludo.geometry import LudoGeometry
from boardrace.games.ludo.observation import observe
from boardrace.games.ludo.pictures.layout import Layout
from boardrace.games.ludo.state import LudoState
from boardrace.languages.sentences import say_as
from boardrace.race import Board, Race
from boardrace.render.style import Style


@final
class Ludo(Race[LudoState]):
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
        config = common.require_config(config, LudoConfig)
        board, rules = config.board, config.rules
        fewest = 4 if rules.teams else 1 + rules.capture_before_home
        super().__init__(
            config,
            Board({}, course_of(config).routes, numbers=Layout(board).numbers()),
            dice.dice_of(rules),
            keys.rules_of(config),
            pieces=board.pieces,
            players=range(fewest, board.seats + 1, 2 if rules.teams else 1),
            pieces_out=board.pieces_out,
            pieces_to_win=rules.pieces_to_win,
            teams=rules.teams,
            play_on=rules.play_on,
        )

    def start(self, players: int | None = None, *, seats: Sequence[int] | None = None) -> LudoState:
        if as_whole(players) == 1 and self.config.rules.capture_before_home:
            raise SetupError(
                "Nobody can race alone with capture_before_home: it needs an opponent."
            )
        return super().start(players, seats=seats)

    def setup(
        self,
        positions: Sequence[int | Sequence[int]],
        player: int = 0,
        *,
        ranking: Iterable[int] | None = None,
        seats: Sequence[int] | None = None,
    ) -> LudoState:
        state = super().setup(positions, player, ranking=ranking, seats=seats)
        if not self.config.rules.capture_before_home:
            return state
        # A player with a piece in the column or home must have captured.
        column, hands = self.config.board.column.start, enumerate(state.positions)
        captors = (owner for owner, hand in hands if max(hand) >= column)
        return attrs.evolve(
            state, memory=tuple((keys.CaptureBeforeHome.name, p, 1) for p in captors)
        )

    def validate(self, state: LudoState) -> None:
        super().validate(state)
        if any(state.missed_turns) and not self.config.house_rules:
            raise SetupError("Under this config there are no missed turns.")

    @cached_property
    def geometry(self) -> LudoGeometry:
        """Where everything is on the board."""
        return LudoGeometry(self.config)

    def draw(self, state: LudoState | None, style: Style) -> str:
        from boardrace.games.ludo.pictures.drawing import draw

        squares = course_of(self.config).block_squares
        return draw(
            self.config, state, style, keys.blocks_on(squares, self, state) if state else []
        )

    def draw_text(
        self, state: LudoState, paint: Callable[[str, int], str], language: str | None
    ) -> str:
        from boardrace.games.ludo.pictures.text import draw

        return draw(self.config, state, paint, language)

    def sentences(self) -> Iterator[tuple[str, str]]:
        from boardrace.games.ludo.rule_sheet import sentences

        return sentences(self)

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

    @cached_property
    def spends(self) -> Sequence[tuple[int, ...]]:
        rules = self.config.rules
        all_out = rules.six_counts_when_all_out
        singles = sorted({*super().spends, (all_out,) if all_out else ()})
        if not rules.entry_by_sum:
            return singles
        twice = sorted(count for spend in singles for count in spend * 2)
        return [*singles, *keys.entering_pairs(rules.entry_rolls, twice)]

    def observe(self, state: LudoState, player: int, roll: Roll | None) -> list[float]:
        return observe(self, self.config, state, player, roll)

    def why_not_compiled(self) -> str | None:
        """The setting that keeps `simulate` off the compiled path, or `None` if there is none."""
        from boardrace.games.ludo.compiled import why_not

        return why_not(self.config)

    def play_compiled(self, players: int, seed: int, numbers: range, max_rolls: int) -> Totals:
        """Play random games for `simulate`, as `boardrace.plugins.Compiles` describes.

        Raises:
            SetupError: The compiled path declines this config, or an argument is out of range.
            MissingExtra: The `fast` extra is not installed.
        """
        from boardrace.games.ludo.compiled import play

        return play(self, players, seed, numbers, max_rolls)
