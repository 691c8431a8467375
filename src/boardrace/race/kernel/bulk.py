"""Whole games between bots, for `simulate`."""

from collections.abc import Sequence

import numpy as np

from boardrace.core.abilities import Totals
from boardrace.dice import splitmix
from boardrace.engine.state import RaceState
from boardrace.race.bare import AnyRace
from boardrace.race.kernel.board import clear_away, look_for_stacks, set_out
from boardrace.race.kernel.bots import choose
from boardrace.race.kernel.compiling import Kernel, quick_step, step
from boardrace.race.kernel.games import Workspace, bot_numbers
from boardrace.race.kernel.layout import Bits, Flag, Record, Row, Whole, Word, new
from boardrace.race.kernel.listing import has_a_way_on, list_options
from boardrace.race.kernel.playing import play
from boardrace.race.kernel.pointers import copy
from boardrace.race.kernel.records import Game, Rules, Thinking
from boardrace.race.kernel.tables import Tables
from boardrace.race.kernel.throwing import take_seed, throw, word

MOVES_IN_A_CALL = 200_000
"""Compiled code cannot hear Ctrl-C, so the kernel returns after this many, even in mid-game."""

LONG_IDLE = 256
"""After so many moves that take no piece anywhere, a game may be a stalemate."""


class Result:
    rolls: Whole
    winners: Bits
    is_over: Flag
    is_in_doubt: Flag  # It may have been a stalemate, which only the engine can tell.


class Run:
    rules: Rules
    thinking: Thinking
    first_state: Game
    game: Game
    results: Row[Result]
    key: Word
    first: Whole  # The number of its first game, and from one's to the next.
    stride: Whole
    games: Whole
    max_rolls: Whole
    moves_in_a_call: Whole
    done: Whole
    has_begun: Flag


@Kernel
def play_games(run: Run) -> None:
    rules, game, thinking, max_rolls = run.rules, run.game, run.thinking, run.max_rolls
    if not run.has_begun:
        _begin(run)
    for _ in range(run.moves_in_a_call):
        is_out_of_rolls = game.rolls == max_rolls and not game.is_under_way
        if (game.is_over | is_out_of_rolls | (game.idle == LONG_IDLE)) and _has_ended(run):
            if run.done == run.games:
                return
            clear_away(rules, game)
            _begin(run)
            continue
        throw(rules, game)
        choice = choose(rules, game, thinking, list_options(rules, game))
        play(rules, game, game.options[choice])


@step
def _begin(run: Run) -> None:
    number = run.first + run.done * run.stride
    seed = word(run.key, number) >> np.uint64(64 - splitmix.SEED_BITS)
    begin(run.rules, run.game, run.first_state, seed)
    run.has_begun = True


@quick_step
def begin(rules: Rules, game: Game, first_state: Game, seed: np.uint64) -> None:
    copy(game, first_state)
    take_seed(rules, game, seed)
    set_out(rules, game)
    for piece in range(rules.players * rules.pieces):
        game.minded |= rules.spots[game.at[piece]].is_minded << piece
    if rules.minds_stacks:
        look_for_stacks(rules, game, rules.all_pieces)


@step
def _has_ended(run: Run) -> bool:
    """If so, this writes the result."""
    game, result = run.game, run.results[run.done]
    if game.is_over:  # Where all sit out after some passes, the engine has drawn the game sooner.
        result.is_in_doubt = game.idle > 0 and game.rolls > 0
    else:
        result.is_in_doubt = not has_a_way_on(run.rules, game)
        if not result.is_in_doubt and (game.rolls < run.max_rolls or game.is_under_way):
            game.idle = 0
            return False
    result.rolls, result.winners, result.is_over = game.rolls, game.winners, game.is_over
    run.done += 1
    return True


class Bulk:
    """Games that all begin in one state, with the same bots in the same seats."""

    def __init__(
        self,
        rules: AnyRace,
        state: RaceState,
        bots: Sequence[object],
        seed: int,
        numbers: range,
        max_rolls: int,
    ) -> None:
        seated, self._numbers = bot_numbers(bots), numbers
        self.workspace = space = Workspace(rules._for_the_seating(Tables, state), seated)
        first_state, self.game = space.game_of(state), Record(Game)
        first_state.fields["bots"][: len(seated)] = seated
        self.results, self.run = new(Result, len(numbers)), Record(Run)
        self.run.point(rules=space.tables.record, thinking=space.thinking, results=self.results)
        self.run.point(first_state=first_state, game=self.game)
        self.run.set(key=splitmix.mix(seed), first=numbers.start, stride=numbers.step)
        self.run.set(games=len(numbers), max_rolls=max_rolls, moves_in_a_call=MOVES_IN_A_CALL)

    def play(self) -> tuple[Totals, list[int]]:
        """The totals of the games that it is sure of, and the numbers of the others."""
        play_games.load()  # A call for no games is the time to compile.
        while self.run.fields["done"] < len(self._numbers):
            play_games(self.run)
        sure = self.results[~self.results["is_in_doubt"]]
        lengths, games = np.unique(sure["rolls"][sure["is_over"]], return_counts=True)
        seats = range(self.workspace.tables.players)
        totals = Totals(
            wins=[int((sure["winners"] >> seat & 1).sum()) for seat in seats],
            lengths=dict(zip(lengths.tolist(), games.tolist(), strict=True)),
            draws=int((sure["is_over"] & (sure["winners"] == 0)).sum()),
        )
        return totals, [self._numbers[at] for at in np.flatnonzero(self.results["is_in_doubt"])]
