"""ludo-king-engine's `probabilistic` strategy, as a bot for `strength.py` to play against."""

from ludo_engine.core import LudoGame, PlayerColor
from ludo_engine.models import MoveType, TokenState, ValidMove
from ludo_engine.models.model import CapturedToken
from ludo_engine.strategies.strategy import StrategyFactory

from boardrace.events import Captured

COLOURS = [PlayerColor.RED, PlayerColor.GREEN, PlayerColor.YELLOW, PlayerColor.BLUE]
STRATEGY = StrategyFactory.create_strategy("probabilistic")


def their_place(board, seat, progress):
    """A position and a token state, as ludo-king-engine has them."""
    if progress == 0:
        return -1, TokenState.HOME
    if progress < board.track:
        return (board.track_square(seat, progress) + 1) % board.track, TokenState.ACTIVE
    state = TokenState.FINISHED if progress == board.home else TokenState.HOME_COLUMN
    return 100 + progress - board.track, state


def their_move(rules, state, move):
    """Told from our rules: their stars lie one square off ours, which would mislead the bot."""
    board, seat = rules.config.board, state.seats[move.player]
    square = board.track_square(seat, move.end)
    captured = [
        CapturedToken(COLOURS[state.seats[event.player]], event.piece)
        for event in rules.events(state, move)
        if isinstance(event, Captured)
    ]
    if move.start == 0:
        kind = MoveType.EXIT_HOME
    elif move.end == board.home:
        kind = MoveType.FINISH
    else:
        in_column = move.start >= board.track
        kind = MoveType.ADVANCE_HOME_COLUMN if in_column else MoveType.ADVANCE_MAIN_BOARD
    position, token_state = their_place(board, seat, move.start)
    return ValidMove(
        token_id=move.piece,
        current_position=position,
        current_state=token_state,
        target_position=their_place(board, seat, move.end)[0],
        move_type=kind,
        is_safe_move=square is None or board.is_safe(square),
        captures_opponent=bool(captured),
        captured_tokens=captured,
        strategic_value=0.0,
        strategic_components={},
    )


def probabilistic(rules, state, moves, rng):
    game = LudoGame([COLOURS[seat] for seat in state.seats])
    game.current_player_index = state.player
    for player, seat, hand in zip(game.players, state.seats, state.positions, strict=True):
        for token, progress in zip(player.tokens, hand, strict=True):
            token.position, token.state = their_place(rules.config.board, seat, progress)
    context = game.get_ai_decision_context(moves[0].roll)
    context.valid_moves = [their_move(rules, state, move) for move in moves]
    piece = STRATEGY.decide(context)
    return next(move for move in moves if move.piece == piece)
