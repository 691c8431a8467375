"""A run's games, by number. Each depends on the seed and its number alone."""

import os
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Protocol

import attrs

from boardrace.bots.base import Bot, ask
from boardrace.core.abilities import Totals
from boardrace.core.errors import SetupError
from boardrace.core.ruleset import Ruleset
from boardrace.dice import splitmix
from boardrace.dice.roller import Roller
from boardrace.dice.splitmix import side_stream
from boardrace.dice.throwers import SeededDice
from boardrace.languages.text import brief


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


class Declined(SetupError):
    """A compiled path does not play a run. The message is a clause that says why."""


class CompiledPath(Protocol):
    def why_not(self, job: "Job") -> str | None:
        """It loads nothing, so `totals` may yet raise `Declined`."""

    def is_ready(self) -> bool:
        """Whether it can play without first being compiled."""

    def totals(self, job: "Job", numbers: range) -> tuple[Totals, list[int]]:
        """Those of games in which the bots sit alike, and any games left to the plain path."""


@attrs.frozen
class Job:
    rules: Ruleset[Any, Any]
    bots: tuple[Bot, ...]
    seed: int
    rotate: bool
    max_rolls: int
    state: Any = None
    """Where every game begins, if not at the start."""
    path: CompiledPath | None = None

    def first_state(self) -> Any:
        return self.rules.start(len(self.bots)) if self.state is None else self.state

    def game_seed(self, number: int) -> int:
        return splitmix.word(splitmix.mix(self.seed), number) >> (64 - splitmix.SEED_BITS)

    def listed_at(self, seat: int, number: int) -> int:
        """Which of `bots` takes this seat in this game."""
        return (seat - number) % len(self.bots) if self.rotate else seat

    def seated(self, number: int) -> list[Bot]:
        return [self.bots[self.listed_at(seat, number)] for seat in range(len(self.bots))]

    def moves(self, number: int) -> Iterator[tuple[Any, Any, int]]:
        """Each move of one game, with the state after it and the rolls so far."""
        rules, seed, bots = self.rules, self.game_seed(number), self.seated(number)
        streams = [side_stream(seed, seat) for seat in range(len(bots))]
        roller, state = Roller(rules, SeededDice(seed), self.max_rolls), self.first_state()
        while not state.is_over and (roll := roller.roll_for(state)) is not None:
            moves = rules.legal_moves(state, roll)
            move = ask(bots[state.player], rules, state, moves, streams[state.player])
            state = rules.apply(state, move)
            yield move, state, roller.rolls

    def compile(self) -> None:
        if self.path:
            self._totals(self.path, range(0))

    def play(self, numbers: range) -> Tally:
        import platform  # It would slow `import boardrace` for programs that never simulate.

        self.compile()  # Compiling is not play, so it comes before the clock starts.
        started = time.perf_counter()
        tally = self._play_compiled(self.path, numbers) if self.path else self._play_plain(numbers)
        worker = platform.node(), os.getpid(), threading.get_ident()
        tally.seconds = Counter({worker: time.perf_counter() - started})
        return tally

    def _totals(self, path: CompiledPath, numbers: range) -> tuple[Totals, list[int]]:
        totals, left = path.totals(self, numbers)
        if not (
            isinstance(totals, Totals)
            and len(totals.wins) == len(self.bots)
            and sum(totals.lengths.values()) <= len(numbers)
        ):
            raise SetupError(
                f"play_compiled must return the Totals of {len(numbers)} games between "
                f"{len(self.bots)} players, not {brief(totals)}."
            )
        return totals, left

    def _play_compiled(self, path: CompiledPath, numbers: range) -> Tally:
        tally, for_the_plain_path = Tally([0] * len(self.bots)), list[int]()
        # Totals are by seat, so each call gets games in which the bots sit alike.
        seatings = len(self.bots) if self.rotate else 1
        for alike in filter(None, (numbers[first::seatings] for first in range(seatings))):
            totals, left = self._totals(path, alike)
            for seat, wins in enumerate(totals.wins):
                tally.wins[self.listed_at(seat, alike[0])] += int(wins)
            tally.lengths.update({int(rolls): int(n) for rolls, n in totals.lengths.items() if n})
            tally.draws += int(totals.draws)
            for_the_plain_path += left
        tally.unfinished = len(numbers) - len(for_the_plain_path) - tally.lengths.total()
        tally.rolls = sum(rolls * games for rolls, games in tally.lengths.items())
        tally.rolls += tally.unfinished * self.max_rolls
        tally.add(self._play_plain(for_the_plain_path))
        return tally

    def _play_plain(self, numbers: Sequence[int]) -> Tally:
        tally = Tally([0] * len(self.bots))
        for number in numbers:
            rolls, state = 0, self.first_state()
            for _, state, rolls in self.moves(number):  # noqa: B007
                pass
            tally.rolls += rolls
            for seat in state.winners:
                tally.wins[self.listed_at(seat, number)] += 1
            if state.is_over:
                tally.lengths[rolls] += 1
                tally.draws += not state.winners
            else:
                tally.unfinished += 1
        return tally
