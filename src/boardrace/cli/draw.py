from pathlib import Path

import click

from boardrace.cli import files, options
from boardrace.cli.writing import write_whole
from boardrace.config.loader import load
from boardrace.core.errors import SetupError


@click.command()
@click.argument("source")
@options.output("the SVG")
def draw(source: str, output: Path | None) -> None:
    """Draw a board as SVG. SOURCE may also be a save, to draw its pieces too."""
    files.require_output(output, (".svg",), source)
    game = files.open_save(Path(source)) if files.is_save(source) else None
    rules = game.rules if game else load(source)
    if not hasattr(rules, "to_svg"):
        raise SetupError(f"{source}: this game has no picture, as its ruleset has no to_svg.")
    picture = str(rules.to_svg(game.state if game else None))
    if output:
        write_whole(output, picture)
    else:
        click.echo(picture.encode(), nl=False)
