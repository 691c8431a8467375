"""What the rule sheet says of snakes, ladders and special squares."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from boardrace.config.special import SpecialSquare
from boardrace.core.question import RIGHT, WRONG
from boardrace.engine.route import Cell, Route
from boardrace.engine.rulebook import BoardLike, Rulebook
from boardrace.languages.sentences import joined, say, say_count, sentences_in
from boardrace.languages.text import any_of, either, one_line, with_article
from boardrace.race.rules.places import Places
from boardrace.race.rules.square_effects import SquareEffects, all_squares
from boardrace.race.rules.square_names import SquareNames

_PLAIN = SpecialSquare()


class _Square(NamedTuple):
    """A square as one seat meets it.

    Attributes:
        seat: It is `None` where all take one route alike.
        series_end: If each square with its icon leads to the next, where the last one leads.
    """

    board: BoardLike
    rule: SquareEffects
    route: Route
    seat: int | None
    at: int
    series_end: int | None

    @property
    def entry(self) -> SpecialSquare:
        return self.rule.special.get(self.at, _PLAIN)

    def name(self, at: int) -> str:
        return self.board.name_of(self.route, at)

    def steps(self, start: int, end: int) -> int:
        return self.route.steps_left(start) - self.route.steps_left(end)


_Told: TypeAlias = Callable[[_Square], str | None]
"""What to say of a square, with the field `on_square` still to fill."""


def sentences(rules: Rulebook) -> Iterator[tuple[str, str]]:
    sheet = _Sheet(rules)
    yield from (("jumps", sentence) for sentence in sheet.of_jumps())
    for told in (_of_landing, _of_stopping, _of_leaving):
        yield from (("squares", sentence) for sentence in sheet.shared(told))
    yield from (("questions", sentence) for sentence in _of_order(all_squares(rules)))
    yield from (("questions", sentence) for sentence in sheet.shared(_of_drawing))
    yield from sheet.of_questions()


class _Sheet:
    def __init__(self, rules: Rulebook) -> None:
        self._board, self._names = rules.board, SquareNames(rules)
        self._squares = list(_every_square(rules))
        self._players = {rule.player for rule in all_squares(rules)}

    def shared(self, told: _Told) -> Iterator[str]:
        """One sentence for all the squares of which the same is to be said."""
        for sentence, places in self._grouped(told):
            on_square = self._names.where(places)
            yield from (say(each, on_square=on_square) for each in sentences_in(sentence))

    def of_jumps(self) -> Iterator[str]:
        ladders, snakes, for_some = [], [], []
        jumps = {_ends_of_jump(square): square for square in self._squares}
        for ends, places in self._grouped(_ends_of_jump):
            square = jumps[ends]
            if places.by_seat:
                for_some.append(say(_way_to(square), on_square=self._names.where(places)))
            elif square.rule.is_good(square.at):
                ladders.append(ends)
            else:
                snakes.append(ends)
        if ladders:
            yield say("If you land at the foot of a ladder, climb to its top.")
            yield say_count(
                "The ladder goes from {ends}.",
                "The ladders go from {ends}.",
                len(ladders),
                ends=either(ladders, "and"),
            )
        if snakes:
            yield say("If you land on the head of a snake, slide down to its tail.")
            yield say_count(
                "The snake goes from {ends}.",
                "The snakes go from {ends}.",
                len(snakes),
                ends=either(snakes, "and"),
            )
        yield from for_some

    def of_questions(self) -> Iterator[tuple[str, str]]:
        for line, places in self._grouped(_question_line):
            if seats := sorted({seat + 1 for seat, _ in places.by_seat}):
                yield (
                    "question list",
                    joined([line, say("Only for seat {seats}.", seats=either(seats))]),
                )
            else:
                yield "question list", line
        yield from (("answer key", line) for line, _ in self._grouped(_answer_line))

    def _grouped(self, told: _Told) -> Iterator[tuple[str, Places]]:
        seats: dict[str, dict[Cell, set[int | None]]] = defaultdict(lambda: defaultdict(set))
        for square in self._squares:
            if sentence := told(square):
                seats[sentence][square.route.cells.get(square.at, square.at)].add(square.seat)
        for sentence, by_cell in seats.items():
            for_all = {cell for cell in by_cell if by_cell[cell] >= self._seats_over(cell)}
            for_some = ((seat or 0, c) for c in by_cell.keys() - for_all for seat in by_cell[c])
            yield sentence, Places(frozenset(for_all), frozenset(for_some))

    def _seats_over(self, cell: Cell) -> set[int | None]:
        routes = self._board.routes
        if not routes[1:]:
            return self._players
        return {seat for seat, route in enumerate(routes) if route.positions_on(cell)}


def _every_square(rules: Rulebook) -> Iterator[_Square]:
    board = rules.board
    for rule in all_squares(rules):
        for seat, route in enumerate(board.routes):
            if route in rule.routes_on(board):
                whose = seat if board.routes[1:] else rule.player
                ends = _series_ends(board, rule, route)
                for at in sorted(rule.marks(rules)):
                    yield _Square(board, rule, route, whose, at, ends.get(at))


def _series_ends(board: BoardLike, rule: SquareEffects, route: Route) -> dict[int, int]:
    """For each square of a series, such as geese that lead from one to the next, its far end."""
    by_icon: dict[str, list[int]] = defaultdict(list)
    for cell, icon in board.icons.items():
        by_icon[icon] += route.positions_on(cell)
    every = (series for series in map(sorted, by_icon.values()) if _is_a_series(rule, series))
    return {at: rule.leads_to[series[-1]] for series in every for at in series}


def _is_a_series(rule: SquareEffects, squares: Sequence[int]) -> bool:
    is_plain = all(at in rule.special and at not in rule.jumps for at in squares)
    if len(squares) < 3 or not is_plain or rule.leads_to.get(squares[-1], 0) <= squares[-1]:
        return False
    entries = [rule.special[at] for at in squares]
    return (
        all(rule.leads_to.get(at) == end for at, end in pairwise(squares))
        and not any(entry.via or entry.question for entry in entries)
        and len({(entry.roll_again, entry.miss_turns) for entry in entries}) == 1
    )


def _ends_of_jump(square: _Square) -> str | None:
    if (end := square.rule.jumps.get(square.at)) is None:
        return None
    # Translators: These fill {ends}, as in "The ladders go from 3 to 22 and 5 to 8."
    return say("{start} to {end}", start=square.name(square.at), end=square.name(end))


def _of_landing(square: _Square) -> str | None:
    rule, entry = square.rule, square.entry
    if entry.question:
        return None
    if square.at in rule.move_again:
        way = say(
            "If you land {on_square}, move as far again, in the direction that you were going."
        )
        return joined([way, *_then(entry)])
    if square.series_end and not square.board.routes[1:]:
        way = say(
            "If you land {on_square}, go forward to the next square like it, or from the last to "
            "square {end}.",
            end=square.name(square.series_end),
        )
        return joined([way, *_then(entry)])
    if square.at in rule.leads_to and square.at not in rule.jumps:
        return joined([_way_to(square), *_then(entry)])
    if entry.miss_turns:
        return say_count(
            "If you land {on_square}, miss one turn.",
            "If you land {on_square}, miss {count} turns.",
            entry.miss_turns,
        )
    return say("If you land {on_square}, roll again.") if entry.roll_again else None


def _way_to(square: _Square) -> str:
    end, steps = square.rule.leads_to[square.at], square.entry.move or 0
    if square.at in square.rule.via:
        return say("If you land {on_square}, jump {jumps}.", jumps=_run_of_jumps(square))
    if end == 0:
        return say("If you land {on_square}, go off the board and start again.")
    if steps > 0:
        return say_count(
            "If you land {on_square}, go forward one square.",
            "If you land {on_square}, go forward {count} squares.",
            steps,
        )
    if steps < 0:
        return say_count(
            "If you land {on_square}, go back one square.",
            "If you land {on_square}, go back {count} squares.",
            -steps,
        )
    if end == square.route.finish and not square.board.number_at(square.route, end):
        return say("If you land {on_square}, go straight home.")
    if square.board.routes[1:]:  # What is forward for one seat may be back for another.
        return say("If you land {on_square}, go to square {end}.", end=square.name(end))
    if square.rule.is_good(square.at):
        return say("If you land {on_square}, go forward to square {end}.", end=square.name(end))
    return say("If you land {on_square}, go back to square {end}.", end=square.name(end))


def _run_of_jumps(square: _Square) -> str:
    stops = [*square.rule.via[square.at], square.rule.leads_to[square.at]]
    steps = [square.steps(*jump) for jump in pairwise([square.at, *stops])]
    if square.board.routes[1:] and min(steps) > 0:  # So one sentence does for every seat.
        # Translators: This and the next fill {jumps}, as in "jump forward 4 and then 12 squares".
        return say(
            "forward {first} and then {last} squares",
            first=joined(steps[:-1], ", "),
            last=steps[-1],
        )
    *names, last = map(square.name, stops)
    return say("to square {first} and then {last}", first=joined(names, ", "), last=last)


def _of_stopping(square: _Square) -> str | None:
    if square.at not in square.rule.must_stop:
        return None
    return say("You must stop {on_square}, so you cannot play a roll that would take you past.")


def _of_leaving(square: _Square) -> str | None:
    if not (exits := square.rule.exits.get(square.at)):
        return None
    (roll, end), *others = exits.items()
    if not others and square.steps(square.at, end) == 1:
        return say(
            "A piece {on_square} can move only with {a_roll}, and then only one square.",
            a_roll=with_article(roll),
        )
    rolls = say("A piece {on_square} can move only with {a_roll}.", a_roll=any_of(exits))
    return joined([rolls, *(_of_exit(square, roll, end) for roll, end in exits.items())])


def _of_exit(square: _Square, roll: int, end: int) -> str:
    a_roll, steps = with_article(roll), square.steps(square.at, end)
    if end == 0:
        return say("With {a_roll}, it goes off the board.", a_roll=a_roll)
    if end == square.route.finish and not square.board.number_at(square.route, end):
        return say("With {a_roll}, it goes home.", a_roll=a_roll)
    if steps == 1 or (steps > 0 and square.board.routes[1:]):
        return say_count(
            "With {a_roll}, it goes forward one square.",
            "With {a_roll}, it goes forward {count} squares.",
            steps,
            a_roll=a_roll,
        )
    return say("With {a_roll}, it goes to square {end}.", a_roll=a_roll, end=square.name(end))


def _then(entry: SpecialSquare) -> Iterator[str]:
    if entry.miss_turns:
        yield say_count("Then miss one turn.", "Then miss {count} turns.", entry.miss_turns)
    elif entry.roll_again:
        yield say("Then roll again.")


def _of_order(every: Iterable[SquareEffects]) -> list[str]:
    """How questions, effects and jumps follow each other."""
    told: dict[str, None] = {}
    for squares in every:
        told |= dict.fromkeys(_order_in(squares))
    return list(told)


def _order_in(squares: SquareEffects) -> Iterator[str]:
    acting = squares.acting
    if squares.questions:
        yield say("If you land on a square with a question, answer it.")
        if squares.questions.keys() - squares.draws:
            yield say("The questions are listed below.")
        if squares.draws:
            yield say("No question card comes twice until all have been asked.")
        if not acting.isdisjoint(squares.questions):
            yield say(
                "Your answer decides what happens on that square, so answer before anything else."
            )
        yield say(
            "A computer player gets {right} in every 100 answers right.",
            right=squares.right_answer_percent,
        )
    ends = {end for _, end in squares.every_lead()}
    if not (squares.move_again or {*acting, *squares.questions} & ends):
        return
    if not squares.chain:
        yield say("Only the square where your roll ends counts.")
        yield say("If it takes you to another square, stay there, whatever that square shows.")
        return
    yield say("If a square takes you to another, do what that one shows too.")
    if squares.questions:
        yield say("But a question is asked only where your roll ends, and leads no further.")


def _asked(square: _Square) -> str:
    name = square.name(square.at)
    if label := square.rule.label(square.at):
        name = joined([name, " (", label, ")"], "")
    question = one_line(square.rule.questions.get(square.at, ""))
    return say("Square {square}: {question}", square=name, question=question)


def _answer_line(square: _Square) -> str | None:
    if not (answer := square.entry.answer):
        return None
    return joined([_asked(square), say("Answer: {answer}", answer=answer)])


def _of_drawing(square: _Square) -> str | None:
    if square.at not in square.rule.draws:
        return None
    return joined([say("If you land {on_square}, take a question card."), *_of_answers(square)])


def _question_line(square: _Square) -> str | None:
    if not isinstance(square.entry.question, str):
        return None
    effects = joined(_of_answers(square))
    return joined([_asked(square), joined(["(", effects, ")"], "")]) if effects else _asked(square)


def _of_answers(square: _Square) -> Iterator[str]:
    own_answer = RIGHT if square.rule.is_good(square.at) else WRONG
    for answer in (RIGHT, WRONG):
        if effects := square.rule.after(square.at, answer):
            yield from _of_answer(square._replace(rule=effects), answer == RIGHT)
        elif answer == own_answer:
            yield from _of_answer(square, answer == RIGHT)


def _of_answer(square: _Square, is_right: bool) -> Iterator[str]:
    entry = square.entry
    # Translators: This and the next fill {if_so}, as in "If you are right, roll again."
    if_so = say("If you are right") if is_right else say("If you are wrong")
    if square.at in square.rule.leads_to:
        yield from (_way_after_answer(square, if_so), *_then(entry))
    elif entry.miss_turns:
        yield say_count(
            "{if_so}, miss one turn.", "{if_so}, miss {count} turns.", entry.miss_turns, if_so=if_so
        )
    elif entry.roll_again:
        yield say("{if_so}, roll again.", if_so=if_so)


def _way_after_answer(square: _Square, if_so: str) -> str:
    rule, at = square.rule, square.at
    end, steps, is_good = rule.leads_to[at], square.entry.move or 0, rule.is_good(at)
    fields = {"if_so": if_so, "end": square.name(end)}
    if at in rule.via:
        return say("{if_so}, jump {jumps}.", if_so=if_so, jumps=_run_of_jumps(square))
    if at in rule.jumps and at in rule.draws:  # So one sentence does for every ladder.
        if is_good:
            return say("{if_so}, climb the ladder.", if_so=if_so)
        return say("{if_so}, slide down the snake.", if_so=if_so)
    if at in rule.jumps and is_good:
        return say("{if_so}, climb the ladder to square {end}.", **fields)
    if at in rule.jumps:
        return say("{if_so}, slide down the snake to square {end}.", **fields)
    if end == 0:
        return say("{if_so}, go off the board and start again.", if_so=if_so)
    if steps > 0:
        return say_count(
            "{if_so}, go forward one square.",
            "{if_so}, go forward {count} squares.",
            steps,
            if_so=if_so,
        )
    if steps < 0:
        return say_count(
            "{if_so}, go back one square.", "{if_so}, go back {count} squares.", -steps, if_so=if_so
        )
    if is_good:
        return say("{if_so}, go forward to square {end}.", **fields)
    return say("{if_so}, go back to square {end}.", **fields)
