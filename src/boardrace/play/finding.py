"""From what a client sent to the legal move that it means. Nothing that it sent is trusted."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from boardrace.core.data import to_data
from boardrace.core.die import Roll, spoken
from boardrace.core.errors import IllegalMove, with_facts
from boardrace.core.numbers import as_whole
from boardrace.core.ruleset import M, Ruleset, S, must_move, no_such_piece
from boardrace.languages.sentences import joined, say
from boardrace.languages.text import brief, either
from boardrace.play.starting import takes


def find_move(
    rules: Ruleset[S, M], state: S, legal: Sequence[M], choice: object, count: object
) -> M:
    try:
        if isinstance(choice, Mapping):
            return _by_data(rules, state, legal, choice, count)
        return _only(_of_piece(rules, state, legal, choice, count))
    except IllegalMove as error:
        raise with_facts(error, player=state.player, roll=legal[0].roll) from None


def wrong_roll(player: int, pending: Roll, claimed: object) -> IllegalMove:
    sentence = say("The die shows {roll}, not {other}.", roll=spoken(pending), other=brief(claimed))
    return IllegalMove("wrong_roll", sentence, player=player, roll=pending)


def _by_data(
    rules: Ruleset[S, M], state: S, legal: Sequence[M], data: Mapping[Any, Any], count: object
) -> M:
    for move in legal:
        if count is None and _is_same(to_data(move), data):
            return move
    if "piece" not in data:
        raise IllegalMove(
            "not_legal", say("{move} is not a move: it names no piece.", move=brief(data))
        )
    if not _is_same(state.player, data.get("player", state.player)):
        raise IllegalMove("wrong_player", say("It is {player}'s turn."), player=state.player)
    if "roll" in data and not _is_same(to_data(legal[0].roll), data["roll"]):
        raise wrong_roll(state.player, legal[0].roll, data["roll"])
    if count is None:
        count = data["count"] if "count" in data else _total(data.get("counts"))
    moves = _of_piece(rules, state, legal, data["piece"], count)
    if fitting := [move for move in moves if _fits(move, state.player, data)]:
        return _only(fitting)
    raise IllegalMove(
        "not_legal", say("That move does not fit the position: {move}.", move=brief(data))
    )


def _of_piece(
    rules: Ruleset[S, M], state: S, legal: Sequence[M], piece: object, count: object
) -> list[M]:
    number, steps = as_whole(piece), as_whole(count)
    if piece is None:
        if passes := [move for move in legal if move.piece is None]:
            return passes
        raise must_move(state.player, legal[0].roll)
    moves = [move for move in legal if number is not None and move.piece == number]
    if moves and count is None:
        return moves
    if meant := [move for move in moves if steps is not None and _count(move) == steps]:
        # One count is meant before two that add up to it.
        return [move for move in meant if len(getattr(move, "counts", ())) < 2] or meant
    if refusal := _why_not(rules, state, legal[0].roll, piece, _small(count)):
        raise refusal
    if moves:
        sentence = say("This roll has no {steps} to play.", steps=brief(count))
        raise IllegalMove("no_such_count", sentence, piece=number)
    sentence = say("That piece cannot move with the {roll}.", roll=spoken(legal[0].roll))
    raise IllegalMove("not_legal", sentence, piece=number)


def _why_not(
    rules: object, state: object, roll: Roll, piece: object, count: int | None
) -> IllegalMove | None:
    number = _small(piece)
    why_not: Callable[..., IllegalMove | None] | None = getattr(rules, "why_not", None)
    if number is None:
        return no_such_piece(piece)
    if why_not is None:
        return None
    counted = {"count": count} if count is not None and takes(why_not, "count") else {}
    try:
        return why_not(state, roll, number, **counted)
    except LookupError:  # A plugin may expect to be asked only about its own pieces.
        return no_such_piece(piece)


def _only(moves: Sequence[M]) -> M:
    if len(moves) == 1:
        return moves[0]
    counts = tuple(_count(move) for move in moves)
    by_count = None not in counts and len({*counts}) == len(counts)
    could_be = say("That could be {number} moves.", number=len(moves))
    which = (
        say("Say which count to play: {counts}.", counts=either(counts))
        if by_count
        else say("Say which move.")
    )
    raise IllegalMove(
        "ambiguous",
        joined([could_be, which]),
        piece=moves[0].piece,
        counts=counts if by_count else (),
    )


def _small(sent: object) -> int | None:
    """A number that is fit to ask a ruleset about, and to send back among a refusal's facts."""
    number = as_whole(sent)
    return number if number is not None and 0 <= number < 2**31 else None


def _count(move: Any) -> int | None:
    return as_whole(getattr(move, "count", move.roll))


def _total(counts: object) -> int | None:
    if isinstance(counts, list | tuple) and counts and all(type(each) is int for each in counts):
        return sum(counts)
    return None


def _fits(move: Any, player: int, data: Mapping[Any, Any]) -> bool:
    """Whether all that `data` says is true of `move`. It may leave keys out."""
    known = {"player": player, "count": _count(move), "counts": [], **to_data(move)}
    said = (key for key in data if key != "count" or data[key] is not None)
    return all(key in known and _is_same(known[key], data[key]) for key in said)


def _is_same(ours: Any, theirs: Any) -> bool:
    """Unlike `==`, this tells 1 from true, and looks no deeper than our own data goes."""
    if isinstance(ours, dict):
        is_alike = isinstance(theirs, Mapping) and ours.keys() == theirs.keys()
        return is_alike and all(_is_same(ours[key], theirs[key]) for key in ours)
    if isinstance(ours, list):
        is_alike = isinstance(theirs, list | tuple) and len(ours) == len(theirs)
        return is_alike and all(map(_is_same, ours, theirs))
    return type(ours) is type(theirs) and bool(ours == theirs)
