"""From JSON back to a game, by playing it again."""

import json
from types import NoneType
from typing import Any

from boardrace.core.data import state_from_data, to_data
from boardrace.core.dice import Script, Thrower
from boardrace.core.die import plain_roll
from boardrace.core.errors import BoardraceError, SaveError
from boardrace.core.ruleset import Ruleset, start_state
from boardrace.core.text import brief, either, printable
from boardrace.play.metadata import plain_metadata
from boardrace.play.record import Record, Throw
from boardrace.play.save_format import FORMAT, VERSION, at, checksums
from boardrace.play.saved_dice import bind_dice
from boardrace.play.saved_rules import read_rules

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
# From version 2.
_OPTIONAL_KEYS: dict[str, tuple[type, ...]] = {"dice": (dict,), "metadata": (dict,)}


class Save:
    """A save's text, read as far as how its game began."""

    def __init__(self, text: str | bytes, rules: Ruleset[Any, Any] | None) -> None:
        self._data = data = _parse(text)
        self._checksums = checksums(data)
        intact = self._checksums["config"] == data["checksums"].get("config")
        self.rules = read_rules(data, rules, intact=intact)
        self.players: int = data["players"]
        self.seed: int | None = data["seed"]
        self.dice: dict[str, Any] | None = data.get("dice")
        self.start: Any = None
        if data["start"] is not None:
            with at("start"):
                self.start = state_from_data(self.rules, data["start"])

    def replay(self, record: Record[Any, Any], thrower: Thrower | None) -> None:
        """Bring a new game's record to where the save stands, with `thrower` for rolls to come."""
        with at("metadata"):
            record.metadata = plain_metadata(self._data.get("metadata", {}))
        with at("dice"):
            thrower = bind_dice(self.dice, thrower)
        if self.dice is not None and thrower is not None:
            record.rolls.thrower = thrower
            self._play_through(record, "the dice give")
        else:
            self._play_through(record, None if self.seed is None else "the seed gives")
        if thrower is not None:
            record.rolls.thrower = thrower
        elif self.seed is None:
            raise SaveError(
                "This game's dice were injected, so the save cannot hold them. Pass new ones: "
                "Game.from_json(text, dice=random.SystemRandom())."
            )

    def throws(self) -> list[Throw]:
        """Every throw, undone and pending ones too. The moves are checked, but not the dice."""
        with at("players"):
            start = start_state(self.rules, self.players) if self.start is None else self.start
        record = Record(self.rules, start, Script(()))
        self._play_through(record, None)
        return record.throws_made()

    def _play_through(self, record: Record[Any, Any], source: str | None) -> None:
        _replay(record, self._data, source)
        if self._checksums != self._data["checksums"]:
            raise SaveError("checksums: every move is legal, but the save was edited after saving.")


def _parse(text: str | bytes) -> dict[str, Any]:
    if not isinstance(text, str | bytes):
        raise SaveError(f"from_json takes the text of a save, not {brief(text)}.")
    try:
        save = json.loads(text if isinstance(text, bytes) else text.lstrip("\ufeff"))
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
    if type(version) is not int or version < 1:
        raise SaveError(f"version: {brief(version)} is not a version of the save format.")
    optional = {key: kinds for key, kinds in _OPTIONAL_KEYS.items() if key in save and version > 1}
    for key, kinds in (_KEYS | optional).items():
        if key not in save:
            raise SaveError(f"{key}: this key is missing.")
        if type(save[key]) not in kinds:
            raise SaveError(f"{key}: {brief(save[key])} is the wrong kind of value.")
    for key in save.keys() - _KEYS.keys() - optional.keys():
        raise SaveError(f"{printable(key[:100])}: a save has no such key.")
    if any(type(number) is not int for number in save["by_hand"]):
        raise SaveError("by_hand: expected the numbers of rolls.")
    return save


def _replay(record: Record[Any, Any], save: dict[str, Any], source: str | None) -> None:
    """With a `source` to name, each throw must be the one that the record's dice give."""
    by_hand = set(save["by_hand"])

    def roll(saved: object) -> None:
        if saved is None:
            raise SaveError("the roll is missing.")
        if record.goes_on or source is None or record.throws in by_hand:
            record.roll(saved)
        elif (thrown := record.roll()) != plain_roll(saved):
            raise SaveError(f"the roll is {brief(saved)}, but {source} {thrown}.")

    def leave(spent: object, word: str, *player: object) -> None:
        if len(player) != (word == "resign"):
            raise SaveError('expected [roll, "skip"] or [roll, "resign", player].')
        if spent is not None:
            roll(spent)
        action = record.leaving(player[0]) if player else record.leaving(None, skips=True)
        if action.roll != plain_roll(spent):
            raise SaveError(f"the roll of {brief(spent)} is not spent here.")
        record.leave(action)

    for key in ("history", "undone"):
        for index, entry in enumerate(save[key]):
            try:  # Not `at`, which would word a place for every move.
                if type(entry) is not list or not 1 <= len(entry) <= 3:
                    raise SaveError(f"expected [roll, piece], not {brief(entry)}.")
                if len(entry) > 1 and entry[1] in ("skip", "resign") and save["version"] > 1:
                    leave(*entry)
                    continue
                roll(entry[0])
                if len(entry) > 1 or key == "history":
                    record.add(_saved_move(record, *entry[1:]))
            except BoardraceError as error:
                place = f"{key}[{index}] (move {len(record.actions) + 1})"
                raise SaveError(f"{place}: {error}") from error
    while len(record.actions) > len(save["history"]):
        record.undo()
    with at("pending"):
        if save["pending"] is not None and record.pending is None:
            roll(save["pending"])
        if to_data(record.pending) != save["pending"]:
            which = "that goes on" if record.goes_on else "of the first undone move"
            raise SaveError(f"it is not the roll {which}.")
    ahead = [plain_roll(saved) for saved in save["ahead"]]
    if None in ahead:
        raise SaveError(f"ahead[{ahead.index(None)}]: this is not a roll.")
    record.rolls.seen += ahead
    record.rolls.by_hand = by_hand
    if (positions := to_data(record.state.positions)) != save["positions"]:
        raise SaveError(f"positions: the history leads to {positions}, not to the saved ones.")


def _saved_move(record: Record[Any, Any], piece: object = ..., which: object = 0) -> Any:
    legal = record.legal_moves()
    if type(which) is int and (piece is None or type(piece) is int):
        for move in legal:
            if move.piece == piece:
                if which == 0:
                    return move
                which -= 1
    pieces = either(dict.fromkeys(json.dumps(move.piece) for move in legal))
    raise SaveError(f"with a roll of {record.pending}, the piece can only be {pieces}.")
