"""What a count does that is too large to finish with."""

from collections.abc import Iterator
from typing import Literal

import attrs

from boardrace.core.events import Bounced, Walked
from boardrace.core.move import Move
from boardrace.engine.route import Route
from boardrace.engine.rule import Rule
from boardrace.engine.rulebook import Rulebook
from boardrace.languages.sentences import say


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

    def steer(self, rules: Rulebook, route: Route, move: Move) -> Move:
        if not move.against or move.against.reason != "overshoots":
            return move
        made = self.beyond(route, move, move.steps - len(move.path))
        return made.refused(None) if made else move

    def beyond(self, route: Route, move: Move, rest: int) -> Move | None:
        """A move that has walked to the finish with `rest` steps to spare. `None` if barred."""
        if self.does != "bounce":
            return move if self.does == "win" else None
        if not isinstance(walk := move.legs[-1], Walked | Bounced):
            return None
        came = (*walk.path[-2::-1], walk.start, *route.paths(walk.start, -rest)[0])
        back = tuple(filter(None, came))[:rest]
        return move.walking(back, Bounced) if len(back) == rest <= (self.most or rest) else None

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        yield {
            "stay": say("A piece needs the exact number to finish."),
            "win": say("You do not need the exact number."),
            "bounce": say(
                "If you roll too much, go up to the finish and count the rest backwards."
            ),
        }[self.does]
