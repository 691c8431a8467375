import contextlib
import json
from typing import TYPE_CHECKING

import click

from boardrace.cli import files, options
from boardrace.cli.bots import named_bot, split_names
from boardrace.cli.own_rules import OwnRules
from boardrace.cli.position import position_to_play
from boardrace.languages.text import printable
from boardrace.simulation import run
from boardrace.simulation.result import Simulation

if TYPE_CHECKING:
    from concurrent.futures import Executor

_MOST_WORKERS = 256


@click.command()
@click.argument("source")
@options.rule
@options.players
@options.position
@click.option(
    "--games",
    type=click.IntRange(min=1),
    default=1000,
    show_default=True,
    metavar="G",
    help="The number of games to play.",
)
@options.seed
@click.option(
    "--bots",
    default="random",
    show_default=True,
    metavar="A,B,...",
    help="The bot for each seat, such as expert,random, or one bot for all seats. Write "
    "module:function for a bot of your own.",
)
@click.option(
    "--rotate",
    is_flag=True,
    help="Move the bots round the seats, so that none gains by going first, and count the wins by "
    "bot.",
)
@click.option(
    "--workers",
    type=click.IntRange(1, _MOST_WORKERS),
    default=1,
    show_default=True,
    metavar="W",
    help="The number of processes that share the games.",
)
@options.max_rolls
@options.as_json
def simulate(
    source: str,
    own_rules: OwnRules,
    players: int | None,
    position: str | None,
    games: int,
    seed: int | None,
    bots: str,
    rotate: bool,
    workers: int,
    max_rolls: int,
    as_json: bool,
) -> None:
    """Play many games between bots, and count the wins."""
    rules, names = files.load_config(source, own_rules), split_names(bots)
    state = None if position is None else position_to_play(rules, position, players)
    seated = [named_bot(rules, name) for name in names]
    from boardrace.cli.progress import showing_progress  # It would slow every other command.

    with _pool(workers) as executor, showing_progress(games) as progress:
        result = run.simulate(
            rules,
            players,
            state=state,
            games=games,
            seed=seed,
            bots=seated,
            rotate=rotate,
            max_rolls=max_rolls,
            executor=executor,
            progress=progress,
        )
    names *= len(result.wins) // len(names)
    if result.unfinished:
        limit = f"the limit of {max_rolls:,} rolls (--max-rolls)"
        click.echo(f"Warning: {result.unfinished:,} games were stopped at {limit}.", err=True)
    click.echo(_json(result, names) if as_json else _text(result, names, rotate))


def _pool(workers: int) -> "contextlib.AbstractContextManager[Executor | None]":
    if workers == 1:
        return contextlib.nullcontext()
    from boardrace.cli.workers import worker_pool  # It would slow every other command's start.

    return worker_pool(workers)


def _json(result: Simulation, names: list[str]) -> str:
    keys = ("games", "rolls", "seconds", "wins", "win_rates", "intervals", "draws", "unfinished")
    data = {key: getattr(result, key) for key in (*keys, "mean_length", "seed", "compiled")}
    data["why_not_compiled"] = result.why_not_compiled
    return json.dumps(data | {"bots": names, "lengths": dict(result.lengths)})


def _text(result: Simulation, names: list[str], rotate: bool) -> str:
    lines = [
        f"{result.games:,} games and {result.rolls:,} rolls in {result.seconds:.2f} s"
        f" ({'compiled' if result.compiled else 'plain'}), with seed {result.seed}"
    ]
    if result.lengths:
        lines.append(
            f"Rolls in a game: {result.mean_length:,.1f} on average, "
            f"from {min(result.lengths):,} to {max(result.lengths):,}"
        )
    width = max(map(len, names))
    for number, name in enumerate(names):
        low, high = result.intervals[number]
        lines.append(
            f"{'Bot' if rotate else 'Player'} {number + 1:<2} {printable(name):<{width}} "
            f"{result.wins[number]:>10,} wins {result.win_rates[number]:7.2%}  "
            f"(95%: {low:.2%} to {high:.2%})"
        )
    if result.draws:
        lines.append(f"Draws: {result.draws:,}")
    return "\n".join(lines)
