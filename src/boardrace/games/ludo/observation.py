"""A Ludo state as a learning agent sees it. The layout is documented, so it is fixed."""

from boardrace.core.move import Move
from boardrace.core.ruleset import Ruleset
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.state import LudoState


def observe(
    rules: Ruleset[LudoState, Move],
    config: LudoConfig,
    state: LudoState,
    player: int,
    roll: int | None,
) -> list[float]:
    board, players = config.board, len(state.positions)
    is_mover = state.player == player and not state.is_over
    seen = [
        0.0 if roll is None else roll / max(rules.die(state)),
        float(is_mover),
        state.sixes / 2,
        state.tries / config.rules.entry_tries,
    ]
    moves = rules.legal_moves(state, roll) if is_mover and roll is not None else ()
    by_piece = {move.piece: move for move in moves}
    for piece in range(board.pieces):
        move = by_piece.get(piece)
        seen += [0.0] * 6 if move is None else _outlook(rules, config, state, move)
    for owner in ((player + step) % players for step in range(players)):
        seat = (state.seats[owner] - state.seats[player]) % board.seats
        for progress in state.positions[owner]:
            square = board.track_square(seat, progress)
            seen += [
                progress / board.home,
                float(progress == 0),
                float(progress >= board.track),
                0.0 if square is None else (square + 1) / board.track,
            ]
    return seen


def _outlook(
    rules: Ruleset[LudoState, Move], config: LudoConfig, state: LudoState, move: Move
) -> list[float]:
    board, start, end = config.board, move.start or 0, move.end or 0
    after = rules.apply(state, move).positions
    captures = any(
        was != now and owner != move.player
        for owner, (was, now) in enumerate(zip(state.positions, after, strict=True))
    )
    return [
        1.0,
        end / board.home,
        float(start == 0),
        float(captures),
        float(start < board.track <= end),
        float(end == board.home),
    ]
