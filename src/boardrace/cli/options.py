"""The options that several commands share."""

import importlib
import os
import random
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import attrs
import click

from boardrace.bots.base import Bot
from boardrace.bots.names import find_bot
from boardrace.core.errors import SetupError
from boardrace.core.ruleset import Ruleset
from boardrace.simulation.run import MAX_ROLLS

FILE = click.Path(dir_okay=False, path_type=Path)

players = click.option("--players", type=int, metavar="N", help="How many play.")
seed = click.option("--seed", type=int, metavar="S", help="The same seed gives the same result.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
max_rolls = click.option(
    "--max-rolls",
    type=click.IntRange(min=1),
    default=MAX_ROLLS,
    show_default=True,
    metavar="N",
    help="Stop an unattended game after this many rolls.",
)


def output(what: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option("-o", "--output", type=FILE, help=f"Write {what} here, not to stdout.")


def split_names(listed: str) -> list[str]:
    return [name.strip() for name in listed.split(",")]


def named_bot(rules: Ruleset[Any, Any], name: str) -> Bot:
    if ":" not in name:
        return find_bot(rules, name)
    _imported(name)
    return _ImportedBot(name)


@attrs.frozen
class _ImportedBot:
    """Travels to a worker as its name, so the bot itself need not pickle."""

    __name__: str = attrs.field(alias="name")

    def __call__(self, rules: Any, state: Any, moves: tuple[Any, ...], rng: random.Random) -> Any:
        return _imported(self.__name__)(rules, state, moves, rng)


@cache
def _imported(name: str) -> Bot:
    module, _, function = name.partition(":")
    if (here := os.getcwd()) not in sys.path:  # noqa: PTH109
        sys.path.append(here)
    try:
        bot = getattr(importlib.import_module(module), function)
    except Exception as error:
        raise SetupError(
            f"The bot {name} cannot be imported ({type(error).__name__}: {error}). "
            "Write module:function, such as mybot:choose for choose in mybot.py."
        ) from None
    if not callable(bot):
        raise SetupError(f"The bot {name} is not a function.")
    return bot  # type: ignore[no-any-return]
