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
        square = outcome.landed
        if square not in self.track.special or square is None:
            return
        special = self.track.special[square]
        if special.miss_turns and self.track.acts(square, outcome.move.roll):
            outcome.miss_turns(outcome.player, special.miss_turns)
        if special.roll_again and self.track.acts(square, outcome.move.roll):
            outcome.roll_again("square")
