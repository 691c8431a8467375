from pathlib import Path

import click

from boardrace.cli import files, options
from boardrace.cli.screen import Screen, dice_text, is_asked
from boardrace.cli.seating import names_of
from boardrace.core.ruleset import needs_roll


@click.command()
@click.argument("file", type=options.FILE)
def replay(file: Path) -> None:
    """Retell a saved game, move by move."""
    game = files.open_save(file, only_to_look=True)
    rules, state = game.rules, game.state
    screen = Screen(rules, state, names_of(game))
    screen.title()
    for step in game.replay():
        screen.tell(step.events)
    screen.result(state)
    if state.is_over:
        return
    if is_asked(state):
        screen.question(state)
        to_do = "is to answer"
    elif game.pending_roll is None:
        to_do = "is to roll"
    elif needs_roll(rules, state):
        to_do = f"is to play a {dice_text(game.pending_roll)}"
    else:
        to_do = screen.to_play(state, game.pending_roll)
    click.echo(f"{screen.name(state.player)} {to_do}.")
