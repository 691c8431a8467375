"""What it takes to bring a piece home."""

from collections.abc import Iterator, Mapping
from typing import Literal

import attrs

from boardrace.core.events import Bounced, Walked
from boardrace.core.move import Move
from boardrace.engine.outcome import Outcome
from boardrace.engine.route import Route
from boardrace.engine.rule import Rule, When
from boardrace.engine.rulebook import Rulebook
from boardrace.engine.state import RaceState
from boardrace.languages.sentences import say, say_count
from boardrace.languages.text import any_of
from boardrace.race.rules.places import on_the_way
from boardrace.race.rules.square_effects import all_squares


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
        if longest_count(rules) == 1 or _exits_lead_home(rules):
            return
        if len(rules.board.routes[0].home) > 1 and self.does == "stay":
            yield say("A piece cannot go past the last square.")
            return
        yield {
            "stay": say("A piece needs the exact number to finish."),
            "win": say("You do not need the exact number."),
            "bounce": say(
                "If you roll too much, go up to the finish and count the rest backwards."
            ),
        }[self.does]
        if self.does == "bounce" and self.most and self.most < longest_count(rules) - 1:
            yield say_count(
                "A piece cannot move if it would have to count back more than one square.",
                "A piece cannot move if it would have to count back more than {count} squares.",
                self.most,
            )


def _exits_lead_home(rules: Rulebook) -> bool:
    """Whether every square within a roll of the finish has rolls of its own, so none overshoots."""
    for route in rules.board.routes:
        ours = (each for each in all_squares(rules) if route in each.routes_on(rules.board))
        exits = {at for each in ours if each.player is None for at in each.exits}
        if not exits.issuperset(route.paths(route.finish, -longest_count(rules))[0]):
            return False
    return True


def longest_count(rules: Rulebook) -> int:
    """The most steps that one move can have."""
    dice = rules.dice
    thrown = (max(dice.counts_of(roll, all_out)) for roll in dice.die for all_out in (False, True))
    earned = (count for rule in rules.rules if isinstance(rule, Rule) for count in rule.adds_counts)
    return max(0, *thrown, *earned)


@attrs.frozen
class FinishRolls(Rule):
    """These counts take a piece home from one step away, though they are too large."""

    topic = "winning"
    rolls: tuple[int, ...]

    def steer(self, rules: Rulebook, route: Route, move: Move) -> Move:
        is_last_step = move.path[:1] == (route.finish,) and move.count in self.rolls
        if not is_last_step or (move.against and move.against.reason != "overshoots"):
            return move
        return move.stopping_at(route.finish).refused(None)

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        yield say("But with one step to go, {a_roll} will do.", a_roll=any_of(self.rolls))


@attrs.frozen(eq=False)
class CaptureBeforeHome(Rule):
    """Until a player has captured, their pieces go round again.

    Attributes:
        laps: For each seat's route, the one for going round again.
        turn: The last position of a lap, for the rule sheet. `None` if a private way marks it.
    """

    name, topic, acts_last, follows_questions = "_has_captured", "route", True, True
    laps: Mapping[Route, Route]
    turn: int | None = None

    def about(self, rules: Rulebook, move: Move) -> When:
        return When.MEETING

    def reroute(self, rules: Rulebook, state: RaceState, player: int) -> Route | None:
        return None if self.recall(state, player) else self.laps[rules.routes(state)[player]]

    def follow(self, rules: Rulebook, outcome: Outcome) -> None:
        if outcome.captured:
            self.remember(outcome, 1)

    def memory_seen(self, rules: Rulebook, state: RaceState, player: int) -> list[float]:
        return [float(bool(self.recall(state, player)))]

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        if self.turn:
            yield say(
                "Until you have captured a piece, a lap ends {on_square}, and you go round again.",
                on_square=on_the_way(rules.board, [self.turn]),
            )
        else:
            yield say("But you cannot turn in until you have captured a piece.")
            yield say("Until then, go round again.")
