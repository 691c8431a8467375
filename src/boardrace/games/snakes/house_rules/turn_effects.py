import attrs

from boardrace.engine.house_rule import HouseRule
from boardrace.engine.outcome import Outcome
from boardrace.games.snakes.track import Track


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
