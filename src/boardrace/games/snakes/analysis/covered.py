"""The config keys that the odds cover. Any other key, unless it is at its default, is refused."""

from collections.abc import Iterator
from typing import Any

import attrs

from boardrace.core.errors import SetupError
from boardrace.games.snakes.config import SnakesConfig

COVERED = frozenset(
    {
        "name",
        "look",
        "board.squares",
        "board.columns",
        "board.ladders",
        "board.snakes",
        "board.special",
        "rules.die",
        "rules.extra_roll_on",
        "rules.three_sixes",
        "rules.entry_rolls",
        "rules.overshoot",
        "rules.play_on",
        "rules.max_players",
        "rules.extra_roll_on_doubles",
        "rules.right_answer_percent",
    }
)
DECLINED = {
    "house_rules": "a rule can change any move",
    "rules.bump": "tokens interact",
}


def require_covered(config: SnakesConfig) -> None:
    for key, value, default in settings(config):
        if key not in COVERED and value != default:
            named = key.removeprefix("rules.")
            if key == "house_rules":
                named += f" ({', '.join(rule.name for rule in value)})"
            reason = DECLINED.get(key, "play may differ")
            raise SetupError(
                f"With {named}, {reason}, so there are no odds for one token. "
                "Use simulate, or solve if the game is small."
            )


def settings(section: Any, prefix: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Every key of a config, with its value and its default."""
    for field in attrs.fields(type(section)):
        value, default = getattr(section, field.name), field.default
        if not prefix and field.name in ("board", "rules"):
            yield from settings(value, f"{field.name}.")
            continue
        if hasattr(default, "factory"):
            default = default.factory(section) if default.takes_self else default.factory()
        yield prefix + field.name, value, default
