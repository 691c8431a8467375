"""Why a piece cannot move. The board's own reasons are worded here; a house rule words its own."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from boardrace.core.die import spoken
from boardrace.core.errors import IllegalMove, with_facts
from boardrace.core.events import Passed
from boardrace.core.move import Move
from boardrace.core.numbers import as_whole
from boardrace.core.text import brief, either, with_article
from boardrace.engine.outcome import pieces_of
from boardrace.engine.referee import Option, Referee


def piece_name(move: Move) -> str:
    return f"Piece {(move.piece or 0) + 1}"


def refusal(
    rules: Any, referee: Referee, state: Any, legal: Sequence[Move], piece: int, count: int | None
) -> IllegalMove | None:
    """The first reason that stands against a piece, with the facts that every reason has."""
    roll, pieces = legal[0].roll, len(pieces_of(state.positions[state.player]))
    if (number := as_whole(piece)) not in range(pieces) or number is None:
        known = f"they are numbered 0 to {pieces - 1}" if pieces > 1 else "the only one is 0"
        sentence = f"There is no piece {brief(piece)}: {known}."
        return with_facts(IllegalMove("no_such_piece", sentence), pieces=pieces)

    def is_meant(move: Move) -> bool:
        return move.piece == number and count in (None, move.count)

    def about(error: IllegalMove | None, **facts: object) -> IllegalMove | None:
        return error and with_facts(error, player=state.player, piece=number, roll=roll, **facts)

    if any(map(is_meant, legal)):
        return None
    if legal[0].forfeit:
        sentence = f"That is the third in a row, so the {spoken(roll)} is forfeited."
        return about(IllegalMove("third_six", sentence))
    options = [option for option in rules._options(state, roll) if option]
    if any(map(is_meant, permitted := referee.permitted(rules, state, options))):
        return about(referee.preferred(rules, state, permitted)[1])
    for move, against in options:
        if is_meant(move):
            if against and not referee.sets_aside(rules, state, move, against):
                return about(_of_board(against, move, rules), count=move.count)
            return about(referee.objection(rules, state, move), count=move.count)
    if any(move.piece == number for move, _ in options):
        sentence = f"This roll has no {brief(count)} to play."
        return about(IllegalMove("no_such_count", sentence), count=as_whole(count))
    return about(IllegalMove("already_home", f"Piece {number + 1} is already home."))


def _of_board(reason: str, move: Move, rules: Any) -> IllegalMove:
    piece = piece_name(move) if rules._course.by_piece else "The token"
    if reason == "needs_six":
        needs = rules.config.rules.entry_rolls
        return IllegalMove(
            reason, f"{piece} needs {with_article(either(needs))} to come on.", needs=needs
        )
    return IllegalMove(
        reason, f"{piece} would overshoot the finish with {with_article(move.count)}."
    )


def passed(rules: Any, referee: Referee, state: Any, options: Iterable[Option | None]) -> Passed:
    """The event of a pass, with each different reason that stands against a move."""
    sentences: dict[str, str | None] = {}
    for move, against in filter(None, options):
        if against and not referee.sets_aside(rules, state, move, against):
            sentences[against] = None
        elif objection := referee.objection(rules, state, move):
            unnamed = [f"{{{player}}}" for player in range(len(state.positions))]
            sentence = with_facts(objection, player=state.player).describe(unnamed)
            sentences.setdefault(objection.reason, sentence)
    return _passed(state.player, tuple(sentences.items()), rules.config.rules.entry_rolls)


@lru_cache(maxsize=512)
def _passed(
    player: int, reasons: tuple[tuple[str, str | None], ...], entry_rolls: tuple[int, ...]
) -> Passed:
    # These speak of no one piece, and name no player.
    usual = {
        "needs_six": f"It takes {with_article(either(entry_rolls or [0]))} to come on.",
        "overshoots": "It takes the exact number to finish.",
        "blocked": "A block is in the way.",
    }
    why = " ".join(usual.get(reason) or sentence or "" for reason, sentence in reasons)
    return Passed(player, reasons=tuple(reason for reason, _ in reasons), why=why)
