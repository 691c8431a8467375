"""How a piece comes on."""

from collections.abc import Iterator
from functools import lru_cache

import attrs

from boardrace.core.errors import IllegalMove
from boardrace.core.events import Entered
from boardrace.core.move import Move
from boardrace.engine.route import Route
from boardrace.engine.rule import Rule
from boardrace.engine.rulebook import Rulebook
from boardrace.languages.sentences import say
from boardrace.languages.text import any_of, either, with_article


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

    def steer(self, rules: Rulebook, route: Route, move: Move) -> Move:
        if move.start != 0 or move.steps < 0:
            return move
        if not self.walks:
            first = move.path[0] if move.path else 1
            move = move.stopping_at(0).refused(None).then(Entered, first)
        if self.rolls and move.count not in self.rolls:
            return move.refused(_needs(rules.piece_name(move), self.rolls))
        return move

    def sentences(self, rules: Rulebook) -> Iterator[str]:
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
