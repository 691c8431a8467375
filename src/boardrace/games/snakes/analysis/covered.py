"""The config keys that the odds cover."""

from boardrace.core.errors import SetupError
from boardrace.games.snakes.config import SnakesConfig
from boardrace.simulation.coverage import Coverage

_COVERAGE = Coverage(
    SnakesConfig(),
    any_value=(
        *("board.squares", "board.columns", "board.ladders", "board.snakes", "board.special"),
        *("rules.die", "rules.extra_roll_on", "rules.extra_roll_on_doubles", "rules.three_sixes"),
        *("rules.entry_rolls", "rules.overshoot", "rules.play_on", "rules.max_players"),
        "rules.right_answer_percent",
    ),
)
_REASONS = {"house_rules": "a rule can change any move", "rules.bump": "tokens interact"}


def require_covered(config: SnakesConfig) -> None:
    for key, value in _COVERAGE.beyond(config):
        named = f"{key} ({', '.join(value)})" if key == "house_rules" else key
        raise SetupError(
            f"With {named.removeprefix('rules.')}, {_REASONS.get(key, 'play may differ')}, so "
            "there are no odds for one token. Use simulate, or solve if the game is small."
        )
