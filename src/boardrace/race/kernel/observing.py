"""What a learner sees. It restates `observe`, Ludo's too, `memory_seen` and `action_of`.

The numbers of a roll, and of a piece on each spot, come from the ruleset, in `sight.py`.
"""

from boardrace.race.kernel.board import captures, last_to_arrive, pieces_on
from boardrace.race.kernel.bots import try_out
from boardrace.race.kernel.compiling import quick_step, step
from boardrace.race.kernel.layout import Row, Share
from boardrace.race.kernel.playing import only_walks
from boardrace.race.kernel.pointers import bits
from boardrace.race.kernel.records import (
    ARRIVALS,
    FREED,
    HAS_CAPTURED,
    LAST_MOVED,
    NOBODY,
    PASS,
    TRIES,
    Game,
    Option,
    Rules,
    Sight,
)

# Where each fact is among the numbers of a piece, in Ludo. Its progress comes first in any game.
_PROGRESS, _IN_BASE, _IN_COLUMN = range(3)


@quick_step
def action_of(rules: Rules, sight: Sight, game: Game, option: Option) -> int:
    if option.piece == PASS:
        return sight.actions - 1
    way = rules.moves[option.move].kind * sight.ways + rules.spends[option.spend].way
    return way * rules.pieces + option.piece - rules.seats[game.player].first_piece


@step
def observe(
    rules: Rules, sight: Sight, game: Game, seat: int, count: int, seen: Row[Share]
) -> None:
    """`count` is that of the learner's options. With none, no roll waits."""
    for place in range(sight.width):
        seen[place] = 0
    face = game.face if count and game.asked == NOBODY else NOBODY
    if sight.is_ludo:
        place = _see_ludo(rules, sight, game, seat, count, face, seen)
    else:
        place = _see_any_race(rules, sight, game, seat, count, face, seen)
    for number in range(sight.count_count):
        seen[place + number] = 1 - 0.5 ** game.left[sight.counts[number]]
    place += sight.count_count
    for turn in range(rules.players if sight.shows_memory else 0):
        place = _see_memory(rules, sight, game, _after(rules, seat, turn), seen, place)


@quick_step
def _after(rules: Rules, seat: int, turns: int) -> int:
    return seat + turns if seat + turns < rules.players else seat + turns - rules.players


@quick_step
def _see_any_race(
    rules: Rules, sight: Sight, game: Game, seat: int, count: int, face: int, seen: Row[Share]
) -> int:
    if face != NOBODY:
        seen[face] = 1
    place = rules.face_count
    seen[place], seen[place + 1] = game.player == seat and not game.is_over, game.sixes / 2
    for number in range(count):
        option = game.options[number]
        move, outlook = (
            rules.moves[option.move],
            place + 2 + 3 * action_of(rules, sight, game, option),
        )
        seen[outlook] = 1
        if option.piece != PASS:
            seen[outlook + 1] = _fact(sight, seat, move.end, _PROGRESS)
            seen[outlook + 2] = captures(rules, game, move, False)
    return _see_pieces(rules, sight, game, seat, seen, place + 2 + 3 * sight.actions, 3)


@quick_step
def _see_ludo(
    rules: Rules, sight: Sight, game: Game, seat: int, count: int, face: int, seen: Row[Share]
) -> int:
    of_the_roll = 3 * (face + 1)
    seen[0], seen[1] = sight.rolls[of_the_roll], game.player == seat and not game.is_over
    seen[2], seen[3] = game.sixes / 2, game.tries / max(rules.entry_tries, 1)
    for number in range(count):
        option = game.options[number]
        if option.piece != PASS:
            outlook = 4 + 6 * action_of(rules, sight, game, option)
            _see_ludo_move(rules, sight, game, option, seen, outlook)
    place = _see_pieces(rules, sight, game, seat, seen, 4 + 6 * sight.actions, 4)
    for turn in range(rules.players if sight.shows_captors else 0):
        seen[place] = game.has_captured >> _after(rules, seat, turn) & 1
        place += 1
    if sight.shows_each_die:
        seen[place], seen[place + 1] = sight.rolls[of_the_roll + 1], sight.rolls[of_the_roll + 2]
        place += 2
    if sight.count_count:
        seen[place] = game.has_earned_roll
        place += 1
    return place


@quick_step
def _see_ludo_move(
    rules: Rules, sight: Sight, game: Game, option: Option, seen: Row[Share], place: int
) -> None:
    move, seat = rules.moves[option.move], game.player
    end, moves_another = move.end, False
    if not only_walks(rules, game, move):
        try_out(rules, game, sight.trial, option)
        end = sight.trial.at[option.piece]
        for piece in range(rules.players * rules.pieces):
            moves_another |= rules.owners[piece] != seat and sight.trial.at[piece] != game.at[piece]
    seen[place], seen[place + 1] = 1, _fact(sight, seat, end, _PROGRESS)
    seen[place + 2], seen[place + 3] = _fact(sight, seat, move.start, _IN_BASE), moves_another
    seen[place + 4] = _fact(sight, seat, end, _IN_COLUMN) > _fact(
        sight, seat, move.start, _IN_COLUMN
    )
    seen[place + 5] = _fact(sight, seat, end, _PROGRESS) == 1


@quick_step
def _fact(sight: Sight, seat: int, spot: int, number: int) -> float:
    return sight.pieces[seat * sight.seat_stride + 4 * spot + number]


@quick_step
def _see_pieces(
    rules: Rules, sight: Sight, game: Game, seat: int, seen: Row[Share], place: int, facts: int
) -> int:
    for turn in range(rules.players):
        for piece in bits(rules.seats[_after(rules, seat, turn)].own):
            for number in range(facts):
                seen[place + number] = _fact(sight, seat, game.at[piece], number)
            place += facts
    return place


@step
def _see_memory(
    rules: Rules, sight: Sight, game: Game, player: int, seen: Row[Share], place: int
) -> int:
    missed, extra, seat = game.missed_turns[player], game.extra_turns[player], rules.seats[player]
    seen[place], seen[place + 1] = missed / (missed + 1), extra / (extra + 1)
    place += 2
    for number in range(sight.memory_count):
        memory = sight.memories[number]
        if memory == TRIES:
            seen[place] = game.tries / rules.entry_tries if player == game.player else 0
            place += 1
        elif memory == HAS_CAPTURED:
            seen[place] = game.has_captured >> player & 1
            place += 1
        elif memory == ARRIVALS:
            last = last_to_arrive(game, pieces_on(rules, game, seat.start) & seat.rivals)
            for turn in range(1, rules.players):
                seen[place] = last != NOBODY and rules.owners[last] == _after(rules, player, turn)
                place += 1
        else:
            for piece in bits(seat.own):
                seen[place] = _is_remembered(game, memory, piece)
                place += 1
    return place


@quick_step
def _is_remembered(game: Game, memory: int, piece: int) -> bool:
    if memory == LAST_MOVED:
        return piece == game.last_moved
    if memory == FREED:
        return game.freed >> piece & 1 != 0
    for other in bits(game.stood_together & ~(1 << piece)):
        if game.stood_together >> piece & 1 and game.stood[other] == game.stood[piece]:
            return True
    return False
