"""What can be wrong with a special square, on any board."""

from collections.abc import Iterator

from boardrace.config.cells import HOME, NEXT, START, Cell
from boardrace.config.report import Conflict
from boardrace.config.special import SpecialSquare, after_answers, effects_of, is_trap, leads_on
from boardrace.core.errors import Problem
from boardrace.core.question import RIGHT
from boardrace.games.course import Course
from boardrace.race import Route


def square_problems(course: Course) -> Iterator[Problem]:
    for name, square in course.special.items():
        if fault := _fault(course, name, square) or _fault_of_answers(course, name, square):
            yield Conflict(f"board.special.{name}", fault, *course.size_keys)


def ends_of(square: SpecialSquare) -> list[tuple[str, Cell]]:
    """Each square that this one names, with the key that names it."""
    ends = [*(("via", end) for end in square.via), *(("exits", e) for e in square.exits.values())]
    return ends if square.go_to is None else [("go_to", square.go_to), *ends]


def _fault(course: Course, name: Cell, square: SpecialSquare) -> str | None:
    if absent := course.absent([name]):
        return absent
    effects = effects_of(square)
    if (leads_on(square) or is_trap(square)) and (kind := _jump_from(course, name)):
        return f"a {kind} starts on {name}, so it cannot have {effects[0]} too"
    if course.routes[1:] and square.seats and square.seats[-1] > len(course.routes):
        return f"seats has {square.seats[-1]}, but there are only {len(course.routes)}"
    if 0 in square.exits:
        return "exits has 0, but a 0 moves nothing"
    for route, at in course.passing(name, square.seats):
        if at in route.home and (effects or square.question):
            last = "the last square" if route.home == {at} and name != HOME else "home"
            return f"{name} is {last}, which can have no effect and no question"
        if at in course.stars and (leads_on(square) or is_trap(square) or square.question):
            return f"stars has {name}, so it cannot have {[*effects, 'a question'][0]} too"
        if fault := _fault_of_move(route, at, square) or _fault_of_ends(course, route, at, square):
            return fault
    if square.question and square.go_to and _leads_both_ways(course, name, square):
        return (
            f"{square.go_to} is ahead for some pieces and behind for others, so no one answer "
            "leads there; use move, or remove the question"
        )
    return None


def _fault_of_answers(course: Course, name: Cell, square: SpecialSquare) -> str | None:
    for answer, effect in after_answers(square).items():
        if (kind := _jump_from(course, name)) == ("ladder" if answer == RIGHT else "snake"):
            return f"a {answer} answer takes the {kind} on {name}, so it cannot have if_{answer}"
        for route, at in course.passing(name, square.seats):
            if fault := _fault_of_move(route, at, effect) or _fault_of_ends(
                course, route, at, effect
            ):
                return f"if_{answer}: {fault}"
    return None


def _jump_from(course: Course, name: Cell) -> str | None:
    return "ladder" if name in course.ladders else "snake" if name in course.snakes else None


def _fault_of_move(route: Route, at: int, square: SpecialSquare) -> str | None:
    if square.move is None:
        return None
    if (end := route.after(at, square.move)) == at:
        return "move leaves the piece where it is; remove it"
    return f"move = {square.move} must not lead past either end of a route" if end is None else None


def _fault_of_ends(course: Course, route: Route, at: int, square: SpecialSquare) -> str | None:
    for key, name in ends_of(square):
        end = course.leads_to(route, at, name)
        if end == at or (end and route.cells.get(end) == route.cells[at]):
            return f"{key} leaves the piece where it is; remove it"
        if end is None:
            return f"{key} leads to {name}, but {_why_not(course, route, name)}"
        if key == "via" and (end == 0 or end in route.home):
            return f"via has {name}, but a piece that gets there goes no further"
    return None


def _why_not(course: Course, route: Route, name: Cell) -> str:
    absent = name not in (0, HOME, NEXT, START) and course.absent([name])
    return absent or f"route {course.routes.index(route) + 1} passes here and never comes to {name}"


def _leads_both_ways(course: Course, name: Cell, square: SpecialSquare) -> bool:
    ways = {
        route.is_forward(at, course.leads_to(route, at, square.go_to or 0) or 0)
        for route, at in course.passing(name, square.seats)
        if at > 0
    }
    return len(ways) > 1
