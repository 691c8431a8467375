"""Refusing a game that could go on for ever."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from boardrace.core.dead_ends import gets_stuck, stranded_positions
from boardrace.core.die import Roll
from boardrace.core.errors import ConfigError
from boardrace.core.events import Asked
from boardrace.core.move import Move
from boardrace.engine.route import Route


def refuse(rules: Any) -> None:
    for seat in range(len(rules.board.routes)):
        if stranded := LonePiece(rules, seat).stranded():
            raise ConfigError(
                f"a piece at position {stranded[-1]} can never get home; change the dice, or the "
                "rules near there or at the finish"
            )
    if len(rules.dice.die) == 1 and any(gets_stuck(rules, rules.start(n)) for n in rules.players):
        raise ConfigError("pieces could capture or bar each other for ever; add a face to the die")


class LonePiece:
    """A piece of one seat, with the board to itself."""

    def __init__(self, rules: Any, seat: int) -> None:
        self._route: Route = rules.board.routes[seat]
        self._rules, self._lane = rules, rules._lone_lane(seat)
        dice = rules.dice
        self._faces = [
            (roll, count)
            for roll in dice.die
            for count in dict.fromkeys(dice.counts_of(roll) + dice.counts_of(roll, True))
        ]
        self._ends = cache(self._find_ends)

    def stranded(self) -> list[int]:
        """The positions that it can come to, and from which it can never get home."""
        if self._plainly_gets_home():
            return []
        rules, route, faces = self._rules, self._route, self._faces
        places = [0, *sorted(route.places - route.home - {0})]
        numbers = dict.fromkeys(route.home, len(places)) | {at: n for n, at in enumerate(places)}

        def fork_of(number: int, face: int) -> int:
            return -1 - number * len(faces) - face

        # Every step is given as a fork, with a way for each choice that the piece has.
        forks = {
            fork_of(number, face): [(numbers[end], False) for end in self._ends(at, roll, count)]
            for number, at in enumerate(places)
            for face, (roll, count) in enumerate(faces)
        }
        stranded = stranded_positions(
            len(places),
            fork_of,
            range(len(faces)),
            [face for face, (roll, _) in enumerate(faces) if roll in rules.dice.again],
            rules._turns.three_sixes,
            alone=rules.pieces == 1,
            also_from=[numbers[at] for at in self._unrolled_places()],
            forks=forks,
        )
        return [places[number] for number in stranded]

    def _plainly_gets_home(self) -> bool:
        """On most boards every position has a plain roll that leads on, and that is soon found."""
        route, dice = self._route, self._rules.dice
        plain = [face for face in self._faces if face[0] not in dice.again]
        way = (0, *route.paths(0, len(route.places))[0])
        hopeful = set(route.home)
        for at in (*reversed(way), *sorted(route.places - {*way}, reverse=True)):
            if at in hopeful or any(hopeful.intersection(self._ends(at, *face)) for face in plain):
                hopeful.add(at)
        return hopeful == route.places

    def _unrolled_places(self) -> set[int]:
        """Where it can stand, if it may begin on the board or be moved by a bonus."""
        rules, route = self._rules, self._route
        seen = {0, *route.paths(0, 1)[0]} if rules.pieces_out else {0}
        bonuses = [(self._faces[0][0], count) for rule in rules.rules for count in rule.adds_counts]
        waiting = list(seen) if bonuses else []
        while waiting:
            if (at := waiting.pop()) not in route.home:
                found = {end for face in (*self._faces, *bonuses) for end in self._ends(at, *face)}
                waiting += found - seen
                seen |= found
        return seen - route.home

    def _find_ends(self, at: int, roll: Roll, count: int) -> Sequence[int]:
        lane = self._lane
        moves = lane.moves(roll, (count,), 0, at, count)
        allowed = [move for move in moves if not move.against or lane.own(move)._say.judged]
        return [each.end or 0 for move in allowed for each in self._answered(move)] or [at]

    def _answered(self, move: Move) -> list[Move]:
        if not any(type(leg) is Asked for leg in move.legs):
            return [move]
        asking = self._rules._hooks.asking
        answers = (Move(0, answer, 0, move.end, move.end) for answer in asking[0].answers)
        return [self._lane.steered(answer, asking) for answer in answers]
