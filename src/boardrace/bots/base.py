import random
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.ruleset import M, Ruleset
from boardrace.core.text import brief

Bot: TypeAlias = Callable[[Any, Any, tuple[Any, ...], random.Random], Any]
"""`bot(rules, state, moves, rng)` returns one of `moves`.

`rng` is the bot's own `random.Random`, never the game's dice. The library asks a bot only when
there is more than one move.
"""


def random_bot(rules: object, state: object, moves: Sequence[M], rng: random.Random) -> M:
    """Any of the moves, each as likely as the next. Its name is `random`."""
    return moves[int(rng.random() * len(moves))]


def require_state(rules: object, state: object) -> None:
    """Refuse a state that a caller gives to play on from, unless it is one of this game's."""
    if not all(hasattr(state, name) for name in ("positions", "player", "winners", "is_over")):
        raise SetupError(f"{brief(state)} is not a state. Pass one such as game.state.")
    if hasattr(rules, "validate"):
        rules.validate(state)


def ask(
    bot: Bot, rules: Ruleset[Any, M], state: object, moves: tuple[M, ...], rng: random.Random
) -> M:
    if len(moves) == 1:
        return moves[0]
    choice = bot(rules, state, moves, rng)
    # `apply` alone would let a bot play a roll of its own choosing.
    for move in moves:
        if move is choice:
            return move
    if choice in moves:
        return moves[moves.index(choice)]
    name = getattr(bot, "__name__", type(bot).__name__)
    raise IllegalMove(
        "not_legal", f"The bot {name} returned {brief(choice)}, not one of the moves it was given."
    )
