"""What the third six in a row costs, besides itself."""

from collections.abc import Collection, Iterator, Mapping

import attrs

from boardrace.core.errors import SetupError
from boardrace.core.events import Restored
from boardrace.core.move import Move
from boardrace.engine.outcome import Outcome
from boardrace.engine.route import Route
from boardrace.engine.rule import Rule, When
from boardrace.engine.rulebook import Rulebook
from boardrace.engine.state import RaceState
from boardrace.languages.sentences import say, say_count


class Restart(Rule):
    """The third six takes every piece off the board that is not yet home."""

    topic, is_solitary = "sixes", True

    def about(self, rules: Rulebook, move: Move) -> bool:
        return move.forfeit

    def follow(self, rules: Rulebook, outcome: Outcome) -> None:
        if not outcome.move.forfeit:
            return
        home = rules.routes(outcome.state)[outcome.player].home
        for piece, at in enumerate(outcome.pieces(outcome.player)):
            if at not in home:
                outcome.send(outcome.player, piece, 0, Restored)

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        if not rules.dice.again:
            return
        yield say_count(
            "Take your piece off the board, and start again.",
            "Take your pieces that are not home off the board, and start again.",
            rules.pieces,
        )


@attrs.frozen(eq=False)
class LastToBase(Rule):
    """The third six sends back the piece that moved last.

    Attributes:
        sheltered: For each route, the positions from which it is not sent back.
    """

    name, topic, is_solitary = "_last_moved", "sixes", True
    sheltered: Mapping[Route, Collection[int]]

    def about(self, rules: Rulebook, move: Move) -> When:
        return When.ALWAYS if move.roll in rules.dice.again else When.REMEMBERING

    def follow(self, rules: Rulebook, outcome: Outcome) -> None:
        move, hand = outcome.move, outcome.pieces(outcome.player)
        last = move.forfeit and self.recall(outcome)
        if move.piece is not None:
            self.remember(outcome, move.piece + 1)
        elif (
            last and hand[last - 1] not in self.sheltered[rules.routes(outcome.state)[move.player]]
        ):
            outcome.send(outcome.player, last - 1, 0, Restored)

    def end_turn(self, rules: Rulebook, outcome: Outcome) -> None:
        self.remember(outcome, 0)

    def memory_seen(self, rules: Rulebook, state: RaceState, player: int) -> list[float]:
        return [float(self.recall(state, player) == piece + 1) for piece in range(rules.pieces)]

    def validate(self, rules: Rulebook, state: RaceState) -> None:
        if self.recall(state) not in range(rules.pieces + 1):
            raise SetupError("memory must give the number of the piece that moved last.")

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        if not rules.dice.again:
            return
        if all({*places} == route.home for route, places in self.sheltered.items()):
            yield say(
                "The piece that you moved last in this turn goes back to your base, unless it is "
                "home."
            )
        else:
            yield say(
                "The piece that you moved last in this turn goes back to your base, unless it has "
                "already left the track."
            )


class LeaderToBase(Rule):
    topic, is_solitary = "sixes", True

    def about(self, rules: Rulebook, move: Move) -> bool:
        return move.forfeit

    def follow(self, rules: Rulebook, outcome: Outcome) -> None:
        if not outcome.move.forfeit:
            return
        hand, route = outcome.pieces(outcome.player), rules.routes(outcome.state)[outcome.player]
        if out := [at for at in hand if at and route.home != {at}]:
            outcome.send(outcome.player, hand.index(min(out, key=route.steps_left)), 0, Restored)

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        if not rules.dice.again:
            return
        yield say("Your furthest piece that is not yet home goes back to your base.")
