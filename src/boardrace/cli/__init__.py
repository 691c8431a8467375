"""The command line."""

import io
import sys
from typing import Any

import click

from boardrace.cli.analyze import analyze
from boardrace.cli.configs import check, list_presets, schema
from boardrace.cli.design import design
from boardrace.cli.draw import draw
from boardrace.cli.play import play
from boardrace.cli.replay import replay
from boardrace.cli.simulate import simulate
from boardrace.core.errors import BoardraceError
from boardrace.core.text import printable


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BoardraceError as error:
            raise _BadInput("\n".join(map(printable, str(error).split("\n")))) from None
        except OSError as error:
            if error.filename is None:
                raise
            raise _BadInput(printable(f"{error.filename}: {error.strerror}")) from None


@click.group(
    cls=_Commands,
    commands=[play, check, replay, draw, analyze, design, simulate, list_presets, schema],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="boardrace")
def main() -> None:
    """Rules for dice race games. SOURCE is a preset's name or a config file."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # For a name the terminal cannot show.
