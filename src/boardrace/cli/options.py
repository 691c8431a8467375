"""The options that several commands share."""

from collections.abc import Callable
from pathlib import Path

import click

from boardrace.languages.catalogs import add_translations
from boardrace.simulation.run import MAX_ROLLS

FILE = click.Path(dir_okay=False, path_type=Path)

players = click.option("--players", type=int, metavar="N", help="The number of players.")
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
    help="Stop a game once this many rolls go by with no person playing.",
)


def _language(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    return add_translations(value) if value and value.lower().endswith(".po") else value


language = click.option(
    "--language",
    callback=_language,
    metavar="CODE",
    help="The players' language: de, en, es, fr or pt; or a .po file of your own.",
)


def output(what: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(
        "-o", "--output", type=FILE, help=f"Write {what} to this file. Otherwise it is printed."
    )
