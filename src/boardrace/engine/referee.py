"""Which moves the house rules leave, and why not the others."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from boardrace.core.errors import ConfigError, IllegalMove, Problem, SetupError
from boardrace.core.move import Move
from boardrace.core.text import brief
from boardrace.engine.house_rule import HouseRule


class Option(NamedTuple):
    """What a piece could do with a count on an empty board."""

    move: Move
    against: str | None = None
    """The code of the board's own reason against it, which a house rule may set aside."""


class Referee:
    """A game's house rules, in the order in which they are asked, sorted by hook."""

    def __init__(self, house_rules: Sequence[HouseRule]) -> None:
        def hooks(name: str) -> tuple[Callable[..., Any], ...]:
            unwritten = getattr(HouseRule, name)
            written = (rule for rule in house_rules if getattr(type(rule), name) is not unwritten)
            return tuple(getattr(rule, name) for rule in written)

        self.house_rules = tuple(house_rules)
        self.forbids, self.allows, self.prefers = hooks("forbid"), hooks("allow"), hooks("prefer")
        self.follows, self.end_turns = hooks("follow"), hooks("end_turn")

    def permitted(
        self, rules: object, state: object, options: Iterable[Option | None]
    ) -> list[Move]:
        moves = []
        for move, against in filter(None, options):
            if against and not self.sets_aside(rules, state, move, against):
                continue
            if not self.objection(rules, state, move):
                moves.append(move)
        return moves

    def sets_aside(self, rules: object, state: object, move: Move, reason: str) -> bool:
        for allow in self.allows:  # noqa: SIM110  A generator would cost more than the hook.
            if allow(rules, state, move, reason):
                return True
        return False

    def objection(self, rules: object, state: object, move: Move) -> IllegalMove | None:
        for forbid in self.forbids:
            if answer := forbid(rules, state, move):
                refusal = require_reason(forbid, answer)
                if not self.sets_aside(rules, state, move, refusal.reason):
                    return refusal
        return None

    def preferred(
        self, rules: object, state: object, moves: list[Move]
    ) -> tuple[list[Move], IllegalMove | None]:
        """The moves that come first, with the reason against the others."""
        for prefer in self.prefers if len(moves) > 1 else ():
            duties = [(move, duty) for move in moves if (duty := prefer(rules, state, move))]
            if duties:
                return [move for move, _ in duties], require_reason(prefer, duties[0][1])
        return moves, None


def require_reason(hook: Callable[..., Any], answer: object) -> IllegalMove:
    if not isinstance(answer, IllegalMove):
        raise SetupError(
            f"{hook.__qualname__} must return an IllegalMove or None, not {brief(answer)}."
        )
    return answer


def check_options(config: Any) -> None:
    problems = []
    for rule in config.house_rules:
        try:
            rule.check(config)
        except ValueError as error:
            problems.append(Problem(f"house_rules.{rule.name}", str(error)))
    if problems:
        raise ConfigError(problems)
