"""Who plays next. It restates `Play._next_state` and `Turns`."""

from boardrace.race.kernel.board import is_held, send
from boardrace.race.kernel.compiling import quick_step, step
from boardrace.race.kernel.pointers import bits, how_many
from boardrace.race.kernel.records import NOBODY, Game, Rules
from boardrace.race.kernel.throwing import face_of


@quick_step
def settle(rules: Rules, game: Game) -> None:
    """The roll goes on, the player rolls again, or the turn ends."""
    is_six, is_asked = face_of(rules, game).is_six, game.asked != NOBODY
    if not game.in_hand:
        game.stood_together = 0
    # Among kept rolls, a throw that is earned is made at once.
    throws_at_once = rules.keeps_rolls and game.has_earned_roll and not is_asked
    game.is_under_way = (game.in_hand != 0 or is_asked) and not throws_at_once
    if game.is_under_way:
        return
    if is_six or game.has_earned_roll:
        game.sixes = (game.sixes + 1) * (is_six & rules.counts_sixes)
        game.has_earned_roll = False
    else:
        _pass_the_die(rules, game)


@quick_step
def lose_counts(game: Game) -> None:
    for spend in bits(game.in_hand):
        game.left[spend] = 0
    game.in_hand = 0


@step
def end_turn(rules: Rules, game: Game) -> None:
    """At once, whatever is left of it."""
    lose_counts(game)
    game.is_under_way = game.has_earned_roll = False
    game.asked, game.stood_together = NOBODY, 0
    _pass_the_die(rules, game)


@step
def finish(rules: Rules, game: Game) -> None:
    """The mover takes the next place, and any others play on with the board to themselves."""
    seat = rules.seats[game.player]
    game.finished |= 1 << game.player
    game.out |= 1 << game.player
    if rules.in_teams:
        game.is_over = game.finished & seat.side == seat.side
        game.winners = seat.side * game.is_over
    else:
        game.is_over = not rules.play_on or rules.players - how_many(game.out) < 2
        game.winners = game.winners or 1 << game.player
    for piece in bits(0 if game.is_over else seat.own):
        if not rules.spots[game.at[piece]].home_rank:
            send(rules, game, piece, seat.base)
    end_turn(rules, game)


@quick_step
def _pass_the_die(rules: Rules, game: Game) -> None:
    game.sixes = game.tries = 0
    game.last_moved = NOBODY
    if game.may_owe_turns | rules.has_traps | game.is_over:
        _pass_with_care(rules, game)
    else:
        _go_round(rules, game)


@quick_step
def _go_round(rules: Rules, game: Game) -> None:
    player = game.player + 1 if game.player + 1 < rules.players else 0
    while game.out >> player & 1:
        player = player + 1 if player + 1 < rules.players else 0
    game.player = player


@step
def _pass_with_care(rules: Rules, game: Game) -> None:
    """Past those who miss a turn, or sit it out. If all sit out, the game is drawn."""
    if game.is_over:
        return
    if game.out >> game.player & 1 or not _spends_an_extra_turn(game):
        _go_round(rules, game)
    sitting_out = 0
    while True:
        player = game.player
        if rules.has_traps and _sits_out(rules, game):
            sitting_out |= 1 << player
            if how_many(sitting_out | game.out) == rules.players:
                game.is_over = True
                return
        if game.missed_turns[player]:
            game.missed_turns[player] -= 1
        elif not sitting_out >> player & 1:
            break
        _go_round(rules, game)
    game.may_owe_turns = False
    for player in range(rules.players):
        game.may_owe_turns |= (game.missed_turns[player] | game.extra_turns[player]) != 0


@quick_step
def _spends_an_extra_turn(game: Game) -> bool:
    """An extra turn first makes up for one to be missed."""
    extra, missed = game.extra_turns[game.player], game.missed_turns[game.player]
    game.missed_turns[game.player] = max(missed - extra, 0)
    game.extra_turns[game.player] = max(extra - missed - 1, 0)
    return extra > missed


@quick_step
def _sits_out(rules: Rules, game: Game) -> bool:
    seat = rules.seats[game.player]
    for piece in bits(seat.own):
        if game.at[piece] != seat.finish and not is_held(rules, game, piece):
            return False
    return True
