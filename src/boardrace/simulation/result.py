import math
from collections.abc import Mapping
from typing import Generic

import attrs

from boardrace.core.numbers import require_whole
from boardrace.core.ruleset import M, S
from boardrace.play.game import Game
from boardrace.simulation.job import Job

_Z_95 = 1.959963984540054


@attrs.frozen(kw_only=True)
class Simulation(Generic[S, M]):
    """The result of `simulate`. Results are equal whatever their `seconds` and their path.

    Attributes:
        games: How many were played.
        rolls: The throws of the dice in all of them. A roll that feeds several moves counts once,
            and the answer to a question is no roll.
        wins: Games won, by seat; with `rotate`, by listed bot. Partners each count a team's win.
        draws: Games that ended with no winner.
        unfinished: Games stopped at `max_rolls`. One that had a winner by then is in `wins` too.
        lengths: For each length in rolls, the number of finished games of that length.
        seed: The run's seed.
        seconds: The time spent playing by the busiest worker, without start-up or compiling.
        why_not_compiled: Why the plain path played, or `None` if the compiled path did.

    Examples:
        >>> rules = boardrace.load({"squares": 20})
        >>> result = boardrace.simulate(rules, players=2, games=10, seed=1)
        >>> result.wins, result.win_rates
        ((5, 5), (0.5, 0.5))
    """

    games: int
    rolls: int
    wins: tuple[int, ...]
    draws: int
    unfinished: int
    lengths: Mapping[int, int] = attrs.field(repr=False)
    seed: int
    seconds: float = attrs.field(eq=False)
    why_not_compiled: str | None = attrs.field(eq=False, repr=False)
    _job: Job = attrs.field(eq=False, repr=False)

    @property
    def compiled(self) -> bool:
        """Whether the compiled path played."""
        return self.why_not_compiled is None

    @property
    def win_rates(self) -> tuple[float, ...]:
        """`wins` as shares of `games`."""
        return tuple(wins / self.games for wins in self.wins)

    @property
    def intervals(self) -> tuple[tuple[float, float], ...]:
        """A 95% Wilson interval for each of `win_rates`."""
        pull = _Z_95**2 / self.games
        found = []
        for rate in self.win_rates:
            centre = (rate + pull / 2) / (1 + pull)
            reach = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
            found.append((max(0.0, centre - reach), min(1.0, centre + reach)))
        return tuple(found)

    @property
    def mean_length(self) -> float | None:
        """The mean rolls in a finished game, or `None` if none finished."""
        finished = self.games - self.unfinished
        total = sum(length * games for length, games in self.lengths.items())
        return total / finished if finished else None

    def game(self, number: int) -> Game[S, M]:
        """One game of the run, from 0, played again into a `Game` to replay, undo or save.

        Raises:
            SetupError: The run has no such game.
        """
        number = require_whole("The game's number", number, 0, self.games - 1)
        job = self._job
        game = Game(job.rules, len(self.wins), seed=job.game_seed(number), state=job.state)
        for move, _, _ in job.moves(number):
            game.roll()
            game.play(move)
        return game
