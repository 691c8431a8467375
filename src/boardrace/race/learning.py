"""A race as a learning agent sees it and names its moves. The manual fixes the layout."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from boardrace.core.die import Roll, total
from boardrace.core.errors import SetupError
from boardrace.core.move import Move
from boardrace.core.numbers import require_whole
from boardrace.engine.outcome import LARGEST_COUNT
from boardrace.engine.state import pieces_of
from boardrace.languages.text import brief


def counts(rules: Any) -> list[int]:
    """Every count that is not simply the whole roll, smallest first."""
    dice = rules.dice
    given = [*dice.counts.values(), *dice.all_out.values()]
    given += [dice.counts_of(roll) for roll in dice.die if dice.kept]
    for rule in (rule for rule in rules.rules if rule.adds_counts != ()):
        added, what = rule.adds_counts, f"adds_counts of the rule {rule.offers_as!r}"
        if not isinstance(added, tuple | list | range):
            raise SetupError(f"The {what} must be a tuple, such as (20,), not {brief(added)}.")
        given.append([require_whole(f"A count in {what}", n, 1, LARGEST_COUNT) for n in added])
    return sorted(set().union(*given))


def require_declared(rules: Any, spent: Iterable[int]) -> None:
    for count in spent:
        if (count,) not in rules.spends:
            raise SetupError(
                f"No action of this game spends a count of {count}. A house rule that adds it "
                f"must say so, as in `adds_counts = ({count},)`."
            )


@lru_cache(maxsize=32)
def _kinds(rules: Any) -> tuple[list[str], list[str]]:
    """The kinds of a piece's move, and of a move of no piece that can be chosen."""
    ways = max(route.most_ways for route in rules.board.routes)
    forks = ["", "fork", *(f"fork {number}" for number in range(2, ways))][:ways]
    offers = [rule.offers_as for rule in rules._hooks.offer]
    kinds = [f"{offer} {fork}".strip() for offer in ("", *offers) for fork in forks]
    may_pass = rules.may_pass or any(offers)
    return list(dict.fromkeys(kinds)), list(dict.fromkeys(["", *offers])) if may_pass else []


def actions(rules: Any) -> int:
    kinds, passes = _kinds(rules)
    return int(len(kinds) * len(rules.spends) * rules.pieces + len(passes))


def action_of(rules: Any, move: Move) -> int:
    require_declared(rules, move.counts)
    kinds, passes = _kinds(rules)
    if move.piece is None and move.kind in passes and not move.forfeit:
        return actions(rules) - len(passes) + passes.index(move.kind)
    if move.piece is None or move.kind not in kinds or move.counts not in rules.spends:
        raise SetupError(f"No action of this game stands for {brief(move)}.")
    way = kinds.index(move.kind) * len(rules.spends) + rules.spends.index(move.counts)
    return int(way * rules.pieces + move.piece)


def observe(rules: Any, state: Any, player: int, roll: Roll | None) -> list[float]:
    rolls, routes, players = list(rules.dice.die), rules.routes(state), len(state.positions)
    is_mover = state.player == player and not state.is_over

    def share(owner: int, at: int) -> float:
        return float(max(at, 0) / max(routes[owner].places))

    seen = [*(float(roll == each) for each in rolls), float(is_mover), state.sixes / 2]
    outlooks = [0.0] * (3 * rules.actions)
    moves = rules.legal_moves(state, roll) if is_mover and roll is not None else ()
    for move in moves if moves[1:] or (moves and moves[0].piece is not None) else ():
        at = 3 * rules.action_of(move)
        outlooks[at : at + 3] = (
            1.0,
            share(player, move.end or 0),
            float(bool(rules.captures(state, move))),
        )
    seen += outlooks
    for owner in ((player + step) % players for step in range(players)):
        for at in pieces_of(state.positions[owner]):
            seen += share(owner, at), float(at == 0), float(at in routes[owner].home)
    return seen + counts_seen(rules, state, roll)


def counts_seen(rules: Any, state: Any, roll: Roll | None) -> list[float]:
    left = state.counts if roll is None or state.asked else rules.counts(state, roll)
    left = () if roll is not None and not state.counts and left == (total(roll),) else left
    require_declared(rules, left)
    return [1 - 0.5 ** left.count(spend[0]) for spend in rules.spends if len(spend) == 1]
