"""The rules of Ludo."""

from collections.abc import Callable, Iterable, Sequence
from typing import final

import attrs

from boardrace.core.abilities import Totals
from boardrace.core.die import Roll
from boardrace.core.errors import SetupError
from boardrace.core.move import Move
from boardrace.core.numbers import require_whole
from boardrace.core.text import brief
from boardrace.engine.setup import check_memory, check_places, check_turn, with_places
from boardrace.games import common
from boardrace.games.ludo import actions, seating
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.endless import refuse_endless
from boardrace.games.ludo.evaluation import win_guess
from boardrace.games.ludo.geometry import LudoGeometry
from boardrace.games.ludo.landing import captures
from boardrace.games.ludo.observation import observe
from boardrace.games.ludo.positions import implied_memory, read_hands, require_possible
from boardrace.games.ludo.shortcut import Shortcuts
from boardrace.games.ludo.state import Hand, LudoState
from boardrace.render.style import Highlight, LastMove, style_of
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
        chosen = seating.seats_for(self.config, players, seats)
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
        state = attrs.evolve(state, positions=hands, memory=implied_memory(self._tables, hands))
        state = with_places(self._turns, state, self._finished(hands), player, ranking)
        require_possible(self._tables, state, hands)
        return state

    def captures(self, state: LudoState, move: Move) -> tuple[tuple[int, int], ...]:
        """The player and the piece of each opponent that `move` would capture by landing.

        A house rule may ask this of a move that is not yet known to be legal.
        """
        return captures(self._tables, state, move)

    def validate(self, state: LudoState) -> None:
        """Check a state that came from elsewhere.

        Raises:
            SetupError: It is not a state of this game.
        """
        if not isinstance(state, LudoState):
            raise SetupError(f"{brief(state)} is not a Ludo state.")
        hands = read_hands(self._tables, state.positions)
        seating.seats_for(self.config, len(hands), state.seats)
        check_turn(self._turns, self._die, state)
        for positions in filter(None, (hands, state.before_sixes)):
            finished = self._finished(read_hands(self._tables, positions))
            check_places(self._turns, state, finished, bool(self.config.house_rules))
            require_possible(self._tables, state, positions)
        check_memory(state, self.config, self._referee.house_rules)
        require_whole("tries", state.tries, 0, self.config.rules.entry_tries - 1)

    @property
    def geometry(self) -> LudoGeometry:
        """Where everything is on the board."""
        return LudoGeometry(self.config)

    @property
    def title(self) -> str:
        """What its picture is headed: the config's `name`, or else the game's."""
        return self.config.name or "Ludo"

    def to_svg(
        self,
        state: LudoState | None = None,
        *,
        names: Sequence[str] = (),
        colours: Sequence[str] = (),
        highlight: Iterable[Highlight] = (),
        last_move: LastMove = None,
        low_ink: bool = False,
    ) -> str:
        """The board as an SVG document, with the pieces of `state`. Jupyter shows it inline.

        Args:
            state: The position. Without one, the board is empty.
            names: The players' names, in order.
            colours: Their colours, such as `"teal"` or `"#cde4f5"`, in place of the config's.
            highlight: Any mix of numbers of track squares, `(player, piece)` pairs, and points
                from `geometry`.
            last_move: The events of the move that led to `state`, to draw the way that each piece
                went; or the `Move`, for one straight arrow.
            low_ink: Whether to leave large areas white, for printing.

        Raises:
            SetupError: `state` is not a state of this game, or an option does not fit it.
        """
        from boardrace.games.ludo.pictures.drawing import draw

        if state is not None:
            self.validate(state)
        style = style_of(
            self.title,
            self.config.look,
            self.geometry,
            state,
            seats=self.config.board.seats,
            seated=state.seats if state else None,
            names=names,
            colours=colours,
            highlight=highlight,
            last_move=last_move,
            low_ink=low_ink,
        )
        return draw(self.config, state, style)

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

    def _finished(self, hands: Sequence[Hand]) -> list[int]:
        return [owner for owner, hand in enumerate(hands) if self._course.is_done(hand)]

    def _repr_svg_(self) -> str:
        return self.to_svg()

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
