"""The way from a race to the kernel, which is imported only when it is to play."""

from collections.abc import Sequence
from typing import ClassVar, cast

from boardrace.bots.base import random_bot
from boardrace.core.abilities import Totals
from boardrace.core.errors import MissingExtra, SetupError
from boardrace.core.numbers import require_whole
from boardrace.dice.throwers import require_seed
from boardrace.engine.engine import R
from boardrace.engine.state import RaceState
from boardrace.languages.text import brief
from boardrace.race.kernel import coverage
from boardrace.race.learning import LearnableRace
from boardrace.simulation.job import Declined, Job


class KernelPath:
    """The `CompiledPath` of every `Race`."""

    def why_not(self, job: Job) -> str | None:
        rules = cast("CompiledRace[RaceState]", job.rules)
        return rules._why_not_this_run(job.bots, job.first_state())

    def is_ready(self) -> bool:
        coverage.require_extra()
        from boardrace.race.kernel.bulk import play_games

        return play_games.is_ready

    def totals(self, job: Job, numbers: range) -> tuple[Totals, list[int]]:
        coverage.require_extra()
        from boardrace.race.kernel.bulk import Bulk

        rules, bots = cast("CompiledRace[RaceState]", job.rules), job.seated(numbers.start)
        return Bulk(rules, job.first_state(), bots, job.seed, numbers, job.max_rolls).play()


class CompiledRace(LearnableRace[R]):
    """The part of `Race` that `Compiles`."""

    _kernel_path: ClassVar[KernelPath] = KernelPath()

    def why_not_compiled(self) -> str | None:
        """What keeps this game off the compiled path, such as a rule in Python, or else `None`."""
        return coverage.why_not(self) or self._why_no_tables()

    def _why_not_this_run(self, bots: Sequence[object], state: RaceState) -> str | None:
        """Every run asks this, so it makes no tables. A subclass may have a reason of its own."""
        has_its_own = type(self).why_not_compiled is not CompiledRace.why_not_compiled
        reason = self.why_not_compiled() if has_its_own else coverage.why_not(self)
        return reason or coverage.why_not_this_run(self, bots, state)

    def _why_no_tables(self) -> str | None:
        """Some things show only once every move has been worked out."""
        try:
            coverage.require_extra()
            from boardrace.race.kernel.tables import Tables

            start = self.start(self.players[0])
            self._for_the_seating(Tables, start)
        except Declined as error:
            return str(error)
        except MissingExtra:
            pass  # The question is about the game. A run says what is not installed.
        return None

    def play_compiled(self, players: int, seed: int, numbers: range, max_rolls: int) -> Totals:
        """Play random games as `simulate` does, and as `boardrace.plugins.Compiles` describes.

        Raises:
            SetupError: The compiled path declines this game, or an argument is out of range.
            MissingExtra: The `fast` extra is not installed.
        """
        if not isinstance(numbers, range):
            raise SetupError(f"numbers must be a range, not {brief(numbers)}.")
        job = Job(
            self,
            (random_bot,) * len(self.start(require_whole("players", players, 1)).positions),
            require_seed(seed),
            rotate=False,
            max_rolls=require_whole("max_rolls", max_rolls, 1, 2**62),
            path=self._kernel_path,
        )
        if reason := self._kernel_path.why_not(job):
            raise SetupError(f"The compiled path cannot play this game: {reason}.")
        tally = job.play(numbers)
        return Totals(wins=tuple(tally.wins), lengths=dict(tally.lengths), draws=tally.draws)
