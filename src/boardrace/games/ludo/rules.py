"""The rules of Ludo."""

from collections.abc import Callable, Iterable, Sequence
from operator import getitem
from typing import Any, final

import attrs

from boardrace.core.die import Die
from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.events import Captured, Entered, Event, Passed, ReachedHome, Rolled, walk_events
from boardrace.core.move import Move
from boardrace.core.numbers import as_whole, require_whole
from boardrace.core.ruleset import game_over, require_legal
from boardrace.core.setup import check_turn, with_places
from boardrace.core.text import brief
from boardrace.core.turns import Turns
from boardrace.games import common
from boardrace.games.ludo import seating
from boardrace.games.ludo.bots import win_guess
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.endless import refuse_endless
from boardrace.games.ludo.geometry import LudoGeometry
from boardrace.games.ludo.memo import Memo
from boardrace.games.ludo.observation import observe
from boardrace.games.ludo.routes import destination, unbarred
from boardrace.games.ludo.state import Hand, LudoState
from boardrace.render.terminal import unpainted


@final
@attrs.frozen(init=False)
class Ludo:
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
    _die: Die = attrs.field(eq=False, repr=False)
    _rolls: frozenset[int] = attrs.field(eq=False, repr=False)
    _home: int = attrs.field(eq=False, repr=False)
    _memo: Memo = attrs.field(eq=False, repr=False)
    _turns: Turns = attrs.field(eq=False, repr=False)

    def __init__(self, config: LudoConfig | None = None) -> None:
        config = common.require_config(config, LudoConfig)
        rules = config.rules
        die = common.die_from(rules.die)
        turns = Turns(
            extra_roll_on=rules.extra_roll_on,
            three_sixes=rules.three_sixes,
            play_on=rules.play_on,
            teams=rules.teams,
        )
        self.__attrs_init__(config, die, frozenset(die), config.board.home, Memo(config), turns)
        refuse_endless(self, config)

    def start(self, players: int | None = None, *, seats: Sequence[int] | None = None) -> LudoState:
        """Every piece in its base, and player 0 to roll.

        Args:
            players: How many play. By default two, or four with teams.
            seats: Each player's seat. By default they are spread round the board.

        Raises:
            SetupError: The board does not seat these players.
        """
        chosen = seating.seats_for(self.config, players, seats)
        return LudoState(((0,) * self.config.board.pieces,) * len(chosen), seats=chosen)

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
        hands = seating.read_hands(self.config, positions)
        state = attrs.evolve(self.start(len(hands), seats=seats), positions=hands)
        seating.require_apart(self.config, hands, state.seats)
        finished = [owner for owner, hand in enumerate(hands) if min(hand) == self._home]
        return with_places(self._turns, state, finished, player, ranking)

    def die(self, state: LudoState) -> Die:
        """Each roll with its exact probability. The same in every state."""
        return self._die

    def legal_moves(self, state: LudoState, roll: int) -> tuple[Move, ...]:
        """A move for each piece that can move, in piece order; or else a pass, or the forfeit.

        Raises:
            IllegalMove: The die cannot show `roll`.
        """
        if type(roll) is not int or roll not in self._rolls:
            roll = self._die.check(roll)
        if state.is_over:
            return ()
        player, positions, memo = state.player, state.positions, self._memo
        moves: tuple[Move, ...]
        try:
            lane = (memo.seatings.get(state.seats) or memo.lanes(state.seats))[player]
            by_piece, passing = lane.by_roll.get(roll) or lane.options(roll)
            moves = tuple(filter(None, map(getitem, by_piece, positions[player])))
        except (AttributeError, IndexError):
            self.validate(state)  # Says why it is not a state of this game.
            raise
        if state.sixes and self._turns.must_forfeit(state, roll):
            moves = (Move(player, roll, forfeit=True),)
        elif moves and positions is not memo.blockless:
            moves = unbarred(self.config, moves, memo.blocks_in(lane, positions))
        moves = moves or passing
        memo.listed = state, moves, lane
        return moves

    def apply(self, state: LudoState, move: Move) -> LudoState:
        """The state after `move`.

        Raises:
            IllegalMove: `move` is not legal in `state`.
        """
        memo = self._memo
        listed_for, listed, lane = memo.listed
        for legal in listed if listed_for is state else ():
            if legal is move:
                break
        else:
            move = require_legal(self, state, move)
            lane = memo.lanes(state.seats)[move.player]
        piece, player, end = move.piece, move.player, move.end
        if piece is None or end is None:
            return self._turns.forfeit(state) if move.forfeit else self._pass(state, move.roll)

        positions = [*state.positions]
        hand = [*positions[player]]
        hand[piece] = end
        positions[player] = tuple(hand)
        again = False
        for other, target in lane.targets[end]:
            if target in positions[other]:
                positions[other] = _sent_to_base(positions[other], target)
                again = self.config.rules.extra_roll_on_capture
        after = tuple(positions)
        if state.positions is memo.blockless and (hand.count(end) == 1 or end == self._home):
            memo.blockless = after
        if end == self._home:
            again, finished = self.config.rules.extra_roll_on_home, min(hand) == self._home
            return self._turns.advance(state, after, move.roll, again, finished=finished)
        return self._turns.advance(state, after, move.roll, again)

    def events(self, state: LudoState, move: Move) -> tuple[Event, ...]:
        """What `move` does, in order.

        Raises:
            IllegalMove: `move` is not legal in `state`.
        """
        move = require_legal(self, state, move)
        after = self.apply(state, move)
        events: list[Event] = [Rolled(move.player, move.roll)]
        if move.forfeit:
            rule = self.config.rules.three_sixes
            events += common.forfeit_events(move.player, rule, state.positions, after.positions)
        elif move.piece is None:
            events.append(Passed(move.player))
        else:
            events += self._piece_events(state, move.piece, move.roll, after)
        bonus = (
            "entry_try" if move.piece is None else "home" if move.end == self._home else "capture"
        )
        return (*events, *self._turns.events(state, after, move.roll, bonus))

    def why_not(self, state: LudoState, roll: int, piece: int) -> IllegalMove | None:
        """The error that moving `piece` would raise, or `None` if it can move.

        Raises:
            IllegalMove: The die cannot show `roll`.
        """
        moves = self.legal_moves(state, roll)
        if not moves:
            return game_over()
        if as_whole(piece) not in range(self.config.board.pieces):
            return common.no_such_piece(piece, self.config.board.pieces)
        if any(move.piece == piece for move in moves):
            return None
        progress = state.positions[state.player][piece]
        if moves[0].forfeit:
            reason = "third_six"
        elif destination(self.config, progress, moves[0].roll) is not None:
            reason = "blocked"
        else:
            reason = {0: "needs_six", self._home: "already_home"}.get(progress, "overshoots")
        return common.refusal(reason, f"Piece {piece + 1}", roll, self.config.rules.entry_rolls)

    def validate(self, state: LudoState) -> None:
        """Check a state that came from elsewhere.

        Raises:
            SetupError: It is not a state of this game.
        """
        if not isinstance(state, LudoState):
            raise SetupError(f"{brief(state)} is not a Ludo state.")
        fresh = self.setup(state.positions, state.player, ranking=state.ranking, seats=state.seats)
        check_turn(self._turns, state, fresh)
        require_whole("tries", state.tries, 0, self.config.rules.entry_tries - 1)
        if state.before_sixes is not None:
            self.setup(state.before_sixes, state.player, ranking=state.ranking, seats=state.seats)

    @property
    def geometry(self) -> LudoGeometry:
        """Where everything is on the board."""
        return LudoGeometry(self.config)

    def to_svg(self, state: LudoState | None = None) -> str:
        """The board as an SVG document, with the pieces of `state`. Jupyter shows it inline.

        Raises:
            SetupError: `state` is not a state of this game.
        """
        from boardrace.games.ludo.picture import draw

        if state is not None:
            self.validate(state)
        return draw(self.config, state)

    def to_text(self, state: LudoState, paint: Callable[[str, int], str] | None = None) -> str:
        """The board for a terminal. `paint(text, seat)` colours what belongs to a seat."""
        from boardrace.games.ludo.text import draw

        return draw(self.config, state, paint or unpainted)

    def evaluate(self, state: LudoState, player: int) -> float:
        """A rough guess, from 0 to 1, at the chance that `player` or their team wins."""
        return win_guess(self.config, state, player)

    @property
    def actions(self) -> int:
        """How many actions a learning agent has: one for each piece."""
        return self.config.board.pieces

    def observe(self, state: LudoState, player: int, roll: int | None) -> list[float]:
        """The state from `player`'s side, as numbers from 0 to 1, for a learning agent."""
        return observe(self, self.config, state, player, roll)

    def _pass(self, state: LudoState, roll: int) -> LudoState:
        rules = self.config.rules
        if (
            state.tries + 1 < rules.entry_tries
            and roll not in rules.extra_roll_on
            and set(state.positions[state.player]) <= {0, self._home}
        ):
            after = self._turns.advance(state, state.positions, roll, again=True)
            return attrs.evolve(after, tries=state.tries + 1)
        return self._turns.advance(state, state.positions, roll)

    def _piece_events(
        self, state: LudoState, piece: int, roll: int, after: LudoState
    ) -> list[Event]:
        player = state.player
        start, end = state.positions[player][piece], after.positions[player][piece]
        events: list[Event] = (
            walk_events(player, piece, start, min(start + roll, self._home), end)
            if start
            else [Entered(player, piece, start, end)]
        )
        for other, hands in enumerate(zip(state.positions, after.positions, strict=True)):
            for victim, (was, now) in enumerate(zip(*hands, strict=True)):
                if other != player and was != now:
                    events.append(Captured(other, victim, was, now, by=player))
        if end == self._home:
            events.append(ReachedHome(player, piece))
        return events

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _kernel(self) -> Any:
        from boardrace.games.ludo.kernel import kernel_for

        return kernel_for(self.config)

    def __reduce__(self) -> tuple[Any, ...]:
        return Ludo, (self.config,)


def _sent_to_base(hand: Hand, target: int) -> Hand:
    return tuple(0 if progress == target else progress for progress in hand)
