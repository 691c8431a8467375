from pathlib import Path
from typing import Any

import click

from boardrace.bots.base import Bot, random_bot
from boardrace.cli import files, options
from boardrace.cli.bots import named_bot, split_names
from boardrace.cli.keys import ENTER, Keys
from boardrace.cli.race import Race
from boardrace.cli.writing import claim
from boardrace.config.loader import to_config
from boardrace.core.dice import require_seed
from boardrace.core.errors import SetupError
from boardrace.core.text import printable
from boardrace.play.game import Game

_PERSON = "human"


@click.command()
@click.argument("source", required=False)
@options.players
@options.seed
@click.option("--auto", is_flag=True, help="Let the random bot take every person's seat.")
@click.option(
    "--bots",
    metavar="A,B,...",
    help=f"Who takes each seat: {_PERSON}, a bot's name, or module:function. "
    "With fewer names than players, people take the first seats.",
)
@click.option("--save", type=options.FILE, help="Save here after every move, and resume from here.")
@options.max_rolls
def play(
    source: str | None,
    players: int | None,
    seed: int | None,
    auto: bool,
    bots: str | None,
    save: Path | None,
    max_rolls: int,
) -> None:
    """Play a game in the terminal. SOURCE may be left out when resuming a save."""
    names = split_names(bots) if bots else []
    # Claimed before it is read, so that no other game can be saved there in between.
    file = click.get_current_context().with_resource(claim(save)) if save else None
    if save and save.exists():
        game = _resume(save, source, players, seed)
        if not (bots or auto):
            click.echo("People take every seat: a save does not hold --bots.", err=True)
    elif source is None:
        raise click.UsageError("Name a preset or a config file, or an existing save with --save.")
    else:
        count = len(names) if players is None and len(names) > 1 else players
        game = Game(files.load_config(source), count, seed=seed)
    seats, keys = _seats(game, names, auto), Keys()

    def keep(game: Game[Any, Any]) -> None:
        if file:
            file.write(game.to_json())

    try:
        while Race(game, seats, keys, keep).run(max_rolls):
            if all(seats):
                return
            click.echo("Enter starts a new race. Q quits.")
            while keys.read() != ENTER:
                pass
            again = None if game.seed is None else game.seed + 1
            game = Game(game.rules, len(seats), seed=again)
        raise click.ClickException(f"Stopped at the limit of {max_rolls:,} rolls (--max-rolls).")
    except (EOFError, KeyboardInterrupt):
        saved = save and save.exists()
        click.echo(printable(f"Saved in {save}.") if saved else "Goodbye.", err=True)


def _resume(
    save: Path, source: str | None, players: int | None, seed: int | None
) -> Game[Any, Any]:
    game = files.open_save(save)
    differences = {
        f"other rules than {source}": source
        and to_config(files.load_config(source)) != to_config(game.rules),
        f"{len(game.state.positions)} players": players not in (None, len(game.state.positions)),
    }
    for difference, found in differences.items():
        if found:
            raise SetupError(
                f"{save} holds a game with {difference}. To resume it, leave that out. "
                "For a new game, choose another file."
            )
    if seed is not None and require_seed(seed) != game.seed:
        click.echo("The save has its own dice, so --seed is not used.", err=True)
    click.echo(printable(f"Resuming {save} after {len(game.history)} moves."), err=True)
    return game


def _seats(game: Game[Any, Any], names: list[str], auto: bool) -> list[Bot | None]:
    players = len(game.state.positions)
    if len(names) > players:
        raise SetupError(f"--bots names {len(names)} seats, and there are {players} players.")
    person = random_bot if auto else None
    return [
        person if name == _PERSON else named_bot(game.rules, name)
        for name in [_PERSON] * (players - len(names)) + names
    ]
