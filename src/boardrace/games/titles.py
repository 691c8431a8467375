"""What a config is called, above its picture and on its rule sheet."""

from functools import cache
from typing import Any

from boardrace.config.loader import load

# These presets have no `name`, and cannot gain one: old saves are compared with them.
_LUDO = {
    "ludo-quick": "Quick Ludo",
    "ludo-six": "Ludo for Six",
    "ludo-stars": "Ludo with Stars",
    "ludo-teams": "Team Ludo",
}


def snakes_title(config: Any) -> str:
    """The layout decides, so a change of die or of look keeps the title."""
    if config.name:
        return str(config.name)
    board, chutes = config.board, _preset("chutes-and-ladders").board
    is_chutes = (board.ladders, board.snakes) == (chutes.ladders, chutes.snakes)
    return "Chutes and Ladders" if is_chutes else "Snakes and Ladders"


def ludo_title(config: Any) -> str:
    if config.name:
        return str(config.name)
    for name, title in _LUDO.items():
        if (config.board, config.rules) == (_preset(name).board, _preset(name).rules):
            return title
    return "Ludo"


@cache
def _preset(name: str) -> Any:
    rules: Any = load(name)
    return rules.config
