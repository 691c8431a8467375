"""The rules of Ludo."""

from collections.abc import Callable, Iterable, Sequence
from typing import final

import attrs

from boardrace.core.abilities import Totals
from boardrace.core.die import Roll
from boardrace.core.errors import SetupError
from boardrace.core.move import Move
from boardrace.core.numbers import require_whole
from boardrace.engine.state import TRIES, recalled
from boardrace.games import common
from boardrace.games.ludo import actions
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.endless import refuse_endless
from boardrace.games.ludo.evaluation import win_guess
from boardrace.games.ludo.geometry import LudoGeometry
from boardrace.games.ludo.landing import captures
from boardrace.games.ludo.observation import observe
from boardrace.games.ludo.positions import implied_memory, read_hands, require_possible, seats_for
from boardrace.games.ludo.shortcut import Shortcuts
from boardrace.games.ludo.state import Hand, LudoState
from boardrace.render.style import Style
from boardrace.render.terminal import unpainted


@final
class Ludo(Shortcuts):
    """Ludo under one config: a `Ruleset[LudoState, Move]`.

    Args:
        config: The board and house rules. By default, the standard game.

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

    config: LudoConfig
    _GAME, _STATE = "Ludo", LudoState

    def __init__(self, config: LudoConfig | None = None) -> None:
        super().__init__(common.require_config(config, LudoConfig))
        refuse_endless(self, self._tables)

    def start(self, players: int | None = None, *, seats: Sequence[int] | None = None) -> LudoState:
        """The pieces where they begin, and player 0 to roll.

        Args:
            players: How many play. By default two, or four with teams.
            seats: Each player's seat. By default they are spread round the board.

        Raises:
            SetupError: The board does not seat these players.
        """
        chosen = seats_for(self.config, players, seats)
        board = self.config.board
        hand = (1,) * board.pieces_out + (0,) * (board.pieces - board.pieces_out)
        return LudoState((hand,) * len(chosen), seats=chosen)

    def setup(
        self,
        positions: Sequence[Sequence[int]],
        player: int = 0,
        *,
        ranking: Iterable[int] | None = None,
        seats: Sequence[int] | None = None,
    ) -> LudoState:
        """Any position, at the start of `player`'s turn.

        Args:
            positions: For each player, the progress of each piece.
            player: Who rolls next.
            ranking: The order of the players who have finished. By default, by their numbers.
            seats: As in `start`.

        Raises:
            SetupError: The position is impossible.
        """
        hands = read_hands(self._tables, positions)
        state = self.start(len(hands), seats=seats)
        state = attrs.evolve(state, memory=implied_memory(self._tables, hands))
        return self._set_up(state, hands, player, ranking)

    def captures(self, state: LudoState, move: Move) -> tuple[tuple[int, int], ...]:
        """The player and the piece of each opponent that `move` would capture by landing.

        A house rule may ask this of a move that is not yet known to be legal.
        """
        return captures(self._tables, state, move)

    @property
    def geometry(self) -> LudoGeometry:
        """Where everything is on the board."""
        return LudoGeometry(self.config)

    def rule_sheet(self) -> str:
        """This config's rules in plain sentences, as `boardrace.plugins.HasRuleSheet` describes."""
        from boardrace.games.ludo.rule_sheet import rule_sheet

        return rule_sheet(self.config)

    def to_text(self, state: LudoState, paint: Callable[[str, int], str] | None = None) -> str:
        """The board for a terminal. `paint(text, seat)` colours what belongs to a seat."""
        from boardrace.games.ludo.pictures.text import draw

        return draw(self.config, state, paint or unpainted)

    def evaluate(self, state: LudoState, player: int) -> float:
        """The chance, from 0 to 1, that `player` or their team wins.

        Where a network was trained for these rules and seats, it is that network's
        estimate, for good play by everyone. Elsewhere it is a rough guess from progress.
        """
        return win_guess(self.config, state, player)

    @property
    def actions(self) -> int:
        """How many actions a learning agent has: one for each piece and each count it may spend."""
        return actions.how_many(self.config)

    def action_of(self, move: Move) -> int:
        """A move's action for a learning agent. For one that spends its whole roll, its piece.

        Raises:
            SetupError: It is a pass or a forfeit, or spends a count that this game never has.
        """
        return actions.action_of(self.config, move)

    def observe(self, state: LudoState, player: int, roll: Roll | None) -> list[float]:
        """The state from `player`'s side, as numbers from 0 to 1, for a learning agent."""
        return observe(self, self.config, state, player, roll)

    @property
    def _seats(self) -> int:
        return self.config.board.seats

    def _read_positions(self, positions: Sequence[Sequence[int]]) -> tuple[Hand, ...]:
        return read_hands(self._tables, positions)

    def _check_own(self, state: LudoState) -> set[str]:
        seats_for(self.config, len(state.positions), state.seats)
        for hands in filter(None, (state.positions, state.before_sixes)):
            require_possible(self._tables, state, hands)
        require_whole(
            "tries",
            recalled(state.memory, TRIES, state.player),
            0,
            self.config.rules.entry_tries - 1,
        )
        if state.counts and not (self.config.house_rules or actions.possible_counts(self.config)):
            raise SetupError("Under this config there are no counts.")
        return set()

    def _draw(self, state: LudoState | None, style: Style) -> str:
        from boardrace.games.ludo.pictures.drawing import draw

        return draw(self.config, state, style)

    def why_not_compiled(self) -> str | None:
        """The setting that keeps `simulate` off the compiled path, or `None` if there is none."""
        from boardrace.games.ludo.compiled import COVERAGE

        return COVERAGE.why_not(self.config)

    def play_compiled(self, players: int, seed: int, numbers: range, max_rolls: int) -> Totals:
        """Play random games for `simulate`, as `boardrace.plugins.Compiles` describes.

        Raises:
            SetupError: The compiled path declines this config, or an argument is out of range.
            MissingExtra: The `fast` extra is not installed.
        """
        from boardrace.games.ludo.compiled import play

        return play(self, players, seed, numbers, max_rolls)
