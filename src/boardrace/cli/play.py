from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from boardrace.cli import files, options
from boardrace.cli.bots import split_names
from boardrace.cli.keys import ENTER, Keys
from boardrace.cli.own_rules import OwnRules
from boardrace.cli.position import contradicts, position_to_play, read_position
from boardrace.cli.seating import PERSON, remembered_bots, seats_of, take_seats
from boardrace.cli.stopping import raise_on_ctrl_c
from boardrace.cli.terminal_game import TerminalGame
from boardrace.cli.writing import claim, claim_next
from boardrace.config.house_rules import KEY
from boardrace.config.loader import to_config
from boardrace.core.errors import SetupError
from boardrace.core.ruleset import Ruleset, S, start_state
from boardrace.dice.throwers import Seed, seeded_dice
from boardrace.languages.sentences import say, say_count, translate
from boardrace.languages.text import name_of, printable
from boardrace.play.game import Game
from boardrace.play.saves.saved_rules import is_same_game
from boardrace.play.starting import first_state, takes
from boardrace.render.look import language_for


def _seed(written: str) -> Seed:
    try:
        return int(written)
    except ValueError:
        return written


@click.command()
@click.argument("source", required=False)
@options.rule
@options.players
@options.position
@click.option(
    "--seed",
    type=_seed,
    metavar="S",
    help="A number or a text that fixes the rolls and the bots' choices, so that a game can be "
    "repeated.",
)
@click.option(
    "--auto",
    is_flag=True,
    help="Watch the game play itself: the random bot takes every person's seat.",
)
@click.option(
    "--bots",
    metavar="A,B,...",
    help=f"Who plays each seat, such as {PERSON},expert. Write {PERSON} for a person, a bot's "
    "name, or module:function for a bot of your own. With fewer names than players, people take "
    "the first seats. A save remembers who plays.",
)
@click.option(
    "--first",
    type=int,
    metavar="N",
    help="The player who rolls first, counting from 1.  [default: 1]",
)
@click.option(
    "--colours",
    "--colors",
    metavar="A,B,...",
    help="Each player's colour, such as blue,green. It is for games in which the colour "
    "decides the seat.",
)
@click.option(
    "--save",
    type=options.FILE,
    help="Save the game to this file after every move. If the file exists, resume its game. "
    "A rematch goes to a new file beside it.",
)
@options.max_rolls
@options.language
def play(
    source: str | None,
    own_rules: OwnRules,
    players: int | None,
    position: str | None,
    seed: Seed | None,
    auto: bool,
    bots: str | None,
    first: int | None,
    colours: str | None,
    save: Path | None,
    max_rolls: int,
    language: str | None,
) -> None:
    """Play a game in the terminal.

    You can leave SOURCE out when you resume a game with --save. Give any --rule again, and
    name any module:function bot again in --bots: a save never imports code.
    """
    names = split_names(bots) if bots else []
    claimed = click.get_current_context().with_resource(ExitStack())
    # Claimed before it is read, so that no other game can be saved there in between.
    file = claimed.enter_context(claim(save)) if save else None
    if save and save.exists():
        game, language = _resume(
            save, source, own_rules, players, position, seed, first, colours, language
        )
        seed = None if seed is None else game.seed
        if not names and (names := remembered_bots(game)):
            _note(say("Playing with --bots {bots}, as saved.", bots=",".join(names)), language)
    elif source is None:
        raise click.UsageError("Name a preset or a config file, or an existing save with --save.")
    else:
        rules = files.load_config(source, own_rules)
        language = language_for(rules, language)
        chosen = None if colours is None else seats_of(rules, colours)
        if position is None:
            start = _usual_start(rules, players, first, chosen, names)
        else:
            start = _start_at(rules, position, players, first, chosen)
        game = Game(rules, seed=seed, state=start)
    seats, keys = take_seats(game, names, auto), Keys()

    def keep(game: Game[Any, Any]) -> None:
        if file:
            file.write(game.to_json())

    try:
        raise_on_ctrl_c()
        while TerminalGame(game, seats, keys, keep, language).run(max_rolls):
            if all(seats):
                return
            click.echo(translate(say("Enter starts a new race. Q quits."), language))
            while keys.read() != ENTER:
                pass
            if seed is not None:  # With no --seed, one race tells nothing of the next.
                seed = f"{seed}+" if isinstance(seed, str) else seed + 1
            game = _rematch(game, seed, from_position=position is not None)
            if save and file:
                finished = file.path
                claimed.close()
                file = claimed.enter_context(claim_next(save))
                sentence = say("The last race stays in {old}. This one is saved in {new}.")
                _note(say(sentence, old=finished, new=file.path), language)
        raise click.ClickException(f"Stopped at the limit of {max_rolls:,} rolls (--max-rolls).")
    except (EOFError, KeyboardInterrupt):
        if file and file.path.exists():
            _note(say("Saved in {file}.", file=file.path), language)
        else:
            _note(say("Goodbye."), language)


def _usual_start(
    rules: Ruleset[S, Any],
    players: int | None,
    first: int | None,
    seats: tuple[int, ...] | None,
    bots: list[str],
) -> S:
    if seats and players not in (None, len(seats)):
        raise SetupError(f"--colours must name one colour for each of {players} players.")
    if players is None and (seats or len(bots) > 1):
        players = len(seats or bots)
    count = len(start_state(rules, players).positions)
    if first is not None and not 1 <= first <= count:
        raise SetupError(f"--first must be a player from 1 to {count}, not {first}.")
    return first_state(rules, count, first and first - 1, seats)


def _start_at(
    rules: Ruleset[S, Any],
    line: str,
    players: int | None,
    first: int | None,
    seats: tuple[int, ...] | None,
) -> S:
    state = position_to_play(rules, line, players)
    if first not in (None, state.player + 1):
        raise contradicts(f"--first {first}", f"gives {name_of(state.player)} the turn")
    if seats not in (None, getattr(state, "seats", None)):
        raise contradicts("--colours", "has other seats")
    return state


def _note(sentence: str, language: str | None) -> None:
    click.echo(printable(translate(sentence, language)), err=True)


def _rematch(last: Game[Any, Any], seed: Seed | None, *, from_position: bool) -> Game[Any, Any]:
    start = last.start_state
    if from_position:
        return Game(last.rules, seed=seed, state=start, metadata=last.metadata)
    seats = getattr(start, "seats", None) if takes(last.rules.start, "seats") else None
    return Game(
        last.rules,
        len(start.positions),
        seed=seed,
        first=start.player,
        seats=seats or None,
        metadata=last.metadata,
    )


def _resume(
    save: Path,
    source: str | None,
    own_rules: OwnRules,
    players: int | None,
    position: str | None,
    seed: Seed | None,
    first: int | None,
    colours: str | None,
    language: str | None,
) -> tuple[Game[Any, Any], str | None]:
    game, named = files.open_save(save), source and files.load_config(source, own_rules)
    start, language = game.start_state, language_for(named, language)
    differences = {
        f"other rules than {source}": named
        and not is_same_game(to_config(named), to_config(game.rules)),
        f"{len(game.state.positions)} players": players not in (None, len(game.state.positions)),
        f"{name_of(start.player)} first": first not in (None, start.player + 1),
        "other colours": colours is not None
        and seats_of(game.rules, colours) != getattr(start, "seats", None),
    }
    if own_rules and not named:  # A config may turn a rule off, and is compared above.
        saved = to_config(game.rules).get(KEY, {})
        differences |= {f"no house rule {rule.name}": rule.name not in saved for rule in own_rules}
    if position is not None and not any(differences.values()):  # The line may be of other rules.
        differences["another start than --position"] = read_position(game.rules, position) != start
    for difference, found in differences.items():
        if found:
            raise SetupError(
                f"{save} holds a game with {difference}. To resume it, leave that out. "
                "For a new game, choose another file."
            )
    if seed is not None and seeded_dice(seed).seed != game.seed:
        _note(say("The save has its own dice, so --seed is not used."), language)
    moves = len(game.history)
    _note(
        say_count(
            "Resuming {file} after 1 move.",
            "Resuming {file} after {count} moves.",
            moves,
            file=save,
        ),
        language,
    )
    return game, language
