"""The reasons that a board gives. A house rule words its own."""

from boardrace.core.die import Roll, spoken
from boardrace.core.errors import IllegalMove
from boardrace.core.move import Move
from boardrace.core.text import brief, either


def piece_name(move: Move) -> str:
    return f"Piece {(move.piece or 0) + 1}"


def of_board(reason: str, move: Move, pieces: int, entry_rolls: tuple[int, ...]) -> IllegalMove:
    piece = "The token" if pieces == 1 else piece_name(move)
    if reason == "needs_six":
        return IllegalMove(reason, f"{piece} needs a {either(entry_rolls)} to come on.")
    return IllegalMove(reason, f"{piece} would overshoot the finish with a {move.count}.")


def already_home(piece: int) -> IllegalMove:
    return IllegalMove("already_home", f"Piece {piece + 1} is already home.")


def third_six(roll: Roll) -> IllegalMove:
    return IllegalMove(
        "third_six", f"That is the third in a row, so the {spoken(roll)} is forfeited."
    )


def no_such_piece(piece: object, pieces: int) -> IllegalMove:
    known = f"they are numbered 0 to {pieces - 1}" if pieces > 1 else "the only one is 0"
    return IllegalMove("no_such_piece", f"There is no piece {brief(piece)}: {known}.")


def no_such_count(count: object) -> IllegalMove:
    return IllegalMove("no_such_count", f"This roll has no {brief(count)} to play.")
