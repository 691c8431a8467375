"""What the rule sheet says of snakes, ladders and special squares."""

from collections.abc import Iterator, Mapping
from typing import Any

from boardrace.config.special import SpecialSquare, effects_of
from boardrace.core.text import counted, either, one_line
from boardrace.race.board import Board
from boardrace.render.icons import ICONS

_PLAIN = SpecialSquare()


def sentences(
    squares: Any, board: Board, icons: Mapping[Any, str], percent: int
) -> Iterator[tuple[str, str]]:
    """`icons` are those of the cells that their icon names well enough."""
    told = _Told(squares, board, icons)
    yield from (("jumps", sentence) for sentence in told.of_jumps())
    yield from (("squares", sentence) for sentence in told.of_effects())
    yield from (("questions", sentence) for sentence in told.of_landing(percent))
    for at, question in squares.questions.items():
        line, effect = f"Square {told.named(at)}: {one_line(question)}", told.effect(at)
        after = "right" if squares.is_good(at) else "wrong"
        yield "question list", f"{line} (If you are {after}, {effect}.)" if effect else line
    for at, entry in squares.special.items():
        if entry.answer:
            line = f"Square {told.named(at)}: {entry.question or ''} Answer: {entry.answer}"
            yield "answer key", line


class _Told:
    def __init__(self, squares: Any, board: Board, icons: Mapping[Any, str]) -> None:
        self._squares, self._board, self._icons = squares, board, icons
        self._routes = squares.routes_on(board)
        effects = (at for at, entry in squares.special.items() if effects_of(entry))
        self._acting = sorted({*effects, *squares.move_again})

    def of_jumps(self) -> Iterator[str]:
        for kind, is_up, does in (
            ("ladder", True, "at the foot of a ladder, climb to its top"),
            ("snake", False, "on the head of a snake, slide down to its tail"),
        ):
            jumps = [
                f"{self._name(at)} to {self._name(end)}"
                for at, end in sorted(self._squares.jumps.items())
                if self._squares.is_good(at) == is_up
            ]
            if jumps:
                yield f"If you land {does}."
                yield f"The {kind}{'s go' if jumps[1:] else ' goes'} from {either(jumps, 'and')}."

    def of_effects(self) -> Iterator[str]:
        """Where an icon always does one thing, it stands for its squares."""
        for at in (at for at in self._acting if at not in self._squares.questions):
            icon = self._icons.get(self._routes[0].cells.get(at))
            where = ICONS[icon].called if icon else f"square {self.named(at)}"
            yield f"If you land on {where}, {self.effect(at)}."

    def of_landing(self, percent: int) -> Iterator[str]:
        squares = self._squares
        acting = {*squares.leads_to, *self._acting}
        if squares.questions:
            yield "If you land on a square with a question, answer it."
            yield "The questions are listed below."
            if not acting.isdisjoint(squares.questions):
                yield (
                    "Your answer decides what happens on that square, "
                    "so answer before anything else."
                )
            yield f"A computer player gets {percent} in every 100 answers right."
        if not (squares.move_again or {*acting, *squares.questions} & {*squares.leads_to.values()}):
            return
        if not squares.chain:
            yield "Only the square where your roll ends counts."
            yield "If it takes you to another square, stay there, whatever that square shows."
            return
        yield "If a square takes you to another, do what that one shows too."
        if squares.questions:
            yield "But a question is asked only where your roll ends, and leads no further."

    def named(self, at: int) -> str:
        label = self._squares.special.get(at, _PLAIN).label
        return f"{self._name(at)} ({one_line(label)})" if label else self._name(at)

    def effect(self, at: int) -> str:
        entry = self._squares.special.get(at, _PLAIN)
        turn = "roll again" if entry.roll_again else None
        if entry.miss_turns:
            turn = f"miss {counted(entry.miss_turns, 'turn')}"
        return " and ".join(filter(None, (self._way(at), turn)))

    def _way(self, at: int) -> str | None:
        squares = self._squares
        if at in squares.move_again:
            return "move as far again, in the direction that you were going"
        if (end := squares.leads_to.get(at)) is None:
            return None
        is_forward, there = squares.is_good(at), self._name(end)
        if at in squares.jumps:
            return (
                f"{'climb the ladder' if is_forward else 'slide down the snake'} to square {there}"
            )
        if end == 0:
            return "go off the board and start again"
        steps = squares.special[at].move
        far = counted(abs(steps), "square") if steps else f"to square {there}"
        return f"go {'forward' if is_forward else 'back'} {far}"

    def _name(self, at: int) -> str:
        names = (self._board.name_of(route, at) for route in self._routes)
        return either(dict.fromkeys(names))
