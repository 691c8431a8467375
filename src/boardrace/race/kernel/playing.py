"""A move, and what it earns. It restates `Play`, and the hook `follow`."""

from boardrace.engine.outcome import MOST_MISSED_TURNS
from boardrace.race.kernel.board import (
    landing_on,
    landing_spot,
    movers_of,
    pieces_on,
    put,
    send,
    waiting,
)
from boardrace.race.kernel.compiling import quick_step, step
from boardrace.race.kernel.pointers import bits, copy, how_many
from boardrace.race.kernel.records import (
    FORFEIT,
    KEEP,
    LAST_TO_BASE,
    LEADER_TO_BASE,
    NOBODY,
    RESTART,
    WHOLE_ROLL,
    Game,
    Move,
    Option,
    Rules,
)
from boardrace.race.kernel.settling import end_turn, finish, lose_counts, settle
from boardrace.race.kernel.throwing import add_count, face_of, use_count


@quick_step
def play(rules: Rules, game: Game, option: Option) -> None:
    piece, move = option.piece, rules.moves[option.move]
    game.idle = (game.idle + 1) * (move.end == move.start)
    if rules.blocks_part and not game.had_counts:
        _note_who_stands_together(rules, game)
    if piece >= 0:
        if option.spend != WHOLE_ROLL:
            _spend(rules, game, option.spend)
        if not only_walks(rules, game, move):
            _move_in_full(rules, game, piece, move)
            return
        if rules.move_together:
            _put_all(rules, game, movers_of(rules, game, piece), move.end)
        else:
            put(rules, game, piece, move.end)
        game.last_moved = piece
    elif piece == FORFEIT:
        _forfeit(rules, game)
        return
    elif piece == KEEP:
        _keep(rules, game)
    else:
        lose_counts(game)
        if rules.entry_tries:
            _try_again(rules, game)
    settle(rules, game)


@quick_step
def only_walks(rules: Rules, game: Game, move: Move) -> bool:
    meets_a_rival = game.on_cell[move.meets] & rules.seats[game.player].rivals != 0
    return not (meets_a_rival | move.is_eventful | rules.follows_every_move)


@quick_step
def _note_who_stands_together(rules: Rules, game: Game) -> None:
    game.stood_together = game.paired & rules.seats[game.player].own
    for piece in bits(game.stood_together):
        game.stood[piece] = game.at[piece]


@quick_step
def _spend(rules: Rules, game: Game, number: int) -> None:
    spend = rules.spends[number]
    use_count(game, spend.first)
    if spend.second:
        use_count(game, spend.second)


@quick_step
def _keep(rules: Rules, game: Game) -> None:
    face = face_of(rules, game)
    if not game.in_hand:  # The throw has added any counts but its own total.
        add_count(game, rules.counts[face.first])
    game.has_earned_roll = True


@step
def _move_in_full(rules: Rules, game: Game, piece: int, move: Move) -> None:
    movers, began = movers_of(rules, game, piece), game.clock
    captured, is_sent_back = _land(rules, game, movers, move)
    is_asked = move.asks and not is_sent_back
    game.asked = piece if is_asked else NOBODY
    if not is_asked:
        game.last_moved = piece
        game.has_earned_roll |= move.rolls_again
    if captured:
        game.has_captured |= 1 << game.player
    if rules.frees_by_passing:
        _free(rules, game, move, began)
    _reward(rules, game, captured, game.at[piece] == rules.seats[game.player].finish)
    misses_turns = move.misses > 0 and not is_asked
    if misses_turns:
        owed = game.missed_turns[game.player] + move.misses
        game.missed_turns[game.player] = min(owed, MOST_MISSED_TURNS)
        game.may_owe_turns = True

    if rules.spots[move.end].home_rank and _home_count(rules, game) >= rules.pieces_to_win:
        finish(rules, game)
    elif misses_turns:
        end_turn(rules, game)
    else:
        settle(rules, game)


@quick_step
def _land(rules: Rules, game: Game, movers: int, move: Move) -> tuple[bool, bool]:
    """Move the pieces, and say whether they captured, and whether they were sent back.

    Every landing is judged as things stood before the move, so the fates are first only listed.
    """
    rivals, at_the_end = rules.seats[game.player].rivals, landing_on(rules, game, move, move.end)
    waits = move.asks and not at_the_end.sent_back
    captured = judged = fates = 0
    for number in range(move.stops + 1):
        spot = landing_spot(rules, move, number)
        if not pieces_on(rules, game, spot) & rivals:
            continue
        landing = at_the_end if spot == move.end else landing_on(rules, game, move, spot)
        taken = (landing.captured | (0 if waits else landing.bumped)) & ~judged
        for piece in bits(taken | (landing.swapped & ~judged)):
            way_back = rules.spots[game.at[piece]].way_back
            end = way_back if taken >> piece & 1 else _in_exchange(rules, game, piece, move.start)
            game.fates[fates].piece, game.fates[fates].end = piece, end
            fates += 1
        captured |= taken
        judged |= taken | landing.swapped

    _put_all(rules, game, movers, move.end)
    for number in range(fates):
        send(rules, game, game.fates[number].piece, game.fates[number].end)
    for piece in bits(movers if at_the_end.sent_back else 0):
        send(rules, game, piece, rules.spots[move.end].way_back)
    return captured != 0, at_the_end.sent_back


@quick_step
def _put_all(rules: Rules, game: Game, pieces: int, end: int) -> None:
    for piece in bits(pieces):
        put(rules, game, piece, end)


@step
def _in_exchange(rules: Rules, game: Game, piece: int, start: int) -> int:
    """The cell that the mover left, as the nearest spot of another player's."""
    seat, at, cell = rules.seats[rules.owners[piece]], game.at[piece], rules.spots[start].cell
    nearest = seat.base
    for number in range(seat.lowest, seat.highest + 1 if cell else 0):
        spot = rules.spots[number]
        is_nearer = nearest == seat.base or abs(number - at) < abs(nearest - at)
        if spot.cell == cell and not spot.home_rank and is_nearer:
            nearest = number
    return nearest


@step
def _free(rules: Rules, game: Game, move: Move, began: int) -> None:
    """Those in a trap that the move has passed, or landed on, and left there."""
    passed = game.on_cell[move.meets]
    for number in range(move.steps + move.stops):
        passed |= pieces_on(rules, game, rules.paths[move.path + number])
    for piece in bits(passed):
        has_stayed = game.arrived[piece] <= began
        game.freed |= (rules.spots[game.at[piece]].holds_until_passed and has_stayed) << piece


@quick_step
def _reward(rules: Rules, game: Game, has_captured: bool, is_home: bool) -> None:
    for number in range(rules.reward_count):
        reward = rules.rewards[number]
        is_earned = has_captured if reward.is_for_capture else is_home
        if is_earned and (game.asked == NOBODY or reward.at_questions):
            if reward.spend:
                add_count(game, reward.spend)
            else:
                game.has_earned_roll = True


@quick_step
def _home_count(rules: Rules, game: Game) -> int:
    count = 0
    for piece in bits(rules.seats[game.player].own):
        count += rules.spots[game.at[piece]].home_rank > 0
    return count


@step
def _try_again(rules: Rules, game: Game) -> None:
    """After a pass, if every piece is in base or as far home as it can go."""
    face = face_of(rules, game)
    if face.is_six or face.is_kept or game.had_counts or game.tries + 1 == rules.entry_tries:
        return
    out = rules.seats[game.player].own & ~waiting(rules, game, game.player)
    for piece in bits(out):
        if not 0 < rules.spots[game.at[piece]].home_rank <= how_many(out):
            return
    game.has_earned_roll = True
    game.tries += 1


@step
def _forfeit(rules: Rules, game: Game) -> None:
    seat = rules.seats[game.player]
    if rules.undoes_sixes:
        for piece in range(rules.players * rules.pieces):
            send(rules, game, piece, game.before_sixes.at[piece])
        copy(game, game.before_sixes)
        game.may_owe_turns = True
    leader = NOBODY
    for piece in bits(seat.own & ~waiting(rules, game, game.player)):
        spot = rules.spots[game.at[piece]]
        if rules.third_six == RESTART and not spot.home_rank:
            send(rules, game, piece, seat.base)
        if rules.third_six == LAST_TO_BASE and piece == game.last_moved and not spot.is_sheltered:
            send(rules, game, piece, seat.base)
        is_ahead = leader == NOBODY or spot.steps_left < rules.spots[game.at[leader]].steps_left
        if rules.third_six == LEADER_TO_BASE and spot.meets and is_ahead:
            leader = piece
    if leader != NOBODY:
        send(rules, game, leader, seat.base)
    end_turn(rules, game)
