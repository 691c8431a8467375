"""The rules that the keys of Snakes and Ladders stand for."""

from collections.abc import Iterator

import attrs

from boardrace.core.events import Restored
from boardrace.engine.house_rule import HouseRule
from boardrace.engine.outcome import Outcome
from boardrace.games.snakes.config import SnakesConfig
from boardrace.games.snakes.track import Track


@attrs.frozen
class Bump(HouseRule):
    """Other tokens on the square where the mover comes to rest leave the board."""

    name = "_bump"
    last: int

    def follow(self, rules: object, outcome: Outcome) -> None:
        rest = outcome.positions[outcome.player]
        if outcome.move.piece is None or rest in (0, self.last):
            return
        for other, square in enumerate(outcome.positions):
            if square == rest and other != outcome.player:
                outcome.capture(other, 0)


@attrs.frozen
class Restart(HouseRule):
    """The third six takes the token off the board."""

    name = "_restart"

    def follow(self, rules: object, outcome: Outcome) -> None:
        if outcome.move.forfeit:
            outcome.send(outcome.player, 0, 0, Restored)


@attrs.frozen
class TurnEffects(HouseRule):
    """A special square can cost turns, or earn another roll."""

    name = "_turn_effects"
    track: Track

    def follow(self, rules: object, outcome: Outcome) -> None:
        square, answer = outcome.landed, outcome.move.roll
        if square is None:
            return
        if turns := self.track.turns_missed(square, answer):
            outcome.miss_turns(outcome.player, turns)
        if self.track.rolls_again(square, answer):
            outcome.roll_again("square")


def house_rules_of(config: SnakesConfig, track: Track) -> Iterator[HouseRule]:
    """In the order in which they are asked."""
    if config.rules.three_sixes == "restart":
        yield Restart()
    if any(entry.miss_turns or entry.roll_again for entry in config.board.special.values()):
        yield TurnEffects(track)

    yield from config.house_rules

    # This comes last, so that it applies wherever any other rule has left the token.
    if config.rules.bump:
        yield Bump(config.board.squares)
