"""Where a learner sits, and the bots round it."""

from collections.abc import Sequence

import numpy as np

from boardrace.bots.base import Bot, seat_bots
from boardrace.core.numbers import require_whole
from boardrace.core.ruleset import StateLike
from boardrace.rl.episode import Episode


def players_with(bots: object, players: int | None) -> int | None:
    """A list of bots says how many play, unless `players` does."""
    if players is None and isinstance(bots, list | tuple) and len(bots) > 1:
        return len(bots) + 1
    return players


class Opponents:
    def __init__(
        self, episode: Episode, bots: Bot | str | Sequence[Bot | str], seat: int | None
    ) -> None:
        self._players = players = episode.players
        self.bots = seat_bots(episode.rules, bots, players - 1)
        self.fixed_seat = None if seat is None else require_whole("seat", seat, 0, players - 1)

    def seat_of_learner(self, rng: np.random.Generator, state: StateLike | None) -> int:
        """For a new episode, which may start from a given state."""
        if self.fixed_seat is not None:
            return self.fixed_seat
        return int(rng.integers(self._players)) if state is None else state.player

    def around(self, seat: int) -> dict[int, Bot]:
        return {(seat + turn) % self._players: bot for turn, bot in enumerate(self.bots, 1)}
