"""Refusing a game that could go on for ever."""

from typing import Any

from boardrace.core.dead_ends import gets_stuck, stranded_positions
from boardrace.core.errors import ConfigError
from boardrace.core.events import Asked
from boardrace.core.move import Move


def refuse(rules: Any) -> None:
    for seat in range(len(rules.board.routes)):
        if stranded := _stranded(rules, seat):
            raise ConfigError(
                f"a piece at position {stranded[-1]} can never get home; change the dice, or the "
                "rules near there or at the finish"
            )
    if len(rules.dice.die) == 1 and any(gets_stuck(rules, rules.start(n)) for n in rules.players):
        raise ConfigError("pieces could capture or bar each other for ever; add a face to the die")


def _stranded(rules: Any, seat: int) -> list[int]:
    route, dice = rules.board.routes[seat], rules.dice
    lane = rules._lone_lane(seat)
    places = [0, *sorted(route.places - route.home - {0})]
    numbers = dict.fromkeys(route.home, len(places)) | {at: n for n, at in enumerate(places)}
    faces = [
        (roll, count)
        for roll in dice.die
        for count in dice.counts_of(roll) + dice.counts_of(roll, True)
    ]
    faces = list(dict.fromkeys(faces))

    def ends(move: Move) -> list[int | None]:
        if not any(type(leg) is Asked for leg in move.legs):
            return [move.end]
        asking, waiting = rules._hooks.asking, move.end
        answers = (Move(0, answer, 0, waiting, waiting) for answer in asking[0].answers)
        return [lane.steered(answer, asking).end for answer in answers]

    # Every step is given as a fork, with a way for each choice that the piece has.
    forks = {}
    for number, at in enumerate(places):
        for face, (roll, count) in enumerate(faces):
            moves = map(lane.own, lane.moves(roll, (count,), 0, at, count))
            found = [
                end for move in moves if not move.against or move._say.judged for end in ends(move)
            ]
            forks[-1 - number * len(faces) - face] = [
                (numbers[end], False) for end in found or [at]
            ]
    stranded = stranded_positions(
        len(places),
        lambda number, face: -1 - number * len(faces) - face,
        range(len(faces)),
        [face for face, (roll, _) in enumerate(faces) if roll in dice.again],
        rules._turns.three_sixes,
        alone=rules.pieces == 1,
        forks=forks,
    )
    return [places[number] for number in stranded]
