"""The rules that this game's own keys stand for. Each key names its class in `config.py`."""

from collections.abc import Iterator
from typing import Any

from boardrace.core.move import Move
from boardrace.events import Restored
from boardrace.games import dice
from boardrace.games.common import die_from
from boardrace.languages.sentences import say, say_count
from boardrace.languages.text import any_of
from boardrace.race import Enter, Outcome, Overshoot, Rule, When


class EnterTheBoard(Enter):
    topic = "moving"

    def sentences(self, rules: Any) -> Iterator[str]:
        rolls = dice.possible(self.rolls, rules.config.rules.die)
        yield say("A token that is off the board must wait for {a_roll}.", a_roll=any_of(rolls))
        yield say("That roll puts it on square 1.")


class OvershootTheEnd(Overshoot):
    def sentences(self, rules: Any) -> Iterator[str]:
        if max(die_from(rules.config.rules.die)) == 1:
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

    def about(self, rules: Any, move: Move) -> bool:
        return False

    def follow(self, rules: Any, outcome: Outcome) -> None:
        for piece, at in enumerate(outcome.pieces(outcome.player)) if outcome.move.forfeit else ():
            if at != rules.config.board.squares:
                outcome.send(outcome.player, piece, 0, Restored)

    def sentences(self, rules: Any) -> Iterator[str]:
        if rules.dice.again:
            yield say_count(
                "Take your token off the board, and start again.",
                "Take your unfinished tokens off the board, and start again.",
                rules.pieces,
            )


class Bump(Rule):
    """Others' tokens on the square where the mover's comes to rest leave the board."""

    topic, acts_last = "moving", True

    def about(self, rules: Any, move: Move) -> When:
        return When.MEETING

    def follow(self, rules: Any, outcome: Outcome) -> None:
        if (piece := outcome.move.piece) is not None:
            rest = outcome.pieces(outcome.player)[piece]
            for victim in rules.pieces_on(outcome, outcome.player, rest):
                if victim[0] != outcome.player:
                    outcome.capture(*victim)

    def sentences(self, rules: Any) -> Iterator[str]:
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
        if rules.play_on or rules.pieces > 1:
            yield say("Tokens on the last square are safe.")
