"""A network with one hidden layer, in plain Python.

A file of weights is little-endian 16-bit integers, in units of 1/`SCALE`. It has `HIDDEN` of them
for each input, and then `HIDDEN` for each player's output.
"""

import math
import struct
from collections.abc import Sequence
from operator import mul

from boardrace.games.ludo.state import Hand
from boardrace.games.ludo.trained.inputs import Inputs

HIDDEN = 48
SCALE = 2048

_STORED = struct.Struct(f"<{HIDDEN}h")
_LANES = struct.Struct(f"<{HIDDEN}i")
_SIGNS = int.from_bytes(b"\0\0\0\x80" * HIDDEN, "little")


class Network:
    def __init__(self, inputs: Inputs, weights: bytes) -> None:
        expected = (inputs.size + len(inputs.turns)) * _STORED.size
        if len(weights) != expected:
            raise ValueError(f"These weights are {len(weights)} bytes long, not {expected}.")
        rows = list(_STORED.iter_unpack(weights))
        self._inputs, self._outputs = inputs, rows[inputs.size :]
        # A row is one long integer with 32 bits for each unit, so one addition adds all of it.
        self._rows = [
            (int.from_bytes(_LANES.pack(*row), "little") ^ _SIGNS) - _SIGNS
            for row in rows[: inputs.size]
        ]

    def chances(self, hands: Sequence[Hand], mover: int, sixes: int) -> list[float]:
        """Each player's chance to finish first, when `mover` is about to roll."""
        active = self._inputs.of(hands, mover, sixes)
        total = sum(map(self._rows.__getitem__, active), _SIGNS) ^ _SIGNS
        sums = _LANES.unpack(total.to_bytes(_LANES.size, "little"))
        hidden = [unit if unit > 0 else 0 for unit in sums]
        scores = [sum(map(mul, hidden, output)) / SCALE**2 for output in self._outputs]
        best = max(scores)
        odds = [math.exp(score - best) for score in scores]
        whole = sum(odds)
        return [odds[player - mover] / whole for player in range(len(hands))]
