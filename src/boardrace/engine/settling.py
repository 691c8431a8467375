"""The next state's roll under way and memory, which `Turns` does not know of."""

from typing import TypeVar

from boardrace.core.copying import Copiers
from boardrace.core.die import Roll
from boardrace.core.question import Question
from boardrace.engine.hooks import Hooks
from boardrace.engine.rulebook import Rulebook
from boardrace.engine.state import Hand, Memory, RaceState

S = TypeVar("S", bound=RaceState)

_with_roll = Copiers(
    *("positions", "before_sixes", "roll", "counts", "earned_roll"),
    *("memory", "memory_before_sixes", "questions"),
)


def within_roll(
    hooks: Hooks,
    before: S,
    positions: tuple[Hand, ...],
    before_sixes: tuple[Hand, ...] | None,
    roll: Roll,
    counts: tuple[int, ...],
    earned_roll: str | None,
    memory: Memory,
    questions: tuple[Question, ...],
) -> S:
    """The state in which the same player goes on with the same roll."""
    restored = () if before_sixes is None else _memory_before_sixes(hooks, before)
    after: S = _with_roll[type(before)](
        before, positions, before_sixes, roll, counts, earned_roll, memory, restored, questions
    )
    return after


def between_rolls(
    hooks: Hooks, before: S, after: S, memory: Memory, kept: tuple[int, ...] = ()
) -> S:
    """`after`, as `Turns` made it from `before`, with this memory and any kept counts."""
    has_nothing_to_clear = before.roll is None and not (before.counts or before.memory)
    if has_nothing_to_clear and not (
        kept or memory or before.memory_before_sixes or before.questions
    ):
        return after
    restored = () if after.before_sixes is None else _memory_before_sixes(hooks, before)
    settled: S = _with_roll[type(after)](
        after, after.positions, after.before_sixes, None, kept, None, memory, restored, ()
    )
    return settled


def sits_out(rules: Rulebook, hooks: Hooks, state: RaceState) -> bool | str:
    """Whether the turn that is about to begin goes by without a roll."""
    for rule in hooks.sits_out:
        if verdict := rule.sits_out(rules, state):
            return verdict  # A rule may give its reason in place of `True`.
    return False


def _memory_before_sixes(hooks: Hooks, before: RaceState) -> Memory:
    is_first_six = before.before_sixes is None
    return hooks.between_turns(before.memory) if is_first_six else before.memory_before_sixes
