"""A game as JSON."""

import json
from collections.abc import Sequence
from typing import Any

import attrs

from boardrace.config import registry
from boardrace.config.house_rules import house_rules_in
from boardrace.core.added import uses_added_fields
from boardrace.core.data import to_data
from boardrace.core.errors import SaveError, SetupError
from boardrace.core.ruleset import Ruleset
from boardrace.play.metadata import plain_metadata
from boardrace.play.record import Record
from boardrace.play.save_format import FORMAT, VERSION, checksums_of_compact, compact
from boardrace.play.saved_dice import write_dice
from boardrace.play.saved_rules import write_rules
from boardrace.play.steps import Leave, state_after

_MOVES_A_LINE = 12
_LISTS_OF_MOVES = ("history", "undone")
# Values that version 1 did not have, of `[rules]` keys that it did.
_ADDED_VALUES = {"blocks": ("barrier", "strong"), "three_sixes": ("last_to_base", "leader_to_base")}


def write_save(record: Record[Any, Any]) -> str:
    rules, log, start = record.rules, record.rolls, record.start
    known = len(record.save_entries)
    entries, record.saved_state = _entries(rules, record.saved_state, record.actions[known:])
    record.save_entries += entries
    undone, _ = _entries(rules, record.state, record.undone[::-1])
    if undone and record.waiting is not None:
        undone.append(compact([to_data(record.waiting)]))
    dice = write_dice(log.thrower)
    try:
        metadata = plain_metadata(record.metadata)
    except SetupError as error:
        raise SaveError(str(error)) from None
    save = {
        "format": FORMAT,
        "version": VERSION if dice is not None or metadata or _needs_version_2(record) else 1,
        **({"metadata": metadata} if metadata else {}),
        **write_rules(rules),
        "players": len(record.state.positions),
        "start": None if _is_usual_start(rules, start) else to_data(start),
        "seed": log.seed,
        **({} if dice is None else {"dice": dice}),
        "by_hand": [] if log.seed is None and dice is None else sorted(log.by_hand),
        "history": record.save_entries,
        "pending": to_data(record.pending),
        "undone": undone,
        "ahead": to_data(record.ahead),
        "positions": to_data(record.state.positions),
    }
    save["checksums"] = checksums_of_compact({key: _compact(key, save[key]) for key in save})
    lines = (f' "{key}": {_lay_out(key, value)}' for key, value in save.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _needs_version_2(record: Record[Any, Any]) -> bool:
    """Whether the game has something that a reader of version 1 does not know."""
    if Leave in map(type, (*record.actions, *record.undone)) or _has_added(record.start):
        return True
    config = getattr(record.rules, "config", None)
    if not any(type(config) is game.config for game in registry.built_in_games()):
        return False
    keys = getattr(config, "rules", None)
    if any(getattr(keys, key, None) in values for key, values in _ADDED_VALUES.items()):
        return True
    return len(record.start.positions) == 1 or bool(house_rules_in(config)) or _has_added(config)


def _has_added(value: Any) -> bool:
    if not attrs.has(type(value)):
        return False
    parts = (getattr(value, field.name, None) for field in attrs.fields(type(value)))
    return uses_added_fields(value) or any(map(_has_added, parts))


def _entries(rules: Ruleset[Any, Any], state: Any, actions: Sequence[Any]) -> tuple[list[str], Any]:
    """Each action as JSON text, which the next save only has to join, and where they lead."""
    entries = []
    for action in actions:
        entries.append(compact(_entry(rules, state, action)))
        state = state_after(rules, state, action)
    return entries, state


def _entry(rules: Ruleset[Any, Any], state: Any, action: Any) -> list[Any]:
    roll = to_data(action.roll)
    if isinstance(action, Leave):
        return [roll, "skip"] if action.player is None else [roll, "resign", action.player]
    # A game may offer several moves of one piece for one roll.
    alike = [move for move in rules.legal_moves(state, action.roll) if move.piece == action.piece]
    return [roll, action.piece, alike.index(action)] if len(alike) > 1 else [roll, action.piece]


def _is_usual_start(rules: Ruleset[Any, Any], state: Any) -> bool:
    try:
        return bool(state == rules.start(len(state.positions)))
    except SetupError:
        return False


def _compact(key: str, value: Any) -> str:
    return f"[{','.join(value)}]" if key in _LISTS_OF_MOVES else compact(value)


def _lay_out(key: str, value: Any) -> str:
    if key not in _LISTS_OF_MOVES or not value:
        return json.dumps(value)
    rows = (value[at : at + _MOVES_A_LINE] for at in range(0, len(value), _MOVES_A_LINE))
    lines = ("  " + ",".join(row) for row in rows)
    return "[\n" + ",\n".join(lines) + "\n ]"
