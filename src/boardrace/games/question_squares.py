"""Which squares draw from a bank of questions, where a config does not say."""

import copy
from collections import defaultdict
from collections.abc import Iterator, Sequence

import attrs

from boardrace.config.bank import KEY, Card
from boardrace.config.cells import Cell
from boardrace.config.special import MOST_SPECIAL, SpecialSquare, effects_of
from boardrace.config.special_spelling import flag_in
from boardrace.core.errors import ConfigError, Problem
from boardrace.games.course import Course
from boardrace.games.keys import Rules
from boardrace.race import Route

_ONE_IN = 4
_REWARD = 2
_PLAIN = SpecialSquare()


def with_question_squares(course: Course, keys: Rules, bank: Sequence[Card]) -> Course:
    """The course as it is played. Saves depend on the squares that this picks."""
    if not bank:
        for name in (name for name, square in course.special.items() if square.question is True):
            fix = f"add {KEY}, or give this square the words of its own question"
            raise ConfigError([Problem(f"board.special.{name}", f"there is no bank; {fix}")])
        return course
    course = copy.copy(course)
    course.special = {name: _as_meant(square) for name, square in course.special.items()}
    if not any(square.question is True for square in course.special.values()):
        course.special |= _on_the_jumps(course) or _spread_out(course, keys)
    if len(course.special) > MOST_SPECIAL:
        fault = f"more than {MOST_SPECIAL:,} squares would be special"
    elif not any(square.question is True for square in course.special.values()):
        fault = "no square is free to ask them"
    else:
        return course
    raise ConfigError([Problem(KEY, f"{fault}; mark those that should with question = true")])


def _as_meant(square: SpecialSquare) -> SpecialSquare:
    """A sheet has only text, so beside a bank an `x` or a `TRUE` under Question is a tick."""
    if not isinstance(square.question, str) or square.answer:
        return square
    is_ticked = True if square.question == "?" else flag_in(square.question)
    return square if is_ticked is None else attrs.evolve(square, question=is_ticked)


def _on_the_jumps(course: Course) -> dict[Cell, SpecialSquare]:
    squares = ((at, course.special.get(at, _PLAIN)) for at in (*course.ladders, *course.snakes))
    return {
        at: attrs.evolve(square, question=True) for at, square in squares if not square.question
    }


def _spread_out(course: Course, keys: Rules) -> dict[Cell, SpecialSquare]:
    """About one square in four. A square that cannot ask leaves its turn to a later one."""
    kinds = list(_alike_for_every_seat(course))
    room = max(1, MOST_SPECIAL - len(course.special))
    gap = max(_ONE_IN, -(-sum(map(len, kinds)) // room))
    closed = {route: _closed_to(course, keys, route) for route in course.routes}
    asking: dict[Cell, SpecialSquare] = {}
    picked = 0
    # On a small board, the first squares may be the only ones that are free.
    for count, names in [*enumerate(kinds, 2), *((gap, names) for names in kinds[:gap])]:
        if count // gap > picked and all(_can_ask(course, name, closed) for name in names):
            picked += 1
            for name in names:
                square = course.special.get(name, _PLAIN)
                asking[name] = attrs.evolve(square, question=True, move=_REWARD)
                for route, at in course.passing(name):  # No two of them stand side by side.
                    closed[route].add(route.after(at, 1) or 0)
    return asking


def _alike_for_every_seat(course: Course) -> Iterator[list[Cell]]:
    """The squares in the order of the race. Those that match on different routes come together."""
    kinds: dict[tuple[int, ...], list[Cell]] = defaultdict(list)
    for name in course.names():
        kinds[tuple(sorted(at for _, at in course.passing(name) if at > 0))].append(name)
    return (kinds[positions] for positions in sorted(kinds) if positions)


def _closed_to(course: Course, keys: Rules, route: Route) -> set[int]:
    """The positions that a question neither stands on, nor leads to or past."""
    closed = {*route.home, *course.stars}
    for name, square in course.special.items():
        if square.must_stop or square.exits:
            closed.update(course.positions(route, name))
    if keys.capture_before_home:  # The first square past the turn shuts the way to the others.
        closed.add(route.after(course.lap(route)[0], 1) or 0)
    return closed


def _can_ask(course: Course, name: Cell, closed: dict[Route, set[int]]) -> bool:
    square = course.special.get(name, _PLAIN)
    is_taken = name in course.safe or name in course.ladders or name in course.snakes
    if is_taken or attrs.evolve(square, colour=None, label=None, icon=None, data=None) != _PLAIN:
        return False
    for route, at in course.passing(name):
        way, *other_ways = route.paths(at, _REWARD)
        if other_ways or len(way) < _REWARD or not closed[route].isdisjoint((at, *way)):
            return False
        # A reward must not put a piece in a trap, or on a square that it could take for a prize.
        if at == course.first or effects_of(course.special_at(route, way[-1]) or _PLAIN):
            return False
    return True
