"""The Royal Game of Ur, under Irving Finkel's rules.

A piece's position is its progress: 0 is waiting, 1 to 4 are its own side's, 5 to 12 are the
shared row, 13 and 14 are its own again, and 15 has left the board.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import attrs

from boardrace import Move, SetupError, State, events
from boardrace.events import Event
from boardrace.plugins import Diagram, Die, Plugin, Square, Turns, require_legal, require_players

OFF = 15
SHARED = range(5, 13)
ROSETTES = (4, 8, 14)
REFUGE = 8
DIE = Die({0: 1, 1: 4, 2: 6, 3: 4, 4: 1})  # Four two-sided dice.
TURNS = Turns()


def _place(player: int, at: int, piece: int = 0) -> tuple[float, float]:
    """Pieces wait in a row beside the board, and leave it into the notch on their own side."""
    if at == 0:
        return 0.5 + 0.87 * piece, 4 * player + 0.5
    if at in SHARED:
        return at - SHARED.start + 0.5, 2.5
    column = 4 - at if at < SHARED.start else 20 - at
    return column + 0.5, 2 * player + 1.5


# Player 0's squares are numbered by progress, and those that player 1 has alone by 20 more.
BOARD = Diagram(
    width=8,
    height=5,
    squares={
        at + 20 * player: Square(
            _place(player, at), player=None if at in SHARED else player, star=at in ROSETTES
        )
        for player in (0, 1)
        for at in range(1, OFF)
        if player == 0 or at not in SHARED
    },
    place=_place,
)


@attrs.frozen(kw_only=True)
class UrConfig:
    name: str | None = None
    pieces: int = attrs.field(default=7, validator=[attrs.validators.ge(1), attrs.validators.le(9)])


@attrs.frozen
class UrState(State[tuple[int, ...]]):
    pass


@attrs.frozen
class Ur:
    config: UrConfig = attrs.Factory(UrConfig)

    def start(self, players: int = 2) -> UrState:
        return UrState(((0,) * self.config.pieces,) * require_players(players, 2, 2))

    def setup(self, positions: Sequence[Sequence[int]], player: int = 0) -> UrState:
        state = UrState(tuple(tuple(hand) for hand in positions), player)
        self.validate(state)
        return state

    def validate(self, state: UrState) -> None:
        if [len(hand) for hand in state.positions] != [self.config.pieces] * 2:
            raise SetupError(f"Ur has two players with {self.config.pieces} pieces each.")
        places = [(owner, at) for owner, hand in enumerate(state.positions) for at in hand]
        if state.player not in (0, 1) or any(at not in range(OFF + 1) for _, at in places):
            raise SetupError(f"The player is 0 or 1, and a piece stands from 0 to {OFF}.")
        squares = [at if at in SHARED else (owner, at) for owner, at in places if 0 < at < OFF]
        if len(set(squares)) < len(squares):
            raise SetupError("A square holds one piece at most.")
        done = tuple(owner for owner, hand in enumerate(state.positions) if min(hand) == OFF)
        won = (*done, *(1 - player for player in state.resigned))
        if (state.ranking, state.winners, state.is_over) != (won, won, len(won) == 1):
            raise SetupError("The game is over when, and only when, one side is off or resigns.")

    def die(self, state: UrState) -> Die:
        return DIE

    def legal_moves(self, state: UrState, roll: int) -> tuple[Move, ...]:
        roll = DIE.check(roll)
        if state.is_over:
            return ()
        ours, theirs = state.positions[state.player], state.positions[1 - state.player]
        return _moves(state.player, roll, ours, REFUGE in theirs)

    def apply(self, state: UrState, move: Move) -> UrState:
        move = require_legal(self, state, move)
        if move.piece is None or move.end is None:
            return TURNS.end_turn(state)
        hands = [list(hand) for hand in state.positions]
        hands[move.player][move.piece] = move.end
        if (victim := _victim(state, move)) is not None:
            hands[1 - move.player][victim] = 0
        return TURNS.advance(
            state,
            tuple(map(tuple, hands)),
            move.roll,
            again=move.end in ROSETTES,
            finished=min(hands[move.player]) == OFF,
        )

    def events(self, state: UrState, move: Move) -> tuple[Event, ...]:
        after, player = self.apply(state, move), move.player
        told: list[Event] = [events.Rolled(player, move.roll)]
        if move.piece is None or move.start is None or move.end is None:
            told.append(events.Passed(player))
        else:
            path = tuple(range(move.start + 1, move.end + 1))
            told.append(
                events.Walked(player, move.piece, move.start, move.end, path, by_piece=True)
            )
            if (victim := _victim(state, move)) is not None:
                told.append(
                    events.Captured(1 - player, victim, move.end, 0, by=player, by_piece=True)
                )
            if move.end == OFF:
                told.append(events.ReachedHome(player, move.piece))
        return (*told, *TURNS.events(state, after, move.roll, bonus="rosette"))

    # The rest is optional: leaving, a picture, a board for the terminal, and a view for agents.

    def resign(self, state: UrState, player: int) -> UrState:
        return TURNS.resign(
            state, player, lambda hand: tuple(at if at == OFF else 0 for at in hand)
        )

    def resign_events(self, state: UrState, player: int) -> tuple[Event, ...]:
        return TURNS.resign_events(state, self.resign(state, player))

    def skip(self, state: UrState) -> UrState:
        return TURNS.skip(state)

    def skip_events(self, state: UrState) -> tuple[Event, ...]:
        return TURNS.skip_events(state, self.skip(state))

    @property
    def geometry(self) -> Diagram:
        return BOARD

    def to_svg(self, state: UrState | None = None, **options: Any) -> str:
        if state is not None:
            self.validate(state)
        return BOARD.to_svg(state, title=self.config.name or "The Royal Game of Ur", **options)

    def to_text(self, state: UrState, paint: Callable[[str, int], str]) -> str:
        def cell(at: int, *owners: int) -> str:
            for owner in owners:
                if at in (hand := state.positions[owner]):
                    return paint(f"{'AB'[owner]}{hand.index(at) + 1}", owner)
            return " *" if at in ROSETTES else " ."

        def side(owner: int) -> str:
            row = [cell(at, owner) if at else "  " for at in (4, 3, 2, 1, 0, 0, 14, 13)]
            hand = state.positions[owner]
            return (
                f"{' '.join(row)}   {'AB'[owner]}: {hand.count(0)} to come, {hand.count(OFF)} off"
            )

        return "\n".join([side(0), " ".join(cell(at, 0, 1) for at in SHARED), side(1)])

    @property
    def actions(self) -> int:
        return self.config.pieces

    def observe(self, state: UrState, player: int, roll: int | None) -> list[float]:
        pieces = (*state.positions[player], *state.positions[1 - player])
        return [(roll or 0) / max(DIE), *(at / OFF for at in pieces)]


@lru_cache(maxsize=2**14)  # A solver asks about the same few hands a million times.
def _moves(player: int, roll: int, ours: tuple[int, ...], refuge_held: bool) -> tuple[Move, ...]:
    moves = []
    for piece, start in enumerate(ours if roll else ()):
        end = start + roll
        taken = (end in ours and end != OFF) or (end == REFUGE and refuge_held)
        # Waiting pieces are all alike, so only the first is offered.
        if end <= OFF and not taken and piece == ours.index(start):
            moves.append(Move(player, roll, piece, start, end))
    return tuple(moves) or (Move(player, roll),)


def _victim(state: UrState, move: Move) -> int | None:
    theirs = state.positions[1 - move.player]
    return theirs.index(move.end) if move.end in SHARED and move.end in theirs else None


plugin = Plugin(name="ur", config=UrConfig, ruleset=Ur, version=1)
