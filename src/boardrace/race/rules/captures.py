"""What happens to an opponent on whom a piece lands."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Literal

import attrs

from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.events import Asked
from boardrace.core.move import NO_ROLL, Move
from boardrace.engine.outcome import Outcome
from boardrace.engine.route import Cell
from boardrace.engine.rule import Rule, When
from boardrace.engine.rulebook import Landing, Rulebook
from boardrace.engine.state import Piece, RaceState, pieces_of
from boardrace.languages.sentences import say
from boardrace.languages.text import either, name_of
from boardrace.race.rules.crowding import Blocks, SquareLimit, can_pair, is_for_one
from boardrace.race.rules.places import Places, on_the_way
from boardrace.race.rules.square_effects import SquareEffects, all_squares
from boardrace.race.rules.square_names import where

_CANNOT_LAND = say("You cannot land on an opponent who is safe.")
_SHARE = say("If you land on an opponent who is safe, you share the square.")


def _frozen(places: Iterable[Hashable]) -> frozenset[Hashable]:
    return frozenset(places)


def _positions(positions: Iterable[int]) -> frozenset[int]:
    return frozenset(positions)


@attrs.frozen
class Capture(Rule):
    """Landing on an opponent sends that piece back, unless it is safe.

    Attributes:
        safe: The positions on its own route at which a piece is safe.
        safe_cells: The cells on which any piece is safe.
        safe_for: Each seat with a cell on which only that seat's pieces are safe.
        on_safe: What landing on a safe opponent does: both `"share"` the cell, the move is
            `"barred"`, or the piece that landed is `"sent_back"`.
        crowded: Other cells on which opponents can be found together, such as where all begin.
        traps: Where a piece is not captured, and is never protected from a rescuer's landing.

    Examples:
        >>> board = Board("a b c d e f", Route("a b c d e f"))
        >>> race = Race(RaceConfig(), board, Dice(6), [Capture(safe=[4])])
        >>> state = race.setup([(1,), (3,)])
        >>> race.apply(state, race.legal_moves(state, 2)[0]).positions
        ((3,), (0,))
    """

    topic = "capturing"
    _goes_by_landing = True  # So the engine may keep its verdicts.
    safe: Collection[int] = attrs.field(default=(), converter=_positions)
    on_safe: Literal["share", "barred", "sent_back"] = attrs.field(
        default="share", validator=attrs.validators.in_(("share", "barred", "sent_back"))
    )
    safe_cells: Collection[Cell] = attrs.field(default=(), kw_only=True, converter=_frozen)
    safe_for: Collection[tuple[int, Cell]] = attrs.field(default=frozenset(), kw_only=True)
    crowded: Collection[Cell] = attrs.field(default=frozenset(), kw_only=True)
    traps: Places = attrs.field(default=Places(), kw_only=True)

    @cached_property
    def _havens(self) -> Places:
        return Places(frozenset(self.safe_cells), frozenset(self.safe_for)) | self.traps

    def about(self, rules: Rulebook, move: Move) -> When | bool:
        return self.on_safe == "barred" and When.MEETING

    def land(self, rules: Rulebook, state: RaceState, move: Move, landing: Landing) -> Landing:
        rivals = landing.rivals
        exposed: tuple[Piece, ...] = ()
        protected = False
        for owner, piece in rivals:
            at = state.pieces(owner)[piece]
            if not self._is_safe(rules, state, owner, at):
                exposed += ((owner, piece),)
            elif not self.traps.has(rules, state, owner, at):
                protected = True
        if landing.sent_back or (protected and self.on_safe == "sent_back"):
            return Landing(rivals, protected=protected, sent_back=True)
        return Landing(rivals, captured=exposed, protected=protected)

    def _is_safe(self, rules: Rulebook, state: RaceState, player: int, at: int) -> bool:
        return at in self.safe or self._havens.has(rules, state, player, at)

    def protects(self, seat: int, at: int, cell: Cell) -> bool:
        """Whether a piece of this seat is safe at this position, which is on this cell."""
        return at in self.safe or cell in self._havens.cells or (seat, cell) in self._havens.by_seat

    def forbid(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        if self.on_safe != "barred" or not rules.landing(state, move).protected:
            return None
        return _protected(rules.piece_name(move))

    def validate(self, rules: Rulebook, state: RaceState) -> None:
        for player, hand in enumerate(map(pieces_of, state.positions)):
            for at in dict.fromkeys(hand):
                for other, piece in rules.landing(state, Move(player, NO_ROLL), at).rivals:
                    cell = rules.routes(state)[player].cells[at]
                    theirs = state.pieces(other)[piece]
                    is_safe = self._havens.has(rules, state, player, at)
                    is_safe = is_safe or self._havens.has(rules, state, other, theirs)
                    if not (is_safe or cell in self.crowded or self.may_share(at, theirs)):
                        raise SetupError(
                            f"{name_of(player)} and {name_of(other)} are both on track square "
                            f"{cell}. Opponents share only safe squares."
                        )

    def may_share(self, mine: int, theirs: int) -> bool:
        """Whether opponents can be found on one cell, which is these positions of theirs."""
        return mine in self.safe or theirs in self.safe

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        yield from self._what_landing_does(rules)
        if self.safe or self._havens:
            yield say("Your piece is safe {on_squares}.", on_squares=self.where_safe(rules))
            yield from self._landing_on_safe(rules)

    def _landing_on_safe(self, rules: Rulebook) -> Iterator[str]:
        has_only_traps = not self.safe and self._havens == self.traps
        if self.on_safe == "share" or has_only_traps:
            yield _CANNOT_LAND if is_for_one(rules) else _SHARE
            return
        yield self._repelling(rules)
        if self.traps and not is_for_one(rules):
            yield say(
                "But {on_squares}, you share the square.", on_squares=where(rules, self.traps)
            )

    def _repelling(self, rules: Rulebook) -> str:
        if self.on_safe == "sent_back" and rules.captured_to:
            return say("If you land on an opponent who is safe, you go back as if captured.")
        if self.on_safe == "sent_back":
            return say(
                "If you land on an opponent who is safe, your own piece goes back to your base."
            )
        return _CANNOT_LAND

    def _what_landing_does(self, rules: Rulebook) -> Iterator[str]:
        if not (end := rules.captured_to):
            yield say(
                "If you land on an opponent's piece, you capture it, and it goes back to its base."
            )
            yield from _touching_down(rules)
        else:
            yield say("If you land on an opponent's piece, you capture it.")
            yield from _touching_down(rules)
            yield say(
                "When your piece is captured, put it back {on_square}.",
                on_square=on_the_way(rules.board, [end]),
            )
        behind = {*rules.board.routes[0].paths(0, end)[0]} if end else set()
        if not behind <= {*self.safe, *self._havens.positions(rules)}:
            yield say("If it had not got past there, it goes back to its base.")
        if can_pair(rules) and not any(isinstance(rule, Blocks) for rule in rules.rules):
            yield say("If you land on several of an opponent's pieces, you capture them all.")
        if rules.teams:
            yield say("Partners never capture each other.")

    def where_safe(self, rules: Rulebook) -> str:
        """The safe positions, as the rule sheet words them."""
        places = [where(rules, self._havens)] if self._havens else []
        if self.safe:
            places.append(say("on a square that is marked Safe"))
        return either(places)

    def marks(self, rules: Rulebook) -> dict[int, str]:
        return dict.fromkeys(self.safe, say("Safe"))


def _touching_down(rules: Rulebook) -> Iterator[str]:
    every = all_squares(rules)
    if any(each.lands_first and (any(each.every_lead()) or each.move_again) for each in every):
        yield say("That happens wherever you touch down: before a jump as well as after it.")
    elif any(each.via for each in every):
        yield say("In a run of jumps, that happens wherever you touch down.")


@lru_cache(maxsize=64)
def _protected(piece: str) -> IllegalMove:
    return IllegalMove("protected", say("{piece} would land on a protected opponent.", piece=piece))


class Swap(Capture):
    """An opponent on whom a piece lands goes to the square that it left, unless it is safe.

    Examples:
        >>> board = Board("a b c d e f", Route("a b c d e f"))
        >>> race = Race(RaceConfig(), board, Dice(6), [Swap()])
        >>> state = race.setup([(1,), (3,)])
        >>> race.apply(state, race.legal_moves(state, 2)[0]).positions
        ((3,), (1,))
    """

    def land(self, rules: Rulebook, state: RaceState, move: Move, landing: Landing) -> Landing:
        landing = super().land(rules, state, move, landing)
        return landing._replace(captured=(), swapped=landing.captured)

    def validate(self, rules: Rulebook, state: RaceState) -> None:
        """An opponent may be put on a square where others stand."""

    def _what_landing_does(self, rules: Rulebook) -> Iterator[str]:
        yield say("If you land on an opponent's piece, it goes to the square that yours came from.")
        yield say("If that is your base, or a square that it never uses, it goes to its base.")
        yield from _touching_down(rules)
        if rules.teams:
            yield say("Partners never change places.")


class Bump(Capture):
    """As `Capture`, but only once any question is answered and every house rule has acted."""

    acts_last = True

    def about(self, rules: Rulebook, move: Move) -> When:
        return When.MEETING

    def land(self, rules: Rulebook, state: RaceState, move: Move, landing: Landing) -> Landing:
        if landing.captured:  # A piece that comes on has captured, which settles the landing.
            return landing
        judged = super().land(rules, state, move, landing)
        return landing._replace(protected=judged.protected, sent_back=judged.sent_back)

    def follow(self, rules: Rulebook, outcome: Outcome) -> None:
        state, move = outcome.state, outcome.move
        if move.piece is None:
            return
        # It bumps wherever a house rule has taken it, but not where it has been sent back to.
        is_sent_back = rules.landing(state, move).sent_back
        end = move.end if is_sent_back else outcome.pieces(move.player)[move.piece]
        for at in (*move.stops, end):
            for victim in self.victims(rules, outcome, move, at):
                if victim not in outcome.captured:  # It may have been put on a later stop.
                    outcome.capture(*victim)

    def victims(
        self, rules: Rulebook, now: RaceState | Outcome, move: Move, at: int | None
    ) -> list[Piece]:
        """Who would be bumped from this position of the mover's."""
        state = now.state if isinstance(now, Outcome) else now
        if at in (*move.stops, move.end):
            landing = rules.landing(state, move, at)
            if landing.sent_back or landing.captured:
                return []
        friends = (state.player, *rules.partners(state, state.player))
        return [
            (owner, piece)
            for owner, piece in rules.pieces_on(now, state.player, at)
            if owner not in friends
            and not self._is_safe(rules, state, owner, now.pieces(owner)[piece])
        ]

    def validate(self, rules: Rulebook, state: RaceState) -> None:
        """Opponents share a square while a question waits, and after it is skipped."""

    def _what_landing_does(self, rules: Rulebook) -> Iterator[str]:
        yield from super()._what_landing_does(rules)
        if any(isinstance(rule, Rule) and rule.answers for rule in rules.rules):
            yield say("At a question, you capture only where your answer leaves you.")


@attrs.frozen
class SquareLimitUnderBump(SquareLimit):
    """Those who are about to be bumped make room. At a question that is not yet known."""

    bump: Bump = attrs.field(kw_only=True)

    def _making_room(self, rules: Rulebook, state: RaceState, move: Move, landing: Landing) -> int:
        is_asked = any(isinstance(leg, Asked) for leg in move.legs)
        bumped = [] if is_asked else self.bump.victims(rules, state, move, move.end)
        return super()._making_room(rules, state, move, landing) + len(bumped)


class Share(Rule):
    """Landing on an opponent does nothing, which the rule sheet should say."""

    topic = "together"

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        if not is_for_one(rules):
            yield say("Pieces can share a square.")


_TAKEN = IllegalMove("square_full", say("That square is taken."))


@attrs.frozen
class StayIfTaken(Rule):
    """No move may end on an opponent, but where there is `room` for all."""

    topic = "capturing"
    room: Places

    def about(self, rules: Rulebook, move: Move) -> When | bool:
        return move.end == 0 or When.MEETING

    def forbid(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        if move.end == move.start or self.room.has(rules, state, move.player, move.end):
            return None
        if move.end:
            return _TAKEN if rules.landing(state, move).rivals else None
        gone = (move.player, *rules.partners(state, move.player), *state.ranking, *state.resigned)
        rivals = (owner for owner in range(len(state.positions)) if owner not in gone)
        return _TAKEN if any(0 in state.pieces(rival) for rival in rivals) else None

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        yield say("You cannot make a move that would end on an opponent.")
        if self.room:
            yield say("But there is room for all {on_squares}.", on_squares=where(rules, self.room))
        if any(map(leads_off_the_board, all_squares(rules))):
            yield say(
                "You cannot make a move that would take you off the board while an opponent is "
                "waiting to come on."
            )


def leads_off_the_board(squares: SquareEffects) -> bool:
    ways_out = (end for exits in squares.exits.values() for end in exits.values())
    return 0 in (*(end for _, end in squares.every_lead()), *ways_out)
