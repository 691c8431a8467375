"""How a learning agent names a Ludo move. The layout is documented, so it is fixed."""

from collections.abc import Iterable
from functools import lru_cache

from boardrace.core.errors import SetupError
from boardrace.core.move import Move
from boardrace.core.numbers import require_whole
from boardrace.core.text import brief
from boardrace.engine.house_rule import HouseRule
from boardrace.engine.outcome import LARGEST_COUNT
from boardrace.games.dice import sides_of_pair
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.counts import ways_to_spend


@lru_cache(maxsize=32)
def spends(config: LudoConfig) -> dict[tuple[int, ...], int]:
    """Each `Move.counts` that this config can have, numbered: the whole roll, counts, pairs."""
    twice = tuple(sorted(possible_counts(config) * 2))
    found = sorted([(), *ways_to_spend(config.rules, twice, 0)], key=lambda way: (len(way), way))
    return {counts: number for number, counts in enumerate(found)}


@lru_cache(maxsize=32)
def possible_counts(config: LudoConfig) -> tuple[int, ...]:
    """Every count that is not simply the whole roll, smallest first."""
    rules = config.rules
    counts = {rules.capture_bonus, rules.home_bonus, rules.six_counts_when_all_out or 0}
    if rules.split_dice:
        counts.update(range(1, sides_of_pair(rules.die) + 1))  # The bottoms are faces too.
    for rule in config.house_rules:
        counts.update(_declared(rule))
    return tuple(sorted(counts - {0}))


def _declared(rule: HouseRule) -> list[int]:
    counts, what = rule.adds_counts, f"adds_counts of the rule {rule.name!r}"
    if not isinstance(counts, tuple | list | range):
        raise SetupError(f"The {what} must be a tuple, such as (20,), not {brief(counts)}.")
    return [require_whole(f"A count in {what}", count, 1, LARGEST_COUNT) for count in counts]


def require_declared(config: LudoConfig, counts: Iterable[int]) -> None:
    for count in counts:
        if count not in possible_counts(config):
            raise SetupError(
                f"No action of this game spends a count of {count}. A house rule that adds it "
                f"must say so, as in `adds_counts = ({count},)`."
            )


def how_many(config: LudoConfig) -> int:
    return len(spends(config)) * config.board.pieces


def action_of(config: LudoConfig, move: Move) -> int:
    require_declared(config, move.counts)
    spend = spends(config).get(move.counts)
    if move.piece is None or spend is None:
        raise SetupError(f"No action of this game stands for {brief(move)}.")
    return spend * config.board.pieces + move.piece
