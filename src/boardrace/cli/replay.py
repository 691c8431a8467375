from pathlib import Path

import click

from boardrace.cli import files, options
from boardrace.cli.screen import Screen


@click.command()
@click.argument("file", type=options.FILE)
def replay(file: Path) -> None:
    """Retell a saved game, move by move."""
    game = files.open_save(file)
    rules, state = game.rules, game.start_state
    screen = Screen(rules, state)
    screen.title()
    for move in game.history:
        screen.tell(rules.events(state, move))
        state = rules.apply(state, move)
    screen.result(state)
    if not state.is_over:
        to_do = "roll" if game.pending_roll is None else f"play a {game.pending_roll}"
        click.echo(f"{screen.name(state.player)} is to {to_do}.")
