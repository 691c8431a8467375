"""A Ludo state as a learning agent sees it. The layout is documented, so it is fixed."""

from boardrace.core.die import Roll, faces_of, total
from boardrace.core.move import Move
from boardrace.games.ludo.board import LudoBoard
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.state import LudoState, is_lapping
from boardrace.race import Dice, Race

_OUTLOOK = 6


def observe(
    rules: Race[LudoState], config: LudoConfig, state: LudoState, player: int, roll: Roll | None
) -> list[float]:
    board, players = config.board, len(state.positions)
    is_mover = state.player == player and not state.is_over
    total_seen, *each_die_seen = roll_seen(rules.dice, roll)
    seen = [
        total_seen,
        float(is_mover),
        state.sixes / 2,
        state.tries / config.rules.entry_tries,
    ]
    moves = rules.legal_moves(state, roll) if is_mover and roll is not None else ()
    outlooks = [0.0] * (_OUTLOOK * rules.actions)
    for move in moves:
        if move.piece is not None:
            at = _OUTLOOK * rules.action_of(move)
            outlooks[at : at + _OUTLOOK] = _outlook(rules, board, state, move)
    seen += outlooks
    in_turn = [(player + step) % players for step in range(players)]
    for owner in in_turn:
        for progress in state.positions[owner]:
            seen += piece_seen(board, state.seats[owner] - state.seats[player], progress)
    if config.rules.capture_before_home:
        seen += [float(not is_lapping(config, state, owner)) for owner in in_turn]
    if isinstance(next(iter(rules.dice.die)), tuple):
        seen += each_die_seen
    if rules.spends[1:]:
        seen += [float(state.earned_roll is not None)]
    return [*seen, *rules.counts_seen(state, roll)]


def roll_seen(dice: Dice, roll: Roll | None) -> list[float]:
    """Its total, and each of a pair of dice."""
    largest = max(map(total, dice.die))
    total_seen = 0 if roll is None else min(max(total(roll), 0), largest)
    faces = sorted(faces_of(tuple(roll))) if isinstance(roll, tuple | list) else (0, 0)
    return [number / largest for number in (total_seen, *faces)]


def piece_seen(board: LudoBoard, seats_on: int, progress: int) -> tuple[float, ...]:
    """A piece of the player who sits so many seats on from the observer."""
    square = board.track_square(seats_on % board.seats, progress)
    return (
        max(progress, 0) / board.home,
        float(progress == 0),
        float(progress >= board.column.start),
        0.0 if square is None else (square + 1) / board.track,
    )


def _outlook(rules: Race[LudoState], board: LudoBoard, state: LudoState, move: Move) -> list[float]:
    start, after = move.start or 0, rules.apply(state, move).positions
    end = after[move.player][move.piece or 0]  # A house rule may move it on from `move.end`.
    captures = any(
        was != now and owner != move.player
        for owner, (was, now) in enumerate(zip(state.positions, after, strict=True))
    )
    return [
        1.0,
        max(end, 0) / board.home,
        float(start == 0),
        float(captures),
        float(start < board.column.start <= end),
        float(end == board.home),
    ]
