"""Random numbers as a pure function of a seed and a position.

Stored seeds depend on every constant here. The mixing function is SplitMix64's (Steele, Lea and
Flood, 2014, with Stafford's "Mix13" constants).
"""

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
