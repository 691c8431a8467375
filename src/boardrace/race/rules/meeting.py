"""What happens where pieces meet: captures, and squares that are full."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import Any, Literal

import attrs

from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.move import NO_ROLL, Move
from boardrace.engine.route import Cell
from boardrace.engine.rule import Rule, When
from boardrace.engine.rulebook import Landing, Rulebook
from boardrace.engine.state import RaceState, pieces_of
from boardrace.languages.sentences import say, say_count
from boardrace.languages.text import either, name_of


def _frozen(places: Iterable[Any]) -> frozenset[Any]:
    return frozenset(places)


@attrs.frozen
class Capture(Rule):
    """Landing on an opponent sends that piece back to 0, unless it is safe.

    Attributes:
        safe: The positions on its own route at which a piece is safe.
        safe_cells: The cells on which any piece is safe.
        on_safe: What landing on a safe opponent does: both `"share"` the cell, the move is
            `"barred"`, or the piece that landed is `"sent_back"`.

    Examples:
        >>> board = Board("a b c d e f", Route("a b c d e f"))
        >>> race = Race(RaceConfig(), board, Dice(6), [Capture(safe=[4])])
        >>> state = race.setup([(1,), (3,)])
        >>> race.apply(state, race.legal_moves(state, 2)[0]).positions
        ((3,), (0,))
    """

    topic = "capturing"
    _goes_by_landing = True  # So the engine may keep its verdicts.
    safe: Collection[int] = attrs.field(default=(), converter=_frozen)
    on_safe: Literal["share", "barred", "sent_back"] = attrs.field(
        default="share", validator=attrs.validators.in_(("share", "barred", "sent_back"))
    )
    safe_cells: Collection[Cell] = attrs.field(default=(), kw_only=True, converter=_frozen)

    def about(self, rules: Rulebook, move: Move) -> When | bool:
        return self.on_safe == "barred" and When.MEETING

    def land(self, rules: Rulebook, state: RaceState, move: Move, landing: Landing) -> Landing:
        rivals = landing.rivals
        exposed = [rival for rival in rivals if not self._is_safe(rules, state, *rival)]
        protected = len(exposed) < len(rivals)
        if landing.sent_back or (protected and self.on_safe == "sent_back"):
            return Landing(rivals, protected=protected, sent_back=True)
        return Landing(rivals, captured=tuple(exposed), protected=protected)

    def _is_safe(self, rules: Rulebook, state: RaceState, player: int, piece: int) -> bool:
        at = state.pieces(player)[piece]
        return at in self.safe or (
            bool(self.safe_cells) and rules.routes(state)[player].cells[at] in self.safe_cells
        )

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
                    if cell not in self.safe_cells and not self.may_share(at, theirs):
                        raise SetupError(
                            f"{name_of(player)} and {name_of(other)} are both on track square "
                            f"{cell}. Opponents share only safe squares."
                        )

    def may_share(self, mine: int, theirs: int) -> bool:
        """Whether opponents can be found on one cell, which is these positions of theirs."""
        return mine in self.safe or theirs in self.safe

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        yield say(
            "If you land on an opponent's piece, you capture it, and it goes back to its base."
        )
        if rules.teams:
            yield say("Partners never capture each other.")
        if self.safe or self.safe_cells:
            yield say(
                "A piece is safe from capture {on_squares}.", on_squares=self.where_safe(rules)
            )
            no_room = any(isinstance(rule, SquareLimit) and rule.most == 1 for rule in rules.rules)
            yield {
                "share": say("If you land on an opponent who is safe, you share the square."),
                "barred": say("You cannot land on an opponent who is safe."),
                "sent_back": say(
                    "If you land on an opponent who is safe, your own piece goes back to your base."
                ),
            }["barred" if no_room and self.on_safe == "share" else self.on_safe]

    def where_safe(self, rules: Rulebook) -> str:
        """The safe positions, as the rule sheet words them."""
        places = [rules.board.on(self.safe_cells)] if self.safe_cells else []
        if self.safe:
            places.append(say("on a square that is marked Safe"))
        return either(places)

    def marks(self, rules: Rulebook) -> dict[int, str]:
        return dict.fromkeys(self.safe, say("Safe"))


@lru_cache(maxsize=64)
def _protected(piece: str) -> IllegalMove:
    return IllegalMove("protected", say("{piece} would land on a protected opponent.", piece=piece))


@lru_cache(maxsize=64)
def _full(piece: str) -> IllegalMove:
    return IllegalMove(
        "square_full", say("{piece} would land on a square that is full.", piece=piece)
    )


@attrs.frozen
class SquareLimit(Rule):
    """A cell holds at most this many pieces, of any colours, once any capture is made.

    Attributes:
        most: How many pieces.

    Examples:
        >>> race = Race(RaceConfig(), Board("a b c", Route("a b c")), Dice(3), [SquareLimit(1)])
        >>> race.why_not(race.setup([(0,), (2,)]), 2).reason
        'square_full'
    """

    topic = "together"
    _goes_by_landing = True  # So the engine may keep its verdicts.
    most: int = attrs.field(validator=attrs.validators.ge(1))

    def about(self, rules: Rulebook, move: Move) -> When | bool:
        return len(move.carries) >= self.most or When.MEETING

    def forbid(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        movers = [(move.player, piece) for piece in (move.piece, *move.carries)]
        there = {*rules.pieces_on(state, move.player, move.end), *movers}
        route = rules.routes(state)[move.player]
        if len(there) <= self.most or move.end not in route.cells or route.home == {move.end}:
            return None
        landing = rules.landing(state, move)
        if landing.sent_back or len(there) - len(landing.captured) <= self.most:
            return None
        return _full(rules.piece_name(move))

    def validate(self, rules: Rulebook, state: RaceState) -> None:
        for player, hand in enumerate(map(pieces_of, state.positions)):
            for at in hand:
                if len(rules.pieces_on(state, player, at)) > self.most:
                    raise SetupError(
                        f"{name_of(player)} is on {at}, which is over the square_limit."
                    )

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        yield say_count(
            "You cannot make a move that leaves more than one piece on a square.",
            "You cannot make a move that leaves more than {count} pieces on a square.",
            self.most,
        )
