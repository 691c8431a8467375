"""The options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

import click

from boardrace.cli.own_rules import OwnRules, register_rules
from boardrace.languages.catalogs import add_translations
from boardrace.simulation.run import MAX_ROLLS

Command: TypeAlias = Callable[..., None]

FILE = click.Path(dir_okay=False, path_type=Path)

players = click.option("--players", type=int, metavar="N", help="The number of players.")
position = click.option(
    "--position",
    metavar="LINE",
    help="Use this position instead of the start. It is a line of notation, such as "
    '"14,0,0,0/3,0,0,0 1", which says how many play, where they sit and whose turn it is.',
)
seed = click.option(
    "--seed",
    type=int,
    metavar="S",
    help="A number that fixes the random choices, so that a run can be repeated.",
)
as_json = click.option(
    "--json", "as_json", is_flag=True, help="Print the result as JSON, for a program to read."
)
max_rolls = click.option(
    "--max-rolls",
    type=click.IntRange(min=1),
    default=MAX_ROLLS,
    show_default=True,
    metavar="N",
    help="Stop a game after this many rolls in a row without a move by a person.",
)


def _language(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    return add_translations(value) if value and value.lower().endswith(".po") else value


language = click.option(
    "--language",
    callback=_language,
    metavar="CODE",
    help="The players' language: de, en, es, fr or pt; or a .po file of your own.",
)


def _rules(context: click.Context, option: click.Parameter, names: tuple[str, ...]) -> OwnRules:
    return register_rules(names)


def _rule_option(help_text: str, *, is_passed: bool) -> Callable[[Command], Command]:
    return click.option(
        "--rule",
        "own_rules",
        multiple=True,
        callback=_rules,
        expose_value=is_passed,
        metavar="MODULE:CLASS",
        help=f"{help_text} Write myrule:Mercy, path/myrule.py:Mercy, or the file alone if it has "
        "one rule. Repeat the flag for each rule.",
    )


rule = _rule_option(
    "Load a house rule of your own, and turn it on. If the config names the rule under "
    "house_rules, the config's setting is used.",
    is_passed=True,
)
# A save says which rules are on, so it is enough that they are registered.
rule_of_save = _rule_option(
    "A house rule of your own that the game was played with.", is_passed=False
)


def output(what: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(
        "-o", "--output", type=FILE, help=f"Write {what} to this file. Otherwise it is printed."
    )
