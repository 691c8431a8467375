"""The games of a batched environment. The kernel plays them, and the plain path any that it leaves.

Only the engine can tell a stalemate, or give a whole state. So each episode's actions are kept,
and an `Episode` plays them again when it is needed.
"""

import copy
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TypeVar

import attrs
import numpy as np
from numpy.typing import NDArray

from boardrace.core.errors import IllegalMove
from boardrace.engine.state import RaceState
from boardrace.race.compiled import CompiledRace
from boardrace.race.kernel import coverage
from boardrace.race.kernel.episodes import (
    ACT,
    ASK_THE_ENGINE,
    DEAL,
    DEAL_AGAIN,
    NOTHING,
    Batch,
    play_episodes,
)
from boardrace.rl.episode import DEALS, Episode, seed_from
from boardrace.rl.opponents import Opponents
from boardrace.simulation.choice import COMPILING, in_the_background, note
from boardrace.simulation.job import Declined

T = TypeVar("T", bound=np.generic)


@attrs.define
class _Replay:
    episode: Episode
    steps: int  # The batch's steps, when it was last brought up to date.


class ManyEpisodes:
    """
    Attributes:
        dealers: By game, where its seats and seeds come from.
    """

    def __init__(self, like: Episode, opponents: Opponents, count: int) -> None:
        self._like, self._opponents = like, opponents
        try:
            self._rules, self._batch = _batch_for(like, opponents, count)
        except Declined as error:
            advice = "Use GymnasiumEnv, in Gymnasium's SyncVectorEnv if you need several"
            raise Declined(f"The compiled path cannot play this: {error}. {advice}.") from None
        if not play_episodes.is_ready:
            note(COMPILING)
        in_the_background(play_episodes.load)
        self.dealers: dict[int, np.random.Generator] = {}
        self._is_dealt = np.zeros(count, bool)
        self._first_states: list[RaceState | None] = [None] * count
        self._actions: deque[NDArray[np.int32]] = deque()
        self._steps, self._began = 0, np.zeros(count, np.int64)
        self._replays: dict[int, _Replay] = {}
        self._left_to_the_engine: set[int] = set()

    @property
    def observations(self) -> NDArray[np.float32]:
        return self._batch.observations

    @property
    def masks(self) -> NDArray[np.int8]:
        return self._batch.masks

    @property
    def _learners(self) -> NDArray[np.void]:
        return self._batch.learners

    @property
    def _tasks(self) -> NDArray[np.integer]:
        return self._learners["task"]

    def column(self, field: str, kind: type[T]) -> NDArray[T]:
        """A copy of one field of each game's `Learner`."""
        return self._learners[field].astype(kind)

    def reset(self, numbers: Sequence[int], state: RaceState | None) -> None:
        start = self._like.start
        is_covered = state is None or (
            state.seats == start.seats and not coverage.why_not_this_run(self._rules, (), state)
        )
        self._batch.deal_from(state if state and is_covered else start)
        try:
            self._seat(numbers, state)
            self._play(numbers, DEAL if is_covered else ASK_THE_ENGINE)
        finally:
            self._batch.deal_from(start)

    def step(self, actions: NDArray[np.integer]) -> None:
        self._require_dealt()
        is_an_action = (actions >= 0) & (actions < self.masks.shape[1])
        self._learners["action"] = checked = np.where(is_an_action, actions.astype(np.int32), -1)
        self._actions.append(checked)
        self._steps += 1
        ended = np.flatnonzero(self._learners["is_decided"] | self._learners["is_truncated"])
        self._tasks[:] = ACT
        self._seat(numbers := ended.tolist(), None)
        for number in self._left_to_the_engine:
            self._tasks[number] = ASK_THE_ENGINE
        self._play(numbers, DEAL)
        for _ in range(len(self._actions) - (self._steps - self._began.min())):
            self._actions.popleft()

    def replayed(self) -> Iterable[Episode]:
        self._require_dealt()
        return map(self._replay, range(len(self._learners)))

    def _require_dealt(self) -> None:
        if not self._is_dealt.all():
            raise IllegalMove("game_over", "No game is running. Call reset.")

    def _seat(self, numbers: Sequence[int], state: RaceState | None) -> None:
        seats = [self._opponents.seat_of_learner(self.dealers[n], state) for n in numbers]
        self._learners["seat"][numbers], self._began[numbers] = seats, self._steps
        self._left_to_the_engine.difference_update(numbers)
        for number in numbers:
            self._first_states[number] = state

    def _play(self, to_deal: Sequence[int], task: int) -> None:
        """Do the tasks that are set, and deal these games until the learner has a move in each."""
        self._is_dealt[dealt := to_deal] = False
        for _ in range(DEALS):
            self._learners["seed"][to_deal] = [seed_from(self.dealers[n]) for n in to_deal]
            self._tasks[to_deal] = task
            for number in to_deal if self._replays else ():
                self._replays.pop(number, None)
            self._batch.play()
            for number in np.flatnonzero(self._tasks == ASK_THE_ENGINE).tolist():
                self._ask_the_engine(number)
            if not (to_deal := np.flatnonzero(self._tasks == DEAL_AGAIN).tolist()):
                self._is_dealt[dealt] = True
                return
        self._tasks[:] = NOTHING
        raise self._like.no_move_comes(self._first_states[to_deal[0]])

    def _ask_the_engine(self, number: int) -> None:
        episode, learner = self._replay(number), self._learners[number]
        if not episode.running and self._began[number] == self._steps:
            self._left_to_the_engine.discard(number)
            learner["task"] = DEAL_AGAIN
            return
        self._left_to_the_engine.add(number)
        seat = int(learner["seat"])
        self.observations[number], self.masks[number] = episode.observe(seat), episode.mask(seat)
        learner["is_decided"], learner["is_truncated"] = episode.decided, episode.truncated
        learner["reward"], learner["was_illegal"] = episode.reward(seat), bool(episode.refusal)
        learner["task"] = NOTHING

    def _replay(self, number: int) -> Episode:
        if number not in self._replays:
            episode, learner = copy.copy(self._like), self._learners[number]
            bots = self._opponents.around(int(learner["seat"]))
            episode.deal(int(learner["seed"]), bots, self._first_states[number])
            self._replays[number] = _Replay(episode, int(self._began[number]))
        replay = self._replays[number]
        for actions in islice(self._actions, len(self._actions) - self._steps + replay.steps, None):
            replay.episode.try_to_act(actions[number])
        replay.steps = self._steps
        return replay.episode


def _batch_for(
    like: Episode, opponents: Opponents, count: int
) -> tuple[CompiledRace[RaceState], Batch]:
    if not isinstance(rules := like.rules, CompiledRace):
        raise Declined(f"{type(rules).__name__} is not a Race")
    if reason := rules._why_not_this_run(opponents.bots, like.start):
        raise Declined(reason)
    batch = Batch(
        rules,
        like.start,
        opponents.bots,
        shape=(count, len(like.observe(0))),
        max_rolls=min(like.max_rolls, 2**62),
        last_roll=min(like.last_roll, 2**62),
        skips_forced=like.skip_forced,
        shows_memory=like.memory,
    )
    return rules, batch
