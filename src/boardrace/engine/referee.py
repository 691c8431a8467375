"""Which moves the rules leave. `refusals.py` says why not the others."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, TypeAlias

import attrs

from boardrace.core.die import Die, Roll, certain, total
from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.move import Move, captioned
from boardrace.core.question import Question, die_of
from boardrace.core.turns import Turns
from boardrace.core.wording import AN_ANSWER
from boardrace.engine.candidate import Candidate
from boardrace.engine.hooks import Hooks
from boardrace.engine.lanes import Lane, MoveTable, Seatings, movers_by_position
from boardrace.engine.rule import AnyRule, HouseRule
from boardrace.engine.rulebook import Rulebook
from boardrace.engine.state import Movers, RaceState, pieces_of
from boardrace.languages.text import brief

Stacking: TypeAlias = Literal["apart", "alike", "together"]


class Referee:
    """Lists the legal moves. It also holds what every other part of the engine works from."""

    def __init__(
        self, rules: Rulebook, hooks: Hooks, turns: Turns, stacking: Stacking, may_pass: bool
    ) -> None:
        self.rules, self.hooks, self.turns = rules, hooks, turns
        self.stacking, self.may_pass = stacking, may_pass
        self.seatings = Seatings(rules, hooks)
        self.stalemates: dict[RaceState, bool] = {}

    def die(self, state: RaceState) -> Die:
        if state.questions:
            question = state.questions[0]
            if question.card is None:
                return die_of(question)
            # Whatever a card's choices, to the rules its answer is right or wrong.
            return next(rule.answers for rule in self.hooks.asking("") if rule.answers)
        if state.roll is not None:
            return certain(state.roll)
        die = self.rules.dice.die
        for rule in self.hooks.change_die:
            if (changed := rule.change_die(self.rules, state, die)) is None:
                continue
            if not isinstance(changed, Die):
                name = type(rule).__name__
                raise SetupError(f"{name}.change_die must return a Die, not {brief(changed)}.")
            die = changed
        return die

    def legal(self, state: RaceState, roll: Roll, occupancy: int) -> tuple[Candidate, ...]:
        """The legal moves, in order of piece and then count; or else a pass, or the forfeit."""
        roll = self.die(state).check(roll)
        if state.is_over:
            return ()
        lane = self.seatings.of(state).lane_of_mover(state)
        # An answer, a forfeit and a roll that is kept leave no choice.
        if state.questions:
            move = self._answer(state, state.questions[0], roll, lane)
            return (Candidate(captioned(move, AN_ANSWER, None)),)
        if self.turns.must_forfeit(state, roll):
            return (Candidate(Move(state.player, roll, forfeit=True)),)
        table = lane.tables[roll]
        if state.roll is None and roll in self.rules.dice.kept:
            return (table.forced_pass,)
        situation = self.hooks.situation(occupancy, state.memory, state.player)
        legal = self.sifted(state, self.candidates(state, roll, lane), situation)
        legal = tuple([each if each.move.roll == roll else each.of_roll(roll) for each in legal])
        if not legal or legal[0].move.piece is None:  # No piece can move.
            passing = table.forced_pass
            return (passing, *(each for each in legal if each.move != passing.move))
        if self.may_pass and all(each.move != table.chosen_pass.move for each in legal):
            return (*legal, table.chosen_pass)
        return legal

    def candidates(
        self, state: RaceState, roll: Roll, lane: Lane, leader: int | None = None
    ) -> list[Candidate]:
        """What each piece could do with each count, in order of piece and then count.

        Of pieces that stand together the first makes the move, unless `leader` is among them.
        """
        candidates: list[Candidate] = []
        tables = self._tables(state, roll, lane)
        for at, movers in self._movers(pieces_of(state.positions[state.player]), leader):
            for table in tables:
                candidates += table.every[movers][at]
        if self.hooks.offer and (offers := list(self._offers(state, roll, lane))):
            return sorted(candidates + offers, key=_place_in_list)
        return candidates

    def permitted(
        self, state: RaceState, candidates: Iterable[Candidate], situation: int
    ) -> list[Candidate]:
        """Those that nothing bars. One that is barred gives way to its `otherwise`."""
        permitted = []
        for candidate in candidates:
            if not candidate.judged_when & situation:
                if candidate.move.against is None:
                    permitted.append(candidate)
            elif self._is_permitted(state, candidate):
                permitted.append(candidate)
            elif candidate.otherwise and not self.objection(state, candidate.otherwise.move):
                permitted.append(candidate.otherwise)
        return permitted

    def preferred(
        self, state: RaceState, candidates: list[Candidate], situation: int
    ) -> tuple[list[Candidate], IllegalMove | None]:
        """Those that the first rule to prefer any prefers, with its reason against the others."""
        picked: dict[int, tuple[list[Candidate], IllegalMove]] = {}
        for candidate in candidates:
            for place, when in candidate.duties:
                rule = self.hooks.prefer[place]
                if when & situation and (duty := rule.prefer(self.rules, state, candidate.move)):
                    reason = _require_reason(rule, "prefer", duty)
                    picked.setdefault(place, ([], reason))[0].append(candidate)
        return picked[min(picked)] if picked else (candidates, None)

    def objection(self, state: RaceState, move: Move) -> IllegalMove | None:
        if move.against and not self._is_set_aside(state, move, move.against):
            return move.against
        if move.piece is None:
            return None
        for rule in self.hooks.forbid:
            if answer := rule.forbid(self.rules, state, move):
                reason = _require_reason(rule, "forbid", answer)
                if not self._is_set_aside(state, move, reason):
                    return reason
        return None

    def sifted(
        self, state: RaceState, candidates: Iterable[Candidate], situation: int
    ) -> tuple[Candidate, ...]:
        """Those that no rule bars, and that no other must come before."""
        permitted = self.permitted(state, candidates, situation)
        if self.hooks.prefer and len(permitted) > 1:
            permitted, _ = self.preferred(state, permitted, situation)
        return tuple(permitted)

    def _tables(self, state: RaceState, roll: Roll, lane: Lane) -> list[MoveTable]:
        counts = self.rules.counts(state, roll)
        if state.counts or counts != (total(roll),):
            return [lane.count_tables[roll, count] for count in dict.fromkeys(counts)]
        return [lane.tables[roll]]

    def _movers(self, hand: tuple[int, ...], leader: int | None) -> Iterable[tuple[int, Movers]]:
        """Each position from which a move starts, and who makes it."""
        if self.stacking == "apart":
            return zip(hand, itertools.count())
        movers = movers_by_position(hand, self.stacking == "together")
        if leader is not None:
            stack = pieces_of(movers[hand[leader]])
            carried = [piece for piece in stack if piece != leader] if stack[1:] else []
            movers[hand[leader]] = (leader, *carried)
        return movers.items()

    def _offers(self, state: RaceState, roll: Roll, lane: Lane) -> Iterator[Candidate]:
        for rule in self.hooks.offer:
            moves = []
            for move in rule.offer(self.rules, state, roll) or ():
                _require_offer(rule, state, roll, move)
                moves.append(_offered_as(rule.offers_as, lane.as_told_by(rule, move)))
            yield from map(lane.candidate, dict.fromkeys(moves))

    def _answer(self, state: RaceState, question: Question, answer: Roll, lane: Lane) -> Move:
        """It leads where the question's rule steers it, unless the game's own rules bar that."""
        if not question.is_on_the_way:
            return Move(state.player, answer)
        hand, piece, at = state.pieces(state.player), question.piece, question.square
        stay = Move(state.player, answer, piece, at, at, by_piece=not self.rules.board.numbered)
        if self.stacking == "together":
            stay = stay.carrying(n for n, its in enumerate(hand) if its == at and n != piece)
        move = lane.steered(stay, self.hooks.asking(question.rule))
        own_rules = (rule for rule in self.hooks.forbid if not isinstance(rule, HouseRule))
        return stay if any(rule.forbid(self.rules, state, move) for rule in own_rules) else move

    def _is_permitted(self, state: RaceState, candidate: Candidate) -> bool:
        move, verdicts = candidate.move, candidate.verdicts
        hands: Sequence[Any] = state.positions
        if verdicts is None or not isinstance(hands[0], tuple):
            return not self.objection(state, move)
        # Fast path: the same pieces where it lands get the same verdict.
        there: tuple[int, ...] = ()
        for owner, at in candidate.places:
            there += (hands[owner].count(at),)
        if (verdict := verdicts.get(there)) is None:
            verdict = verdicts[there] = not self.objection(state, move)
        return verdict

    def _is_set_aside(self, state: RaceState, move: Move, refusal: IllegalMove) -> bool:
        for rule in self.hooks.allow:  # noqa: SIM110  A generator would cost more than the rule.
            if rule.allow(self.rules, state, move, refusal.reason):
                return True
        return False


def _offered_as(name: str, move: Move) -> Move:
    otherwise = move.otherwise and _offered_as(name, move.otherwise)
    return attrs.evolve(move, kind=f"{name} {move.kind}".strip(), otherwise=otherwise)


def _place_in_list(candidate: Candidate) -> tuple[bool, int, int, int, Sequence[int]]:
    move = candidate.move
    return move.piece is None, move.piece or 0, move.count, len(move.counts), move.counts


def _require_reason(rule: AnyRule, hook: str, answer: object) -> IllegalMove:
    if not isinstance(answer, IllegalMove):
        name = getattr(rule, hook).__qualname__
        raise SetupError(f"{name} must return an IllegalMove or None, not {brief(answer)}.")
    return answer


def _require_offer(rule: AnyRule, state: RaceState, roll: Roll, move: object) -> None:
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
