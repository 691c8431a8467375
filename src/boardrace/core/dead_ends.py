"""Finding games that cannot end, before anyone plays them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from boardrace.core.ruleset import Ruleset

_PLAIN = 3
_LAYERS = 4
_SEARCH_BUDGET = 300


def stranded_positions(
    finish: int,
    step: Callable[[int, int], int],
    rolls: Iterable[int],
    sixes: Iterable[int],
    three_sixes: str,
    *,
    alone: bool = True,
) -> list[int]:
    """The positions, in order, at which a piece can start a turn and never finish.

    This restates the run of sixes as a graph that grows in line with the board; a test holds it
    equal to a search through `apply`.

    Args:
        step: Where a roll takes a piece from a position; the same position if it cannot move.
        alone: False if other pieces can use up rolls, so that this one can get any sequence.
    """
    every_roll = list(rolls)
    counted = [] if three_sixes == "allow" else [roll for roll in sixes if roll in every_roll]
    plain = [roll for roll in every_roll if roll not in counted]

    # A node is a position and the sixes in a row so far. One more node for each position stands
    # for "any other roll from here", which is the same whatever the run.
    def successors(node: int) -> set[int]:
        position, run = divmod(node, _LAYERS)
        if position == finish:
            return {finish * _LAYERS}
        if run == _PLAIN:
            return {step(position, roll) * _LAYERS for roll in plain}
        found = {position * _LAYERS + _PLAIN}
        if run < 2:
            found.update([step(position, roll) * _LAYERS + run + 1 for roll in counted])
        elif three_sixes != "undo":  # An undo leads only to where the turn began.
            found.add(position * _LAYERS if three_sixes == "skip" else 0)
        return found

    starts = {0} if alone else _closure({0}, lambda p: [step(p, roll) for roll in every_roll])
    sources: defaultdict[int, list[int]] = defaultdict(list)

    def follow(node: int) -> set[int]:
        targets = successors(node)
        for target in targets:
            sources[target].append(node)
        return targets

    reached = _closure({start * _LAYERS for start in starts}, follow)
    hopeful = _closure({finish * _LAYERS}, sources.__getitem__)
    return sorted(node // _LAYERS for node in reached - hopeful if node % _LAYERS == 0)


def _closure(seen: set[int], neighbours: Callable[[int], Iterable[int]]) -> set[int]:
    waiting = list(seen)
    while waiting:
        for node in neighbours(waiting.pop()):
            if node not in seen:
                seen.add(node)
                waiting.append(node)
    return seen


def goes_in_circles(rules: Ruleset[Any, Any], players: int) -> bool:
    """Whether all play from the start stays within a few states, none of them the end.

    Pieces that could each finish alone may be forced to knock each other back for ever.
    """
    waiting = [rules.start(players)]
    seen = set(waiting)
    while waiting and len(seen) < _SEARCH_BUDGET:
        state = waiting.pop()
        if state.is_over:
            return False
        for roll in rules.die(state):
            after = {rules.apply(state, move) for move in rules.legal_moves(state, roll)}
            waiting.extend(after - seen)
            seen |= after
    return not waiting
