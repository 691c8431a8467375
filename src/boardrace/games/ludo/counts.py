"""The counts that a roll gives, and the ways to spend them."""

from itertools import combinations

from boardrace.core.die import Roll, is_doubles, total
from boardrace.games import dice
from boardrace.games.ludo.config import LudoRules


def counts_of(rules: LudoRules, roll: Roll, all_out: bool) -> tuple[int, ...]:
    """Smallest first. `all_out`: the player has no piece in base."""
    if rules.split_dice:
        return tuple(sorted((*roll, *bottoms_of(rules, roll, all_out))))
    if rules.six_counts_when_all_out and all_out and dice.is_six(rules, roll):
        return (rules.six_counts_when_all_out,)
    return (total(roll),)


def bottoms_of(rules: LudoRules, roll: Roll, all_out: bool) -> tuple[int, ...]:
    if rules.doubles_use_bottoms and all_out and is_doubles(roll):
        return (dice.sides_of_pair(rules.die) + 1 - roll[0],) * 2
    return ()


def enters(rules: LudoRules, count: int) -> bool:
    return count in rules.entry_rolls or not rules.entry_rolls


def ways_to_spend(rules: LudoRules, counts: tuple[int, ...], start: int) -> list[tuple[int, ...]]:
    """What a piece on `start` could spend in one move, smallest first."""
    ways: set[tuple[int, ...]] = {(count,) for count in counts}
    if rules.entry_by_sum and start == 0:
        ways.update(pair for pair in combinations(counts, 2) if enters(rules, sum(pair)))
    return sorted(ways, key=lambda way: (sum(way), len(way), way))
