"""The command line."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from boardrace.cli.analyze import analyze
from boardrace.cli.configs import check, list_presets, rule_sheet, schema
from boardrace.cli.design import design
from boardrace.cli.draw import draw
from boardrace.cli.play import play
from boardrace.cli.saves import replay, verify
from boardrace.cli.simulate import simulate
from boardrace.cli.stopping import DISK_FAULTS, naming_failed_output
from boardrace.cli.table import table
from boardrace.core.errors import BoardraceError
from boardrace.core.version import VERSION
from boardrace.languages.text import printable


class _BadInput(click.ClickException):
    exit_code = 2


@contextmanager
def _naming_bad_input() -> Iterator[None]:
    try:
        yield
    except BoardraceError as error:
        raise _BadInput("\n".join(map(printable, str(error).split("\n")))) from None
    except OSError as error:
        if error.filename is None:
            raise
        failure = click.ClickException if error.errno in DISK_FAULTS else _BadInput
        raise failure(printable(f"{error.filename}: {error.strerror}")) from None


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with naming_failed_output():  # --help and --version print from here.
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with naming_failed_output(), _naming_bad_input():
            return super().invoke(ctx)


@click.group(
    cls=_Commands,
    commands=[
        play,
        table,
        check,
        rule_sheet,
        replay,
        verify,
        draw,
        analyze,
        design,
        simulate,
        list_presets,
        schema,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(VERSION)
def main() -> None:
    """Play, draw and study dice race games, such as Ludo and Snakes and Ladders.

    Most commands take a SOURCE, which is the name of a preset, such as ludo, or the path of a
    config file. Run "boardrace list" to see the presets.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # For a name the terminal cannot show.
