"""The keys that cannot go together, in any game. One that merely has nothing to do is no clash."""

from collections import Counter
from collections.abc import Iterator
from typing import TypeAlias

from boardrace.config.cells import NEXT
from boardrace.config.report import Conflict
from boardrace.config.special import after_answers, leads_on
from boardrace.core.errors import Problem
from boardrace.games import throws
from boardrace.games.course import Course
from boardrace.games.keys import Rules
from boardrace.games.square_problems import ends_of

MOST_CHAINED = 60

Clash: TypeAlias = tuple[str, ...]
"""The key at fault, what to say, and any other keys that it rests on."""


def clashes(course: Course, keys: Rules) -> Iterator[Problem]:
    for check in (_of_rules, _of_seats, _of_the_start, _of_squares, _of_laps, _of_home_squares):
        for key, message, *others in check(course, keys):
            rests_on = map(_dotted, others)
            yield Conflict(_dotted(key), message, "board.pieces", *course.size_keys, *rests_on)


def _dotted(key: str) -> str:
    return key if "." in key else f"rules.{key}"


def needs(key: str, setting: str, other: str, value: str) -> Clash:
    return key, f"{setting} needs {other.rpartition('.')[2]} = {value}", other


def excludes(key: str, setting: str, other: str) -> Clash:
    return key, f"{setting} cannot go with {other.rpartition('.')[2]}; remove one of them", other


def captures(keys: Rules) -> bool:
    """Whether the keys ever let a piece be captured."""
    return keys.landing in ("capture", "bump") or keys.entry_capture != "normal"


def _of_rules(course: Course, keys: Rules) -> Iterator[Clash]:
    for key in ("entry_by_sum", "doubles_use_bottoms"):
        if getattr(keys, key) and not keys.split_dice:
            yield needs(key, key, "split_dice", "true")
    for key in ("six_counts_when_all_out", "opening_rolls"):
        if keys.split_dice and getattr(keys, key):
            yield excludes("split_dice", "split_dice", key)
    if keys.entry_capture == "when_full" and not keys.square_limit:
        yield needs("entry_capture", 'entry_capture = "when_full"', "square_limit", "2")
    if keys.move_together and not keys.blocks_move_together:
        yield excludes("move_together", "move_together", "blocks_move_together = false")
    if keys.pieces_to_win and keys.pieces_to_win > course.pieces:
        message = f"pieces_to_win is {keys.pieces_to_win}, but pieces is only {course.pieces}"
        yield "pieces_to_win", message


def _of_seats(course: Course, keys: Rules) -> Iterator[Clash]:
    players, routes = course.players(keys), course.routes
    if routes[1:] and players and players[-1] > len(routes):
        yield "players", f"{players[-1]} cannot play on {len(routes)} routes; give each a route"
    elif keys.teams and not any(count > 2 and count % 2 == 0 for count in players):
        most = (
            f"players goes up to {players[-1]}"
            if keys.players
            else f"there are {len(routes)} seats"
        )
        yield "teams", f"teams need an even number of players, four or more, and {most}", "players"


def _of_the_start(course: Course, keys: Rules) -> Iterator[Clash]:
    if not course.players(keys):
        return
    key = "start_on" if keys.start_on else "board.pieces_out"
    hands, seats = course.start_on(keys), course.seats(keys)
    if len(hands) not in (1, seats):
        yield key, f"it needs one list for all, or one for each of the {seats} seats", "players"
        return
    if (most := max(map(len, hands))) > course.pieces:
        yield key, f"start_on places {most} pieces, but pieces is only {course.pieces}"
    crowds = Counter[object]()
    for seat in range(seats):
        route, hand = course.routes[seat % len(course.routes)], hands[seat % len(hands)]
        for name, positions in ((key, hand), ("captured_to", [keys.captured_to])):
            for at in (
                at for at in positions if at and (at not in route.cells or at in route.home)
            ):
                yield name, f"{at} must be a position on the route, short of home"
                return
        crowds.update(route.cells[at] for at in hand if at and at != keys.captured_to)
    if keys.square_limit and (most := max(crowds.values(), default=0)) > keys.square_limit:
        name = key.rpartition(".")[2]
        message = f"{name} puts {most} pieces on a square, but square_limit is {keys.square_limit}"
        yield key, message, "square_limit"


def _of_squares(course: Course, keys: Rules) -> Iterator[Clash]:
    for name in keys.opening_rolls.values():
        if not all(course.opening(route, name) for route in course.routes):
            yield "opening_rolls", f"{name} must be a square of every route"
    special = course.special.values()
    leading = len(course.ladders) + len(course.snakes) + len(list(filter(leads_on, special)))
    if keys.chain_effects and leading > MOST_CHAINED:
        yield "chain_effects", f"{leading:,} squares lead on, past the limit of {MOST_CHAINED}"
    if keys.square_limit == 1 and any(square.trap for square in special):
        yield "square_limit", "nobody could ever come to the rescue of a piece in a trap"


def _of_laps(course: Course, keys: Rules) -> Iterator[Clash]:
    key = "capture_before_home"
    if not keys.capture_before_home:
        return
    if not captures(keys):
        yield needs(key, key, "landing", '"capture"')
    elif keys.players == (1,):
        yield key, f"{key} needs an opponent, so players must allow 2 or more", "players"
    elif course.stars:
        yield excludes("board.stars", "stars", key)
    elif any(len(course.track(route)) < 2 for route in course.routes):
        yield key, f"{key} needs a track of two squares or more to go round"
    else:
        yield from _ways_past_the_turn(course, keys)


def _ways_past_the_turn(course: Course, keys: Rules) -> Iterator[Clash]:
    """A square must not take a piece where it may not walk."""
    closed = {route: route.beyond(course.lap(route)[0]) for route in course.routes}
    fix = "which capture_before_home closes until a player has captured; remove one of them"
    for key, jumps in (("ladders", course.ladders), ("snakes", course.snakes)):
        for start, end in jumps.items():
            for route, at in course.passing(start):
                if at not in closed[route] and course.leads_to(route, at, end) in closed[route]:
                    yield f"board.{key}.{start}", f"it leads into the way home, {fix}"
                    break
    for name, square in course.special.items():
        for route, at in course.passing(name, square.seats):
            ends = set()
            for each in (square, *after_answers(square).values()):
                ends |= {course.leads_to(route, at, end) for _, end in ends_of(each) if end != NEXT}
                ends.add(route.after(at, each.move or 0))
            if at not in closed[route] and ends & closed[route]:
                yield f"board.special.{name}", f"it leads into the way home, {fix}"
                break
    for route in course.routes:
        if any(
            course.opening(route, name) in closed[route] for name in keys.opening_rolls.values()
        ):
            yield "opening_rolls", f"it leads into the way home, {fix}"
            break


def _of_home_squares(course: Course, keys: Rules) -> Iterator[Clash]:
    homes, limit = len(course.routes[0].home), keys.square_limit
    needed = keys.pieces_to_win or course.pieces
    if homes == 1 or not limit:
        return
    if homes * limit < needed:
        yield "square_limit", f"{homes} home squares then have too little room for the pieces"
    counts = throws.counts_of(throws.dice_of(keys))
    only_strides = min(counts) >= 0 and 1 not in counts and keys.overshoot != "bounce"
    if needed > (homes - 1) * limit and only_strides:
        yield (
            "die",
            "with no roll of 1, a piece could wait for ever beside the last free home square",
        )
