"""Snakes, ladders and special squares, on any board."""

from collections.abc import Iterator, Mapping
from typing import Any

from boardrace.config.special import SpecialMap, SpecialSquare, destination_of, effects_of
from boardrace.config.values import Unreadable
from boardrace.core.die import Die, Roll
from boardrace.core.errors import SetupError
from boardrace.core.events import Asked, Climbed, LandedOn, Sent, Slid
from boardrace.core.move import Move
from boardrace.core.text import counted, either, one_line
from boardrace.engine.outcome import Outcome
from boardrace.engine.route import Route
from boardrace.engine.rule import Rule
from boardrace.engine.state import pieces_of

RIGHT, WRONG = "right", "wrong"


class Squares(Rule):
    """What the square does on which a walk ends. Nothing chains: the next square does not act.

    Args:
        special: By position, a `SpecialSquare`, or its keys as a config writes them.
        jumps: From each position to where its ladder or snake leads.
        right_answer_percent: The chance of a right answer to a question, when no person gives one.

    Attributes:
        leads_to: From each position with a jump, a `go_to` or a `move`, where that leads.
        questions: The question at each position that has one.

    Raises:
        SetupError: A special square cannot be read.
    """

    is_solitary = True

    def __init__(
        self,
        special: Mapping[int, Any] | None = None,
        *,
        jumps: Mapping[int, int] | None = None,
        right_answer_percent: int = 50,
    ) -> None:
        try:
            self.special: Mapping[int, SpecialSquare] = SpecialMap().read(special)
        except Unreadable as error:
            raise SetupError(str(error)) from None
        self.jumps, self._percent = dict(jumps or {}), right_answer_percent
        ends = {at: destination_of(entry, at) for at, entry in self.special.items()}
        self.leads_to = self.jumps | {at: end for at, end in ends.items() if end is not None}
        self.questions = {
            at: entry.question for at, entry in self.special.items() if entry.question
        }
        self._answers = Die({RIGHT: self._percent, WRONG: 100 - self._percent})

    @property
    def answers(self) -> Die | None:
        return self._answers if self.questions else None

    def acts(self, at: int, answer: Roll = None) -> bool:
        """Whether a square's effect or jump happens, given the answer to any question on it."""
        if at not in self.questions:
            return True
        is_good = self.leads_to.get(at, at) > at or self.special[at].roll_again
        return bool(answer == (RIGHT if is_good else WRONG))

    def rest(self, at: int, answer: Roll = None) -> int:
        """Where a piece that landed here is left."""
        return self.leads_to.get(at, at) if self.acts(at, answer) else at

    def turns_missed(self, at: int, answer: Roll = None) -> int:
        """How many turns a player who landed here must miss."""
        return (
            (self.special[at].miss_turns or 0)
            if at in self.special and self.acts(at, answer)
            else 0
        )

    def rolls_again(self, at: int, answer: Roll = None) -> bool:
        """Whether landing here earns another roll."""
        return at in self.special and self.special[at].roll_again and self.acts(at, answer)

    def about(self, rules: Any, move: Move) -> bool:
        at = move.landed
        return at is not None and bool(self.turns_missed(at) or self.rolls_again(at))

    def steer(self, rules: Any, route: Route, move: Move) -> Move:
        if (at := move.end or 0) != move.landed:
            return move
        if move.steps and at in self.special:
            if label := self.special[at].label:
                move = move.telling(LandedOn(move.player, at, label))
            if at in self.questions:
                return move.telling(Asked(move.player, at, self.questions[at]))
        if (end := self.rest(at, move.roll)) == at:
            return move
        return move.then(Sent if at not in self.jumps else Climbed if end > at else Slid, end)

    def follow(self, rules: Any, outcome: Outcome) -> None:
        at, answer = outcome.landed, outcome.move.roll
        if at is not None and (turns := self.turns_missed(at, answer)):
            outcome.miss_turns(outcome.player, turns)
        if at is not None and self.rolls_again(at, answer):
            outcome.roll_again("square")

    def validate(self, rules: Any, state: Any) -> None:
        if state.asked and self.questions.keys().isdisjoint(
            pieces_of(state.positions[state.player])
        ):
            raise SetupError("asked is set, but the mover's square has no question.")

    def marks(self, rules: Any) -> dict[int, str]:
        marks = {at: f"Go to {end}" if end else "Start again" for at, end in self.leads_to.items()}
        for at, entry in self.special.items():
            effect = (
                "*" if entry.roll_again else f"Miss {entry.miss_turns}" if entry.miss_turns else ""
            )
            marks[at] = " ".join(
                filter(None, (entry.label, entry.question and "?", marks.get(at), effect))
            )
        return marks

    def sentences(self, rules: Any) -> Iterator[Any]:
        yield from (("jumps", sentence) for sentence in self._of_jumps())
        effects = (
            f"If you land on {self._found(at, rules.board.numbered)}, {self._effect(at)}."
            for at, entry in self.special.items()
            if effects_of(entry) and at not in self.questions
        )
        yield from (("squares", sentence) for sentence in dict.fromkeys(effects))
        yield from (("questions", sentence) for sentence in self._of_landing())
        for at, question in self.questions.items():
            line, effect = f"Square {self._named(at)}: {one_line(question)}", self._effect(at)
            after = "right" if self.acts(at, RIGHT) else "wrong"
            yield "question list", f"{line} (If you are {after}, {effect}.)" if effect else line
        for at, entry in self.special.items():
            if entry.answer:
                yield (
                    "answer key",
                    f"Square {self._named(at)}: {entry.question or ''} Answer: {entry.answer}",
                )

    def _of_jumps(self) -> Iterator[str]:
        for kind, is_up, does in (
            ("ladder", True, "at the foot of a ladder, climb to its top"),
            ("snake", False, "on the head of a snake, slide down to its tail"),
        ):
            jumps = [
                f"{at} to {end}" for at, end in sorted(self.jumps.items()) if (end > at) == is_up
            ]
            if jumps:
                yield f"If you land {does}."
                yield f"The {kind}{'s go' if jumps[1:] else ' goes'} from {either(jumps, 'and')}."

    def _of_landing(self) -> Iterator[str]:
        acting = {*self.leads_to, *(at for at, entry in self.special.items() if effects_of(entry))}
        if self.questions:
            yield "If you land on a square with a question, answer it."
            yield "The questions are listed below."
            if not acting.isdisjoint(self.questions):
                yield (
                    "Your answer decides what happens on that square, "
                    "so answer before anything else."
                )
            yield f"A computer player gets {self._percent} in every 100 answers right."
        if not {*acting, *self.questions}.isdisjoint(self.leads_to.values()):
            yield "Only the square where your roll ends counts."
            yield "If it takes you to another square, stay there, whatever that square shows."

    def _named(self, at: int) -> str:
        return f"{at} ({one_line(label)})" if (label := self.special[at].label) else str(at)

    def _found(self, at: int, is_numbered: bool) -> str:
        if is_numbered:
            return f"square {self._named(at)}"
        return "a star" if self.special[at].roll_again else f"your route's square {self._named(at)}"

    def _effect(self, at: int) -> str | None:
        entry, end = self.special[at], self.leads_to.get(at)
        if end is None:
            missed = entry.miss_turns and f"miss {counted(entry.miss_turns, 'turn')}"
            return missed or ("roll again" if entry.roll_again else None)
        if at in self.jumps:
            return f"{'climb the ladder' if end > at else 'slide down the snake'} to square {end}"
        if end == 0:
            return "go off the board and start again"
        way = "forward" if end > at else "back"
        return f"go {way} {counted(abs(end - at), 'square') if entry.move else f'to square {end}'}"
