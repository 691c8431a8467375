"""What is on each special square. `squares.py` makes it happen, and other files tell it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from boardrace.config.special import SpecialMap, SpecialSquare, after_answers, is_trap
from boardrace.config.values import Unreadable
from boardrace.core.die import Die, Roll
from boardrace.core.errors import SetupError
from boardrace.core.question import A_CARD, RIGHT, WRONG
from boardrace.engine.route import Cell, Route
from boardrace.engine.rule import Rule
from boardrace.engine.rulebook import BoardLike, Rulebook
from boardrace.languages.sentences import joined, say_as
from boardrace.languages.text import brief, one_line


class SquareEffects(Rule):
    """The part of `Squares` that holds what it was given, and answers for one square at a time."""

    leads_to: dict[int, int]
    questions: dict[int, str]
    draws: set[int]

    def __init__(
        self,
        special: Mapping[int, SpecialSquare | Mapping[str, object] | str] | None = None,
        *,
        jumps: Mapping[int, int] | None = None,
        move_again: Iterable[int] = (),
        chain: bool = False,
        lands_first: bool = False,
        route: Route | None = None,
        player: int | None = None,
        right_answer_percent: int = 50,
        translated: Collection[int] = (),
    ) -> None:
        try:
            self.special: Mapping[int, SpecialSquare] = SpecialMap().read(special)
        except Unreadable as error:
            raise SetupError(str(error)) from None
        self.jumps, self.chain, self.lands_first = dict(jumps or {}), chain, lands_first
        self.route, self.player, self._translated = route, player, translated
        self.right_answer_percent: int = right_answer_percent
        self._answers = Die({RIGHT: right_answer_percent, WRONG: 100 - right_answer_percent})
        self.leads_to, self.questions, again = dict(self.jumps), {}, set(move_again)
        self.via: dict[int, list[int]] = {}
        self.exits: dict[int, dict[int, int]] = {}
        for at, entry in self.special.items():
            if entry.safe or entry.seats or is_trap(entry):
                raise SetupError(f"Squares cannot make {at} safe, a trap, or only for some seats.")
            if (end := self._end_of(at, entry)) is not None:
                self.leads_to[at] = end
            if entry.question:
                self.questions[at] = A_CARD if entry.question is True else entry.question
            if entry.move_again:
                again.add(at)
            if entry.via:
                self.via[at] = list(map(_position, entry.via))
            if entry.exits:
                self.exits[at] = {roll: _position(end) for roll, end in entry.exits.items()}
        self.move_again: frozenset[int] = frozenset(again)
        stops = (at for at, entry in self.special.items() if entry.must_stop)
        self.must_stop: frozenset[int] = frozenset(stops)
        self.draws = {at for at, entry in self.special.items() if entry.question is True}
        after: dict[Roll | None, dict[int, SpecialSquare]] = defaultdict(dict)
        for at in self.questions:
            for answer, effect in after_answers(self.special[at]).items():
                after[answer][at] = effect
        # For each answer, the squares on which it has an effect of its own, as they then act.
        self._after = {key: SquareEffects(each, route=route) for key, each in after.items()}

    def _end_of(self, at: int, entry: SpecialSquare) -> int | None:
        if entry.move is None:
            return None if entry.go_to is None else _position(entry.go_to)
        return self.route.after(at, entry.move) if self.route else at + entry.move

    @property
    def is_solitary(self) -> bool:
        return self.player is None  # Otherwise the players' races differ.

    @property
    def answers(self) -> Die | None:
        return self._answers if self.questions else None

    @property
    def acting(self) -> set[int]:
        """The positions that move a piece which lands on them, or change whose turn it is."""
        turning = (at for at, entry in self.special.items() if entry.miss_turns or entry.roll_again)
        by_answer = (at for effects in self._after.values() for at in effects.special)
        return {*self.leads_to, *self.move_again, *turning, *by_answer}

    def every_lead(self) -> Iterator[tuple[int, int]]:
        """Each position that leads a piece on, with where to. Two answers may lead two ways."""
        for effects in (self, *self._after.values()):
            yield from effects.leads_to.items()

    def every_effect(self) -> Iterator[SpecialSquare]:
        """Each special square, and each as it acts after an answer with an effect of its own."""
        for effects in (self, *self._after.values()):
            yield from effects.special.values()

    def after(self, at: int, answer: Roll | None) -> "SquareEffects | None":
        """What acts on this square after an answer, if that has an `if_right` or `if_wrong`."""
        effects = self._after.get(answer)
        return effects if effects and at in effects.special else None

    def is_good(self, at: int) -> bool:
        """Whether a square helps. If it leads somewhere, that decides."""
        if (end := self.leads_to.get(at)) is None:
            return at in self.move_again or (at in self.special and self.special[at].roll_again)
        if at < 0 and (steps := self.special[at].move):  # It is on the way round to the start.
            return steps > 0
        return self.route.is_forward(at, end) if self.route else end > at

    def label(self, at: int) -> str:
        """The words on a square, as a text that `translate` leaves alone unless it is ours."""
        words = one_line(self.special[at].label or "") if at in self.special else ""
        return say_as("label", words) if at in self._translated else joined([words])

    def acts(self, at: int, answer: Roll | None = None) -> bool:
        """Whether a square's effect or jump happens, given the answer to any question on it."""
        return at not in self.questions or answer == (RIGHT if self.is_good(at) else WRONG)

    def rest(self, at: int, answer: Roll | None = None) -> int:
        """Where a piece that landed here is left."""
        if effects := self.after(at, answer):
            return effects.rest(at)
        return self.leads_to.get(at, at) if self.acts(at, answer) else at

    def turns_missed(self, at: int, answer: Roll | None = None) -> int:
        """How many turns a player who landed here must miss."""
        entry = self._entry(at, answer)
        return (entry.miss_turns or 0) if entry else 0

    def rolls_again(self, at: int, answer: Roll | None = None) -> bool:
        """Whether landing here earns another roll."""
        entry = self._entry(at, answer)
        return entry.roll_again if entry else False

    def _entry(self, at: int, answer: Roll | None) -> SpecialSquare | None:
        if effects := self.after(at, answer):
            return effects.special[at]
        return self.special.get(at) if self.acts(at, answer) else None

    def marks(self, rules: Rulebook) -> dict[int, str]:
        # Pictures draw these squares in full. Naming them lets the game check the positions.
        return dict.fromkeys([*self.special, *self.jumps, *self.move_again], "")

    def routes_on(self, board: BoardLike) -> Sequence[Route]:
        """The routes that it is for."""
        return [self.route] if self.route else board.routes

    def is_for(self, route: Route, player: int) -> bool:
        """Whether it acts on this player, who takes this route."""
        return self.route in (None, route.main) and self.player in (None, player)


def _position(cell: int | str) -> int:
    if isinstance(cell, str):
        raise SetupError(f"Squares leads to positions, and {brief(cell)} is none.")
    return cell


def all_squares(rules: Rulebook) -> list[SquareEffects]:
    return [rule for rule in rules.rules if isinstance(rule, SquareEffects)]


def translated_cells(rules: Rulebook) -> set[Cell]:
    """The cells whose labels the catalogs have."""
    return {
        route.cells[at]
        for squares in all_squares(rules)
        for route in squares.routes_on(rules.board)
        for at in squares._translated
        if at in route.cells
    }


def labels_of(rules: Rulebook) -> dict[Cell, str]:
    """The label of each cell that has one."""
    return {
        route.cells[at]: squares.label(at)
        for squares in all_squares(rules)
        for route in squares.routes_on(rules.board)
        for at, entry in squares.special.items()
        if entry.label and at in route.cells
    }
