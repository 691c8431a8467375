"""A Ludo rule that forbids a move, as a package that others can install."""

import attrs

from boardrace import IllegalMove, Move
from boardrace.games.ludo import Ludo
from boardrace.race import HouseRule, RaceState, When


@attrs.frozen
class Mercy(HouseRule[Ludo]):
    """A player's last piece on the track cannot be captured."""

    name = "mercy"
    games = ("ludo",)

    spare_last: int = attrs.field(default=1, validator=attrs.validators.ge(1))

    def about(self, rules: Ludo, move: Move) -> When | bool:
        return When.MEETING  # Only for speed: other moves need not be looked at.

    def forbid(self, rules: Ludo, state: RaceState, move: Move) -> IllegalMove | None:
        captures = rules.captures(state, move)
        for player, _ in captures:
            seat, hand = state.seats[player], state.pieces(player)
            on_track = sum(rules.config.board.track_square(seat, at) is not None for at in hand)
            if on_track - sum(owner == player for owner, _ in captures) < self.spare_last:
                return IllegalMove("mercy", "A player's last piece on the track is spared.")
        return None
