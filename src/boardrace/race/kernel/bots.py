"""The bots that a kernel plays. It restates `random_bot` and the two that are called `greedy`."""

import math

from boardrace.race.kernel.board import pick_up, set_down
from boardrace.race.kernel.compiling import quick_step, step
from boardrace.race.kernel.playing import play
from boardrace.race.kernel.pointers import bits, copy, how_many
from boardrace.race.kernel.records import GREEDY, RANDOM, Game, Option, Rules, Thinking
from boardrace.race.kernel.throwing import draw_luck


@quick_step
def choose(rules: Rules, game: Game, thinking: Thinking, count: int) -> int:
    """The mover's choice among so many options."""
    player = game.player
    if game.bots[player] == RANDOM or count == 1:
        choice = int(game.next_luck[player] * count)
        draw_luck(game, player, count > 1)  # A bot is asked only if there is a choice.
        return choice
    if game.bots[player] == GREEDY:
        return _greedy(rules, game, thinking, count)
    return _captures_first(rules, game, thinking, count)


@step
def try_out(rules: Rules, game: Game, trial: Game, option: Option) -> None:
    """Leave in `trial` what an option leads to. The pieces are still counted as in `game`."""
    copy(trial, game)
    play(rules, trial, option)
    for piece in range(rules.players * rules.pieces):
        if trial.at[piece] != game.at[piece]:
            pick_up(rules, game, piece, trial.at[piece])
            set_down(rules, game, piece, game.at[piece])


@step
def _greedy(rules: Rules, game: Game, thinking: Thinking, count: int) -> int:
    choice, best = 0, -math.inf
    for number in range(count):
        try_out(rules, game, thinking.trial, game.options[number])
        lead = _lead(rules, thinking.trial, thinking, game.player)
        if lead > best:
            choice, best = number, lead
    return choice


@quick_step
def _lead(rules: Rules, game: Game, thinking: Thinking, player: int) -> float:
    if game.winners:
        return math.inf if game.winners >> player & 1 else -math.inf
    side, resigned = rules.seats[player].side, game.out & ~game.finished
    ours = theirs = 0.0
    for owner in range(rules.players):
        behind = float(game.missed_turns[owner])
        for piece in bits(rules.seats[owner].own):
            behind += thinking.to_go[game.at[piece]]
        if side >> owner & 1:
            ours += behind
        elif not resigned >> owner & 1:
            theirs += behind
    counts = 0
    for spend in bits(game.in_hand):
        counts += game.left[spend]
    in_hand = max(counts, 1) if game.player == player else 0
    rivals = max(rules.players - how_many(side | resigned), 1)
    return theirs / rivals * how_many(side) - ours + in_hand


@step
def _captures_first(rules: Rules, game: Game, thinking: Thinking, count: int) -> int:
    choice, best = 0, (0, 0, 0, 0, 0, 0)
    for number in range(count - rules.may_pass):
        appeal = _appeal(rules, game, thinking.trial, game.options[number])
        if number == 0 or appeal > best:
            choice, best = number, appeal
    return choice


@quick_step
def _appeal(
    rules: Rules, game: Game, trial: Game, option: Option
) -> tuple[int, int, int, int, int, int]:
    try_out(rules, game, trial, option)
    own, taken = rules.seats[game.player].own, 0
    for piece in range(rules.players * rules.pieces):
        if not own >> piece & 1:
            taken += _steps(rules, piece, game.at[piece]) - _steps(rules, piece, trial.at[piece])
    piece = option.piece
    start, end = _steps(rules, piece, game.at[piece]), _steps(rules, piece, trial.at[piece])
    was_home, is_home = (
        rules.spots[game.at[piece]].home_rank,
        rules.spots[trial.at[piece]].home_rank,
    )
    goes_home, enters = is_home > 0 and was_home == 0, start == 0 and end != 0
    return (
        taken,
        int(goes_home),
        int(enters),
        int(end > start),
        end,
        -rules.spends[option.spend].steps,
    )


@quick_step
def _steps(rules: Rules, piece: int, spot: int) -> int:
    seat = rules.seats[rules.owners[piece]]
    return 0 if spot == seat.base else spot - seat.lowest + (spot < seat.base)
