"""From a state of the engine to a kernel's `Game`."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from boardrace.core.abilities import name_in_the_kernel
from boardrace.engine.state import (
    EXTRA_TURNS,
    MISSED_TURNS,
    Hand,
    Memory,
    RaceState,
    pieces_of,
    recalled,
)
from boardrace.race.kernel import records
from boardrace.race.kernel.coverage import MOST_PIECES
from boardrace.race.kernel.layout import Record, as_bits, new
from boardrace.race.kernel.tables import Tables
from boardrace.race.rules.crowding import BlocksPart
from boardrace.race.rules.entering import EntryTries
from boardrace.race.rules.entry_captures import EntryCapturesWhenFull
from boardrace.race.rules.finishing import CaptureBeforeHome
from boardrace.race.rules.sixes import LastToBase
from boardrace.race.rules.traps import Freeing

_BOTS = {
    "random": records.RANDOM,
    "greedy": records.GREEDY,
    "captures first": records.CAPTURES_FIRST,
}


def bot_numbers(bots: Sequence[object]) -> list[int]:
    return [_BOTS[name_in_the_kernel(bot) or ""] for bot in bots]


class Workspace:
    """What one run writes to. The tables are only read, so threads share those.

    Attributes:
        thinking: One `Thinking`.
        shared: What every `Game` points to, by field.
    """

    def __init__(self, tables: Tables, bots: Sequence[int]) -> None:
        self.tables = tables
        self.shared: dict[str, NDArray[np.generic]] = {
            "on_cell": np.zeros(tables.cell_count, np.int64),
            "on_spot": np.zeros(len(tables.spots), np.int64),
            "options": new(records.Option, tables.most_options),
            "fates": new(records.Fate, tables.players * tables.rules.pieces),
        }
        self.thinking = Record(records.Thinking)
        self.thinking.point(trial=new(records.Game))
        if records.GREEDY in bots:
            self.thinking.point(to_go=tables.to_go)

    def game_of(self, state: RaceState) -> Record:
        """One `Game`, with no dice or bots yet. `begin` finds its stacks."""
        tables, player, record = self.tables, state.player, Record(records.Game)
        game, first_piece = record.fields, state.player * tables.rules.pieces
        record.point(**self.shared)
        self._note(game, state.positions, state.memory)
        if state.before_sixes is not None:
            self._note(game["before_sixes"], state.before_sixes, state.memory_before_sixes)
        game["clock"], game["may_owe_turns"] = 2 * MOST_PIECES, True
        game["player"], game["sixes"] = player, state.sixes
        if state.roll is not None:
            game["face"], game["is_under_way"] = list(tables.rules.dice.die).index(state.roll), True
        game["has_earned_roll"] = state.earned_roll is not None
        game["asked"] = (
            first_piece + (state.question.piece or 0) if state.question else records.NOBODY
        )
        for count in state.counts:
            game["left"][tables.spend_of(count)] += 1
        game["in_hand"] = as_bits(map(tables.spend_of, state.counts))

        game["tries"] = recalled(state.memory, EntryTries.name, player)
        last = recalled(state.memory, LastToBase.name, player)
        game["last_moved"] = first_piece + last - 1 if last else records.NOBODY
        stood = BlocksPart().stood_together(tables.rules, state, player)
        game["stood_together"] = as_bits(first_piece + piece for piece in stood)
        for piece, at in stood.items():
            game["stood"][first_piece + piece] = tables.bases[player] + at

        game["out"] = as_bits((*state.ranking, *state.resigned))
        game["finished"] = as_bits({*state.ranking} - {*state.resigned})
        game["winners"], game["is_over"] = as_bits(state.winners), state.is_over
        return record

    def _note(self, standing: np.void, positions: Sequence[Hand], memory: Memory) -> None:
        pieces, bases = self.tables.rules.pieces, self.tables.bases
        spots = [
            base + at for base, hand in zip(bases, positions, strict=True) for at in pieces_of(hand)
        ]
        standing["at"][: len(spots)] = spots
        standing["arrived"] = range(MOST_PIECES)  # Higher numbers came later, unless it says.
        freed, captors = [], []
        for name, player, value in memory:
            if name == MISSED_TURNS:
                standing["missed_turns"][player] = value
            elif name == EXTRA_TURNS:
                standing["extra_turns"][player] = value
            elif name == Freeing.name:
                freed += [player * pieces + piece for piece in value]
            elif name == CaptureBeforeHome.name:
                captors.append(player)
            elif name == EntryCapturesWhenFull.name:
                for time, (owner, piece) in enumerate(value, MOST_PIECES):
                    standing["arrived"][owner * pieces + piece] = time
        in_a_trap = self.tables.spots["holds_until_passed"][spots]
        standing["freed"] = as_bits(piece for piece in freed if in_a_trap[piece])
        standing["has_captured"] = as_bits(captors)
