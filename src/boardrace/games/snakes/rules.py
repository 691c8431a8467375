"""The rules of Snakes and Ladders."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, final

import attrs

from boardrace.core.die import Die
from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.events import (
    Captured,
    Climbed,
    Entered,
    Event,
    Passed,
    Rolled,
    Slid,
    walk_events,
)
from boardrace.core.move import Move
from boardrace.core.numbers import as_whole, require_players, require_whole
from boardrace.core.ruleset import game_over, require_legal
from boardrace.core.setup import check_turn, require_sequence, with_places
from boardrace.core.text import brief
from boardrace.core.turns import Turns
from boardrace.games import common
from boardrace.games.snakes.config import SnakesConfig
from boardrace.games.snakes.endless import refuse_endless
from boardrace.games.snakes.geometry import SnakesGeometry
from boardrace.games.snakes.state import SnakesState
from boardrace.games.snakes.track import Track
from boardrace.render.terminal import unpainted


@final
@attrs.frozen(init=False)
class SnakesAndLadders:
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
    _die: Die = attrs.field(eq=False, repr=False)
    _track: Track = attrs.field(eq=False, repr=False)
    _turns: Turns = attrs.field(eq=False, repr=False)

    def __init__(self, config: SnakesConfig | None = None) -> None:
        config = common.require_config(config, SnakesConfig)
        rules = config.rules
        turns = Turns(
            extra_roll_on=rules.extra_roll_on,
            # A restart is a skipped roll, after which `apply` takes the token off.
            three_sixes="skip" if rules.three_sixes == "restart" else rules.three_sixes,
            play_on=rules.play_on,
        )
        self.__attrs_init__(config, common.die_from(rules.die), Track(config), turns)
        refuse_endless(self, config, self._track)

    def start(self, players: int | None = None) -> SnakesState:
        """Every token off the board, and player 0 to roll. By default two play.

        Raises:
            SetupError: `players` is not from 2 to the config's `max_players`.
        """
        most = self.config.rules.max_players
        return SnakesState((0,) * (2 if players is None else require_players(players, 2, most)))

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
        last = self._track.last
        squares = tuple(
            require_whole(f"positions[{owner}]", square, 0, last)
            for owner, square in enumerate(require_sequence("positions", positions))
        )
        state = attrs.evolve(self.start(len(squares)), positions=squares)
        finished = [owner for owner, square in enumerate(squares) if square == last]
        return with_places(self._turns, state, finished, player, ranking)

    def die(self, state: SnakesState) -> Die:
        """Each roll with its exact probability. The same in every state."""
        return self._die

    def legal_moves(self, state: SnakesState, roll: int) -> tuple[Move, ...]:
        """The one move that `roll` allows: the token's, a pass or the forfeit. Empty when over.

        Raises:
            IllegalMove: The die cannot show `roll`.
        """
        roll = self._die.check(roll)
        if type(state) is not SnakesState or max(state.positions) > self._track.last:
            self.validate(state)
        if state.is_over:
            return ()
        if self._turns.must_forfeit(state, roll):
            return (Move(state.player, roll, forfeit=True),)
        start = state.positions[state.player]
        end = self._track.end(start, roll)
        if end is None:
            return (Move(state.player, roll),)
        return (Move(state.player, roll, 0, start, end),)

    def apply(self, state: SnakesState, move: Move) -> SnakesState:
        """The state after `move`.

        Raises:
            IllegalMove: `move` is not legal in `state`.
        """
        move = require_legal(self, state, move)
        rules, last = self.config.rules, self._track.last
        positions = list(state.positions)
        if move.forfeit:
            if rules.three_sixes == "restart":
                positions[move.player] = 0
                state = attrs.evolve(state, positions=tuple(positions))
            return self._turns.forfeit(state)
        if move.end is not None:
            if rules.bump and move.end != last:
                positions = [0 if square == move.end else square for square in positions]
            positions[move.player] = move.end
        return self._turns.advance(state, tuple(positions), move.roll, finished=move.end == last)

    def events(self, state: SnakesState, move: Move) -> tuple[Event, ...]:
        """What `move` does, in order.

        Raises:
            IllegalMove: `move` is not legal in `state`.
        """
        move = require_legal(self, state, move)
        after = self.apply(state, move)
        events: list[Event] = [Rolled(move.player, move.roll)]
        if move.forfeit:
            hands = (zip(each.positions) for each in (state, after))
            events += common.forfeit_events(move.player, self.config.rules.three_sixes, *hands)
        elif move.piece is None:
            events.append(Passed(move.player))
        else:
            events += self._token_events(state, move, after)
        return (*events, *self._turns.events(state, after, move.roll))

    def why_not(self, state: SnakesState, roll: int, piece: int = 0) -> IllegalMove | None:
        """The error that moving the token would raise, or `None` if it can move.

        Raises:
            IllegalMove: The die cannot show `roll`.
        """
        moves = self.legal_moves(state, roll)
        if not moves:
            return game_over()
        if as_whole(piece) != 0:
            return common.no_such_piece(piece, 1)
        if moves[0].piece is not None:
            return None
        waiting = self._track.awaits_entry(state.positions[state.player])
        reason = "third_six" if moves[0].forfeit else "needs_six" if waiting else "overshoots"
        return common.refusal(reason, "The token", roll, self.config.rules.entry_rolls)

    def validate(self, state: SnakesState) -> None:
        """Check a state that came from elsewhere.

        Raises:
            SetupError: It is not a state of this game.
        """
        if not isinstance(state, SnakesState):
            raise SetupError(f"{brief(state)} is not a Snakes and Ladders state.")
        fresh = self.setup(state.positions, state.player, ranking=state.ranking)
        check_turn(self._turns, state, fresh)
        if state.before_sixes is not None:
            self.setup(state.before_sixes, state.player, ranking=state.ranking)

    @property
    def geometry(self) -> SnakesGeometry:
        """Where everything is on the board."""
        return SnakesGeometry(self.config)

    def to_svg(self, state: SnakesState | None = None) -> str:
        """The board as an SVG document, with the tokens of `state`. Jupyter shows it inline.

        Raises:
            SetupError: `state` is not a state of this game.
        """
        from boardrace.games.snakes.picture import draw

        if state is not None:
            self.validate(state)
        return draw(self.config, state)

    def to_text(self, state: SnakesState, paint: Callable[[str, int], str] | None = None) -> str:
        """The board for a terminal. `paint(text, player)` colours a token."""
        from boardrace.games.snakes.text import draw

        return draw(self.config, state, paint or unpainted)

    def _token_events(self, state: SnakesState, move: Move, after: SnakesState) -> list[Event]:
        player, start = move.player, state.positions[move.player]
        landing, end = self._track.landing(start, move.roll), after.positions[player]
        assert landing is not None
        events: list[Event] = (
            [Entered(player, 0, start, landing)]
            if self._track.awaits_entry(start)
            else walk_events(player, 0, start, min(start + move.roll, self._track.last), landing)
        )
        if end != landing:
            events.append((Climbed if end > landing else Slid)(player, 0, landing, end))
        for other, (was, now) in enumerate(zip(state.positions, after.positions, strict=True)):
            if other != player and was != now:
                events.append(Captured(other, 0, was, now, by=player))
        return events

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _kernel(self) -> Any:
        from boardrace.games.snakes.kernel import kernel_for

        return kernel_for(self.config)

    def __reduce__(self) -> tuple[Any, ...]:
        return SnakesAndLadders, (self.config,)
