"""Who plays, in which colour, and what a save remembers of them."""

from typing import Any

from boardrace.bots.base import Bot, bots_for, random_bot
from boardrace.cli.bots import named_bot, split_names
from boardrace.cli.palette import Palette
from boardrace.core.errors import SetupError
from boardrace.core.ruleset import Ruleset
from boardrace.languages.sentences import translate
from boardrace.languages.text import brief, either, name_of, one_line
from boardrace.play.game import Game
from boardrace.play.starting import takes
from boardrace.race import Race

PERSON = "human"
BOTS_KEY = "boardrace_bots"  # The rest of the metadata is the caller's own, so "bots" may be taken.
_LONGEST_NAME = 40
_MOST_COLOURS = 12


def seats_of(rules: Ruleset[Any, Any], colours: str) -> tuple[int, ...]:
    """The seats that `--colours` names."""
    if not takes(rules.start, "seats") or getattr(rules.start(), "seats", None) == ():
        raise SetupError("This game has no seats to choose, so leave out --colours.")
    board = getattr(getattr(rules, "config", None), "board", None)
    palette, seats = Palette(rules), getattr(board, "seats", _MOST_COLOURS)
    if isinstance(rules, Race):
        seats = len(rules.board.routes)
    chosen: list[int] = []
    for colour in split_names(colours.lower()):
        if (seat := palette.seat_named(colour, seats)) is None:
            known = dict.fromkeys(map(palette.name, range(seats)))
            raise SetupError(f"This board has no colour {brief(colour)}. Use {either(known)}.")
        if seat in chosen:
            twice = palette.name(seat)
            raise SetupError(f"--colours names {twice} twice. Each player needs their own.")
        chosen.append(seat)
    return tuple(chosen)


def names_of(game: Game[Any, Any], language: str | None) -> list[str]:
    """The names in a save, made fit to show. None, unless they tell the players apart."""
    players = range(len(game.state.positions))
    given = [_fitted(name) for name in _listed(game, "names")[: len(players)]]
    names = [name or translate(name_of(player), language) for player, name in enumerate(given)]
    return names if len({name_of(player, names) for player in players}) == len(players) else []


def _fitted(name: object) -> str:
    text = one_line(name) if isinstance(name, str) else ""
    return text if len(text) <= _LONGEST_NAME else f"{text[: _LONGEST_NAME - 3]}..."


def remembered_bots(game: Game[Any, Any]) -> list[str]:
    """Who took each seat. A save may be a stranger's, so it never names code to import."""
    names, known = _listed(game, BOTS_KEY), [PERSON, *bots_for(game.rules)]
    advice = f"Say who plays with --bots, such as --bots {PERSON}."
    if len(names) not in (0, len(game.state.positions)):
        raise SetupError(f"The save's list of bots does not fit its players. {advice}")
    for name in names:
        if name not in known:
            is_code = isinstance(name, str) and ":" in name
            why = "code is never imported for a save" if is_code else "this game has no such bot"
            raise SetupError(f"The save names the bot {brief(name)}, but {why}. {advice}")
    return names


def _listed(game: Game[Any, Any], key: str) -> list[Any]:
    found = game.metadata.get(key)
    return found if isinstance(found, list) else []


def take_seats(game: Game[Any, Any], names: list[str], auto: bool) -> list[Bot | None]:
    """Each player's bot, or `None` for a person. The game remembers `names`, and not `auto`."""
    players = len(game.state.positions)
    if len(names) > players:
        raise SetupError(f"--bots names {len(names)} seats, and there are {players} players.")
    everyone = [PERSON] * (players - len(names)) + names
    person = random_bot if auto else None
    seats = [person if name == PERSON else named_bot(game.rules, name) for name in everyone]
    if names:
        game.metadata[BOTS_KEY] = everyone
    return seats
