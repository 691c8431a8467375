"""A search for a board that takes a given number of turns."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from numbers import Real
from typing import NamedTuple

import attrs
import numpy as np

from boardrace.analysis.layout import Jump, Layout, without
from boardrace.analysis.snakes_graph import Steps, require_covered
from boardrace.core.errors import ConfigError, LimitError, SetupError
from boardrace.core.numbers import require_whole
from boardrace.dice.splitmix import side_stream
from boardrace.dice.throwers import fresh_seed, require_seed
from boardrace.games.snakes.config import SnakesConfig
from boardrace.games.snakes.rules import SnakesAndLadders
from boardrace.languages.text import brief

MOST_SQUARES = 2500
TOLERANCE = 0.01

_AIM = 0.002
_ROUNDS = 120
_PATIENCE = 12
_FIRST_TRIES = 50
_OFFERS = 10
_FAR = 1e12
_TIDYING_SQUARES = 4000


def design(
    turns: float,
    *,
    squares: int | None = None,
    columns: int | None = None,
    ladders: int | None = None,
    snakes: int | None = None,
    base: SnakesAndLadders | None = None,
    name: str | None = None,
    seed: int | None = None,
    progress: Callable[[float], object] | None = None,
) -> SnakesAndLadders:
    """A new board on which one token takes `turns` turns on average, to within 1%.

    Its jumps are spread over it. None stays within a row, and no two share a square.

    Args:
        turns: The expected turns wanted.
        squares: The last square. By default the base's, or 100.
        columns: Squares in a row. By default the base's, or 10.
        ladders: How many. By default 7 for each 100 squares.
        snakes: How many. By default 8 for each 100 squares.
        base: A ruleset whose `[rules]`, special squares and look are kept. Its jumps are not.
        name: A name to show.
        seed: Any whole number. The same request with the same seed gives the same board.
        progress: Called with the expected turns of the best board so far, as it changes.

    Raises:
        SetupError: An argument is out of range, the jumps do not fit, or no board found takes
            that many turns. The message then gives the range that can be had. A base with
            `house_rules` is refused too.
        LimitError: The board is past the limit for design.
        ConfigError: The board is too small for the base's die or special squares.

    Examples:
        >>> from boardrace.analysis import analyze
        >>> round(analyze(design(turns=20, seed=1)).expected_turns)
        20
    """
    if isinstance(turns, bool) or not isinstance(turns, Real) or not 0 < float(turns) < _FAR:
        raise SetupError(f"turns must be a number above 0, not {brief(turns)}.")
    if not isinstance(base, SnakesAndLadders | None):
        raise SetupError(f"The base must be Snakes and Ladders, not {type(base).__name__}.")
    config = base.config if base else SnakesConfig()
    require_covered(_alone(config))
    size = require_whole("squares", config.board.squares if squares is None else squares, 1)
    if size > MOST_SQUARES:
        raise LimitError(f"{size:,} squares are past the limit of {MOST_SQUARES:,} for design.")
    columns = config.board.columns if columns is None else columns
    board = attrs.evolve(config.board, squares=size, columns=columns, ladders={}, snakes={})
    config = attrs.evolve(config, name=name, board=board)
    counts = [
        max(1, round(size * share)) if count is None else require_whole(what, count, 0, size)
        for what, count, share in (("ladders", ladders, 0.07), ("snakes", snakes, 0.08))
    ]
    key = fresh_seed() if seed is None else require_seed(seed)
    search = _Search(config, counts, key, progress)
    return SnakesAndLadders(
        _with_jumps(config, search.tidied(search.find(float(turns)), float(turns)).jumps)
    )


class _Trial(NamedTuple):
    jumps: Sequence[Jump]
    turns: float
    turns_left: list[float]
    landings: list[float]

    def misses(self, wanted: float) -> float:
        return abs(self.turns / wanted - 1)

    def effect(self, jump: Jump) -> float:
        """A first guess at the turns that a jump adds."""
        start, end = jump
        return self.landings[start] * (self.turns_left[end] - self.turns_left[start])


class _Search:
    def __init__(
        self,
        config: SnakesConfig,
        counts: Sequence[int],
        seed: int,
        progress: Callable[[float], object] | None,
    ) -> None:
        self._config = _alone(config)
        self._ladders, self._snakes = counts
        self._seed, self._progress = seed, progress or (lambda turns: None)

    def find(self, wanted: float) -> _Trial:
        best = self._climb(wanted)
        if best.misses(wanted) <= TOLERANCE:
            return best
        ends = self._climb(1 / _FAR), self._climb(_FAR)
        # A request just inside the range is likelier to be met from the end of it.
        nearer = min(ends, key=lambda end: _distance(end.turns, wanted))
        if ends[0].turns * (1 - TOLERANCE) < wanted < ends[1].turns * (1 + TOLERANCE):
            best = min(best, self._climb(wanted, nearer), key=lambda trial: trial.misses(wanted))
            if best.misses(wanted) <= TOLERANCE:
                return best
            advice = f"The nearest found takes {best.turns:,.2f}: ask for that, or try another seed"
        else:
            advice = "To go further, change the numbers of ladders, snakes or squares"
        raise SetupError(
            f"No board found takes {wanted:g} turns. With {self._config.board.squares} squares, "
            f"{self._ladders} ladders and {self._snakes} snakes, the range is "
            f"{ends[0].turns:,.2f} to {ends[1].turns:,.2f} turns. {advice}."
        )

    def tidied(self, best: _Trial, wanted: float) -> _Trial:
        """Move a cluttered jump, mend the length, and keep the result if it is tidier."""
        rng = side_stream(self._seed, 1)
        layout = Layout(self._config, self._ladders, self._snakes, rng)
        clutters = layout.clutters(best.jumps)
        for _ in range(_TIDYING_SQUARES // max(100, self._config.board.squares)):
            if not any(clutters):
                break
            slot = max(range(len(clutters)), key=lambda at: clutters[at] * rng.random())
            others = without(best.jumps, slot)
            offers = [best.jumps[slot], *layout.offers(slot, others, 3 * _OFFERS)]
            tidiest = min(offers, key=lambda jump: layout.clutter(jump, others))
            if trial := self._weigh([*others[:slot], tidiest, *others[slot:]]):
                *_, trial = self._improvements(layout, rng, trial, wanted, rounds=4)
                found = layout.clutters(trial.jumps)
                near = trial.misses(wanted) <= max(2 * _AIM, best.misses(wanted))
                if near and sum(found) < sum(clutters):
                    best, clutters = trial, found
        self._progress(best.turns)
        return best

    def _climb(self, wanted: float, start: _Trial | None = None) -> _Trial:
        rng = side_stream(self._seed, 0)
        layout = Layout(self._config, self._ladders, self._snakes, rng)
        for best in self._improvements(layout, rng, start or self._first(layout), wanted, _ROUNDS):
            if 1 / _FAR < wanted < _FAR:
                self._progress(best.turns)
        return best

    def _improvements(
        self, layout: Layout, rng: random.Random, best: _Trial, wanted: float, rounds: int
    ) -> Iterator[_Trial]:
        yield best
        stride, stalled = max(1, len(best.jumps) // 4), 0
        for _ in range(rounds):
            if best.misses(wanted) <= _AIM or stalled >= _PATIENCE:
                return
            slots = sorted(range(len(best.jumps)), key=lambda _: rng.random())
            trial = self._weigh(_revised(layout, best, wanted, slots, stride))
            gain = _distance(best.turns, wanted) - _distance(trial.turns, wanted) if trial else 0
            stalled = 0 if gain > _AIM else stalled + 1
            if trial and gain > 0:
                best, stride = trial, min(stride * 2, len(slots))
                yield best
            else:
                stride = max(1, stride // 3)

    def _first(self, layout: Layout) -> _Trial:
        for _ in range(_FIRST_TRIES):
            jumps = layout.first()
            if trial := self._weigh(jumps):
                return trial
            # If it has too many steps for odds, so will the next: let that refusal through.
            with suppress(ConfigError):
                Steps(SnakesAndLadders(_with_jumps(self._config, jumps)))
        raise SetupError(
            "Under these house rules, no board tried can be finished in reasonable time. "
            "Use fewer snakes, or another die."
        )

    def _weigh(self, jumps: Sequence[Jump]) -> _Trial | None:
        try:
            steps = Steps(SnakesAndLadders(_with_jumps(self._config, jumps)))
            left, last = steps.chain.turns_left, self._config.board.squares
        except (ConfigError, LimitError):
            return None
        starts = steps.is_fresh
        known = sorted(zip(steps.squares[starts], left[starts], strict=True))
        squares, turns = np.array([*known, (last, 0)]).T
        by_square = np.interp(np.arange(last + 1), squares, turns)
        # Single precision drops the last digits, which differ between processors.
        figures = by_square, steps.times_landed
        turns_left, landings = (figure.astype(np.float32).tolist() for figure in figures)
        return _Trial(jumps, turns_left[0], turns_left, landings)


def _revised(
    layout: Layout, best: _Trial, wanted: float, slots: Sequence[int], changes: int
) -> list[Jump]:
    """Move up to `changes` jumps, each to where the guessed length comes nearer to `wanted`."""
    jumps, gap = list(best.jumps), math.log(wanted / best.turns)
    for slot in slots:
        others = without(jumps, slot)
        shifts = {
            offer: (best.effect(offer) - best.effect(jumps[slot])) / best.turns
            for offer in layout.offers(slot, others, _OFFERS)
        }
        # Of the offers that do much of the good, the tidiest.
        gains = {offer: abs(gap) - abs(gap - shift) for offer, shift in shifts.items()}
        if (top := max(gains.values(), default=0)) > 1e-9:
            good = [offer for offer, gain in gains.items() if gain >= 0.3 * top]
            jumps[slot] = min(good, key=lambda jump: (layout.clutter(jump, others), -gains[jump]))
            gap -= shifts[jumps[slot]]
            changes -= 1
        if not changes or abs(gap) < _AIM / 2:
            break
    return jumps


def _distance(turns: float, wanted: float) -> float:
    return abs(math.log(turns / wanted))


def _alone(config: SnakesConfig) -> SnakesConfig:
    """The same game for one token alone, which is never bumped."""
    return attrs.evolve(config, rules=attrs.evolve(config.rules, bump=False))


def _with_jumps(config: SnakesConfig, jumps: Sequence[Jump]) -> SnakesConfig:
    ladders = {start: end for start, end in jumps if end > start}
    snakes = {start: end for start, end in jumps if end < start}
    return attrs.evolve(config, board=attrs.evolve(config.board, ladders=ladders, snakes=snakes))
