"""A run's games, by number. Each depends on the seed and its number alone."""

import os
import time
from collections import Counter
from collections.abc import Iterator
from typing import Any

import attrs

from boardrace.bots.base import Bot, ask
from boardrace.core import splitmix
from boardrace.core.dice import SeededDice, throw_for
from boardrace.core.ruleset import Ruleset
from boardrace.core.stream import side_stream


@attrs.define
class Tally:
    wins: list[int]
    rolls: int = 0
    draws: int = 0
    unfinished: int = 0
    lengths: Counter[int] = attrs.Factory(Counter)
    seconds: Counter[object] = attrs.Factory(Counter)
    """The time that each worker spent playing."""

    def add(self, other: "Tally") -> None:
        self.wins = [mine + theirs for mine, theirs in zip(self.wins, other.wins, strict=True)]
        self.rolls += other.rolls
        self.draws += other.draws
        self.unfinished += other.unfinished
        self.lengths.update(other.lengths)
        self.seconds.update(other.seconds)


@attrs.frozen
class Job:
    rules: Ruleset[Any, Any]
    bots: tuple[Bot, ...]
    seed: int
    rotate: bool
    max_rolls: int
    compiled: bool

    def game_seed(self, number: int) -> int:
        return splitmix.word(splitmix.mix(self.seed), number) >> (64 - splitmix.SEED_BITS)

    def listed_at(self, seat: int, number: int) -> int:
        """Which of `bots` takes this seat in this game."""
        return (seat - number) % len(self.bots) if self.rotate else seat

    def moves(self, number: int) -> Iterator[tuple[Any, Any]]:
        """Each move of one game, with the state after it."""
        rules, seed, seats = self.rules, self.game_seed(number), range(len(self.bots))
        bots = [self.bots[self.listed_at(seat, number)] for seat in seats]
        streams = [side_stream(seed, seat) for seat in seats]
        dice, state = SeededDice(seed), rules.start(len(bots))
        for roll_number in range(self.max_rolls):
            if state.is_over:
                return
            moves = rules.legal_moves(state, throw_for(rules, state, dice, roll_number))
            move = ask(bots[state.player], rules, state, moves, streams[state.player])
            state = rules.apply(state, move)
            yield move, state

    def play(self, numbers: range) -> Tally:
        import platform  # These two would slow `import boardrace` for programs that never simulate.
        import threading

        if self.compiled:
            from boardrace.simulation.compiled import prepare

            play = prepare(self)  # Compiling is not play, so it comes before the clock starts.
        else:
            play = self._play_objects
        started = time.perf_counter()
        tally = play(numbers)
        worker = platform.node(), os.getpid(), threading.get_ident()
        tally.seconds = Counter({worker: time.perf_counter() - started})
        return tally

    def _play_objects(self, numbers: range) -> Tally:
        tally = Tally([0] * len(self.bots))
        for number in numbers:
            rolls, state = 0, self.rules.start(len(self.bots))
            for _, state in self.moves(number):  # noqa: B007
                rolls += 1
            tally.rolls += rolls
            for seat in state.winners:
                tally.wins[self.listed_at(seat, number)] += 1
            if state.is_over:
                tally.lengths[rolls] += 1
                tally.draws += not state.winners
            else:
                tally.unfinished += 1
        return tally
