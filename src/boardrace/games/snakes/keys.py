"""The rules that this game's own keys stand for. `rules.py` says which key makes which."""

from collections.abc import Iterator

import attrs

from boardrace.core.die import total
from boardrace.core.move import Move
from boardrace.events import Restored
from boardrace.languages.sentences import say, say_count
from boardrace.languages.text import any_of
from boardrace.race import Enter, Outcome, Overshoot, Rule, Rulebook, When


class EnterTheBoard(Enter):
    topic = "moving"

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        rolls = sorted({*self.rolls} & {*map(total, rules.dice.die)})
        yield say("A token that is off the board must wait for {a_roll}.", a_roll=any_of(rolls))
        yield say("That roll puts it on square 1.")


class OvershootTheEnd(Overshoot):
    def sentences(self, rules: Rulebook) -> Iterator[str]:
        if max(map(total, rules.dice.die)) == 1:
            return
        if self.does == "win":
            yield say("You do not need the exact number.")
            return
        yield say("You must land on it exactly.")
        if self.does == "stay":
            yield say("If you roll too much, stay where you are.")
        else:
            yield say("If you roll too much, go up to it and count the rest backwards.")
            yield say("The square where you stop counts as usual.")


class Restart(Rule):
    """The third six takes every token off the board that is not yet on the last square."""

    topic, is_solitary = "sixes", True

    def about(self, rules: Rulebook, move: Move) -> bool:
        return move.forfeit

    def follow(self, rules: Rulebook, outcome: Outcome) -> None:
        if not outcome.move.forfeit:
            return
        last_square = rules.routes(outcome.state)[outcome.player].finish
        for piece, at in enumerate(outcome.pieces(outcome.player)):
            if at != last_square:
                outcome.send(outcome.player, piece, 0, Restored)

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        if rules.dice.again:
            yield say_count(
                "Take your token off the board, and start again.",
                "Take your unfinished tokens off the board, and start again.",
                rules.pieces,
            )


@attrs.frozen
class Bump(Rule):
    """Others' tokens on the square where the mover's comes to rest leave the board."""

    topic, acts_last = "moving", True
    play_on: bool

    def about(self, rules: Rulebook, move: Move) -> When:
        return When.MEETING

    def follow(self, rules: Rulebook, outcome: Outcome) -> None:
        if (piece := outcome.move.piece) is not None:
            rest = outcome.pieces(outcome.player)[piece]
            for victim in rules.pieces_on(outcome, outcome.player, rest):
                if victim[0] != outcome.player:
                    outcome.capture(*victim)

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        if rules.pieces == 1:
            yield say(
                "If your token comes to rest on other tokens, they go off the board and start "
                "again."
            )
        else:
            yield say(
                "If your token comes to rest on other players' tokens, they go off the board and "
                "start again."
            )
        if self.play_on or rules.pieces > 1:
            yield say("Tokens on the last square are safe.")
