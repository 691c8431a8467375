"""Which of a player's pieces the opponents could capture with their next roll.

The game is asked about two at a time, with the board to themselves, and each answer is kept. So a
third piece that stands in the way, or a duty to move another, is not seen.
"""

from functools import partial

import attrs

from boardrace.core.move import Move
from boardrace.engine.lazy_table import LazyTable
from boardrace.engine.route import Cell
from boardrace.engine.state import Hand, RaceState, pieces_of
from boardrace.race.bare import AnyRace
from boardrace.race.prospects import Prospects

Rolls = int
"""Some rolls of the die, with a bit for each."""


class Dangers:
    """For one seating. `rules._for_the_seating` keeps it."""

    def __init__(self, rules: AnyRace, state: RaceState) -> None:
        self._rules, self._routes = rules, rules.routes(state)
        self._start = rules.start(len(state.positions), seats=state.seats or None)
        self._to_go = rules._for_the_seating(Prospects, state).to_go
        players = range(len(state.positions))
        self._rivals = [
            [other for other in players if other not in (player, *rules.partners(state, player))]
            for player in players
        ]
        self._stakes = [LazyTable(partial(self._stakes_of, player)) for player in players]
        self._landings = [LazyTable(partial(self._landings_from, player)) for player in players]
        self._threats, self._chances = LazyTable(self._threats_to), LazyTable(self._chance_of)

    def to(self, state: RaceState, player: int) -> float:
        """The rolls that the player can expect to lose to captures before their next turn."""
        danger, stakes = 0.0, self._stakes[player][state.positions[player]]
        for rival in self._rivals[player] if stakes else ():
            if rival in state.ranking or rival in state.resigned:
                continue
            hand, used = pieces_of(state.positions[rival]), 0
            for loss, threats in stakes:  # With each roll, a rival takes the most that it can.
                rolls, from_each = used, threats[rival]
                for at in hand:
                    rolls |= from_each[at]
                if rolls != used:
                    danger += loss * self._chances[rolls - used]
                    used = rolls
        return danger

    def _stakes_of(self, player: int, hand: Hand) -> list[tuple[float, list[dict[int, Rolls]]]]:
        """For each stack on the board, dearest first: its worth, and each rival's threats to it."""
        pieces, to_go, stakes = pieces_of(hand), self._to_go[player], []
        for at in (at for at in dict.fromkeys(pieces) if at in self._routes[player].cells):
            loss = pieces.count(at) * (to_go[0] - to_go[at])
            stakes.append((max(loss, 0), self._threats[player, at, pieces.count(at)]))
        return sorted(stakes, key=lambda stake: -stake[0])

    def _threats_to(self, stack: tuple[int, int, int]) -> list[dict[int, Rolls]]:
        """By rival and position, the rolls that capture a player's stack: where, and how many."""
        rivals = range(len(self._routes))
        return [LazyTable(partial(self._rolls_that_capture, stack, rival)) for rival in rivals]

    def _rolls_that_capture(self, stack: tuple[int, int, int], rival: int, start: int) -> Rolls:
        (player, at, count), rolls = stack, 0
        if landings := self._landings[rival][start].get(self._routes[player].cells[at]):
            state = self._alone(rival, {rival: (start,), player: (at,) * count})
            for roll, move in landings:
                captures = (player, 0) in self._rules.captures(state, move)
                if captures and not self._rules.objection(state, move):
                    rolls |= roll
        return rolls

    def _landings_from(self, player: int, start: int) -> dict[Cell, list[tuple[Rolls, Move]]]:
        state, cells = self._alone(player, {player: (start,)}), self._routes[player].cells
        landings: dict[Cell, list[tuple[Rolls, Move]]] = {}
        die = self._rules.die(state)  # A rule may have changed it, and taken rolls away.
        for number, roll in enumerate(self._rules.dice.die):
            for move in self._rules.moves_of(state, roll, 0) if roll in die else ():
                for at in (at for at in {*move.stops, move.end or 0} if at in cells):
                    landings.setdefault(cells[at], []).append((1 << number, move))
        return landings

    def _alone(self, mover: int, on_the_board: dict[int, tuple[int, ...]]) -> RaceState:
        hands: list[Hand] = []
        for player, like in enumerate(self._start.positions):
            hand = (*on_the_board.get(player, ()), *[0] * self._rules.pieces)[: self._rules.pieces]
            hands.append(hand if isinstance(like, tuple) else hand[0])
        state: RaceState = attrs.evolve(self._start, positions=tuple(hands), player=mover)
        return state

    def _chance_of(self, rolls: Rolls) -> float:
        chances = enumerate(self._rules.dice.die.values())
        return float(sum(chance for number, chance in chances if rolls >> number & 1))
