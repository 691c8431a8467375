"""Many games of one learner against bots, each played on to its next action.

It restates `Episode`, in `rl/episode.py`.
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from boardrace.engine.state import RaceState
from boardrace.race.kernel.board import clear_away, set_out
from boardrace.race.kernel.bots import choose
from boardrace.race.kernel.bulk import LONG_IDLE, begin
from boardrace.race.kernel.compiling import Kernel, quick_step, step
from boardrace.race.kernel.games import Workspace, bot_numbers
from boardrace.race.kernel.layout import (
    Flag,
    Index,
    Real,
    Record,
    Row,
    Share,
    Small,
    Whole,
    Word,
    address,
    new,
)
from boardrace.race.kernel.listing import has_a_way_on, list_options
from boardrace.race.kernel.observing import action_of, observe
from boardrace.race.kernel.playing import play
from boardrace.race.kernel.pointers import rest_of
from boardrace.race.kernel.records import Game, Rules, Sight, Thinking
from boardrace.race.kernel.sight import sight_of
from boardrace.race.kernel.tables import Tables
from boardrace.race.kernel.throwing import look_ahead, throw
from boardrace.race.learning import LearnableRace

NOTHING, DEAL, ACT, DEAL_AGAIN, ASK_THE_ENGINE = range(5)
"""What is next for a game. The kernel deals and acts, and leaves the last two to its caller."""

_IN_DOUBT = -1


class Learner:
    """The learner's side of one game."""

    seed: Word
    reward: Real
    action: Index
    seat: Small
    task: Small
    is_decided: Flag
    is_truncated: Flag
    was_illegal: Flag


class Episodes:
    rules: Rules
    thinking: Thinking
    sight: Sight
    first_state: Game
    bots: Row[Small]  # In turn after the learner.
    games: Row[Game]
    learners: Row[Learner]
    observations: Row[Share]
    masks: Row[Flag]
    count: Whole
    max_rolls: Whole
    last_roll: Whole  # With the overtime that may be spent in reaching an action.
    skips_forced: Flag


@Kernel
def play_episodes(episodes: Episodes) -> None:
    for number in range(episodes.count):
        if episodes.learners[number].task in (DEAL, ACT):
            _deal_or_act(episodes, number)


@quick_step
def _deal_or_act(episodes: Episodes, number: int) -> None:
    rules, sight = episodes.rules, episodes.sight
    game, learner = episodes.games[number], episodes.learners[number]
    mask = rest_of(episodes.masks, number * sight.actions)
    is_dealt = learner.task == DEAL
    learner.was_illegal = not is_dealt and (learner.action < 0 or not mask[learner.action])
    learner.task = NOTHING
    if learner.was_illegal:  # It moves nothing, and counts as a roll.
        game.rolls += 1
        look_ahead(rules, game)
        learner.is_truncated = game.rolls >= episodes.max_rolls
        return

    if is_dealt:
        _deal(episodes, game, learner)
    else:
        set_out(rules, game)
    count = _play_on(episodes, game, learner, is_dealt)
    if count == _IN_DOUBT:
        learner.task = ASK_THE_ENGINE
    elif is_dealt and count == 0:
        learner.task = DEAL_AGAIN
    else:
        _tell(episodes, game, learner, count, mask)
        seen = rest_of(episodes.observations, number * sight.width)
        observe(rules, sight, game, learner.seat, count, seen)
    clear_away(rules, game)


@step
def _deal(episodes: Episodes, game: Game, learner: Learner) -> None:
    begin(episodes.rules, game, episodes.first_state, learner.seed)
    players = episodes.rules.players
    for turn in range(1, players):
        game.bots[(learner.seat + turn) % players] = episodes.bots[turn - 1]


@quick_step
def _play_on(episodes: Episodes, game: Game, learner: Learner, is_dealt: bool) -> int:
    """Play any action, and on to the next. Give the number of its options, or 0 if none comes."""
    rules, has_an_action = episodes.rules, not is_dealt
    while True:
        if not has_an_action:
            if game.is_over or game.winners:
                return _IN_DOUBT if game.idle else 0  # The engine may have drawn it sooner.
            is_at_the_limit = game.rolls >= (episodes.max_rolls if is_dealt else episodes.last_roll)
            if is_at_the_limit and not game.is_under_way:
                return _IN_DOUBT if _may_be_a_stalemate(rules, game) else 0
            if game.idle == LONG_IDLE and _may_be_a_stalemate(rules, game):
                return _IN_DOUBT
            throw(rules, game)
        count = list_options(rules, game)
        if has_an_action:
            choice, has_an_action = _option_of(episodes, game, learner.action), False
        elif game.player != learner.seat:
            choice = choose(rules, game, episodes.thinking, count)
        elif count == 1 and (episodes.skips_forced or game.options[0].piece < 0):
            choice = 0
        else:
            move = rules.moves[game.options[0].move]
            is_in_doubt = move.end == move.start and _may_be_a_stalemate(rules, game)
            return _IN_DOUBT if is_in_doubt else count
        play(rules, game, game.options[choice])


@step
def _may_be_a_stalemate(rules: Rules, game: Game) -> bool:
    if not has_a_way_on(rules, game):
        return True
    game.idle = 0
    return False


@quick_step
def _option_of(episodes: Episodes, game: Game, action: int) -> int:
    choice = 0
    while action_of(episodes.rules, episodes.sight, game, game.options[choice]) != action:
        choice += 1
    return choice


@quick_step
def _tell(episodes: Episodes, game: Game, learner: Learner, count: int, mask: Row[Flag]) -> None:
    learner.is_decided = game.is_over or game.winners != 0
    learner.is_truncated = not learner.is_decided and (not count or game.rolls > episodes.max_rolls)
    learner.reward = (1 if game.winners >> learner.seat & 1 else -1) if game.winners else 0
    for action in range(episodes.sight.actions):
        mask[action] = False
    for number in range(count):
        mask[action_of(episodes.rules, episodes.sight, game, game.options[number])] = True


class Batch:
    """The memory of so many games. Set a learner's `task`, call `play`, and read the rest.

    Attributes:
        learners: A `Learner` for each game. An `action` that the game lacks must be given as -1.
    """

    def __init__(
        self,
        rules: LearnableRace[RaceState],
        start: RaceState,
        bots: Sequence[object],
        *,
        shape: tuple[int, int],
        max_rolls: int,
        last_roll: int,
        skips_forced: bool,
        shows_memory: bool,
    ) -> None:
        self._another = partial(
            Batch,
            rules,
            start,
            bots,
            shape=shape,
            max_rolls=max_rolls,
            last_roll=last_roll,
            skips_forced=skips_forced,
            shows_memory=shows_memory,
        )
        (count, width), numbers = shape, bot_numbers(bots)
        self._workspace = space = Workspace(rules._for_the_seating(Tables, start), numbers)
        self._games, self.learners = new(Game, count), new(Learner, count)
        self.observations = np.zeros(shape, np.float32)
        self.masks = np.zeros((count, rules.actions), np.int8)
        self._record = Record(Episodes)
        self._record.set(
            count=count, max_rolls=max_rolls, last_roll=last_roll, skips_forced=skips_forced
        )
        self._record.point(
            rules=space.tables.record,
            thinking=space.thinking,
            sight=sight_of(rules, space.tables, start, width, shows_memory),
            bots=np.array(numbers, np.int16),
            games=self._games,
            learners=self.learners,
            observations=self.observations,
            masks=self.masks,
        )
        self.deal_from(start)

    def __reduce__(self) -> tuple[Callable[[], "Batch"], tuple[()], list[NDArray[np.generic]]]:
        """A copy is laid out afresh, since the games hold addresses."""
        return self._another, (), self._arrays()

    def __setstate__(self, arrays: Sequence[NDArray[np.generic]]) -> None:
        for ours, theirs in zip(self._arrays(), arrays, strict=True):
            ours[...] = theirs
        for name, array in self._workspace.shared.items():
            self._games[name] = address(array)

    def _arrays(self) -> list[NDArray[np.generic]]:
        return [self._games, self.learners, self.observations, self.masks]

    def deal_from(self, state: RaceState) -> None:
        self._record.point(first_state=self._workspace.game_of(state))

    def play(self) -> None:
        play_episodes(self._record)
