"""From JSON back to a game, by playing it again."""

import json
from collections.abc import Callable
from types import NoneType
from typing import Any, NamedTuple

import attrs

from boardrace.core.data import state_from_data, to_data
from boardrace.core.die import Die, Roll, plain_roll
from boardrace.core.errors import BoardraceError, SaveError
from boardrace.core.events import Stalemate
from boardrace.core.json_values import plain_metadata
from boardrace.core.ruleset import Ruleset, start_state
from boardrace.dice.fair_dice import FairThrower
from boardrace.dice.throwers import NoDice, Script, Seed, Thrower, UnseededDice
from boardrace.languages.text import brief, either, printable
from boardrace.play.record import Record
from boardrace.play.rolls import TakenBack, purpose_of
from boardrace.play.saves.migration import has_a_picked_seed, migrate
from boardrace.play.saves.save_format import (
    FORMAT,
    VERSION,
    at,
    checksums,
    restore_key_order,
    unwrap,
)
from boardrace.play.saves.saved_dice import bind_dice
from boardrace.play.saves.saved_rules import check_rule_versions, read_rules
from boardrace.play.steps import ACTS, events_of

_KEYS: dict[str, tuple[type, ...]] = {
    "format": (str,),
    "version": (int,),
    "config": (dict, NoneType),
    "behaviour": (int, NoneType),
    "players": (int,),
    "start": (dict, list, NoneType),
    "seed": (int, str, NoneType),
    "by_hand": (list,),
    "history": (list,),
    "pending": (int, str, list, NoneType),
    "undone": (list,),
    "ahead": (list,),
    "positions": (list,),
    "key_order": (list,),
    "checksums": (dict,),
}
_OPTIONAL_KEYS: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(("dice", "metadata", "rule_versions"), (dict,)),
    **dict.fromkeys(("unseeded", "spectator"), (bool,)),
    **dict.fromkeys(("numbers", "ahead_for"), (list,)),
    **dict.fromkeys(("revision", "deck"), (int,)),
}


class Throw(NamedTuple):
    number: int
    die: Die
    roll: Roll
    by_hand: bool
    purpose: str


class Save:
    """A save's text, read as far as how its game began."""

    def __init__(self, text: str | bytes, rules: Ruleset[Any, Any] | None) -> None:
        data, self._checksums = _parse(text)
        self._data, self._by_hand = data, set(data["by_hand"])
        intact = self._checksums["config"] == data["checksums"].get("config")
        self.rules = read_rules(data, rules, intact=intact)
        check_rule_versions(data.get("rule_versions", {}), self.rules)
        self.players: int = data["players"]
        self.seed: Seed | None = data["seed"]
        self.dice: dict[str, Any] | None = data.get("dice")
        self.numbers: list[int] = data.get("numbers", [])
        self.start: Any = None
        if data["start"] is not None:
            with at("start"):
                self.start = state_from_data(self.rules, data["start"])

    def replay(self, record: Record[Any, Any], thrower: Thrower | None) -> None:
        """Bring a new game's record to where the save stands, with `thrower` for rolls to come."""
        with at("metadata"):
            record.metadata = plain_metadata(self._data.get("metadata", {}))
        if record.deck:
            record.shuffle(self._data.get("deck", 0))
        if thrower is None and self._data.get("spectator"):
            thrower = NoDice()
        with at("dice"):
            if not isinstance(thrower, NoDice):
                thrower = bind_dice(self.dice, thrower)
        if isinstance(thrower, FairThrower):
            record.rolls.thrower = thrower
        can_check = record.rolls.can_be_checked
        source = "the dice give" if self.seed is None else "the seed gives"

        def throw(saved: object) -> None:
            if not can_check or record.rolls.number_at(record.rolls.count) in self._by_hand:
                record.roll(saved)
            elif (thrown := record.roll()) != plain_roll(saved):
                raise SaveError(f"the roll is {brief(saved)}, but {source} {thrown}.")

        self._play_through(record, throw)
        if thrower is not None:
            record.rolls.thrower = thrower
        elif self._data.get("unseeded") or has_a_picked_seed(self._data["version"], self.seed):
            # An older save holds the seed that was picked. It goes on, but is not saved again.
            record.rolls.thrower = UnseededDice(self.seed if isinstance(self.seed, str) else None)
        elif self.seed is None:
            raise SaveError(
                "This game's dice were injected, so the save cannot hold them. Pass new ones: "
                "Game.from_json(text, dice=random.SystemRandom())."
            )

    def throws(self) -> list[Throw]:
        """Every throw, undone and pending ones too. The moves are checked, but not the dice."""
        with at("players"):
            start = start_state(self.rules, self.players) if self.start is None else self.start
        record, throws = Record(self.rules, start, Script(())), []

        def throw(saved: object) -> None:
            number, die = record.rolls.number_at(record.rolls.count), record.die
            purpose = purpose_of(die, record.state)
            throws.append(Throw(number, die, record.roll(saved), number in self._by_hand, purpose))

        self._play_through(record, throw)
        return throws

    def _play_through(self, record: Record[Any, Any], throw: Callable[[object], None]) -> None:
        record.rolls.numbers = self.numbers.copy()
        _replay(record, self._data, throw)
        throws = record.rolls.count + len(record.rolls.ahead)
        record.rolls.by_hand = self._by_hand & set(map(record.rolls.number_at, range(throws)))
        record.revision = self._data.get("revision", record.revision)
        if self._checksums != self._data["checksums"]:
            raise SaveError("checksums: every move is legal, but the save was edited after saving.")


def _parse(text: str | bytes) -> tuple[dict[str, Any], dict[str, str]]:
    """What the save holds, and the checksums that it ought to have."""
    if not isinstance(text, str | bytes):
        raise SaveError(f"from_json takes the text of a save, not {brief(text)}.")
    if isinstance(text, str):
        text = text.lstrip("\ufeff")
    try:
        if _version_of(save := json.loads(text)) <= 2:
            save, sums = migrate(save)
        else:
            sums = checksums(json.loads(text, parse_float=_whole))
            save = json.loads(text, parse_float=_whole, object_hook=unwrap)
        json.dumps([[[[save]]]])  # Whatever nests too deep for a later step fails here instead.
        _check_keys(save)
        restore_key_order(save)
        return save, sums
    except json.JSONDecodeError as error:
        raise SaveError(
            f"line {error.lineno}, column {error.colno}: the save is cut short or is not JSON "
            f"({error.msg.removesuffix(' at')})."
        ) from None
    except UnicodeDecodeError:
        raise SaveError("This is not a save: it is not Unicode text.") from None
    except SaveError:
        raise
    except (ValueError, RecursionError):
        raise SaveError("This is not a save: it is nested too deep or has a huge number.") from None


def _whole(number: str) -> float:
    """Every float is wrapped, so a bare 6.0 is some reader's way to write 6."""
    return int(value) if (value := float(number)).is_integer() else value


def _version_of(save: Any) -> int:
    if not isinstance(save, dict) or save.get("format") != FORMAT:
        raise SaveError(f'format: this is not a save. A save has "format": "{FORMAT}".')
    version: Any = save.get("version")
    if type(version) in (int, float) and version > VERSION:
        raise SaveError(
            f"version: the save is format version {version}, from a newer boardrace. "
            f"This one reads up to {VERSION}. Upgrade boardrace."
        )
    if version not in range(1, VERSION + 1):
        raise SaveError(f"version: {brief(version)} is not a version of the save format.")
    return int(version)


def _check_keys(save: dict[str, Any]) -> None:
    optional = {key: kinds for key, kinds in _OPTIONAL_KEYS.items() if key in save}
    for key, kinds in (_KEYS | optional).items():
        if key not in save:
            raise SaveError(f"{key}: this key is missing.")
        if type(save[key]) not in kinds:
            raise SaveError(f"{key}: {brief(save[key])} is the wrong kind of value.")
    for key in save.keys() - _KEYS.keys() - optional.keys():
        raise SaveError(f"{printable(key[:100])}: a save has no such key.")
    if not _are_numbers(save["by_hand"]):
        raise SaveError("by_hand: expected the numbers of rolls.")
    numbers = save.get("numbers", [])
    if not _are_numbers(numbers) or sorted(numbers) != list(range(len(numbers))):
        raise SaveError("numbers: expected the numbers of rolls from 0, each once.")
    purposes = save.setdefault("ahead_for", [None] * len(save["ahead"]))
    if len(purposes) != len(save["ahead"]) or {*map(type, purposes)} - {str, NoneType}:
        raise SaveError("ahead_for: expected a text or null for each roll in ahead.")
    if not all(map(_are_numbers, save["key_order"])):
        raise SaveError("key_order: expected lists of numbers.")


def _are_numbers(value: object) -> bool:
    return isinstance(value, list) and all(type(number) is int for number in value)


def _replay(
    record: Record[Any, Any], save: dict[str, Any], throw: Callable[[object], None]
) -> None:
    """`throw` is given each saved roll that is a new throw, to make it pending."""

    def roll(saved: object) -> None:
        if saved is None:
            raise SaveError("the roll is missing.")
        if record.pending is None:
            throw(saved)
        else:
            record.roll(saved)

    def act(spent: object, name: str, *arguments: object) -> None:
        if len(arguments) != ACTS[name]:
            raise SaveError(f'expected a roll, "{name}" and {ACTS[name]} more.')
        passes_over = spent is False
        if spent is not None and not passes_over:
            roll(spent)
        action, after, _ = record.try_act(name, *arguments)
        # The save decides, since games from formats 1 and 2 passed over no throw.
        record.act(attrs.evolve(action, passes_over=passes_over), after)
        could_pass_over = action.passes_over or record.state.is_over
        if action.roll != plain_roll(spent) or (passes_over and not could_pass_over):
            raise SaveError(f"the roll of {brief(spent)} is not spent here.")

    steps = [(key, *each) for key in ("history", "undone") for each in enumerate(save[key])]
    for key, index, entry in steps:
        before, played = record.state, len(record.actions)
        try:  # Not `at`, which would word a place for every move.
            if type(entry) is list and entry[1:] and type(entry[1]) is str and entry[1] in ACTS:
                act(*entry)
            elif type(entry) is not list or not 1 <= len(entry) <= 3:
                raise SaveError(f"expected [roll, piece], not {brief(entry)}.")
            else:
                roll(entry[0])
                if len(entry) > 1 or key == "history":
                    record.play(_saved_move(record, *entry[1:]))
        except BoardraceError as error:
            raise SaveError(f"{key}[{index}] (move {played + 1}): {error}") from error
        if record.state.is_over and _is_stalemate(record, before):
            save = _up_to_the_draw(save, record)
            break
    while len(record.actions) > len(save["history"]):
        record.undo()
    with at("pending"):
        if save["pending"] is not None and record.pending is None:
            roll(save["pending"])
        if to_data(record.pending) != save["pending"]:
            which = "that goes on" if record.goes_on else "of the first undone move"
            raise SaveError(f"it is not the roll {which}.")
    for index, saved in enumerate(save["ahead"]):
        if saved is not None and plain_roll(saved) is None:
            raise SaveError(f"ahead[{index}]: this is not a roll.")
        record.rolls.ahead.append(TakenBack(plain_roll(saved), save["ahead_for"][index]))
    if (positions := to_data(record.state.positions)) != save["positions"]:
        raise SaveError(f"positions: the history leads to {positions}, not to the saved ones.")


def _is_stalemate(record: Record[Any, Any], before: object) -> bool:
    """Whether the last action, made from `before`, left nobody able to move."""
    events = events_of(record.rules, before, record.actions[-1])
    return any(isinstance(event, Stalemate) for event in events)


def _up_to_the_draw(save: dict[str, Any], record: Record[Any, Any]) -> dict[str, Any]:
    """The save without what follows the stalemate at which `record` stands.

    Up to 0.3.0 such a game was not over, so its players could go on passing.
    """
    history, played = save["history"], len(record.actions)
    later = [*history, *save["undone"]][played:]
    is_undone = played > len(history)
    if not later and (is_undone or save["pending"] is None):
        return save
    drawn: dict[str, Any] = save | {"history": history[:played], "ahead": []}
    if not is_undone:
        drawn["pending"] = None
    if any(isinstance(entry, list) and "resign" in entry for entry in history[played:]):
        drawn["positions"] = to_data(record.state.positions)  # The leaver's pieces had gone.
    return drawn


def _saved_move(record: Record[Any, Any], piece: object = ..., which: object = 0) -> Any:
    legal = record.legal_moves()
    if type(which) is int and (piece is None or type(piece) is int):
        for move in legal:
            if move.piece == piece:
                if which == 0:
                    return move
                which -= 1
    pieces = either(dict.fromkeys(f"piece={json.dumps(move.piece)}" for move in legal))
    raise SaveError(f"with a roll of {record.pending}, the move can only have {pieces}.")
