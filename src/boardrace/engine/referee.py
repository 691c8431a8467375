"""Which moves the rules leave, and why not the others."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import attrs

from boardrace.core.die import Roll, spoken, total
from boardrace.core.errors import IllegalMove, SetupError, sentence_of, with_facts
from boardrace.core.events import Passed
from boardrace.core.move import Move
from boardrace.core.numbers import as_whole
from boardrace.core.ruleset import no_such_piece
from boardrace.engine.lanes import Hooks, Lane, Movers, stacks_in
from boardrace.engine.rule import Rule
from boardrace.engine.state import RaceState, pieces_of
from boardrace.languages.sentences import joined, say
from boardrace.languages.text import brief, either, with_article

# These speak of no one piece, as a pass needs.
_OF_A_PASS = {
    "overshoots": say("It takes the exact number to finish."),
    "blocked": say("A block is in the way."),
    "no_way_back": say("No piece can go back."),
}


class Referee:
    def __init__(self, rules: Any, hooks: Hooks) -> None:
        self._rules, self._hooks = rules, hooks

    def sifted(self, state: RaceState[Any], moves: Iterable[Move], signs: int) -> tuple[Move, ...]:
        """Those that no rule bars, and that no other must come before."""
        permitted = self._permitted(state, moves, signs)
        if self._hooks.prefer and len(permitted) > 1:
            permitted, _ = self._preferred(state, permitted, signs)
        return tuple(permitted)

    def legal(self, state: RaceState[Any], roll: Roll, lane: Lane, signs: int) -> tuple[Move, ...]:
        moves = self.sifted(state, self._options(state, roll, lane), signs)
        passing = lane.tables[roll].passing
        if not moves or moves[0].piece is None:
            return (*passing, *(move for move in moves if move not in passing))
        return moves + passing if self._rules.may_pass and passing[0] not in moves else moves

    def objection(self, state: RaceState[Any], move: Move) -> IllegalMove | None:
        if move.against and not self._sets_aside(state, move, move.against):
            return move.against
        for rule in self._hooks.forbid if move.piece is not None else ():
            answer: IllegalMove | None = rule.forbid(self._rules, state, move)
            if answer and not self._sets_aside(
                state, move, _require_reason(rule, "forbid", answer)
            ):
                return answer
        return None

    def refusal(
        self,
        state: RaceState[Any],
        legal: Sequence[Move],
        lane: Lane,
        piece: int,
        count: int | None,
    ) -> IllegalMove | None:
        """The first reason that stands against a piece, with the facts that every reason has."""
        roll, hand = legal[0].roll, pieces_of(state.positions[state.player])
        if (number := as_whole(piece)) not in range(len(hand)) or number is None:
            return no_such_piece(piece, len(hand))

        def is_meant(move: Move) -> bool:
            return move.piece == number and count in (None, move.count)

        def about(error: IllegalMove | None, **facts: object) -> IllegalMove | None:
            return error and with_facts(
                error, player=state.player, piece=number, roll=roll, **facts
            )

        if any(map(is_meant, legal)):
            return None
        if forced := _why_forced(self._rules, state, legal[0]):
            return about(forced)
        options, first = self._options(state, roll, lane), hand.index(hand[number])
        if first != number and all(move.piece != number for move in options):
            if any(move.piece == first and count in (None, move.count) for move in legal):
                sentence = say(
                    "Piece {number} stands with piece {first}, so that is the one to pick.",
                    number=number + 1,
                    first=first + 1,
                )
                return about(IllegalMove("stands_together", sentence, first=first))
            options = self._options(state, roll, lane, leader=number)
        signs = self._hooks.with_memory(self._rules._seating(state).crowd(state.positions), state)
        permitted = self._permitted(state, options, signs)
        if any(map(is_meant, permitted)):
            return about(self._preferred(state, permitted, signs)[1])
        for move in (each.otherwise or each for each in options):
            if is_meant(move):
                return about(self.objection(state, move), count=move.count)
        if any(move.piece == number for move in options):
            sentence = say("This roll has no {steps} to play.", steps=brief(count))
            return about(IllegalMove("no_such_count", sentence), count=as_whole(count))
        sentence = say("Piece {number} is already home.", number=number + 1)
        return about(IllegalMove("already_home", sentence))

    def passed(self, state: RaceState[Any], roll: Roll, lane: Lane) -> Passed:
        """The event of a pass, with each different reason that stands against a move."""
        reasons: dict[str, IllegalMove] = {}
        for move in (each.otherwise or each for each in self._options(state, roll, lane)):
            if move.piece is not None:
                is_barred = move.against and not move._say.judged
                if not (reason := move.against if is_barred else self.objection(state, move)):
                    return Passed(state.player, is_chosen=True)
                reasons.setdefault(reason.reason, reason)
        return _passed(state.player, len(state.positions), tuple(reasons.values()))

    def _options(
        self, state: RaceState[Any], roll: Roll, lane: Lane, leader: int | None = None
    ) -> list[Move]:
        """What each piece could do with each count, in order of piece and then count.

        Of pieces that stand together the first makes the move, unless `leader` is among them.
        """
        rules, hand = self._rules, pieces_of(state.positions[state.player])
        counts = rules.counts(state, roll)
        if state.counts or counts != (total(roll),):
            tables = [lane.count_tables[roll, count] for count in dict.fromkeys(counts)]
        else:
            tables = [lane.tables[roll]]
        moves: list[Move] = []
        stacks: Iterable[tuple[int, Movers]] = zip(hand, itertools.count())
        if rules.stacking != "apart":
            movers_at = stacks_in(hand, rules.stacking == "together")
            if leader is not None:
                led = pieces_of(movers_at[hand[leader]])
                carried = [piece for piece in led if piece != leader] if led[1:] else []
                movers_at[hand[leader]] = (leader, *carried)
            stacks = movers_at.items()
        for at, movers in stacks:
            for table in tables:
                moves += table.every[movers][at]
        if offers := self._hooks.offer and list(self._offers(state, roll, lane)):
            moves = sorted(moves + offers, key=_place_in_list)
        return moves

    def _offers(self, state: RaceState[Any], roll: Roll, lane: Lane) -> Iterator[Move]:
        for rule in self._hooks.offer:
            moves = []
            for move in rule.offer(self._rules, state, roll) or ():
                _require_offer(rule, state, roll, move)
                moves.append(_offered_as(rule.offers_as, move))
            yield from map(lane.own, dict.fromkeys(moves))

    def _permitted(self, state: RaceState[Any], moves: Iterable[Move], signs: int) -> list[Move]:
        permitted = []
        for move in moves:
            if not move._say.judged & signs:
                if move.against is None:
                    permitted.append(move)
            elif self._is_legal(state, move):
                permitted.append(move)
            elif move.otherwise and not self.objection(state, move.otherwise):
                permitted.append(move.otherwise)
        return permitted

    def _is_legal(self, state: RaceState[Any], move: Move) -> bool:
        if (verdicts := move._say.verdicts) is None or type(state.positions[0]) is not tuple:
            return not self.objection(state, move)
        there = tuple([state.positions[owner].count(at) for owner, at in move._say.places])
        if (verdict := verdicts.get(there)) is None:
            verdict = verdicts[there] = not self.objection(state, move)
        return bool(verdict)

    def _preferred(
        self, state: RaceState[Any], moves: list[Move], signs: int
    ) -> tuple[list[Move], IllegalMove | None]:
        """The moves that come first, with the reason against the others."""
        picked: dict[int, tuple[list[Move], IllegalMove]] = {}
        for move in moves:
            for number, wanted in move._say.duties:
                rule = self._hooks.prefer[number]
                if wanted & signs and (duty := rule.prefer(self._rules, state, move)):
                    reason = _require_reason(rule, "prefer", duty)
                    picked.setdefault(number, ([], reason))[0].append(move)
        return picked[min(picked)] if picked else (moves, None)

    def _sets_aside(self, state: RaceState[Any], move: Move, refusal: IllegalMove) -> bool:
        return any(
            rule.allow(self._rules, state, move, refusal.reason) for rule in self._hooks.allow
        )


def _offered_as(name: str, move: Move) -> Move:
    otherwise = move.otherwise and _offered_as(name, move.otherwise)
    return attrs.evolve(move, kind=f"{name} {move.kind}".strip(), otherwise=otherwise)


def _place_in_list(move: Move) -> tuple[Any, ...]:
    return move.piece is None, move.piece, move.count, len(move.counts), move.counts


def _why_forced(rules: Any, state: RaceState[Any], move: Move) -> IllegalMove | None:
    if move.forfeit:
        sentence = say(
            "That is the third in a row, so the {roll} is forfeited.", roll=spoken(move.roll)
        )
        return IllegalMove("third_six", sentence)
    if state.asked:
        return IllegalMove("must_answer", say("The question must be answered first."))
    if state.roll is None and move.roll in rules.dice.kept:
        return IllegalMove(
            "roll_is_kept", say("The {roll} is kept, so throw again first.", roll=spoken(move.roll))
        )
    return None


def _require_reason(rule: Rule, hook: str, answer: object) -> IllegalMove:
    if not isinstance(answer, IllegalMove):
        name = getattr(rule, hook).__qualname__
        raise SetupError(f"{name} must return an IllegalMove or None, not {brief(answer)}.")
    return answer


def _require_offer(rule: Rule, state: RaceState[Any], roll: Roll, move: object) -> None:
    hand = pieces_of(state.positions[state.player])
    if isinstance(move, Move) and (move.player, move.roll) == (state.player, roll):
        pieces = () if move.piece is None else (move.piece, *move.carries)
        is_there = all(piece in range(len(hand)) and hand[piece] == move.start for piece in pieces)
        if is_there and len({*pieces}) == len(pieces) and (move.legs or move.start == move.end):
            return
    raise SetupError(
        f"{type(rule).__name__}.offer gave {brief(move)}, which is not a move of this player and "
        "roll. Make it from one of rules.moves_of."
    )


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
