"""A game as JSON."""

import json
from collections.abc import Sequence
from typing import Any

from boardrace.core.data import to_data
from boardrace.core.errors import SetupError
from boardrace.core.ruleset import Ruleset
from boardrace.play.record import Record
from boardrace.play.save_format import FORMAT, VERSION, checksums_of_compact, compact
from boardrace.play.saved_dice import write_dice
from boardrace.play.saved_rules import write_rules

_MOVES_A_LINE = 12
_LISTS_OF_MOVES = ("history", "undone")


def write_save(record: Record[Any, Any]) -> str:
    rules, log, start = record.rules, record.rolls, record.states[0]
    known = len(record.save_entries)
    record.save_entries += _entries(rules, record.states[known], record.moves[known:])
    undone = _entries(rules, record.state, record.undone[::-1])
    if undone and record.waiting is not None:
        undone.append(compact([to_data(record.waiting)]))
    dice = write_dice(log.thrower)
    save = {
        "format": FORMAT,
        "version": 1 if dice is None else VERSION,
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


def _entries(rules: Ruleset[Any, Any], state: Any, moves: Sequence[Any]) -> list[str]:
    """Each move as JSON text, so that a long game's next save only has to join them."""
    entries = []
    for move in moves:
        # A game may offer several moves of one piece for one roll.
        alike = [
            other for other in rules.legal_moves(state, move.roll) if other.piece == move.piece
        ]
        entry = [to_data(move.roll), move.piece]
        entries.append(compact([*entry, alike.index(move)] if len(alike) > 1 else entry))
        state = rules.apply(state, move)
    return entries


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
