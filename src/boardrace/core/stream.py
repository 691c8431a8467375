import hashlib
import random
from typing import Any

from boardrace.core import splitmix


class Stream(random.Random):
    """A `random.Random` on SplitMix64, which a compiled kernel can follow number for number."""

    def __init__(self, key: int = 0) -> None:
        super().__init__(key)

    def seed(self, a: Any = 0, version: int = 2) -> None:
        self._key = (a if isinstance(a, int) else random.Random(a).getrandbits(64)) & splitmix.MASK
        self._position = 0

    def random(self) -> float:
        self._position += 1
        return (splitmix.word(self._key, self._position - 1) >> 11) * 2.0**-53

    def getrandbits(self, k: int, /) -> int:
        bits, words = 0, -(-k // 64)
        for position in range(self._position, self._position + words):
            bits = bits << 64 | splitmix.word(self._key, position)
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
    return Stream(splitmix.word(splitmix.mix(~seed & splitmix.MASK), number))
