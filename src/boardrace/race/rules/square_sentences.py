"""What the rule sheet says of snakes, ladders and special squares."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol

from boardrace.config.preset_words import label_on
from boardrace.config.special import SpecialSquare, effects_of
from boardrace.engine.route import Cell, Route
from boardrace.engine.rulebook import BoardLike
from boardrace.languages.sentences import joined, say, say_count
from boardrace.languages.text import either, one_line
from boardrace.render.icons import ICONS

_PLAIN = SpecialSquare()


class _Squares(Protocol):
    """A `Squares`, whose module imports this one."""

    special: Mapping[int, SpecialSquare]
    jumps: dict[int, int]
    leads_to: dict[int, int]
    questions: dict[int, str]
    move_again: frozenset[int]
    chain: bool

    def is_good(self, at: int) -> bool: ...
    def routes_on(self, board: BoardLike) -> Sequence[Route]: ...


def sentences(
    squares: _Squares, config: object, board: BoardLike, icons: Mapping[Cell, str], percent: int
) -> Iterator[tuple[str, str]]:
    """`icons` are those of the cells that their icon names well enough."""
    told = _Told(squares, config, board, icons)
    yield from (("jumps", sentence) for sentence in told.of_jumps())
    yield from (("squares", sentence) for sentence in told.of_effects())
    yield from (("questions", sentence) for sentence in told.of_landing(percent))
    for at, question in squares.questions.items():
        line = say(
            "Square {square}: {question}", square=told.named(at), question=one_line(question)
        )
        effects = joined(told.of_answer(at))
        yield "question list", joined([line, joined(["(", effects, ")"], "")]) if effects else line
    for at, entry in squares.special.items():
        if entry.answer:
            asked = say(
                "Square {square}: {question}", square=told.named(at), question=entry.question or ""
            )
            yield "answer key", joined([asked, say("Answer: {answer}", answer=entry.answer)])


class _Told:
    def __init__(
        self, squares: _Squares, config: object, board: BoardLike, icons: Mapping[Cell, str]
    ) -> None:
        self._squares, self._board, self._icons = squares, board, icons
        self._config = config
        self._routes = squares.routes_on(board)
        effects = (at for at, entry in squares.special.items() if effects_of(entry))
        self._acting = sorted({*effects, *squares.move_again})

    def of_jumps(self) -> Iterator[str]:
        if ladders := self._jumps(is_up=True):
            yield say("If you land at the foot of a ladder, climb to its top.")
            yield say_count(
                "The ladder goes from {ends}.",
                "The ladders go from {ends}.",
                len(ladders),
                ends=either(ladders, "and"),
            )
        if snakes := self._jumps(is_up=False):
            yield say("If you land on the head of a snake, slide down to its tail.")
            yield say_count(
                "The snake goes from {ends}.",
                "The snakes go from {ends}.",
                len(snakes),
                ends=either(snakes, "and"),
            )

    def of_effects(self) -> Iterator[str]:
        """Where an icon always does one thing, it stands for its squares."""
        for at in (at for at in self._acting if at not in self._squares.questions):
            icon = self._icons.get(self._routes[0].cells.get(at))
            where = ICONS[icon].on if icon else say("on square {square}", square=self.named(at))
            if way := self._way(at):
                yield say(joined([way, *self._then(at)]), on_square=where)
            elif turns := self._squares.special[at].miss_turns:
                yield say_count(
                    "If you land {on_square}, miss one turn.",
                    "If you land {on_square}, miss {count} turns.",
                    turns,
                    on_square=where,
                )
            else:
                yield say("If you land {on_square}, roll again.", on_square=where)

    def of_answer(self, at: int) -> Iterator[str]:
        if way := self._way_after_answer(at):
            yield from (way, *self._then(at))
        elif turns := self._squares.special[at].miss_turns:
            yield say_count(
                "If you are wrong, miss one turn.", "If you are wrong, miss {count} turns.", turns
            )
        elif self._squares.special[at].roll_again:
            yield say("If you are right, roll again.")

    def of_landing(self, percent: int) -> Iterator[str]:
        squares = self._squares
        acting = {*squares.leads_to, *self._acting}
        if squares.questions:
            yield say("If you land on a square with a question, answer it.")
            yield say("The questions are listed below.")
            if not acting.isdisjoint(squares.questions):
                yield say(
                    "Your answer decides what happens on that square, so answer before anything "
                    "else."
                )
            yield say("A computer player gets {right} in every 100 answers right.", right=percent)
        if not (squares.move_again or {*acting, *squares.questions} & {*squares.leads_to.values()}):
            return
        if not squares.chain:
            yield say("Only the square where your roll ends counts.")
            yield say("If it takes you to another square, stay there, whatever that square shows.")
            return
        yield say("If a square takes you to another, do what that one shows too.")
        if squares.questions:
            yield say("But a question is asked only where your roll ends, and leads no further.")

    def named(self, at: int) -> str:
        if not (label := self._squares.special.get(at, _PLAIN).label):
            return self._name(at)
        words = label_on(self._config, self._routes[0].cells.get(at), one_line(label))
        return joined([self._name(at), " (", words, ")"], "")

    def _jumps(self, is_up: bool) -> list[str]:
        return [
            # Translators: These fill {ends}, as in "The ladders go from 3 to 22 and 5 to 8."
            say("{start} to {end}", start=self._name(at), end=self._name(end))
            for at, end in sorted(self._squares.jumps.items())
            if self._squares.is_good(at) == is_up
        ]

    def _way(self, at: int) -> str | None:
        """Its field `on_square` is still to fill. A snake or a ladder has its own sentences."""
        squares = self._squares
        if at in squares.move_again:
            return say(
                "If you land {on_square}, move as far again, in the direction that you were going."
            )
        if at in squares.jumps or (end := squares.leads_to.get(at)) is None:
            return None
        steps, there = squares.special[at].move or 0, self._name(end)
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
        if self._board.routes[1:]:  # What is forward for one seat may be back for another.
            return say("If you land {on_square}, go to square {end}.", end=there)
        if squares.is_good(at):
            return say("If you land {on_square}, go forward to square {end}.", end=there)
        return say("If you land {on_square}, go back to square {end}.", end=there)

    def _way_after_answer(self, at: int) -> str | None:
        squares = self._squares
        if (end := squares.leads_to.get(at)) is None:
            return None
        steps, there, is_good = squares.special[at].move or 0, self._name(end), squares.is_good(at)
        if at in squares.jumps and is_good:
            return say("If you are right, climb the ladder to square {end}.", end=there)
        if at in squares.jumps:
            return say("If you are wrong, slide down the snake to square {end}.", end=there)
        if end == 0:
            return say("If you are wrong, go off the board and start again.")
        if steps > 0:
            return say_count(
                "If you are right, go forward one square.",
                "If you are right, go forward {count} squares.",
                steps,
            )
        if steps < 0:
            return say_count(
                "If you are wrong, go back one square.",
                "If you are wrong, go back {count} squares.",
                -steps,
            )
        if is_good:
            return say("If you are right, go forward to square {end}.", end=there)
        return say("If you are wrong, go back to square {end}.", end=there)

    def _then(self, at: int) -> Iterator[str]:
        entry = self._squares.special.get(at, _PLAIN)
        if entry.miss_turns:
            yield say_count("Then miss one turn.", "Then miss {count} turns.", entry.miss_turns)
        elif entry.roll_again:
            yield say("Then roll again.")

    def _name(self, at: int) -> str:
        names = (self._board.name_of(route, at) for route in self._routes)
        return either(dict.fromkeys(names))
