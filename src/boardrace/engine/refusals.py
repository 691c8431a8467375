"""Why a piece cannot move, and why a player passes. Both ask the referee of `legal_moves`."""

from collections.abc import Sequence
from functools import lru_cache

from boardrace.core.die import Roll, spoken
from boardrace.core.errors import IllegalMove, sentence_of, with_facts
from boardrace.core.events import Passed
from boardrace.core.move import Move
from boardrace.core.numbers import as_whole
from boardrace.core.ruleset import no_such_piece
from boardrace.engine.lanes import may_be_legal
from boardrace.engine.referee import Referee
from boardrace.engine.state import RaceState, pieces_of
from boardrace.languages.sentences import joined, say
from boardrace.languages.text import brief, either, with_article

# These speak of no one piece, as a pass needs.
_OF_A_PASS = {
    "overshoots": say("It takes the exact number to finish."),
    "blocked": say("A block is in the way."),
    "no_way_back": say("No piece can go back."),
}


def why_not(
    referee: Referee, state: RaceState, legal: Sequence[Move], piece: object, count: int | None
) -> IllegalMove | None:
    """The first reason that stands against a piece, with the facts that every reason has."""
    hand, number = pieces_of(state.positions[state.player]), as_whole(piece)
    if number is None or number not in range(len(hand)):
        return no_such_piece(piece, len(hand))
    if any(_is_of(move, number, count) for move in legal):
        return None
    reason = _why_there_is_no_choice(referee, state, legal[0])
    reason = reason or _against_piece(referee, state, legal, number, count)
    return reason and with_facts(reason, player=state.player, piece=number, roll=legal[0].roll)


def passed(referee: Referee, state: RaceState, roll: Roll) -> Passed:
    """The event of a pass, with each different reason that stands against a move."""
    reasons: dict[str, IllegalMove] = {}
    lane = referee.seatings.of(state).lane_of_mover(state)
    for listed in referee.candidates(state, roll, lane):
        candidate = listed.otherwise or listed
        move = candidate.move
        if move.piece is not None:
            reason = referee.objection(state, move) if may_be_legal(candidate) else move.against
            if not reason:
                return Passed(state.player, is_chosen=True)
            reasons.setdefault(reason.reason, reason)
    return _passed(state.player, len(state.positions), tuple(reasons.values()))


def _is_of(move: Move, piece: int, count: int | None) -> bool:
    return move.piece == piece and count in (None, move.count)


def _why_there_is_no_choice(referee: Referee, state: RaceState, move: Move) -> IllegalMove | None:
    if move.forfeit:
        sentence = say(
            "That is the third in a row, so the {roll} is forfeited.", roll=spoken(move.roll)
        )
        return IllegalMove("third_six", sentence)
    if state.asked:
        return IllegalMove("must_answer", say("The question must be answered first."))
    if state.roll is None and move.roll in referee.rules.dice.kept:
        return IllegalMove(
            "roll_is_kept", say("The {roll} is kept, so throw again first.", roll=spoken(move.roll))
        )
    return None


def _against_piece(
    referee: Referee, state: RaceState, legal: Sequence[Move], piece: int, count: int | None
) -> IllegalMove | None:
    seating, roll = referee.seatings.of(state), legal[0].roll
    lane, hand = seating.lane_of_mover(state), pieces_of(state.positions[state.player])
    candidates, first = referee.candidates(state, roll, lane), hand.index(hand[piece])
    if first != piece and all(each.move.piece != piece for each in candidates):
        if any(_is_of(move, first, count) for move in legal):
            sentence = say(
                "Piece {number} stands with piece {first}, so that is the one to pick.",
                number=piece + 1,
                first=first + 1,
            )
            return IllegalMove("stands_together", sentence, first=first)
        candidates = referee.candidates(state, roll, lane, leader=piece)

    situation = referee.hooks.situation(
        seating.occupancy(state.positions), state.memory, state.player
    )
    permitted = referee.permitted(state, candidates, situation)
    if any(_is_of(each.move, piece, count) for each in permitted):  # A duty comes before it.
        return referee.preferred(state, permitted, situation)[1]
    for move in ((each.otherwise or each).move for each in candidates):
        if _is_of(move, piece, count):
            objection = referee.objection(state, move)
            return objection and with_facts(objection, count=move.count)
    if any(each.move.piece == piece for each in candidates):
        sentence = say("This roll has no {steps} to play.", steps=brief(count))
        return IllegalMove("no_such_count", sentence, count=as_whole(count))
    return IllegalMove("already_home", say("Piece {number} is already home.", number=piece + 1))


@lru_cache(maxsize=512)
def _passed(player: int, players: int, reasons: tuple[IllegalMove, ...]) -> Passed:
    def sentence(reason: IllegalMove) -> str:
        if reason.reason == "needs_six" and "needs" in reason.facts:
            return say(
                "It takes {a_roll} to come on.", a_roll=with_article(either(reason.facts["needs"]))
            )
        unnamed = [f"{{{each}}}" for each in range(players)]
        return _OF_A_PASS.get(reason.reason) or sentence_of(
            with_facts(reason, player=player), unnamed
        )

    codes = tuple(reason.reason for reason in reasons)
    return Passed(player, reasons=codes, why=joined(map(sentence, reasons)))
