"""A plugin's compiled path, written from the manual's account of the random numbers alone."""

from collections import Counter

import pytest

from boardrace import MissingExtra, SetupError, simulate
from boardrace.plugins import Totals
from tests.toy import Toy

MASK = 2**64 - 1


def mix(x):
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & MASK
    x = (x ^ x >> 27) * 0x94D049BB133111EB & MASK
    return x ^ x >> 31


def word(key, n):
    return mix(key + (n + 1) * 0x9E3779B97F4A7C15 & MASK)


class FastToy(Toy):
    def why_not_compiled(self):
        return None

    def play_compiled(self, players, seed, numbers, max_rolls):
        wins, lengths = [0] * players, Counter()
        for number in numbers:
            game, at, asked = word(mix(seed), number) >> 11, [0] * players, [0] * players
            for rolls in range(max_rolls):
                seat, step = rolls % players, word(mix(game), rolls) % 3 + 1
                if step > 1:
                    luck = word(word(mix(~game & MASK), seat), asked[seat]) >> 11
                    step, asked[seat] = (1, step)[int(luck / 2**53 * 2)], asked[seat] + 1
                at[seat] += step
                if at[seat] >= self.config.goal:
                    wins[seat] += 1
                    lengths[rolls + 1] += 1
                    break
        return Totals(wins=wins, lengths=lengths)


@pytest.mark.parametrize("rotate", [False, True])
def test_it_gives_the_plain_paths_result(rotate):
    options = {"games": 50, "seed": -5, "rotate": rotate, "max_rolls": 20, "chunk": 16}
    fast, plain = (simulate(FastToy(), 3, compiled=flag, **options) for flag in (True, False))
    assert fast.compiled
    assert fast == plain
    assert 0 < fast.unfinished < 50


def test_the_plain_path_plays_when_an_extra_is_missing(monkeypatch):
    def missing(*_):
        raise MissingExtra("Install it.")

    simulate(FastToy(), games=1, compiled=True)  # From now on, every run is worth compiling.
    monkeypatch.setattr(FastToy, "play_compiled", missing)
    assert not simulate(FastToy(), games=2).compiled
    with pytest.raises(MissingExtra):
        simulate(FastToy(), games=2, compiled=True)


@pytest.mark.parametrize(
    "wrong", [None, Totals(wins=[0], lengths={}), Totals(wins=[0, 0], lengths={5: 9})]
)
def test_impossible_totals_are_refused(monkeypatch, wrong):
    monkeypatch.setattr(FastToy, "play_compiled", lambda *_: wrong)
    with pytest.raises(SetupError, match="must return the Totals"):
        simulate(FastToy(), games=2, compiled=True)
