"""The options that several commands share."""

from collections.abc import Callable
from pathlib import Path

import click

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
