from collections.abc import Sequence
from typing import Any

from boardrace.bots.base import Bot, random_bot
from boardrace.bots.monte_carlo import MonteCarlo
from boardrace.config.registry import plugin_of
from boardrace.core.errors import SetupError
from boardrace.core.ruleset import Ruleset
from boardrace.core.text import brief, either


def bots_for(rules: Ruleset[Any, Any]) -> dict[str, Bot]:
    """The bots that can play this ruleset, by name: `random`, `monte-carlo` and the game's own."""
    plugin = plugin_of(rules)
    return {"random": random_bot, "monte-carlo": MonteCarlo(), **(plugin.bots if plugin else {})}


def find_bot(rules: Ruleset[Any, Any], bot: Bot | str) -> Bot:
    if callable(bot):
        return bot
    known = bots_for(rules)
    if not isinstance(bot, str) or bot not in known:
        raise SetupError(f"This game has no bot {brief(bot)}. Use {either(known)}.")
    return known[bot]


def seat_bots(
    rules: Ruleset[Any, Any], bots: Bot | str | Sequence[Bot | str], seats: int
) -> tuple[Bot, ...]:
    """One bot for each seat. One alone takes them all."""
    listed = [bots] if isinstance(bots, str) or not isinstance(bots, Sequence) else bots
    if len(listed) not in (1, seats):
        raise SetupError(f"Give one bot for all, or one for each of {seats}, not {len(listed)}.")
    return tuple(find_bot(rules, bot) for bot in listed) * (seats // (len(listed) or 1))
