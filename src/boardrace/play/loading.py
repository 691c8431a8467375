"""From JSON back to a game, by playing it again."""

import json
from types import NoneType
from typing import TYPE_CHECKING, Any

from boardrace.config.files import decode
from boardrace.core.data import state_from_data, to_data
from boardrace.core.dice import Dice, thrower_for
from boardrace.core.die import plain_roll
from boardrace.core.errors import SaveError
from boardrace.core.ruleset import Ruleset
from boardrace.core.text import brief, either, printable
from boardrace.play.save_format import FORMAT, VERSION, at, checksums
from boardrace.play.saved_rules import read_rules

if TYPE_CHECKING:
    from boardrace.play.game import Game

_KEYS: dict[str, tuple[type, ...]] = {
    "format": (str,),
    "version": (int,),
    "config": (dict, NoneType),
    "behaviour": (int, NoneType),
    "players": (int,),
    "start": (dict, list, NoneType),
    "seed": (int, NoneType),
    "by_hand": (list,),
    "history": (list,),
    "pending": (int, str, list, NoneType),
    "undone": (list,),
    "ahead": (list,),
    "positions": (list,),
    "checksums": (dict,),
}


def read_save(
    kind: "type[Game[Any, Any]]",
    text: str | bytes,
    dice: Dice | None,
    rules: Ruleset[Any, Any] | None,
) -> "Game[Any, Any]":
    save = _parse(text)
    thrower = None if dice is None else thrower_for(dice)
    sums = checksums(save)
    rules = read_rules(save, rules, intact=sums["config"] == save["checksums"].get("config"))
    with at("start"):
        start = None if save["start"] is None else state_from_data(rules, save["start"])
    with at("players"):
        unseeded = () if save["seed"] is None else None
        game = kind(rules, save["players"], state=start, seed=save["seed"], dice=unseeded)
    _replay(game, save)
    if sums != save["checksums"]:
        raise SaveError("checksums: every move is legal, but the save was edited after saving.")
    if thrower is not None:
        game._rolls.thrower = thrower
    elif save["seed"] is None:
        raise SaveError(
            "This game's dice were injected, so the save cannot hold them. Pass new ones: "
            "Game.from_json(text, dice=random.SystemRandom())."
        )
    return game


def _parse(text: str | bytes) -> dict[str, Any]:
    if not isinstance(text, str | bytes):
        raise SaveError(f"from_json takes the text of a save, not {brief(text)}.")
    try:
        save = json.loads(decode(text) if isinstance(text, bytes) else text.lstrip("\ufeff"))
        json.dumps([[[[save]]]])  # Whatever nests too deep for a checksum fails here instead.
    except json.JSONDecodeError as error:
        raise SaveError(
            f"line {error.lineno}, column {error.colno}: the save is cut short or is not JSON "
            f"({error.msg.removesuffix(' at')})."
        ) from None
    except (ValueError, RecursionError):
        raise SaveError("This is not a save: it is nested too deep or has a huge number.") from None
    if not isinstance(save, dict) or save.get("format") != FORMAT:
        raise SaveError(f'format: this is not a save. A save has "format": "{FORMAT}".')
    version = save.get("version")
    if type(version) is int and version > VERSION:
        raise SaveError(
            f"version: the save is format version {version}, from a newer boardrace. "
            f"This one reads up to {VERSION}. Upgrade boardrace."
        )
    if version != VERSION:
        raise SaveError(f"version: {brief(version)} is not a version of the save format.")
    for key, kinds in _KEYS.items():
        if key not in save:
            raise SaveError(f"{key}: this key is missing.")
        if type(save[key]) not in kinds:
            raise SaveError(f"{key}: {brief(save[key])} is the wrong kind of value.")
    for key in save.keys() - _KEYS.keys():
        raise SaveError(f"{printable(key[:100])}: a save has no such key.")
    if any(type(number) is not int for number in save["by_hand"]):
        raise SaveError("by_hand: expected the numbers of rolls.")
    return save


def _replay(game: "Game[Any, Any]", save: dict[str, Any]) -> None:
    by_hand = set(save["by_hand"])

    def roll(saved: object) -> None:
        if saved is None:
            raise SaveError("the roll is missing.")
        if save["seed"] is None or len(game._moves) in by_hand:
            game.roll(saved)
        elif (thrown := game.roll()) != plain_roll(saved):
            raise SaveError(f"the roll is {brief(saved)}, but the seed gives {thrown}.")

    for key in ("history", "undone"):
        for index, entry in enumerate(save[key]):
            with at(f"{key}[{index}] (move {len(game._moves) + 1})"):
                if not isinstance(entry, list) or not 1 <= len(entry) <= 3:
                    raise SaveError(f"expected [roll, piece], not {brief(entry)}.")
                roll(entry[0])
                if len(entry) > 1 or key == "history":
                    game.play(_saved_move(game, *entry[1:]))
    while len(game._moves) > len(save["history"]):
        game.undo()
    with at("pending"):
        if save["pending"] is not None and game.pending_roll is None:
            roll(save["pending"])
        if to_data(game.pending_roll) != save["pending"]:
            raise SaveError("it is not the roll of the first undone move.")
    ahead = [plain_roll(saved) for saved in save["ahead"]]
    if None in ahead:
        raise SaveError(f"ahead[{ahead.index(None)}]: this is not a roll.")
    game._rolls.seen += ahead
    game._rolls.by_hand = by_hand
    if (positions := to_data(game.state.positions)) != save["positions"]:
        raise SaveError(f"positions: the history leads to {positions}, not to the saved ones.")


def _saved_move(game: "Game[Any, Any]", piece: object = ..., which: object = 0) -> Any:
    legal = game.legal_moves
    alike = [move for move in legal if move.piece == piece and type(piece) in (int, NoneType)]
    if type(which) is int and 0 <= which < len(alike):
        return alike[which]
    pieces = either(dict.fromkeys(json.dumps(move.piece) for move in legal))
    raise SaveError(f"with a roll of {game.pending_roll}, the piece can only be {pieces}.")
