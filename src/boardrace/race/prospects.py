"""How far each player has still to go, in rolls. The bots and `evaluate` judge by it."""

import math
from functools import partial

from boardrace.engine.lazy_table import LazyTable
from boardrace.engine.state import Hand, RaceState, pieces_of
from boardrace.race.bare import AnyRace

_SWEEPS = 60
_PARTS = 2**20
_MOST_WEIGHED = 2000
_SPREAD = 2.5  # It best foretold the winners among experts, over eight presets.


class Prospects:
    """For one seating. `rules._for_the_seating` keeps it.

    Attributes:
        to_go: By player and position, about how many rolls a piece needs.
    """

    def __init__(self, rules: AnyRace, state: RaceState) -> None:
        players, seats = range(len(state.positions)), state.seats or [0] * len(state.positions)
        by_seat = {seat: _rolls_to_go(rules, seat) for seat in {*seats}}
        self.to_go = [by_seat[seat] for seat in seats]
        self._of_hands = [LazyTable(partial(_rolls_for, to_go)) for to_go in self.to_go]
        self._sides = [(player, *rules.partners(state, player)) for player in players]
        self._pieces_to_win = rules.pieces_to_win

    def lead(self, state: RaceState, player: int) -> float:
        """How many rolls the player's side is ahead of the average opponent."""
        if state.winners:
            return math.inf if player in state.winners else -math.inf
        behind = list(map(dict.__getitem__, self._of_hands, state.positions))
        for owner, missed in enumerate(state.missed_turns if state.memory else ()):
            behind[owner] += missed
        side, ours = self._sides[player], 0.0
        for owner in side:
            ours += behind[owner]
        for owner in state.resigned:
            behind[owner] *= owner in side
        theirs, rivals = sum(behind) - ours, len(behind) - len({*side, *state.resigned})
        in_hand = (len(state.counts) or 1) if state.player == player else 0
        return theirs / (rivals or 1) * len(side) - ours + in_hand

    def chance(self, state: RaceState, player: int) -> float:
        """A rough one, that the player's side wins. A lead counts for more, the less is to go."""
        if state.winners or state.is_over:
            return float(player in state.winners)
        racing = (side for side in self._sides if not {*side} & {*state.resigned})
        needs = {frozenset(side): sum(self._need(state, each) for each in side) for side in racing}
        least, spread = min(needs.values()), _SPREAD * math.sqrt(max(min(needs.values()), 1))
        odds = {side: math.exp((least - need) / spread) for side, need in needs.items()}
        return odds.get(frozenset(self._sides[player]), 0.0) / sum(odds.values())

    def _need(self, state: RaceState, player: int) -> float:
        nearest = sorted(self.to_go[player][at] for at in state.pieces(player))
        in_hand = max(len(state.counts), 0.5) if state.player == player else 0
        return sum(nearest[: self._pieces_to_win]) + state.missed_turns[player] - in_hand


def _rolls_for(to_go: dict[int, float], hand: Hand) -> float:
    return sum(map(to_go.__getitem__, pieces_of(hand)))


def _rolls_to_go(rules: AnyRace, seat: int) -> dict[int, float]:
    """About how many rolls a piece needs from each position, with the board to itself."""
    route, dice = rules.board.routes[seat], rules.dice
    counts = [
        (roll, n, float(chance)) for roll, chance in dice.die.items() for n in dice.counts_of(roll)
    ]
    stride = sum(abs(count) * chance for _, count, chance in counts)
    to_go = {at: 0 if at in route.home else abs(route.finish - at) / stride for at in route.places}
    # A large board keeps that first guess.
    places = sorted(route.places - route.home, reverse=True) if len(to_go) <= _MOST_WEIGHED else []
    ends = {
        at: [
            ([m.end or 0 for m in rules.lone_moves(at, roll, count, seat) if not m.against], chance)
            for roll, count, chance in counts
        ]
        for at in places
    }
    # With other pieces to play it, a roll that this one cannot use is not wholly lost.
    wasted = 1 / rules.pieces
    for _ in range(_SWEEPS):
        for at, steps in ends.items():
            moving = [
                (1 + min(map(to_go.__getitem__, each)), chance) for each, chance in steps if each
            ]
            if share := sum(chance for _, chance in moving):
                waiting = wasted * (sum(chance for _, chance in steps) - share)
                to_go[at] = (sum(rolls * chance for rolls, chance in moving) + waiting) / share
    # Sums of these are exact in any order, so every Python and the kernel break a tie alike.
    return {at: round(rolls * _PARTS) / _PARTS for at, rolls in to_go.items()}
