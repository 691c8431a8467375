"""What a long run says while it lasts. All of it goes to standard error."""

import contextlib
import logging
import sys
import time
from collections.abc import Callable, Iterator

import click

from boardrace.languages.text import printable

SECONDS_BETWEEN_LINES = 10.0


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        over_the_bar = "\r\x1b[K" if sys.stderr.isatty() else ""
        click.echo(over_the_bar + printable(record.getMessage()), err=True)


@contextlib.contextmanager
def showing_progress(games: int) -> Iterator[Callable[[int], None]]:
    """A bar in a terminal, and elsewhere a line now and then, with the library's notes."""
    logger, notes = logging.getLogger("boardrace"), _Notes()
    level, played, last_told = logger.level, 0, time.monotonic()

    def tell(more: int) -> None:
        nonlocal played, last_told
        played += more
        if time.monotonic() - last_told > SECONDS_BETWEEN_LINES and played < games:
            click.echo(f"{played:,} of {games:,} games played", err=True)
            last_told = time.monotonic()

    logger.setLevel(logging.INFO)
    logger.addHandler(notes)
    try:
        if sys.stderr.isatty():
            with click.progressbar(length=games, file=sys.stderr) as bar:
                yield bar.update
        else:
            yield tell
    finally:
        logger.removeHandler(notes)
        logger.setLevel(level)
