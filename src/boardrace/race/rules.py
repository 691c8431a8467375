"""The rules that many games share."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import Any, Literal

import attrs

from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.events import Bounced, Entered
from boardrace.core.move import Move
from boardrace.engine.outcome import Outcome
from boardrace.engine.route import Cell, Route
from boardrace.engine.rule import Landing, Rule, When
from boardrace.engine.state import pieces_of
from boardrace.languages.sentences import say, say_count
from boardrace.languages.text import any_of, either, name_of, with_article


@attrs.frozen
class Enter(Rule):
    """A piece comes on only with one of these counts.

    Attributes:
        rolls: The counts that bring a piece on. If there are none, any does.
        walks: Whether it then walks by its count. Otherwise it stops on the first cell.

    Examples:
        >>> board = Board("a b c d e f", Route("a b c d e f"))
        >>> race = Race(RaceConfig(), board, Dice(6), [Enter([6])])
        >>> state = race.setup([(0,), (0,)])
        >>> race.apply(state, race.legal_moves(state, 6)[0]).positions
        ((1,), (0,))
    """

    topic = "coming on"
    rolls: tuple[int, ...] = attrs.field(converter=tuple[int, ...])
    walks: bool = False

    def steer(self, rules: Any, route: Route, move: Move) -> Move:
        if move.start != 0 or move.steps < 0:
            return move
        if not self.walks:
            first = move.path[0] if move.path else 1
            move = move.stopping_at(0).refused(None).then(Entered, first)
        if self.rolls and move.count not in self.rolls:
            return move.refused(_needs(rules.piece_name(move), self.rolls))
        return move

    def sentences(self, rules: Any) -> Iterator[str]:
        if self.rolls:
            yield say("To bring a piece on, you need {a_roll}.", a_roll=any_of(self.rolls))
        else:
            yield say("Any roll brings a piece on.")
        if self.walks:
            yield say("It comes on by moving that many squares.")
        else:
            yield say("It goes onto the first square, and no further in that move.")


@lru_cache(maxsize=256)
def _needs(piece: str, rolls: tuple[int, ...]) -> IllegalMove:
    sentence = say(
        "{piece} needs {a_roll} to come on.", piece=piece, a_roll=with_article(either(rolls))
    )
    return IllegalMove("needs_six", sentence, needs=rolls)


@attrs.frozen
class Overshoot(Rule):
    """What a count does that would take a piece past the finish.

    Attributes:
        does: `"stay"` bars the move, `"win"` stops at the finish, and `"bounce"` walks back by the
            rest.
        most: The furthest that a piece may bounce.

    Examples:
        >>> board = Board("a b c d e f", Route("a b c d e f"))
        >>> race = Race(RaceConfig(), board, Dice(6), [Overshoot("bounce")])
        >>> state = race.setup([(6,), (0,)])
        >>> race.apply(state, race.legal_moves(state, 3)[0]).positions
        ((5,), (0,))
    """

    topic = "winning"
    does: Literal["stay", "win", "bounce"] = attrs.field(
        validator=attrs.validators.in_(("stay", "win", "bounce"))
    )
    most: int | None = None

    def steer(self, rules: Any, route: Route, move: Move) -> Move:
        if not move.against or move.against.reason != "overshoots":
            return move
        made = self.beyond(route, move, move.steps - len(move.path))
        return made.refused(None) if made else move

    def beyond(self, route: Route, move: Move, rest: int) -> Move | None:
        """A move that has walked to the finish with `rest` steps to spare. `None` if barred."""
        if self.does != "bounce":
            return move if self.does == "win" else None
        walk: Any = move.legs[-1]
        came = (*walk.path[-2::-1], walk.start, *route.paths(walk.start, -rest)[0])
        back = tuple(filter(None, came))[:rest]
        return move.walking(back, Bounced) if len(back) == rest <= (self.most or rest) else None

    def sentences(self, rules: Any) -> Iterator[str]:
        yield {
            "stay": say("A piece needs the exact number to finish."),
            "win": say("You do not need the exact number."),
            "bounce": say(
                "If you roll too much, go up to the finish and count the rest backwards."
            ),
        }[self.does]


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

    topic, _is_local = "capturing", True
    safe: Collection[int] = attrs.field(default=(), converter=_frozen)
    on_safe: Literal["share", "barred", "sent_back"] = attrs.field(
        default="share", validator=attrs.validators.in_(("share", "barred", "sent_back"))
    )
    safe_cells: Collection[Cell] = attrs.field(default=(), kw_only=True, converter=_frozen)

    def about(self, rules: Any, move: Move) -> When | bool:
        return self.on_safe == "barred" and When.MEETING

    def land(self, rules: Any, state: Any, move: Move, landing: Landing) -> Landing:
        rivals = landing.rivals
        exposed = [rival for rival in rivals if not self._is_safe(rules, state, *rival)]
        protected = len(exposed) < len(rivals)
        if landing.sent_back or (protected and self.on_safe == "sent_back"):
            return Landing(rivals, protected=protected, sent_back=True)
        return Landing(rivals, tuple(exposed), protected)

    def _is_safe(self, rules: Any, state: Any, player: int, piece: int) -> bool:
        at = pieces_of(state.positions[player])[piece]
        return at in self.safe or (
            bool(self.safe_cells) and rules.routes(state)[player].cells[at] in self.safe_cells
        )

    def forbid(self, rules: Any, state: Any, move: Move) -> IllegalMove | None:
        if self.on_safe != "barred" or not rules.landing(state, move).protected:
            return None
        return _protected(rules.piece_name(move))

    def validate(self, rules: Any, state: Any) -> None:
        for player, hand in enumerate(map(pieces_of, state.positions)):
            for at in dict.fromkeys(hand):
                for other, piece in rules.landing(state, Move(player, None), at).rivals:
                    cell = rules.routes(state)[player].cells[at]
                    theirs = pieces_of(state.positions[other])[piece]
                    if cell not in self.safe_cells and not self.may_share(at, theirs):
                        raise SetupError(
                            f"{name_of(player)} and {name_of(other)} are both on track square "
                            f"{cell}. Opponents share only safe squares."
                        )

    def may_share(self, mine: int, theirs: int) -> bool:
        """Whether opponents can be found on one cell, which is these positions of theirs."""
        return mine in self.safe or theirs in self.safe

    def sentences(self, rules: Any) -> Iterator[str]:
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

    def where_safe(self, rules: Any) -> str:
        """The safe positions, as the rule sheet words them."""
        named = [rules.board.on(self.safe_cells)] if self.safe_cells else []
        return either([*named, *[say("on a square that is marked Safe")] * bool(self.safe)])

    def marks(self, rules: Any) -> dict[int, str]:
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

    topic, _is_local = "together", True
    most: int = attrs.field(validator=attrs.validators.ge(1))

    def about(self, rules: Any, move: Move) -> When | bool:
        return len(move.carries) >= self.most or When.MEETING

    def forbid(self, rules: Any, state: Any, move: Move) -> IllegalMove | None:
        movers = [(move.player, piece) for piece in (move.piece, *move.carries)]
        there = {*rules.pieces_on(state, move.player, move.end), *movers}
        route = rules.routes(state)[move.player]
        if len(there) <= self.most or move.end not in route.cells or route.home == {move.end}:
            return None
        landing = rules.landing(state, move)
        if landing.sent_back or len(there) - len(landing.captured) <= self.most:
            return None
        return _full(rules.piece_name(move))

    def validate(self, rules: Any, state: Any) -> None:
        for player, hand in enumerate(map(pieces_of, state.positions)):
            for at in hand:
                if len(rules.pieces_on(state, player, at)) > self.most:
                    raise SetupError(
                        f"{name_of(player)} is on {at}, which is over the square_limit."
                    )

    def sentences(self, rules: Any) -> Iterator[str]:
        yield say_count(
            "You cannot make a move that leaves more than one piece on a square.",
            "You cannot make a move that leaves more than {count} pieces on a square.",
            self.most,
        )


@attrs.frozen
class Reward(Rule):
    """A capture, or bringing a piece home, earns another roll or a count to play.

    Attributes:
        deed: What earns it.
        count: The steps that it earns. With 0, it earns another roll.

    Examples:
        >>> board = Board("a b", Route("a b"))
        >>> race = Race(RaceConfig(), board, Dice(3), [Reward("home")], pieces=2)
        >>> race.events(race.start(), race.legal_moves(race.start(), 3)[0])[-1]
        ExtraRoll(player=0, reason='home')
    """

    topic = "rewards"
    acts_last = True
    deed: Literal["capture", "home"] = attrs.field(
        validator=attrs.validators.in_(("capture", "home"))
    )
    count: int = 0

    @property
    def adds_counts(self) -> tuple[int, ...]:
        return (self.count,) if self.count else ()

    def about(self, rules: Any, move: Move) -> When | bool:
        if self.deed == "capture":
            return When.MEETING
        return any(move.end == route.finish for route in rules.board.routes)

    def follow(self, rules: Any, outcome: Outcome) -> None:
        player, piece = outcome.player, outcome.move.piece
        if self.deed == "capture":
            is_done = bool(outcome.captured)
        else:
            finish = rules.routes(outcome.state)[player].finish
            is_done = piece is not None and pieces_of(outcome.positions[player])[piece] == finish
        if is_done and self.count:
            outcome.add_count(self.count, self.deed)
        elif is_done:
            outcome.roll_again(self.deed)

    def sentences(self, rules: Any) -> Iterator[str]:
        if not self.count and self.deed == "capture":
            yield say("When you capture, you get another roll.")
        elif not self.count:
            yield say("When you bring a piece home, you get another roll.")
        elif self.deed == "capture":
            yield say_count(
                "When you capture, you get a bonus: move any one piece one square, if you can.",
                "When you capture, you get a bonus: move any one piece {count} squares, if you "
                "can.",
                self.count,
            )
        else:
            yield say_count(
                "When you bring a piece home, you get a bonus: move any one piece one square, if "
                "you can.",
                "When you bring a piece home, you get a bonus: move any one piece {count} "
                "squares, if you can.",
                self.count,
            )
