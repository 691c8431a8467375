"""What a piece does to the opponents where it lands, and they to it.

Whether it may land there at all is for the house rules that forbid.
"""

from typing import NamedTuple

from boardrace.core.events import SentBack
from boardrace.core.move import Move
from boardrace.engine.outcome import Outcome
from boardrace.engine.state import recalled
from boardrace.games.ludo.lanes import pieces_at
from boardrace.games.ludo.state import LudoState, Piece
from boardrace.games.ludo.tables import ARRIVALS, Tables


class Landing(NamedTuple):
    captured: tuple[Piece, ...] = ()
    sent_back: bool = False
    on_protected: bool = False
    """An opponent stands there whom the rules protect."""


_UNOPPOSED = Landing()


def landing(tables: Tables, state: LudoState, move: Move, at: int) -> Landing:
    meetings = tables.lanes[state.seats][move.player].rivals[at]
    for other, theirs in meetings:
        if theirs in state.positions[other]:
            return _opposed(tables, state, move, pieces_at(state.positions, meetings))
    return _UNOPPOSED


def _opposed(tables: Tables, state: LudoState, move: Move, rivals: list[Piece]) -> Landing:
    rules = tables.config.rules
    if enters_full_square(tables, state, move):
        return Landing((in_order_of_arrival(state, move.player, rivals)[-1],))
    if move.start == 0 and rules.entry_capture == "always":
        return Landing(tuple(rivals))
    exposed = [
        (owner, p) for owner, p in rivals if state.positions[owner][p] not in tables.protected
    ]
    on_protected = len(exposed) < len(rivals)
    if on_protected and rules.safe_landing == "sent_back":
        return Landing(sent_back=True, on_protected=True)
    if rules.blocks == "strong":
        blocks = tables.blocks.find(state.positions)
        if any((owner, state.positions[owner][piece]) in blocks for owner, piece in exposed):
            return Landing(sent_back=True, on_protected=on_protected)
    return Landing(tuple(exposed), on_protected=on_protected)


def land(tables: Tables, outcome: Outcome, at: int) -> None:
    """The moving piece has come to `at`."""
    move = outcome.move
    assert move.piece is not None
    captured, sent_back, _ = landing(tables, outcome.state, move, at)
    for victim in captured:
        outcome.capture(*victim)
    if sent_back:
        outcome.send(move.player, move.piece, 0, SentBack)


def enters_full_square(tables: Tables, state: LudoState, move: Move) -> bool:
    """Whether `"when_full"` applies: the start square is at its limit, and holds an opponent."""
    rules = tables.config.rules
    if move.start != 0 or rules.entry_capture != "when_full":
        return False
    there, opponents = tables.others_on(state, move, 1), tables.lane(state).opponents
    return len(there) == rules.square_limit and any(owner in opponents for owner, _ in there)


def in_order_of_arrival(state: LudoState, player: int, pieces: list[Piece]) -> list[Piece]:
    """Pieces on `player`'s start square. Where nothing is remembered, higher numbers came later."""
    order = recalled(state.memory, ARRIVALS, player) or ()
    return sorted(pieces, key=lambda piece: (order.index(piece) if piece in order else -1, piece))


def captures(tables: Tables, state: LudoState, move: Move) -> tuple[Piece, ...]:
    """Whom a move captures, on both stars if it jumps."""
    if move.end is None:
        return ()
    last = landing(tables, state, move, move.end).captured
    if tables.routes.jumps and (star := tables.walk(state, move).end) != move.end:
        return (*landing(tables, state, move, star).captured, *last)
    return last
