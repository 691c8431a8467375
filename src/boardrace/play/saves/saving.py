"""A game as JSON."""

import json
import re
from collections.abc import Sequence
from typing import Any

from boardrace.core.data import to_data
from boardrace.core.errors import SaveError, SetupError
from boardrace.core.json_values import plain_metadata
from boardrace.core.ruleset import Ruleset
from boardrace.dice.throwers import NoDice
from boardrace.play.record import Record
from boardrace.play.rolls import TakenBack
from boardrace.play.saves.save_format import (
    FORMAT,
    VERSION,
    canonical,
    checksums_of_texts,
    key_order,
    wrap,
)
from boardrace.play.saves.saved_dice import write_dice, write_seed
from boardrace.play.saves.saved_rules import rule_versions, without_answers, write_rules
from boardrace.play.steps import Act, state_after

_MOVES_A_LINE = 12
_LISTS_OF_MOVES = ("history", "undone")


def write_save(record: Record[Any, Any], for_spectators: bool) -> str:
    rules, rolls, start = record.rules, record.rolls, record.start
    if isinstance(rolls.thrower, NoDice) and not for_spectators:
        raise SaveError("This game was opened without its dice, so it cannot be saved.")
    known = len(record.save_entries)
    entries, record.saved_state = _entries(rules, record.saved_state, record.actions[known:])
    record.save_entries += entries
    undone, ahead = ([], []) if for_spectators else _taken_back(record)
    purposes = [throw.purpose for throw in ahead]
    dice = write_dice(rolls.thrower)
    try:
        metadata = plain_metadata(record.metadata)
    except SetupError as error:
        raise SaveError(str(error)) from None
    plain = {
        "format": FORMAT,
        "version": VERSION,
        **({"metadata": metadata} if metadata else {}),
        **(without_answers(write_rules(rules)) if for_spectators else write_rules(rules)),
        **({"rule_versions": versions} if (versions := rule_versions(rules)) else {}),
        "players": len(record.state.positions),
        "start": None if _is_usual_start(rules, start) else to_data(start),
        **({"seed": None, "spectator": True} if for_spectators else write_seed(rolls)),
        **({} if dice is None else {"dice": dice}),
        **({"deck": record.deck.key} if record.deck else {}),
        "by_hand": sorted(rolls.by_hand) if rolls.can_be_checked else [],
        **({"numbers": rolls.numbers} if rolls.numbers and rolls.can_be_checked else {}),
        "revision": record.revision,
        "history": record.save_entries,
        "pending": to_data(record.pending),
        "undone": undone,
        "ahead": [to_data(throw.roll) for throw in ahead],
        **({"ahead_for": purposes} if any(purposes) else {}),
        "positions": to_data(record.state.positions),
    }
    save = {key: part if key in _LISTS_OF_MOVES else wrap(part) for key, part in plain.items()}
    save["key_order"] = key_order(plain)
    save["checksums"] = checksums_of_texts({key: _canonical(key, save[key]) for key in save})
    lines = (f' "{key}": {_lay_out(key, value)}' for key, value in save.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _taken_back(record: Record[Any, Any]) -> tuple[list[str], list[TakenBack]]:
    """The entries that `redo` would play, and the throws that were seen beyond them."""
    actions = [each.action for each in reversed(record.undone)]
    undone, _ = _entries(record.rules, record.state, actions)
    ahead = list(record.rolls.ahead)
    if record.undone:
        furthest = record.undone[0]
        del ahead[: furthest.throws - record.rolls.count]  # These are in the undone entries.
        if furthest.pending is not None and record.needs_roll(furthest.state):
            undone.append(canonical(wrap([to_data(furthest.pending)])))
    return undone, ahead


def _entries(rules: Ruleset[Any, Any], state: Any, actions: Sequence[Any]) -> tuple[list[str], Any]:
    """Each action as JSON text, which the next save only has to join, and where they lead."""
    entries = []
    for action in actions:
        entries.append(canonical(wrap(_entry(rules, state, action))))
        state = state_after(rules, state, action)
    return entries, state


def _entry(rules: Ruleset[Any, Any], state: Any, action: Any) -> list[Any]:
    roll = to_data(action.roll)
    if isinstance(action, Act):
        roll = False if action.passes_over else roll
        return [roll, action.name, *to_data(action.arguments)]
    # A game may offer several moves of one piece for one roll.
    alike = [move for move in rules.legal_moves(state, action.roll) if move.piece == action.piece]
    return [roll, action.piece, alike.index(action)] if len(alike) > 1 else [roll, action.piece]


def _is_usual_start(rules: Ruleset[Any, Any], state: Any) -> bool:
    try:
        return bool(state == rules.start(len(state.positions)))
    except SetupError:
        return False


def _canonical(key: str, value: Any) -> str:
    return f"[{','.join(value)}]" if key in _LISTS_OF_MOVES else canonical(value)


def _lay_out(key: str, value: Any) -> str:
    if key not in _LISTS_OF_MOVES or not value:
        return json.dumps(value)
    rows = (value[at : at + _MOVES_A_LINE] for at in range(0, len(value), _MOVES_A_LINE))
    lines = ("  " + ",".join(row) for row in rows)
    text = "[\n" + ",\n".join(lines) + "\n ]"
    # A save is ASCII, so that it can be stored in any encoding.
    return re.sub(r"[^\0-\x7f]+", lambda found: json.dumps(found[0])[1:-1], text)
