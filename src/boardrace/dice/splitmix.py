"""Random numbers as a pure function of a seed and a position.

Stored seeds depend on every constant here. The mixing function is SplitMix64's (Steele, Lea and
Flood, 2014, with Stafford's "Mix13" constants).
"""

import hashlib
import random
from typing import Any

MASK = 2**64 - 1
GAMMA = 0x9E3779B97F4A7C15
MIX_1 = 0xBF58476D1CE4E5B9
MIX_2 = 0x94D049BB133111EB

SEED_BITS = 53
"""The size of seeds that the library picks: JSON readers in other languages round larger ones."""


def mix(x: int) -> int:
    x = (x ^ (x >> 30)) * MIX_1 & MASK
    x = (x ^ (x >> 27)) * MIX_2 & MASK
    return x ^ (x >> 31)


def word(key: int, position: int) -> int:
    """Output number `position`, from 0, of a SplitMix64 generator whose state starts at `key`."""
    return mix((key + (position + 1) * GAMMA) & MASK)


def ticket(key: int, position: int, tickets: int) -> int:
    """An unbiased number below `tickets`."""
    # This is `word`, written out because every seeded roll comes this way.
    x = (key + (position + 1) * GAMMA) & MASK
    x = (x ^ (x >> 30)) * MIX_1 & MASK
    x = (x ^ (x >> 27)) * MIX_2 & MASK
    x ^= x >> 31
    # The top few words would favour low tickets, so they are drawn again.
    while x >= MASK - MASK % tickets:
        x = word(x, 0)
    return x % tickets


class Stream(random.Random):
    """A `random.Random` on SplitMix64, which a compiled kernel can follow number for number."""

    def __init__(self, key: int = 0) -> None:
        super().__init__(key)

    def seed(self, a: Any = 0, version: int = 2) -> None:
        self._key = (a if isinstance(a, int) else random.Random(a).getrandbits(64)) & MASK
        self._position = 0

    def random(self) -> float:
        self._position += 1
        return (word(self._key, self._position - 1) >> 11) * 2.0**-53

    def getrandbits(self, k: int, /) -> int:
        bits, words = 0, -(-k // 64)
        for position in range(self._position, self._position + words):
            bits = bits << 64 | word(self._key, position)
        self._position += words
        return bits >> (words * 64 - k)

    def getstate(self) -> tuple[Any, ...]:
        return self._key, self._position, self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        self._key, self._position, self.gauss_next = state


def side_stream(seed: int | str, number: int) -> Stream:
    """Randomness that goes with a seed, apart from its rolls: a bot's, say."""
    if isinstance(seed, str):
        # A stream gives its key away, so the key must not lead back to the text or to its dice.
        digest = hashlib.blake2b(seed.encode(errors="surrogatepass"), digest_size=8).digest()
        seed = int.from_bytes(digest)
    return Stream(word(mix(~seed & MASK), number))
